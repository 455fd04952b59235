"""Gomoku positions on their way from the page, from a file or a paste, and back to the page."""

from itertools import islice

from kletka.errors import InputError
from kletka.games.gomoku.formats.detect import read_record
from kletka.games.gomoku.formats.files import positions_in
from kletka.games.gomoku.formats.movelist import read_moves
from kletka.games.gomoku.match.phrases import FOULS
from kletka.games.gomoku.play.trees import PLY_LIMIT, tree_for_page
from kletka.games.gomoku.position import Position, position_of
from kletka.games.gomoku.rules import Colour, Foul
from kletka.translation import gettext
from kletka.web.play.call import Answer, Call

POSITIONS_A_FILE = 1000


def position_in(call: Call) -> Position:
    moves = read_moves(call.get("moves", str))
    _check_length(len(moves))
    return Position(moves, rule=call.get("rule", str), size=call.get("size", int))


def _check_length(plies: int) -> None:
    if plies > PLY_LIMIT:
        raise InputError(gettext("a game has at most {limit} moves").format(limit=PLY_LIMIT))


def colour_name(colour: Colour | None) -> str | None:
    return None if colour is None else str(colour)


def facts(position: Position) -> Answer:
    is_over = position.is_over()
    shown = position.forbidden_cells() if position.turn is Colour.BLACK and not is_over else []
    return {
        "moves": position.pos(),
        "forbidden": {str(cell): _foul_words(position.foul_at(cell)) for cell in shown},
        "isOver": is_over,
        "winner": colour_name(position.winner()),
        "foul": _foul_words(_last_foul(position)),
        "mustPass": bool(shown) and not position.legal_moves(),
    }


def _foul_words(foul: Foul | None) -> str | None:
    return str(FOULS[foul]()) if foul else None


def _last_foul(position: Position) -> Foul | None:
    if position.winner() is not Colour.WHITE or position.turn is not Colour.WHITE:
        return None
    before = position.copy()
    cell = before.pop()
    return cell and before.foul_at(cell)


def read_file(call: Call) -> Answer:
    """The positions in a file or a paste. One that names no rule or size takes the board's own."""
    rule, size = call.get("rule", str), call.get("size", int)
    texts = list(islice(positions_in(call.file("content")), POSITIONS_A_FILE + 1))
    positions, problems = [], []
    for place, text in texts[:POSITIONS_A_FILE]:
        try:
            positions.append(_read_one(text, rule, size))
        except InputError as error:
            problems.append(f"{place}{error}")
    if not positions:
        raise InputError(problems[0] if problems else gettext("there is no position in it"))
    if len(texts) > POSITIONS_A_FILE:
        problems.insert(
            0, gettext("only the first {limit} positions were read").format(limit=POSITIONS_A_FILE)
        )
    return {"positions": positions, "problems": problems[:3]}


def _read_one(text: str, rule: str, size: int) -> Answer:
    record, doubts = read_record(text, size), []
    _check_length(len(record.played))
    try:
        rule = record.known_rule() if record.rule_name else rule
    except InputError:
        unknown = gettext("the rule {rule} is unknown, so the board keeps its own")
        doubts.append(unknown.format(rule=repr(record.rule_name[:40])))
    position = position_of(record, rule, record.size or size)
    given, tree = len(position.moves) - len(record.played), None
    if record.tree and record.tree.beyond_main_line():
        start = Position(position.moves[:given], rule=position.rule, size=position.size)
        tree, losses = tree_for_page(record.tree, start)
        doubts += losses
    return {
        "moves": position.pos(),
        "given": given,
        "rule": position.rule,
        "size": position.size,
        "tree": tree,
        "doubts": doubts,
    }
