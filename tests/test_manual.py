"""Follows each page of the manual in an empty folder, as its reader would, and follows its links.

- A `console` block's commands must print what it shows. A line `...` stands for any lines.
- A `sh` block's `kletka` commands must succeed.
- A block marked `file=NAME` or `append=NAME` is written to that file.
"""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import pytest
from babel.messages.pofile import read_po
from markdown_it import MarkdownIt

from kletka.game.loading import find_game
from tests import forked
from tests.contests import form, letter
from tests.servers import until

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BIN = Path(sys.executable).parent
# A synopsis has nothing to run, and tests/arena/test_cluster.py brings a cluster of its own.
# Making and checking the proof of the empty board takes minutes: see benchmarks/gomoku_opening.py.
NOT_RUN = re.compile(r"\b(BOT|DIR|FILE|TABLE)\b|\[--|--cluster|--time inf|verify builtin:perfect")
SERVER = re.compile(r"kletka (play|contest serve)")
NEEDS_SHELL = re.compile(r"[|<>*$;&~]|^(?!kletka )")
# What depends on the machine, the day, or how far a timed search came.
VARYING = re.compile(
    r"""
    (?<=password\ )\w+ | (?<=taken\ until\ ).* | http://\S+ | \S*/kletka/runs/\S+
    | \d+\.\d+\ [sс]\b | \d+\.\d% (\ +([a-z]\d+\ ?)+$)?
    | (?<=move,\ depth\ )\d+ | (?<=\ score\ ).*\ time\ \d+$ | (?<=better\ )[a-z]\d+
    | [+-]\d+\ +[+-]\d+\ \.\.\ [+-]\d+\ +\d+\ +\d+  # a ladder plays for a time
    """,
    re.VERBOSE | re.MULTILINE,
)


class Command(NamedTuple):
    line: str
    shown: str = ""


class File(NamedTuple):
    name: str
    text: str
    is_appended: bool


def steps(page):
    for block in MarkdownIt().parse(page.read_text()):
        text = block.content.replace("\\\n", " ")
        if marked := re.search(r"(file|append)=(\S+)", block.info):
            yield File(marked[2], block.content, marked[1] == "append")
        elif block.info == "console":
            for command in re.split(r"(?m)^\$ ", text)[1:]:
                line, _, shown = command.partition("\n")
                yield Command(re.sub(r"\s+#.*", "", line), shown)
        elif block.info == "sh":
            for line in re.findall(r"(?m)^kletka [^#\n]*", text):
                if not NOT_RUN.search(line):
                    yield Command(shortened(line))


def shortened(line):
    line = re.sub(r"--move-time \S+", "--move-time 0.02", line)
    return re.sub(r"--games \d{3,}", "--games 2", line) + " --games 2" * ("--sprt" in line)


def is_shown_as(printed, shown):
    def steady(text):
        return "".join(" ".join(row.split()) + "\n" for row in VARYING.sub("~", text).splitlines())

    parts = map(re.escape, re.split(r"(?m)^\.\.\.\n", steady(shown.rstrip())))
    return re.fullmatch(r"(?:.*\n)*".join(parts), steady(printed.rstrip())) is not None


def printed_by(line, desk):
    """Its results or, if it has none, its messages."""
    if SERVER.match(line):
        return first_line_of_server(line, desk)
    if NEEDS_SHELL.search(line):
        done = subprocess.run(
            ["bash", "-o", "pipefail", "-c", line], cwd=desk,
            stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=300, check=False,
        )  # fmt: skip
    else:
        done = forked.run(*shlex.split(line)[1:], cwd=desk)
    assert done.returncode == 0, f"{line}\n{done.stdout}{done.stderr}"
    return done.stdout or done.stderr


def first_line_of_server(line, desk):
    words = [*shlex.split(line.replace("0.0.0.0", "127.0.0.1"))[1:], "--port=0"]
    for path in (output := desk / "output", log := desk / "log"):
        path.write_text("")
    server = forked.start(words, [os.devnull, output, log], cwd=desk)
    try:
        until(lambda: "\n" in output.read_text() or not server.is_alive())
        assert server.is_alive(), f"{line}\n{log.read_text()}"
    finally:
        with suppress(ProcessLookupError):
            os.killpg(server.pid, signal.SIGKILL)
        server.join()
    return output.read_text()


def send_pupils_entries(desk):
    """One bot that shoots in reading order, one that does so backwards, and a solution."""
    backwards = (desk / "mine.py").read_text().replace("random.shuffle(unknown)", "")
    solution = min((desk / "class/problems/fleet/submissions/accepted").glob("*.py")).read_text()
    entries = [
        ("nautilus", 1, solution),
        ("nautilus", 2, backwards.replace("unknown.pop()", "unknown.pop(0)")),
        ("minnow", 2, backwards),
    ]
    (letters := desk / "letters").mkdir()
    for number, (nick, problem, source) in enumerate(entries):
        text = form(nick, problem=problem, compiler="python")
        sent = letter(text, source, sender=f"{nick}@example.org", name="a.py")
        (letters / f"{number}.eml").write_bytes(sent)
    printed_by("kletka contest mail class letters", desk)


