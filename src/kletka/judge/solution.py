"""Turns a source into something to run, or into a compiler's message."""

import os
from dataclasses import dataclass

from kletka.judge.languages import Language
from kletka.judge.problem import Package
from kletka.sandbox import compiler, cpp, policy
from kletka.sandbox.compiler import CompileError
from kletka.sandbox.cpp_program import Era, Extras, build_program
from kletka.text import guess_text, printable, source_code

SCRIPT = "solution.py"

_ERAS = {Language.C: Era.C, Language.CPP: Era.MODERN, Language.CL: Era.OLD, Language.BCC: Era.OLD}
_DRIVERS = ("__main__.py", "main.py")
_RUN = """
import os, sys
__file__ = os.path.abspath(sys.argv[0])
if %d: sys.path.insert(0, os.getcwd())
del os, sys
exec(compile(open(__file__, "rb", 0).read(), __file__, "exec"))
"""
_CHECK = """
import sys
try:
    compile(sys.stdin.buffer.read(), sys.argv[0], "exec")
except (SyntaxError, ValueError, MemoryError, RecursionError) as error:
    sys.excepthook(type(error), error.with_traceback(None), None)
    if "decode" in str(error):
        print("hint: save the file as UTF-8", file=sys.stderr)
    sys.exit(1)
"""
SYNTAX_CHECK = (_CHECK, SCRIPT)


@dataclass(frozen=True)
class Solution:
    command: tuple[str, ...]
    readable: tuple[str, ...]  # beyond the system's libraries
    files: dict[str, bytes]  # what it finds in its folder
    script: str | None = None  # the file that the interpreter starts with


def build(problem: Package, source: bytes, language: Language, *, trusted: bool) -> Solution:
    """Raises `CompileError`. A Python solution has still to pass `SYNTAX_CHECK`."""
    limits = problem.settings.limits
    if language not in problem.settings.languages:
        taken = ", ".join(problem.settings.languages)
        raise CompileError(f"error: this problem takes only {taken}".encode())
    if len(source) > limits.code:
        raise CompileError(b"error: larger than the limit of %g KB" % (limits.code / policy.KB))
    code, included = problem.settings.expand(_plain_text(source)), problem.included(language)
    if language is Language.PYTHON:
        script = next((name for name in _DRIVERS if name in included), SCRIPT)
        command = (_RUN % bool(included), script)
        return Solution(command, policy.python_files(), {SCRIPT: code, **included}, script)
    # Under `#ifndef ONLINE_JUDGE` people open the files that they use at home.
    flags = () if problem.input_file or problem.output_file else ("-DONLINE_JUDGE",)
    extras = Extras(included, flags, limits.compilation_time, limits.compilation_memory)
    program = str(build_program(code, _ERAS[language], extras, trusted=trusted))
    return Solution((program,), (program,), included)


def _plain_text(source: bytes) -> bytes:
    try:
        code = source_code(source).rstrip(b"\0")
    except UnicodeError:
        code = b"\0"
    if b"\0" in code:
        raise CompileError(
            b"error: not plain text, or UTF-16 with no mark; send the source as UTF-8"
        )
    return code


def shown_message(error: CompileError, file_name: str) -> str:
    """It names the entrant's file, and none of the machine's folders."""
    message = guess_text(
        error.message.replace(os.fsencode(compiler.HEADERS / "compat") + b"/", b"")
    )
    for ours in (cpp.SOURCE_NAME.decode(), "unit.cpp", SCRIPT):
        message = message.replace(ours, "\0")
    return printable(message.replace("\0", file_name).rstrip())
