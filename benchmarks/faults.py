"""The fault suite at length. Each part prints its counts, and a failed check ends the run."""

import argparse
import os
import sys
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.faults import disks, fuzzing, gallery
from tests.faults.kills import kill_and_resume
from tests.faults.overload import overload


def kills(folder: Path, args: argparse.Namespace) -> None:
    print("kill -9:", kill_and_resume(folder, args.kills, args.seed))


def stores(folder: Path, args: argparse.Namespace) -> None:
    whole, random = folder / "whole", Random(args.seed)
    assert disks.play(whole)[0] == 0
    rooms = [random.randrange(130_000) for _ in range(8)]
    print("games stored at a quota:", [disks.over_quota(folder, whole, room) for room in rooms])
    if args.small_disk:
        stored = [disks.on_a_full_disk(args.small_disk, whole, room) for room in rooms]
        print("games stored on a full disk:", stored)
    print("damage:", disks.damage(folder, whole, args.damages, args.seed))
    disks.two_runs(folder, whole)
    disks.from_a_newer_release(folder, whole)
    print("a second run and a newer store: both refused, and nothing changed")


def load(folder: Path, args: argparse.Namespace) -> None:
    print("games that overload left the same:", overload(folder, args.games, args.seed))


def misbehaviour(folder: Path, args: argparse.Namespace) -> None:
    with gallery.ordinary_user() as user:
        showings = {"an ordinary user": gallery.show_as(user, is_quick=False)}
    if os.getuid() == 0:
        showings["root"] = dict(gallery.show(folder, is_quick=False))
    for user, findings in showings.items():
        stopped = Counter(name.split(":")[0] for name, wrong in findings.items() if not wrong)
        print(f"as {user}, {stopped.total()} of {len(findings)} rightly stopped:", dict(stopped))
    wrong = [finding for each in showings.values() for finding in each.items() if finding[1]]
    assert not wrong, wrong


def parsers(folder: Path, args: argparse.Namespace) -> None:
    total: Counter[str] = Counter()
    for name in fuzzing.PARSERS:
        counts, failures = fuzzing.fuzz(name, args.fuzz_seconds, args.seed)
        print(f"  {name}:", dict(counts), flush=True)
        for kind, content in failures.items():
            print(f"    {kind} on {len(content)} bytes: {content[:300]!r}")
        total += counts
    print(f"{len(fuzzing.PARSERS)} parsers:", dict(total))
    assert not total["failed"]


PARTS = {part.__name__: part for part in (kills, stores, load, misbehaviour, parsers)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--damages", type=int, default=1000)
    parser.add_argument("--games", type=int, default=10, help="for each bot under overload")
    parser.add_argument("--fuzz-seconds", type=float, default=3, help="of CPU for each parser")
    parser.add_argument("--small-disk", type=Path, help="a tmpfs of 16 MB or so, to be filled")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        os.environ["XDG_CACHE_HOME"] = name
        for part in args.parts or PARTS:
            (folder := Path(name, part)).mkdir()
            PARTS[part](folder, args)


if __name__ == "__main__":
    main()
