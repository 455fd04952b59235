import pytest

from kletka.game.bots import source_bot
from kletka.games.battleship.game import Battleship
from kletka.languages.table import language_named
from kletka.sandbox import policy
from tests.faults.probes import DEEDS, PROBES, probes
from tests.judge.packages import FILES, judged, package, summary
from tests.modules import detail_of, python

CRASHES = {
    "c": "aborted",
    "pypy": "IndexError: list index out of range (line 19)",
    "java": "IndexOutOfBoundsException: Index 0 out of bounds for length 0 (solution.java:29)",
    "pascal": "EDivByZero",
    "javascript": "TypeError: Cannot read properties of undefined",
    "go": "panic: runtime error: index out of range",
    "rust": "index out of bounds",
}


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    with probes(tmp_path_factory.mktemp("private")) as sources:
        yield sources


@pytest.fixture(autouse=True)
def _short_sleep(monkeypatch):
    monkeypatch.setattr(policy, "SLEEP_GRACE", 0.2)


def seconds_for(deed):
    return 0.4 if deed in ("spin", "sleep") else 20


@pytest.mark.parametrize("key", PROBES)
def test_a_solution_gets_the_verdict_that_its_deed_has_in_cpp(sources, tmp_path, key):
    found = {}
    for number, deed in enumerate(DEEDS):
        problem = package(tmp_path, FILES, given=f"init {number}\n", answer="done")
        found[deed] = summary(judged(problem, sources[key], key, seconds=seconds_for(deed)))
    assert {d: said for d, said in found.items() if not said.startswith(DEEDS[d][0])} == {}
    assert CRASHES[key] in found["crash"]


@pytest.mark.parametrize("key", PROBES)
def test_a_bot_loses_for_the_reason_that_its_deed_has_in_cpp(sources, key):
    bot, wrong = source_bot("bot", language_named(key), sources[key], "bot"), {}
    for number, (deed, (_, reason)) in enumerate(DEEDS.items()):
        if (key, deed) == ("c", "recurse for ever"):
            reason = "crash"  # as for a whole program in C++, whose stack is 8 MB
        game = Battleship(seconds_for(deed), memory=64 << 20)
        outcome = game.play((bot, python(name="plain")), (number, 1))
        if outcome.faults[0].reason != reason or (reason == "fleet") != (
            "done" in detail_of(outcome)
        ):
            wrong[deed] = detail_of(outcome), outcome.output[0][-300:]
    assert wrong == {}
