"""The languages that are judged, and the names of those that aren't."""

import re
from enum import StrEnum
from pathlib import PurePath

from kletka.languages.compiler import CPP_SUFFIXES

MAIN_SCRIPTS = ("__main__.py", "main.py")  # where a Python program of several files starts


class Language(StrEnum):
    CL = "cl"
    BCC = "bcc"
    CPP = "cpp"
    C = "c"
    PYTHON = "python"

    @property
    def code(self) -> str:
        """Its name in a problem package."""
        return {Language.C: "c", Language.PYTHON: "python3"}.get(self, "cpp")


_FOREIGN = {
    ".java": "Java",
    ".kt": "Kotlin",
    ".scala": "Scala",
    ".cs": "C#",
    ".go": "Go",
    ".rs": "Rust",
    ".hs": "Haskell",
    ".js": "JavaScript",
    ".ts": "TypeScript",
    ".lisp": "Lisp",
    ".ml": "OCaml",
    ".php": "PHP",
    ".rb": "Ruby",
    ".pl": "Prolog or Perl",
    ".pas": "Pascal",
    ".dpr": "Delphi",
    ".bas": "Basic",
    ".py2": "Python 2",
}


def language_by_code(code: str) -> Language | str:
    """By its name in a problem package; for a language that we lack, that name."""
    return next((it for it in reversed(Language) if it.code == code), f"in {code}")


def language_of(file_name: str, source: bytes) -> Language | str:
    """By the file's name and first line; for a language that we lack, what to call it."""
    path = PurePath(file_name)
    suffix = path.suffix.lower()
    # DOS wrote every name in capitals, so A.C is C, though a.C is C++.
    if suffix == ".c" and (path.suffix == ".c" or path.name.isupper()):
        return Language.C
    if suffix in (*CPP_SUFFIXES, ".c"):
        return Language.CPP
    if suffix in (".py", ".py3", ".pyw"):
        return "Python 2" if re.match(rb"#![^\n]*python2", source) else Language.PYTHON
    return _FOREIGN.get(suffix, f"a {suffix} file" if suffix else "a file with no extension")
