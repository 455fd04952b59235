"""Builds and runs a package's own programs: validators and graders. They are confined too."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from kletka.errors import MachineError
from kletka.judge.cache import cached_folder
from kletka.judge.package.files import unix_text, write_files
from kletka.judge.package.programs import language_of_tool
from kletka.judge.running.workspace import Workspace
from kletka.languages.building import build_authors_program
from kletka.languages.builds import GENEROUS
from kletka.languages.compile_error import CompileError
from kletka.languages.language import Builder, Language
from kletka.languages.program import Program, Setup
from kletka.languages.python.scripts import RUN_PACKAGE
from kletka.languages.sources import Files, main_file
from kletka.sandbox import policy
from kletka.sandbox.jobs import Run
from kletka.sandbox.policy import MB, Policy
from kletka.text import read_head

MESSAGE_LIMIT = 2000
_BUILD_SECONDS, _BUILD_MEMORY = 120, 4096 * MB


class ToolError(MachineError):
    """One of the package's programs is broken, so a solution gets no verdict."""


@dataclass(frozen=True)
class Tool:
    path: Path  # in the package
    command: tuple[str, ...]
    home: Path  # what it may read of its own
    program: Program | None = None  # if it needs more than that

    def policy(self, workspace: Workspace, readable: Iterable[Path] = ()) -> Policy:
        limits = workspace.problem.settings.limits
        allowed = policy.author_tool(
            map(str, (self.home, *readable)),
            *(limits.validation_time, limits.validation_memory, limits.validation_output),
        )
        return self.program.confined(allowed) if self.program else allowed


def build_tool(workspace: Workspace, path: Path) -> Tool:
    files = workspace.problem.program(path)
    language = language_of_tool(path, files)
    if language and language.builder is not Builder.PYTHON:
        return _compiled(workspace, path, language, files)
    name = re.sub(r"\W", "_", path.name)

    def fill(folder: Path) -> None:
        write_files(folder / name, files)
        if language is None:
            _build_by_script(workspace, path, folder / name)

    home = cached_folder((name, files, workspace.runner.trusted), fill)
    if language is None:
        return Tool(path, _script(home / name / "run"), home)
    if {"__init__.py", "__main__.py"} <= files.keys():
        # Without -P it would import from its working folder, which holds the entrant's files.
        return Tool(path, (str(policy.PYTHON), "-P", "-c", RUN_PACKAGE, str(home / name)), home)
    return Tool(path, (str(policy.PYTHON), str(home / name / main_file(files, language))), home)


def _compiled(workspace: Workspace, path: Path, language: Language, files: Files) -> Tool:
    memory, trusted = workspace.problem.settings.limits.validation_memory, workspace.runner.trusted
    try:
        program = build_authors_program(language, files, Setup(memory, trusted, limits=GENEROUS))
    except CompileError as error:
        raise ToolError(f"{path} doesn't compile:\n{str(error)[:MESSAGE_LIMIT]}") from error
    variables = ("/usr/bin/env", *program.variables) if program.variables else ()
    return Tool(path, (*variables, *program.command), Path(program.built[0]), program)


def ending_of(run: Run) -> str:
    """For the organiser, after "it"."""
    if run.excess:
        return f"passed its limit on {run.excess.name.lower()}"
    status = run.ending.status
    return f"died of signal {-status}" if status < 0 else f"exited with status {status}"


def _build_by_script(workspace: Workspace, path: Path, folder: Path) -> None:
    # Neither a ZIP archive nor Windows keeps a script as the shell wants it.
    for script in (folder / "build", folder / "run"):
        if script.is_file() and not (content := script.read_bytes()).startswith(b"\x7fELF"):
            script.write_bytes(unix_text(content))
    _make_executable(folder)
    if (folder / "build").is_file():
        allowed = policy.author_tool([str(folder)], _BUILD_SECONDS, _BUILD_MEMORY, 256 * MB)
        run, log = workspace.run_tool(_script(folder / "build"), folder, allowed)
        if run.excess or run.ending.status:
            raise ToolError(f"{path / 'build'} {ending_of(run)}\n{log}".strip())
    if not (folder / "run").is_file():
        raise ToolError(f"{path / 'build'} left no `run`")
    _make_executable(folder)


def _make_executable(folder: Path) -> None:
    """A confined script can't change a file's mode."""
    for path in folder.rglob("*"):
        if not path.is_symlink():  # which may lead anywhere
            path.chmod(0o700)


def _script(path: Path) -> tuple[str, ...]:
    """A shell script may lack its first line."""
    announced = read_head(str(path), 4).startswith((b"#!", b"\x7fELF"))
    return (str(path),) if announced else ("/bin/sh", str(path))
