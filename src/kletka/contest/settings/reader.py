"""Reads contest.toml as people type it, and says what to write where it can't."""

import difflib
import re
import tomllib
from collections import Counter
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

import msgspec

from kletka.contest.settings.config import FORMAT_VERSION, Config, Mail, ProblemSettings
from kletka.errors import InputError
from kletka.judge.package.fields import read_utf8
from kletka.judge.running.workspace import require_hidden
from kletka.languages.table import SETTINGS_FILE, use_settings_file
from kletka.translation import gettext as _

FILE_NAME = "contest.toml"

_SIZE_LIMIT = 100_000
# These hold words of ours, in which letter case means nothing.
_WORDS = ("language", "ranking", "security", "compilers")
# TOML's own dates need seconds and leading zeros, which people leave out.
_BARE_DATE = re.compile(r"(?im)^([ \t]*(?:deadline|start)[ \t]*=[ \t]*)(\d[\w .:/+-]*)")
_MOMENT = re.compile(r"(\d{1,4})([-.])(\d\d?)\2(\d{1,4})(?:[ Tt]+(\d\d?)(:\d\d.*))?")
# Those that are not the game's own.
_GAME_PROBLEM_KEYS = ("package", "game", "name", "title", "compilers", "games", "house")
_TOURNAMENT_KEYS = ("games", "time", "memory")
_SERVER = '{ host = "mail.example.org", port = 993 }'


def read_config(folder: Path) -> Config:
    path = folder / FILE_NAME
    if not path.is_file():
        raise InputError(
            _("{folder}: no contest here; make one with `kletka contest init {folder}`").format(
                folder=folder
            )
        )
    text = read_utf8(path, _SIZE_LIMIT)
    use_settings_file(folder / SETTINGS_FILE)
    try:
        quoted = _BARE_DATE.sub(lambda line: f'{line[1]}"{line[2].strip()}"', text)
        config = _convert(tomllib.loads(quoted), folder.resolve())
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}: {error}{_hint_for_line(str(error), text)}") from error
    except (ValueError, OverflowError, RecursionError) as error:
        raise InputError(f"{path}: {_in_plain_words(str(error))}") from error
    if config.mail and config.mail.ca_file and not config.path(config.mail.ca_file).is_file():
        raise InputError(
            _("{path}: mail, ca_file: no file {file}").format(
                path=path, file=config.path(config.mail.ca_file)
            )
        )
    require_hidden(config.folder)
    return config


def is_outdated(config: Config) -> bool:
    """Whether the file has come to say something else, or nothing that can be read."""
    try:
        return read_config(config.folder) != config
    except InputError:
        return True


def place_of(config: Config, number: int, key: str) -> str:
    """Where a problem's setting is written, for a message about it."""
    path, tables = config.path(FILE_NAME), 0
    setting = _("problem {number}, {key}").format(number=number, key=key)
    for line_number, line in enumerate(read_utf8(path, _SIZE_LIMIT).split("\n"), 1):
        written = _key(re.sub(r"[=#].*|[\s\"']", "", line))
        tables += written == "[[problem]]"
        if (tables, written) == (number, key):
            return f"{path}, {_('line {line}').format(line=line_number)}: {setting}"
    return f"{path}: {setting}"


def home_of(key: str) -> str | None:
    """Where a setting belongs, if it is one of the contest's own."""
    homes = {
        _("at the top"): Config,
        _("under [[problem]]"): ProblemSettings,
        _("under [mail]"): Mail,
    }
    return next((place for place, home in homes.items() if key in home.__struct_fields__), None)


def _convert(written: dict[str, Any], folder: Path) -> Config:
    table = _folded(written)
    if (version := str(table.get("format"))).isdecimal() and int(version) > FORMAT_VERSION:
        raise ValueError(
            _("format {version} is from a newer kletka; upgrade kletka").format(version=version)
        )
    if "folder" in table:
        raise ValueError(_("`{key}` belongs {home}").format(key="folder", home=_("under [mail]")))
    zone = _zone(str(table.get("time_zone", "UTC")))
    for key in table.keys() & {"start", "deadline"}:
        table[key] = _moment(key, str(table[key]), ZoneInfo(zone))
    if isinstance(problems := table.get("problem"), list):
        table["problem"] = [_problem(number, given) for number, given in enumerate(problems, 1)]
    return msgspec.convert(table | {"time_zone": zone, "folder": folder}, Config, strict=False)


def _problem(number: int, given: Any) -> Any:
    """Puts the keys that are its game's into a table of their own."""
    if not isinstance(given, dict):
        return given
    if "game" in given:
        own = {key: given[key] for key in given if key in _GAME_PROBLEM_KEYS}
        return own | {"game_settings": {key: given[key] for key in given if key not in own}}
    if "package" in given and "house" in given:
        raise ValueError(_("problem {number}: `house` bots are for a game").format(number=number))
    if "package" in given and (unused := given.keys() & _TOURNAMENT_KEYS):
        raise ValueError(
            _(
                "problem {number}: `{unused}` means nothing for a package, whose limits are "
                "in its problem.yaml"
            ).format(number=number, unused=min(unused))
        )
    return given


