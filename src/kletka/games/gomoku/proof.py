"""A proof of a forced win, and its file; docs/reference/gomoku-proofs.md describes both."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import NamedTuple

from kletka.errors import InputError
from kletka.games.gomoku.formats.movelist import name_of, read_move
from kletka.games.gomoku.formats.record import Move
from kletka.games.gomoku.position import Position
from kletka.games.gomoku.rules import Cell, Colour

TITLE = "kletka gomoku proof"
VERSIONS = (1, 2)
SIZE_LIMIT = 200_000_000  # bytes
HEADER = ("rule", "size", "position", "winner", "plies")
STEP = re.compile(r"([0-9]{1,9}):? (\S+)((?: (?:[a-z][0-9]{1,2}|\*)=[0-9]{1,9})*+)")
COMPACT_ANSWER = re.compile(r"([a-z][0-9]{1,2}|\*)=(?:fours|(\+?)([0-9]{1,8})(?:/([1-7]))?)")

# Version 2 has two more kinds of number.
BY_FOURS = 0  # no step, but a win by fours
TURNED = 10**9  # times a symmetry, added to a step that is played on the turned board


class ProofError(ValueError):
    """The proof does not show what it claims."""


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
    version: int = 1

    def __repr__(self) -> str:
        return f"<Proof that {self.winner} wins in {self.plies} plies, {len(self.steps)} steps>"

    def __str__(self) -> str:
        position = self.position
        values = (position.rule, position.size, position.pos() or "-", self.winner, self.plies)
        lines = [f"{TITLE} {self.version}", *map("{} {}".format, HEADER, values)]
        if self.version == 2:
            return "\n".join([*lines, *CompactSteps.of(self.steps).lines, ""])
        for number, (move, answers, otherwise) in self.steps.items():
            words = [f"{number}:", name_of(move), *(f"{cell}={to}" for cell, to in answers.items())]
            lines.append(" ".join(words if otherwise is None else [*words, f"*={otherwise}"]))
        return "\n".join([*lines, ""])

    @classmethod
    def parse(cls, text: str) -> "Proof":
        unread = iter(text.splitlines())
        lines = (
            (f"line {number}: ", " ".join(line.lower().split()))
            for number, line in enumerate(unread, 1)
            if line.lstrip()[:1] not in "#"
        )
        title = next(lines, ("", ""))[1]
        if not re.fullmatch(f"{TITLE} [1-9][0-9]*", title):
            raise InputError(f"line 1: not a proof, which starts with `{TITLE}` and a version")
        if title not in [f"{TITLE} {version}" for version in VERSIONS]:
            raise InputError(f"line 1: {title[:30]!r} is of a later version; update kletka")
        position, winner, plies = _read_header(list(islice(lines, len(HEADER))))
        if title.endswith("2"):
            rest = [line for line in unread if line.lstrip()[:1] not in "#"]
            return cls(position, winner, plies, CompactSteps(rest), 2)
        steps: dict[int, Step] = {}
        for place, line in lines:
            try:
                number, step = _read_step(line)
                if steps.setdefault(number, step) is not step:
                    raise InputError(f"there is already a step {number}")
            except InputError as error:
                raise InputError(f"{place}{error}") from error
        return cls(position, winner, plies, steps)


class CompactSteps(Mapping[int, Step]):
    """The steps of version 2. A line is read only when asked for, so a walk starts at once."""

    def __init__(self, lines: Sequence[str]) -> None:
        self.lines = lines

    @classmethod
    def of(cls, steps: Mapping[int, Step]) -> "CompactSteps":
        if isinstance(steps, CompactSteps):
            return steps
        seen: set[int] = set()
        return cls([compact_line(n, steps[n], seen) for n in range(1, len(steps) + 1)])

    def __len__(self) -> int:
        return len(self.lines)

    def __iter__(self) -> Iterator[int]:
        return iter(range(1, len(self.lines) + 1))

    def __getitem__(self, number: int) -> Step:
        if not 1 <= number <= len(self.lines):
            raise KeyError(number)
        try:
            return _read_compact_step(number, self.lines[number - 1])
        except InputError as error:
            raise InputError(f"step {number}: {error}") from error


def compact_line(number: int, step: Step, seen: set[int]) -> str:
    """A step that isn't in `seen` yet is named by its distance, which compresses better."""
    words, last = [name_of(step.move)], number
    for name, target in [*step.answers.items(), ("*", step.otherwise)]:
        if target is None:
            continue
        symmetry, to = divmod(target, TURNED)
        if target == BY_FOURS:
            word = "fours"
        elif to in seen or to <= last:
            word = str(to)
        else:
            word, last = f"+{to - last}", to
            seen.add(to)
        words.append(f"{name}={word}/{symmetry}" if symmetry else f"{name}={word}")
    return " ".join(words)


def _read_compact_step(number: int, line: str) -> Step:
    move, *words = line.lower().split()
    answers: dict[Cell, int] = {}
    otherwise, last = None, number
    for word in words:
        if not (found := COMPACT_ANSWER.fullmatch(word)):
            raise InputError(f"expected an answer such as `i9=+2` or `*=fours`, not {word[:30]!r}")
        name, is_relative, digits, symmetry = found.groups()
        to = int(digits or BY_FOURS)
        if is_relative:
            to = last = last + to
        to += TURNED * int(symmetry or 0)
        if name == "*" and otherwise is None:
            otherwise = to
        elif name != "*" and (cell := _cell(name)) not in answers:
            answers[cell] = to
        else:
            raise InputError("a defence is answered twice")
    return Step(None if move == "pass" else _cell(move[:30]), answers, otherwise)


_cell = cache(Cell.parse)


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
