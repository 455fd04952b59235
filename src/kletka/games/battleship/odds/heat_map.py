"""Shows odds in a terminal."""

from rich.console import Console
from rich.text import Text

from kletka.games.battleship.odds.board import UNKNOWN
from kletka.games.battleship.odds.counts import Odds
from kletka.games.battleship.rules import ROWS, SIZE, cell_name
from kletka.translation import gettext as _

# From the least likely cell to the most, each lighter than the last, so that hue isn't needed.
_SHADES = (
    *(f"bright_white on color({number})" for number in (17, 54, 90, 126, 167)),
    *(f"color(16) on color({number})" for number in (208, 214, 226)),
)


def show(odds: Odds) -> None:
    Console(soft_wrap=True).print(_heat_map(odds), _advice(odds), sep="\n", highlight=False)


def _heat_map(odds: Odds) -> Text:
    chances = [
        count
        for count, mark in zip(odds.decks, odds.board.cells, strict=True)
        if count and mark == UNKNOWN
    ]
    least, most = min(chances, default=0), max(chances, default=0)
    text = Text("  " + "".join(f"{column:4} " for column in range(SIZE)))
    for cell, (count, mark) in enumerate(zip(odds.decks, odds.board.cells, strict=True)):
        if cell % SIZE == 0:
            text.append(f"\n{ROWS[cell // SIZE]} ")
        if mark != UNKNOWN:
            text.append(f"{mark:>4} ", "bold")
        elif not count:
            text.append("   - ", "dim")
        else:
            label = _percent(count, odds.fleets)
            level = (count - least) / (most - least) if most > least else 1
            shade = _SHADES[round(level * (len(_SHADES) - 1))]
            text.append(f"[{label}]".rjust(5) if cell == odds.shot else f"{label:>4} ", shade)
    return text


def _advice(odds: Odds) -> str:
    if odds.shot is None:
        return _("The whole fleet is sunk.")
    agree = _("1 fleet agrees") if odds.fleets == 1 else _("{count} fleets agree")
    words = _("{agree}. A number is the chance of a deck, in percent.\nShoot at {cell} ({chance}).")
    return words.format(
        agree=agree.format(count=f"{odds.fleets:,}"),
        cell=cell_name(odds.shot),
        chance=f"{_percent(odds.decks[odds.shot], odds.fleets)}%",
    )


def _percent(count: int, fleets: int) -> str:
    """Only certainty reads 100."""
    if count == fleets:
        return "100"
    percent = round(100 * count / fleets)
    return "<1" if 100 * count < fleets else ">99" if percent == 100 else str(percent)
