import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kletka.errors import InputError
from kletka.games.gomoku.formats.detect import split_positions
from kletka.gomoku import Cell, Colour, Position
from tests.gomoku.positions import RULES, scattered

DIAGRAM = """
    5 . . . . .
    4 . . . O .
    3 . . X . .
    2 . X . . .
    1 . . . . .
      a b c d e
"""


@pytest.mark.parametrize(
    "text",
    [
        "h8i9g10",
        "H8, I9, G10",
        " h8;i9\tg10\r\n",
        '\ufeff"h8-i9-g10"',
        "1. h8 i9 2. g10",
        "1.h8 2.i9 3.g10",
        "1. h8 i9\n\n2. g10\n",
        "# my game\n1) H8\n2) I9\n3) G10",
        "1. Н8 i9\n2. g10",  # a Russian Н
        "0,0, 1,1, -1,2",
        "(;FF[4]GM[4]SZ[15]C[a \\] (;trap];B[hh];W[ig](;B[gf])(;B[aa]))",
        "A title\r\n(;GM[4]\r\n;B[hh]\r\n;W[ig];B[gf])",
        "(;\nGM[5]FF[4]\n5A[hj][ij]\nSZ[15]KM[5.5]\n\n;B[hh];W[ig]C[\n hi\n]\n;B[gf]\n;)\n\n---",
        "(;GaMe[4];Black[hh];C[no move here];w[ig];B[gf])",
        '<?xml version="1.0"?><database><game><move>h8 i9\ng10</move></game></database>',
        "Piskvorky 15x15, 11:11, 0\r\n8,8,0\r\n9,9,15\r\n7,10,0\r\n1a.zip\r\nb.zip\r\n-1\r\n",
    ],
)
def test_one_game_in_every_spelling(text):
    [(_, found)] = split_positions(text.removeprefix("\ufeff"))
    assert Position.parse(found).pos() == Position.parse(text).pos() == "h8i9g10"


@pytest.mark.parametrize(
    "text",
    [
        DIAGRAM,
        DIAGRAM.lower().replace(" ", ""),
        "Problem 1\n" + DIAGRAM + "White to move",
        "\n".join(reversed(DIAGRAM.splitlines())),
        "+-----+\n|.....|\n|...○.|\n|..●..|\n|.●...|\n|.....|\n+-----+",
        DIAGRAM.translate(str.maketrans("XO", "ox")) + "o is black",
        "(;GM[4]SZ[5]AB[bd][cc]AW[db])",
    ],
)
def test_one_setup_in_every_spelling(text):
    [(_, found)] = split_positions(text)
    assert Position.parse(found) == Position("b2d4c3", size=5)


EVEN = DIAGRAM.replace("2 . X", "2 . .")


@pytest.mark.parametrize(
    "caption",
    [
        *("White to move", "WHITE TO PLAY AND WIN.", "White’s move", "white's turn", "White first"),
        *("To move: white", "Turn: White", "White plays and wins", "Problem 3 (white to win)"),
        *("O to move", "○ to play", "X = black, O = white. White next", "White (O) to move"),
        *("ход белых", "Ход: белые", "Белые начинают и выигрывают", "Ходят нолики", "хід білих"),
        *("白先", "白番", "轮到白方", "백 차례", "Weiß am Zug", "# white to move"),
        "Black has just played c3. White to move; after black moves, count again",
        "White to move, black to win",
        "Black: O. Ivanov\nWhite: X. Li\nwhite moves",
    ],
)
def test_a_caption_that_gives_white_the_move_is_obeyed(caption):
    for text in (f"{caption}\n{EVEN}", f"{EVEN}{caption}"):
        position = Position.parse(text)
        assert (position.turn, position.stone_at("c3")) == (Colour.WHITE, Colour.BLACK)


@pytest.mark.parametrize(
    "caption", ["Ход чёрных", "ход черных", "黑先", "X's turn", "Black's move"]
)
def test_a_caption_that_gives_black_the_move_is_obeyed(caption):
    assert Position.parse(DIAGRAM + caption).turn is Colour.BLACK


@pytest.mark.parametrize("legend", ["O is black", "black: O", "X - белые", "White (X), black (O)"])
def test_a_legend_swaps_the_marks(legend):
    assert Position.parse(EVEN + legend).stone_at("c3") is Colour.WHITE
    assert Position.parse(f"{EVEN}{legend}\nX to move").turn is Colour.WHITE


@pytest.mark.parametrize(
    "caption",
    [
        *("White", "White wins", "white moved last", "It is not white's turn", "After white moves"),
        *("последний ход белых", "Выигрыш белых", "白胜", "White: VCF", "White's move was d4"),
        *("Refute White's move", "Как ответить на ход белых?", "Ход белых сделан"),
        *("White moves d4", "White's turn is over"),
        "Black to move. White to move",
    ],
)
def test_a_caption_that_names_a_colour_in_any_other_way_is_refused(caption):
    with pytest.raises(InputError, match=r"line 8: the caption .* write `black to move` or"):
        Position.parse(EVEN + caption)


@pytest.mark.parametrize(
    "caption", ["Black: Ann, White: Bob", "Белов — Чернов", "Крестики-нолики", "X is black"]
)
def test_players_and_titles_leave_the_turn_to_the_stones(caption):
    assert Position.parse(EVEN + caption).turn is Colour.BLACK
    assert Position.parse(DIAGRAM + caption).turn is Colour.WHITE


