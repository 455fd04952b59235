from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kletka.contest.settings.games import load_game
from kletka.contest.settings.reader import read_config
from kletka.errors import InputError
from kletka.sandbox import policy
from tests.game.games import nim

CLEAN = """title = "Кубок"
time_zone = "Europe/Moscow"
deadline = 2030-01-31

[[problem]]
game = "battleship"
"""
GOMOKU = CLEAN.replace("battleship", "gomoku")
NIM = '[[problem]]\ngame = "nim.py"\n'


def read(folder, content):
    (folder / "contest.toml").write_bytes(content.encode() if isinstance(content, str) else content)
    return read_config(folder)


def games(folder, content):
    config = read(folder, content)
    return [load_game(config, n) for n, it in enumerate(config.problems, 1) if it.game]


@pytest.mark.parametrize(
    ("deadline", "first_too_late"),
    [
        ("2030-01-31", datetime(2030, 1, 31, 21, tzinfo=UTC)),
        ("2030-01-31 18:00:00", datetime(2030, 1, 31, 15, tzinfo=UTC)),
        ("31.1.2030 9:00  # sharp", datetime(2030, 1, 31, 6, tzinfo=UTC)),
        ('"2030-01-31 18:00"', datetime(2030, 1, 31, 15, tzinfo=UTC)),
        ("2030-01-31T18:00:00Z", datetime(2030, 1, 31, 18, tzinfo=UTC)),
    ],
)
def test_a_deadline_lasts_through_its_day_in_the_contests_zone(tmp_path, deadline, first_too_late):
    assert read(tmp_path, CLEAN.replace("2030-01-31", deadline)).deadline == first_too_late


def test_a_zone_may_be_an_offset_east_of_greenwich(tmp_path):
    moscow = read(tmp_path, CLEAN).deadline
    assert read(tmp_path, CLEAN.replace("Europe/Moscow", "UTC+3")).deadline == moscow


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r"),
        CLEAN.encode("utf-16"),
        CLEAN + 'games = "2"',
        CLEAN.replace("2030-01-31", '"2030-01-31"'),
        CLEAN.replace("time_zone", "Time-Zone").replace("Moscow", "moscow"),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, saved):
    assert read(tmp_path, saved) == read(tmp_path, CLEAN)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (CLEAN.encode("cp1251"), "line 1 is not UTF-8"),
        (CLEAN.replace("2030-01-31", "2030-02-31"), "like 2030-01-31"),
        (CLEAN.replace("2030-01-31", "31.01.30"), "like 2030-01-31"),
        (CLEAN + "time = 0,5", "line 7, column 9); `time` takes seconds"),
        (CLEAN + 'compilers = "cl"', "problem 1, compilers: write a list"),
        (CLEAN + 'address = "a@b.c"', "line 7: problem 1, address: it belongs under [mail]"),
        (CLEAN + "deadline = 2030-01-01", "line 7: problem 1, deadline: it belongs at the top"),
        (CLEAN + "Time = -1  # s", "line 7: problem 1, time: '-1' is not a number of seconds"),
        (
            CLEAN + NIM + "time = 1\nstones = 2.5",
            "line 10: problem 2, stones: '2.5' is not a whole",
        ),
        (CLEAN + NIM + "trust = true", "nim has no setting trust; there are time, memory,"),
        (CLEAN + NIM.replace("nim", "Nim"), "line 8: problem 2, game: "),
        (GOMOKU + 'rule = "renju"\nsize = 40', "line 8: problem 1, size: the board's size must"),
        (GOMOKU + 'openings = "no.txt"', "line 7: problem 1, openings: no.txt: No such file"),
        ('ranking = "ioi"\n' + CLEAN, 'ranking: write "acm", "solved" or "points"'),
        (CLEAN + '[[problem]]\npackage = "a"\npoints = 5', 'only with `ranking = "points"`'),
        (CLEAN + "points = 5", "battleship has no setting points"),
        (CLEAN + 'name = "../a"', "problem 1, name: write up to 50 letters"),
        (CLEAN.replace("game = ", "game =\xa0"), "line 6, column 7); the line has a no-break"),
        (CLEAN.replace('"Кубок"', "«Кубок»"), "plain quotes"),
        (CLEAN + '[[problem]]\npackage = "problems\\sum"', "backslash"),
        (CLEAN + "size = 9", "line 7: problem 1, size: battleship has no setting size"),
        (CLEAN.replace('game = "battleship"', 'package = "a"\ntime = 5'), "problem.yaml"),
        (CLEAN.replace("Europe/", ""), 'try "Europe/Moscow"'),
        (CLEAN.replace("2030-01-31", '"01/02/2030"'), "like 2030-01-31"),
        (CLEAN.replace("deadline", "dedline"), "no such setting as `dedline`"),
        (CLEAN.replace("deadline = 2030-01-31", ""), "lacks `deadline`"),
        (CLEAN.replace("/Moscow", ""), "no time zone Europe"),
        (CLEAN.replace("Europe/Moscow", "Moskow"), 'try "Europe/Moscow"'),
        (CLEAN.replace("Europe/Moscow", "New York"), 'try "America/New_York"'),
        (CLEAN.replace("Europe/Moscow", "omsk"), 'try "Asia/Omsk"'),
        *(
            (CLEAN.replace("Europe/Moscow", zone), f"no time zone {zone}; name a city or an offset")
            for zone in ("MSK", "МСК", "MSK+2", "CEST", "AEST", "UTC+15", "GMT+5:30", "Pinsk")
        ),
        ('url = "https://a.org:port"\n' + CLEAN, "`url` is a whole site"),
        ('url = "https://шко_ла.рф"\n' + CLEAN, "`url` is a whole site"),
        (CLEAN.replace("battleship", "chess"), "line 6: problem 1, game: no game 'chess'"),
        (CLEAN + 'package = "a"', "either `package` or `game`"),
        (CLEAN + 'compilers = ["javac"]', "no compiler javac"),
        (CLEAN + '[[problem]]\ngame = "battleship"', "2 problems are named battleship"),
        ("start = 2031-01-01\n" + CLEAN, "before `deadline`"),
        ("format = 3\nnew = 1\n" + CLEAN, "newer kletka"),
        ('url = "example.org"\n' + CLEAN, "https://"),
        (CLEAN + '[mail]\naddress = "a@b.c"\nca_file = "ca.pem"', "ca_file: no file"),
        ("a = " + "[" * 5000, "contest.toml"),
    ],
)
def test_a_mistake_is_named(tmp_path, content, words):
    nim(tmp_path)
    with pytest.raises(InputError) as refusal:
        games(tmp_path, content)
    assert words in str(refusal.value)


