"""SGF FF[4] as a game tree. `aa` is the top left corner."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from string import ascii_lowercase

from kletka.errors import InputError
from kletka.games.gomoku.formats.record import Move, Record
from kletka.games.gomoku.formats.sgf_syntax import escaped, parse, unescaped
from kletka.games.gomoku.formats.tree import GameTree, Node
from kletka.games.gomoku.rules import Cell, Colour, Rule, Rules
from kletka.translation import gettext

APPLICATION = "kletka:1"  # the number is that of our way of writing SGF
LETTERS = "BW"

# 4 is Gomoku and Renju. Some programs leave 1, which is Go, and a Renju server writes 5.
_RULE_OF_GAME = {"4": "", "1": "", "5": Rule.RENJU.value}
# The first release put `aa` at the bottom left and wrote no AP. These are its two root nodes.
_RELEASED_ROOT = re.compile(
    r"FF=4 GM=4 (CA=UTF-8 GN=game \d+ PB PW RE GC )?SZ=\d+ RU=(freestyle|standard|renju)"
)
_WITH_POINTS = frozenset("B W AB AW AE AR CR DD LB LN MA SL SQ TR VW".split())  # noqa: SIM905


def read(text: str, size: int | None) -> Record:
    """`size` is for a game that names none."""
    root = parse(text)
    is_upside_down = _is_from_first_release(root)
    taken = ("FF", "GM", "CA", "AP", "SZ", "RU", "PB", "PW")
    header = {
        n: unescaped(root.properties.pop(n)[0]).strip() for n in taken if n in root.properties
    }
    if (game := header.get("GM", "4")) not in _RULE_OF_GAME:
        raise InputError(
            gettext("this SGF is of another game: GM[{game}], not GM[4]").format(game=game[:20])
        )
    named_size = re.fullmatch(r"([0-9]{1,3})(:\1)?", header.get("SZ", ""))
    if "SZ" in header and not named_size:
        raise InputError(
            gettext("SZ[{size}] is not the size of a square board").format(size=header["SZ"][:20])
        )
    size = Rules(Rule.FREESTYLE, int(named_size[1]) if named_size else size or 15).size
    players = header.get("PB", ""), header.get("PW", "")
    tree = GameTree(size, header.get("RU") or _RULE_OF_GAME[game], players, root)
    waiting = [root]
    while waiting:
        node = waiting.pop()
        if is_upside_down:
            _turn_over(node, size)
        _take_move_and_comment(node, size)
        waiting += node.children
    record = Record(size=size if named_size else None, rule_name=tree.rule_name, tree=tree)
    for node in tree.main_line():
        _record_setup(node, record, size)
        _record_move(node, record, size)
    return record


def _is_from_first_release(root: Node) -> bool:
    words = (
        name if name in ("PB", "PW", "RE", "GC") else f"{name}={values[0]}"
        for name, values in root.properties.items()
    )
    return bool(_RELEASED_ROOT.fullmatch(" ".join(words)))


def _turn_over(node: Node, size: int) -> None:
    rows = ascii_lowercase[:size]
    turned = dict(zip(rows, reversed(rows), strict=True))
    for name in _WITH_POINTS.intersection(node.properties):
        node.properties[name] = [
            re.sub(
                rf"(?<=\b[a-z])[{rows}]\b",
                lambda row: turned[row[0]],
                value,
                count=1 if name == "LB" else 2,  # a label's second half is its text
            )
            for value in node.properties[name]
        ]


def _take_move_and_comment(node: Node, size: int) -> None:
    """A move that can't be understood stays among the properties, and so is written back."""
    if "C" in node.properties:
        node.comment = "\n".join(map(unescaped, node.properties.pop("C")))
    moves = _moves_in(node)
    if len(moves) == 1:
        letter, value = moves[0]
        cell = _cell(value, size)
        if cell or value == "" or (value == "tt" and size <= 19):
            node.colour, node.move = Colour(LETTERS.index(letter)), cell
            del node.properties[letter]


def _moves_in(node: Node) -> list[tuple[str, str]]:
    return [(name, value.strip()) for name in LETTERS for value in node.properties.get(name, ())]


