"""A contest's settings."""

import re
from collections import Counter
from datetime import datetime
from ipaddress import ip_address
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

import idna
import msgspec
from msgspec import Meta, Struct

from kletka.languages.sources import SIZE_LIMIT
from kletka.languages.table import all_languages, find_language
from kletka.sandbox.policy import KB
from kletka.translation import gettext as _

FORMAT_VERSION = 2  # which differs from 1 in some defaults, and in which entry plays

_Line = Annotated[str, Meta(pattern=r"\A[^\x00-\x1f]{1,200}\Z")]
_Seconds = Annotated[float, Meta(gt=0, le=3600)]


class Server(Struct, frozen=True, forbid_unknown_fields=True):
    host: _Line
    port: Annotated[int, Meta(ge=1, le=65535)]
    security: Literal["tls", "starttls", "none"] | None = None

    @property
    def protection(self) -> str:
        return self.security or ("tls" if self.port in (465, 993) else "starttls")


class Mail(Struct, frozen=True, forbid_unknown_fields=True):
    address: Annotated[str, Meta(pattern=r"(?a)\A[\w.+-]+@[\w.-]+\Z")]
    imap: Server | None = None
    smtp: Server | None = None
    user: _Line | None = None
    password: str = ""
    folder: _Line = "INBOX"
    ca_file: str | None = None
    poll: _Seconds = 10

    @property
    def login(self) -> str:
        return self.user or self.address


class ProblemSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """One `[[problem]]`: a package to be judged, or a game to be played."""

    package: _Line | None = None
    game: _Line | None = None
    name: Annotated[str, Meta(pattern=r"\A\w[\w .-]{0,49}\Z")] | None = None
    title: _Line | None = None
    compilers: Annotated[tuple[str, ...], Meta(min_length=1)] | None = None
    games: Annotated[int, Meta(ge=1, le=1000)] = 2
    house: Annotated[tuple[_Line, ...], Meta(max_length=50)] = ()  # bots for the ladder
    # These two are for a package. A game gets such keys among its settings.
    points: Annotated[float, Meta(gt=0, le=1_000_000)] | None = None
    source_size: Annotated[int, Meta(ge=1, le=SIZE_LIMIT // KB)] | None = None
    game_settings: dict[str, Any] = {}  # its other keys, which the game reads

    def __post_init__(self) -> None:
        if (self.package is None) == (self.game is None):
            raise ValueError(_("a problem has either `package` or `game`"))
        for name in self.compilers or ():
            if find_language(name) is None:
                known = ", ".join(language.key for language in all_languages())
                raise ValueError(
                    _("no compiler {name}; there are {known}").format(name=name, known=known)
                )

    @property
    def source_name(self) -> str:
        """The package's or the game's."""
        if self.game:
            return Path(self.game).stem.lower().replace("_", "-")
        return Path(self.package or "").name

    @property
    def key(self) -> str:
        """What entries are stored under, so that problems can change places."""
        return self.name or self.source_name


class Config(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    folder: Any  # the Path that holds the file
    format: int = 1
    title: _Line = "Programming contest"
    language: Literal["en", "ru"] = "en"
    ranking: Literal["acm", "solved", "points"] = "acm"
    time_zone: str = "UTC"
    deadline: datetime
    start: datetime | None = None
    url: _Line | None = None
    ladder: bool | None = None
    publish: bool = False  # with the results: the sources of the bots that played, and their output
    problems: Annotated[tuple[ProblemSettings, ...], Meta(min_length=1, max_length=100)] = (
        msgspec.field(name="problem")
    )
    mail: Mail | None = None

    def __post_init__(self) -> None:
        if self.start and self.start >= self.deadline:
            raise ValueError(_("`start` must come before `deadline`"))
        if self.url:
            _origin(self.url)
        if self.ranking != "points" and any(problem.points for problem in self.problems):
            raise ValueError(
                _('a problem\'s `points` count only with `ranking = "points"` at the top')
            )
        for key, count in Counter(self.keys).items():
            if count > 1:
                raise ValueError(
                    _("{count} problems are named {key}; give one another `name`").format(
                        count=count, key=key
                    )
                )

    @property
    def has_ladder(self) -> bool:
        return self.format >= 2 if self.ladder is None else self.ladder

    @property
    def origin(self) -> str | None:
        return self.url and _origin(self.url)

    @property
    def is_https(self) -> bool:
        return urlsplit(self.url or "").scheme == "https"

    def path(self, name: str) -> Path:
        return Path(self.folder, Path(name).expanduser())

    @property
    def keys(self) -> list[str]:
        return [problem.key for problem in self.problems]


def _origin(url: str) -> str:
    """As a browser names the site: in small ASCII letters, and without a default port."""
    try:
        parts = urlsplit(url)
        if not (re.fullmatch(r"(?i)https?://[^/\s]+/?", url) and (host := parts.hostname)):
            raise ValueError
        if ":" in host:
            host = f"[{ip_address(host)}]"
        elif not host.isascii():
            host = idna.encode(host, uts46=True).decode()
        is_default = parts.port in (None, 443 if parts.scheme == "https" else 80)
    except ValueError:
        raise ValueError(
            _('`url` is a whole site, such as "https://contest.example.org"')
        ) from None
    return f"{parts.scheme}://{host}" if is_default else f"{parts.scheme}://{host}:{parts.port}"
