"""Times the first proof of deep wins, verifies each, and times Rapfi's first claim of them.

With one thread both are timed by their CPU clocks, so a loaded machine changes little.
"""

import argparse
import math
import re
import subprocess
import time
from pathlib import Path

from kletka.gomoku import Position, Proof, Win, solve, verify


class Rapfi:
    def __init__(self, program: Path, seconds: float) -> None:
        self.seconds = seconds
        self.process = subprocess.Popen(
            [program.resolve()],
            cwd=program.parent,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            bufsize=1,
        )
        self.send("START 15", "INFO rule 0", "INFO thread_num 1", "INFO timeout_match 100000000")
        self.send(f"INFO timeout_turn {round(20_000 * seconds)}")  # it is cut off below

    def cpu_seconds(self) -> float:
        return time.clock_gettime(~self.process.pid << 3 | 2)  # as clock_getcpuclockid(3) has it

    def send(self, *lines: str) -> None:
        print(*lines, sep="\n", file=self.process.stdin)

    def time_to_win(self, position: Position) -> float | None:
        """When a search from an empty table first reports a win."""
        stones = [
            f"{cell.x},{cell.y},{1 if ply % 2 == position.turn else 2}"
            for ply, cell in enumerate(position.moves)
        ]
        time.sleep(0.2)  # just after its last move, it may still drop commands
        self.send("YXHASHCLEAR", "ABOUT")
        next(line for line in self.process.stdout if line.startswith("name="))
        start, found = self.cpu_seconds(), None
        self.send("BOARD", *stones, "DONE")
        for line in self.process.stdout:
            if re.match(r"\d+,\d+", line):
                break
            seconds = self.cpu_seconds() - start
            if found is None and ("Eval +M" in line or seconds > self.seconds):
                found = seconds
                self.send("YXSTOP")
        return found if found is not None and found <= self.seconds else None


def summary(times: list[float | None], limit: float) -> str:
    solved = [seconds for seconds in times if seconds is not None]
    total = sum(solved) + limit * (len(times) - len(solved))
    return f"{len(solved)} of {len(times)} in {total:.2f} s, a miss counting {limit} s"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("positions", type=Path, help="lines of `POSITION PLIES`")
    parser.add_argument("--rapfi", type=Path, help="pbrain-rapfi, with its config.toml beside it")
    parser.add_argument("--time", type=float, default=1.0)
    parser.add_argument("--threads", type=int, default=1)
    args = parser.parse_args()
    positions = [Position(line.split()[0]) for line in args.positions.read_text().splitlines()]

    ours, verifying, sizes = [], 0.0, []
    clock = time.process_time if args.threads == 1 else time.perf_counter
    for position in positions:
        end = clock() + args.time
        limits = {"time": math.inf, "stop": lambda end=end: clock() > end}
        result = solve(position, threads=args.threads, shorten=False, proof=True, **limits)
        ours.append(clock() - end + args.time if isinstance(result, Win) else None)
        if isinstance(result, Win):
            text = str(result.proof)
            start = clock()
            verify(Proof.parse(text))
            verifying += clock() - start
            sizes.append(len(text))
    print(f"kletka proves {summary(ours, args.time)}")
    print(
        f"every proof holds: {verifying:.1f} s to verify; median"
        f" {sorted(sizes)[len(sizes) // 2]:,} bytes, largest {max(sizes):,}"
    )
    if args.rapfi:
        rapfi = Rapfi(args.rapfi, args.time)
        print(f"Rapfi claims {summary(list(map(rapfi.time_to_win, positions)), args.time)}")
        rapfi.process.communicate("END\n")


if __name__ == "__main__":
    main()
