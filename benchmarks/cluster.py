"""Battleship on a Dask cluster on loopback, beside the same number of local workers.

Rates are taken from the first stored game to the last, and so leave out starting and compiling.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.clusters import Loopback
from tests.processes import games_in, start, stored_games

TICKS = os.sysconf("SC_CLK_TCK")


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / TICKS


def run(out: Path, bots: int, *more: object, watched: int) -> dict[str, float]:
    """Games a second, while playing and in all; and the cores that the client and `watched` use."""
    entrants, games = (f"bot{i}=builtin:sample" for i in range(bots)), bots * (bots - 1)
    words = ("tournament", "battleship", *entrants, "--seed", 1, "--out", out, *more)
    began, readings = time.monotonic(), []
    with start(*words, stderr=subprocess.DEVNULL) as client:
        while client.poll() is None:
            if 0 < (stored := stored_games(out)) < games:
                used = (cpu_seconds(client.pid), cpu_seconds(watched))
                if not readings or stored > readings[-1][1]:
                    readings.append((time.monotonic(), stored, *used))
            time.sleep(0.1)
    assert (client.returncode, stored_games(out)) == (0, games)
    seconds, played, own, other = (b - a for a, b in zip(readings[0], readings[-1], strict=True))
    return {
        "playing": played / seconds,
        "whole": games / (time.monotonic() - began),
        "client": own / seconds,
        "scheduler": other / seconds,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--bots", type=int, default=100)
    parser.add_argument("--rounds", type=int, default=2)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name, closing(Loopback(name)) as dask:
        folder, scheduler = Path(name), dask.scheduler.pid
        os.environ["XDG_CACHE_HOME"] = name
        warming = ("tournament", "battleship", "a=builtin:sample", "b=builtin:sample")
        start(*warming, stderr=subprocess.DEVNULL).wait()
        before, _ = cpu_seconds(scheduler), time.sleep(5)
        alone = (cpu_seconds(scheduler) - before) / 5
        for worker in [dask.worker(XDG_CACHE_HOME=name) for _ in range(args.workers)]:
            dask.await_joining(worker)
        near, far = [], []
        for number in range(args.rounds):
            outs = (folder / f"near{number}", folder / f"far{number}")
            far.append(run(outs[1], args.bots, "--cluster", dask.address, watched=scheduler))
            with dask.suspended():
                near.append(run(outs[0], args.bots, "--jobs", args.workers, watched=scheduler))
        assert games_in(outs[0]) == games_in(outs[1])
    here, there = (
        {k: statistics.median(r[k] for r in runs) for k in runs[0]} for runs in (near, far)
    )
    for key, what in (("playing", "while playing"), ("whole", "with start-up")):
        print(
            f"{what}: {here[key]:.0f} games a second locally, {there[key]:.0f} with Dask: "
            f"{there[key] / here[key]:.0%}"
        )
    print(f"the scheduler with no workers: {alone:.1%} of a core")
    for key, idle in (("scheduler", alone), ("client", 0)):
        fed = (1 - idle) / ((there[key] - idle) / args.workers)
        print(f"the {key}: {there[key]:.1%} of a core, so it would fill one at {fed:.0f} workers")


if __name__ == "__main__":
    main()
