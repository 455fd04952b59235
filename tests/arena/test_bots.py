import os
from pathlib import Path

import pytest

from kletka.errors import InputError
from kletka.game.bots import Kind, find_bots
from kletka.games.battleship.game import Battleship


@pytest.fixture
def find(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "class").mkdir()
    for name in ("b.C++", "a.py", "notes.txt", "._a.cpp", "x=y.CPP"):
        (tmp_path / "class" / name).write_text(name)
    return lambda *specs: find_bots(specs, Battleship().builtin)


def names(bots):
    return [bot.name for bot in bots]


def test_a_folder_gives_its_modules_in_order(find):
    assert [(bot.name, bot.kind) for bot in find("class")] == [
        ("a", Kind.PYTHON),
        ("b", Kind.CPP),
        ("x=y", Kind.CPP),
    ]
    assert names(find("7b=class")) == ["7b/a", "7b/b", "7b/x=y"]


def test_a_label_renames_any_bot(find):
    specs = ("one=class/a.py", "class/x=y.CPP", "два=builtin:sample", "three=cmd:cat --a=b")
    assert names(find(*specs)) == ["one", "x=y", "два", "three"]
    assert names(find("cmd:cat --a=b", "cmd:python3 -u class/a.py")) == ["cat", "a"]


def test_a_name_cannot_steer_the_terminal(find):
    assert names(find("\x1b[2J\n=class/a.py")) == [r"\x1b[2J\n"]


def test_a_file_name_from_an_old_archive_is_readable(find, tmp_path):
    name = os.fsdecode("Василий Иванов.cpp".encode("cp1251"))
    (tmp_path / name).write_text("")
    assert names(find(name)) == ["Василий Иванов"]


def test_what_a_folder_leaves_out_is_named(find, caplog):
    find("class")
    assert caplog.messages == ["class: not bots, so left out: notes.txt"]


@pytest.mark.parametrize(
    ("specs", "message"),
    [
        (["gone.cpp"], "gone.cpp: no such file"),
        (["x" * 5000], "no such file"),
        (["class/notes.txt"], "not in a language that `kletka languages` lists"),
        (["."], "has no bots"),
        (["builtin:nobody"], "there are .*sample"),
        (["cmd:"], "needs a command"),
        (["cmd:'open"], "No closing quotation"),
        (["cmd:no-such-program"], "no such program"),
        (["cmd:class/a.py"], "not executable"),
        (["cmd:python3 gone.py"], "gone.py: no such file"),
        (["class", "class/a.py"], "2 bots are named a; rename one"),
    ],
)
def test_a_bad_bot_is_explained(find, specs, message):
    with pytest.raises(InputError, match=message):
        find(*specs)


def test_a_folder_that_cannot_be_listed_is_bad_input(find, monkeypatch):
    def refuse(path):  # root is refused nothing
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(Path, "iterdir", refuse)
    with pytest.raises(InputError, match="class: Permission denied"):
        find("class")


def test_a_commands_files_are_part_of_what_it_is(find, tmp_path):
    (before,) = find("cmd:python3 class/a.py")
    before.require_unchanged()
    (tmp_path / "class/a.py").write_text("changed")
    os.utime(tmp_path / "class/a.py", (1, 1))
    assert find("cmd:python3 class/a.py")[0].source != before.source
    with pytest.raises(InputError, match="changed while a was playing"):
        before.require_unchanged()
