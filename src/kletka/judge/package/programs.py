"""A package's own programs: which there are, and how each is to be built."""

from enum import Enum, auto
from pathlib import Path

from kletka.errors import InputError
from kletka.judge.languages import MAIN_SCRIPTS, Language, language_of
from kletka.judge.package.files import entries, is_leftover

_NOTES = (".md", ".txt")


def programs_in(folder: Path) -> list[Path]:
    """Each file or folder in it is one program, but for notes and leftovers."""
    return [
        path
        for path in entries(folder)
        if not (is_leftover(path) or path.suffix in _NOTES or path.name == "README")
    ]


class Kind(Enum):
    SCRIPTED = auto()  # it has a `build` or a `run`
    COMPILED = auto()
    PYTHON = auto()


def kind_of(path: Path, files: dict[str, bytes]) -> tuple[Kind, list[str]]:
    """With the files to compile, or the one to run."""
    if path.is_dir() and {"build", "run"} & files.keys():
        return Kind.SCRIPTED, []
    languages = {name: language_of(name, content) for name, content in files.items()}
    if compiled := [name for name, it in languages.items() if it in (Language.C, Language.CPP)]:
        return Kind.COMPILED, compiled
    scripts = [name for name, language in languages.items() if language is Language.PYTHON]
    mains: list[str] = [name for name in MAIN_SCRIPTS if name in scripts]
    if mains or len(scripts) == 1:
        return Kind.PYTHON, (mains or scripts)[:1]
    if scripts:
        raise InputError(f"{path}: of a program's Python files, name the main one __main__.py")
    found = min(languages.values(), key=lambda name: name.startswith("a "), default="empty")
    raise InputError(f"{path}: this program is {found}; kletka runs C, C++, Python 3 and scripts")
