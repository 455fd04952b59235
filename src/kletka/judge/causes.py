"""All that an entrant is told of a test that failed."""

from kletka.messages import Phrase

# A wrong answer
WRONG_TOKEN = Phrase("run-wrong-token", "line {line}: expected {expected}, found {found}")
WRONG_SPACE = Phrase("run-wrong-space", "line {line}: expected the space {expected}, found {found}")
EXTRA_TOKEN = Phrase("run-extra-token", "line {line}: expected the end, found {found}")
SHORT_OUTPUT = Phrase("run-short-output", "the output ends too soon: expected {expected}")
EMPTY_OUTPUT = Phrase("run-empty-output", "the output is empty: expected {expected}")
NO_OUTPUT_FILE = Phrase("run-no-output-file", "did not create {file}")
REJECTED = Phrase("run-rejected", "the validator rejects it")

# A limit
CPU_TIME = Phrase("run-cpu-time", "used more than {seconds} s of CPU time")
SLEEP = Phrase("run-sleep", "slept or waited for more than {seconds} s")
DEADLOCK = Phrase(
    "run-deadlock",
    "waited for {seconds} s while the judge waited too; flush the output after each line",
)
MEMORY = Phrase("run-memory", "used more than {megabytes} MB, its stack included")
REFUSED_MEMORY = Phrase("run-refused-memory", "asked for far more than {megabytes} MB")
OUTPUT_SIZE = Phrase("run-output-size", "wrote more than {megabytes} MB")

# A crash
BAD_ADDRESS = Phrase(
    "run-bad-address", "used a bad address: an index out of range, or a null or stray pointer"
)
DIVISION = Phrase("run-division", "divided by zero")
ASSERTION = Phrase("run-assertion", "failed the assertion {condition} (line {line})")
ABORT = Phrase("run-abort", "aborted")
SIGNAL = Phrase("run-signal", "died of the signal {signal}")
STATUS = Phrase("run-status", "exited with status {status}, not 0")
EXCEPTION_ON_LINE = Phrase("run-exception-on-line", "{text} (line {line})")
MISSING_MODULE = Phrase(
    "run-missing-module", "{text} (line {line}); there is only the standard library"
)
LAST_WORDS = Phrase("run-last-words", "{cause}: {text}")

# A broken rule
LOOKED_FOR_FILE = Phrase("run-looked-for-file", "looked for {path}; it may touch only {allowed}")
OPENED_FILE = Phrase("run-opened-file", "opened {path}; it may touch only {allowed}")
WROTE_FILE = Phrase("run-wrote-file", "opened {path} for writing; it may touch only {allowed}")
REMOVED_FILE = Phrase("run-removed-file", "tried to remove {path}; it may touch only {allowed}")
ENTERED_FOLDER = Phrase(
    "run-entered-folder", "tried to change its directory to {path}; it may touch only {allowed}"
)
CHANGED_FILE = Phrase(
    "run-changed-file", "tried to make, rename or change {path}; it may touch only {allowed}"
)
WROTE_INPUT = Phrase("run-wrote-input", "opened {file} for writing; it may only read its input")
CHANGED_INPUT = Phrase(
    "run-changed-input", "tried to remove or change {file}; it may only read its input"
)
CONSOLE = Phrase("run-console", "used the console")
CONSOLE_INPUT = Phrase("run-console-input", "read from the console; the input is in {file}")
CONSOLE_OUTPUT = Phrase("run-console-output", "wrote to the console; the answer goes to {file}")
CONSOLE_ERRORS = Phrase("run-console-errors", "wrote to the console, on standard error")
NETWORK = Phrase("run-network", "tried to reach the network")
PROCESS = Phrase(
    "run-process", 'tried to start a process; system("pause") and system("cls") do that too'
)
OTHER_PROCESS = Phrase("run-other-process", "tried to signal or inspect a process")
THREADS = Phrase("run-threads", "started more than {limit} threads")
SYSTEM_CALL = Phrase("run-system-call", "made a forbidden system call")
