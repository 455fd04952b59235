"""Measures tries and the ladder on a running Battleship contest, through its site.

class: entrants try and send C++ bots that the compiler has never seen, and watch the ladder in
between. Pages are asked for as often as a browser asks. Then the ladder's order is compared with a
long round robin of the same bots.

crowd: many entrants send a bot each, round after round, and a reader times the pages until every
pair has met. One source in five is new to the compiler.

Both begin with an empty cache.
"""

import argparse
import json
import os
import random
import re
import secrets
import sqlite3
import subprocess
import tempfile
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import chain
from pathlib import Path

from contest import KLETKA, Visitor, spread
from scipy.stats import kendalltau

SETTINGS = 'format = 2\ndeadline = 2100-01-01\n[[problem]]\ngame = "battleship"\n'
PAGES = [
    *("/", "/problems/1/", "/entries/", "/standings/"),
    *("/ladder/1/", "/ladder/1/games/", "/ladder/1/screen/"),
]
# SKILL shots in 1,000 finish a wounded ship and keep out of known water. The rest are random.
BOT = """#include <cstdlib>
#include <vector>
typedef char tfield[10][10];
typedef struct tmove { int r, c; char result; } tmove;
static char seen[12][12], water[12][12];
static int lastR, lastC;

void init(tfield &field) {
  char taken[12][12] = {};
  for (int cell = 0; cell < 100; cell++) field[cell / 10][cell % 10] = '.';
  for (int size : {4, 3, 3, 2, 2, 2, 1, 1, 1, 1})
    for (bool fits = false; !fits;) {
      int down = rand() % 2, height = down ? size : 1, width = down ? 1 : size;
      int r = rand() % (11 - height), c = rand() % (11 - width);
      fits = true;
      for (int i = r; i < r + height + 2; i++)
        for (int j = c; j < c + width + 2; j++) fits &= !taken[i][j];
      for (int i = r; fits && i < r + height; i++)
        for (int j = c; j < c + width; j++) field[i][j] = taken[i + 1][j + 1] = '#';
    }
}

static void sink(int r, int c) {
  seen[r][c] = 'k';
  for (int i = r - 1; i <= r + 1; i++)
    for (int j = c - 1; j <= c + 1; j++)
      if (seen[i][j] == 'w') sink(i, j);
      else water[i][j] = 1;
}

void makemove(char result, int m, tmove moves[], int &r, int &c) {
  seen[lastR][lastC] = result;
  if (result == 'k') sink(lastR, lastC);
  if (result == 'w')
    for (int i : {-1, 1}) water[lastR + i][lastC - 1] = water[lastR + i][lastC + 1] = 1;
  std::vector<int> cells[3];
  for (int i = 1; i <= 10; i++)
    for (int j = 1; j <= 10; j++) {
      bool near = seen[i - 1][j] == 'w' || seen[i + 1][j] == 'w' || seen[i][j - 1] == 'w' ||
                  seen[i][j + 1] == 'w';
      for (int kind = 0; !seen[i][j] && kind <= (water[i][j] ? 0 : near ? 2 : 1); kind++)
        cells[kind].push_back(i * 12 + j);
    }
  int kind = rand() % 1000 < SKILL ? 2 : 0;
  while (cells[kind].empty()) kind--;
  int cell = cells[kind][rand() % cells[kind].size()];
  lastR = cell / 12, lastC = cell % 12, r = lastR - 1, c = lastC - 1;
}
"""


