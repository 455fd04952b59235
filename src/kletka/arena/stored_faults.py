"""A game's faults and its note, as the store holds them."""

import json
import re
from collections.abc import Sequence

from kletka.game.outcome import Fault, Outcome
from kletka.game.result import Result
from kletka.messages import Message, verbatim

Faults = tuple[Fault | None, Fault | None]

# Format 1 gave only the first player's reason when both lost. The second's shows in its words.
_REASONS_IN_FORMAT_1 = {
    "fleet": r"\w\d(, \w\d)* (touches|holds|are not)|decks in a row|-deckers|^(answered|init ret)",
    "time": r"^(used more than its|slept|didn't answer)",
    "memory": r"^(used more than|asked for more|has global|overflowed|MemoryError|RecursionError)",
    "violation": r"^(tried to|printed more|started more|PermissionError)",
    "crash": r"^(used a|divided|aborted|died|exited|threw|closed|refused|could not be s)|\(line \d",
}


def pack(outcome: Outcome) -> str:
    if not (outcome.forfeit or outcome.note):
        return ""
    faults = [fault and [fault.reason, fault.message.as_json()] for fault in outcome.faults]
    return json.dumps([faults, outcome.note and outcome.note.as_json()], separators=(",", ":"))


def unpack(packed: str) -> tuple[Faults, Message | None]:
    faults, note = json.loads(packed)
    first, second = (fault and Fault(fault[0], Message.from_json(fault[1])) for fault in faults)
    return (first, second), note and Message.from_json(note)


def from_format_1(
    players: Sequence[str], result: Result, reason: str, detail: str, forfeit: bool
) -> tuple[Faults, Message | None]:
    """It had English sentences, which are kept as they are."""
    if not forfeit:
        return (None, None), verbatim(detail) if detail else None
    if result is not Result.BOTH_LOSE:
        fault = Fault(reason, verbatim(detail.removeprefix(f"{players[1 - result]}: ")))
        return (None, fault) if result is Result.FIRST_WINS else (fault, None), None
    first, _, second = detail.removeprefix(f"{players[0]}: ").partition(f"; {players[1]}: ")
    likely = (name for name, words in _REASONS_IN_FORMAT_1.items() if re.search(words, second))
    return (Fault(reason, verbatim(first)), Fault(next(likely, "compile"), verbatim(second))), None
