"""Files that released commits wrote, each with what that commit printed for it.

A folder here is named for its commit, and is never changed. `commands.txt` made its tournaments.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/commands.txt"))
TOURNAMENTS = {
    f"{release.name}/{name}": (release, name, command.split())
    for release in RELEASES
    for line in (release / "commands.txt").read_text().splitlines()
    for name, command in [line.split(": ")]
}


@pytest.fixture(params=TOURNAMENTS)
def tournament(request, tmp_path):
    release, name, words = TOURNAMENTS[request.param]
    shutil.copytree(release / "bots", tmp_path / "bots")
    return shutil.copytree(release / name, tmp_path / name), words


def games(text, keys):
    return [{key: game[key] for key in keys} for game in map(json.loads, text.splitlines())]


def test_every_game_reads_as_it_did(tournament, kletka):
    folder, _ = tournament
    released = (folder / "games.jsonl").read_text()
    keys = json.loads(released.splitlines()[0])
    assert games(kletka("games", folder).stdout, keys) == games(released, keys)
    assert kletka("replay", folder, len(released.splitlines())).returncode == 0
    assert kletka("report", folder, "--out", folder / "report.html").returncode == 0


def test_the_same_command_goes_on_and_plays_the_same_games(tournament, kletka):
    folder, words = tournament
    with closing(sqlite3.connect(folder / "tournament.sqlite")) as database, database:
        database.execute("DELETE FROM games WHERE number > 2")
    done = kletka("tournament", *words, "--out", folder, "--json", cwd=folder.parent)
    assert "2 of " in done.stderr, done.stderr
    keys = ("game", "first", "second", "winner", "reason", "moves")
    released = (folder / "games.jsonl").read_text()
    assert games(kletka("games", folder).stdout, keys) == games(released, keys)
    now = {row["bot"]: row for row in json.loads(done.stdout)["standings"]}
    for row in json.loads((folder / "standings.json").read_text())["standings"]:
        if "--gauntlet" in words:
            del row["rank"]  # it was by points, which favoured whoever had played most
        assert row.items() <= now[row["bot"]].items()
