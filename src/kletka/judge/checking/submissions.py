"""Judges one of the author's submissions, and compares what it gets with what is expected."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from kletka.judge.grading import best_score, grade
from kletka.judge.judging import compile_error
from kletka.judge.package.problem import Problem
from kletka.judge.package.submissions import ANY, Rule, Submission, matches
from kletka.judge.running.case_runner import CaseRunner, Runs, submission_runner
from kletka.judge.running.workspace import Workspace
from kletka.judge.verdicts import CaseResult, Judgement, Verdict
from kletka.languages.compile_error import CompileError
from kletka.languages.installation import is_installed
from kletka.languages.language import Language
from kletka.languages.table import language_named
from kletka.translation import gettext as _

_SCORE_TOLERANCE = 1e-6


@dataclass(frozen=True)
class SubmissionCheck:
    name: str
    expected: str  # in short, such as "WA" or "TLE or RTE"; nothing if anything will do
    judgement: Judgement | None = None  # nothing if it was skipped
    skipped: str = ""  # why
    faults: tuple[str, ...] = ()  # how it differs from what is expected
    seconds: float = 0  # on its slowest test
    # The same, on the tests that it must pass in time, and on those where it must be too slow.
    lower_bound: float | None = None
    upper_bound: float | None = None
    needs_pypy: bool = False  # it passes a limit in Python, so all this is from PyPy


def check_submission(
    workspace: Workspace, submission: Submission, seconds: float, earlier: Runs | None = None
) -> SubmissionCheck:
    """`earlier` runs, under another limit, stand if they fit this one. Raises `ToolError`."""
    check = _check(workspace, submission, seconds, earlier or {})
    # Most contests run Python in PyPy, so their limits are set for it, and it recurses deeper.
    tests = check.judgement.tests if check.judgement and check.faults else ()
    is_over = any(it.verdict is Verdict.TLE or "RecursionError" in it.detail for it in tests)
    python, pypy = language_named("python"), language_named("pypy")
    if is_over and submission.language == python and is_installed(pypy):
        second = _check(workspace, replace(submission, language=pypy), seconds, {})
        if not second.faults:
            return replace(second, needs_pypy=True)
    return check


def _check(
    workspace: Workspace, submission: Submission, seconds: float, earlier: Runs
) -> SubmissionCheck:
    problem, rules, language = workspace.problem, submission.rules, submission.language
    check = SubmissionCheck(submission.name, _expected(rules))
    if not isinstance(language, Language):
        return replace(check, skipped=f"it is {language}")
    try:
        runner = submission_runner(workspace, submission, seconds)
    except CompileError as error:
        judgement = compile_error(problem, error)
        is_allowed = all(Verdict.CE in rule.overall for rule in rules)
        fault = _("it doesn't compile: {headline}").format(headline=error.headline())
        return replace(check, judgement=judgement, faults=() if is_allowed else (fault,))
    if any(rule.is_upper_bound for rule in rules):
        runner = replace(runner, overtime=problem.settings.limits.time_margin)
    for test, run in earlier.items():
        if not run.usage.fault and run.usage.needed_seconds <= seconds:
            runner.done[test] = run
    judgement = grade(workspace, runner.run)
    runs = _Results(runner, judgement)
    for rule in rules:
        runs.extend_for(rule)
    faults = (fault for rule in rules for fault in _faults(problem, rule, judgement, runs))
    return replace(
        check,
        judgement=judgement,
        faults=tuple(dict.fromkeys(faults)),
        seconds=runs.slowest(Rule()),
        lower_bound=max((runs.slowest(r) for r in rules if r.is_lower_bound), default=None),
        upper_bound=min((runs.slowest(r) for r in rules if r.is_upper_bound), default=None),
    )


class _Results:
    """The tests that an entrant's judging would run, and any more that a rule needs."""

    def __init__(self, runner: CaseRunner, judgement: Judgement) -> None:
        self._runner, self._cases = runner, {c.name: c for c in runner.workspace.problem.cases}
        self._results = {test.name: test for test in judgement.tests}

    def under(self, rule: Rule) -> list[CaseResult]:
        return [test for test in self._results.values() if rule.covers(test.name)]

    def has_message(self, rule: Rule) -> bool:
        runs = (self._runner.run(self._cases[test.name]) for test in self.under(rule))
        return not rule.message or any(rule.message in run.feedback.message for run in runs)

    def slowest(self, rule: Rule) -> float:
        """One that sleeps for ever has used little CPU time, but is as slow as can be."""
        runner = self._runner
        return max(
            (
                runner.seconds * runner.overtime
                if test.verdict is Verdict.TLE and test.seconds <= runner.seconds
                else test.seconds
                for test in self.under(rule)
            ),
            default=0,
        )

    def extend_for(self, rule: Rule) -> None:
        for name, case in self._cases.items():
            if name not in self._results and rule.covers(name):
                if self._is_settled(rule):
                    return
                self._results[name] = self._runner.run(case).result(case)

    def _is_settled(self, rule: Rule) -> bool:
        verdicts = {test.verdict.in_format for test in self.under(rule)}
        if not verdicts <= rule.permitted:
            return True
        if rule.tests and rule.permitted != ANY:  # the author has asked about just these tests
            return False
        if rule.is_upper_bound:
            return self.slowest(rule) >= self._runner.seconds * self._runner.overtime
        return bool(verdicts & rule.required) and self.has_message(rule)


