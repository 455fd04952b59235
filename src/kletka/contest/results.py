"""The final tables: as rows for a spreadsheet or a terminal, and as each entrant's letter."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from kletka.contest import deadline, replies, tasks
from kletka.contest.apps import config
from kletka.contest.config import Task
from kletka.contest.mail import outbox
from kletka.contest.models import Cup, Entrant
from kletka.contest.standings import Row, Score, acm_standings
from kletka.report.table import aligned

_ROWS_IN_A_LETTER = 300


@dataclass(frozen=True)
class Tables:
    acm: list[Row]
    cups: dict[Task, list[dict[str, Any]]]  # an unplayed one has no rows
    solutions: list[tuple[str, bytes]]

    @classmethod
    def compute(cls) -> "Tables":
        solutions = [file for task in config().tasks for file in tasks.solutions(task)]
        return cls(acm_standings(), cup_tables(), solutions)


def cup_tables() -> dict[Task, list[dict[str, Any]]]:
    played = dict(Cup.objects.values_list("task", "table")) if deadline.is_over() else {}
    return {task: played.get(task.key, []) for task in config().tasks if task.game}


def mark(score: Score) -> str:
    """As on ACM boards: +2 is solved after two rejections, and −2 is rejected twice."""
    if score.minute is not None:
        return f"+{score.rejected or ''}"
    return "?" if score.waiting else f"−{score.rejected}" if score.rejected else ""


def as_text(tables: Tables) -> Iterator[str]:
    if tables.acm:
        numbers = [str(config().number(task)) for task in config().tasks if task.package]
        header = ["#", _("Nick"), _("Solved"), _("Penalty"), *numbers]
        rows = [[r.rank, r.nick, r.solved, r.penalty, *map(mark, r.scores)] for r in tables.acm]
        yield from _section(_("Problems"), header, rows)
    for task, table in tables.cups.items():
        header = ["#", _("Nick"), _("Points"), _("Games"), _("Forfeits")]
        rows = [[row[k] for k in ("rank", "bot", "points", "games", "forfeits")] for row in table]
        if rows:
            yield from _section(tasks.title(task), header, rows)
        else:
            yield from [
                tasks.title(task),
                _("No tournament: it needs two entries that compile."),
                "",
            ]


def spreadsheet_rows() -> Iterator[list[object]]:
    """One row an entrant, with everything that a teacher's register needs."""
    acm = {row.nick: row for row in acm_standings()}
    cups = {task: {row["bot"]: row for row in table} for task, table in cup_tables().items()}
    header = [_("Nick"), _("Surname"), _("First name"), _("E-mail"), _("Disqualified")]
    header += [_("Place"), _("Solved"), _("Penalty")]
    judged = [task for task in config().tasks if task.package]
    for task in judged:
        header += [f"{tasks.title(task)}: {what}" for what in (_("minute"), _("rejected"))]
    for task in cups:
        header += [f"{tasks.title(task)}: {what}" for what in (_("place"), _("points"))]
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
        for table in cups.values():
            cells += [table[nick]["rank"], table[nick]["points"]] if nick in table else ["", ""]
        yield cells


def post(entrant: Entrant, tables: Tables) -> None:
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
    lines += [_("The author's solutions are attached."), ""] * bool(tables.solutions)
    digest = hashlib.sha256(repr((tables.acm, list(tables.cups.values()))).encode()).hexdigest()
    outbox.post(
        f"results {entrant.pk} {digest}",
        entrant.email,
        replies.subject(_("results")),
        replies.signed(lines, "/standings/"),
        files=tables.solutions,
    )


def _section(title: str, header: list[str], rows: list[list[Any]]) -> list[str]:
    shown = [header, *([str(cell) for cell in row] for row in rows[:_ROWS_IN_A_LETTER])]
    return [title, *aligned(shown, left={1}), *["…"] * (len(rows) > _ROWS_IN_A_LETTER), ""]