def test_a_setup_may_have_any_numbers_of_stones():
    position = Position.parse("(;GM[4]AB[am:ao]AW[oa]PL[B])")
    assert (position.pos(), position.turn) == ("a1o15a2passa3pass", Colour.BLACK)


def test_a_file_brings_its_rule_and_size():
    position = Position.parse("(;GM[4]SZ[20]RU[Renju];B[tt])")
    assert (position.rule, position.size, position.pos()) == ("renju", 20, "t1")
    assert Position.parse("Piskvorky 15x15, 0:0, 0\n8,8,0\n-1\n1,Standard1").rule == "standard"
    assert Position.parse("(;GM[5];B[hh])").rule == "renju"
    assert Position.parse("(;GM[4]RU[Caro])", rule="standard").rule == "standard"


@pytest.mark.parametrize("rule", RULES)
def test_what_is_written_reads_back(rule):
    rng = random.Random(1)
    for size in (5, 9, 15, 20, 22):
        position = scattered(rng, rule, size, black=0.2, white=0.1)
        assert Position.parse(position.sgf()).moves == position.moves
        assert Position.parse(position.sgf()) == position
        assert Position.parse(position.pos(), rule=rule, size=size) == position
        assert Position.parse(f"{position}\n{position.turn} to move", rule=rule) == position
    assert Position.parse(Position("a1v22", size=22).psq()).moves == (Cell(0, 0), Cell(21, 21))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("h8i9h8", "move 3: h8 is already taken, by move 1"),
        ("h8p1", "move 2: p1 is off the 15×15 board"),
        ("h8a0", "move 2: .* is off the 15×15 board"),
        ("h8 ix9", "move 2: expected a cell such as h8, not 'ix9'"),
        ("h8i9g7h7 5 m13", "move 5: the number 5"),
        ("1. h8 i9 4. g7", "move 3: the number 4"),
        ("a1b1a2b2a3b3a4b4a5b5", "move 10: the game is already over: black made five with move 9"),
        ("0,0, 9,1", "move 2: the offset 9,1"),
        ("0,0, 1", "move 2: an offset needs both"),
        ("(;GM[4];B[hh]\n;W[i", "damaged in its line 2"),
        ("(;GM[4];B[hh];B[ii])", "move 2: black moves twice"),
        ("(;GM[4];B[hh];W[hh])", r"W\[hh\]: move 2: h8 is already taken"),
        ("(;GM[4];B[hh]C[sad :(]);W[ii])", "damaged in its line 1"),
        ("(;GM[4](;B[hh]);W[ii])", "damaged in its line 1"),
        ("(;GM[4];B[hp])", r"\[hp\] is off the 15×15 board"),
        ("(;GM[4];B[hh]W[ii])", "one node holds several moves"),
        ("(;GM[4]AB[hh]PL[x])", r"expected PL\[B\] or PL\[W\]"),
        ("(;GM[4];B[hh])(;GM[4];B[hh])", "holds several games"),
        ("Ann\nBob\n9,9,0\n9;x\n8,8,0", "line 4: expected a move"),
        ("Ann\nBob\n9,9,0\n20,0,0", "line 4: move 2: u1 is off the 20×20 board"),
        ("<database>\n<game><move>h8</game>", "damaged in its line 2"),
        ("<database><games/></database>", "none or several"),
        ('<?xml version="1.0"?><!DOCTYPE d [<!ENTITY e "h8">]><database/>', "defines entities"),
        ("(;GM[11];B[hh])", "another game"),
        ("(;GM[4]SZ[15:19])", "not the size of a square board"),
        ("(;GM[4]SZ[0])", "size must be from 5 to 22"),
        ("(;GM[4]RU[Caro])", "the rule 'Caro' is unknown"),
        ("(;GM[4]AB[aa][bb])", "unclear who moves"),
        ("Piskvorky 15x15, 0:0, 0\n8,8,0\n8;x\n7,7,0", "line 3: expected a move"),
        ("Piskvorky 15x15, 0:0, 0\n8,8,0\n16,1,0", "line 3: move 2: p1 is off"),
        (DIAGRAM.replace("X . .\n", "X .\n", 1), "line 4: "),
        (DIAGRAM.replace("O", "?"), "line 3: expected a row"),
        (DIAGRAM.translate(str.maketrans("XO", "OX")), "add a line `O is black`"),
        (DIAGRAM.replace("4", "7"), "not numbered in order"),
    ],
)
def test_bad_input_names_the_move_or_line(text, message):
    with pytest.raises(InputError, match=message):
        Position.parse(text)


@given(
    st.sampled_from(
        [DIAGRAM, "1. h8 i9 2. g10", "0,0, 1,1", "(;SZ[9]AB[aa]PL[W];W[bb])", Position("h8").psq()]
    ),
    st.integers(0, 80),
    st.integers(0, 3),
    st.text("()[];:,.-# \n019abxXOBW²٣", max_size=4),
)
def test_a_damaged_text_gives_a_position_or_a_message(text, at, cut, patch):
    try:
        for _, found in split_positions(text[:at] + patch + text[at + cut :]):
            assert Position.parse(found).size >= 5
    except InputError:
        pass