def _faults(problem: Problem, rule: Rule, judgement: Judgement, runs: _Results) -> Iterator[str]:
    tests, where = runs.under(rule), _(" of {tests}").format(tests=rule.tests) if rule.tests else ""
    if wrong := next((t for t in tests if t.verdict.in_format not in rule.permitted), None):
        found = _("{verdict} on {test}").format(verdict=wrong.verdict, test=wrong.name)
        yield f"{found}: {wrong.detail}".removesuffix(": ")
    elif rule.required != ANY and not any(t.verdict.in_format in rule.required for t in tests):
        yield _("no test{where} gives {verdict}").format(
            where=where, verdict=_either(rule.required)
        )
    if rule.overall and judgement.verdict.in_format not in rule.overall:
        yield _("its verdict is {verdict}, and not {expected}").format(
            verdict=judgement.verdict, expected=_either(rule.overall)
        )
    if not runs.has_message(rule):
        yield _("on no test{where} does the validator say {text}").format(
            where=where, text=repr(rule.message)
        )
    if judgement.score is None:
        return
    if rule.is_partial and judgement.score == best_score(problem):
        yield _("it has the best score")
    if rule.score:
        groups = (g for g in judgement.groups if matches(rule.tests, g.name, or_parent=False))
        low, high = rule.score
        for score in [group.score for group in groups] if rule.tests else [judgement.score]:
            if not low - _SCORE_TOLERANCE <= score <= high + _SCORE_TOLERANCE:
                yield _("its score{where} is {score}, and not {expected}").format(
                    where=where, score=f"{score:g}", expected=_interval(low, high)
                )


def _expected(rules: tuple[Rule, ...]) -> str:
    whole = [rule for rule in rules if not rule.tests]
    verdicts = [rule.overall or rule.permitted & rule.required for rule in whole]
    words = [_either(min(verdicts, key=len))] if set(verdicts) - {ANY} else []
    words += [_interval(*rule.score) for rule in whole if rule.score]
    words += [_("partial") for rule in whole if rule.is_partial]
    return ", ".join(words) or (_("by test") if rules else "")


def _either(verdicts: frozenset[Verdict]) -> str:
    return _(" or ").join(verdict for verdict in Verdict if verdict in verdicts)


def _interval(low: float, high: float) -> str:
    return (
        f"{low:g}" if low == high else _("{low} to {high}").format(low=f"{low:g}", high=f"{high:g}")
    )
