import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from tests.contests import (
    form,
    left_in_outbox,
    letter,
    query,
    run,
    text_of,
    with_database,
    write_contest,
)

IN_TIME = datetime(2020, 5, 2, tzinfo=UTC)
EXAMPLES = Path(__file__).parents[2] / "examples"
FIRST_FREE_CELL = r"""#include <cstdio>
#include <cstring>
bool taken[9][9];
int main() {
  for (char line[99]; fgets(line, 99, stdin); fflush(stdout)) {
    int x, y;
    if (sscanf(line + (line[0] == 'T' ? 5 : 0), "%d,%d", &x, &y) == 2) taken[y][x] = true;
    if (!strncmp(line, "START", 5)) puts("OK");
    if (strncmp(line, "TURN", 4) && strncmp(line, "BEGIN", 5) && strncmp(line, "DONE", 4)) continue;
    for (x = 0; taken[x / 9][x % 9];) x++;
    taken[x / 9][x % 9] = true;
    printf("%d,%d\n", x % 9, x / 9);
  }
}
"""


def test_init_writes_a_working_contest_and_overwrites_nothing(kletka, tmp_path):
    folder = tmp_path / "cup"
    made = kletka("contest", "init", folder)
    assert "password" in made.stdout
    assert "3. Battleship" in made.stdout
    assert folder.stat().st_mode & 0o077 == 0
    source = next((folder / "problems/fleet/submissions/accepted").glob("*.cpp")).read_bytes()
    assert "name an .eml file" in run("mail", folder).stderr
    taken = run("mail", folder, stdin=letter(form(), source, name="флот.cpp.txt"))
    assert "entry 1 from vasya: AC" in taken.stdout
    before = (folder / "contest.toml").read_bytes()
    assert "password" not in run("init", folder).stdout
    assert (folder / "contest.toml").read_bytes() == before
    assert query(folder, "SELECT verdict, file_name FROM contest_entry") == [("AC", "флот.cpp")]


def test_a_gomoku_contest_plays_python_against_cpp_and_takes_nothing_after_the_close(
    kletka, tmp_path
):
    with_database(write_contest(tmp_path, game='game = "gomoku"\nsize = 9'))
    greedy = (EXAMPLES / "gomoku/greedy.py").read_text()
    (tmp_path / "1.eml").write_bytes(letter(form("py", "pw", 2, "Python 3"), greedy, name="a.py"))
    (tmp_path / "2.eml").write_bytes(letter(form("cpp", "pw", 2, "g++"), FIRST_FREE_CELL))
    assert run("mail", tmp_path, tmp_path).stdout.count(": OK") == 2
    assert "2. Gomoku" in run("close", tmp_path).stdout
    games = kletka("games", *tmp_path.glob("tournaments/*")).stdout.splitlines()
    assert [json.loads(game)["reason"] for game in games] == ["five", "five"]
    run("mail", tmp_path, stdin=letter())
    assert "entries were taken until" in text_of(left_in_outbox(tmp_path)[-1])
    write_contest(tmp_path, "deadline = 2100-01-02", game='game = "gomoku"')
    assert ": AC" in run("mail", tmp_path, stdin=letter()).stdout


def test_a_fault_of_ours_leaves_the_entry_waiting_and_holds_the_results(tmp_path):
    with_database(write_contest(tmp_path))
    (validator := tmp_path / "sum/output_validator/check.py").parent.mkdir()
    validator.write_text("raise SystemExit(1)")
    assert run("mail", tmp_path, stdin=letter()).returncode == 3
    closed = run("close", tmp_path)
    assert (closed.returncode, left_in_outbox(tmp_path)) == (3, [])
    assert "wait for entry 1" in closed.stderr
    validator.write_text("raise SystemExit(42)")
    assert run("close", tmp_path).returncode == 0
    assert "AC" in text_of(left_in_outbox(tmp_path)[0])


def test_a_stored_contest_of_format_1_opens_whole(tmp_path):
    write_contest(tmp_path, "start = 2020-05-01\ndeadline = 2020-05-02")
    with closing(sqlite3.connect(tmp_path / "contest.sqlite")) as database:
        database.executescript(Path(__file__).with_name("contest-format-1.sql").read_text())
    assert "1 vasya 1 50 +1" in " ".join(run("close", tmp_path).stdout.split())
    kept = "SELECT verdict, sender FROM contest_entry JOIN contest_letter l ON l.id = letter_id"
    assert query(tmp_path, f"{kept} ORDER BY l.id") == [
        ("WA", "wrong@example.org"),
        ("CE", "broken@example.org"),
        ("AC", "right@example.org"),
        ("WA", "again@example.org"),
    ]
    taken = run("mail", tmp_path, stdin=letter(at=IN_TIME))
    assert "from vasya: AC" in taken.stdout  # the old password still holds


def test_a_missing_damaged_or_newer_contest_is_refused_in_plain_words(tmp_path):
    def complaint():
        done = run("password", tmp_path)
        assert done.returncode == 2
        return done.stderr

    assert "kletka contest init" in complaint()
    with_database(write_contest(tmp_path))
    query(tmp_path, "INSERT INTO django_migrations VALUES (999, 'contest', '0999', '2100-01-01')")
    assert "newer kletka" in complaint()
    (tmp_path / "contest.sqlite").write_text("not a database" * 100)
    assert "damaged" in complaint()


def test_the_migrations_match_the_models(tmp_path):
    with_database(write_contest(tmp_path))
    check = f"""
from pathlib import Path
from django.core.management import call_command
from kletka.contest.settings.reader import read_config
from kletka.web.site.startup import start
start(read_config(Path("{tmp_path}")))
call_command("makemigrations", check=True, skip_checks=True)
"""
    subprocess.run([sys.executable, "-c", check], check=True)
