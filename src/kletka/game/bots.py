"""Bots as the command line names them: sources, folders, built-ins and commands."""

import hashlib
import json
import logging
import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path

from kletka.errors import InputError
from kletka.game.folders import is_one_bot
from kletka.languages import commands
from kletka.languages.compile_error import CompileError
from kletka.languages.installation import NotInstalledError, find_installation
from kletka.languages.language import Builder, Language
from kletka.languages.sources import is_archive, main_file, program_files, read_source, unpack
from kletka.languages.table import find_language, language_of_file, language_of_files
from kletka.sandbox.policy import SOURCE_LIMIT
from kletka.text import decode, printable, split_command
from kletka.translation import gettext

_log = logging.getLogger(__name__)

NAME_LIMIT = 100
FOLDER_FILE_LIMIT = 10_000


class Kind(StrEnum):
    CPP = "cpp"
    PYTHON = "python"
    PROGRAM = "program"  # a source in any other language
    COMMAND = "command"
    FUNCTION = "function"  # pickled from the user's own Python session, so not confined


_KINDS = {Builder.CPP: Kind.CPP, Builder.OLD_CPP: Kind.CPP, Builder.PYTHON: Kind.PYTHON}
_MAIN_SIGNS = {
    Kind.CPP: rb"\b(makemove|_?t?main)\s*\([^;{}]{0,500}\)\s*\{",
    Kind.PYTHON: rb"\bmakemove\b",
}
_SCRIPT = re.compile(r"[\w./][^\s=]*\.(py|js|mjs|pl|rb|lua|php|sh|jar)")
_LABEL = re.compile(r"(?!cmd:)([^=/]+)=(.+)", re.DOTALL)


@dataclass(frozen=True)
class Bot:
    name: str
    kind: Kind
    # One file, cut a byte past the size limit; a zip of several; or a command with its digests.
    source: bytes
    file_name: str = ""
    command: tuple[str, ...] = ()
    stamps: tuple[tuple[str, int], ...] = ()
    imports: tuple[str, ...] = ()  # a Python script's own modules, which it may read too
    path: str = field(default="", compare=False)  # where a module was read from
    origin: str = ""  # how a command was named, so that another machine can find its own copy
    language_key: str = ""  # of a `PROGRAM`
    marks_moves: bool = field(default=False, repr=False)  # in its output, for its author to read

    @property
    def is_python(self) -> bool:
        return self.kind in (Kind.PYTHON, Kind.FUNCTION)

    @property
    def language(self) -> Language:
        """Of a bot that is a source."""
        key = self.language_key or self.kind
        if (language := find_language(key)) is None:
            raise NotInstalledError(
                gettext("{name} is in {key}, which no languages.toml here has").format(
                    name=self.name, key=key
                )
            )
        return language

    def files(self, size_limit: int) -> tuple[dict[str, bytes], str]:
        """Ready for a compiler, with the name of the main one. Raises `CompileError`."""
        files = program_files(self.source, self.language, size_limit, "bot")
        return files, main_file(files, self.language, _MAIN_SIGNS.get(self.kind, b""))

    @property
    def text(self) -> bytes:
        """All its sources together, to look for words in."""
        try:
            files = unpack(self.source) if is_archive(self.source) else {"": self.source}
        except CompileError:
            return b""
        sources = (text for name, text in files.items() if not name or self.language.takes(name))
        return b"\n".join(sources).replace(b"\0", b"")  # so that UTF-16 reads like the rest

    def require_unchanged(self) -> None:
        """A module travels with its source, but a command's files are read for every game."""
        for path, stamp in self.stamps:
            if _stamp(path) != stamp:
                raise InputError(
                    gettext("{path} changed while {name} was playing").format(
                        path=path, name=self.name
                    )
                )


def bot_language(file_name: str, source: bytes) -> Language | None:
    """By suffixes alone: a module whose first line names PyPy is still a Python module."""
    names = unpack(source) if is_archive(source) else [file_name]
    return language_of_files(dict.fromkeys(names, b""))


def source_bot(name: str, language: Language, source: bytes, file_name: str) -> Bot:
    """`source` is one file or a zip."""
    kind = _KINDS.get(language.builder, Kind.PROGRAM)
    key = language.key if kind is Kind.PROGRAM else ""
    return Bot(name, kind, source, file_name, language_key=key)


def find_bots(
    specs: Iterable[str], builtin: Callable[[str], Bot], size_limit: int = SOURCE_LIMIT
) -> list[Bot]:
    bots = [bot for spec in specs for bot in _labelled(spec, builtin, size_limit)]
    for name, count in Counter(bot.name for bot in bots).items():
        if count > 1:
            raise InputError(
                gettext("{count} bots are named {name}; rename one, as in {name}2=BOT").format(
                    count=count, name=name
                )
            )
    return hidden_from_each_other(bots)


def hidden_from_each_other(bots: list[Bot]) -> list[Bot]:
    """An import is no way to read an opponent that lies in the same folder."""
    real = os.path.realpath
    named = {real(path) for bot in bots for path in (bot.path, *bot.command) if Path(path).anchor}
    return [replace(b, imports=tuple(f for f in b.imports if real(f) not in named)) for b in bots]


def _labelled(spec: str, builtin: Callable[[str], Bot], size_limit: int) -> list[Bot]:
    labelled = None if commands.is_path(spec) else _LABEL.fullmatch(spec)
    if labelled is None:
        bots = _bots(spec, builtin, size_limit)
        return [replace(bot, name=checked_name(bot.name)) for bot in bots]
    label, spec = labelled.groups()
    bots = _bots(spec, builtin, size_limit)
    if len(bots) > 1:
        return [replace(bot, name=checked_name(f"{label}/{bot.name}")) for bot in bots]
    return [replace(bots[0], name=checked_name(label))]


