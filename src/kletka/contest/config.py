"""A contest's one TOML file."""

import re
import sys
import tomllib
from collections import Counter
from datetime import date, datetime, time, timedelta
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo, available_timezones

import msgspec
from msgspec import Meta, Struct

import kletka
from kletka.errors import InputError
from kletka.text import read_text

FILE_NAME = "contest.toml"
FORMAT_VERSION = 1
COMPILERS = ("cl", "bcc", "g++", "python")

_SIZE_LIMIT = 100_000
_Line = Annotated[str, Meta(pattern=r"\A[^\x00-\x1f]{1,200}\Z")]
_Seconds = Annotated[float, Meta(gt=0, le=3600)]
# These hold words of ours, in which letter case means nothing.
_WORDS = ("language", "game", "rule", "security", "compilers")


class Server(Struct, frozen=True, forbid_unknown_fields=True):
    host: _Line
    port: Annotated[int, Meta(ge=1, le=65535)]
    security: Literal["tls", "starttls", "none"] | None = None

    @property
    def protection(self) -> str:
        return self.security or ("tls" if self.port in (465, 993) else "starttls")


class Mail(Struct, frozen=True, forbid_unknown_fields=True):
    address: Annotated[str, Meta(pattern=r"\A[\w.+-]+@[\w.-]+\Z")]
    imap: Server | None = None
    smtp: Server | None = None
    user: _Line | None = None
    password: str = ""
    folder: _Line = "INBOX"
    ca_file: str | None = None
    poll: _Seconds = 10


class Task(Struct, frozen=True, forbid_unknown_fields=True):
    """One `[[problem]]`: a package to be judged, or a game to be played."""

    package: _Line | None = None
    game: Literal["battleship", "gomoku"] | None = None
    compilers: Annotated[tuple[str, ...], Meta(min_length=1)] | None = None
    games: Annotated[int, Meta(ge=1, le=1000)] = 2
    time: _Seconds = 10
    rule: Literal["freestyle", "standard", "renju"] = "freestyle"
    size: Annotated[int, Meta(ge=5, le=22)] = 15
    move_time: _Seconds | None = None

    def __post_init__(self) -> None:
        if (self.package is None) == (self.game is None):
            raise ValueError("a problem has either `package` or `game`")
        if unknown := set(self.compilers or ()) - set(COMPILERS):
            raise ValueError(f"no compiler {min(unknown)}; there are {', '.join(COMPILERS)}")

    @property
    def key(self) -> str:
        """What entries are stored under, so that problems can change places."""
        return self.game or Path(self.package or "").name

    @property
    def allowed_compilers(self) -> tuple[str, ...]:
        return self.compilers or (("cl",) if self.game == "battleship" else COMPILERS)


class Config(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    folder: Any  # the Path that holds the file
    format: int = FORMAT_VERSION
    title: _Line = "Programming contest"
    language: Literal["en", "ru"] = "en"
    time_zone: str = "UTC"
    deadline: datetime
    start: datetime | None = None
    url: _Line | None = None
    tasks: Annotated[tuple[Task, ...], Meta(min_length=1, max_length=100)] = msgspec.field(
        name="problem"
    )
    mail: Mail | None = None

    def __post_init__(self) -> None:
        if self.start and self.start >= self.deadline:
            raise ValueError("`start` must come before `deadline`")
        if self.url and not re.fullmatch(r"https?://[^/\s]+/?", self.url):
            raise ValueError('`url` is a whole site, such as "https://contest.example.org"')
        for key, count in Counter(task.key for task in self.tasks).items():
            if count > 1:
                raise ValueError(f"{count} problems are named {key}")

    @property
    def is_https(self) -> bool:
        return urlsplit(self.url or "").scheme == "https"

    def path(self, name: str) -> Path:
        return Path(self.folder, Path(name).expanduser())

    def task(self, key: str) -> Task:
        return next(task for task in self.tasks if task.key == key)

    def number(self, task: Task) -> int:
        return self.tasks.index(task) + 1


def read_config(folder: Path) -> Config:
    path = folder / FILE_NAME
    if not path.is_file():
        raise InputError(f"{folder}: no contest here; make one with `kletka contest init {folder}`")
    text = re.sub(r"\r\n?", "\n", read_text(str(path), _SIZE_LIMIT))
    if (damage := text.find("\ufffd")) >= 0:
        line = text.count("\n", 0, damage) + 1
        raise InputError(f"{path}: line {line} is not UTF-8; save the file as UTF-8")
    try:
        config = _convert(_folded(tomllib.loads(text)), folder.resolve())
    except (ValueError, OverflowError, RecursionError) as error:
        raise InputError(f"{path}: {_in_plain_words(str(error))}") from error
    for private in (config.folder, *(config.path(t.package) for t in config.tasks if t.package)):
        _require_hidden(private.resolve())
    return config


def _convert(table: dict[str, Any], folder: Path) -> Config:
    if isinstance(version := table.get("format"), int) and version > FORMAT_VERSION:
        raise ValueError(f"format {version} is from a newer kletka; upgrade kletka")
    zones = {name.lower(): name for name in available_timezones()}
    if (name := zones.get(str(table.get("time_zone", "UTC")).lower())) is None:
        raise ValueError(f'no time zone {table["time_zone"]}; name one like "Europe/Moscow"')
    for key in table.keys() & {"start", "deadline"}:
        table[key] = _moment(key, table[key], ZoneInfo(name))
    table.update(time_zone=name, folder=folder)
    return msgspec.convert(table, Config)


def _moment(key: str, value: object, zone: ZoneInfo) -> datetime:
    """A deadline that is a bare day lasts through the whole of it."""
    if isinstance(value, str) and re.match(r"\d{4}-\d\d-\d\d", value):
        value = (date if len(value) == 10 else datetime).fromisoformat(value)
    if isinstance(value, datetime):
        return value if value.tzinfo else value.replace(tzinfo=zone)
    if isinstance(value, date):
        return datetime.combine(value + timedelta(days=key == "deadline"), time(), zone)
    raise ValueError(f"write `{key}` year first, as 2030-01-31 or 2030-01-31 18:00:00")


def _folded(value: Any, key: str = "") -> Any:
    if isinstance(value, dict):
        names = {name: name.lower().replace("-", "_") for name in value}
        if len(set(names.values())) < len(names):
            raise ValueError(f"`{Counter(names.values()).most_common()[0][0]}` is set twice")
        return {names[name]: _folded(inner, names[name]) for name, inner in value.items()}
    if isinstance(value, list):
        return [_folded(inner, key) for inner in value]
    return value.lower() if isinstance(value, str) and key in _WORDS else value


def _in_plain_words(message: str) -> str:
    message = re.sub(r"\$\.problem\[(\d+)\]\.?", lambda at: f"problem {int(at[1]) + 1} ", message)
    for theirs, ours in {
        "Object contains unknown field": "no such setting as",
        "Object missing required field": "it lacks",
        "Invalid enum value": "can't be",
        "$.": "",
    }.items():
        message = message.replace(theirs, ours)
    return re.sub(r"(?<=\d) `$", "`", message)


def _require_hidden(folder: Path) -> None:
    """Entries may read the system's and Python's libraries, and so all that lies among them."""
    libraries = (
        "/usr",
        "/lib",
        "/lib64",
        f"{sys.base_prefix}/lib",
        Path(kletka.__file__).parents[1],
    )
    for library in libraries:
        if folder.is_relative_to(Path(library).resolve()):
            raise InputError(f"{folder} is inside {library}, which entries can read; move it")
