"""Plays one game over the line protocol. Only the referee holds the state.

init SEED PLAYER [NAME=VALUE]...                ->  no answer
turn N M, N lines of view, M lines of moves     ->  one of those moves
"""

import hashlib
from collections.abc import Mapping, Sequence
from typing import Protocol

from kletka.game.one_file.match import Match
from kletka.game.one_file.phrases import AT_MOVE, NOT_LEGAL
from kletka.game.result import Result
from kletka.game.seats import Decision, Seat, Unbuilt
from kletka.sandbox.faults import Forfeit
from kletka.text import decode

_MOVES_QUOTED = 8


class Player(Protocol):
    def ask(self, request: bytes) -> bytes: ...


def match_seed(seeds: tuple[int, int]) -> int:
    """From both bots' seeds, so that neither can work out the cards from its own."""
    return int.from_bytes(hashlib.blake2b(b"%d %d" % seeds, digest_size=8).digest())


def referee(match: Match, seats: Sequence[Seat], seeds: Sequence[int], settings: str) -> Decision:
    forfeits, result = {}, None
    for side, seat in enumerate(seats):
        try:
            greet(seat, side, seeds[side], settings)
        except Forfeit as forfeit:
            forfeits[side] = forfeit
    with match.guarded():
        while not forfeits and (result := match.result()) is None:
            side = match.turn()
            seats[side].mark(len(match.played) + 1)
            try:
                match.push(side, ask_move(match, side, seats[side]))
            except Forfeit as forfeit:
                forfeits[side] = forfeit
    return decision(match, result, forfeits)


def greet(seat: Seat, side: int, seed: int, settings: str) -> None:
    if isinstance(seat, Unbuilt):
        raise seat.forfeit()
    seat.send(f"init {seed} {side} {settings}".rstrip().encode() + b"\n")


def decision(match: Match, result: Result | None, forfeits: Mapping[int, Forfeit]) -> Decision:
    transcript = match.transcript().pack()
    if result is None or forfeits:
        return Decision.by_forfeit(forfeits, transcript)
    return Decision(result, transcript, "draw" if result is Result.DRAW else "won")


def ask_move(match: Match, side: int, player: Player) -> str:
    """The player's legal move, or its `Forfeit`."""
    moves, view = match.moves(), match.view(side)
    lines = "\n".join([f"turn {view.count(chr(10)) + 1} {len(moves)}", view, *moves, ""])
    try:
        return _understood(player.ask(lines.encode(errors="replace")), moves)
    except Forfeit as forfeit:
        if forfeit.reason == "compile":
            raise
        number = len(match.played) + 1
        raise Forfeit(forfeit.reason, AT_MOVE(move=number, fault=forfeit.message)) from None


def _understood(reply: bytes, moves: list[str]) -> str:
    try:
        return moves[moves.index(reply.decode())]
    except ValueError:
        answer = " ".join(decode(reply).split())
    if (move := named_move(answer, moves)) is not None:
        return move
    more = ", ..." if len(moves) > _MOVES_QUOTED else ""
    legal = ", ".join(move[:40] for move in moves[:_MOVES_QUOTED]) + more
    raise Forfeit("move", NOT_LEGAL(answer=repr(answer[:100]), legal=legal))


def named_move(answer: str, moves: list[str]) -> str | None:
    """The game's own object, which may be an enum's member. Letter case only tells moves apart."""
    if answer in moves:
        return moves[moves.index(answer)]
    alike = {move for move in moves if move.casefold() == answer.casefold()}
    return alike.pop() if len(alike) == 1 else None
