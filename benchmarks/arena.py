"""What a Battleship game costs beside the floor, how it scales, and how memory grows."""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from kletka.games.battleship.builtin import builtin_source

KLETKA = str(Path(sys.executable).with_name("kletka"))
CORES = sorted(os.sched_getaffinity(0))


def measure(command: Sequence[object], cores: int = 2) -> tuple[float, float]:
    """Wall seconds, start-up included, and the peak megabytes of its largest process."""
    os.sched_setaffinity(0, CORES[:cores])
    started = time.perf_counter()
    process = subprocess.Popen(
        list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    if status:
        raise SystemExit(f"failed: {command}")
    return seconds, usage.ru_maxrss / 1024


def tournament(folder: Path, bots: int, games: int, cores: int) -> tuple[float, float, int]:
    """Seconds, peak megabytes and stored bytes, for copies of the sample."""
    with tempfile.TemporaryDirectory(dir=folder) as out:
        entrants = (f"bot{i}={folder}/sample.cpp" for i in range(bots))
        options = ("--games", games, "--jobs", cores, "--out", out)
        used = measure([KLETKA, "tournament", "battleship", *entrants, *options], cores)
        return *used, sum(file.stat().st_size for file in Path(out).iterdir())


def start_up(folder: Path) -> None:
    commands = ([sys.executable, "-c", "pass"], [KLETKA, "--help"])
    runs = [[measure(command)[0] for command in commands] for _ in range(30)]
    bare, helped = map(statistics.median, zip(*runs, strict=True))
    print(f"--help: {helped * 1e3:.1f} ms, {helped / bare:.2f}x python's {bare * 1e3:.1f} ms")
    first, second = (tournament(folder, 2, 2, 2)[0] for _ in range(2))
    print(f"two games: {first:.2f} s with compiling, {second:.2f} s the second time")


def speed(folder: Path, games: int, rounds: int) -> None:
    floor_source, floor_program = Path(__file__).with_name("arena_floor.cpp"), folder / "floor"
    flags = ["-O2", "-w", "-U_FORTIFY_SOURCE", "-Wl,--as-needed", "-o", floor_program]
    subprocess.run(["g++", floor_source, folder / "sample.cpp", *flags], check=True)
    runs = [
        (
            measure([floor_program, games], 1)[0],
            tournament(folder, 2, games, 1)[0],
            tournament(folder, 2, games, 2)[0],
        )
        for _ in range(rounds)
    ]
    floor, one, two = (statistics.median(each) / games * 1e3 for each in zip(*runs, strict=True))
    print(f"floor: {floor:.2f} ms a game")
    print(f"one core: {one:.2f} ms a game, {one / floor:.2f}x the floor")
    print(f"two cores: {two:.2f} ms a game, {one / two:.2f}x as many")


def memory(folder: Path) -> None:
    for bots in (10, 32, 100):
        games = bots * (bots - 1)
        seconds, peak, stored = tournament(folder, bots, 2, 2)
        print(f"{games} games: {seconds:.1f} s, peak {peak:.1f} MB, {stored / games:.0f} B a game")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=4000)
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["XDG_CACHE_HOME"] = name
        (folder / "sample.cpp").write_bytes(builtin_source("sample"))
        start_up(folder)
        speed(folder, args.games, args.rounds)
        memory(folder)


if __name__ == "__main__":
    main()
