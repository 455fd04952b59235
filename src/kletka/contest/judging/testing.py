"""Puts one entry through the judge or the tester."""

import tempfile
from collections.abc import Generator
from dataclasses import dataclass
from pathlib import Path

from kletka.arena.store import write_store
from kletka.contest import problems
from kletka.contest.apps import config
from kletka.contest.models import Entry, EntryStatus
from kletka.contest.settings.config import Problem
from kletka.judge.judging import judge
from kletka.judge.languages import Language
from kletka.tester.bots import plan_test, run_test
from kletka.text import printable

_FINDINGS_LIMIT = 8000


@dataclass(frozen=True)
class TestResult:
    verdict: str
    findings: str = ""  # for the entrant, so nothing of a hidden test
    failed_test: int | None = None
    detail: str = ""


def test_entry(entry: Entry) -> Generator[None, None, TestResult]:
    """Yields where it can be paused: after each of a bot's test games."""
    problem = config().problem(entry.problem)
    if problem.game:
        return (yield from _test_bot(entry, problem))
    return _judge(entry, problem)


def _judge(entry: Entry, problem: Problem) -> TestResult:
    language = Language.CPP if entry.compiler == "g++" else Language(entry.compiler)
    judgement = judge(
        problems.read(problem), bytes(entry.source), language, file_name=entry.file_name
    )
    verdict = str(judgement.verdict)
    if (failed := judgement.failure) is None:
        return TestResult(verdict, _shown(judgement.compiler_message))
    detail, number = _shown(f"{failed.name}: {failed.detail}"), judgement.tests.index(failed) + 1
    return TestResult(verdict, detail if failed.is_sample else "", number, detail)


def _test_bot(entry: Entry, problem: Problem) -> Generator[None, None, TestResult]:
    game, bot = problems.game(problem), problems.bot(entry, Path(entry.file_name).stem)
    plan = plan_test(game, bot, max(game.test_games // 2, 1))
    with tempfile.TemporaryDirectory() as folder, write_store(Path(folder)) as store:
        findings = yield from run_test(plan, store)
    if not findings.compiles:
        return TestResult(EntryStatus.COMPILE, _shown(str(findings.lines[-1])))
    return TestResult(
        EntryStatus.PLAYS if findings.passed else EntryStatus.FORFEITS, _shown(str(findings))
    )


def _shown(text: str) -> str:
    cut = text[:_FINDINGS_LIMIT].rstrip() + "\n…" * (len(text) > _FINDINGS_LIMIT)
    return printable(cut.replace("\r", ""))
