"""Chooses the replays that a page has room for: the forfeits first, and then a fair sample."""

import hashlib
import zlib
from collections.abc import Iterator, Sequence
from itertools import islice, tee
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kletka.arena.store import Store
from kletka.game.outcome import Outcome, Record
from kletka.game.result import Result
from kletka.report.html.game_report import GameReport
from kletka.report.html.listing import Listing
from kletka.report.html.parts import Parts, compact_json
from kletka.report.html.quoted_source import without_source
from kletka.text import decode, printable

MB = 1_000_000
ROOM = 9 * MB  # for all of the page's data
ROOM_WITH_FORFEITS = 18 * MB  # with mail's encoding, still under the usual limit of 25 MB
LEAST_SAMPLE = MB
ROOM_FOR_OUTPUT = 3 * MB
OUTPUT_HEAD, OUTPUT_TAIL = 1000, 3000  # characters of what a bot printed
_GAMES_A_PART, _TEXT_A_PART = 200, MB

Numbers = NDArray[np.integer[Any]]


def add_replays(
    store: Store,
    listing: Listing,
    leaders: Sequence[int],
    game: GameReport,
    parts: Parts,
) -> dict[str, object]:
    games, outputs = listing.games, _Outputs()
    numbers = games["number"].astype(np.int64)
    part_of = np.zeros(len(games), np.int32)  # 0 where there is no replay

    def entries(order: Numbers) -> Iterator[tuple[int, str]]:
        """Each game's number, and its replay as a member of a JSON object."""
        # A sequential test that has just ended drops the games that it didn't need.
        records, copies = tee(filter(None, map(store.record, map(int, games["number"][order]))))
        for record, replay in zip(records, game.replays(copies), strict=True):
            seconds = [round(used, 4) for used in record.outcome.seconds]
            output = {"output": outputs.of(record)} if record.outcome.forfeit else {}
            entry = compact_json({"seconds": seconds, **output, **replay})
            yield record.number, f'"{record.number}":{entry}'

    def fill(order: Numbers, room: int) -> None:
        waiting = entries(order)
        while parts.size + outputs.size < room and (chosen := _next_part(waiting)):
            part_of[np.searchsorted(numbers, list(chosen))] = part = len(parts)
            parts.add_text(f"replays-{part}", f"{{{','.join(chosen.values())}}}")

    fill(_forfeits_in_order(games), ROOM_WITH_FORFEITS)
    parts.add_json("outputs", list(outputs.kept))
    outputs.size = 0  # it is in `parts.size` now
    fill(_others_in_order(games, leaders), max(ROOM, parts.size + LEAST_SAMPLE))
    parts.add_columns("replay-parts", [part_of])
    return {
        "replays": int(np.count_nonzero(part_of)),
        "forfeitReplays": int(np.count_nonzero(part_of * games["forfeit"])),
    }


def _next_part(entries: Iterator[tuple[int, str]]) -> dict[int, str]:
    chosen, size = {}, 0
    for number, entry in islice(entries, _GAMES_A_PART):
        chosen[number] = entry
        if (size := size + len(entry)) >= _TEXT_A_PART:
            break
    return chosen


def _forfeits_in_order(games: NDArray[np.void]) -> Numbers:
    """The first of each bot's each kind of fault, then the second of each, and so on."""
    places = np.flatnonzero(games["forfeit"])
    games = games[places]
    loser = np.where(games["result"] == Result.FIRST_WINS, games["second"], games["first"])
    return places[np.argsort(_occurrence(loser, games["reason"]), kind="stable")]


def _others_in_order(games: NDArray[np.void], leaders: Sequence[int]) -> Numbers:
    """Two games of each pair before a third of any; the leaders' first, and the rest by lot."""
    places = np.flatnonzero(games["forfeit"] == 0)
    first, second = games["first"][places], games["second"][places]
    meeting = _occurrence(np.minimum(first, second), np.maximum(first, second))
    among_leaders = np.isin(first, leaders) & np.isin(second, leaders)
    lot = np.random.default_rng(0).random(len(places), np.float32)
    return places[np.lexsort((lot, ~among_leaders, meeting // 2))]


def _occurrence(one: Numbers, other: Numbers) -> Numbers:
    """For each pair of small numbers, how many equal pairs come before it."""
    keys = one.astype(np.int32) << 16 | other
    order = np.argsort(keys, kind="stable")
    in_order = keys[order]
    earlier = np.empty(len(keys), np.int32)
    earlier[order] = np.arange(len(keys)) - np.searchsorted(in_order, in_order)
    return earlier


class _Outputs:
    """What the bots at fault printed. Equal texts are kept once."""

    def __init__(self) -> None:
        self.kept = {"": 0}
        self.size = 0
        self._places: dict[bytes, int] = {}

    def of(self, record: Record) -> list[int | None]:
        """For each seat, a place in `kept`; None if there was no room."""
        end = record.outcome
        return [self._place(end, side) if end.faults[side] else 0 for side in (0, 1)]

    def _place(self, outcome: Outcome, side: int) -> int | None:
        output = outcome.output[side]
        digest = hashlib.sha256(output).digest()
        if output and digest not in self._places and self.size < ROOM_FOR_OUTPUT:
            text = output_excerpt(outcome, side)
            self._places[digest] = self.kept.setdefault(text, len(self.kept))
            # In base64; but a text that packs very well still takes memory when unpacked.
            self.size += max(len(zlib.compress(text.encode())) * 4 // 3, len(text) // 8, 100)
        return self._places.get(digest) if output else 0


def output_excerpt(outcome: Outcome, side: int) -> str:
    text = decode(outcome.output[side]).replace("\r\n", "\n")
    # A bot that didn't compile has used no time. The first release didn't store each seat's reason.
    if not outcome.seconds[side]:
        text = without_source(text, from_compiler=True)
    text = without_source(text, from_compiler=False)
    if len(text) > OUTPUT_HEAD + OUTPUT_TAIL:
        text = f"{text[:OUTPUT_HEAD]}\n[…]\n{text[-OUTPUT_TAIL:]}"
    return printable(text)
