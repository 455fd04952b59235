# cython: annotation_typing=False, infer_types=True
"""Plays one game over the line protocol. Only the referee holds both fleets.

init SEED                        ->  the field's 100 cells
move RESULT [ROW COLUMN ANSWER]...  ->  ROW COLUMN
"""

import re
from collections.abc import Sequence
from typing import Protocol
from urllib.parse import unquote_to_bytes

from kletka.game.result import Result
from kletka.game.seats import Decision
from kletka.games.battleship import phrases
from kletka.games.battleship.rules import CELLS, MISS, SIZE, Fleet, cell_name, fleet_flaw
from kletka.games.battleship.transcript import NO_FIELD, Transcript
from kletka.sandbox.faults import Forfeit

_CELL_OF = {b"%d %d" % divmod(cell, SIZE): cell for cell in range(CELLS)}
_REPORT = {
    answer: [b" %d %d %b" % (*divmod(cell, SIZE), answer.encode()) for cell in range(CELLS)]
    for answer in "pwk"
}
_AFTER_HIT = {"w": b"move w\n", "k": b"move k\n"}
_AFTER_ONE_MISS = [b"move p%b\n" % report for report in _REPORT[MISS]]
_SHOT = re.compile(rb"\s*([-+]?\d{1,20})[\s,]+([-+]?\d{1,20})\s*")


class Player(Protocol):
    def ask(self, request: bytes) -> bytes: ...


def referee(players: Sequence[Player], seeds: Sequence[int]) -> Decision:
    fields, forfeits, cells = [NO_FIELD, NO_FIELD], {}, bytearray()
    fleets = []
    for side, player in enumerate(players):
        try:
            fields[side] = _parse_field(player.ask(b"init %d\n" % seeds[side]))
            fleets.append(Fleet(fields[side]))
            if not fleets[-1].is_legal() and (flaw := fleet_flaw(fields[side])):
                raise Forfeit("fleet", flaw.message)
        except Forfeit as forfeit:
            forfeits[side] = forfeit
    winner = None if forfeits else _battle(players, fleets, cells, forfeits)
    transcript = Transcript((fields[0], fields[1]), bytes(cells)).pack()
    if winner is None:
        return Decision.by_forfeit(forfeits, transcript)
    return Decision(Result(winner), transcript, "sunk")


def _battle(
    players: Sequence[Player], fleets: list[Fleet], cells: bytearray, forfeits: dict[int, Forfeit]
) -> int | None:
    """The player who sinks the other's fleet; or None, with the fault added to `forfeits`."""
    asks = [player.ask for player in players]
    shots, fired_as = [0, 0], [0] * 200  # for each player and cell, the number of the shot at it
    side, request, volley = 0, b"move -\n", b""
    while True:
        shots[side] += 1
        try:
            reply = asks[side](request)
            cell = _CELL_OF.get(reply, -1)
            if cell < 0:
                cell = _parse_shot(reply)
            if fired_as[100 * side + cell]:
                first = fired_as[100 * side + cell]
                raise Forfeit("move", phrases.SHOT_REPEATED(cell=cell_name(cell), first=first))
        except Forfeit as forfeit:
            phrase = phrases.BAD_SHOT if forfeit.reason == "move" else phrases.AT_SHOT
            forfeits[side] = Forfeit(
                forfeit.reason, phrase(shot=shots[side], fault=forfeit.message)
            )
            return None
        fired_as[100 * side + cell] = shots[side]
        cells.append(cell)
        target = fleets[1 - side]
        answer = target.fire(cell)
        if target.is_sunk():
            return side
        if answer != MISS:
            request = _AFTER_HIT[answer]
            volley += _REPORT[answer][cell]
            continue
        side = 1 - side
        if shots[side] and not volley:
            request = _AFTER_ONE_MISS[cell]
        else:
            opening = b"move p" if shots[side] else b"move -"
            request, volley = opening + volley + _REPORT[MISS][cell] + b"\n", b""


def _parse_field(reply: bytes) -> str:
    # A module's host spells an odd byte as %XX, so that any field fits on a line.
    is_plain = len(reply) == CELLS and not reply.strip(b".#")
    field = (reply if is_plain else unquote_to_bytes(b"".join(reply.split()))).decode("latin-1")
    if len(field) != CELLS:
        raise Forfeit("fleet", phrases.FIELD_UNREADABLE(answer=_quote(reply)))
    return field


def _parse_shot(reply: bytes) -> int:
    if not (shot := _SHOT.fullmatch(reply)):
        raise Forfeit("move", phrases.SHOT_UNREADABLE(answer=_quote(reply)))
    row, column = map(int, shot.groups())
    if not (0 <= row < SIZE and 0 <= column < SIZE):
        raise Forfeit("move", phrases.SHOT_OFF_FIELD(row=row, column=column))
    return row * SIZE + column


def _quote(reply: bytes) -> str:
    return repr(reply[:40].decode(errors="replace") + "..." * (len(reply) > 40))
