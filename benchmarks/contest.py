"""Loads a running contest: entrants sign up and upload at once, while a reader times the pages.

One source in five is new to the compiler, and the rest are only run.
Uses PostgreSQL if DATABASE_URL is set.

With --close, it closes a contest of --entrants on SQLite instead, while one of them signs in.
"""

import argparse
import csv
import http.client
import os
import random
import re
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.cookies import SimpleCookie
from pathlib import Path

KLETKA = Path(sys.executable).with_name("kletka")
PAGES = ["/", "/standings/", "/entries/", "/problems/1/", "/problems/3/"]


class Visitor:
    statuses: Counter[int] = Counter()  # noqa: RUF012 - of all visitors

    def __init__(self, address: str) -> None:
        self.address, self.cookies = address, SimpleCookie()

    def ask(self, path: str, fields: dict[str, str | bytes] | None = None) -> tuple[str, str]:
        """The page and where it redirects to. Bytes are sent as a file."""
        headers = {"Cookie": "; ".join(f"{k}={v.value}" for k, v in self.cookies.items())}
        body = b""
        if fields is not None:
            headers["Content-Type"] = "multipart/form-data; boundary=cut"
            headers["X-CSRFToken"] = self.cookies["csrftoken"].value
            for name, value in fields.items():
                file, value = (
                    ('; filename="a.cpp"', value)
                    if isinstance(value, bytes)
                    else ("", value.encode())
                )
                head = f'--cut\r\nContent-Disposition: form-data; name="{name}"{file}\r\n\r\n'
                body += head.encode() + value + b"\r\n"
            body += b"--cut--\r\n"
        connection = http.client.HTTPConnection(self.address, timeout=120)
        connection.request("POST" if body else "GET", path, body or None, headers)
        response = connection.getresponse()
        page = response.read().decode()
        connection.close()
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        self.statuses[response.status] += 1
        return page, response.headers.get("Location", "")

    def sign_up(self, nick: str) -> None:
        self.ask("/sign-up/")
        self.ask("/sign-up/", {"nick": nick, "password": "kD82mq", "email": f"{nick}@example.org"})


