"""Stores of games that the real referees judged, between players that need no process."""

import base64
import json
import random
import re
import zlib
from functools import cache

from kletka.arena.schedule import fixtures
from kletka.arena.store import write_store
from kletka.battleship.odds import Odds
from kletka.game.bots import Bot, Kind
from kletka.game.outcome import Fault, Outcome, Record
from kletka.games.battleship.referee import referee


@cache
def fields():
    odds, rng = Odds(), random.Random(1)
    return [odds.draw(rng) for _ in range(60)]


class Shooter:
    """Shoots at random, but tries a hit's neighbours first. With `repeats`, that shot is its first
    one again."""

    def __init__(self, rng, repeats=None):
        self.field, self.left = rng.choice(fields()), rng.sample(range(100), 100)
        self.fired, self.repeats = [], repeats

    def ask(self, request):
        if request.startswith(b"init"):
            return self.field.encode()
        if request.startswith(b"move w"):
            self.left.sort(key=lambda cell: abs(cell - self.fired[-1]) in (1, 10))
        is_repeat = len(self.fired) + 1 == self.repeats
        self.fired.append(self.fired[0] if is_repeat else self.left.pop())
        return b"%d %d" % divmod(self.fired[-1], 10)


def outcome(names, rng, output=lambda: b""):
    """A bot whose name begins with `bad` repeats a shot."""
    players = [
        Shooter(rng, rng.randint(2, 30) if name.startswith("bad") else None) for name in names
    ]
    decision = referee(players, (0, 0))
    faults = {side: Fault(f.reason, f.message) for side, f in (decision.forfeits or {}).items()}
    seconds, printed = (rng.random(), rng.random()), (output(), output())
    return Outcome(
        decision.result,
        decision.reason,
        decision.transcript,
        seconds,
        printed,
        (faults.get(0), faults.get(1)),
    )


def store_games(folder, names, games=2, output=lambda: b""):
    rng, bots = random.Random(2), [Bot(name, Kind.PYTHON, b"") for name in names]
    pairs = [tuple(bot.name for bot in fixture.bots) for fixture in fixtures(bots, games)]
    records = [Record(n, pair, outcome(pair, rng, output)) for n, pair in enumerate(pairs, 1)]
    with write_store(folder) as store:
        store.begin({"game": "battleship", "time": 10, "games": games, "seed": 0}, bots)
        store.add(records)
    return records


def summary_of(page):
    return json.loads(re.search(r'id="summary">(.*?)</script>', page)[1])


def parts_of(page):
    found = re.findall(r'<script type="text/plain" id="([^"]+)">([^<]*)', page)
    return {name: zlib.decompress(base64.b64decode(text)) for name, text in found}


def replays_of(page):
    parts = [part for name, part in parts_of(page).items() if name.startswith("replays-")]
    return {int(n): replay for part in parts for n, replay in json.loads(part).items()}
