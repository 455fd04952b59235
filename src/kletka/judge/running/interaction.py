"""Runs a solution and a validator that talk through two pipes, and sees which of them fails first.

We hold the reading ends, so neither dies of a broken pipe. The validator learns of the solution's
end only once we have seen that end, so until then it judges only what the solution wrote.
"""

from contextlib import ExitStack
from dataclasses import replace
from io import FileIO

from kletka.judge import causes
from kletka.judge.running.solution_run import SolutionRun, Usage
from kletka.judge.running.validators import Feedback, Validation
from kletka.judge.verdicts import Verdict
from kletka.sandbox.jobs import Runner, Running
from kletka.sandbox.streams import large_pipe, read_waiting


def interact(runner: Runner, run: SolutionRun, validation: Validation) -> tuple[Usage, Feedback]:
    [tool] = validation.validators
    with ExitStack() as stack:
        (questions, asking), (answers, answering) = _pipe(stack), _pipe(stack)
        job = stack.enter_context(validation.job(tool, answers.fileno(), asking.fileno()))
        validator = stack.enter_context(runner.start(job))
        solution = stack.enter_context(
            runner.start(run.job(questions.fileno(), answering.fileno()))
        )
        asking.close()

        while solution.wait_a_tick(validator):
            # Each one's sleep counts against it only while the other is not to blame for it.
            is_waiting = validator.is_blocked()
            solution.tick(may_sleep=not is_waiting)
            validator.tick(may_sleep=is_waiting)

        if not validator.is_over:
            usage = run.usage(solution.stop())
            if usage.fault is None:
                answering.close()
            # After a fault it only reads what is left, in which it may find an earlier mistake.
            _finish(validator, questions, until_blocked=usage.fault is not None)
            if not validator.is_over:
                return _with_deadlock(usage), Feedback()
            feedback = validation.feedback(tool, job, validator.stop())
        else:
            feedback = validation.feedback(tool, job, validator.stop())
            if not feedback.rejection:
                _finish(solution, answers)
            usage = run.usage(solution.stop())
    is_late = usage.seconds > run.seconds
    return (replace(usage, fault=None) if feedback.rejection and not is_late else usage), feedback


def _pipe(stack: ExitStack) -> tuple[FileIO, FileIO]:
    reading, writing = map(stack.enter_context, map(FileIO, large_pipe(), "rw"))
    return reading, writing


def _finish(program: Running, unread: FileIO, *, until_blocked: bool = False) -> None:
    """Lets one run on alone. Nobody else is left to read what it writes."""
    while program.wait_a_tick():
        is_blocked = until_blocked and program.is_blocked()
        if not read_waiting(unread.fileno()) and is_blocked:
            return
        program.tick()


def _with_deadlock(usage: Usage) -> Usage:
    match usage.fault:
        case (Verdict.TLE, cause) if cause.code == causes.SLEEP.code:
            return replace(usage, fault=(Verdict.TLE, causes.DEADLOCK(**cause.values)))
    return usage
