"""A solution's try, on the samples, its author's own input or, after the results, all the tests."""

from kletka.contest.judging import findings
from kletka.contest.judging.tasks import with_any_size
from kletka.contest.judging.testing import judge_solution
from kletka.contest.models import EntryStatus, Try
from kletka.contest.problems import PackageProblem
from kletka.judge.timing import time_limit
from kletka.judge.trying import try_solution
from kletka.languages.compile_error import CompileError
from kletka.languages.table import language_named


def run(attempt: Try, problem: PackageProblem) -> dict[str, object]:
    """Returns the try's new fields."""
    if attempt.is_on_all_tests:
        return _judged(attempt, problem)
    package, language = problem.read(), language_named(attempt.compiler)
    source, seconds = bytes(attempt.source), time_limit(package)
    given = None if attempt.own_input is None else bytes(attempt.own_input)
    try:
        tried = try_solution(
            with_any_size(package), source, language, attempt.file_name, seconds, given
        )
    except CompileError as error:
        return {"stage": Try.Stage.DONE, "findings": findings.pack(error.in_full())}
    cases = [vars(case) | {"cause": findings.pack(case.cause)} for case in tried]
    return {"stage": Try.Stage.DONE, "result": {"cases": cases, "is_own": given is not None}}


def _judged(attempt: Try, problem: PackageProblem) -> dict[str, object]:
    """It tells no more of a hidden test than an entry's verdict does."""
    judged = judge_solution(attempt, problem)
    result = {
        "verdict": judged.verdict,
        "score": judged.score,
        "failed_test": judged.failed_test,
        "is_hidden": judged.hidden_findings is not None,
    }
    return {
        "stage": Try.Stage.DONE,
        "result": {} if judged.verdict == EntryStatus.COMPILE else result,
        "findings": findings.pack(judged.findings),
    }
