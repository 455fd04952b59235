"""Which statements of two programs are the same, for showing them side by side."""

from collections import defaultdict
from collections.abc import Set
from typing import NamedTuple

from kletka.contest.similarity.fingerprints import shape
from kletka.contest.similarity.sources import Program
from kletka.contest.similarity.statements import read_statements

_LEAST_TOKENS = 5  # for a statement to match with no neighbour that does
_RUNS = (16, 8, 4, 2, 1)  # statements


class Piece(NamedTuple):
    text: str
    match: int | None = None  # the same number on both sides
    is_given: bool = False


def side_by_side(one: Program, other: Program, given: Set[int]) -> list[list[Piece]]:
    """The whole text of each."""
    statements = [read_statements(program.text, program.language) for program in (one, other)]
    shapes = [[*map(shape, own)] for own in statements]
    matches = _matches(shapes[0], shapes[1], [len(each) for each in statements[0]])
    numbers = {a: a for a in matches}, {b: a for a, b in matches.items()}
    sides = []
    for side, text in enumerate((one.text, other.text)):
        pieces, end = [], 0
        for place, statement in enumerate(statements[side]):
            is_given = shapes[side][place] in given and len(statement) >= _LEAST_TOKENS
            match = None if shapes[side][place] in given else numbers[side].get(place)
            pieces.append(Piece(text[end : statement[0].start]))
            end = statement[-1].end
            pieces.append(Piece(text[statement[0].start : end], match, is_given))
        sides.append([*pieces, Piece(text[end:])])
    return sides


def _matches(one: list[int], other: list[int], sizes: list[int]) -> dict[int, int]:
    """Equal runs of statements, wherever they stand. Longer ones are matched first."""
    matches: dict[int, int] = {}
    taken: set[int] = set()
    for length in _RUNS:
        starts = defaultdict(list)
        for b in reversed(range(len(other) - length + 1)):
            starts[tuple(other[b : b + length])].append(b)
        for a in range(len(one) - length + 1):
            is_long = sum(sizes[a : a + length]) >= _LEAST_TOKENS
            if not (is_long and matches.keys().isdisjoint(range(a, a + length))):
                continue
            free = starts[tuple(one[a : a + length])]
            while free and not taken.isdisjoint(range(free[-1], free[-1] + length)):
                free.pop()
            if free:
                run = range(free[-1], free[-1] + length)
                matches.update(enumerate(run, a))
                taken.update(run)
    for a in range(1, len(one)):  # short statements go with the one before them
        b = matches.get(a - 1, len(other)) + 1
        if a not in matches and b not in taken and other[b : b + 1] == [one[a]]:
            matches[a] = b
            taken.add(b)
    return matches
