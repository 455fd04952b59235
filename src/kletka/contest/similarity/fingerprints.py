"""What a source has that renaming, reformatting and reordering leave alone, as a set of numbers.

A statement's shape is its tokens, with each name replaced by the place where the statement first
has it. The fingerprints are the shapes, those of each few tokens in a row, and the pairs of
statements that one name joins.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence, Set
from itertools import combinations
from zlib import crc32

from kletka.contest.similarity.statements import Statement

_RUN = 5  # tokens
_USES = 4  # of one name, so that their pairs don't outweigh the rest
LEAST_TOKENS = 30  # less code than this is alike in any two solutions


def shape(tokens: Statement) -> int:
    return _shape(_codes(tokens))


def fingerprints(statements: Iterable[Statement], given: Set[int] = frozenset()) -> set[int]:
    """Without the code that everyone was `given`, by `given_code`. None if little else is left."""
    found, size = set(), 0
    uses = defaultdict(set)
    for statement in statements:
        codes = _codes(statement)
        if (whole := _shape(codes)) not in given:
            size += len(codes)
            found |= {whole, *_runs(codes)}
            for place, name in enumerate(dict.fromkeys(c for c in codes if isinstance(c, str))):
                uses[name].add(hash((whole, place)))
    for places in uses.values():
        found.update(map(hash, combinations(sorted(places)[:_USES], 2)))
    return found - given if size >= LEAST_TOKENS else set()


def given_code(statements: Iterable[Statement]) -> set[int]:
    return {each for codes in map(_codes, statements) for each in (_shape(codes), *_runs(codes))}


def _codes(tokens: Statement) -> list[str | int]:
    """Numbers, whose hashes are the same in every process, for all but names."""
    return [t.text if t.is_name else crc32(t.text.encode(errors="replace")) for t in tokens]


def _runs(codes: Sequence[str | int]) -> list[int]:
    return [_shape(codes[start : start + _RUN]) for start in range(len(codes) - _RUN + 1)]


def _shape(codes: Sequence[str | int]) -> int:
    names: dict[str, int] = {}
    return hash(tuple(c if isinstance(c, int) else names.setdefault(c, len(names)) for c in codes))
