"""Finds a language's programs on this machine, and the files that they need."""

import glob
import os
import shutil
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from kletka.errors import MachineError
from kletka.languages.language import Builder, Language
from kletka.sandbox import policy
from kletka.system_packages import install_command
from kletka.translation import gettext as _

OWN_FOLDER = Path(__file__).parent

_LOCATING_SECONDS = 60


class NotInstalledError(MachineError):
    """The machine lacks a language's compiler or interpreter."""


@dataclass(frozen=True)
class Installation:
    programs: Mapping[str, Path]  # by the names that its commands give them
    home: Path  # the folder above the first one's
    reads: tuple[str, ...]

    def readable(self, *programs: str) -> tuple[str, ...]:
        """By these programs."""
        found = (self.programs[name] for name in programs if name in self.programs)
        own = (path for program in found for path in (str(program), *policy.installation(program)))
        return tuple(dict.fromkeys((*own, *self.reads)))


def is_installed(language: Language) -> bool:
    try:
        find_installation(language)
    except NotInstalledError:
        return False
    return True


def find_installation(language: Language) -> Installation:
    return _find(language, os.environ.get("PATH", os.defpath))


def how_to_install(language: Language) -> str:
    if language.install:
        return install_command(language.install)
    return f"put {' and '.join(_program_names(language))} on PATH"


@cache
def _find(language: Language, search_path: str) -> Installation:
    programs: dict[str, Path] = {}
    for name in _program_names(language):
        # One that came with the first belongs to it, whatever else is on the path.
        folders = [*(str(found.parent) for found in programs.values()), search_path]
        if (found := _program(language, name, os.pathsep.join(folders))) is None:
            raise NotInstalledError(
                _("{name} needs {program}, which isn't installed here: {cure}").format(
                    name=language.name, program=name, cure=how_to_install(language)
                )
            )
        programs[name] = found
    home = next(iter(programs.values()), OWN_FOLDER).parent.parent
    patterns = (
        pattern.replace("{home}", glob.escape(str(home))).replace(
            "{kletka}", glob.escape(str(OWN_FOLDER))
        )
        for pattern in language.reads
    )
    reads = (path for pattern in patterns for path in sorted(glob.glob(pattern)))  # noqa: PTH207
    return Installation(programs, home, tuple(filter(os.path.exists, reads)))


def _program_names(language: Language) -> list[str]:
    if language.builder is Builder.PYTHON:
        return [str(policy.PYTHON)]
    if language.builder is not Builder.COMMANDS:
        return [shutil.which("g++", path="/usr/bin") or "g++"]
    commands = (*language.prepare, *language.build, language.run)
    return list(dict.fromkeys(command[0] for command in commands if "{" not in command[0]))


def _program(language: Language, name: str, search_path: str) -> Path | None:
    """A version manager puts a wrapper on the path, which can't work confined."""
    scripts = []
    for found in _on_path(name, search_path):
        if language.locate[:1] == (name,) and not found.resolve().is_relative_to("/usr"):
            if located := _located(found, language):
                return located
        elif _is_script(found):
            scripts.append(found.resolve())
        else:
            return found.resolve()
    return next(iter(scripts), None)


def _on_path(name: str, search_path: str) -> Iterator[Path]:
    path = Path(name).expanduser()
    folders = [str(path.parent)] if path.is_absolute() else search_path.split(os.pathsep)
    for folder in filter(os.path.isabs, folders):
        if found := shutil.which(Path(folder, path)):
            yield Path(found)


def _located(wrapper: Path, language: Language) -> Path | None:
    """Asks it for the real program, or for its home. It runs unconfined, but sees no entry."""
    with suppress(OSError, subprocess.SubprocessError):
        answer = subprocess.run(
            [wrapper, *language.locate[1:]],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            cwd="/",  # where no project's file chooses the version
            timeout=_LOCATING_SECONDS,
            check=True,
        )
        place = Path(os.fsdecode(answer.stdout.strip()))
        program = place / "bin" / wrapper.name if place.is_dir() else place
        return program.resolve() if program.is_file() else None
    return None


def _is_script(program: Path) -> bool:
    with suppress(OSError), program.open("rb") as file:
        return file.read(2) == b"#!"
    return False