def source(number: int, count: int, *, is_new: bool = False) -> bytes:
    """Skills are spread evenly from 300 to 1,000."""
    text = BOT.replace("SKILL", str(300 + 700 * number // max(count - 1, 1)))
    return (text + (f"int unused_{secrets.token_hex(8)};\n" if is_new else "")).encode()


@contextmanager
def serving(folder: Path) -> Iterator[str]:
    command = [KLETKA, "contest", "serve", folder, "--port=0"]
    with (
        tempfile.TemporaryFile("w+") as log,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True) as server,
    ):
        try:
            yield next(
                found[1] for line in server.stdout if (found := re.search(r"//(\S+)/", line))
            )
        finally:
            server.terminate()
            log.seek(0)
            print(f"Tracebacks: {log.read().count('Traceback')}; HTTP: {dict(Visitor.statuses)}")


def query(folder: Path, sql: str) -> list[tuple]:
    with closing(sqlite3.connect(folder / "contest.sqlite", timeout=60)) as database:
        return database.execute(sql).fetchall()


def await_meetings(folder: Path, entrants: int, seconds: float = 600) -> bool:
    """Whether, in that time, every entry got its verdict and every bot met all the others."""
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        time.sleep(2)
        if not query(folder, "SELECT 1 FROM contest_entry WHERE verdict = '' LIMIT 1"):
            last = query(folder, "SELECT max(id) FROM contest_entry GROUP BY entrant_id")
            table = json.loads(query(folder, 'SELECT "table" FROM contest_ladder')[0][0])
            met = {(row["entry"],) for row in table if row["has_met_all"]}
            if len(met) == entrants and met == set(last):
                return True
    return False


def send(visitor: Visitor, bot: bytes) -> str:
    return visitor.ask("/problems/1/", {"compiler": "g++", "source": bot})[1].split("/")[2]


def time_try(visitor: Visitor, bot: bytes, opponent: str) -> float:
    began = time.perf_counter()
    visitor.ask("/problems/1/tries/", {"compiler": "g++", "source": bot, "opponent": opponent})
    while (panel := visitor.ask("/problems/1/tries/")[0]).startswith("<section data-live"):
        time.sleep(0.25)
    assert '"series":' in visitor.ask(re.search(r'src="(/tries/\d+/)"', panel)[1])[0]
    return time.perf_counter() - began


def time_send(visitor: Visitor, bot: bytes) -> float:
    began, entry = time.perf_counter(), send(visitor, bot)
    while not re.search(
        rf"entry {entry} plays</a>\s*<a[^>]*>place", visitor.ask("/entries/playing/")[0]
    ):
        time.sleep(1)
    return time.perf_counter() - began


def work(visitor: Visitor, number: int, args: argparse.Namespace) -> list[tuple[str, float]]:
    """Of every three actions, two are tries and one is an entry."""
    draw, times, seen = random.Random(number), [], ""
    for action in range(args.actions):
        end = time.monotonic() + draw.uniform(0, 2 * args.think)
        while (left := end - time.monotonic()) > 0:
            time.sleep(min(left, 3))
            part = visitor.ask(f"/ladder/1/?seen={seen}")[0]
            seen = re.search(r"seen=(\d+)", part)[1] if part else seen
        bot = source(number, args.entrants, is_new=True)
        if (number + action) % 3:
            opponent = draw.choice(["builtin:finisher", f"entrant{draw.randrange(args.entrants)}"])
            times.append(("Try to replay", time_try(visitor, bot, opponent)))
        else:
            times.append(("Send to place", time_send(visitor, bot)))
    return times


def measure_class(folder: Path, args: argparse.Namespace) -> None:
    numbers = range(args.entrants)
    with serving(folder) as address, ThreadPoolExecutor(args.entrants) as pupils:
        visitors = [Visitor(address) for _ in numbers]
        for number, visitor in enumerate(visitors):
            visitor.sign_up(f"entrant{number}")
            send(visitor, source(number, args.entrants))
        assert await_meetings(folder, args.entrants)
        time_try(visitors[0], source(0, args.entrants), "builtin:finisher")  # builds the opponent
        began, by_kind = time.perf_counter(), defaultdict(list)
        for times in pupils.map(work, visitors, numbers, [args] * args.entrants):
            for kind, seconds in times:
                by_kind[kind].append(seconds)
        print(f"{args.entrants * args.actions} actions in {time.perf_counter() - began:.0f} s")
        for kind, seconds in by_kind.items():
            print(f"{kind}: {spread(seconds)}, the slowest {max(seconds):.1f} s", flush=True)
    if args.games:
        compare_orders(folder, args)


def compare_orders(folder: Path, args: argparse.Namespace) -> None:
    (bots := folder / "bots").mkdir()
    for nick, text in query(
        folder,
        "SELECT name, source FROM contest_ladderbot JOIN contest_entry e ON e.id = entry_id",
    ):
        (bots / f"{nick}.cpp").write_bytes(text)
    printed = subprocess.check_output([KLETKA, "contest", "ladder", folder, "--json"])
    ladder = json.loads(printed)["ladders"][0]["standings"]
    command = [KLETKA, "tournament", "battleship", bots, "--json", f"--games={args.games}"]
    printed = subprocess.check_output(command, stderr=subprocess.DEVNULL)
    ranks = {row["bot"]: row["rank"] for row in json.loads(printed)["standings"]}
    tau = kendalltau([row["rank"] for row in ladder], [ranks[row["bot"]] for row in ladder])
    print(
        f"Kendall's tau {tau.statistic:.3f}: {sum(row['games'] for row in ladder) // 2} ladder "
        f"games against {args.games} a pair; Elo from {ladder[-1]['elo']} to {ladder[0]['elo']}"
    )


def measure_crowd(folder: Path, args: argparse.Namespace) -> None:
    times, done = defaultdict(list), threading.Event()

    def enter(serial: int) -> str:
        attempt, number = divmod(serial, args.entrants)
        return send(visitors[number], source(number % 30, 30, is_new=(number + attempt) % 5 == 0))

    def read() -> None:
        while not done.wait(0.2):
            path, began = random.choice(PAGES), time.perf_counter()
            visitors[0].ask(path)
            times[path].append(time.perf_counter() - began)

    with serving(folder) as address:
        visitors = [Visitor(address) for _ in range(args.entrants)]
        with ThreadPoolExecutor(20) as crowd:
            nicks = [f"entrant{number}" for number in range(args.entrants)]
            list(crowd.map(Visitor.sign_up, visitors, nicks))
            began = time.perf_counter()
            (reader := threading.Thread(target=read, daemon=True)).start()
            sent = list(crowd.map(enter, range(args.entries)))
        print(f"{len(sent)} sent in {time.perf_counter() - began:.0f} s")
        print(f"Pages meanwhile: {spread(list(chain(*times.values())))}", flush=True)
        times = defaultdict(list)
        is_done = await_meetings(folder, args.entrants, args.wait)
        done.set()
        reader.join()
        state = "All judged, and every pair has met," if is_done else "Still judging or meeting"
        print(f"{state} after {time.perf_counter() - began:.0f} s")
    print(f"Pages meanwhile: {spread(list(chain(*times.values())))}")
    for path, own in times.items():
        print(f"  {path}: {spread(own) if len(own) > 1 else own}")
    stored = dict(query(folder, "SELECT CAST(id AS TEXT), verdict FROM contest_entry"))
    print(f"Lost {len(set(sent) - stored.keys())}; verdicts {dict(Counter(stored.values()))}")
    ((pairs, games),) = query(folder, "SELECT count(*), sum(games) FROM contest_ladderpair")
    ((kept,),) = query(folder, "SELECT count(*) FROM contest_laddergame")
    print(f"The folder has {megabytes(folder)}, with {pairs} pairs, {games} games, {kept} replays")
    print(f"The cache has {megabytes(Path(os.environ['XDG_CACHE_HOME']))}")


def megabytes(folder: Path) -> str:
    return f"{sum(path.stat().st_size for path in folder.rglob('*')) / 1e6:.1f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    kinds = parser.add_subparsers(required=True)
    add = (lesson := kinds.add_parser("class")).add_argument
    add("--entrants", type=int, default=30)
    add("--actions", type=int, default=4, help="of each entrant")
    add("--think", type=float, default=45, help="mean seconds before each action")
    add("--games", type=int, default=200, help="for each pair in the round robin; 0 plays none")
    lesson.set_defaults(measure=measure_class)
    add = (crowd := kinds.add_parser("crowd")).add_argument
    add("--entrants", type=int, default=200)
    add("--entries", type=int, default=2000)
    add("--wait", type=float, default=600, help="the most seconds, after the last is sent")
    crowd.set_defaults(measure=measure_crowd)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name, tempfile.TemporaryDirectory() as cache:
        os.environ.update(LANGUAGE="en", XDG_CACHE_HOME=cache)
        (folder := Path(name)).joinpath("contest.toml").write_text(SETTINGS)
        args.measure(folder, args)


if __name__ == "__main__":
    main()
