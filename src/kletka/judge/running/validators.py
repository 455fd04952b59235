"""Checks an output: by the package's validators, or else by the default comparison."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from kletka.judge import causes
from kletka.judge.comparison import Comparison
from kletka.judge.package.cases import Case
from kletka.judge.package.files import read_test
from kletka.judge.running.streams import memory_file, tail_of
from kletka.judge.running.tools import MESSAGE_LIMIT, Tool, ToolError, ending_of
from kletka.judge.running.workspace import Workspace
from kletka.messages import Message, verbatim
from kletka.sandbox.jobs import Job, Run
from kletka.text import decode, read_head

ACCEPTED, WRONG = 42, 43
_NEXT_INPUT = "nextpass.in"
_KEPT_MESSAGE = 64 << 10


@dataclass(frozen=True)
class Feedback:
    rejection: Message | None = None
    message: str = ""  # for the judges
    score: float | None = None
    multiplier: float | None = None


class Validation:
    """Of one test, in all its passes. Its validators keep their feedback folder throughout."""

    def __init__(
        self,
        workspace: Workspace,
        validators: Sequence[Tool],
        case: Case,
        submitted: Mapping[str, bytes],
        stack: ExitStack,
    ) -> None:
        self._workspace, self._case = workspace, case
        chosen = case.options.validator
        self.validators = [v for v in validators if chosen in ("", v.path.name, v.path.stem)]
        self.input = stack.enter_context(workspace.as_unix_text(case.input))
        if validators:
            self._answer = stack.enter_context(workspace.as_unix_text(case.answer))
            self._feedback = stack.enter_context(workspace.folder("feedback"))
            self._folder = stack.enter_context(workspace.folder("submission", submitted))

    def check(self, output: bytes) -> Feedback:
        if not self.validators:
            comparison = Comparison.from_flags(self._case.options.validator_flags)
            return Feedback(comparison.difference(output, read_test(self._case.answer)))
        for validator in self.validators:
            with memory_file(output) as stdin, self.job(validator, stdin) as job:
                feedback = self.feedback(validator, job, self._workspace.runner.run(job))
            if feedback.rejection:
                break
        return feedback

    @contextmanager
    def job(self, validator: Tool, stdin: int, stdout: int | None = None) -> Iterator[Job]:
        test = (self.input, self._answer)
        allowed = validator.policy(self._workspace, test)
        allowed = replace(allowed, writable=(*allowed.writable, str(self._feedback)))
        flags = self._case.options.validator_flags
        command = (*validator.command, *map(str, test), f"{self._feedback}/", *flags)
        with memory_file() as log:
            streams = stdin, log if stdout is None else stdout, log
            yield self._workspace.tool_job(command, self._folder, allowed, streams)

    def feedback(self, validator: Tool, job: Job, run: Run) -> Feedback:
        """What a validator that has ended left for us."""
        log = tail_of(job.streams[2])
        if run.excess or run.ending.status not in (ACCEPTED, WRONG):
            raise ToolError(
                f"the validator {validator.path} failed on {self._case.name}: it {ending_of(run)}, "
                f"where {ACCEPTED} accepts and {WRONG} rejects\n{log}".strip()
            )
        message, rejection = self._text("judgemessage.txt"), None
        if run.ending.status == WRONG:
            if self._workspace.problem.settings.passes > 1 and self._has(_NEXT_INPUT):
                raise self.fault("asked for another pass, but rejected this one")
            words = f"{message[:MESSAGE_LIMIT]}\n{self._text('teammessage.txt')[:MESSAGE_LIMIT]}"
            words = words.strip() or log[-MESSAGE_LIMIT:].strip()
            rejection = verbatim(words) if words else causes.REJECTED()
        scores = self._number("score.txt"), self._number("score_multiplier.txt")
        return Feedback(rejection, message, *scores)

    def start_next_pass(self) -> bool:
        """Whether the validator has asked for one. If so, `input` is now the one that it wrote."""
        if not (self.validators and self._has(_NEXT_INPUT)):
            return False
        self.input = (self._feedback / _NEXT_INPUT).replace(self._workspace.scratch / _NEXT_INPUT)
        return True

    def fault(self, mistake: str) -> ToolError:
        return ToolError(f"on {self._case.name}, the validator {self.validators[0].path} {mistake}")

    def _has(self, name: str) -> bool:
        """Not a link, which could make us read what the validator may not."""
        path: Path = self._feedback / name
        return path.is_file() and not path.is_symlink()

    def _text(self, name: str) -> str:
        return (
            decode(read_head(str(self._feedback / name), _KEPT_MESSAGE)) if self._has(name) else ""
        )

    def _number(self, name: str) -> float | None:
        if not (self._workspace.problem.settings.is_scoring and self._has(name)):
            return None
        try:
            if math.isfinite(number := float(self._text(name))):
                return number
        except ValueError:
            pass
        raise self.fault(f"wrote {self._text(name)[:40]!r} in {name}, and not one number")
