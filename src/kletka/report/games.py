"""One stored game of any kind, as JSON and for the terminal."""

from collections.abc import Callable, Iterator
from typing import cast

from kletka.arena.game import Record, Result
from kletka.arena.store import Store
from kletka.errors import InputError
from kletka.report import battleship, gomoku
from kletka.text import decode, printable

_VIEWS = {"battleship": battleship, "gomoku": gomoku}


def game_lines(store: Store) -> Iterator[dict[str, object]]:
    view = _VIEWS[game_name(store)]
    for record in store.records():
        outcome = record.outcome
        yield {
            "game": record.number,
            "first": record.players[0],
            "second": record.players[1],
            "winner": record.winner,
            "reason": outcome.reason,
            "detail": outcome.detail,
            **view.as_json(record),
            "seconds": outcome.seconds,
            "output": [decode(output) for output in outcome.output],
        }


def sgf_lines(store: Store) -> Iterator[str]:
    if game_name(store) != "gomoku":
        raise InputError(f"{store.folder}: SGF is for Gomoku, and these games are not")
    return map(gomoku.as_sgf, store.records())


def replay(store: Store, record: Record, upto: int | None = None) -> Iterator[str]:
    yield f"Game {record.number}: {record.players[0]} (first) against {record.players[1]}"
    yield ""
    yield from _VIEWS[game_name(store)].draw(record, upto)
    for name, output in zip(record.players, record.outcome.output, strict=True):
        if output:
            yield ""
            yield f"Output of {name}:"
            yield from quote_output(output)
    yield ""
    yield verdict(record)
    seconds = zip(record.players, record.outcome.seconds, strict=True)
    yield "Time: " + ", ".join(f"{name} {used:.3f} s" for name, used in seconds)


def verdict(record: Record) -> str:
    outcome = record.outcome
    nobody = "A draw" if outcome.result is Result.DRAW else "Both lose"
    ending = f"{record.winner} wins" if record.winner else nobody
    return f"{ending} ({outcome.reason}). {printable(outcome.detail)}".rstrip()


def quote_output(output: bytes) -> list[str]:
    return [f"  | {printable(line)}" for line in decode(output).splitlines()]


def has_moves(game: str) -> Callable[[bytes], bool]:
    """The function that tells from one of this game's transcripts whether either bot moved."""
    return cast(Callable[[bytes], bool], _VIEWS[game].has_moves)


def game_name(store: Store) -> str:
    if (name := str(store.settings["game"])) not in _VIEWS:
        raise InputError(f"{store.folder}: this kletka doesn't know the game {name}; upgrade it")
    return name