def _record_setup(node: Node, record: Record, size: int) -> None:
    found = node.properties
    if "AE" in found or (record.played and ("AB" in found or "AW" in found)):
        raise InputError(
            gettext("move {move}: stones are added or removed in mid-game").format(
                move=len(record.played) + 1
            )
        )
    for colour, name in zip(Colour, ("AB", "AW"), strict=True):
        for value in map(str.strip, found.get(name, ())):
            corners = [_needed_cell(point, size) for point in value.split(":", 1)]
            xs, ys = (range(min(both), max(both) + 1) for both in zip(*corners, strict=True))
            record.setup[colour].extend((Cell(*c), f"{name}[{value}]: ") for c in product(xs, ys))
            if len(record.setup[colour]) > size * size:
                raise InputError(
                    gettext("{name} has more stones than the board has cells").format(name=name)
                )
    if "PL" in found and not record.played:
        side = found["PL"][0].strip().upper()
        if side not in ("B", "1", "BLACK", "W", "2", "WHITE"):
            raise InputError(
                gettext("expected PL[B] or PL[W], not PL[{side}]").format(side=side[:20])
            )
        record.turn = Colour(side[0] in "W2")


def _record_move(node: Node, record: Record, size: int) -> None:
    number = len(record.played) + 1
    if not_understood := _moves_in(node):
        if len(not_understood) > 1:
            raise InputError(
                gettext("move {move}: one node holds several moves").format(move=number)
            )
        _needed_cell(not_understood[0][1], size)
    if node.colour is None:
        return
    if not record.played:
        record.turn = node.colour
    elif node.colour != ((record.turn or Colour.BLACK) + len(record.played)) % 2:
        raise InputError(
            gettext("move {move}: {colour} moves twice in a row").format(
                move=number, colour=gettext(str(node.colour))
            )
        )
    record.played.append((node.move, f"{LETTERS[node.colour]}[{point_name(node.move, size)}]: "))


def _cell(value: str, size: int) -> Cell | None:
    if len(value) != 2:
        return None
    column, row = ord(value[0]) - ord("a"), ord(value[1]) - ord("a")
    return Cell(column, size - 1 - row) if 0 <= column < size and 0 <= row < size else None


def _needed_cell(value: str, size: int) -> Cell:
    if cell := _cell(value, size):
        return cell
    if re.fullmatch("[a-z]{2}", value):
        raise InputError(
            gettext("[{point}] is off the {size}×{size} board").format(point=value, size=size)
        )
    raise InputError(
        gettext("expected a point such as [hh], not [{found}]").format(found=value[:20])
    )


def point_name(move: Move, size: int) -> str:
    return ascii_lowercase[move.x] + ascii_lowercase[size - 1 - move.y] if move else ""


def setup_properties(moves: Sequence[Move], size: int) -> dict[str, list[str]]:
    """The stones of these moves, and the side that is then to move."""
    stones = {
        f"A{LETTERS[colour]}": [point_name(move, size) for move in moves[colour::2] if move]
        for colour in Colour
    }
    present = {name: points for name, points in stones.items() if points}
    return present | {"PL": [LETTERS[len(moves) % 2]]} if moves else {}


def write(tree: GameTree) -> str:
    """One line, but for those of its comments. It is to be saved as UTF-8."""
    named = {"RU": tree.rule_name, "PB": tree.players[0], "PW": tree.players[1]}
    header = "".join(f"{name}[{escaped(value)}]" for name, value in named.items() if value)
    start = f"(;FF[4]GM[4]CA[UTF-8]AP[{APPLICATION}]SZ[{tree.size}]{header}"
    return "".join([start, *_pieces(tree), ")"])


def _pieces(tree: GameTree) -> Iterator[str]:
    waiting: list[Node | str] = [tree.root]
    while waiting:
        if isinstance(node := waiting.pop(), str):
            yield node
            continue
        if node.colour is not None:
            yield f"{LETTERS[node.colour]}[{point_name(node.move, tree.size)}]"
        for name, values in node.properties.items():
            yield f"{name}[{']['.join(values)}]"
        if node.comment:
            yield f"C[{escaped(node.comment)}]"
        for child in reversed(node.children):
            waiting += [child, ";"] if len(node.children) == 1 else [")", child, "(;"]