def checked_name(text: str) -> str:
    if len(text) > NAME_LIMIT:
        raise InputError(
            gettext("{text}: a bot's name has at most {limit} characters; use LABEL=BOT").format(
                text=text, limit=NAME_LIMIT
            )
        )
    return printable(text).replace("\n", r"\n").replace("\t", r"\t")


def _bots(spec: str, builtin: Callable[[str], Bot], size_limit: int) -> list[Bot]:
    if spec.startswith("builtin:"):
        return [builtin(spec.removeprefix("builtin:"))]
    if spec.startswith("cmd:"):
        return [_command(spec.removeprefix("cmd:"))]
    prefix, colon, rest = spec.partition(":")
    language = find_language(prefix) if colon and not commands.is_path(spec) else None
    place = rest if language else spec
    # The shell leaves `~` alone after `LABEL=`.
    path = Path(place).expanduser() if place.startswith("~/") else Path(place)
    if not (place and commands.is_path(str(path))):
        raise InputError(
            gettext(
                "{bot}: no such file or folder. A bot is a source file, a folder or zip, "
                "builtin:NAME or cmd:COMMAND"
            ).format(bot=place)
        )
    if language or path.is_file() or is_one_bot(path, size_limit):
        return [_source(path, size_limit, language)]
    return _folder(path, spec, size_limit)


def _folder(path: Path, spec: str, size_limit: int) -> list[Bot]:
    try:
        entries = [file for file in sorted(path.iterdir()) if not file.name.startswith((".", "__"))]
    except OSError as error:
        raise InputError(f"{spec}: {error.strerror}") from error
    bots, skipped = [], []
    for entry in entries:
        language = language_of_file(entry.name) if entry.is_file() else None
        if language and language.builder in _KINDS:
            bots.append(_source(entry, size_limit))
            continue
        try:
            is_zip = entry.suffix.lower() == ".zip" and entry.is_file()
            if language or is_zip or (entry.is_dir() and is_one_bot(entry, size_limit)):
                bots.append(_source(entry, size_limit))
            else:
                skipped.append(_readable(entry.name))
        except (InputError, NotInstalledError) as error:  # it may never have been meant as a bot
            _log.warning(printable(gettext("left out {error}").format(error=error)))
    if skipped:
        more = " ..." if len(skipped) > 20 else ""
        _log.warning(
            printable(
                gettext("{spec}: not bots, so left out: {names}{more}").format(
                    spec=spec, names=", ".join(skipped[:20]), more=more
                )
            )
        )
    if not bots:
        raise InputError(gettext("{folder}: this folder has no bots").format(folder=spec))
    return bots


def _source(path: Path, size_limit: int, language: Language | None = None) -> Bot:
    name = _readable(Path(os.path.abspath(path)).name)  # noqa: PTH100 - a link keeps its own name
    source = read_source(path, size_limit)
    if (language := language or bot_language(name, source)) is None:
        if is_archive(source):
            raise InputError(
                gettext(
                    "{path}: its sources aren't in one known language; name one, as in java:{path}"
                ).format(path=path)
            )
        raise InputError(
            gettext(
                "{path}: not in a language that `kletka languages` lists; run a program as "
                "cmd:{path}"
            ).format(path=path)
        )
    try:
        find_installation(language)
    except NotInstalledError as error:
        raise NotInstalledError(f"{path}: {error}") from None
    bot = source_bot(name if path.is_dir() else Path(name).stem, language, source, printable(name))
    return replace(bot, path=str(path.absolute()))


def _readable(file_name: str) -> str:
    """Files from an old archive keep their names in its encoding."""
    return file_name if file_name.isprintable() else decode(os.fsencode(file_name))


def _command(text: str) -> Bot:
    try:
        typed = split_command(text)
    except ValueError as error:
        raise InputError(f"cmd:{text}: {error}") from error
    if not typed:
        raise InputError(gettext("cmd: needs a command, as in 'cmd:python3 bot.py'"))
    words = [str(Path(word).expanduser()) if word.startswith("~/") else word for word in typed]
    command = commands.resolve(words)
    for word in words[1:]:
        if _SCRIPT.fullmatch(word) and not commands.is_path(word):
            raise InputError(
                gettext("cmd:{text}: {word}: no such file").format(text=text, word=word)
            )
    named = [Path(word) for word in words if commands.is_path(word)]
    files = [file for path in named for file in _files(path)] or [Path(command[0])]
    source = json.dumps({"command": typed, "files": list(map(_digest, files))}).encode()
    scripts = [Path(word) for word in words[1:] if Path(word) in named and Path(word).is_file()]
    imports = commands.imported_files(command)
    watched = {path.absolute() for path in files[:16]} | {*map(Path, (command[0], *imports[:16]))}
    return Bot(
        name=(scripts[0] if scripts else Path(words[0])).stem,
        kind=Kind.COMMAND,
        source=source,
        command=command,
        stamps=tuple((str(path), _stamp(str(path))) for path in sorted(watched)),
        imports=tuple(imports),
        origin=f"cmd:{text}",
    )


def _files(path: Path) -> list[Path]:
    def walk() -> Iterator[Path]:
        for count, inner in enumerate(path.rglob("*")):
            if count == FOLDER_FILE_LIMIT:
                raise InputError(
                    gettext("{path}: a bot's folder holds at most {count} files").format(
                        path=path, count=f"{count:,}"
                    )
                )
            if inner.is_file():
                yield inner

    return sorted(walk()) if path.is_dir() else [path]


def _digest(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error


def _stamp(path: str) -> int:
    try:
        return os.stat(path).st_mtime_ns  # noqa: PTH116 - quicker, for every game
    except FileNotFoundError:
        return -1
