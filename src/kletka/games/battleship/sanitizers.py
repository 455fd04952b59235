"""Plays a module's games again under the compiler's sanitizers, to find the line of a fault."""

import logging
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from kletka.arena.bots import Kind
from kletka.arena.game import Record
from kletka.arena.schedule import fixtures
from kletka.arena.sparring import is_at_fault
from kletka.arena.tournament import Plan
from kletka.errors import MachineError
from kletka.games.battleship.game import Battleship
from kletka.sandbox.cpp import SOURCE_NAME

_log = logging.getLogger(__name__)

_CHECKED_GAMES = 2

_SOURCE = re.escape(SOURCE_NAME)
_UNDEFINED = re.compile(rb"%b:(\d{1,9}):\d+: runtime error: (.*)" % _SOURCE)
_BAD_ACCESS = re.compile(
    rb"ERROR: AddressSanitizer: (?:attempting )?([\w-]++)(?:(?!ERROR: ).)*?%b:(\d{1,9})" % _SOURCE,
    re.DOTALL,
)
_IN_PLAIN_WORDS = {
    "SEGV": "uses a bad address, or writes to a string literal",
    "FPE": "divides by zero",
    "ABRT": "aborts: a failed assert, or an exception that nothing catches",
    "ILL": "reaches an illegal instruction",
    "stack-overflow": "overflows the stack",
    "global-buffer-overflow": "goes past the end of a global array",
    "stack-buffer-overflow": "goes past the end of a local array",
    "stack-buffer-underflow": "goes before the start of a local array",
    "heap-buffer-overflow": "goes past the end of allocated memory",
    "heap-use-after-free": "uses memory that was freed",
    "double-free": "frees the same memory twice",
}


@dataclass(frozen=True)
class Finding:
    """What a sanitizer saw at one line of the source."""

    line: int
    message: str


def replay(game: Battleship, plan: Plan, seed: int, records: list[Record]) -> list[Finding]:
    """Plays the last of these games again, with every memory access and much else checked."""
    bot, last = plan.bots[0], records[-1]
    if bot.kind is not Kind.CPP or (is_at_fault(bot, last) and last.outcome.reason == "time"):
        return []
    checked = replace(game, sanitized=frozenset([bot]))
    numbers = [record.number for record in records[-_CHECKED_GAMES:]]
    findings: dict[int, Finding] = {}
    try:
        for fixture in fixtures(plan.bots, plan.games):
            if fixture.number in numbers:
                outputs = checked.play(fixture.bots, fixture.seeds(seed)).output
                for finding in _findings(outputs[fixture.bots.index(bot)]):
                    findings.setdefault(finding.line, finding)
    except MachineError as error:  # they only explain a result, which stands without them
        _log.warning("The sanitizers can't run here: %s", error)
    return list(findings.values())


def _findings(output: bytes) -> Iterable[Finding]:
    for line, message in _UNDEFINED.findall(output):
        yield Finding(int(line), message.decode(errors="replace"))
    for kind, line in _BAD_ACCESS.findall(output):
        yield Finding(int(line), _IN_PLAIN_WORDS.get(kind.decode(), kind.decode()))
