"""The final tables: as text, and as each entrant's letter."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from email.message import EmailMessage
from itertools import groupby
from operator import attrgetter
from typing import Any

from django.utils import translation
from django.utils.translation import gettext as _

from kletka.contest import cups, replies, tasks
from kletka.contest.apps import config
from kletka.contest.config import Task
from kletka.contest.deadline import Period
from kletka.contest.mail import outbox
from kletka.contest.models import Cup, Entrant, Outgoing
from kletka.contest.sources import Source
from kletka.contest.standings import Row, Score, acm_standings
from kletka.report.table import aligned

_ROWS_IN_A_LETTER = 300


@dataclass(frozen=True)
class Tables:
    acm: list[Row]
    cups: dict[Task, list[dict[str, Any]]]  # an unplayed one has no rows
    solutions: list[Source]

    @classmethod
    def compute(cls) -> "Tables":
        solutions = [Source(*file) for task in config().tasks for file in tasks.solutions(task)]
        period = Period.load()
        return cls(acm_standings(period), cup_tables(period), solutions)

    def figures(self) -> list[list[list[Any]]]:
        """What a letter shows of them, in no language: the ACM table, then each tournament's."""
        acm = [[r.rank, r.nick, r.solved, r.penalty, *map(mark, r.scores)] for r in self.acm]
        played = self.cups.values()
        return [acm, *([[row[name] for name in cups.COLUMNS] for row in rows] for rows in played)]


def cup_tables(period: Period) -> dict[Task, list[dict[str, Any]]]:
    played = dict(Cup.objects.values_list("task", "table")) if period.is_over else {}
    return {task: played.get(task.key, []) for task in config().tasks if task.game}


def mark(score: Score) -> str:
    """As on ACM boards: +2 is solved after two rejections, and −2 is rejected twice."""
    if score.minute is not None:
        return f"+{score.rejected or ''}"
    return "?" if score.waiting else f"−{score.rejected}" if score.rejected else ""


def as_text(tables: Tables) -> Iterator[str]:
    acm, *played = tables.figures()
    if acm:
        numbers = [str(config().number(task)) for task in config().tasks if task.package]
        yield from _section(
            _("Problems"), ["#", _("Nick"), _("Solved"), _("Penalty"), *numbers], acm
        )
    for task, rows in zip(tables.cups, played, strict=True):
        title, header = tasks.title(task), ["#", _("Nick"), _("Points"), _("Games"), _("Forfeits")]
        unplayed = [title, _("No tournament: it needs two entries that compile."), ""]
        yield from _section(title, header, rows) if rows else unplayed


def post_all(tables: Tables) -> int:
    """To each entrant whose last results differ, or went to another address. Returns how many.

    Each letter is stored by itself, so the site never waits long and a kill loses none.
    """
    figures, count = repr(tables.figures()), 0
    shared, earlier = _digest(figures), _earlier_digests()
    # Mail providers refuse a whole letter for one .js or .exe in it.
    files = [
        outbox.attachment(file.name if file.is_named_as_code else f"{file.name}.txt", file.content)
        for file in tables.solutions
    ]
    entrants = Entrant.objects.filter(is_staff=False, is_active=True).exclude(email="")
    for language, group in groupby(entrants.order_by("language", "pk"), attrgetter("language")):
        with translation.override(language):
            places, ending = _places(tables), list(as_text(tables))
            if files:
                ending += [_("The author's solutions are attached."), ""]
            for entrant in group:
                own, digests = f"{entrant.email!r}, {entrant.disqualified}", earlier[entrant.pk]
                digest, last = _digest(own + shared)[:32], digests[-1] if digests else ""
                # The first release's are longer, and hash the whole of the tables for each letter.
                if last != (_digest(f"({own}, {figures})") if len(last) > 32 else digest):
                    key = f"results {entrant.pk} {len(digests)} {digest}"
                    post(entrant, key, places[entrant.username], ending, files)
                    count += 1
    return count


def post(
    entrant: Entrant, key: str, places: list[str], ending: list[str], files: list[EmailMessage]
) -> None:
    absent = _("You were disqualified.") if entrant.disqualified else _("You are in no table.")
    lines = [_("The contest is over. Your results, %(nick)s:") % {"nick": entrant.username}, ""]
    text = replies.signed([*lines, *(places or [absent]), "", *ending], "/standings/")
    outbox.post(key, entrant.email, replies.subject(_("results")), text, files=files)


def _earlier_digests() -> dict[int, list[str]]:
    """Of the results that each entrant was sent, oldest first."""
    digests = defaultdict(list)
    letters = Outgoing.objects.filter(key__startswith="results ").order_by("pk")
    for key in letters.values_list("key", flat=True):
        words = key.split()
        digests[int(words[1])].append(words[-1])
    return digests


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _places(tables: Tables) -> dict[str, list[str]]:
    """For each nick, a line on each table that it is in."""
    lines = defaultdict(list)
    for row in tables.acm:
        lines[row.nick].append(
            _("Problems: place %(rank)d, solved %(solved)d, penalty %(penalty)d.") % vars(row)
            if row.solved
            else _("Problems: none solved.")
        )
    for task, table in tables.cups.items():
        words, title = _("%(title)s: place %(rank)d, points %(points)s."), tasks.title(task)
        for player in table:
            lines[player["bot"]].append(words % {**player, "title": title})
    return lines


def _section(title: str, header: list[str], rows: list[list[Any]]) -> list[str]:
    shown = [header, *([str(cell) for cell in row] for row in rows[:_ROWS_IN_A_LETTER])]
    return [title, *aligned(shown, left={1}), *["…"] * (len(rows) > _ROWS_IN_A_LETTER), ""]
