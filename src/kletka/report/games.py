"""One stored game of any kind, as JSON and for the terminal."""

from collections.abc import Iterator
from typing import Any

from kletka.arena.store import Store
from kletka.game.loading import stored_viewer
from kletka.game.outcome import Record, reason_word
from kletka.game.result import Result
from kletka.game.viewer import Viewer
from kletka.text import decode, printable, quote_output
from kletka.translation import gettext as _


def game_lines(store: Store) -> Iterator[dict[str, Any]]:
    viewer = stored_viewer(store.settings)
    return (as_json(viewer, record) for record in store.records())


def as_json(viewer: Viewer, record: Record) -> dict[str, Any]:
    outcome = record.outcome
    return {
        "game": record.number,
        "first": record.players[0],
        "second": record.players[1],
        "winner": record.winner,
        "reason": outcome.reason,
        "detail": record.detail.text("en"),
        "faults": [fault and fault.reason for fault in outcome.faults],
        **viewer.as_json(record),
        "seconds": outcome.seconds,
        "output": [decode(output) for output in outcome.output],
    }


def sgf_lines(store: Store) -> Iterator[str]:
    return map(stored_viewer(store.settings).as_sgf, store.records())


def replay(viewer: Viewer, record: Record, upto: int | None = None) -> Iterator[str]:
    yield _("Game {game}: {first} (first) against {second}").format(
        game=record.number, first=record.players[0], second=record.players[1]
    )
    yield ""
    yield from viewer.draw(record, upto)
    for name, output in zip(record.players, record.outcome.output, strict=True):
        if output:
            yield ""
            yield _("Output of {bot}:").format(bot=name)
            yield from quote_output(output)
    yield ""
    yield ending_line(record)
    seconds = zip(record.players, record.outcome.seconds, strict=True)
    yield _("Time: {times}").format(
        times=", ".join(
            _("{bot} {seconds} s").format(bot=name, seconds=f"{used:.3f}") for name, used in seconds
        )
    )


def ending_line(record: Record) -> str:
    outcome = record.outcome
    nobody = _("A draw") if outcome.result is Result.DRAW else _("Both lose")
    ending = _("{bot} wins").format(bot=record.winner) if record.winner else nobody
    if outcome.reason not in {"won", "draw"}:  # these would only repeat the ending
        ending += f" ({reason_word(outcome.reason)})"
    return f"{ending}. {printable(str(record.detail))}".rstrip()
