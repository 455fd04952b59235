"""Puts one entry through the judge or the tester."""

import tempfile
from collections.abc import Generator
from dataclasses import dataclass, replace
from pathlib import Path

from kletka.arena.store import write_store
from kletka.contest.models import Entry, EntryStatus
from kletka.contest.problems import GameProblem, PackageProblem, find_problem
from kletka.errors import InputError
from kletka.judge.judging import judge
from kletka.judge.timing import time_limit
from kletka.judge.verdicts import GroupResult, Verdict
from kletka.languages.sources import SIZE_LIMIT
from kletka.languages.table import language_named
from kletka.messages import Message, Phrase, lines
from kletka.tester.bots import plan_test, run_test

_GROUP = Phrase("found-group", "{group}: {verdict}, score {score}")
_GROUP_OF = Phrase("found-group-of", "{group}: {verdict}, score {score} of {best}")
_IN_TEST = Phrase("found-in-test", "{test}: {cause}")


@dataclass(frozen=True)
class EntryResult:
    verdict: str
    findings: Message | None = None  # for the entrant, so nothing of a hidden test
    failed_test: int | None = None
    hidden_findings: Message | None = None
    score: float | None = None


def test_entry(entry: Entry) -> Generator[None, None, EntryResult]:
    """Yields where it can be paused: after each of a bot's test games."""
    match find_problem(entry.problem):
        case GameProblem() as problem:
            return (yield from _test_bot(entry, problem))
        case PackageProblem() as problem:
            return _judge(entry, problem)
    raise InputError(f"contest.toml doesn't list the problem {entry.problem}")


def _judge(entry: Entry, problem: PackageProblem) -> EntryResult:
    language = language_named(entry.compiler)
    package, scoring = problem.read(), problem.scoring()
    source, seconds = bytes(entry.source), time_limit(package)
    # The contest has its own limit on size, which the entry met when it was taken.
    limits = replace(package.settings.limits, code=SIZE_LIMIT)
    package = replace(package, settings=replace(package.settings, limits=limits))
    judgement = judge(package, source, language, file_name=entry.file_name, seconds=seconds)
    if judgement.verdict is Verdict.CE:
        return EntryResult(EntryStatus.COMPILE, judgement.compile_error)
    # The legacy format accepts a solution that earns only some of the points.
    is_partial = judgement.verdict is Verdict.AC and scoring.is_partial(judgement.score)
    verdict = EntryStatus.PARTIAL if is_partial else str(judgement.verdict)
    shown, hidden, number = list(map(_group_line, judgement.groups)), None, None
    if failed := judgement.failure:
        number = [case.name for case in package.cases].index(failed.name) + 1
        found = _IN_TEST(test=failed.name, cause=failed.cause or "")
        shown, hidden = ([found, *shown], None) if failed.is_sample else (shown, found)
    return EntryResult(verdict, lines(shown) if shown else None, number, hidden, judgement.score)


def _group_line(group: GroupResult) -> Message:
    values = {"group": group.name, "verdict": str(group.verdict), "score": f"{group.score:.10g}"}
    if group.best_score is None:
        return _GROUP(**values)
    return _GROUP_OF(**values, best=f"{group.best_score:.10g}")


def _test_bot(entry: Entry, problem: GameProblem) -> Generator[None, None, EntryResult]:
    game, bot = problem.game, problem.bot(entry, Path(entry.file_name).stem)
    plan = plan_test(game, bot, max(game.test_games // 2, 1))
    with tempfile.TemporaryDirectory() as folder, write_store(Path(folder)) as store:
        findings = yield from run_test(plan, store)
    if not findings.compiles:
        return EntryResult(EntryStatus.COMPILE, findings.lines[-1])
    return EntryResult(
        EntryStatus.PLAYS if findings.passed else EntryStatus.FORFEITS, lines(findings.lines)
    )