def sources(folder: Path) -> list[tuple[int, bytes]]:
    """Each problem's right and wrong solutions in C++, and a Battleship module."""
    found = [
        (number, path.read_bytes())
        for number, name in enumerate(["fleet", "three"], 1)
        for kind in ("accepted", "wrong_answer")
        for path in sorted((folder / "problems" / name / "submissions" / kind).glob("*.cpp"))
    ]
    module = subprocess.check_output([KLETKA, "battleship", "export", "finisher"])
    return found + [(3, module)] * (len(found) // 4)


def enter(
    address: str, number: int, count: int, pool: list[tuple[int, bytes]]
) -> list[tuple[str, float]]:
    visitor, draw, sent = Visitor(address), random.Random(number), []
    visitor.sign_up(f"entrant{number}")
    for attempt in range(count):
        problem, source = draw.choice(pool)
        fields = {
            "compiler": "cl",
            "source": source + b"\n// %d %d\n" % (number, attempt) * (attempt % 5 == 0),
        }
        began = time.perf_counter()
        sent.append((visitor.ask(f"/problems/{problem}/", fields)[1], time.perf_counter() - began))
    return sent


def read_pages(
    reader: Visitor, times: list[list[tuple[str, float]]], done: threading.Event
) -> None:
    while not done.wait(0.2):
        path, began = random.choice(PAGES), time.perf_counter()
        reader.ask(path)
        times[-1].append((path, time.perf_counter() - began))


def spread(seconds: list[float]) -> str:
    cuts = statistics.quantiles(seconds, n=20)
    median, high = 1000 * cuts[9], 1000 * cuts[18]
    return f"median {median:.0f} ms, 95th percentile {high:.0f} ms, of {len(seconds)}"


def measure(address: str, password: str, folder: Path, args: argparse.Namespace) -> None:
    organiser, reader = Visitor(address), Visitor(address)
    organiser.ask("/sign-in/")
    organiser.ask("/sign-in/", {"username": "organiser", "password": password})
    reader.sign_up("reader")
    times: list[list[tuple[str, float]]] = [[]]
    done, pool, each = threading.Event(), sources(folder), args.entries // args.entrants
    threading.Thread(target=read_pages, args=(reader, times, done), daemon=True).start()
    began = time.perf_counter()
    with ThreadPoolExecutor(args.at_once) as crowd:
        batches = crowd.map(lambda number: enter(address, number, each, pool), range(args.entrants))
        sent = [upload for batch in batches for upload in batch]
    print(
        f"{len(sent)} sent in {time.perf_counter() - began:.1f} s: {spread([s for _, s in sent])}"
    )
    print(f"Pages meanwhile: {spread([s for _, s in times[0]])}", flush=True)
    times.append([])
    while "field-verdict" in organiser.ask("/admin/contest/entry/?verdict__exact=")[0]:
        time.sleep(10)
    done.set()
    print(f"All judged after {time.perf_counter() - began:.0f} s")
    print(f"Pages while judging goes on: {spread([s for _, s in times[1]])}")
    by_page = defaultdict(list)
    for path, seconds in times[1]:
        by_page[path].append(seconds)
    for path in PAGES:
        print(f"  {path}: {spread(by_page[path])}")
    everything = {"action": "export", "select_across": "1", "_selected_action": "1", "index": "0"}
    rows = list(csv.reader(organiser.ask("/admin/contest/entry/", everything)[0].splitlines()))[1:]
    lost = {place for place, _ in sent} - {f"/entries/{row[0]}/" for row in rows}
    print(f"Stored {len(rows)}, lost {len(lost)}; verdicts {dict(Counter(row[5] for row in rows))}")
    print(f"HTTP statuses: {dict(Visitor.statuses)}")


def add_entrants(folder: Path, count: int) -> None:
    """Each has a judged entry for both problems. The first one's account is copied."""
    draw = random.Random(1)
    with closing(sqlite3.connect(folder / "contest.sqlite", timeout=60)) as database, database:
        for number in range(1, count):
            entrant = database.execute(
                "INSERT INTO contest_entrant (username, key, email, password, is_superuser,"
                " is_staff, is_active, first_name, last_name, date_joined, language, disqualified)"
                " SELECT :nick, :nick, :nick || '@example.org', password, 0, 0, 1, '', '',"
                " date_joined, :language, 0 FROM contest_entrant WHERE username = 'reader'",
                {"nick": f"entrant{number}", "language": draw.choice(["en", "ru"])},
            ).lastrowid
            for task in ("fleet", "three"):
                database.execute(
                    "INSERT INTO contest_entry (entrant_id, task, verdict, fingerprint, compiler,"
                    " file_name, source, received_at, due_at, findings, detail, withheld, tries)"
                    " SELECT ?, ?, ?, ?, 'cl', 'a.cpp', x'', datetime(), datetime(), '', '', '', 0",
                    (entrant, task, draw.choice(["AC", "WA"]), f"{task} {number}"),
                )


def measure_close(address: str, folder: Path, args: argparse.Namespace) -> None:
    Visitor(address).sign_up("reader")
    add_entrants(folder, args.entrants)
    times, began, spent = [], time.perf_counter(), sum(os.times()[2:4])
    quiet = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.DEVNULL)
    with subprocess.Popen([args.kletka, "contest", "close", folder], **quiet) as close:
        while close.poll() is None:
            (visitor := Visitor(address)).ask("/sign-in/")
            asked = time.perf_counter()
            visitor.ask("/sign-in/", {"username": "reader", "password": "kD82mq"})
            times.append(time.perf_counter() - asked)
            time.sleep(0.5)
    letters = len(list((folder / "outbox").iterdir()))
    seconds, spent = time.perf_counter() - began, sum(os.times()[2:4]) - spent
    print(f"Closed in {seconds:.1f} s, and {spent:.1f} s of CPU time, with {letters} letters")
    print(f"Sign-ins meanwhile: {len(times)}, the slowest in {max(times):.2f} s")
    print(f"HTTP statuses: {dict(Visitor.statuses)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entrants", type=int, default=200)
    parser.add_argument("--entries", type=int, default=2000)
    parser.add_argument("--at-once", type=int, default=50)
    parser.add_argument("--close", action="store_true")
    parser.add_argument("--kletka", default=KLETKA, help="another version, to compare with")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name, tempfile.TemporaryFile("w+") as log:
        folder = Path(name, "contest")
        init = [args.kletka, "contest", "init", folder]
        made = subprocess.check_output(init, text=True, stderr=log)
        command = [args.kletka, "contest", "serve", folder, "--port=0"]
        cache = {**os.environ, "XDG_CACHE_HOME": name}
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=log, text=True, env=cache
        ) as server:
            try:
                address = re.search(r"//(\S+)/", server.stdout.readline())[1]
                if args.close:
                    measure_close(address, folder, args)
                else:
                    measure(address, re.search(r"password (\w+)", made)[1], folder, args)
            finally:
                server.terminate()
        log.seek(0)
        print(f"Tracebacks in the server's log: {log.read().count('Traceback')}")


if __name__ == "__main__":
    main()
