"""Goes through a problem's groups of tests, and works out their verdicts and scores."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean
from typing import NamedTuple

from kletka.judge.package.cases import Case
from kletka.judge.package.groups import SCORE_MODES, VERDICT_MODES, GraderRules, Group, PointRules
from kletka.judge.package.problem import Problem
from kletka.judge.running.case_runner import CaseRun
from kletka.judge.running.streams import memory_file, tail_of
from kletka.judge.running.tools import ToolError, build_tool, ending_of
from kletka.judge.running.validators import Feedback
from kletka.judge.running.workspace import Workspace
from kletka.judge.verdicts import CaseResult, GroupResult, Judgement, Verdict

_WORST_FIRST = (Verdict.RV, Verdict.RTE, Verdict.MLE, Verdict.TLE, Verdict.OLE, Verdict.WA)
_AGGREGATES: dict[str, Callable[[list[float]], float]] = dict(
    zip(SCORE_MODES, (math.fsum, fmean, min, max), strict=True)
)
_DIGITS = 9  # in what is reported; sums are of unrounded scores, so that thirds add up to a whole


class Grade(NamedTuple):
    verdict: Verdict
    score: float
    failure: CaseResult | None = None  # the test that a rejection is due to


def grade(workspace: Workspace, run: Callable[[Case], CaseRun]) -> Judgement:
    walk, problem = _Walk(workspace, run), workspace.problem
    verdict, score, failure = walk.group(problem.root)
    if not problem.settings.is_scoring:
        tests = tuple(replace(test, score=None) for test in walk.tests)
        return Judgement(verdict, tests=tests, failure=failure and replace(failure, score=None))
    score = round(score, _DIGITS)
    return Judgement(verdict, None, (*walk.tests,), failure, score, (*walk.groups[:-1],))


def best_score(problem: Problem, group: Group | None = None) -> float | None:
    """The highest, or the lowest where that is the aim. Nothing if the package doesn't tell."""
    if not problem.settings.is_scoring:
        return None
    best = _best_score(problem, group or problem.root)
    return best and round(best, _DIGITS)


def _best_score(problem: Problem, group: Group) -> float | None:
    rules, members = group.rules, _counted(group)
    if isinstance(rules, PointRules):
        if not group.name:
            return _best_score(problem, members[-1]) if isinstance(members[-1], Group) else None
        return rules.max_score if rules.max_score < math.inf else None
    low, high = rules.range
    if problem.settings.minimizes and math.isfinite(low):
        return low
    own = None if problem.validators else rules.accept_score  # a validator may give any score
    scores = [_best_score(problem, m) if isinstance(m, Group) else own for m in members]
    known = [Grade(Verdict.AC, score) for score in scores if score is not None]
    # A range is only a bound, and a group inherits that of the whole problem.
    if not (rules.is_custom or None in scores):
        high = min(high, _by_default(rules, known).score)
    elif problem.settings.minimizes:
        return None
    return high if math.isfinite(high) else None


@dataclass
class _Walk:
    workspace: Workspace
    run: Callable[[Case], CaseRun]
    tests: list[CaseResult] = field(default_factory=list)
    groups: list[GroupResult] = field(default_factory=list)
    _grades: dict[str, Grade] = field(default_factory=dict)

    def group(self, group: Group) -> Grade:
        rules = group.rules
        if isinstance(rules, GraderRules):
            result = self._by_grader(group, rules)
        else:
            result = self._unmet_requirement(rules) or self._by_points(group, rules)
        score, best = round(result.score, _DIGITS), best_score(self.workspace.problem, group)
        self.groups.append(GroupResult(group.name, result.verdict, score, best))
        return result

    def _members(self, group: Group, ends_group: Callable[[Grade], bool]) -> list[Grade]:
        """Judges them in turn, and returns the grades that count."""
        grades, counted = [], {member.name for member in _counted(group)}
        for member in group.members:
            result = self.group(member) if isinstance(member, Group) else self._case(member, group)
            self._grades[member.name] = result
            if member.name in counted:
                grades.append(result)
                if result.verdict is not Verdict.AC and ends_group(result):
                    break
        return grades

    def _case(self, case: Case, group: Group) -> Grade:
        result, feedback = (run := self.run(case)).result(case), run.feedback
        is_accepted, rules = result.verdict is Verdict.AC, group.rules
        if isinstance(rules, PointRules):
            score = 0 if case.is_sample else _points(case, rules, feedback, is_accepted)
        elif is_accepted and feedback.score is not None:
            score = feedback.score
        else:
            score = rules.accept_score if is_accepted else rules.reject_score
        has_score = not (isinstance(rules, PointRules) and rules.aggregation == "pass-fail")
        self.tests.append(replace(result, score=round(score, _DIGITS) if has_score else None))
        return Grade(result.verdict, score, None if is_accepted else self.tests[-1])

    def _unmet_requirement(self, rules: PointRules) -> Grade | None:
        grades = (self._grades.get(name, Grade(Verdict.WA, 0)) for name in rules.required)
        return next((g._replace(score=0) for g in grades if g.verdict is not Verdict.AC), None)

    def _by_points(self, group: Group, rules: PointRules) -> Grade:
        mode = rules.aggregation
        grades = self._members(group, lambda it: mode != "sum" and not (mode == "min" and it.score))
        first = _first_error(grades)
        if mode == "pass-fail":
            return first._replace(score=rules.max_score if first.verdict is Verdict.AC else 0)
        score = _AGGREGATES[mode]([it.score for it in grades])
        if round(score - rules.max_score, _DIGITS) > 0:
            raise ToolError(f"{group.name} scores {score:g}, over its max_score")
        return first._replace(score=score)

    def _by_grader(self, group: Group, rules: GraderRules) -> Grade:
        grades = self._members(group, lambda _: rules.on_reject == "break")
        if rules.is_custom:
            result = _by_program(self.workspace, group, rules, grades)
        else:
            result = _by_default(rules, grades)
        # The format ignores a grader's score for what it rejects.
        return result if result.verdict is Verdict.AC else result._replace(score=rules.reject_score)


