"""Small contests, and letters to them."""

import os
import re
import signal
import sqlite3
import tempfile
import urllib.request
from contextlib import closing, contextmanager, suppress
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import format_datetime, make_msgid
from functools import cache
from pathlib import Path

from tests import forked
from tests.servers import until

HIDDEN = "31337 424242"
RIGHT = """#include <stdio.h>
void main() {
  long a, b;
  fscanf(fopen("input.txt", "rt"), "%ld %ld", &a, &b);
  fprintf(fopen("output.txt", "wt"), "%ld\\n", a + b);
}
"""
# Right on the sample, and on a hidden test it writes the test out.
WRONG = RIGHT.replace("a + b", "a > 9 ? b : a + b")
_PACKAGE = {
    "problem.yaml": (
        "problem_format_version: 2023-07-draft\nname: {en: Sum, ru: Сумма}\n"
        "limits: {time_limit: 2}\n"
    ),
    "kletka.yaml": "input_file: input.txt\noutput_file: output.txt\n",
    "statement/problem.en.md": "Add *two* numbers. <script>alert(1)</script>",
    "statement/problem.ru.md": "Сложите *два* числа.",
    "data/sample/1.in": "1 2\n",
    "data/sample/1.ans": "3\n",
    "data/secret/1.in": f"{HIDDEN}\n",
    "data/secret/1.ans": "455579\n",
    "submissions/accepted/sum.cpp": f"// the author's own\n{RIGHT}",
    "submissions/accepted/sum.vbs": "",
}


def write_contest(folder, top="deadline = 2100-01-01", rest="", game='game = "battleship"'):
    """Problem 1 is a sum, and problem 2 a game."""
    for name, text in _PACKAGE.items():
        (path := folder / "sum" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    (folder / "contest.toml").write_text(
        f'title = "Кубок <b>"\ntime_zone = "Europe/Moscow"\n{top}\n'
        f'[[problem]]\npackage = "sum"\n[[problem]]\n{game}\n{rest}'
    )
    return folder


def form(nick="vasya", password="kD82mq", problem=1, compiler="cl"):
    return f"nick: {nick}\npassword: {password}\nproblem number: {problem}\ncompiler: {compiler}\n"


def letter(
    text=None, source=RIGHT, *, sender="vasya@example.org", name="a.cpp", at=None, **headers
):
    """`at` is when a mail server received it."""
    message = EmailMessage(policy.SMTP)
    if at:
        message["Received"] = f"from home by mx.example.org; {format_datetime(at)}"
    message["From"], message["Message-ID"] = sender, make_msgid(domain="example.org")
    for header, value in headers.items():
        message[header.replace("_", "-")] = value
    message.set_content(form() if text is None else text)
    if source is not None:
        content = source if isinstance(source, bytes) else source.encode()
        message.add_attachment(content, "application", "octet-stream", filename=name)
    return message.as_bytes()


def text_of(message):
    return message.get_body().get_content().replace("\r\n", "\n")


def left_in_outbox(folder):
    paths = sorted((folder / "outbox").glob("*.eml"))
    return [message_from_bytes(path.read_bytes(), policy=policy.default) for path in paths]


def query(folder, sql):
    with closing(sqlite3.connect(folder / "contest.sqlite", timeout=60)) as database, database:
        return database.execute(sql).fetchall()


def run(*words, stdin=b""):
    """`kletka contest`."""
    return forked.run("contest", *words, stdin=stdin)


@contextmanager
def serving(folder, kill_after=None, options=()):
    """Yields the server's process, with its `url`; ends in `kill -9`."""
    output, log = folder / "output", folder / "log"
    output.write_text("")
    log.touch()
    words = ["contest", "serve", folder, "--port=0", "--jobs=1", *options]
    server = forked.start(words, [os.devnull, output, log], kill_after)
    try:
        until(lambda: "until Ctrl-C" in output.read_text() or not server.is_alive())
        address = re.search(r"(http://\S+)/", output.read_text())
        assert address, log.read_text()
        server.url = address[1]
        yield server
    finally:
        with suppress(ProcessLookupError):
            os.killpg(server.pid, signal.SIGKILL)
        server.join()
    assert "Traceback" not in log.read_text(), log.read_text()


def log_has(folder, words):
    return lambda: words in (folder / "log").read_text()


def page(server, path):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(server.url + path, timeout=60) as response:
        return response.read().decode()


def with_database(folder):
    """Spares it the migrations. Returns the organiser's password."""
    content, password = _new_database()
    (folder / "contest.sqlite").write_bytes(content)
    return password


@cache
def _new_database():
    with tempfile.TemporaryDirectory() as name:
        password = run("password", folder := write_contest(Path(name))).stdout.split()[-1]
        query(folder, "PRAGMA wal_checkpoint(TRUNCATE)")
        return (folder / "contest.sqlite").read_bytes(), password
