"""What is said of Battleship games."""

from kletka.messages import Phrase

AT_SHOT = Phrase("at-shot", "shot {shot}: {fault}")
BAD_SHOT = Phrase("bad-shot", "shot {shot} {fault}")
SHOT_REPEATED = Phrase("shot-repeated", "repeats {cell} (first fired as shot {first})")
SHOT_OFF_FIELD = Phrase("shot-off-field", "is off the field: row {row}, column {column}")
SHOT_UNREADABLE = Phrase("shot-unreadable", "is {answer}, not a row and a column")
SHOT_NOT_A_PAIR = Phrase("shot-not-a-pair", "is {answer}; makemove must return (row, column)")
SHOT_NOT_SET = Phrase("shot-not-set", "is missing: makemove must set r and c")  # from protocol.h

FIELD_UNREADABLE = Phrase("field-unreadable", "answered {answer}, not 100 cells on one line")
FIELD_NOT_ROWS = Phrase("field-not-rows", "init returned {answer}, not ten rows of ten characters")
STRAY_MARK = Phrase("stray-mark", "{cell} holds {mark}; each cell must be '.' or '#'")
BENT_SHIP = Phrase("bent-ship", "{cells} are not a straight ship: it bends, or ships touch")
CORNER_TOUCH = Phrase("corner-touch", "{cell} touches {other} at a corner")
LONG_SHIP = Phrase("long-ship", "{ships}: {decks} decks in a row, but the longest ship has 4")
TOO_MANY_SHIPS = Phrase("too-many-ships", "too many {kind}: {count} instead of {wanted} ({ships})")
TOO_FEW_SHIPS = Phrase("too-few-ships", "too few {kind}: {count} instead of {wanted} ({ships})")
NO_SUCH_SHIPS = Phrase("no-such-ships", "too few {kind}: 0 instead of {wanted}")
SHIP_KINDS = {
    1: Phrase("one-deckers", "one-deckers"),
    2: Phrase("two-deckers", "two-deckers"),
    3: Phrase("three-deckers", "three-deckers"),
    4: Phrase("four-deckers", "four-deckers"),
}
WRONG_INTERFACE = Phrase(
    "wrong-interface",
    "a module must define `void init(tfield &field)`, where tfield is char[10][10], and "
    "`void makemove(char result, int m, tmove moves[], int &r, int &c)`",
)
