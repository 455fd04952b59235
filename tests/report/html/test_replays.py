import json
import random

from kletka.arena.store import open_store, write_store
from kletka.report.html import contents, listing, render, replays
from tests.report.tournaments import parts_of, replays_of, store_games, summary_of

NAMES = ["bad", *"abcdefghijklmno"]


def page_of(folder):
    with open_store(folder) as store:
        return render(store)


def test_past_its_room_a_page_keeps_every_forfeit_and_a_sample(tmp_path, monkeypatch):
    records = store_games(tmp_path, NAMES, games=4)
    whole = page_of(tmp_path)
    assert len(replays_of(whole)) == summary_of(whole)["replays"] == 480

    monkeypatch.setattr(replays, "ROOM", 1)
    monkeypatch.setattr(replays, "LEAST_SAMPLE", 1)
    monkeypatch.setattr(replays, "_GAMES_A_PART", 90)
    page = page_of(tmp_path)
    kept, summary = replays_of(page), summary_of(page)
    assert {record.number for record in records if record.outcome.forfeit} <= set(kept)
    assert (summary["forfeitReplays"], summary["replays"], len(kept)) == (60, 150, 150)
    leaders = {row["bot"] for row in summary["standings"][:10]}
    sample = [records[n - 1] for n in kept if not records[n - 1].outcome.forfeit]
    assert len({record.players for record in sample if {*record.players} <= leaders}) == 90
    assert summary["standings"] == summary_of(whole)["standings"]
    assert parts_of(page)["profiles"] == parts_of(whole)["profiles"]


def test_bots_that_print_without_end_take_only_their_room(tmp_path, monkeypatch):
    rng = random.Random(1)
    store_games(tmp_path, ["bad1", "bad2"], 60, lambda: rng.randbytes(8000).hex().encode())
    monkeypatch.setattr(replays, "ROOM_FOR_OUTPUT", 30_000)
    page = page_of(tmp_path)
    texts = json.loads(parts_of(page)["outputs"])
    assert 5 < len(texts) < 15
    assert max(map(len, texts)) < replays.OUTPUT_HEAD + replays.OUTPUT_TAIL + 10
    outputs = [replay["output"] for replay in replays_of(page).values()]
    assert len(outputs) == 60
    assert sum(None in output for output in outputs) == 60 - (len(texts) - 1)


def test_past_the_lists_limit_it_thins_the_games_but_not_the_forfeits(tmp_path, monkeypatch):
    store_games(tmp_path, NAMES[:6])
    monkeypatch.setattr(listing, "LIST_LIMIT", 15)
    summary = summary_of(page_of(tmp_path))
    assert (summary["games"], summary["listed"], summary["forfeitReplays"]) == (30, 20, 10)


def test_games_that_arrive_meanwhile_are_left_out_of_every_part(tmp_path, monkeypatch):
    records = store_games(tmp_path, ["a", "b", "c"])
    standings = contents.standings
    with write_store(tmp_path) as running:
        running.drop_after(4)

        def after_more_games(store):
            running.add(records[4:])
            return standings(store)

        monkeypatch.setattr(contents, "standings", after_more_games)
        summary = summary_of(page_of(tmp_path))
    assert summary["games"] == sum(row["wins"] for row in summary["standings"]) == 4
