"""The page's calls about Gomoku: positions and files, the engine, the solver and the review."""

from dataclasses import asdict
from functools import partial
from itertools import islice

from kletka.errors import InputError
from kletka.gomoku.engine.levels import STRONGEST
from kletka.gomoku.formats.detect import read_record, split_positions
from kletka.gomoku.formats.movelist import name_of, read_moves
from kletka.gomoku.position import Position
from kletka.gomoku.proof import Proof
from kletka.gomoku.rules import Colour
from kletka.gomoku.solver.results import Decided, Progress, Unknown, Win
from kletka.gomoku.solver.schedule import solve
from kletka.text import decode
from kletka.web.play.call import Action, Answer, Call
from kletka.web.play.engine import engine_move
from kletka.web.play.recent import Recent
from kletka.web.play.review import Mistake, Review
from kletka.web.play.search import Search
from kletka.web.play.walk import walk

ENGINE_SECONDS = 1.5
SEARCH_LIMIT = 6
SOLVER_MEMORY = 512  # MB
POSITIONS_A_FILE = 1000
PLY_LIMIT = 1000  # room for a full board that was set up with passes
_HOUR = 3_600_000


class GomokuCalls:
    def __init__(self) -> None:
        self._searches = Recent[Search](SEARCH_LIMIT, "that search is no longer kept; start again")

    def actions(self) -> dict[str, Action]:
        return {
            "position": lambda call: _facts(_position(call)),
            "read": _read,
            "engine": _engine,
            "solve": self._solve,
            "review": self._review,
            "watch": lambda call: self._search(call).watch(),
            "stop": self._stop,
            "walk": self._walk,
            "proof": lambda call: {"text": str(self._proof(call))},
        }

    def _solve(self, call: Call) -> Answer:
        work = partial(_solving, _position(call), _seconds(call))
        return {"search": self._searches.add(Search(work))}

    def _review(self, call: Call) -> Answer:
        game = _position(call)
        work = partial(_reviewing, game, call.number("given", 0, len(game.moves)), _seconds(call))
        return {"search": self._searches.add(Search(work))}

    def _search(self, call: Call) -> Search:
        return self._searches.get(call.get("search", str))

    def _stop(self, call: Call) -> Answer:
        self._search(call).stop()
        return {}

    def _proof(self, call: Call) -> Proof:
        if (proof := self._search(call).proof) is None:
            raise InputError("that search has proved nothing")
        return proof

    def _walk(self, call: Call) -> Answer:
        reached = walk(self._proof(call), read_moves(call.get("defences", str)))
        return {
            "moves": reached.position.pos(),
            "defences": {str(cell): moves for cell, moves in reached.defences.items()},
            "otherwise": reached.otherwise,
            "toughest": reached.toughest and str(reached.toughest),
        }


def _position(call: Call) -> Position:
    moves = read_moves(call.get("moves", str))
    _check_length(len(moves))
    return Position(moves, rule=call.get("rule", str), size=call.get("size", int))


def _check_length(plies: int) -> None:
    if plies > PLY_LIMIT:
        raise InputError(f"a game has at most {PLY_LIMIT} moves")


def _seconds(call: Call) -> float:
    return call.number("milliseconds", 1, _HOUR) / 1000


def _colour(colour: Colour | None) -> str | None:
    return None if colour is None else str(colour)


def _facts(position: Position) -> Answer:
    is_over = position.is_over()
    shown = position.forbidden_cells() if position.turn is Colour.BLACK and not is_over else []
    return {
        "moves": position.pos(),
        "forbidden": {str(cell): position.foul_at(cell) for cell in shown},
        "isOver": is_over,
        "winner": _colour(position.winner()),
        "ending": position.ending(),
        "sgf": position.sgf(),
    }


def _read(call: Call) -> Answer:
    """The positions in a file or a paste. One that names no rule or size takes the board's own."""
    rule, size = call.get("rule", str), call.get("size", int)
    texts = list(islice(split_positions(decode(call.file("content"))), POSITIONS_A_FILE + 1))
    positions, problems = [], []
    for place, text in texts[:POSITIONS_A_FILE]:
        try:
            positions.append(_read_one(text, rule, size))
        except InputError as error:
            problems.append(f"{place}{error}")
    if not positions:
        raise InputError(problems[0] if problems else "there is no position in it")
    if len(texts) > POSITIONS_A_FILE:
        problems.insert(0, f"only the first {POSITIONS_A_FILE} positions were read")
    return {"positions": positions, "problems": problems[:3]}


def _read_one(text: str, rule: str, size: int) -> Answer:
    record, doubt = read_record(text, size), None
    _check_length(len(record.played))
    try:
        rule = record.known_rule() if record.rule_name else rule
    except InputError:
        doubt = f"the rule {record.rule_name[:40]!r} is unknown, so the board keeps its own"
    position = Position.parse(text, rule=rule, size=record.size or size)
    return {
        "moves": position.pos(),
        "given": len(position.moves) - len(record.played),
        "rule": position.rule,
        "size": position.size,
        "doubt": doubt,
    }


def _engine(call: Call) -> Answer:
    move = engine_move(_position(call), ENGINE_SECONDS, call.number("level", 1, STRONGEST))
    return {"move": str(move)}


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
            "winners": {ply: _colour(verdict.winner) for ply, verdict in review.verdicts.items()},
            "mistakes": list(map(spelled, review.mistakes())),
            "losing": losing and spelled(losing),
        }

    for _ in review.run():
        search.progress = findings()
    return findings()
