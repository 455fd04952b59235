"""Builds and runs a package's own programs: validators and graders. They are confined too."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePath

from kletka.errors import MachineError
from kletka.judge.cache import cached_folder
from kletka.judge.package.files import unix_text, write_files
from kletka.judge.package.programs import Kind, kind_of
from kletka.judge.running.workspace import Workspace
from kletka.languages import compiler
from kletka.languages.compile_error import CompileError
from kletka.languages.compiler import Workshop
from kletka.sandbox import policy
from kletka.sandbox.batch import Run
from kletka.sandbox.policy import MB, Policy
from kletka.text import read_head

MESSAGE_LIMIT = 2000
_BUILD_SECONDS, _BUILD_MEMORY = 120, 4096 * MB
# Its modules may import each other by their own names too.
_RUN_PACKAGE = """
import os, runpy, sys
folder = sys.argv.pop(1)
sys.path[:1] = os.path.dirname(folder), folder
runpy.run_module(os.path.basename(folder), run_name="__main__", alter_sys=True)
"""


class ToolError(MachineError):
    """One of the package's programs is broken, so a solution gets no verdict."""


@dataclass(frozen=True)
class Tool:
    path: Path  # in the package
    command: tuple[str, ...]
    home: Path  # what it may read of its own

    def policy(self, workspace: Workspace, readable: Iterable[Path] = ()) -> Policy:
        limits = workspace.problem.settings.limits
        return policy.author_tool(
            map(str, (self.home, *readable)),
            *(limits.validation_time, limits.validation_memory, limits.validation_output),
        )


def build_tool(workspace: Workspace, path: Path) -> Tool:
    files = workspace.problem.program(path)
    kind, sources = kind_of(path, files)
    if kind is Kind.COMPILED:
        program = _compiled(path, files, sources, workspace.runner.trusted)
        return Tool(path, (str(program),), program)
    name = re.sub(r"\W", "_", path.name)

    def fill(folder: Path) -> None:
        write_files(folder / name, files)
        if kind is Kind.SCRIPTED:
            _build_by_script(workspace, path, folder / name)

    home = cached_folder((name, files, workspace.runner.trusted), fill)
    if kind is Kind.SCRIPTED:
        return Tool(path, _script(home / name / "run"), home)
    if {"__init__.py", "__main__.py"} <= files.keys():
        return Tool(path, (str(policy.PYTHON), "-c", _RUN_PACKAGE, str(home / name)), home)
    return Tool(path, (str(policy.PYTHON), str(home / name / sources[0])), home)


def ending_of(run: Run) -> str:
    """For the organiser, after "it"."""
    if run.excess:
        return f"passed its limit on {run.excess.name.lower()}"
    status = run.ending.status
    return f"died of signal {-status}" if status < 0 else f"exited with status {status}"


def _compiled(path: Path, files: dict[str, bytes], sources: Sequence[str], trusted: bool) -> Path:
    in_c = all(PurePath(name).suffix == ".c" for name in sources)
    language, standards = ("c", ["gnu17"]) if in_c else ("c++", ["gnu++20", "gnu++14"])
    # Loading the C++ library takes longer than checking most outputs does.
    flags = ["-O2", "-w", "-I.", "-pthread", "-static", "-x", language]
    arguments = [*flags, *(f"./{name}" for name in sources)]

    def make(workshop: Workshop) -> None:
        workshop = replace(workshop, seconds=_BUILD_SECONDS, memory=_BUILD_MEMORY)
        failures = []
        for standard in standards:
            try:
                return workshop.compile(files, [f"-std={standard}", *arguments])
            except CompileError as error:
                failures.append(error)
        raise failures[0]

    try:
        return compiler.build([repr((files, arguments)).encode()], make, trusted=trusted)
    except CompileError as error:
        message = str(error)[:MESSAGE_LIMIT]
        raise ToolError(f"{path} doesn't compile:\n{message}") from error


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
