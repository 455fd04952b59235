"""What judging comes to."""

from dataclasses import dataclass
from enum import StrEnum


class Verdict(StrEnum):
    AC = "AC"  # accepted
    WA = "WA"  # wrong answer
    TLE = "TLE"  # time limit exceeded
    MLE = "MLE"  # memory limit exceeded
    OLE = "OLE"  # output limit exceeded
    RTE = "RTE"  # run-time error
    CE = "CE"  # compile error
    RV = "RV"  # rule violation


@dataclass(frozen=True)
class CaseResult:
    """Of one test. `detail` may quote the test, so it is as secret as the test is."""

    name: str
    is_sample: bool
    verdict: Verdict
    seconds: float
    memory: int
    detail: str


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    compiler_message: str  # written before any test was read
    tests: tuple[CaseResult, ...]  # up to the first that failed
