from xml.etree import ElementTree

import numpy as np
import pytest

from kletka.errors import InputError
from kletka.gomoku import Cell, Colour, Position, Rule
from tests.gomoku.test_formats import DIAGRAM


def test_a_position_is_played_taken_back_and_drawn():
    position = Position(["c3", Cell(3, 3)], size=5)
    position.push("B2")
    assert str(position).split() == DIAGRAM.split()
    assert (position.stone_at("d4"), position.stone_at("a1")) == (Colour.WHITE, None)
    assert " 1 1 . . . 2" in position.diagram([Cell(0, 0), Cell(4, 0)])
    assert len(ElementTree.fromstring(position._repr_svg_()).findall("{*}circle")) == 3
    assert (position.pop(), position.turn, len(position.legal_moves())) == ((1, 1), 0, 23)


def test_black_is_told_from_nobody_by_a_plain_if():
    position = Position("a1b1a2b2a3b3a4b4a5")
    assert [bool(position.stone_at(cell)) for cell in ("a1", "b1", "c1")] == [True, True, False]
    assert position.winner()


def test_a_move_is_understood_in_every_form_wherever_one_is_taken():
    position = Position([np.array([14, 14]), (0, 1), "C3"], rule="Renju")
    assert (position.pos(), position.rule) == ("o15a2c3", Rule.RENJU)
    assert position.stone_at("o15") is Colour.BLACK
    assert Cell.parse("H8") in position.legal_moves()
    for draw in (position.diagram, position.svg):
        assert draw("h8 i9") == draw(["h8", (8, 8)]) == draw([Cell(7, 7), Cell(8, 8)]) != draw()


@pytest.mark.parametrize("move", [7, (7,), (7.0, 7.0), "h", ("h", 8)])
def test_what_is_no_move_is_refused_in_words(move):
    with pytest.raises(InputError, match="move 1: expected a cell such as h8"):
        Position().push(move)


def test_a_copy_goes_its_own_way():
    position = Position("h8")
    position.copy().push("a1")
    position.copy().pop()
    assert (position, position.pos()) == (Position("h8"), "h8")
