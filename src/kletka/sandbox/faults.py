"""A bot's faults, and which of them the end of a process shows."""

import re
import signal

from kletka.errors import MachineError
from kletka.messages import Message, Phrase
from kletka.sandbox.hosts.host import Ending
from kletka.sandbox.policy import MB, THREAD_LIMIT, Policy
from kletka.sandbox.signals import SIGKILL, SIGSYS, SIGXCPU, SIGXFSZ
from kletka.sandbox.watcher import Excess

LATE = Phrase("late", "used more than its {seconds} s of CPU time")
SLEPT = Phrase("slept", "slept or waited for input; an answer must be flushed")
OUT_OF_MEMORY = Phrase("out-of-memory", "used more than {megabytes} MB")
FLOODED = Phrase("flooded", "printed more than {megabytes} MB")
NOT_READING = Phrase("not-reading", "went on answering without reading its input")
TOO_MANY_THREADS = Phrase("too-many-threads", "started more than {limit} threads")
FORBIDDEN_CALL = Phrase(
    "forbidden-call", "tried to start or reach a process, or to use the network"
)
CLOSED_OUTPUT = Phrase("closed-output", "closed its output without answering")
EXITED = Phrase("exited", "exited with status {status} instead of answering")
EXITED_WITHOUT_FILE = Phrase(
    "exited-without-file",
    "exited with status {status} instead of answering; "
    "it may read only its own files, so add any that it needs to its command",
)
NOT_STARTED = Phrase("not-started", "could not be started: {text}")  # from hosts/launcher.cpp
KILLED = Phrase("killed", "died ({signal})")
_KILLED_BY = {
    signal.SIGSEGV: Phrase(
        "bad-address", "used a bad address: an index out of range, or a stray pointer ({signal})"
    ),
    signal.SIGFPE: Phrase("divided-by-zero", "divided by zero ({signal})"),
    signal.SIGABRT: Phrase("aborted", "aborted: a failed assert, or a damaged heap ({signal})"),
}

_REPORT = re.compile(r"!(compile|fleet|move|memory|crash|violation) ([^\t]*)(.*)", re.DOTALL)
_VALUE = re.compile(r"\t(?!code=)(\w+)=([^\t]*)")
_OUT_OF_MEMORY = re.compile(rb"MemoryError|bad_alloc|[Oo]ut of memory|memory allocation of")
_REFUSED_A_FILE = re.compile(rb"Permission denied|EACCES|No module named|Cannot find module")


class Forfeit(Exception):  # noqa: N818
    """A bot's own fault, which costs it the game."""

    def __init__(self, reason: str, message: Message) -> None:
        super().__init__(reason, message)
        self.reason, self.message = reason, message


def late(policy: Policy) -> Forfeit:
    return Forfeit("time", LATE(seconds=policy.seconds))


def out_of_memory(policy: Policy) -> Forfeit:
    limit = (policy.resident or 0) - policy.runtime.memory
    return Forfeit("memory", OUT_OF_MEMORY(megabytes=limit // MB))


def flooding(policy: Policy) -> Forfeit:
    return Forfeit("violation", FLOODED(megabytes=policy.output // MB))


def past_limit(excess: Excess, policy: Policy) -> Forfeit:
    return {
        Excess.TIME: late(policy),
        Excess.SLEEP: Forfeit("time", SLEPT()),
        Excess.MEMORY: out_of_memory(policy),
        Excess.THREADS: Forfeit("violation", TOO_MANY_THREADS(limit=THREAD_LIMIT)),
    }[excess]


def reported(line: bytes) -> Forfeit | None:
    """A host's report from inside: `!REASON CODE`, and each `NAME=VALUE` after a tab.

    A bot that forges one only names its own defeat.
    """
    if not (report := _REPORT.match(line.decode(errors="replace"))):
        return None
    return Forfeit(report[1], Message(report[2], dict(_VALUE.findall(report[3]))))


def cause_of_death(ending: Ending, policy: Policy, output: bytes) -> Forfeit:
    killer = -ending.status
    if ending.seconds > policy.seconds or killer == SIGXCPU:
        return late(policy)
    if killer == SIGXFSZ:
        return flooding(policy)
    if killer == SIGSYS:
        return Forfeit("violation", FORBIDDEN_CALL())
    if policy.resident and (
        ending.peak_memory > policy.resident
        or _OUT_OF_MEMORY.search(output[-1000:])
        or policy.runtime.ran_out_of_memory(output.decode(errors="replace"))
    ):
        return out_of_memory(policy)
    if killer == SIGKILL and not policy.trusted:
        raise MachineError("a bot's process was killed from outside; is the machine out of memory?")
    if killer > 0:
        phrase = _KILLED_BY.get(killer, KILLED)  # type: ignore[call-overload]
        return Forfeit("crash", phrase(signal=signal.strsignal(killer)))
    lacks_a_file = _REFUSED_A_FILE.search(output[-2000:]) and not policy.trusted
    return Forfeit("crash", (EXITED_WITHOUT_FILE if lacks_a_file else EXITED)(status=ending.status))
