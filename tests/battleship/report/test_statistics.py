import json
from collections import Counter

from kletka.arena.store import open_store
from kletka.battleship.odds import Board, Odds
from kletka.games.battleship.rules import CORNERS, FLEET, SIDES, ships
from kletka.games.battleship.transcript import Transcript
from kletka.report.html import render
from tests.report.tournaments import parts_of, store_games

NAMES = ["one", "bad", "two"]


def waste(marks, cell):
    """The slow twin: why a shooter with these marks could know that the cell is water."""

    def is_beside(at):
        return any(marks[c] in "x#" for c in CORNERS[at]) or any(marks[s] == "#" for s in SIDES[at])

    def is_open(at):
        return marks[at] == "x" or (marks[at] == "." and not is_beside(at))

    if is_beside(cell):
        return "beside"
    size = min(Counter(FLEET) - Counter(map(len, ships(marks))))
    row, column = divmod(cell, 10)
    berths = [[10 * row + i for i in range(s, s + size)] for s in range(11 - size)]
    berths += [[10 * i + column for i in range(s, s + size)] for s in range(11 - size)]
    return (
        None if any(cell in berth and all(map(is_open, berth)) for berth in berths) else "cramped"
    )


def twin(records, name):
    counts, cramped_at = Counter(), []
    maps = {kind: [0] * 100 for kind in ("ships", "shots", "opening", "wasted")}
    wins = [0] * 101
    for record in (record for record in records if name in record.players):
        side, game = record.players.index(name), Transcript.unpack(record.outcome.transcript)
        own = [shot for shot in game.shots() if shot.player == side]
        for cell in range(100):
            maps["ships"][cell] += game.fields[side][cell] == "#"
        board = Board()
        for count, shot in enumerate(own):
            kind = waste(board.cells, shot.cell) if shot.answer == "p" else "hits"
            counts[kind] += 1
            maps["shots"][shot.cell] += 1
            maps["opening"][shot.cell] += count < 15
            maps["wasted"][shot.cell] += kind in ("beside", "cramped")
            cramped_at += [(board, shot.cell)] * (kind == "cramped")
            board = board.after(shot.cell, shot.answer)
        counts.update(fleets=1, battles=bool(own))
        if record.outcome.reason == "sunk" and record.winner == name:
            wins[len(own)] += 1
        elif record.outcome.reason == "sunk":
            counts.update(timesSunk=1, shotsToSink=len(game.cells) - len(own))
    del counts[None]
    return {**maps, **counts, "winsByLength": wins}, cramped_at


def test_a_profile_agrees_with_playing_each_game_through(tmp_path, monkeypatch):
    monkeypatch.setattr("kletka.report.html.contents._BATCH_GAMES", 50)
    records = store_games(tmp_path, NAMES, games=40)
    with open_store(tmp_path) as store:
        profiles = json.loads(parts_of(render(store))["profiles"])
    cramped = []
    for name, profile in zip(NAMES, profiles, strict=True):
        expected, cramped_at = twin(records, name)
        assert {key: profile[key] for key in expected} == expected
        cramped += cramped_at
        own = [r.outcome.seconds[r.players.index(name)] for r in records if name in r.players]
        assert (profile["seconds"], profile["mostSeconds"]) == (
            round(sum(own), 4),
            round(max(own), 4),
        )
    assert [profile["faults"] for profile in profiles] == [{}, {"move": 80}, {}]
    # No fleet at all has a deck in what is called a gap.
    assert len(cramped) >= 5
    assert all(Odds(board).decks[cell] == 0 for board, cell in cramped[:20])
