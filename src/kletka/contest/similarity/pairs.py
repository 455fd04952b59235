"""The pairs of entrants whose programs look alike, and those that look like the organiser's."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from kletka.contest.models import Entry
from kletka.contest.problems import Problem, all_problems
from kletka.contest.similarity import sources
from kletka.contest.similarity.fingerprints import fingerprints, given_code
from kletka.contest.similarity.statements import read_statements

LEAST_SHARE = 0.4
PAIR_LIMIT = 1000  # for one problem


@dataclass(frozen=True)
class Side:
    name: str  # a nick, `builtin:NAME` or `author:FILE`
    entry: int | None = None


@dataclass(frozen=True)
class Pair:
    problem: str
    a: Side  # always an entry, and of two the one that came first
    b: Side
    share: float


def similar_pairs() -> list[Pair]:
    """Most alike first."""
    return _sorted(pair for problem in all_problems() for pair in _problem_pairs(problem))


def given_to_all(problem: Problem) -> set[int]:
    return {each for program in sources.given(problem) for each in _given(program)}


def _problem_pairs(problem: Problem) -> list[Pair]:
    from kletka.contest.similarity.shares import find_shares  # NumPy is slow to import

    if not (entries := sources.compared_entries(problem)):
        return []
    given, sides, prints = given_to_all(problem), [], []
    known: dict[sources.Program, set[int]] = {}  # copies are often whole
    for side, program in _programs(problem, entries):
        if program not in known:
            known[program] = fingerprints(read_statements(program.text, program.language), given)
        sides.append(side)
        prints.append(known[program])
    # The built-ins have parts in common, so an entrant is listed only with the nearest.
    authors = [side.name if side.entry else "" for side in sides]
    best: dict[frozenset[str], Pair] = {}
    for one, other, share in find_shares(prints, authors, LEAST_SHARE):
        key = frozenset((authors[one], authors[other]))
        if key not in best or share > best[key].share:
            a, b = sorted((sides[one], sides[other]), key=lambda side: (not side.entry, side.entry))
            best[key] = Pair(problem.key, a, b, share)
    return _sorted(best.values())[:PAIR_LIMIT]


def _programs(problem: Problem, entries: dict[int, str]) -> Iterator[tuple[Side, sources.Program]]:
    for pk, nick in entries.items():
        yield Side(nick, pk), sources.entry_program(Entry.objects.get(pk=pk))
    for name, program in sources.references(problem).items():
        yield Side(name), program


@cache
def _given(program: sources.Program) -> set[int]:
    return given_code(read_statements(program.text, program.language))


def _sorted(pairs: Iterable[Pair]) -> list[Pair]:
    """A copy of the organiser's program goes first, as it explains the likeness of two such."""
    return sorted(pairs, key=lambda p: (-p.share, p.b.entry is not None, p.a.name, p.b.name))
