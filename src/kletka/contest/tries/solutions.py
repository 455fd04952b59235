"""A solution's try, on the samples or on its author's own input."""

from kletka.contest.judging import findings
from kletka.contest.judging.tasks import with_any_size
from kletka.contest.models import Try
from kletka.contest.problems import PackageProblem
from kletka.judge.timing import time_limit
from kletka.judge.trying import try_solution
from kletka.languages.compile_error import CompileError
from kletka.languages.table import language_named


def run(attempt: Try, problem: PackageProblem) -> dict[str, object]:
    """Returns the try's new fields."""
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
