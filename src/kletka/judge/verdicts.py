"""What judging comes to."""

from dataclasses import dataclass
from enum import StrEnum

from kletka.messages import Message
from kletka.text import printable


class Verdict(StrEnum):
    AC = "AC"  # accepted
    WA = "WA"  # wrong answer
    TLE = "TLE"  # time limit exceeded
    MLE = "MLE"  # memory limit exceeded
    OLE = "OLE"  # output limit exceeded
    RTE = "RTE"  # run-time error
    CE = "CE"  # compile error
    RV = "RV"  # rule violation

    @property
    def in_format(self) -> "Verdict":
        """The package format counts every ending but these as a crash."""
        return self if self in ("AC", "WA", "TLE", "CE") else Verdict.RTE


@dataclass(frozen=True)
class CaseResult:
    """Of one test. `cause` may quote the test, so it is as secret as the test is."""

    name: str
    is_sample: bool
    verdict: Verdict
    seconds: float
    memory: int
    cause: Message | None
    score: float | None = None

    @property
    def detail(self) -> str:
        return printable(str(self.cause or ""))


@dataclass(frozen=True)
class GroupResult:
    name: str
    verdict: Verdict
    score: float
    best_score: float | None


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    compile_error: Message | None = None  # written before any test was read
    tests: tuple[CaseResult, ...] = ()  # those that were run, in order
    failure: CaseResult | None = None  # the one that the verdict is due to, if any is
    score: float | None = None  # a scored problem has these two
    groups: tuple[GroupResult, ...] = ()  # each after the groups that it holds

    @property
    def compiler_message(self) -> str:
        return printable(str(self.compile_error or "").rstrip())