@pytest.fixture
def desk(tmp_path):
    """The files that the manual takes its reader to have."""
    shutil.copy(ROOT / "examples/games/nim.py", tmp_path)
    for name in ("my.cpp", "mine.cpp"):
        shutil.copy(ROOT / "examples/battleship/starter.cpp", tmp_path / name)
    (tmp_path / "mine.py").write_bytes(find_game("battleship").starters()["starter.py"])
    shutil.copy(min(ROOT.glob("src/**/fleet/submissions/accepted/*.cpp")), tmp_path / "fleet.cpp")
    for name in ("pbrain-mine", "pbrain-other"):
        (tmp_path / name).symlink_to(BIN / "pbrain-kletka")
    (tmp_path / "run").mkdir()
    shutil.copy(ROOT / "src/kletka/games/gomoku/engine/weights.bin", tmp_path / "run")
    (tmp_path / "openings.txt").write_text("h8a1i8a15j8\n")
    return tmp_path


# A page with the same steps as another is not run again.
SCRIPTS = {script: page for page in PAGES if (script := tuple(steps(page)))}


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: SCRIPTS[script].name)
def test_the_commands_print_what_the_page_shows(script, desk, monkeypatch):
    monkeypatch.setenv("PATH", f"{BIN}:{os.environ['PATH']}")
    monkeypatch.setenv("BROWSER", "true")
    monkeypatch.setenv("LANGUAGE", "ru" if ".ru" in SCRIPTS[script].suffixes else "en")
    wrong = []
    for step in script:
        if isinstance(step, File):
            (path := desk / step.name).parent.mkdir(parents=True, exist_ok=True)
            path.write_text((path.read_text() if step.is_appended else "") + step.text)
            continue
        if step.line == "kletka contest close class":
            send_pupils_entries(desk)
        printed = printed_by(step.line, desk)
        if step.shown and not is_shown_as(printed, step.shown):
            wrong.append(f"$ {step.line}\n{printed}")
    if wrong:
        pytest.fail("These print something else:\n" + "".join(wrong), pytrace=False)


@pytest.mark.parametrize(
    ("printed", "is_right"),
    [
        ("won 18\nin 0.250 s\nand\nmore\n", True),
        ("won 17\nin 0.004 s\n", False),
        ("first\nwon 18\nin 0.004 s\n", False),
        ("won 18\n", False),
    ],
)
def test_only_what_varies_may_differ_from_a_page(printed, is_right):
    assert is_shown_as(printed, "won 18\nin 0.004 s\n...\n") == is_right


def test_the_buttons_that_the_guides_name_exist():
    """In these pages bold type is only for a label on the screen."""
    with (ROOT / "src/kletka/locale/ru/LC_MESSAGES/django.po").open("rb") as catalogue:
        labels = {words for entry in read_po(catalogue) for words in (entry.id, entry.string)}
    for page in PAGES:
        if re.match(r"first-|entering|contest|organiser|play", page.name):
            named = re.findall(r"\*\*(.+?)\*\*", " ".join(page.read_text().split()))
            assert set(named) - labels == set(), page.name


def assert_exists(link, page):
    target, _, anchor = link.partition("#")
    path = page.parent / target if target else page
    assert path.exists(), link
    if anchor:
        prose = re.sub(r"(?ms)^```.*?^```", "", path.read_text().lower())
        headings = re.findall(r"(?m)^#+ (.*)", prose)
        assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings], link


def links(page):
    found = re.findall(r'\]\(([^)\s]+)\)|<img src="([^"]+)"', page.read_text())
    return [link for link in map("".join, found) if not link.startswith("http")]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    for link in links(page):
        assert_exists(link, page)


def test_some_page_leads_to_each_page_and_picture():
    linked = {(p.parent / link.partition("#")[0]).resolve() for p in PAGES for link in links(p)}
    assert {path.resolve() for path in (ROOT / "docs").rglob("*.*")} - linked == set()


def test_the_pages_that_the_source_names_exist():
    suffixes = {".py", ".toml", ".po", ".html", ".js", ".service", ".conf"}
    sources = [path for top in ("src", "deploy") for path in (ROOT / top).rglob("*")]
    texts = [path.read_text() for path in sources if path.suffix in suffixes]
    texts.append((ROOT / "Containerfile").read_text())
    named = set(re.findall(r"docs/[\w./-]+\.md(?:#[\w-]+)?", "\n".join(texts)))
    assert named
    for link in named:
        assert_exists(link, ROOT / "README.md")
