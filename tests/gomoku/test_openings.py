from itertools import islice
from statistics import mean

import pytest

from kletka.errors import InputError
from kletka.games.gomoku.engine.balance import Balance
from kletka.games.gomoku.engine.limits import Limits
from kletka.games.gomoku.game import GAME
from kletka.games.gomoku.openings import generator, shipped
from kletka.games.gomoku.rules import Rule, Rules
from kletka.gomoku import Position, analyse
from tests.gomoku.positions import RULES

# Tournaments that were stored with a set go on only while it stays the same.
DIGESTS = {"freestyle": "0a971bb7ebd0", "standard": "2819de283733", "renju": "679f5eb46e28"}


def built_in(rule, size=15):
    return GAME.with_settings({"openings": "builtin:balanced", "rule": rule, "size": size})


@pytest.mark.parametrize("rule", RULES)
def test_each_rule_has_its_own_set_which_never_changes(rule):
    game = built_in(rule)
    assert game.settings()["openings"] == f"100 with digest {DIGESTS[rule]}"
    assert len({generator._least_form(opening, 15) for opening in game.openings}) == 100


def test_another_size_is_told_how_to_get_openings():
    with pytest.raises(InputError, match="kletka gomoku openings --rule renju --size 9 --count"):
        built_in("renju", 9)


def test_an_opening_is_known_again_when_mirrored_or_reordered():
    def form(moves):
        return generator._least_form(Position(moves).moves, 15)

    assert form("a1b3c1") == form("o3m2o1") != form("a1c1b3")


def test_an_opening_that_only_looks_even_is_left_out(monkeypatch):
    def found(moves):
        return Balance(Position(moves).moves, 0)

    even = "h11g10f9"
    drawn = iter([found("h8a1i8a3h9a5"), found(even)])
    monkeypatch.setattr(generator, "balance", lambda *_: next(drawn))
    monkeypatch.setattr(generator, "CHECK_LIMITS", Limits(max_node=10_000))
    monkeypatch.setattr(generator, "CHECK_TOLERANCE", 0.3)
    assert next(generator.balanced_openings(Rules(Rule.RENJU, 15))).pos() == even


def test_a_seed_decides_new_openings_and_they_are_even(monkeypatch):
    monkeypatch.setattr(generator, "CHECK_LIMITS", Limits(max_node=10_000))

    def made(seed):
        return list(islice(generator.balanced_openings(Rules(Rule.RENJU, 13), seed), 3))

    openings = made(1)
    assert [each.pos() for each in openings] == [each.pos() for each in made(1)]
    assert {(each.rule, each.size) for each in openings} == {(Rule.RENJU, 13)}
    assert mean(abs(analyse(each, time=0.2).lines[0].chance - 0.5) for each in openings) < 0.15


def test_the_generator_gives_up_when_nothing_is_even(monkeypatch):
    monkeypatch.setattr(generator, "TOLERANCE", -1)
    monkeypatch.setattr(generator, "MOST_FAILURES", 2)
    with pytest.raises(InputError, match="no more balanced openings"):
        next(generator.balanced_openings(Rules(Rule.FREESTYLE, 5), 0))


def test_the_command_prints_the_set_or_new_openings(kletka):
    printed = kletka("gomoku", "openings", "--rule", "Standard").stdout
    assert printed == shipped(Rules(Rule.STANDARD, 15)).read_text()
    (line,) = kletka("gomoku", "openings", "--size", 9, "--count", 1, "--seed", 0).stdout.split()
    assert 3 <= len(Position(line, size=9).moves) <= 8
    for words in (["--seed", 1], ["--size", 9], ["--count", 0], ["--size", 4, "--count", 1]):
        assert kletka("gomoku", "openings", *words).returncode == 2
