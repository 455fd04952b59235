"""A game's outcome as the contest's database holds it, for a try or for the ladder."""

import json
import zlib
from collections.abc import Iterable

from kletka.arena import stored_faults
from kletka.game.outcome import Outcome
from kletka.game.result import Result


def pack(outcomes: Iterable[Outcome]) -> bytes:
    rows = [
        {
            "result": end.result,
            "reason": end.reason,
            "transcript": end.transcript.decode("latin-1"),
            "seconds": [round(seconds, 5) for seconds in end.seconds],
            "output": [output.decode("latin-1") for output in end.output],
            "faults": stored_faults.pack(end),
        }
        for end in outcomes
    ]
    return zlib.compress(json.dumps(rows, separators=(",", ":"), ensure_ascii=True).encode())


def unpack(packed: bytes | memoryview) -> list[Outcome]:
    outcomes = []
    for row in json.loads(zlib.decompress(packed)):
        first, second = (output.encode("latin-1") for output in row["output"])
        faults, note = (
            stored_faults.unpack(row["faults"]) if row["faults"] else ((None, None), None)
        )
        ending = Result(row["result"]), row["reason"], row["transcript"].encode("latin-1")
        outcomes.append(Outcome(*ending, tuple(row["seconds"]), (first, second), faults, note))
    return outcomes
