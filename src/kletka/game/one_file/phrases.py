"""What is said of a game of one file."""

from kletka.messages import Phrase

AT_MOVE = Phrase("at-move", "move {move}: {fault}")
NOT_LEGAL = Phrase("not-legal", "answered {answer}, which is not a legal move ({legal})")
NOT_A_MOVE = Phrase("not-a-move", "makemove returned {answer}, not one of the moves")
