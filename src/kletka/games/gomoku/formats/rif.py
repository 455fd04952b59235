"""The RIF database of renju.net: XML with tables of rules, players and tournaments, then games."""

import io
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from kletka.errors import InputError
from kletka.games.gomoku.formats import movelist
from kletka.games.gomoku.formats.record import Record
from kletka.games.gomoku.formats.sgf_syntax import escaped
from kletka.games.gomoku.formats.tree import GameTree
from kletka.translation import gettext

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

START = re.compile(r"<\?xml\b|<database\b")
SIZE = 15

# A game's attributes that refer to a row of a table, and that row's tag.
_REFERENCES = {"black": "player", "white": "player", "rule": "rule", "tournament": "tournament"}
_RESULTS = {"1": "B+", "0": "W+", "0.5": "0"}


def split(text: str) -> Iterator[tuple[str, str]]:
    """Each game's id, and a database of that game alone."""
    from xml.etree.ElementTree import tostring

    for game, rows in _games(text):
        parts = (tostring(element, "unicode") for element in (*rows.values(), game))
        yield game.get("id", "")[:20], f"<database>{''.join(parts)}</database>"
        game.clear()  # the whole database has over 100,000


def read(text: str) -> Record:
    games = _games(text)
    game, rows = next(games, (None, {}))
    if game is None or next(games, None):
        raise InputError(gettext("expected one position, but the database holds none or several"))
    names = {
        key: " ".join(f"{row.get('name', '')} {row.get('surname', '')}".split())
        for key, row in rows.items()
    }
    # Its rules are opening rules, of Renju unless they say otherwise.
    opening_rule = names.get("rule", "")
    rule_name = "standard" if opening_rule.lower().startswith("gomoku") else "renju"
    rule_name += f" ({opening_rule})" if opening_rule else ""
    moves = movelist.read_moves(" ".join(game.findtext("move", "").split()))
    players = names.get("black", ""), names.get("white", "")
    tree = GameTree.of_moves(moves, SIZE, rule_name, players)
    tree.root.comment = game.findtext("info", "").strip()
    details = {
        "EV": names.get("tournament"),
        "RO": game.get("round"),
        "RE": _RESULTS.get(game.get("bresult", "")),
        "GC": "; ".join(f"{key}: {game.get(key)}" for key in ("alt", "swap") if game.get(key)),
    }
    tree.root.properties = {name: [escaped(value)] for name, value in details.items() if value}
    return Record([(move, "") for move in moves], size=SIZE, rule_name=rule_name, tree=tree)


def _games(text: str) -> Iterator[tuple["Element", dict[str, "Element"]]]:
    """Each game, with the rows that it refers to."""
    from xml.etree.ElementTree import ParseError, iterparse  # slow to import

    if "<!ENTITY" in text:
        raise InputError(gettext("this XML defines entities, which a RIF database doesn't"))
    start = first.start() if (first := START.search(text)) else 0
    tables: dict[tuple[str, str | None], Element] = {}
    try:
        for _, element in iterparse(io.BytesIO(_as_utf8(text[start:]))):
            if element.tag in _REFERENCES.values():
                tables[element.tag, element.get("id")] = element
            elif element.tag == "game":
                keys = {name: (tag, element.get(name)) for name, tag in _REFERENCES.items()}
                yield element, {name: tables[key] for name, key in keys.items() if key in tables}
    except ParseError as error:
        line = error.position[0] + text.count("\n", 0, start)
        raise InputError(
            gettext("the XML breaks off or is damaged in its line {line}").format(line=line)
        ) from error


def _as_utf8(text: str) -> bytes:
    """Without the declaration, which may name the encoding that the text once had."""
    return re.sub(r"^<\?xml[^>\n]*>", "", text).encode(errors="replace")
