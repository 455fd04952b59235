"""Why a solution crashed, in one line."""

import re
import signal

from kletka.judge.solution import SCRIPT

_SIGNALS: dict[int, str] = {
    signal.SIGSEGV: "used a bad address: an index out of range, or a null or stray pointer",
    signal.SIGFPE: "divided by zero",
    signal.SIGABRT: "aborted",
}


def cause_of_crash(status: int, errors: str) -> str:
    words = last_words(errors)
    if "Traceback (most recent call last)" in errors:
        return words
    if status < 0:
        cause = f"{_SIGNALS.get(-status, 'died')} ({signal.strsignal(-status)})"
    else:
        cause = f"exited with status {status}, not 0"
    return f"{cause}: {words}" if words else cause


def last_words(errors: str) -> str:
    words = " ".join(errors.strip().rpartition("\n")[2].split())[:300]
    words = re.sub(r"^\w+: \w+\.cpp:(\d+): .*?: (?=Assertion)", r"line \1: ", words)
    if lines := re.findall(rf'{re.escape(SCRIPT)}", line (\d+)', errors):
        words += f" (line {lines[-1]})"
    return words + "; there is only the standard library" * words.startswith("ModuleNotFound")
