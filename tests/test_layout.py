"""All that is a game's lies in its own file or folder. import-linter holds that for imports."""

import re
from pathlib import Path

import pytest

import kletka
from kletka.game.loading import bundled_games, find_game

PACKAGE = Path(kletka.__file__).parent
# What stored contests rely on.
EXEMPT = ("contest/migrations/", "contest/settings/first_release.py")


@pytest.fixture(scope="module")
def any_game():
    titles = {find_game(game).viewer().title("ru") for game in bundled_games()}
    names = [*bundled_games(), *titles, "renju", "рэндзю", "gomocup"]
    return re.compile("|".join(re.escape(name).replace(r"\-", "[-_ ]?") for name in names), re.I)


@pytest.mark.parametrize("part", ["arena", "tester", "judge", "report", "contest", "web/site"])
def test_no_game_is_named_outside_its_own_files(part, any_game):
    files = {
        str(path.relative_to(PACKAGE)): path.read_text(errors="replace")
        for path in (PACKAGE / part).rglob("*")
        if path.is_file() and path.suffix not in (".pyc", ".so")
    }
    assert files
    named = {
        name: found[0]
        for name, text in files.items()
        if not name.startswith(EXEMPT) and (found := any_game.search(f"{name}\n{text}"))
    }
    assert named == {}
