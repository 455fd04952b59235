"""RenLib's two binary files, both for the 15×15 board: a `.lib` tree and a `.pos` game."""

import io
import re
from collections.abc import Iterator

from kletka.errors import InputError
from kletka.games.gomoku.formats.record import Move
from kletka.games.gomoku.formats.sgf import point_name
from kletka.games.gomoku.formats.sgf_encoding import GAME_ENCODINGS
from kletka.games.gomoku.formats.sgf_syntax import escaped
from kletka.games.gomoku.formats.tree import NODE_LIMIT, GameTree, Node
from kletka.games.gomoku.rules import Cell, Colour
from kletka.text import decode
from kletka.translation import gettext

SIZE = 15

_POS_PASS = 0xF0
_MOVES_AS_TEXT = re.compile(rb"(?:[a-zA-Z]?[0-9]++|[-,;.\s])*+")

_SIGNATURE, _HEADER_SIZE, _NEWEST = b"\xffRenLib\xff", 20, (3, 4)
# A node's flags, which follow its cell.
_HAS_SIBLING, _IS_LEAF, _OLD_COMMENT, _MARKED, _COMMENT = 0x80, 0x40, 0x20, 0x10, 0x08
_ONLY_LABEL, _EXTENDED = 0x02, 0x01
_LABEL = 0x01  # in the second byte of the extension
# A text is padded to an even length. An old one ends at a letter with its high bit set.
_TEXT, _OLD_TEXT = re.compile(rb"([^\0]*+)\0"), re.compile(rb"([\0-\x7f]*+.)", re.DOTALL)
_OLD_LETTERS = dict(zip(b"}{|][\\", "åäöÅÄÖ", strict=True))


def is_pos(content: bytes) -> bool:
    """It has no signature: the number of moves, then a byte for each, row by row from the top."""
    if not content or len(content) != content[0] + 1 or _MOVES_AS_TEXT.fullmatch(content):
        return False
    cells = [byte for byte in content[1:] if byte != _POS_PASS]
    return len(set(cells)) == len(cells) and max(cells, default=0) < SIZE * SIZE


def read_pos(content: bytes) -> GameTree:
    moves = (None if n == _POS_PASS else Cell(n % SIZE, SIZE - 1 - n // SIZE) for n in content[1:])
    return GameTree.of_moves(moves, SIZE)


def is_lib(content: bytes) -> bool:
    """The oldest have no header, and start with the move h8."""
    return content.startswith(_SIGNATURE) or (content.startswith(b"\x78") and b"\0" in content)


def read_lib(content: bytes) -> GameTree:
    """The nodes come depth first."""
    tree = GameTree(SIZE)
    parent, colour, has_leaves = tree.root, Colour.BLACK, False
    forks: list[tuple[Node, Colour]] = []
    texts: list[tuple[Node, Move, bytes]] = []  # a comment, or with a cell its label
    for number, (move, flags, comment, label) in enumerate(_nodes(content)):
        if number > NODE_LIMIT:
            raise InputError(
                gettext("a library may have {limit} moves").format(limit=f"{NODE_LIMIT:,}")
            )
        if flags & _HAS_SIBLING:
            forks.append((parent, colour))
        if label and move:
            texts.append((parent, move, label))
        if number == 0 and move is None:
            node = tree.root
        elif flags & _ONLY_LABEL:
            node = Node()  # no part of the tree, and nor is anything below it
        else:
            node, colour = parent.add(Node(colour, move)), colour.other
        if comment:
            texts.append((node, None, comment))
        if flags & _MARKED:
            node.properties["HO"] = ["1"]
        has_leaves = has_leaves or bool(flags & _IS_LEAF)
        parent, colour = forks.pop() if flags & _IS_LEAF and forks else (node, colour)
    # A branch that was saved alone has flags for siblings that aren't there, and may have no leaf.
    if has_leaves and not flags & _IS_LEAF:
        raise InputError(gettext("the library breaks off in the middle of a variation"))
    _add_texts(texts)
    return tree


def _nodes(content: bytes) -> Iterator[tuple[Move, int, bytes, bytes]]:
    """Each one's move, flags, comment and label."""
    file = io.BytesIO(content)

    def take(size: int) -> bytes:
        if len(piece := file.read(size)) < size:
            raise InputError(
                gettext("the library breaks off at byte {byte}").format(byte=len(content))
            )
        return piece

    def text(pattern: re.Pattern[bytes]) -> bytes:
        found = pattern.match(content, file.tell())
        length = len(found[0]) if found else len(content)
        take(length + length % 2)
        return found[1] if found else b""

    if content.startswith(_SIGNATURE) and (version := tuple(take(_HEADER_SIZE)[8:10])) > _NEWEST:
        raise InputError(
            gettext("the library is of version {major}.{minor}; 3.4 is the last known").format(
                major=version[0], minor=version[1]
            )
        )
    while file.tell() < len(content):
        cell, flags = take(2)
        row, column = divmod(cell, 16)
        if cell and not (column and row < SIZE):
            raise InputError(
                gettext("the library is damaged at byte {byte}").format(byte=file.tell() - 1)
            )
        has_label = flags & _EXTENDED and take(2)[1] & _LABEL
        if flags & _OLD_COMMENT:
            letters = (_OLD_LETTERS.get(n & 0x7F, chr(n & 0x7F)) for n in text(_OLD_TEXT))
            comment = "".join(letters).replace("\0", "").encode()
        else:
            comment = text(_TEXT) if flags & _COMMENT else b""
        move = Cell(column - 1, SIZE - 1 - row) if cell else None
        yield move, flags, comment, text(_TEXT) if has_label else b""


def _add_texts(texts: list[tuple[Node, Move, bytes]]) -> None:
    """They are in their author's code page, which shows best in all of them together."""
    together = b"\n\x01".join(text.replace(b"\x01", b"") for _, _, text in texts)
    decoded = decode(together, GAME_ENCODINGS).split("\n\x01")
    for (node, cell, _), text in zip(texts, decoded, strict=False):
        if cell:
            node.properties.setdefault("LB", []).append(f"{point_name(cell, SIZE)}:{escaped(text)}")
        else:  # a backspace ends its first line
            node.comment = re.sub(r"\r\n|\x08", "\n", text).strip("\n")
