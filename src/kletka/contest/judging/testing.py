"""Puts one entry through the judge or the tester."""

from collections.abc import Generator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from kletka.contest import cluster
from kletka.contest.judging import tasks
from kletka.contest.models import Entry, EntryStatus, Try
from kletka.contest.problems import GameProblem, PackageProblem, find_problem
from kletka.contest.problems.package import package_version
from kletka.errors import InputError
from kletka.judge.package.problem import Problem as Package
from kletka.judge.timing import time_limit
from kletka.judge.verdicts import GroupResult, Judgement, Verdict
from kletka.languages.table import language_named
from kletka.messages import Message, Phrase, lines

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
            return judge_solution(entry, problem)
    raise InputError(f"contest.toml doesn't list the problem {entry.problem}")


def judge_solution(entry: Entry | Try, problem: PackageProblem) -> EntryResult:
    package, scoring = problem.read(), problem.scoring()
    judgement = _judgement(entry, package)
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


def _judgement(entry: Entry | Try, package: Package) -> Judgement:
    language, seconds = language_named(entry.compiler), time_limit(package)
    solution = bytes(entry.source), language, entry.file_name, seconds
    if not cluster.address:
        return tasks.judge_solution(package, *solution)
    version = package_version(package)
    try:
        return cluster.run(partial(tasks.judge_with_copy, version, None, *solution))
    except tasks.NoCopyError:
        archive = tasks.archive_of(package)
        return cluster.run(partial(tasks.judge_with_copy, version, archive, *solution))


def _group_line(group: GroupResult) -> Message:
    values = {"group": group.name, "verdict": str(group.verdict), "score": f"{group.score:.10g}"}
    if group.best_score is None:
        return _GROUP(**values)
    return _GROUP_OF(**values, best=f"{group.best_score:.10g}")


def _test_bot(entry: Entry, problem: GameProblem) -> Generator[None, None, EntryResult]:
    game, bot = problem.game, problem.bot(entry, Path(entry.file_name).stem)
    if cluster.address:
        findings = cluster.run(partial(tasks.test_bot_at_once, game, bot), game.cores)
    else:
        findings = yield from tasks.test_bot(game, bot)
    if not findings.compiles:
        return EntryResult(EntryStatus.COMPILE, findings.lines[-1])
    return EntryResult(
        EntryStatus.PLAYS if findings.passed else EntryStatus.FORFEITS, lines(findings.lines)
    )
