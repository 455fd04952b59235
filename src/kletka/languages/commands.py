"""Turns a user's command into what to execute and the files that it may read."""

import os
import re
import shutil
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from modulefinder import ModuleFinder
from pathlib import Path
from typing import Any
from warnings import catch_warnings, simplefilter

from kletka.errors import InputError
from kletka.languages.cpp import compiler
from kletka.sandbox import policy
from kletka.sandbox.backend import IS_PORTABLE
from kletka.sandbox.hosts.host import SOURCES, Launch
from kletka.text import read_head
from kletka.translation import gettext as _

_INTERPRETER = re.compile(r"(python|pypy|node|java|perl|ruby|lua|php|(ba|da)?sh|mono)[\d.]*")
_BY_PRODUCT = re.compile(r"(^|/)\.|\.(pyc|log|sqlite(-\w+)?)$")
_NEIGHBOUR_LIMIT = 1000


def resolve(words: Sequence[str]) -> tuple[str, ...]:
    """The command with absolute paths, and with a script's interpreter spelled out."""
    if len(words) > 200 or len(os.fsencode(" ".join(words))) > 8000:
        raise InputError(_("a bot's command has at most 200 words and 8,000 bytes"))
    program = _find(words[0])
    arguments = [str(Path(word).absolute()) if is_path(word) else word for word in words[1:]]
    match _interpreter(program):
        case [env, name, *options] if Path(env).name == "env" and not name.startswith("-"):
            return (str(_find(name)), *options, str(program), *arguments)
        case [name, *options]:
            return (str(_find(name)), *options, str(program), *arguments)
    return (str(program), *arguments)


def is_path(word: str) -> bool:
    return os.path.isfile(word) or os.path.isdir(word)  # noqa: PTH112, PTH113 - any text is safe


def _is_full_path(word: str) -> bool:
    return is_path(word) and Path(word).is_absolute()


def named_files(command: Sequence[str]) -> list[str]:
    """What a program may read of its own: what its command names, and its installation."""
    named = [word for word in command if _is_full_path(word)]
    return [*named, *policy.installation(Path(command[0]))]


def home(command: Sequence[str]) -> Path:
    """The folder of the script or, for a program that is no interpreter, of the program itself."""
    program = Path(command[0])
    if _INTERPRETER.fullmatch(program.name.lower().removesuffix(".exe")):
        scripts = (Path(word) for word in command[1:] if _is_full_path(word))
        program = next(scripts, program)
    return program if program.is_dir() else program.parent


def neighbours(command: Sequence[str]) -> list[str]:
    """The files in the command's home, unless that is plainly more than one program's."""
    folder = home(command)
    paths = list(islice(folder.rglob("*"), _NEIGHBOUR_LIMIT + 1))
    if folder.name == "bin" or len(paths) > _NEIGHBOUR_LIMIT:
        return []
    names = (str(path.relative_to(folder)) for path in paths if path.is_file())
    return [name for name in names if not _BY_PRODUCT.search(name)]


class _Finder(ModuleFinder):
    def import_module(self, partname: str, fqname: str, parent: Any) -> Any:
        try:
            return super().import_module(partname, fqname, parent)
        except AttributeError:  # how the library fails at a package with no __init__.py
            package: Any = self.add_module(fqname)
            folders = parent.__path__ if parent else self.path
            package.__path__ = [f"{folder}/{partname}" for folder in folders]
            return package


def imported_files(command: Sequence[str]) -> list[str]:
    """The modules beside a Python script that it imports, found without running it."""
    script = next((word for word in command[1:] if word.endswith(".py") and is_path(word)), None)
    if script is None:
        return []
    finder = _Finder([str(Path(script).parent)])
    with suppress(SyntaxError, ValueError, ImportError, RecursionError), catch_warnings():
        simplefilter("ignore")
        finder.run_script(script)  # which only reads it
    files = (getattr(module, "__file__", None) for module in finder.modules.values())
    return sorted(file for file in files if file and file != script)


def launch(
    command: Sequence[str],
    allowed: policy.Policy,
    folder: Path = Path("/"),
    built: Sequence[str] = (),
    variables: Sequence[str] = (),
) -> Launch:
    words = [*(f":{word}" for word in command), *(f"={variable}" for variable in variables)]
    payload = b"\0".join(map(os.fsencode, [str(folder), *words]))
    if IS_PORTABLE:
        return Launch((), allowed, payload, tuple(built))
    source, flags = SOURCES / "launcher.cpp", ["-O2", "-Wl,--as-needed"]
    host = str(compiler.build_host([source], flags, trusted=allowed.trusted))
    return Launch((host,), allowed, payload, (host, *built))


def _find(name: str) -> Path:
    found = shutil.which(name) or shutil.which(f"./{name}")
    # A version manager's `python` is a script that starts processes, which a bot may not do.
    # And Windows comes with one that only opens its store.
    if name in ("python", "python3") and (
        found is None or "WindowsApps" in found or _interpreter(Path(found))
    ):
        return policy.PYTHON
    if found is None:
        cause = "not executable; name its interpreter, or chmod +x it"
        raise InputError(f"{name}: {cause if is_path(name) else 'no such program'}")
    return Path(found).absolute()


def _interpreter(program: Path) -> list[str]:
    line = read_head(str(program), 256).partition(b"\n")[0]
    return os.fsdecode(line[2:]).split() if line.startswith(b"#!") else []
