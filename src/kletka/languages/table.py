"""The one table of languages: ours, with the rows that a user's or a contest's settings add."""

import os
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import platformdirs

from kletka.errors import InputError
from kletka.languages.installation import is_installed
from kletka.languages.language import Language, suffixes_of
from kletka.languages.settings_file import read_languages
from kletka.languages.sources import is_archive, unpack
from kletka.translation import gettext as _

SETTINGS_FILE = "languages.toml"
_VARIABLE = "KLETKA_LANGUAGES"


def all_languages() -> tuple[Language, ...]:
    return _table(platformdirs.user_config_dir("kletka"), os.environ.get(_VARIABLE, ""))


def use_settings_file(path: Path) -> None:
    """For this process and those that it starts. The file need not exist."""
    if path.exists():
        os.environ[_VARIABLE] = str(path.absolute())
    all_languages()


@cache
def _table(settings_folder: str, named_file: str) -> tuple[Language, ...]:
    table = read_languages(Path(__file__).with_name(SETTINGS_FILE), {})
    if os.path.exists(users := Path(settings_folder, SETTINGS_FILE)):  # noqa: PTH110 - never raises
        table = read_languages(users, table)
    return tuple((read_languages(Path(named_file), table) if named_file else table).values())


def installed_languages() -> list[Language]:
    return list(filter(is_installed, all_languages()))


def find_language(name: str) -> Language | None:
    """By its key, its name, an alias, its code in a problem package, or a suffix."""
    name, languages = name.strip().lower(), all_languages()
    found = [
        *(it for it in languages if name == it.key),
        *(it for it in languages if name in (it.name.lower(), it.code, *it.aliases)),
        *(it for it in languages if f".{name.lstrip('.')}" in it.suffixes),
    ]
    return found[0] if found else None


def language_named(name: str) -> Language:
    if (language := find_language(name)) is None:
        known = ", ".join(it.key for it in all_languages())
        raise InputError(
            _("no language {name}; there are {known}").format(name=repr(name), known=known)
        )
    return language


def language_of_file(file_name: str, content: bytes = b"") -> Language | None:
    """Of those with its suffix, one whose `first_line` fits best, if it is installed."""
    for suffix in suffixes_of(file_name):
        fits = {
            language: len(start[0])
            for language in all_languages()
            if suffix in language.suffixes
            and (start := re.match(language.first_line.encode(), content))
        }
        if fits:
            usual, best = next(iter(fits)), max(fits, key=fits.__getitem__)
            return best if best is usual or is_installed(best) else usual
    return None


def language_of_files(files: Mapping[str, bytes]) -> Language | None:
    """The one language of a program's sources. C may come with C++, and Python with PyPy."""
    found = set(map(language_of_file, files, files.values()))
    by_code = {language.code: language for language in all_languages() if language in found}
    if "cpp" in by_code:
        by_code.pop("c", None)
    return by_code.popitem()[1] if len(by_code) == 1 else None


def language_of(file_name: str, source: bytes) -> Language | None:
    """For one file or a zip. Raises `CompileError` for a zip that can't be taken."""
    if is_archive(source):
        return language_of_files(unpack(source))
    return language_of_file(file_name, source)
