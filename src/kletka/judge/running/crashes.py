"""Why a solution crashed, from its exit status and its standard error."""

import os
import re
import signal

from kletka.judge import causes
from kletka.judge.solution import SCRIPT
from kletka.languages.program import Program
from kletka.languages.python.advice import without_advice
from kletka.messages import Message, Phrase, verbatim

_SIGNALS: dict[int, Phrase] = {
    signal.SIGSEGV: causes.BAD_ADDRESS,
    signal.SIGFPE: causes.DIVISION,
    signal.SIGABRT: causes.ABORT,
}
_ASSERTION = re.compile(r"\w+: \w+\.\w+:(\d+): .*?: Assertion [`'](.*)' failed")


def cause_of_crash(status: int, errors: str, program: Program) -> Message:
    for folder in program.built:
        errors = errors.replace(folder + os.sep, "")
    pattern = program.language.error
    said = [match[0] for match in re.finditer(pattern, errors, re.MULTILINE)] if pattern else []
    words = " ".join((said or errors.strip().split("\n"))[-1].split())
    words = without_advice(words)[:300]
    if status == 0 or "Traceback (most recent call last)" in errors:
        if not (lines := re.findall(rf'{re.escape(SCRIPT)}", line (\d+)', errors)):
            return verbatim(words)
        code = (
            causes.MISSING_MODULE
            if words.startswith("ModuleNotFound")
            else causes.EXCEPTION_ON_LINE
        )
        return code(text=words, line=int(lines[-1]))
    if assertion := _ASSERTION.match(words):
        return causes.ASSERTION(condition=assertion[2], line=int(assertion[1]))
    if status > 0:
        cause = causes.STATUS(status=status)
    elif -status in _SIGNALS:
        cause = _SIGNALS[-status]()
    else:
        cause = causes.SIGNAL(signal=f"{-status} ({signal.strsignal(-status)})")
    return causes.LAST_WORDS(cause=cause, text=words) if words else cause