def _zone(given: str) -> str:
    name = given.strip()
    if offset := re.fullmatch(r"(?i)(?:utc|gmt) ?([+-])0?(\d\d?)(?::00)?", name):
        name = f"Etc/GMT{-int(offset[1] + offset[2]):+}"  # POSIX counts westwards
    with suppress(LookupError, ValueError, OSError):
        return ZoneInfo(name).key  # listing them all reads hundreds of files
    zones = {zone.lower(): zone for zone in available_timezones()}
    if name.lower() in zones:
        return zones[name.lower()]
    cities = {key.rpartition("/")[2]: zone for key, zone in sorted(zones.items()) if "/" in key}
    city = name.lower().rpartition("/")[2].replace(" ", "_")
    # One letter away from an abbreviation or an offset lies another part of the world.
    is_word = len(city) > 5 and city.replace("_", "").isalpha()
    if near := difflib.get_close_matches(city, cities, 1, 0.8 if is_word else 1):
        raise ValueError(
            _('no time zone {given}; try "{zone}"').format(given=given, zone=cities[near[0]])
        )
    raise ValueError(
        _("no time zone {given}; name a city or an offset in hours, like {expected}").format(
            given=given, expected=_expected()["time_zone"]
        )
    )


def _moment(key: str, value: str, zone: ZoneInfo) -> datetime:
    """A deadline that is a bare day lasts through the whole of it."""
    try:
        if not (parts := _MOMENT.fullmatch(value.strip())):
            raise ValueError
        year, separator, month, day, hour, rest = parts.groups()
        if separator == "." and len(day) == 4:
            year, day = day, year
        moment = datetime.fromisoformat(
            f"{year}-{month:0>2}-{day:0>2} {hour or 0:0>2}{rest or ':00'}"
        )
    except ValueError:
        raise ValueError(
            _("{key} = {value}: write it like 2030-01-31 or 2030-01-31 18:00").format(
                key=key, value=value
            )
        ) from None
    moment += timedelta(days=key == "deadline" and not hour)
    return moment if moment.tzinfo else moment.replace(tzinfo=zone)


def _key(written: str) -> str:
    return written.lower().replace("-", "_")


def _folded(value: Any, key: str = "", *, is_games: bool = False) -> Any:
    """With keys and our own words in small letters. A game's values stay as they are."""
    if isinstance(value, dict):
        names = {name: _key(name) for name in value}
        if len(set(names.values())) < len(names):
            twice = Counter(names.values()).most_common()[0][0]
            raise ValueError(_("`{key}` is set twice").format(key=twice))
        return {
            name: _folded(inner, name, is_games=key == "problem" and name not in _GAME_PROBLEM_KEYS)
            for name, inner in zip(names.values(), value.values(), strict=True)
        }
    if isinstance(value, list):
        return [_folded(inner, key, is_games=is_games) for inner in value]
    return value.lower() if isinstance(value, str) and key in _WORDS and not is_games else value


def _hint_for_line(message: str, text: str) -> str:
    """Names the setting, but doesn't quote the line: it may hold a password."""
    number = re.search(r"at line (\d+)", message)
    line = text.split("\n")[int(number[1]) - 1] if number else ""
    pasted = {
        r"\xa0": _("the line has a no-break space; type it again"),
        r"=\s*[“”„«‘’]": _('put text in plain quotes, "like this"'),
        r'"[^"]*\\': _("put text that has a backslash in 'single quotes', and write paths with /"),
    }
    if hints := [hint for signs, hint in pasted.items() if re.search(signs, line)]:
        return f"; {hints[0]}"
    key = line.partition("=")[0].strip().lower()
    expected = _expected().get(key)
    return _("; `{key}` takes {expected}").format(key=key, expected=expected) if expected else ""


def _in_plain_words(message: str) -> str:
    what, _at, path = message.partition(" - at `$.")
    path = re.sub(r"\[(\d+)\]", lambda index: f" {int(index[1]) + 1}", path.rstrip("`"))
    key = re.sub(r".*\.| \d+", "", path)
    if unknown := re.fullmatch(r"Object contains unknown field `(.*)`", what):
        home = home_of(unknown[1])
        words = _("`{key}` belongs {home}") if home else _("no such setting as `{key}`")
        what = words.format(key=unknown[1], home=home)
    elif what.startswith(("Expected", "Invalid")) and (expected := _expected().get(key)):
        what = _("write {expected}").format(expected=expected)
    what = what.replace("Object missing required field", _("it lacks"))
    return f"{path.replace('.', ', ')}: {what}" if path else what


def _expected() -> dict[str, str]:
    """What each setting takes."""
    return {
        **dict.fromkeys(
            ("title", "password", "user", "folder", "host"), _("one line of text in quotes")
        ),
        **dict.fromkeys(("time", "poll"), _("seconds, such as 10 or 0.5, up to 3600")),
        **dict.fromkeys(("imap", "smtp"), _SERVER),
        **dict.fromkeys(("ladder", "publish"), _("true or false")),
        "address": _('"contest@example.org", in ASCII'),
        "compilers": _('a list, such as ["cl", "python"]'),
        "format": str(FORMAT_VERSION),
        "game": _('the name of a bundled game, or a file such as "nim.py"'),
        "games": _("a whole number from 1 to 1000"),
        "house": _('a list of built-in bots and files, such as ["random", "my_bot.cpp"]'),
        "language": _('"en" or "ru"'),
        "name": _('up to 50 letters, digits, spaces and hyphens, such as "final"'),
        "package": _('a folder, such as "problems/sum"'),
        "points": _("a number above 0, such as 100"),
        "port": _("a whole number, such as 993"),
        "problem": _("from 1 to 100 tables, each under [[problem]]"),
        "ranking": _('"acm", "solved" or "points"'),
        "security": _('"tls", "starttls" or "none"'),
        "source_size": _("a whole number of KB, up to 65536"),
        "time_zone": _('"Europe/Moscow" or "UTC+3"'),
    }
