"""The page's calls about Gomoku: positions and files, the engine, the solver and the review."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import partial

from kletka.errors import InputError
from kletka.games.gomoku.engine.levels import STRONGEST
from kletka.games.gomoku.formats.movelist import name_of, read_moves
from kletka.games.gomoku.play.engine import engine_move
from kletka.games.gomoku.play.positions import colour_name, facts, position_in, read_file
from kletka.games.gomoku.play.review import Mistake, Review
from kletka.games.gomoku.play.search import Search
from kletka.games.gomoku.play.walk import walk
from kletka.games.gomoku.position import Position
from kletka.games.gomoku.proof import Proof
from kletka.games.gomoku.solver.perfect import perfect_move, shipped_proof
from kletka.games.gomoku.solver.results import Decided, Progress, Unknown, Win
from kletka.games.gomoku.solver.schedule import solve
from kletka.translation import gettext
from kletka.web.play.call import Action, Answer, Call
from kletka.web.play.recent import Recent

ENGINE_SECONDS = 1.5
PERFECT = STRONGEST + 1  # the level that plays from the shipped proof
SEARCH_LIMIT = 6
SOLVER_MEMORY = 512  # MB
_HOUR = 3_600_000


def actions(bots: Sequence[str], *, trusted: bool) -> dict[str, Action]:
    if bots:
        raise InputError(f"{bots[0]}: in the browser, Gomoku is played only against the engine")
    return GomokuCalls().actions()


class GomokuCalls:
    def __init__(self) -> None:
        self._searches = Recent[Search](
            SEARCH_LIMIT, lambda: gettext("that search is no longer kept; start again")
        )

    def actions(self) -> dict[str, Action]:
        return {
            "position": lambda call: facts(position_in(call)),
            "read": read_file,
            "engine": _engine,
            "solve": self._solve,
            "review": self._review,
            "watch": lambda call: self._search(call).watch(),
            "stop": self._stop,
            "walk": self._walk,
            "proof": lambda call: {"text": str(self._proof(call))},
        }

    def _solve(self, call: Call) -> Answer:
        work = partial(_solving, position_in(call), _seconds(call))
        return {"search": self._searches.add(Search(work))}

    def _review(self, call: Call) -> Answer:
        game = position_in(call)
        work = partial(_reviewing, game, call.number("given", 0, len(game.moves)), _seconds(call))
        return {"search": self._searches.add(Search(work))}

    def _search(self, call: Call) -> Search:
        return self._searches.get(call.get("search", str))

    def _stop(self, call: Call) -> Answer:
        self._search(call).stop()
        return {}

    def _proof(self, call: Call) -> Proof:
        if (proof := self._search(call).proof) is None:
            raise InputError(gettext("that search has proved nothing"))
        return proof

    def _walk(self, call: Call) -> Answer:
        proof = self._proof(call) if call.get("search", str) else shipped_proof()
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
            "moves": reached.position.pos(),
            "within": reached.within,
            "defences": {str(cell): moves for cell, moves in reached.defences.items()},
            "otherwise": reached.otherwise,
            "toughest": reached.toughest and str(reached.toughest),
        }


def _seconds(call: Call) -> float:
    return call.number("milliseconds", 1, _HOUR) / 1000


def _engine(call: Call) -> Answer:
    position, level = position_in(call), call.number("level", 1, PERFECT)
    if level == PERFECT and (known := perfect_move(position.rule, position.size, position.moves)):
        return {"move": str(known)}
    return {"move": str(engine_move(position, ENGINE_SECONDS, min(level, STRONGEST)))}


def _solving(position: Position, seconds: float, search: Search) -> Answer:
    def note(progress: Progress) -> None:
        search.progress = asdict(progress)

    result = solve(
        position,
        time=seconds,
        memory=SOLVER_MEMORY,
        proof=True,
        progress=note,
        stop=search.should_stop,
    )
    if not isinstance(result, Decided):
        return {"winner": None, "plies": result.plies, "isDraw": not isinstance(result, Unknown)}
    search.proof = result.proof
    return {
        "winner": str(position.turn if isinstance(result, Win) else position.turn.other),
        "plies": result.plies,
        "isShortest": result.shortest,
        "line": list(map(name_of, result.line)),
    }


def _reviewing(game: Position, given: int, seconds: float, search: Search) -> Answer:
    review = Review(game, given, seconds, search.should_stop)

    def spelled(mistake: Mistake) -> Answer:
        better = mistake.better and str(mistake.better)
        return {"ply": mistake.ply, "isFatal": mistake.is_fatal, "better": better}

    def findings() -> Answer:
        losing = review.losing_move()
        return {
            "winners": {
                ply: colour_name(verdict.winner) for ply, verdict in review.verdicts.items()
            },
            "mistakes": list(map(spelled, review.mistakes())),
            "losing": losing and spelled(losing),
        }

    for _ in review.run():
        search.progress = findings()
    return findings()
