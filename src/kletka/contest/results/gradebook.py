"""The results for a teacher's register: one row an entrant, with names and addresses."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from kletka.contest.apps import config
from kletka.contest.models import Entrant
from kletka.contest.problems import package_problems
from kletka.contest.results.standings import Cell, total_headings
from kletka.contest.results.tables import Tables


def gradebook_rows() -> Iterator[list[object]]:
    tables, judged, by_points = Tables.compute(), package_problems(), config().ranking == "points"
    rows = {row.nick: row for row in tables.problems}
    played = [{row["bot"]: row for row in table} for table in tables.tournaments.values()]
    header = [_("Nick"), _("Surname"), _("First name"), _("E-mail"), _("Disqualified")]
    header += [_("Place"), *total_headings()]
    columns = [_("points")] if by_points else [_("minute"), _("rejected")]
    header += [f"{problem.heading}: {what}" for problem in judged for what in columns]
    for game in tables.tournaments:
        header += [f"{game.heading}: {what}" for what in (_("place"), _("points"))]
    yield list(header)
    places = {nick: place for place, nick in enumerate(rows)}
    entrants = Entrant.objects.filter(is_staff=False).order_by("key")
    for entrant in sorted(entrants, key=lambda entrant: places.get(entrant.username, len(rows))):
        nick, row = entrant.username, rows.get(entrant.username)
        line: list[object] = [nick, entrant.last_name, entrant.first_name, entrant.email]
        line += [_("yes") if entrant.disqualified else ""]
        line += [row.rank, *row.totals] if row else ["", *[0] * len(total_headings())]
        for cell in row.cells if row else [Cell()] * len(judged):
            minute = "" if cell.minute is None else cell.minute
            line += [cell.points or 0] if by_points else [minute, cell.rejected]
        for table in played:
            line += [table[nick]["rank"], table[nick]["points"]] if nick in table else ["", ""]
        yield line
