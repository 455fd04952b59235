"""The final tables: as text, and as each entrant's letter."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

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


def post(entrant: Entrant, tables: Tables) -> None:
    """Unless the last results that went to this entrant are the same, and to the same address."""
    news = entrant.email, entrant.disqualified, tables.figures()
    prefix, digest = f"results {entrant.pk} ", hashlib.sha256(repr(news).encode()).hexdigest()
    earlier = Outgoing.objects.filter(key__startswith=prefix).order_by("pk")
    keys = list(earlier.values_list("key", flat=True))
    if not (keys and keys[-1].endswith(digest)):
        text = replies.signed(_letter(entrant, tables), "/standings/")
        key, subject = f"{prefix}{len(keys)} {digest}", replies.subject(_("results"))
        # Mail providers refuse a whole letter for one .js or .exe in it.
        files = [
            (file.name if file.is_named_as_code else f"{file.name}.txt", file.content)
            for file in tables.solutions
        ]
        outbox.post(key, entrant.email, subject, text, files=files)


def _letter(entrant: Entrant, tables: Tables) -> list[str]:
    nick = entrant.username
    own = [
        _("Problems: place %(rank)d, solved %(solved)d, penalty %(penalty)d.") % vars(row)
        if row.solved
        else _("Problems: none solved.")
        for row in tables.acm
        if row.nick == nick
    ] + [
        _("%(title)s: place %(rank)d, points %(points)s.") % {**row, "title": tasks.title(task)}
        for task, table in tables.cups.items()
        for row in table
        if row["bot"] == nick
    ]
    absent = _("You were disqualified.") if entrant.disqualified else _("You are in no table.")
    lines = [_("The contest is over. Your results, %(nick)s:") % {"nick": nick}, ""]
    lines += [*(own or [absent]), "", *as_text(tables)]
    return lines + [_("The author's solutions are attached."), ""] * bool(tables.solutions)


def _section(title: str, header: list[str], rows: list[list[Any]]) -> list[str]:
    shown = [header, *([str(cell) for cell in row] for row in rows[:_ROWS_IN_A_LETTER])]
    return [title, *aligned(shown, left={1}), *["…"] * (len(rows) > _ROWS_IN_A_LETTER), ""]
