"""All that an entrant is told of a test that failed: a code, and the values for its sentence."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, unique


@unique
class Code(Enum):
    # A wrong answer
    WRONG_TOKEN = "line {line}: expected {expected}, found {found}"
    WRONG_SPACE = "line {line}: expected the space {expected}, found {found}"
    EXTRA_TOKEN = "line {line}: expected the end, found {found}"
    SHORT_OUTPUT = "the output ends too soon: expected {expected}"
    EMPTY_OUTPUT = "the output is empty: expected {expected}"
    NO_OUTPUT_FILE = "did not create {file}"
    REJECTED = "the validator rejects it"
    VALIDATOR_MESSAGE = "{message}"

    # A limit
    CPU_TIME = "used more than {seconds:g} s of CPU time"
    SLEEP = "slept or waited for more than {seconds:g} s"
    DEADLOCK = (
        "waited for {seconds:g} s while the judge waited too; flush the output after each line"
    )
    MEMORY = "used more than {megabytes:g} MB, its stack included"
    REFUSED_MEMORY = "asked for far more than {megabytes:g} MB"
    OUTPUT_SIZE = "wrote more than {megabytes:g} MB"

    # A crash
    BAD_ADDRESS = "used a bad address: an index out of range, or a null or stray pointer"
    DIVISION = "divided by zero"
    ASSERTION = "failed the assertion {condition} (line {line})"
    ABORT = "aborted"
    SIGNAL = "died of the signal {signal}"
    STATUS = "exited with status {status}, not 0"
    EXCEPTION = "{exception}"
    EXCEPTION_ON_LINE = "{exception} (line {line})"
    MISSING_MODULE = "{exception} (line {line}); there is only the standard library"

    # A broken rule
    LOOKED_FOR_FILE = "looked for {path!r}; it may touch only {allowed}"
    OPENED_FILE = "opened {path!r}; it may touch only {allowed}"
    WROTE_FILE = "opened {path!r} for writing; it may touch only {allowed}"
    REMOVED_FILE = "tried to remove {path!r}; it may touch only {allowed}"
    ENTERED_FOLDER = "tried to change its directory to {path!r}; it may touch only {allowed}"
    CHANGED_FILE = "tried to make, rename or change {path!r}; it may touch only {allowed}"
    WROTE_INPUT = "opened {file} for writing; it may only read its input"
    CHANGED_INPUT = "tried to remove or change {file}; it may only read its input"
    CONSOLE = "used the console"
    CONSOLE_INPUT = "read from the console; the input is in {file}"
    CONSOLE_OUTPUT = "wrote to the console; the answer goes to {file}"
    CONSOLE_ERRORS = "wrote to the console, on standard error"
    NETWORK = "tried to reach the network"
    PROCESS = 'tried to start a process; system("pause") and system("cls") do that too'
    OTHER_PROCESS = "tried to signal or inspect a process"
    THREADS = "started more than {count} threads"
    SYSTEM_CALL = "made a forbidden system call"

    def cause(self, *, last_words: str = "", **values: str | float) -> "Cause":
        return Cause(self, values, last_words)


@dataclass(frozen=True)
class Cause:
    code: Code
    values: Mapping[str, str | float]
    last_words: str  # the program's own, which are quoted after the sentence

    def __str__(self) -> str:
        sentence = self.code.value.format_map(self.values)
        return f"{sentence}: {self.last_words}" if self.last_words else sentence
