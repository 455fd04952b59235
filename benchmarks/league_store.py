"""Standings, ratings and size for a store of 999,000 games that are made up, not played.

Each is a real game's record, under other names and with a result drawn from the bots' strengths.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from random import Random

from kletka.arena.schedule import fixtures
from kletka.arena.store import FILE_NAME, write_store
from kletka.arena.tournament import Plan, Tournament
from kletka.game.bots import find_bots
from kletka.game.outcome import Record
from kletka.game.result import Result
from kletka.games.battleship.game import Battleship


def fill(folder: Path, specs: list[str]) -> int:
    game, random = Battleship(), Random(1)
    plan = Plan(game, find_bots(specs, game.builtin))
    real = game.play((plan.bots[0], plan.bots[1]), (1, 2))
    outcomes = [replace(real, result=Result(side)) for side in (0, 1)]
    elo = {bot.name: random.gauss(0, 300) for bot in plan.bots}

    def made_up(number: int, first: str, second: str) -> Record:
        chance = 1 / (1 + 10 ** ((elo[second] - elo[first]) / 400))
        return Record(number, (first, second), outcomes[random.random() > chance])

    with write_store(folder) as store:
        Tournament(plan, store)
        store.add(made_up(f.number, f.bots[0].name, f.bots[1].name) for f in fixtures(plan.bots, 2))
    return plan.size


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bots", type=int, default=1000)
    specs = [f"bot{i}=builtin:sample" for i in range(parser.parse_args().bots)]
    with tempfile.TemporaryDirectory() as name:
        games = fill(folder := Path(name), specs)
        print(f"{games:,} games: {(folder / FILE_NAME).stat().st_size / games:.0f} bytes each")
        command = [
            sys.executable,
            "-m",
            "kletka",
            "tournament",
            "battleship",
            *specs,
            "--out",
            name,
        ]
        for what, more in (("standings and ratings", ["--json"]), ("with the cross-table", [])):
            started = time.monotonic()
            run = subprocess.Popen(
                command + more, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
            )
            _, run.returncode, used = os.wait4(run.pid, 0)
            assert not run.returncode
            print(
                f"{what}: {time.monotonic() - started:.1f} s, "
                f"{used.ru_utime + used.ru_stime:.1f} s of CPU, {used.ru_maxrss / 1024:.0f} MB"
            )


if __name__ == "__main__":
    main()
