"""Hides disguised copies among real solutions, and sees whether `contest similar` puts them first.

Each FOLDER holds at least 200 C++ solutions of one problem, each by another author. Of them 100 are
entered, with copies of ten. Then 200 are entered, for the time.
"""

import argparse
import json
import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random

from disguises import disguise

KLETKA = Path(sys.executable).with_name("kletka")
CONTEST = {
    "contest.toml": 'deadline = 2100-01-01\n[[problem]]\npackage = "task"\n',
    "task/problem.yaml": "name: Task\nlimits: {time_limit: 1}\n",
    "task/data/secret/1.in": "\n",
    "task/data/secret/1.ans": "\n",
}
# With its default settings. A pair is as alike as its more covered file.
COPYDETECT = """
import io, itertools, json, sys
from copydetect import CodeFingerprint, compare_files
prints = {
    nick: CodeFingerprint("a.cpp", 25, 1, fp=io.StringIO(text))
    for nick, text in json.load(sys.stdin).items()
}
pairs = [
    {"a": a, "b": b, "share": float(max(compare_files(prints[a], prints[b])[1]))}
    for a, b in itertools.combinations(prints, 2)
]
json.dump({"pairs": sorted(pairs, key=lambda pair: -pair["share"])}, sys.stdout)
"""


def enter(contest: Path, sources: dict[str, str]) -> None:
    with closing(sqlite3.connect(contest / "contest.sqlite")) as database, database:
        database.execute("DELETE FROM contest_entry")
        database.execute("DELETE FROM contest_entrant WHERE NOT is_staff")
        for nick, source in sources.items():
            entrant = database.execute(
                "INSERT INTO contest_entrant (username, key, email, password, is_superuser,"
                " is_staff, is_active, first_name, last_name, date_joined, language, disqualified)"
                " VALUES (:nick, :nick, '', '', 0, 0, 1, '', '', datetime(), 'en', 0)",
                {"nick": nick},
            ).lastrowid
            database.execute(
                "INSERT INTO contest_entry (entrant_id, task, verdict, fingerprint, compiler,"
                " file_name, source, received_at, due_at, findings, detail, withheld, tries) VALUES"
                " (?, 'task', 'AC', ?, 'g++', 'a.cpp', ?, datetime(), datetime(), '', '', '', 0)",
                (entrant, nick, source.encode()),
            )


def similar(contest: Path, sources: dict[str, str]) -> list[dict]:
    enter(contest, sources)
    command = [KLETKA, "contest", "similar", contest, "--json"]
    return json.loads(subprocess.check_output(command))["pairs"]


def copydetect(python: str, sources: dict[str, str]) -> list[dict]:
    given = json.dumps(sources).encode()
    return json.loads(subprocess.check_output([python, "-c", COPYDETECT], input=given))["pairs"]


def is_copy(pair: dict) -> bool:
    return pair["a"].removesuffix("-copy") == pair["b"].removesuffix("-copy")


def summary(pairs: list[dict]) -> str:
    copies = [pair["share"] for pair in pairs if is_copy(pair)]
    others = [pair["share"] for pair in pairs if not is_copy(pair)]
    return (
        f"{sum(map(is_copy, pairs[:10]))} of the top 10; {len(copies)} copies listed, from"
        f" {min(copies, default=0):.2f}; {len(others)} others, up to {max(others, default=0):.2f}"
    )


def measure(contest: Path, folder: Path, args: argparse.Namespace) -> None:
    random = Random(f"{args.seed} {folder.name}")
    files = random.sample(sorted(folder.glob("*.cpp")), 200)
    texts = {f"n{n}": file.read_text(errors="replace") for n, file in enumerate(files)}
    independent = dict(list(texts.items())[:100])
    for rewrite in (False, True):
        copied = random.sample(list(independent), 10)
        copies = {f"{n}-copy": disguise(texts[n], random, rewrite=rewrite) for n in copied}
        title = f"{folder.name}, {'also rewritten' if rewrite else 'disguised'}"
        print(f"{title}: {summary(similar(contest, independent | copies))}", flush=True)
        if args.copydetect:
            print(f"  copydetect: {summary(copydetect(args.copydetect, independent | copies))}")
    began, spent = time.perf_counter(), sum(os.times()[2:4])
    similar(contest, texts)
    seconds, spent = time.perf_counter() - began, sum(os.times()[2:4]) - spent
    size = sum(map(len, texts.values())) // 1024
    print(f"{folder.name}, 200 entries, {size} KB: {seconds:.1f} s, {spent:.1f} s of CPU time")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+", metavar="FOLDER")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--copydetect", metavar="PYTHON", help="a Python that has this peer")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        for file, text in CONTEST.items():
            (path := Path(name, file)).parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
        subprocess.check_output([KLETKA, "contest", "password", name])  # makes the database
        for folder in args.folders:
            measure(Path(name), folder, args)


if __name__ == "__main__":
    main()
