"""Times the first proof of long wins on one thread and on more. It needs a quiet machine."""

import argparse
import time

from kletka.gomoku import Position, Win, solve

POSITIONS = ["h8i9", "h8h9", "f6f7", "e6f7"]  # the last takes one thread about a minute


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("positions", nargs="*", default=POSITIONS)
    parser.add_argument("--threads", type=int, default=2)
    args = parser.parse_args()
    totals = dict.fromkeys((1, args.threads), 0.0)
    for moves in args.positions:
        for threads in totals:
            start, cpu, seen = time.perf_counter(), time.process_time(), []
            result = solve(
                Position(moves), time=3600, threads=threads, shorten=False, progress=seen.append
            )
            seconds, cpu = time.perf_counter() - start, time.process_time() - cpu
            if not isinstance(result, Win):
                raise SystemExit(f"{moves}: no win was proved")
            totals[threads] += seconds
            print(
                f"{moves}, {threads}: {seconds:.1f} s, {cpu:.0f} of CPU, {seen[-1].nodes:,} nodes",
                flush=True,
            )
    print(f"{args.threads} threads are {totals[1] / totals[args.threads]:.2f} times as quick")


if __name__ == "__main__":
    main()