@pytest.mark.parametrize(
    ("url", "origin"),
    [
        ("https://Школа.РФ:443/", "https://xn--80atdl2c.xn--p1ai"),
        ("https://straße.example", "https://xn--strae-oqa.example"),
        ("HTTPS://Contest.Example.org", "https://contest.example.org"),
        ("http://my_pc:80", "http://my_pc"),
        ("http://example.org:443", "http://example.org:443"),
        ("http://[0:0::1]:08000/", "http://[::1]:8000"),
    ],
)
def test_the_sites_origin_is_what_a_browser_sends(tmp_path, url, origin):
    assert read(tmp_path, f'url = "{url}"\n{CLEAN}').origin == origin


@pytest.mark.parametrize(
    ("settings", "seconds"),
    [("", 10), ("move_time = 1", None), ("move_time = 1\ntime = 10", 10)],
)
def test_a_limit_for_a_move_lifts_only_the_default_for_the_game(tmp_path, settings, seconds):
    assert games(tmp_path, GOMOKU + settings)[0].settings()["time"] == seconds


def test_a_contest_can_use_the_built_in_openings(tmp_path):
    (game,) = games(tmp_path, GOMOKU + 'openings = "builtin:balanced"\nrule = "renju"')
    assert len(game.openings) == 100


def test_a_games_settings_are_read_as_people_type_them(tmp_path):
    (tmp_path / "openings.txt").write_text("e5\n")
    typed = 'Rule = "Renju"\nsize = 9.0\nmove-time = "0,5"\nopenings = "openings.txt"'
    (game,) = games(tmp_path, GOMOKU.replace("gomoku", "Gomoku") + typed)
    settings = game.settings()
    assert [settings[key] for key in ("rule", "size", "move-time")] == ["renju", 9, 0.5]
    nim(tmp_path, "stones: int = 21", 'stones: int = 21\n    N: int = 1\n    language: str = ""')
    _, game = games(tmp_path, CLEAN + NIM + 'N = 5\nlanguage = "Latin"')
    assert (game.rules.N, game.rules.language) == (5, "Latin")


def test_a_contest_may_not_lie_where_entries_read(tmp_path, monkeypatch):
    monkeypatch.setattr(policy, "open_to_all", lambda: (tmp_path.parent,))
    with pytest.raises(InputError, match="entries can read"):
        read(tmp_path, CLEAN)


@given(st.integers(0, len(CLEAN)), st.integers(0, 12), st.text('[]{}="09-:. \nabe', max_size=8))
def test_any_damage_gives_a_contest_or_a_message(tmp_path_factory, at, cut, inserted):
    try:
        config = read(tmp_path_factory.getbasetemp(), CLEAN[:at] + inserted + CLEAN[at + cut :])
    except InputError as error:
        assert "contest.toml" in str(error)  # noqa: PT017 - either outcome is right
    else:
        assert config.deadline.tzinfo
