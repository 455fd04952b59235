"""A bot's faults, and which of them the end of a process shows."""

import re
import signal

from kletka.errors import MachineError
from kletka.sandbox.host import Ending
from kletka.sandbox.policy import MB, THREAD_LIMIT, Policy
from kletka.sandbox.watcher import Excess

_LAST_WORDS = re.compile(rb"!(compile|fleet|move|memory|crash|violation) (.*)", re.DOTALL)
_OUT_OF_MEMORY = re.compile(rb"MemoryError|bad_alloc|[Oo]ut of memory|memory allocation of")
_REFUSED_A_FILE = re.compile(rb"Permission denied|EACCES|No module named|Cannot find module")
_SIGNALS: dict[int, str] = {
    signal.SIGSEGV: "used a bad address: an index out of range, or a stray pointer",
    signal.SIGFPE: "divided by zero",
    signal.SIGABRT: "aborted: a failed assert, or a damaged heap",
}


class Forfeit(Exception):  # noqa: N818
    """A bot's own fault, which costs it the game."""

    def __init__(self, reason: str, detail: str) -> None:
        super().__init__(reason, detail)
        self.reason, self.detail = reason, detail


def late(policy: Policy) -> Forfeit:
    return Forfeit("time", f"used more than its {policy.seconds:g} s of CPU time")


def out_of_memory(policy: Policy) -> Forfeit:
    return Forfeit("memory", f"used more than {(policy.resident or 0) // MB} MB")


def flooding(policy: Policy) -> Forfeit:
    return Forfeit("violation", f"printed more than {policy.output // MB} MB")


def past_limit(excess: Excess, policy: Policy) -> Forfeit:
    return {
        Excess.TIME: late(policy),
        Excess.SLEEP: Forfeit("time", "slept or waited for input; an answer must be flushed"),
        Excess.MEMORY: out_of_memory(policy),
        Excess.THREADS: Forfeit("violation", f"started more than {THREAD_LIMIT} threads"),
    }[excess]


def last_words(line: bytes) -> Forfeit | None:
    """A host's report from inside. A bot that forges one only names its own defeat."""
    words = _LAST_WORDS.match(line)
    return Forfeit(words[1].decode(), words[2].decode(errors="replace")) if words else None


def cause_of_death(ending: Ending, policy: Policy, output: bytes) -> Forfeit:
    killer = -ending.status
    if ending.seconds > policy.seconds or killer == signal.SIGXCPU:
        return late(policy)
    if killer == signal.SIGXFSZ:
        return flooding(policy)
    if killer == signal.SIGSYS:
        return Forfeit("violation", "tried to start or reach a process, or to use the network")
    if policy.resident and (
        ending.peak_memory > policy.resident or _OUT_OF_MEMORY.search(output[-1000:])
    ):
        return out_of_memory(policy)
    if killer == signal.SIGKILL and not policy.trusted:
        raise MachineError("a bot's process was killed from outside; is the machine out of memory?")
    if killer > 0:
        return Forfeit("crash", f"{_SIGNALS.get(killer, 'died')} ({signal.strsignal(killer)})")
    ended = f"exited with status {ending.status} instead of answering"
    if _REFUSED_A_FILE.search(output[-2000:]) and not policy.trusted:
        ended += "; it may read only its own files, so add any that it needs to its command"
    return Forfeit("crash", ended)
