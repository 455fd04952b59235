import re
import subprocess
import sys
from argparse import ArgumentParser
from importlib import import_module
from pathlib import Path

import pytest

from kletka.cli import commands
from kletka.messages import Message, Phrase, joined
from kletka.report.html.sentences import translations
from kletka.translation import in_language
from tests.game.games import nim
from tests.modules import cpp_source, python_source

ROOT = Path(__file__).parents[1]


def test_every_sentence_has_its_russian_and_none_is_left_over():
    check = [sys.executable, ROOT / "scripts/update-translations", "--check"]
    assert subprocess.run(check, capture_output=True, text=True).stderr == ""


def test_a_scripts_sentences_are_literals_and_reach_it_with_their_plurals():
    script = """tn(
        "{n} game", "{n} games", n); t("Black"); tc("a stone", "Black"); list.at(x); t("No such")"""
    assert translations(script)["ru"] == {
        "{n} game": {
            "one": "{n} партия",
            "few": "{n} партии",
            "many": "{n} партий",
            "other": "{n} партии",
        },
        "Black": "Чёрные",
        "a stone|Black": "Чёрный",
        "No such": "No such",
    }
    with pytest.raises(ValueError, match="not a literal"):
        translations("t(isBlack ? 'Black' : 'White')")


def test_every_code_that_a_host_reports_has_a_phrase():
    sources = "".join(path.read_text() for path in (ROOT / "src").rglob("*.py"))
    hosts = [
        *ROOT.glob("src/**/*host*.cpp"),
        *ROOT.glob("src/**/*launcher.cpp"),
        *ROOT.glob("src/**/runtime.h"),
    ]
    codes = [
        code
        for host in hosts
        for code in re.findall(r'(?:fail\("|"!)\w+ ([\w-]+)', host.read_text())
    ]
    assert len(codes) > 10
    assert [code for code in codes if not re.search(rf'Phrase\(\s*"{code}"', sources)] == []


def test_a_message_survives_storing_and_its_values_stay_text():
    message = joined([Phrase("at-move", "move {move}: {fault}")(move=3, fault="{move} %s")])
    stored = Message.from_json(message.as_json())
    assert (stored.text("en"), stored.text("ru")) == ("move 3: {move} %s", "ход 3: {move} %s")
    assert str(Message("from-the-future", {"cell": "e4"})) == "from-the-future e4"


@pytest.mark.parametrize(
    ("name", "source", "expected"),
    [
        ("м.cpp", cpp_source(), "ПРОЙДЕНО"),
        ("м.cpp", cpp_source(init="field[1][8] = '#';"), "a7 и b8 касаются углами"),
        ("м.cpp", cpp_source(after="if (n == 9) c = 2;"), "выстрел 9 повторяет a2"),
        ("м.cpp", "//" + "." * 50_000, "больше допустимых 40 КБ"),
        ("м.py", python_source(move="return 10, 0"), "за пределами поля"),
        ("м.py", "def makemove(p, s): return 7, 7", "уже занята"),
    ],
    ids=["passed", "fleet", "repeat", "size", "off", "gomoku"],
)
def test_a_russian_entrant_reads_no_english(kletka, tmp_path, monkeypatch, name, source, expected):
    monkeypatch.setenv("LANGUAGE", "ru")
    (tmp_path / name).write_text(source)
    shown = kletka("check", name, "--games=2", cwd=tmp_path).stdout
    assert expected in shown
    if len(source) < 40_000:
        game = "gomoku" if "7, 7" in source else "battleship"
        done = kletka("tournament", game, name, "б=builtin:random", "--out=к", cwd=tmp_path)
        shown += done.stdout + done.stderr + kletka("replay", "к", 1, cwd=tmp_path).stdout
    own = re.sub(r"kletka .*|builtin:random|freestyle", "", shown)
    assert re.findall(r"\b[A-Za-z]{3,}\b", own) == []


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("--help", "проверить бота перед отправкой"),
        ("check --help", "процессорное время каждому игроку"),
        ("check builtin:random --games 0", "нужно целое число от 1"),
        ("tournament reversi builtin:random", "нужны хотя бы два бота"),
        ("starter шашки", "нет игры 'шашки'"),
        ("contest close nowhere", "здесь нет конкурса"),
        ("replay", "ошибка: не хватает аргументов: DIR, GAME"),
        ("gomoku solve --help", "глубина поиска"),
        ("tournament reversi builtin:random builtin:easy --cluster=x", "укажите планировщик"),
    ],
)
def test_help_and_refusals_are_in_russian_too(kletka, monkeypatch, command, expected):
    monkeypatch.setenv("LANGUAGE", "ru")
    done = kletka(*command.split())
    assert expected in " ".join((done.stdout + done.stderr).split())


def test_every_commands_help_is_in_russian():
    for command, (module, _line) in commands().items():
        (parser := ArgumentParser()).set_defaults(words=[command])
        with in_language("ru"):
            import_module(module).configure(parser)
        lines = [action.help for action in parser._actions[1:] if action.help]
        assert [line for line in lines if re.search("^[a-z :]+$|default:", line)] == []


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("", "", "ПРОЙДЕНО. Случайных партий в nim.py: 100."),
        ("return state[1]", "return 2", "nim.py:23: turn вернул 2, а должен вернуть 0 или 1"),
        # Only the replay in the sandbox finds this one.
        ("return state[1]", "return int('game_' in self.__module__)", "при повторе партии; берите"),
    ],
    ids=["passed", "value", "replay"],
)
def test_a_russian_author_is_told_of_a_games_mistakes_in_russian(
    kletka, tmp_path, monkeypatch, old, new, expected
):
    monkeypatch.setenv("LANGUAGE", "ru")
    assert expected in kletka("check", nim(tmp_path, old, new)).stdout
