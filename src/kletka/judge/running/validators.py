"""A package's own output validators. They run confined, and their failure is never a verdict."""

import shutil
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path, PurePath

from kletka.errors import MachineError
from kletka.judge.cache import cached_folder
from kletka.judge.package.cases import Case
from kletka.judge.package.files import is_unix_text, read_test, unix_text, write_files
from kletka.judge.package.programs import Kind, kind_of
from kletka.judge.running.workspace import Workspace
from kletka.languages import compiler
from kletka.languages.compile_error import CompileError
from kletka.languages.compiler import Workshop
from kletka.sandbox import policy
from kletka.sandbox.batch import Run
from kletka.sandbox.policy import MB
from kletka.text import decode, read_head

_ACCEPTED, _WRONG = 42, 43
_BUILD_SECONDS, _BUILD_MEMORY = 120, 4096 * MB
_MESSAGE_LIMIT = 2000


@dataclass(frozen=True)
class Validator:
    path: Path
    command: tuple[str, ...]
    home: Path  # what it may read of its own

    def objection(self, workspace: Workspace, case: Case, output: bytes) -> str | None:
        """Nothing for a right output; for a wrong one, what the validator says of it."""
        limits, folder = workspace.problem.settings.limits, workspace.scratch / "feedback"
        folder.mkdir()
        with ExitStack() as stack:
            stack.callback(shutil.rmtree, folder)
            test = [str(_as_unix_text(path, folder)) for path in (case.input, case.answer)]
            allowed = policy.author_tool(
                (str(self.home), *test),
                *(limits.validation_time, limits.validation_memory, limits.validation_output),
            )
            command = (*self.command, *test, f"{folder}/", *case.validator_flags)
            run, log = workspace.run_tool(command, folder, allowed, output)
            if run.excess or run.ending.status not in (_ACCEPTED, _WRONG):
                raise MachineError(
                    f"the validator {self.path} failed on {case.name}: it {_failure(run)}, where "
                    f"{_ACCEPTED} accepts and {_WRONG} rejects\n{log}".strip()
                )
            if run.ending.status == _ACCEPTED:
                return None
            said = (folder / name for name in ("judgemessage.txt", "teammessage.txt"))
            words = b"\n".join(read_head(str(p), _MESSAGE_LIMIT) for p in said if _is_plain(p))
            message = decode(words).strip() or log[-_MESSAGE_LIMIT:].strip()
            return message or "the validator rejects it"


def build_validator(workspace: Workspace, path: Path) -> Validator:
    files = workspace.problem.program(path)
    kind, sources = kind_of(path, files)
    if kind is Kind.COMPILED:
        program = _compiled(path, files, sources, workspace.runner.trusted)
        return Validator(path, (str(program),), program)

    def fill(folder: Path) -> None:
        write_files(folder, files)
        if kind is Kind.SCRIPTED:
            _build_by_script(workspace, path, folder)

    home = cached_folder((files, workspace.runner.trusted), fill)
    if kind is Kind.PYTHON:
        return Validator(path, (str(policy.PYTHON), str(home / sources[0])), home)
    return Validator(path, _script(home / "run"), home)


def _compiled(path: Path, files: dict[str, bytes], sources: list[str], trusted: bool) -> Path:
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
        message = str(error)[:_MESSAGE_LIMIT]
        raise MachineError(f"the validator {path} doesn't compile:\n{message}") from error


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
            raise MachineError(f"{path / 'build'} {_failure(run)}\n{log}".strip())
    if not (folder / "run").is_file():
        raise MachineError(f"{path / 'build'} left no `run`")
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


def _as_unix_text(path: Path, folder: Path) -> Path:
    if is_unix_text(path):
        return path
    (copy := folder / f"test{path.suffix}").write_bytes(read_test(path))
    return copy


def _is_plain(path: Path) -> bool:
    """A link could make us read what the validator may not."""
    return path.is_file() and not path.is_symlink()


def _failure(run: Run) -> str:
    if run.excess:
        return f"passed its limit on {run.excess.name.lower()}"
    status = run.ending.status
    return f"died of signal {-status}" if status < 0 else f"exited with status {status}"
