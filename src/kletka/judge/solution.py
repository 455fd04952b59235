"""Turns a source into something to run, or into a compiler's message."""

from dataclasses import dataclass

from kletka.judge.languages import MAIN_SCRIPTS, Language
from kletka.judge.package.files import plain_source
from kletka.judge.running.workspace import Workspace
from kletka.languages import compiler
from kletka.languages.compile_error import NOT_TEXT, TOO_LARGE, CompileError
from kletka.languages.cpp import dialects
from kletka.languages.cpp.programs import Era, Extras, build_program
from kletka.messages import Message, Phrase
from kletka.sandbox import policy

SCRIPT = "solution.py"

_OTHER_LANGUAGES = Phrase("other-languages", "this problem takes only {languages}")
_TOO_DEEP = Phrase("too-deep", "too large or too deep to compile")
_ERAS = {Language.C: Era.C, Language.CPP: Era.MODERN, Language.CL: Era.OLD, Language.BCC: Era.OLD}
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


@dataclass(frozen=True)
class Solution:
    command: tuple[str, ...]
    readable: tuple[str, ...]  # beyond the system's libraries
    files: dict[str, bytes]  # what it finds in its folder
    script: str | None = None  # the file that the interpreter starts with


def build(workspace: Workspace, source: bytes, language: Language) -> Solution:
    """Raises `CompileError`."""
    settings, limits = workspace.problem.settings, workspace.problem.settings.limits
    if language not in settings.languages:
        taken = ", ".join(settings.languages)
        raise CompileError(cause=_OTHER_LANGUAGES(languages=taken))
    if len(source) > limits.code:
        raise CompileError(cause=TOO_LARGE(kilobytes=limits.code / policy.KB))
    if (code := plain_source(source)) is None:
        raise CompileError(cause=NOT_TEXT())
    included = workspace.problem.included(language)
    if language is Language.PYTHON:
        _check_syntax(workspace, code)
        script = next((name for name in MAIN_SCRIPTS if name in included), SCRIPT)
        command = (_RUN % bool(included), script)
        return Solution(command, policy.python_files(), {SCRIPT: code, **included}, script)
    # Under `#ifndef ONLINE_JUDGE` people open the files that they use at home.
    flags = () if settings.names_files else ("-DONLINE_JUDGE",)
    extras = Extras(included, flags, limits.compilation_time, limits.compilation_memory)
    program = str(build_program(code, _ERAS[language], extras, trusted=workspace.runner.trusted))
    return Solution((program,), (program,), included)


def _check_syntax(workspace: Workspace, code: bytes) -> None:
    """In a run of its own, which has no test to give away."""
    limits = workspace.problem.settings.limits
    allowed = policy.author_tool((), limits.compilation_time, limits.compilation_memory, policy.MB)
    run, message = workspace.run_tool(
        (_CHECK, SCRIPT), workspace.scratch, allowed, code, is_python=True
    )
    if run.ending.status:
        raise CompileError(message.encode(), None if message else _TOO_DEEP())


def shown_message(error: CompileError, file_name: str) -> Message:
    """It names the entrant's file, and none of the machine's folders."""

    def renamed(text: str) -> str:
        text = text.replace(f"{compiler.COMPATIBILITY_HEADERS}/", "")
        for ours in (dialects.SOURCE_NAME.decode(), "unit.cpp", SCRIPT):
            text = text.replace(ours, "\0")
        return text.replace("\0", file_name)

    return error.in_full().with_texts(renamed)