def _counted(group: Group) -> Sequence[Case | Group]:
    rules = group.rules
    ignores_sample = isinstance(rules, PointRules) or (
        "ignore_sample" in rules.flags and not rules.is_custom
    )
    return group.members[-1:] if ignores_sample and not group.name else group.members


def _points(case: Case, rules: PointRules, feedback: Feedback, is_accepted: bool) -> float:
    score, multiplier, most = feedback.score, feedback.multiplier, rules.max_case_score
    has_given = (score, multiplier) != (None, None)
    if not (is_accepted or feedback.rejection):
        return 0
    mistakes = {
        "gave a score to an output that it rejected": has_given and not is_accepted,
        "gave a score in a pass-fail group": has_given and rules.aggregation == "pass-fail",
        "wrote both score.txt and score_multiplier.txt": None not in (score, multiplier),
        "wrote no score.txt in an unbounded group": (
            is_accepted and most == math.inf and score is None
        ),
        f"gave a score outside 0 to {most:g}": not 0 <= (score or 0) <= most + 1e-6,
        "gave a multiplier outside 0 to 1": not 0 <= (multiplier or 0) <= 1,
    }
    if mistake := next(filter(mistakes.get, mistakes), None):
        raise ToolError(f"on {case.name}, the validator {mistake}")
    if not is_accepted:
        return 0
    if score is not None:
        return min(score, most)
    return most if multiplier is None else most * multiplier


def _first_error(grades: Sequence[Grade]) -> Grade:
    return next((it for it in grades if it.verdict is not Verdict.AC), Grade(Verdict.AC, 0))


def _by_default(rules: GraderRules, grades: Sequence[Grade]) -> Grade:
    """The format's default grader. Of flags that conflict, the last holds."""
    verdict_mode, score_mode = (
        next((flag for flag in reversed(rules.flags) if flag in modes), modes[0])
        for modes in (VERDICT_MODES, SCORE_MODES)
    )
    score = _AGGREGATES[score_mode]([it.score for it in grades])
    errors = [it for it in grades if it.verdict is not Verdict.AC]
    is_enough = "accept_if_any_accepted" in rules.flags and len(errors) < len(grades)
    if not errors or is_enough or verdict_mode == "always_accept":
        return Grade(Verdict.AC, score)
    if verdict_mode != "first_error":
        errors.sort(key=lambda it: _WORST_FIRST.index(it.verdict))
    return errors[0]._replace(score=score)


def _by_program(
    workspace: Workspace, group: Group, rules: GraderRules, grades: Sequence[Grade]
) -> Grade:
    assert workspace.problem.grader
    grader = build_tool(workspace, workspace.problem.grader)
    lines = "".join(f"{it.verdict.in_format} {it.score:.15g}\n" for it in grades)
    with (
        workspace.folder("grader") as folder,
        memory_file(lines.encode()) as stdin,
        memory_file() as stdout,
        memory_file() as log,
    ):
        command, allowed = (*grader.command, *rules.flags), grader.policy(workspace)
        run = workspace.runner.run(
            workspace.tool_job(command, folder, allowed, (stdin, stdout, log))
        )
        output, errors = tail_of(stdout), tail_of(log)
    failed = f"the grader {grader.path} failed on {group.name or 'data'}"
    if run.excess or run.ending.status:
        raise ToolError(f"{failed}: it {ending_of(run)}\n{errors}".strip())
    found = re.fullmatch(
        r"\s*(AC|WA|TLE|RTE|MLE|OLE)\s+([+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d\d?)?)\s*", output
    )
    if not found:
        raise ToolError(f"{failed}: it printed {output[:80]!r}, and not a verdict with a score")
    verdict = Verdict(found[1])
    same = (it for it in grades if it.verdict.in_format is verdict)
    return next(same, Grade(verdict, 0))._replace(score=float(found[2]))
