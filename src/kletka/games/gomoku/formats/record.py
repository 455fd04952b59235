"""What a reader finds in a text, before any rule is applied to it."""

import re
from dataclasses import dataclass, field
from itertools import zip_longest

from kletka.errors import InputError
from kletka.games.gomoku.formats.tree import GameTree
from kletka.games.gomoku.rules import Cell, Colour, Rule, Rules, point_of
from kletka.translation import gettext

Move = Cell | None
Entry = tuple[Move, str]  # a move, and the start of a message about it, such as "line 3: "

# By the names that programs write, and by Gomocup's codes.
RULE_NAMES = {
    Rule.RENJU: r".*(renju|[连連]珠|р[еэ]ндзю|rif\b|taraguchi|soosyrv|yamaguchi).*|[24]",
    Rule.STANDARD: r".*(standard|exact).*|1",
    Rule.FREESTYLE: r".*free.*|gomoku|五子棋|fast.*|0|",
}


@dataclass
class Record:
    played: list[Entry] = field(default_factory=list)
    setup: tuple[list[Entry], list[Entry]] = field(default_factory=lambda: ([], []))
    turn: Colour | None = None  # after the setup
    size: int | None = None
    rule_name: str = ""
    tree: GameTree | None = None  # where the text may hold more than a line of moves

    def known_rule(self) -> Rule:
        for rule, pattern in RULE_NAMES.items():
            if re.fullmatch(pattern, self.rule_name.strip().lower()):
                return rule
        raise InputError(
            gettext("the rule {rule} is unknown; choose one with --rule").format(
                rule=repr(self.rule_name)
            )
        )

    def in_order(self, rules: Rules) -> list[Entry]:
        """The setup as alternating moves, with passes where a colour runs out; then the play."""
        black, white = self.setup
        turn = self.turn
        if turn is None:
            if len(black) - len(white) not in (0, 1):
                raise InputError(
                    gettext(
                        "with {black} black and {white} white stones, it is unclear who moves; "
                        "add a line `black to move` or `white to move` (in SGF, PL)"
                    ).format(black=len(black), white=len(white))
                )
            turn = Colour(len(black) - len(white))
        passing: Entry = (None, "")
        pairs = zip_longest(_innocent_last(black, white, rules), white, fillvalue=passing)
        entries = [entry for pair in pairs for entry in pair]
        if turn is Colour.WHITE:
            entries = entries[:-1] if len(black) > len(white) else [*entries, passing]
        return entries + self.played


def _innocent_last(black: list[Entry], white: list[Entry], rules: Rules) -> list[Entry]:
    """A setup has no last move, so it must not end on one that would be a foul."""
    if not all(cell and max(cell) < rules.size and min(cell) >= 0 for cell, _ in black + white):
        return black
    own, others = (sum({1 << point_of(c) for c, _ in side if c}) for side in (black, white))

    def is_innocent(entry: Entry) -> bool:
        point = point_of(entry[0] or Cell(0, 0))
        return not rules.foul(Colour.BLACK, own ^ 1 << point, others, point)

    return sorted(black, key=is_innocent)


def numbered_lines(text: str) -> list[tuple[str, str]]:
    """The lines that aren't blank or a `#` comment, each after the start of a message about it."""
    lines = text.splitlines()
    return [
        (gettext("line {line}: ").format(line=number) if len(lines) > 1 else "", line.strip())
        for number, line in enumerate(lines, 1)
        if line.strip() and not line.lstrip().startswith("#")
    ]
