"""Why a solution crashed, from its exit status and its standard error."""

import re
import signal

from kletka.judge.causes import Cause, Code
from kletka.judge.solution import SCRIPT

_SIGNALS: dict[int, Code] = {
    signal.SIGSEGV: Code.BAD_ADDRESS,
    signal.SIGFPE: Code.DIVISION,
    signal.SIGABRT: Code.ABORT,
}
_ASSERTION = re.compile(r"\w+: \w+\.\w+:(\d+): .*?: Assertion [`'](.*)' failed")


def cause_of_crash(status: int, errors: str) -> Cause:
    words = " ".join(errors.strip().rpartition("\n")[2].split())[:300]
    if status == 0 or "Traceback (most recent call last)" in errors:
        if not (lines := re.findall(rf'{re.escape(SCRIPT)}", line (\d+)', errors)):
            return Code.EXCEPTION.cause(exception=words)
        code = Code.MISSING_MODULE if words.startswith("ModuleNotFound") else Code.EXCEPTION_ON_LINE
        return code.cause(exception=words, line=int(lines[-1]))
    if assertion := _ASSERTION.match(words):
        return Code.ASSERTION.cause(condition=assertion[2], line=int(assertion[1]))
    if status > 0:
        return Code.STATUS.cause(status=status, last_words=words)
    if -status in _SIGNALS:
        return _SIGNALS[-status].cause(last_words=words)
    return Code.SIGNAL.cause(signal=f"{-status} ({signal.strsignal(-status)})", last_words=words)
