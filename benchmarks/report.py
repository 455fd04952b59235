"""A report's size, the time and memory to make it, and how soon Chromium shows each view.

A folder that holds no tournament gets one: 100 bots and 9,900 games, five of the bots faulty. With
--game, a game of one file, all of the bots play at random.
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from kletka.arena.schedule import fixtures
from kletka.arena.store import FILE_NAME, open_store, write_store
from kletka.game.bots import Bot, Kind
from kletka.game.outcome import Record

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.browser import launch

KLETKA = [sys.executable, "-m", "kletka"]
SOUND = ["sample", "random", "finisher", "smuggler"]
# It prints at every shot, and sooner or later repeats one.
FAULTY = """
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
typedef char tfield[10][10];
typedef struct tmove { int r, c; char result; } tmove;
void init(tfield &field) {
  srand(time(0));
  memset(field, '.', 100);
  memcpy(field[0], "####.###..", 10), memcpy(field[2], "###.##.##.", 10);
  memcpy(field[4], "##.#.#.#.#", 10);
}
void makemove(char result, int m, tmove moves[], int &r, int &c) {
  r = rand() % 10, c = rand() % 10;
  printf("answer %c, %d moves; shooting at %d %d, score %d\\n", result, m, r, c, rand());
}
"""
VIEWS = {
    "standings": ("", ".standings"),
    "cross-table": ("cross", ".cross"),
    "ratings": ("ratings", ".ratings"),
    "games": ("games", ".games"),
    "a replay": ("game?n={game}", ".board-layout, .warning"),
    "a bot": ("bot?name={bot}", ".tiles"),
}


def play(folder: Path, scratch: Path) -> None:
    (scratch / "faulty.cpp").write_text(FAULTY)
    bots = [f"{SOUND[i % 4]}{i}=builtin:{SOUND[i % 4]}" for i in range(95)]
    bots += [f"faulty{i}={scratch}/faulty.cpp" for i in range(5)]
    command = [*KLETKA, "tournament", "battleship", *bots, "--seed=1", f"--out={folder}"]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def play_at_random(folder: Path, game: str) -> None:
    bots = [f"random{i}=builtin:random" for i in range(100)]
    command = [*KLETKA, "tournament", game, *bots, "--seed=1", f"--out={folder}"]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def enlarge(source: Path, folder: Path, count: int) -> None:
    """A round robin of `count` bots, each game of which is a copy of one in `source`."""
    with open_store(source) as store:
        settings, names, pool = store.settings, store.names, {}
        for record in store.records():
            pool.setdefault(record.players, record.outcome)
    bots = [Bot(f"{names[i % len(names)]}-{i}", Kind.CPP, b"") for i in range(count)]
    spare = [outcome for outcome in pool.values() if not outcome.forfeit]
    rng = random.Random(1)

    def record_of(fixture) -> Record:
        players = tuple(bot.name for bot in fixture.bots)
        outcome = pool.get(tuple(name.rpartition("-")[0] for name in players)) or rng.choice(spare)
        return Record(fixture.number, players, outcome)

    with write_store(folder) as store:
        store.begin(settings, bots)
        store.add(map(record_of, fixtures(bots, 2)))


def make(folder: Path, page: Path) -> None:
    started = time.monotonic()
    child = subprocess.Popen([*KLETKA, "report", folder, "--out", page], stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    assert status == 0
    print(
        f"made in {time.monotonic() - started:.1f} s ({usage.ru_utime + usage.ru_stime:.1f} s of "
        f"CPU) and {usage.ru_maxrss / 1024:.0f} MB; the file is {page.stat().st_size / 1e6:.2f} MB"
    )


def open_views(file: Path, rounds: int, **links: object) -> None:
    """Each time is from the start of navigation, in a new tab, to the view's first paint."""
    with sync_playwright() as playwright:
        browser = launch(playwright)
        for name, (view, sign) in VIEWS.items():
            times = []
            for _ in range(rounds):
                with browser.new_page(locale="en-GB") as page:
                    page.goto(f"{file.as_uri()}#/{view.format(**links)}")
                    page.wait_for_selector(sign)
                    painted = "new Promise((go) => requestAnimationFrame(() => setTimeout(go)))"
                    times.append(page.evaluate(f"{painted}.then(() => performance.now())") / 1000)
                    if name == "standings":
                        notices = page.locator(".notice").all_inner_texts()
            print(f"{name}: {statistics.median(times):.2f} s, at worst {max(times):.2f} s")
        print(*notices or ["Every game has its replay."])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a tournament, or where to keep one")
    parser.add_argument("--bots", type=int, help="first enlarge it to so many, by copying games")
    parser.add_argument("--game", help="a game of one file, by name or file (default: Battleship)")
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch, folder = Path(name), args.folder
        if not (folder / FILE_NAME).exists():
            if args.game:
                play_at_random(folder, args.game)
            else:
                play(folder, scratch)
        if args.bots:
            enlarge(folder, folder := scratch / "enlarged", args.bots)
        with open_store(folder) as store:
            print(f"{len(store.names):,} bots, {store.count():,} games")
            forfeit = next(store.records(forfeits_only=True), None)  # these always have a replay
            links = {"bot": store.names[0], "game": forfeit.number if forfeit else 1}
        make(folder, scratch / "report.html")
        if args.rounds:
            open_views(scratch / "report.html", args.rounds, **links)


if __name__ == "__main__":
    main()
