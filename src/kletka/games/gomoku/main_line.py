"""Reads a position for a command that has no use for a game's variations."""

import logging

from kletka.games.gomoku.formats.detect import read_record
from kletka.games.gomoku.position import Position, position_of
from kletka.games.gomoku.rules import Rule
from kletka.text import printable
from kletka.translation import gettext

_log = logging.getLogger(__name__)


def read_main_line(place: str, text: str, rule: Rule | str | None, size: int | None) -> Position:
    """Warns if there are other lines. `place` starts the warning."""
    return read_game(place, text, rule, size)[0]


def read_game(
    place: str, text: str, rule: Rule | str | None, size: int | None
) -> tuple[Position, int]:
    """The same, with the number of its first moves that stand for set-up stones."""
    record = read_record(text, size)
    position = position_of(record, rule, size)
    if record.tree and record.tree.has_variations():
        warning = gettext("it has variations; only the end of its main line is used")
        _log.warning(printable(f"kletka: {place}{warning}"))
    return position, len(position.moves) - len(record.played)
