"""The results for a teacher's register: one row an entrant, with names and addresses."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from kletka.contest.models import Entrant
from kletka.contest.problems import (
    package_problems,
)
from kletka.contest.results.standings import Score
from kletka.contest.results.tables import Tables


def gradebook_rows() -> Iterator[list[object]]:
    tables = Tables.compute()
    acm = {row.nick: row for row in tables.acm}
    played = {
        problem: {row["bot"]: row for row in table} for problem, table in tables.tournaments.items()
    }
    header = [_("Nick"), _("Surname"), _("First name"), _("E-mail"), _("Disqualified")]
    header += [_("Place"), _("Solved"), _("Penalty")]
    judged = package_problems()
    for problem in judged:
        header += [f"{problem.heading}: {what}" for what in (_("minute"), _("rejected"))]
    for game in played:
        header += [f"{game.heading}: {what}" for what in (_("place"), _("points"))]
    yield list(header)
    places = {nick: place for place, nick in enumerate(acm)}
    entrants = Entrant.objects.filter(is_staff=False).order_by("key")
    for entrant in sorted(entrants, key=lambda entrant: places.get(entrant.username, len(acm))):
        nick, row = entrant.username, acm.get(entrant.username)
        cells: list[object] = [nick, entrant.last_name, entrant.first_name, entrant.email]
        cells += [_("yes") if entrant.disqualified else ""]
        cells += [row.rank, row.solved, row.penalty] if row else ["", 0, 0]
        for score in row.scores if row else [Score()] * len(judged):
            cells += ["" if score.minute is None else score.minute, score.rejected]
        for table in played.values():
            cells += [table[nick]["rank"], table[nick]["points"]] if nick in table else ["", ""]
        yield cells
