"""SGF's grammar: brackets, nodes and properties, with no regard to what they mean."""

import re
from collections.abc import Iterator

from kletka.errors import InputError
from kletka.games.gomoku.formats.tree import NODE_LIMIT, Node
from kletka.translation import gettext

START = re.compile(r"\(\s*+;")
# A value that is left open runs to the end, or each later opening would be read that far again.
VALUE = re.compile(r"\[((?:[^\\\]]++|\\.?)*+)(?:\]|\Z)", re.DOTALL)

# The ORC server lists Renju's other fifth moves as `5A`, which the grammar doesn't allow.
_TOKEN = re.compile(
    rf"\s*+(?:(?P<mark>[;()])|(?P<name>5A|[A-Za-z]{{1,64}}+)(?P<values>(?:\s*+{VALUE.pattern})++))",
    re.DOTALL,
)
_MAY_FOLLOW = {"": ("(",), "(": (";",), ";": (";", "(", ")", None), ")": ("(", ")")}
_STRAY_MOVE = re.compile(r";\s*+[BW]\s*+\[")


def tokens(text: str, start: int) -> Iterator[re.Match[str]]:
    """Those of the game that starts here, up to its end or to where it is damaged."""
    depth = 0
    while token := _TOKEN.match(text, start):
        yield token
        start = token.end()
        depth += (token["mark"] == "(") - (token["mark"] == ")")
        if not depth:
            return


def split(text: str) -> Iterator[tuple[int, str]]:
    """Each game of a collection with what follows it, after the number of its first line."""
    game = START.search(text)
    line = 1 + text.count("\n", 0, game.start() if game else 0)
    while game:
        start, end = game.start(), max(token.end() for token in tokens(text, game.start()))
        game = START.search(text, end)
        piece = text[start : game.start() if game else len(text)]
        yield line, piece
        line += piece.count("\n")


def parse(text: str) -> Node:
    """The root of the text's one game. Everything is left in the nodes' `properties`."""
    above_root = node = Node()
    opened: list[Node] = []
    end = first.start() if (first := START.search(text)) else 0
    last_mark, count = "", 0
    for token in tokens(text, end):
        mark = token["mark"]
        if mark not in _MAY_FOLLOW[last_mark]:
            break
        end, last_mark = token.end(), mark or last_mark
        if mark == "(":
            opened.append(node)
        elif mark == ")":
            node = opened.pop()
        elif mark == ";":
            if (count := count + 1) > NODE_LIMIT:
                raise InputError(
                    gettext("a game may have {limit} moves, with its variations").format(
                        limit=f"{NODE_LIMIT:,}"
                    )
                )
            node = node.add(Node())
        else:
            values = VALUE.findall(token["values"])
            node.properties.setdefault(_name(token["name"]), []).extend(values)
    if not opened and START.search(text, end):
        raise InputError(gettext("expected one position, but the SGF holds several games"))
    if opened or not count or _STRAY_MOVE.search(text, end):
        line = text.count("\n", 0, end) + 1
        raise InputError(
            gettext("the SGF breaks off or is damaged in its line {line}").format(line=line)
        )
    return above_root.children[0]


def _name(written: str) -> str:
    """Before FF[4], `AB` could be spelled `AddBlack`."""
    if written.isupper():
        return "FIFTH" if written == "5A" else written
    return re.sub("[a-z]", "", written) or written.upper()


def escaped(text: str) -> str:
    return text.replace("\\", "\\\\").replace("]", "\\]")


def unescaped(value: str) -> str:
    """A backslash takes the next character as it is, but removes a line break."""
    lines = re.sub(r"\r\n?|\n\r", "\n", value)
    return re.sub(r"\\\n|\\(.)", r"\1", lines)
