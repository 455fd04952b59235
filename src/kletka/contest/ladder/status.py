"""How the ladders stand, for the organiser."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from kletka.contest.ladder.table import ladder_problems, rows_of
from kletka.contest.models import Ladder


def ladder_lines() -> Iterator[str]:
    for problem in ladder_problems():
        rows = rows_of(ladder := Ladder.objects.filter(problem=problem.key).first())
        counts = {"bots": len(rows), "games": sum(row.games for row in rows) // 2}
        words = (
            _("%(title)s. Bots: %(bots)d. Games: %(games)d, and none waits.")
            if ladder and ladder.is_finished
            else _("%(title)s. Bots: %(bots)d. Games: %(games)d, and more are being played.")
        )
        yield words % {"title": problem.heading, **counts}
