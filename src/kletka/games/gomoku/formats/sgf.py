"""SGF: the main line of a game, after any setup stones. `aa` is `a1`, as in Gomocup's tools."""

import re
from collections.abc import Iterator, Sequence
from itertools import product

from sgfmill import sgf_grammar

from kletka.errors import InputError
from kletka.games.gomoku.formats.record import Move, Record
from kletka.games.gomoku.rules import Cell, Colour, Rules

START = re.compile(r"\(\s*;")
LETTERS = "BW"


def split(text: str) -> Iterator[tuple[int, str]]:
    """Each game of a collection, after the number of its first line."""
    content = text.encode(errors="replace")
    at, line = 0, 1
    while start := re.compile(START.pattern.encode()).search(content, at):
        line += content.count(b"\n", at, start.start())
        at = sgf_grammar.tokenise(content, start.start())[1]
        yield line, content[start.start() : at].decode()
        line += content.count(b"\n", start.start(), at)


def read(text: str) -> Record:
    content = text.encode(errors="replace")
    try:
        tree = sgf_grammar.parse_sgf_game(content)
    except ValueError as error:
        line = content.count(b"\n", 0, sgf_grammar.tokenise(content)[1]) + 1
        raise InputError(f"the SGF breaks off or is damaged in its line {line}: {error}") from error
    nodes = [
        {name: [value.decode().strip() for value in values] for name, values in node.items()}
        for node in sgf_grammar.main_sequence_iter(tree)
    ]
    # Some Gomoku programs leave GM at 1, which is Go.
    if nodes[0].get("GM", ["4"])[0] not in ("4", "1"):
        raise InputError(f"this SGF is of another game: GM[{nodes[0]['GM'][0]}], not GM[4]")
    size = re.fullmatch(r"([0-9]{1,3})(:\1)?", nodes[0].get("SZ", [""])[0])
    if "SZ" in nodes[0] and not size:
        raise InputError(f"SZ[{nodes[0]['SZ'][0]}] is not the size of a square board")
    record = Record(size=int(size[1]) if size else None, rule_name=nodes[0].get("RU", [""])[0])
    for node in nodes:
        _read_setup(node, record)
        _read_move(node, record)
    return record


def _read_setup(node: dict[str, list[str]], record: Record) -> None:
    if "AE" in node or (record.played and ("AB" in node or "AW" in node)):
        raise InputError(f"move {len(record.played) + 1}: stones are added or removed in mid-game")
    for colour in Colour:
        for value in node.get(f"A{LETTERS[colour]}", []):
            first, last = _cell(value[:2]), _cell(value[3:] if ":" in value else value)
            cells = product(range(first.x, last.x + 1), range(first.y, last.y + 1))
            record.setup[colour].extend((Cell(*c), f"A{LETTERS[colour]}[{value}]: ") for c in cells)
    if "PL" in node and not record.played:
        record.turn = Colour(node["PL"][0].upper() in ("W", "2"))


def _read_move(node: dict[str, list[str]], record: Record) -> None:
    values = [(Colour(LETTERS.index(n)), v) for n in node if n in ("B", "W") for v in node[n]]
    if len(values) > 1:
        raise InputError(f"move {len(record.played) + 1}: one node holds several moves")
    for colour, value in values:
        if not record.played:
            record.turn = colour
        elif colour != ((record.turn or Colour.BLACK) + len(record.played)) % 2:
            raise InputError(f"move {len(record.played) + 1}: {colour} moves twice in a row")
        passes = value == "" or (value == "tt" and (record.size or 15) <= 19)
        record.played.append((None if passes else _cell(value), f"{LETTERS[colour]}[{value}]: "))


def _cell(value: str) -> Cell:
    if re.fullmatch("[a-z]{2}", value):
        return Cell(ord(value[0]) - ord("a"), ord(value[1]) - ord("a"))
    raise InputError(f"expected a point such as [hh], not [{value[:20]}]")


def write(moves: Sequence[Move], rules: Rules) -> str:
    points = ["".join(chr(ord("a") + i) for i in move or ()) for move in moves]
    nodes = "".join(f";{LETTERS[ply % 2]}[{point}]" for ply, point in enumerate(points))
    return f"(;FF[4]GM[4]SZ[{rules.size}]RU[{rules.rule}]{nodes})"
