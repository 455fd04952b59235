import pytest

from kletka.errors import InputError
from kletka.games.battleship.grid import FIELD_MARKS, draw_grid, read_grid
from tests.modules import FLEET, ROWS

LABELLED = "  0123456789\n" + "".join(f"{'abcdefghij'[i]} {row}\n" for i, row in enumerate(ROWS))


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "field.txt"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_grid(str(path), FIELD_MARKS)

    return read


@pytest.mark.parametrize(
    "content",
    [
        "\n".join(ROWS),
        LABELLED.upper(),
        LABELLED.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        LABELLED.replace("\n", "\r").encode("utf-16"),
        f"Мой флот...\n----------\n{LABELLED}\nby Vasya\n\x1a".encode("cp1251"),
        "\n".join(";".join(f'"{cell}"' for cell in row) for row in ROWS),
        "\n".join(f"{i:>2}|" + "\t".join(row) + "|" for i, row in enumerate(ROWS, 1)),
        "\n".join(f"{i}. {row}" for i, row in enumerate(ROWS, 1)),
        "\n".join(f"{label}) {row}" for label, row in zip("АБВГДЕЖЗИК", ROWS, strict=True)),
        LABELLED.replace("...", "…"),
        f"### Game 1 ###\n# My fleet\n{LABELLED}",
        FLEET,
        "\n".join(draw_grid(FLEET, [0, 99])),
    ],
)
def test_a_field_reads_the_same_however_it_was_typed(read, content):
    assert read(content) == FLEET


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (LABELLED.replace("e ##.", "e ##"), "line 6: row e has 9 cells"),
        (LABELLED.replace("e ##", "e #X"), "line 6: 'x' is not a cell"),
        (LABELLED.replace("e ##........", "e ##00000000"), "line 6: '0' is not a cell"),
        (LABELLED.replace("e ##", "f ##"), "line 6: row e belongs here, not 'f'"),
        (LABELLED.replace("a ####.###", "a ****.***"), "line 2: '.' is not a cell"),
        (LABELLED + ROWS[0], "line 12: an eleventh row"),
        ("\n".join(ROWS[:9]), "line 9: the field ends after 9 rows"),
        ("", "line 1: the field ends after 0 rows"),
        (LABELLED.encode("utf-16-le"), "line 1: this is not plain text"),
        ("." * (2 << 20), "larger than the limit"),
    ],
    ids=lambda value: value[:20],
)
def test_an_unreadable_field_gets_the_cause_and_the_line(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_the_command_exits_by_its_verdict(kletka):
    assert kletka("battleship", "check", stdin=LABELLED).returncode == 0
    illegal = kletka("battleship", "check", stdin=LABELLED.replace("b ..........", "b ........#."))
    assert illegal.returncode == 1
    assert "a7 touches b8" in illegal.stdout
    assert "b  .  .  .  .  .  .  .  . [#] ." in illegal.stdout
    assert kletka("battleship", "check", stdin="what?").returncode == 2
    assert kletka("battleship", "check", "no-such-file").returncode == 2
