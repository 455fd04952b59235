"""A proof of a forced win, and its file; docs/reference/gomoku-proofs.md describes both."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from kletka.errors import InputError
from kletka.games.gomoku.formats.movelist import name_of, read_move
from kletka.games.gomoku.formats.record import Move, numbered_lines
from kletka.games.gomoku.position import Position
from kletka.games.gomoku.rules import Cell, Colour

TITLE = "kletka gomoku proof"
VERSION = 1
SIZE_LIMIT = 200_000_000  # bytes
HEADER = ("rule", "size", "position", "winner", "plies")
STEP = re.compile(r"([0-9]{1,9}):? (\S+)((?: (?:[a-z][0-9]{1,2}|\*)=[0-9]{1,9})*+)")


class Step(NamedTuple):
    """The winner's move, and by number the step that follows each defence."""

    move: Move  # None in a first step that waits for the loser, whose turn it is
    answers: Mapping[Cell, int]
    otherwise: int | None  # after any other defence


@dataclass(frozen=True)
class Proof:
    """The claim that `winner` makes five within `plies`, and how. It starts at step 1."""

    position: Position
    winner: Colour
    plies: int
    steps: Mapping[int, Step]

    def __repr__(self) -> str:
        return f"<Proof that {self.winner} wins in {self.plies} plies, {len(self.steps)} steps>"

    def __str__(self) -> str:
        position = self.position
        values = (position.rule, position.size, position.pos() or "-", self.winner, self.plies)
        lines = [f"{TITLE} {VERSION}", *map("{} {}".format, HEADER, values)]
        for number, (move, answers, otherwise) in self.steps.items():
            words = [f"{number}:", name_of(move), *(f"{cell}={to}" for cell, to in answers.items())]
            lines.append(" ".join(words if otherwise is None else [*words, f"*={otherwise}"]))
        return "\n".join([*lines, ""])

    @classmethod
    def parse(cls, text: str) -> "Proof":
        lines = [(place, " ".join(line.lower().split())) for place, line in numbered_lines(text)]
        title = lines[0][1] if lines else ""
        if not re.fullmatch(f"{TITLE} [1-9][0-9]*", title):
            raise InputError(f"line 1: not a proof, which starts with `{TITLE} {VERSION}`")
        if title != f"{TITLE} {VERSION}":
            raise InputError(f"line 1: {title[:30]!r} is of a later version; update kletka")
        position, winner, plies = _read_header(lines[1 : 1 + len(HEADER)])
        steps: dict[int, Step] = {}
        for place, line in lines[1 + len(HEADER) :]:
            try:
                number, step = _read_step(line)
                if steps.setdefault(number, step) is not step:
                    raise InputError(f"there is already a step {number}")
            except InputError as error:
                raise InputError(f"{place}{error}") from error
        return cls(position, winner, plies, steps)


def _read_header(lines: Sequence[tuple[str, str]]) -> tuple[Position, Colour, int]:
    patterns = (
        "freestyle|standard|renju",
        "[5-9]|1[0-9]|2[0-2]",
        ".+",
        "black|white",
        "[0-9]{1,3}",
    )
    values = []
    for i, (name, pattern) in enumerate(zip(HEADER, patterns, strict=True)):
        if i == len(lines):
            raise InputError(f"the proof ends before its line `{name}`")
        value = re.fullmatch(f"{name} ({pattern})", lines[i][1])
        if not value:
            raise InputError(
                f"{lines[i][0]}expected `{name}` and its value, not {lines[i][1][:30]!r}"
            )
        values.append(value[1])
    rule, size, moves, winner, plies = values
    try:
        position = Position(moves, rule=rule, size=int(size))
    except InputError as error:
        raise InputError(f"{lines[2][0]}{error}") from error
    return position, Colour[winner.upper()], int(plies)


def _read_step(line: str) -> tuple[int, Step]:
    found = STEP.fullmatch(line)
    if not found:
        raise InputError(f"expected a step such as `1: h8 i9=2 *=3`, not {line[:30]!r}")
    pairs = [word.split("=") for word in found[3].split()]
    targets = {None if name == "*" else read_move(name): int(to) for name, to in pairs}
    if len(targets) < len(pairs):
        raise InputError("a defence is answered twice")
    answers = {cell: to for cell, to in targets.items() if cell is not None}
    return int(found[1]), Step(read_move(found[2]), answers, targets.get(None))
