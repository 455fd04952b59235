"""The words around a diagram: whose turn it is, and which mark is black."""

import re
from dataclasses import dataclass

from kletka.errors import InputError
from kletka.games.gomoku.rules import Colour
from kletka.translation import gettext

MARKS = ("xXхХ●@bB", "oOоО○wW")  # black's and white's, unless the caption says otherwise

_ENDINGS = "(?:ые|ых|ыми?|ый|ого|ому|ая|ую|ой)"
_NAMES = (
    rf"\b(?:blacks?|ч[её]рн{_ENDINGS}|чорн[іи]\w*|schwarz|noirs?|negras|černý|czarne)\b|[黑黒흑]",
    rf"\b(?:whites?|бел{_ENDINGS}|біл[іи]\w*|wei(?:ß|ss)|blancs?|blancas|bílý|białe)\b|[白백]",
)
_MARK_NAMES = (
    rf"(?<![\w'])(?:[{MARKS[0]}]|crosses|крестик\w*)(?!\w)",
    rf"(?<![\w'])(?:[{MARKS[1]}]|noughts|нолик\w*)(?!\w)",
)
_COLOUR, _MARK = "|".join(_NAMES), "|".join(_MARK_NAMES)
_SIDE = f"({_COLOUR}|{_MARK})"
_IS = r" ?(?:[-–—=:(]|\bis\b|\bare\b|\bэто\b) ?"

# `O is black` or `black: O`, but not `black: O. Ivanov`.
_LEGEND = re.compile(
    rf"(?P<mark>{_MARK}){_IS}(?P<colour>{_COLOUR})\)?"
    rf"|(?P<same_colour>{_COLOUR}){_IS}(?P<same_mark>{_MARK})(?!\. ?\w)\)?"
)
_PLAYER = re.compile(rf"({_COLOUR}) ?[-–—=:] ?\w|\(({_COLOUR})\)")
_TO_MOVE = re.compile(
    rf"{_SIDE}(?:'?s?)?[ :–—-]*(?:is |has )?"
    r"(?:to (?:move|play|go|start)|moves|turn|on (?:the )?move"
    r"|(?:plays|starts|begins|goes)(?= and| first| next|$)|(?:move|first|next)$"
    r"|ходят|ходит|начина[ею]т|на ходу|am zug|jouent|juegan|na tahu|[方棋の]?[先番走]|선|차례)"
    rf"|(?:\b(?:to (?:move|play)|turn|move|next)(?: ?[:=–—-]| is| of| for)"
    rf"|\b(?:ход|ходят|ходит|хід|начина[ею]т|очередь)(?: ?[:–—-]| за)?"
    rf"|trait aux|juegan(?: las)?|na tahu|轮到) ?{_SIDE}"
)
_TO_WIN = re.compile(rf"{_SIDE}(?:'s)? to win")
# With these, "white moves" tells of some other moment.
_NOT_NOW = re.compile(
    r"\b(?:last|previous|after|before|if|when|then|not|was|were|не|если|после\w*|предыдущ\w+|был)\b"
)
# So may "white's move", as in "refute white's move". It counts only if it stands alone.
_AMBIGUOUS = re.compile(r"(?<!to )\b(?:moves?|turn|ход)\b")
_MAY_PRECEDE = re.compile(r"(?:^|[\d:–—-]|\b(?:is|it's|now|сейчас|теперь)) ?$")
_MAY_FOLLOW = re.compile(r" ?(?:$|[:–—-]|(?:and|first|next|now|to|и)\b)")


@dataclass(frozen=True)
class Caption:
    turn: Colour | None
    marks: tuple[str, ...]  # black's, then white's


def read(lines: list[tuple[str, str]]) -> Caption:
    """A caption that names a colour is understood or refused. Each line comes after its place."""
    plain = [(place, " ".join(line.lower().replace("’", "'").split())) for place, line in lines]
    swaps = {
        _index(m["mark"] or m["same_mark"], _MARK_NAMES)
        != _index(m["colour"] or m["same_colour"], _NAMES)
        for _, line in plain
        for m in _LEGEND.finditer(line)
    }
    if len(swaps) > 1:
        raise InputError(
            gettext("the caption gives one mark both colours, or one colour both marks")
        )
    is_swapped = True in swaps
    turn = _turn(_TO_MOVE, plain, is_swapped) or _turn(_TO_WIN, plain, is_swapped)
    if turn is None:
        _refuse_other_colours([(place, _LEGEND.sub("", line)) for place, line in plain])
    return Caption(turn, MARKS[::-1] if is_swapped else MARKS)


def names_a_colour(text: str) -> bool:
    return bool(re.search(_COLOUR, text.lower()))


def _turn(phrase: re.Pattern[str], lines: list[tuple[str, str]], is_swapped: bool) -> Colour | None:
    turn = None
    for place, line in lines:
        in_colours = _LEGEND.sub(lambda m: m["colour"] or m["same_colour"], line)
        for clause in re.split(r" ?[.,;!?()\[\]\"] ?", in_colours):
            matches = () if _NOT_NOW.search(clause) else phrase.finditer(clause)
            for found in filter(_is_about_now, matches):
                side = found[found.lastindex or 0]
                is_mark = re.fullmatch(_MARK, side)
                said = _index(side, _MARK_NAMES) ^ is_swapped if is_mark else _index(side, _NAMES)
                if turn not in (None, said):
                    raise InputError(
                        place
                        + gettext(
                            "the caption gives the move to both sides; write `black to move` or "
                            "`white to move`"
                        )
                    )
                turn = Colour(said)
    return turn


def _is_about_now(found: re.Match[str]) -> bool:
    before = found.string[max(found.start() - 10, 0) : found.start()]
    stands_alone = _MAY_PRECEDE.search(before) and _MAY_FOLLOW.match(found.string, found.end())
    return bool(stands_alone or not _AMBIGUOUS.search(found[0]))


def _refuse_other_colours(lines: list[tuple[str, str]]) -> None:
    """Only the two players' names, as in `Black: Ann, White: Bob`, say nothing of the turn."""
    players = [m[1] or m[2] for _, line in lines for m in _PLAYER.finditer(line)]
    has_players = sorted(_index(name, _NAMES) for name in players) == [0, 1]
    for place, line in lines:
        if re.search(_COLOUR, _PLAYER.sub("", line) if has_players else line):
            raise InputError(
                place
                + gettext(
                    "the caption names a colour, but not whose turn it is; write `black to move` "
                    "or `white to move`"
                )
            )


def _index(word: str, names: tuple[str, str]) -> int:
    return 0 if re.fullmatch(names[0], word) else 1
