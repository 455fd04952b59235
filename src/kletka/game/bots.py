"""Bots as the command line names them: modules, folders, built-ins and commands."""

import hashlib
import json
import logging
import os
import re
import shlex
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path, PurePath

from kletka.errors import InputError
from kletka.languages import commands
from kletka.languages.compile_error import NOT_TEXT, TOO_LARGE, CompileError
from kletka.languages.compiler import CPP_SUFFIXES
from kletka.sandbox.policy import KB, SOURCE_LIMIT
from kletka.text import decode, printable, read_head, source_code
from kletka.translation import gettext

_log = logging.getLogger(__name__)

NAME_LIMIT = 100
FOLDER_FILE_LIMIT = 10_000


class Kind(StrEnum):
    CPP = "cpp"
    PYTHON = "python"
    COMMAND = "command"
    FUNCTION = "function"  # pickled from the user's own Python session, so not confined


_KINDS = {**dict.fromkeys(CPP_SUFFIXES, Kind.CPP), ".py": Kind.PYTHON}
_SCRIPT = re.compile(r"[\w./][^\s=]*\.(py|js|mjs|pl|rb|lua|php|sh|jar)")
_LABEL = re.compile(r"(?!cmd:)([^=/]+)=(.+)", re.DOTALL)


@dataclass(frozen=True)
class Bot:
    name: str
    kind: Kind
    # A module's file, cut one byte past the size limit; or a command with its files' digests.
    source: bytes
    file_name: str = ""
    command: tuple[str, ...] = ()
    stamps: tuple[tuple[str, int], ...] = ()
    imports: tuple[str, ...] = ()  # a Python script's own modules, which it may read too
    path: str = field(default="", compare=False)  # where a module was read from
    origin: str = ""  # how a command was named, so that another machine can find its own copy

    @property
    def is_python(self) -> bool:
        return self.kind in (Kind.PYTHON, Kind.FUNCTION)

    def code(self) -> bytes:
        """A module's source, ready for a compiler."""
        if len(self.source) > SOURCE_LIMIT:
            raise CompileError(cause=TOO_LARGE(kilobytes=SOURCE_LIMIT // KB))
        with suppress(UnicodeError):
            if b"\0" not in (code := source_code(self.source).rstrip(b"\0")):
                return code
        raise CompileError(cause=NOT_TEXT())

    def require_unchanged(self) -> None:
        """A module travels with its source, but a command's files are read for every game."""
        for path, stamp in self.stamps:
            if _stamp(path) != stamp:
                raise InputError(f"{path} changed while {self.name} was playing")


def module_kind(file: PurePath) -> Kind | None:
    return _KINDS.get(file.suffix.lower())


def find_bots(specs: Iterable[str], builtin: Callable[[str], Bot]) -> list[Bot]:
    bots = [bot for spec in specs for bot in _labelled(spec, builtin)]
    for name, count in Counter(bot.name for bot in bots).items():
        if count > 1:
            raise InputError(f"{count} bots are named {name}; rename one, as in {name}2=BOT")
    return hidden_from_each_other(bots)


def hidden_from_each_other(bots: list[Bot]) -> list[Bot]:
    """An import is no way to read an opponent that lies in the same folder."""
    named = {path for bot in bots for path in (bot.path, *bot.command)}
    return [replace(bot, imports=tuple(f for f in bot.imports if f not in named)) for bot in bots]


def _labelled(spec: str, builtin: Callable[[str], Bot]) -> list[Bot]:
    labelled = None if commands.is_path(spec) else _LABEL.fullmatch(spec)
    if labelled is None:
        return [replace(bot, name=checked_name(bot.name)) for bot in _bots(spec, builtin)]
    label, spec = labelled.groups()
    bots = _bots(spec, builtin)
    if len(bots) > 1:
        return [replace(bot, name=checked_name(f"{label}/{bot.name}")) for bot in bots]
    return [replace(bots[0], name=checked_name(label))]


def checked_name(text: str) -> str:
    if len(text) > NAME_LIMIT:
        raise InputError(f"{text}: a bot's name has at most {NAME_LIMIT} characters; use LABEL=BOT")
    return printable(text).replace("\n", r"\n").replace("\t", r"\t")


def _bots(spec: str, builtin: Callable[[str], Bot]) -> list[Bot]:
    if spec.startswith("builtin:"):
        return [builtin(spec.removeprefix("builtin:"))]
    if spec.startswith("cmd:"):
        return [_command(spec.removeprefix("cmd:"))]
    # The shell leaves `~` alone after `LABEL=`.
    path = Path(spec).expanduser() if spec.startswith("~/") else Path(spec)
    if not commands.is_path(str(path)):
        raise InputError(
            gettext(
                "{bot}: no such file or folder. A bot is NAME.cpp, NAME.py, a folder of those, "
                "builtin:NAME or cmd:COMMAND"
            ).format(bot=spec)
        )
    if path.is_file():
        return [_module(path)]
    return _folder(path, spec)


def _folder(path: Path, spec: str) -> list[Bot]:
    try:
        entries = [file for file in sorted(path.iterdir()) if not file.name.startswith((".", "__"))]
        files = [file for file in entries if module_kind(file) and file.is_file()]
    except OSError as error:
        raise InputError(f"{spec}: {error.strerror}") from error
    if skipped := sorted(_readable(file.name) for file in {*entries} - {*files}):
        more = f" and {len(skipped) - 20} more" * (len(skipped) > 20)
        _log.warning(
            printable(f"{spec}: not modules, so left out: {', '.join(skipped[:20])}{more}")
        )
    if not files:
        raise InputError(
            gettext("{folder}: this folder has no .cpp or .py modules").format(folder=spec)
        )
    return list(map(_module, files))


def _module(path: Path) -> Bot:
    if (kind := module_kind(path)) is None:
        raise InputError(f"{path}: a module is a .cpp or .py file; run a program as cmd:{path}")
    name, source = _readable(path.name), read_head(str(path), SOURCE_LIMIT + 1)
    return Bot(Path(name).stem, kind, source, printable(name), path=str(path.absolute()))


def _readable(file_name: str) -> str:
    """Files from an old archive keep their names in its encoding."""
    return file_name if file_name.isprintable() else decode(os.fsencode(file_name))


def _command(text: str) -> Bot:
    try:
        typed = shlex.split(text)
    except ValueError as error:
        raise InputError(f"cmd:{text}: {error}") from error
    if not typed:
        raise InputError("cmd: needs a command, as in 'cmd:python3 bot.py'")
    words = [str(Path(word).expanduser()) if word.startswith("~/") else word for word in typed]
    command = commands.resolve(words)
    for word in words[1:]:
        if _SCRIPT.fullmatch(word) and not commands.is_path(word):
            raise InputError(f"cmd:{text}: {word}: no such file")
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
                raise InputError(f"{path}: a bot's folder holds at most {count:,} files")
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
