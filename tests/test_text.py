"""Whatever Russian a file or a program holds is shown as it was written."""

from dataclasses import replace

import pytest

from kletka.games.battleship.game import Battleship
from kletka.games.gomoku.game import Gomoku
from kletka.text import ENCODINGS, decode
from tests.modules import cpp, play, python

LINES = "".join(f"Выстрел номер {number} мимо, стреляю ещё раз\n" for number in range(9))


@pytest.mark.parametrize("encoding", [*ENCODINGS, "utf-8-sig", "utf-16"])
def test_an_unnamed_encoding_is_found(encoding):
    assert decode(LINES.encode(encoding)) == LINES


@pytest.mark.parametrize("text", ["я", "╔═╤═╗\n║▒│█║", "五子棋", "\ufffd\ufffd ход", "½ × ¼"])
def test_utf8_is_never_taken_for_anything_else(text):
    assert decode(text.encode()) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1251", "cp866"])
def test_a_cut_at_any_byte_spoils_only_the_letter_that_it_goes_through(encoding):
    content = LINES.encode(encoding)
    for cut in range(60, 130):
        head, tail = decode(content[:cut] + b"|" + content[-cut:]).split("|")
        assert LINES.startswith(head.removesuffix("\ufffd"))
        assert LINES.endswith(tail.removeprefix("\ufffd"))


def test_a_named_encoding_is_believed_unless_a_mark_says_otherwise():
    assert decode("五子棋".encode("gbk"), "GB2312") == "五子棋"
    assert decode("ход".encode("cp1251"), "utf-8") == "\ufffd" * 3
    assert decode("ход".encode("utf-16"), "cp1251") == "ход"


def test_long_output_stays_russian_though_its_middle_is_left_out():
    output = play(python('print("!" + "я" * 99_999)')).output[0]
    with pytest.raises(UnicodeDecodeError):
        output.decode()
    assert decode(output).startswith("!яяя")


@pytest.mark.parametrize("game", [Battleship, Gomoku])
@pytest.mark.parametrize("encoding", ["cp1251", "cp866"])
def test_a_compilers_message_shows_a_russian_name_beside_a_line_in_an_old_encoding(game, encoding):
    bot = cpp("int main() { oops; } // расставляю корабли по полю", encoding=encoding)
    message = str(game().prepare(replace(bot, file_name="Вася.cpp")))
    assert "Вася.cpp:1:" in message
    assert "// расставляю корабли по полю" in message
