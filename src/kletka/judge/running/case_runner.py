"""Judges a solution on one test, in all its passes."""

import re
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import NamedTuple

from kletka.judge.package.cases import Case
from kletka.judge.package.files import overlaid
from kletka.judge.package.submissions import Submission
from kletka.judge.running.interaction import interact
from kletka.judge.running.solution_run import SolutionRun, Usage
from kletka.judge.running.tools import Tool, build_tool
from kletka.judge.running.validators import Feedback, Validation
from kletka.judge.running.workspace import Workspace
from kletka.judge.solution import Solution, build
from kletka.judge.verdicts import CaseResult, Verdict
from kletka.languages.language import Language
from kletka.languages.sources import is_archive, unpack


class CaseRun(NamedTuple):
    usage: Usage  # the most of any pass, with the last one's fault
    feedback: Feedback

    def result(self, case: Case) -> CaseResult:
        rejection, usage = self.feedback.rejection, self.usage
        verdict, cause = usage.fault or (Verdict.WA if rejection else Verdict.AC, rejection)
        return CaseResult(case.name, case.is_sample, verdict, usage.seconds, usage.memory, cause)


Runs = dict[object, CaseRun]  # of one solution, by each test's `identity`


@dataclass(frozen=True)
class CaseRunner:
    workspace: Workspace
    solution: Solution
    submitted: dict[str, bytes]  # the files that a validator finds in its folder
    validators: Sequence[Tool]
    seconds: float
    overtime: float = 1  # it is stopped at this multiple of the limit, to see how late it is
    checks_output: bool = True
    done: Runs = field(default_factory=dict)
    after_pass: Callable[[SolutionRun], object] | None = None

    def run(self, case: Case) -> CaseRun:
        if (identity := case.identity) not in self.done:
            self.done[identity] = self._run(case)
        return self.done[identity]

    def _run(self, case: Case) -> CaseRun:
        passes, usage = self.workspace.problem.settings.passes, Usage()
        with ExitStack() as stack:
            validation = Validation(self.workspace, self.validators, case, self.submitted, stack)
            for _ in range(passes):
                latest, feedback = self._pass(case, validation)
                usage = usage.followed_by(latest)
                is_last = usage.fault or feedback.rejection or passes == 1
                if is_last or not validation.start_next_pass():
                    return CaseRun(usage, feedback)
            raise validation.fault(
                f"asked for more than the {passes} passes that problem.yaml sets"
            )

    def _pass(self, case: Case, validation: Validation) -> tuple[Usage, Feedback]:
        with ExitStack() as stack:
            limits = self.seconds, self.seconds * self.overtime
            run = SolutionRun(self.workspace, self.solution, case, *limits, stack)
            if self.workspace.problem.settings.is_interactive:
                (usage, feedback), output = interact(self.workspace.runner, run, validation), None
            else:
                (usage, output), feedback = run.on_file(validation.input), Feedback()
            if self.after_pass:
                self.after_pass(run)
        if output is not None and self.checks_output and not usage.fault:
            feedback = validation.check(output)
        return usage, feedback


def build_case_runner(
    workspace: Workspace,
    source: bytes,
    language: Language,
    file_name: str,
    seconds: float,
    main: str = "",
) -> CaseRunner:
    """Raises `CompileError` for the solution, but first `ToolError` for a validator."""
    problem = workspace.problem
    validators = [build_tool(workspace, path) for path in problem.validators]
    solution = build(workspace, source, language, file_name, main)
    name = re.sub(r"^\W|[^\w.+-]", "_", file_name.rpartition("/")[2][-60:]) or "solution"
    own = unpack(source) if is_archive(source) else {name: source}
    submitted = overlaid(own, problem.included(language))
    return CaseRunner(workspace, solution, submitted, validators, seconds)


def submission_runner(workspace: Workspace, submission: Submission, seconds: float) -> CaseRunner:
    """For one of the author's, in a language that we have."""
    source, language, file_name = submission.source, submission.language, submission.file_name
    assert isinstance(language, Language)
    return build_case_runner(workspace, source, language, file_name, seconds, submission.main)
