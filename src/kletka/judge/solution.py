"""Turns a source into something to run, or into a compiler's message."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath

from kletka.judge.package.files import overlaid
from kletka.judge.running.workspace import Workspace, require_hidden
from kletka.languages.building import build_program
from kletka.languages.builds import CompileLimits
from kletka.languages.compile_error import CompileError
from kletka.languages.language import Builder, Language
from kletka.languages.program import ONLINE_JUDGE, Program, Setup
from kletka.languages.python import scripts
from kletka.languages.sources import Files, is_archive, main_file, program_files
from kletka.messages import Phrase
from kletka.sandbox import policy
from kletka.sandbox.backend import IS_PORTABLE

if not IS_PORTABLE:
    from kletka.sandbox.kernel.known_calls import KnownCalls

_STEM = "solution"  # of a solution that is one file
SCRIPT = f"{_STEM}.py"

_OTHER_LANGUAGES = Phrase("other-languages", "this problem takes only {languages}")
_TOO_DEEP = Phrase("too-deep", "too large or too deep to compile")


@dataclass(frozen=True)
class Solution:
    program: Program
    files: dict[str, bytes]  # what it finds in its folder

    @cached_property
    def known_calls(self) -> "tuple[KnownCalls, KnownCalls]":
        """What the rules on files have answered: while its code runs, and its runtime starts."""
        return KnownCalls(), KnownCalls()

    @property
    def is_python(self) -> bool:
        return self.program.language.builder is Builder.PYTHON


def build(
    workspace: Workspace, source: bytes, language: Language, file_name: str = "", main: str = ""
) -> Solution:
    """`source` is one file or a zip, whose main file `main` may name. Raises `CompileError`."""
    settings = workspace.problem.settings
    if not {language.code, "all"} & {*settings.languages}:
        raise CompileError(cause=_OTHER_LANGUAGES(languages=", ".join(settings.languages)))
    own = program_files(source, language, settings.limits.code, _STEM)
    included = workspace.problem.included(language)
    main = _driver(included, language) or (main if main in own else main_file(own, language))
    try:
        return _build(workspace, language, own, included, main)
    except CompileError as error:
        if is_archive(source) or not file_name:
            raise
        raise error.with_file_name(next(iter(own)), file_name) from None


def _driver(included: Files, language: Language) -> str | None:
    """A problem's own main file. The linker finds that of C and C++."""
    if language.builder in (Builder.COMMANDS, Builder.PYTHON):
        for name in sorted(language.sources(included)):
            if PurePosixPath(name).with_suffix("").as_posix().lower() in ("__main__", "main"):
                return name
    return None


def _build(
    workspace: Workspace, language: Language, own: Files, included: Files, main: str
) -> Solution:
    settings, files = workspace.problem.settings, overlaid(own, included)
    if language.builder is Builder.PYTHON:
        _check_syntax(workspace, {name: own[name] for name in language.sources(own)})
        return Solution(scripts.script(language, main, has_modules=len(files) > 1), files)
    limits, trusted = settings.limits, workspace.runner.trusted
    # Under `#ifndef ONLINE_JUDGE` people open the files that they use at home.
    define = Setup.define if settings.file_names else ONLINE_JUDGE
    compiling = CompileLimits(limits.compilation_time, limits.compilation_memory)
    program = build_program(
        language, files, main, Setup(limits.memory, trusted, 1, define, compiling)
    )
    if not trusted:
        require_hidden(workspace.problem.folder, map(Path, program.installation))
    data = {name: content for name, content in own.items() if not language.takes(name)}
    return Solution(program, overlaid(data, included))


def _check_syntax(workspace: Workspace, sources: Files) -> None:
    """In a run of its own, which has no test to give away."""
    limits = workspace.problem.settings.limits
    allowed = policy.author_tool((), limits.compilation_time, limits.compilation_memory, policy.MB)
    with workspace.folder("syntax", sources) as folder:
        command = (scripts.CHECK_SYNTAX, *sources)
        run, message = workspace.run_tool(command, folder, allowed, is_python=True)
    if run.ending.status:
        raise CompileError(message.encode(), None if message else _TOO_DEEP())
