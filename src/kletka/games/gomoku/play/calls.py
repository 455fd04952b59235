"""The page's calls about Gomoku: positions and files, the engine, searches and proofs."""

from collections.abc import Callable, Sequence
from functools import partial

from kletka.errors import InputError
from kletka.games.gomoku.engine.levels import STRONGEST
from kletka.games.gomoku.formats.movelist import name_of, read_moves
from kletka.games.gomoku.play.engine import engine_move, swap2_stones
from kletka.games.gomoku.play.findings import analysing, judging, reviewing, solving
from kletka.games.gomoku.play.positions import facts, position_in, read_file
from kletka.games.gomoku.play.search import Search
from kletka.games.gomoku.play.trees import sgf_of, tree_for_page, tree_from_page
from kletka.games.gomoku.play.walk import walk
from kletka.games.gomoku.position import Position
from kletka.games.gomoku.proof import Proof
from kletka.games.gomoku.solver.perfect import perfect_move, shipped_proof
from kletka.translation import gettext
from kletka.web.play.call import Action, Answer, Call
from kletka.web.play.recent import Recent

ENGINE_SECONDS = 1.5
PERFECT = STRONGEST + 1  # the level that plays from the shipped proof
SEARCH_LIMIT = 6  # of each kind, so that many quick ones never push out a proof
MOST_LINES = 10
_HOUR = 3_600_000

Work = Callable[[Position, float, Search], Answer]


def actions(bots: Sequence[str], *, trusted: bool) -> dict[str, Action]:
    if bots:
        raise InputError(f"{bots[0]}: in the browser, Gomoku is played only against the engine")
    solves = Searches("solve", lambda _: solving)
    analyses = Searches("analyse", lambda c: partial(analysing, c.number("lines", 1, MOST_LINES)))
    reviews = Searches("review", lambda call: partial(reviewing, _given(call)))
    return {
        "position": lambda call: facts(position_in(call)),
        "read": read_file,
        "playable": _playable,
        "sgf": _sgf,
        "engine": _engine,
        "swap2": _swap2,
        "walk": partial(_walk, solves),
        "proof": lambda call: {"text": str(solves.proof(call))},
        **solves.actions(),
        **analyses.actions(),
        **reviews.actions(),
        **Searches("judge", lambda _: judging).actions(),
    }


class Searches:
    """The latest of one kind. `work_for` reads what a call has besides a position and a time."""

    def __init__(self, kind: str, work_for: Callable[[Call], Work]) -> None:
        self._kind, self._work_for = kind, work_for
        self._recent = Recent[Search](
            SEARCH_LIMIT, lambda: gettext("that search is no longer kept; start again")
        )

    def actions(self) -> dict[str, Action]:
        return {
            self._kind: self._start,
            f"{self._kind}/watch": lambda call: self._named(call).watch(),
            f"{self._kind}/stop": self._stop,
        }

    def proof(self, call: Call) -> Proof:
        if (proof := self._named(call).proof) is None:
            raise InputError(gettext("that search has proved nothing"))
        return proof

    def _start(self, call: Call) -> Answer:
        seconds = call.number("milliseconds", 1, _HOUR) / 1000
        work = partial(self._work_for(call), position_in(call), seconds)
        return {"search": self._recent.add(Search(work))}

    def _named(self, call: Call) -> Search:
        return self._recent.get(call.get("search", str))

    def _stop(self, call: Call) -> Answer:
        self._named(call).stop()
        return {}


def _given(call: Call) -> int:
    return call.number("given", 0, len(position_in(call).moves))


def _playable(call: Call) -> Answer:
    """What is left of a tree after a change of its stones or rules."""
    start = position_in(call)
    tree, losses = tree_for_page(tree_from_page(call.get("tree", dict), start), start)
    return {"tree": tree, "doubts": losses}


def _sgf(call: Call) -> Answer:
    return {"text": sgf_of(tree_from_page(call.get("tree", dict), position_in(call)))}


def _engine(call: Call) -> Answer:
    position, level = position_in(call), call.number("level", 1, PERFECT)
    if level == PERFECT and (known := perfect_move(position.rule, position.size, position.moves)):
        return {"move": str(known)}
    return {"move": name_of(engine_move(position, ENGINE_SECONDS, min(level, STRONGEST)))}


def _swap2(call: Call) -> Answer:
    level = min(call.number("level", 1, PERFECT), STRONGEST)
    return {"stones": list(map(str, swap2_stones(position_in(call), ENGINE_SECONDS, level)))}


def _walk(solves: Searches, call: Call) -> Answer:
    proof = solves.proof(call) if call.get("search", str) else shipped_proof()
    played = read_moves(call.get("defences", str))
    reached = walk(proof, played)
    return {
        "rule": proof.position.rule,
        "size": proof.position.size,
        "given": len(proof.position.moves),
        "plies": proof.plies,
        "steps": len(proof.steps),
        "hasLengths": proof.version == 1,
        "played": list(map(name_of, played)),
        "facts": facts(reached.position),
        "within": reached.within,
        "defences": {str(cell): moves for cell, moves in reached.defences.items()},
        "otherwise": reached.otherwise,
        "toughest": reached.toughest and str(reached.toughest),
    }
