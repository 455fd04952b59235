"""A league of 1,000 copies of the sample, beside one with a tenth of the games.

The two take turns of a few seconds, so that both meet the same load. Ctrl-Z pauses the clocks, and
after Ctrl-C the same command goes on.
"""

import argparse
import ctypes
import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from kletka.arena.store import FILE_NAME, open_store
from kletka.games.battleship.builtin import builtin_source

KLETKA = str(Path(sys.executable).with_name("kletka"))
PR_SET_CHILD_SUBREAPER = 36
GAMES_A_SECOND_OF_TURN = 100_000
HEEDED = {signal.SIGINT, signal.SIGTSTP, signal.SIGCHLD}


@dataclass
class Cost:
    wall: float = 0
    cpu: float = 0
    largest_process: float = 0  # peak MB
    all_processes: float = 0  # MB, summed at the end of each turn
    finished: bool = False


class Run:
    """One command, which runs only during its turns."""

    def __init__(self, words: list[object], cost: Cost) -> None:
        self.words, self.cost, self.process = list(map(str, words)), cost, None

    def take_turn(self, seconds: float) -> int | None:
        """Returns the signal that cut the turn short, if any."""
        started = time.monotonic()
        self.process = self.process or subprocess.Popen(
            [KLETKA, "tournament", "battleship", *self.words],
            stdout=subprocess.DEVNULL,
            start_new_session=True,
            preexec_fn=lambda: signal.pthread_sigmask(signal.SIG_UNBLOCK, HEEDED),
        )
        os.killpg(self.process.pid, signal.SIGCONT)
        heard = None
        while (
            not heard and not self.has_ended() and (spent := time.monotonic() - started) < seconds
        ):
            news = signal.sigtimedwait(HEEDED, seconds - spent)
            heard = news.si_signo if news and news.si_signo != signal.SIGCHLD else None
        os.killpg(self.process.pid, signal.SIGSTOP)
        self.cost.wall += time.monotonic() - started
        resident = sum(int(fields[21]) for fields in self.members().values()) / 256
        self.cost.all_processes = max(self.cost.all_processes, resident)
        if self.has_ended() and self.reap():
            raise SystemExit(f"failed: {self.words}")
        return heard

    def has_ended(self) -> bool:
        return bool(os.waitid(os.P_PID, self.process.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT))

    def members(self) -> dict[int, list[str]]:
        found = {}
        for folder in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                fields = (folder / "stat").read_text().rpartition(")")[2].split()
                if int(fields[3]) == self.process.pid:
                    found[int(folder.name)] = fields
        return found

    def interrupt(self) -> None:
        if self.process:
            os.killpg(self.process.pid, signal.SIGINT)
            os.killpg(self.process.pid, signal.SIGCONT)
            self.reap()

    def reap(self) -> int:
        """The hosts outlive their workers by a moment, and carry the bots' CPU time."""
        status = self.account(self.process.pid)
        while members := self.members():
            for pid, fields in members.items():
                if int(fields[1]) == os.getpid():
                    self.account(pid)
        self.process.returncode, self.process, self.cost.finished = status, None, not status
        return status

    def account(self, pid: int) -> int:
        _, status, usage = os.wait4(pid, 0)
        self.cost.cpu += usage.ru_utime + usage.ru_stime
        self.cost.largest_process = max(self.cost.largest_process, usage.ru_maxrss / 1024)
        return status


def interleave(turns: dict[Run, float], save) -> None:
    while waiting := [run for run in turns if not run.cost.finished]:
        # The one that has had the fewest whole turns goes next.
        run = min(waiting, key=lambda run: run.cost.wall / turns[run])
        heard = run.take_turn(turns[run])
        if heard == signal.SIGTSTP:
            os.kill(os.getpid(), signal.SIGSTOP)
        if heard == signal.SIGINT:
            for run in turns:
                run.interrupt()
            save()
            raise SystemExit(130)
    save()


def entrants(folder: Path, count: int) -> Path:
    """Each copy differs by a comment, so each is compiled."""
    folder.mkdir(parents=True, exist_ok=True)
    for number in range(count):
        source = builtin_source("sample") + b"// copy %d\n" % number
        (folder / f"bot{number:04}.cpp").write_bytes(source)
    return folder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="gets the bots, the stores and the tally")
    parser.add_argument("--bots", type=int, default=1000)
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)))
    args = parser.parse_args()
    folder, tally = args.folder.absolute(), args.folder / "costs.json"
    os.environ["XDG_CACHE_HOME"] = str(folder / "cache")
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1)
    signal.pthread_sigmask(signal.SIG_BLOCK, HEEDED)
    earlier = json.loads(tally.read_text()) if tally.exists() else {}
    costs = {name: Cost(**earlier.get(name, {})) for name in ("compiling", "large", "small")}

    def save() -> None:
        tally.write_text(json.dumps({name: asdict(cost) for name, cost in costs.items()}))

    def run(name: str, bots: int, *more: object, cost: Cost | None = None) -> Run:
        words = [entrants(folder / f"bots{bots}", bots), "--jobs", args.jobs, "--seed", 1]
        return Run([*words, "--out", folder / name, *more], cost or costs[name])

    sizes = {"large": args.bots, "small": round(args.bots / 10**0.5)}
    games = {name: bots * (bots - 1) for name, bots in sizes.items()}
    interleave({run("compiling", args.bots, "--swiss", 1, "--games", 1): 10}, save)
    turns = {run(name, sizes[name]): games[name] / GAMES_A_SECOND_OF_TURN for name in sizes}
    interleave(turns, save)

    cost = costs["compiling"]
    print(f"compiling {args.bots} bots: {cost.wall:.0f} s, {cost.cpu:.0f} s of CPU")
    for name, cost in list(costs.items())[1:]:
        with open_store(folder / name) as store:
            assert store.count() == games[name]
            assert not any(store.records(forfeits_only=True))
        stored = (folder / name / FILE_NAME).stat().st_size / games[name]
        print(
            f"{sizes[name]} bots, {games[name]:,} games: {cost.wall / games[name] * 1e3:.2f} ms a "
            f"game, {cost.cpu / games[name] * 1e3:.2f} ms of CPU, {stored:.0f} bytes; largest "
            f"process {cost.largest_process:.0f} MB, all together {cost.all_processes:.0f} MB"
        )
    large, small, scale = costs["large"], costs["small"], games["small"] / games["large"]
    print(f"a game in the large league: {large.wall / small.wall * scale:.2f}x the time, ", end="")
    print(f"{large.cpu / small.cpu * scale:.2f}x the CPU")
    for what, more in (("standings and ratings", ["--json"]), ("with the cross-table", [])):
        interleave({run("large", args.bots, *more, cost=(cost := Cost())): 60}, save)
        print(f"{what}: {cost.wall:.1f} s, {cost.cpu:.1f} s of CPU, {cost.largest_process:.0f} MB")


if __name__ == "__main__":
    main()
