"""Puts one entry through the judge or the tester."""

import tempfile
from collections.abc import Generator
from dataclasses import dataclass
from pathlib import Path

from kletka.arena.store import write_store
from kletka.contest import tasks
from kletka.contest.apps import config
from kletka.contest.config import Task
from kletka.contest.models import Entry, Verdict
from kletka.judge.judging import judge
from kletka.judge.languages import Language
from kletka.tester.bots import plan_test, run_test
from kletka.text import printable

_FINDINGS_LIMIT = 8000


@dataclass(frozen=True)
class Examination:
    verdict: str
    findings: str = ""  # for the entrant, so nothing of a hidden test
    failed_test: int | None = None
    detail: str = ""


def examine(entry: Entry) -> Generator[None, None, Examination]:
    """Yields where it can be paused: after each of a bot's test games."""
    task = config().task(entry.task)
    if task.game:
        return (yield from _test_bot(entry, task))
    return _judge(entry, task)


def _judge(entry: Entry, task: Task) -> Examination:
    language = Language.CPP if entry.compiler == "g++" else Language(entry.compiler)
    judgement = judge(tasks.read(task), bytes(entry.source), language, file_name=entry.file_name)
    verdict = str(judgement.verdict)
    if (failed := judgement.failure) is None:
        return Examination(verdict, _shown(judgement.compiler_message))
    detail, number = _shown(f"{failed.name}: {failed.detail}"), judgement.tests.index(failed) + 1
    return Examination(verdict, detail if failed.is_sample else "", number, detail)


def _test_bot(entry: Entry, task: Task) -> Generator[None, None, Examination]:
    game, bot = tasks.game(task), tasks.bot(entry, Path(entry.file_name).stem)
    plan = plan_test(game, bot, max(game.test_games // 2, 1))
    with tempfile.TemporaryDirectory() as folder, write_store(Path(folder)) as store:
        findings = yield from run_test(plan, store)
    if not findings.compiles:
        return Examination(Verdict.COMPILE, _shown(str(findings.lines[-1])))
    return Examination(
        Verdict.PLAYS if findings.passed else Verdict.FORFEITS, _shown(str(findings))
    )


def _shown(text: str) -> str:
    cut = text[:_FINDINGS_LIMIT].rstrip() + "\n…" * (len(text) > _FINDINGS_LIMIT)
    return printable(cut.replace("\r", ""))
