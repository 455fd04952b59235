import json

from kletka.games.battleship.builtin import builtin_source


def test_an_exported_bot_is_its_module_and_plays_as_a_file(kletka, tmp_path):
    done = kletka("battleship", "export", "champion")
    assert (done.returncode, done.stdout.encode()) == (0, builtin_source("champion"))
    (tmp_path / "mine.cpp").write_text(done.stdout)
    words = ("mine.cpp", "builtin:random", "--seed", 1, "--jobs", 1, "--json")
    standings = json.loads(kletka("tournament", "battleship", *words, cwd=tmp_path).stdout)
    assert [(row["bot"], row["wins"]) for row in standings["standings"]] == [
        ("mine", 2),
        ("random", 0),
    ]


def test_the_name_may_be_spelled_as_in_a_tournament(kletka):
    done = kletka("battleship", "export", "builtin:finisher")
    assert done.stdout.encode() == builtin_source("finisher")


def test_an_unknown_name_lists_the_known_ones(kletka):
    done = kletka("battleship", "export", "../builtin")
    assert (done.returncode, done.stdout) == (2, "")
    assert "sample, random, finisher" in done.stderr
