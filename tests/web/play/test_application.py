"""Who may drive the site, and what it makes of calls that its page would never send."""

import base64
import json
import random

import pytest

from tests.gomoku.test_files import FILES
from tests.modules import FLEET, python_source
from tests.web.play.client import Client


@pytest.fixture(scope="module")
def client(site):
    return Client(site)


def test_a_call_needs_the_token_this_origin_and_this_host(client):
    assert client.host.startswith("127.0.0.1:")
    assert client.status("opponents") == 200
    assert client.status("opponents", **{"X-CSRFToken": None}) == 403
    for origin in ("http://other.example", "http://127.0.0.1:1", "null"):
        assert client.status("opponents", Origin=origin) == 403
    assert client.status("opponents", Host="other.example", Origin="http://other.example") == 400
    assert client.send("GET", "/", headers={"Host": "other.example"})[0].status == 400
    assert client.send("GET", "/call/opponents")[0].status == 405


def test_only_its_own_static_files_are_served(client):
    assert client.send("GET", "/static/theme.css")[0].status == 200
    for path in ("../html/parts.py", "play/../../application.py", "%2e%2e/spreadsheet.py"):
        assert client.send("GET", f"/static/{path}")[0].status == 404


def test_no_call_however_wrong_is_a_fault_of_the_server(client):
    sound = {"rule": "renju", "size": 15, "moves": "h8", "level": 1, "milliseconds": 1, "given": 0}
    sound |= {"content": "aDg=", "name": "a.txt", "start": "", "shots": "a0p", "search": "x"}
    sound |= {"field": FLEET, "opponent": "named:x", "isFirst": True, "game": "x", "cell": 0}
    sound |= {"settings": {"size": [None]}, "move": "1", "turn": 0, "lines": 1, "defences": ""}
    sound |= {"tree": {"players": ["", ""], "nodes": [{}, {"parent": 0, "move": "a1"}]}}
    odd = [
        None,
        -1,
        0,
        10**30,
        1.5,
        True,
        [],
        "",
        "\ud800",
        "\0",
        "z99",
        "h8h8",
        "a0pa0w",
        "#" * 100,
    ]
    actions = ["position", "read", "engine", "solve", "review", "solve/watch", "walk", "odds"]
    actions += ["upload", "analyse", "judge", "swap2", "sgf", "playable"]
    rng = random.Random(1)
    for action in [
        *actions,
        "start",
        "fire",
        *(f"games/reversi/{verb}" for verb in ("rules", "start", "move")),
    ] * 20:
        body = json.dumps(sound | {name: rng.choice(odd) for name in rng.sample(sorted(sound), 3)})
        assert client.status(action, body) in (200, 400), (action, body)
    assert {client.status("odds", body) for body in ("", "[]", "[" * 10**5, b"\xff")} == {400}


def test_the_bots_fleet_is_told_only_at_the_end_and_old_games_are_dropped(client):
    start = {"field": FLEET, "opponent": "named:plain", "isFirst": False}
    game = client.call("start", **start)
    state = client.call("duel", **game)
    assert [shot["answer"] for shot in state["shots"]] == list("wwwkp")
    assert state["end"] is None
    assert client.call("fire", cell=0, **game)["shots"][-1]["answer"] == "w"
    assert client.call("fire", cell=0, **game) == {"refused": "you have already fired at a0"}
    assert client.call("resign", **game)["end"]["field"] == FLEET
    for _ in range(17):
        last = client.call("start", **start)
    assert "no longer kept" in client.call("duel", **game)["refused"]
    assert client.call("duel", **last)["end"] is None


def test_a_miss_is_answered_before_a_slow_bot_has_shot(client):
    source = python_source("import time", move="time.sleep(2); 1 / 0")
    client.call("upload", name="slow.py", content=base64.b64encode(source.encode()).decode())
    game = client.call("start", field=FLEET, opponent="uploaded:slow", isFirst=True)
    for state in (client.call("fire", cell=99, **game), client.call("peek", **game)):
        assert state["shots"] == [{"isYours": True, "cell": 99, "answer": "p"}]
        assert (state["isYourTurn"], state["end"]) == (False, None)
    assert client.call("resign", **game)["end"]


@pytest.mark.parametrize(
    ("content", "moves", "rule", "size"),
    [
        ("1. H8 I9\r\n2. G7\r\n".encode("utf-16"), "h8i9g7", "renju", 19),
        ("(;GM[4]SZ[15]RU[standard]C[ход];B[hh])".encode("cp1251"), "h8", "standard", 15),
        (*FILES["game.pos"], "renju", 15),
        (*FILES["book.lib"], "renju", 15),
        (*FILES["game.rec"], "renju", 20),
        (*FILES["games.rif"], "renju", 15),
    ],
)
def test_a_file_keeps_the_boards_rule_and_size_unless_it_has_its_own(
    client, content, moves, rule, size
):
    answer = client.call("read", content=base64.b64encode(content).decode(), rule="renju", size=19)
    (position,) = answer["positions"]
    assert (position["moves"], position["rule"], position["size"]) == (moves, rule, size)


def test_a_busy_port_is_refused_at_once(kletka, client):
    done = kletka("play", "--no-browser", "--port", client.host.partition(":")[2])
    assert (done.returncode, "is in use" in done.stderr) == (2, True)


def test_a_missing_bot_is_refused_at_once(kletka):
    done = kletka("play", "--no-browser", "nothing.cpp")
    assert (done.returncode, "no such file" in done.stderr) == (2, True)
