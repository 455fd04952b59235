"""What is said of Gomoku games."""

from kletka.messages import Phrase

AT_MOVE = Phrase("at-move", "move {move}: {fault}")
OFF_BOARD = Phrase("off-board", "{x},{y} is off the board")
CELL_TAKEN = Phrase("cell-taken", "{cell} is already taken, by move {first}")
FORBIDDEN = Phrase("forbidden", "{cell} is a forbidden {foul}")
FOULS = {
    "double three": Phrase("double-three", "double three"),
    "double four": Phrase("double-four", "double four"),
    "overline": Phrase("overline", "overline"),
}
BOARD_FULL = Phrase("board-full", "the board is full")
ONLY_FOULS = Phrase("only-fouls", "black has only forbidden cells, and white can't make five")
ADJUDICATED = Phrase("adjudicated", "adjudicated after {moves} moves")

REFUSED_START = Phrase("refused-start", "refused START: {answer}")
NO_START = Phrase("no-start", "didn't answer START with OK within {seconds} s")
REFUSED_MOVE = Phrase("refused-move", "answered {answer} instead of a move")
LATE_FOR_MOVE = Phrase("late-for-move", "ran out of its time for the move")
LATE_FOR_MATCH = Phrase("late-for-match", "ran out of its time for the match")
LAST_WORDS = Phrase("last-words", "{fault}; its last words were {answer}")
NOT_THREE_STONES = Phrase("not-three-stones", "Swap2 begins with three stones, not {count}")
NOT_A_FIRST_CHOICE = Phrase(
    "not-a-first-choice", "after three stones Swap2 takes SWAP, one stone or two, not {count}"
)
NOT_A_LAST_CHOICE = Phrase(
    "not-a-last-choice", "after five stones Swap2 takes SWAP or one stone, not {count}"
)
NOT_CELLS = Phrase("not-cells", "swap2 returned {answer}, not a list of up to three cells")
NOT_A_CELL = Phrase("not-a-cell", "makemove returned {answer}, not a cell such as 'h8' or (7, 7)")
