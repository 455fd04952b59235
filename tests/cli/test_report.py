import csv

import pytest

from kletka.arena.store import write_store
from tests.report.tournaments import store_games, summary_of


@pytest.fixture
def cup(tmp_path):
    store_games(tmp_path / "cup", ["=1+1", "Вася", "bad"])
    return tmp_path / "cup"


def test_without_out_the_page_goes_to_standard_output(kletka, cup):
    summary = summary_of(kletka("report", cup, "--language", "ru").stdout)
    assert (summary["title"], summary["language"], summary["games"]) == ("cup", "ru", 6)


def test_a_csv_name_gives_the_standings_with_names_as_text(kletka, cup):
    assert "table.CSV (1 KB)" in kletka("report", cup, "--out", cup / "new" / "table.CSV").stderr
    with (cup / "new" / "table.CSV").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert {row["bot"] for row in rows} == {"'=1+1", "Вася", "bad"}
    assert [rows[2][name] for name in ("rank", "bot", "points", "forfeits")] == [
        "3",
        "bad",
        "0",
        "4",
    ]
    assert int(rows[2]["elo"]) < 0
    assert "" not in rows[2].values()


def test_a_tournament_with_no_game_yet_has_a_report(kletka, cup):
    with write_store(cup) as store:
        store.drop_after(0)
    assert summary_of(kletka("report", cup).stdout)["games"] == 0


@pytest.mark.parametrize(
    ("out", "words"),
    [("", "is a folder"), ("tournament.sqlite", "games are kept"), ("cup.xlsx", "as .csv")],
)
def test_a_name_that_would_do_harm_or_mislead_is_refused(kletka, cup, out, words):
    done = kletka("report", cup, "--out", cup / out)
    assert done.returncode == 2
    assert words in done.stderr


def test_the_csv_of_an_unfinished_tournament_comes_with_a_warning(kletka, cup):
    assert "is unfinished" not in kletka("report", cup, "--out", cup / "table.csv").stderr
    with write_store(cup) as store:
        store.drop_after(4)
    assert "unfinished: 4 of 6 games" in kletka("report", cup, "--out", cup / "table.csv").stderr
