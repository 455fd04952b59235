"""Tells a folder that is one bot of several files from a folder of several bots."""

import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from sys import stdlib_module_names

from kletka.errors import InputError
from kletka.languages.compile_error import CompileError
from kletka.languages.language import Builder, Language
from kletka.languages.sources import Files, imported_words, list_folder, unused
from kletka.languages.table import language_of_files
from kletka.text import read_head

_DEFINES_MAKEMOVE = re.compile(rb"(?m)^def\s+makemove\b|\bmakemove\s*\([^;{}]{0,500}\)\s*\{")
_PYTHON_MAINS = ("__main__.py", "main.py")


def is_one_bot(folder: Path, size_limit: int) -> bool:
    try:
        paths = list_folder(folder)
    except (CompileError, InputError):  # too many files for one, or a folder that is shut
        return False
    if any(name.lower().endswith(".zip") for name in paths):
        return False
    if (language := language_of_files(dict.fromkeys(paths, b""))) is None:
        return False
    names = (name for name in language.sources(paths) if paths[name].is_file())
    sources = {name: read_head(str(paths[name]), size_limit) for name in names}
    mains = list(_main_files(sources, language))
    if len(mains) != 1:
        return False
    # A module that stands alone is a bot by its own name, whatever lies beside it.
    others = paths.keys() - {mains[0]}
    return bool(language.main and language.builder is Builder.COMMANDS) or any(
        _is_used(other, sources[mains[0]], language) for other in others
    )


def _main_files(sources: Files, language: Language) -> Iterator[str]:
    if language.builder is Builder.PYTHON:
        for main in (name for name in _PYTHON_MAINS if name in sources):
            if any(_is_used(other, sources[main], language) for other in sources.keys() - {main}):
                yield main
                return
    if language.builder is Builder.PYTHON or language.is_cpp:
        for name, source in sources.items():
            if _DEFINES_MAKEMOVE.search(source) or (language.main and language.has_main(source)):
                yield name
    elif language.main:
        yield from (name for name, source in sources.items() if language.has_main(source))
    else:
        yield from unused(sources, list(sources))


def _is_used(name: str, source: bytes, language: Language) -> bool:
    """Whether the source imports this file, or has its name in quotes."""
    path = PurePosixPath(name)
    if re.search(rb"""["'/\\]%b["']""" % re.escape(path.name.encode()), source):
        return path.name.lower() != "stdafx.h"  # which we provide
    if language.is_cpp or not language.takes(name):
        return False
    words = imported_words(source) - (stdlib_module_names if language.code == "python3" else set())
    return not words.isdisjoint([path.stem, *path.parts[:-1]])
