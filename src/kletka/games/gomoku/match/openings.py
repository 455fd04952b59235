"""Openings: read from a file, and dealt out so that each is played with both colours."""

from collections.abc import Sequence

from kletka.errors import InputError
from kletka.games.gomoku.formats.files import positions_in
from kletka.games.gomoku.main_line import read_main_line
from kletka.games.gomoku.openings import SHIPPED_NAME, shipped
from kletka.games.gomoku.rules import Cell, Rules
from kletka.text import read_bytes
from kletka.translation import gettext

Opening = tuple[Cell, ...]

FILE_LIMIT = 4 << 20
OPENING_LIMIT = 20_000


def read_openings(path: str, rules: Rules) -> tuple[Opening, ...]:
    content = read_bytes(str(shipped(rules)) if path == SHIPPED_NAME else path, FILE_LIMIT)
    try:
        texts = list(positions_in(content))
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
    if not 0 < len(texts) <= OPENING_LIMIT:
        raise InputError(f"{path}: it must hold from 1 to {OPENING_LIMIT:,} openings")
    return tuple(_opening(text, rules, f"{path}: {place}") for place, text in texts)


def _opening(text: str, rules: Rules, place: str) -> Opening:
    try:
        position = read_main_line(place, text, rules.rule, rules.size)
    except InputError as error:
        raise InputError(f"{place}{error}") from error
    if position.is_over():
        raise InputError(
            place + gettext("the game is already over: {ending}").format(ending=position.ending())
        )
    if None in position.moves:
        raise InputError(f"{place}black and white must take turns; the protocol has no pass")
    return tuple(filter(None, position.moves))


def opening_for(meeting: int, openings: Sequence[Opening], size: int) -> Opening:
    """Once all have been played they come round again, turned or mirrored."""
    if not openings:
        return ()
    lap, index = divmod(meeting // 2, len(openings))

    def turned(cell: Cell) -> Cell:
        x = size - 1 - cell.x if lap & 1 else cell.x
        y = size - 1 - cell.y if lap & 2 else cell.y
        return Cell(y, x) if lap & 4 else Cell(x, y)

    return tuple(map(turned, openings[index]))
