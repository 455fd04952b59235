"""How a game ended, for a page: each seat's own fault, in each language."""

from kletka.game.outcome import Fault, Outcome
from kletka.messages import Message
from kletka.text import printable
from kletka.translation import in_every_language

_WORDS_LIMIT = 400  # characters
_CELL_LIMIT = 20


def ending(outcome: Outcome) -> dict[str, object]:
    """Empty for most games."""
    if outcome.forfeit:
        return {"faults": [fault and _fault(fault) for fault in outcome.faults]}
    return {"note": _words(outcome.note)} if outcome.note else {}


def _fault(fault: Fault) -> dict[str, object]:
    shown: dict[str, object] = {"reason": fault.reason, "words": _words(fault.message)}
    if (cell := fault.message.find("cell")) is not None:  # a bot may have forged it
        shown["cell"] = str(cell)[:_CELL_LIMIT]
    return shown


def _words(message: Message) -> dict[str, str]:
    def shortened() -> str:
        text = printable(str(message))
        return text if len(text) <= _WORDS_LIMIT else f"{text[:_WORDS_LIMIT]}…"

    return in_every_language(shortened)
