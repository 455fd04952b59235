"""Writes a new contest's folder."""

import json
import secrets
import shutil
import tempfile
from datetime import date, timedelta
from pathlib import Path
from string import Template

import tzlocal

from kletka.contest.settings.reader import FILE_NAME, read_config
from kletka.errors import InputError
from kletka.game.loading import bundled_games, default_game
from kletka.judge import bundled
from kletka.translation import gettext as _

_DAYS = 14


def write_contest(folder: Path) -> list[str]:
    """Adds what is missing, and overwrites nothing: a `contest.toml` already there is followed.

    Returns the keys of the problems whose packages it wrote.
    """
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not (path := folder / FILE_NAME).exists():
            path.touch(0o600)  # it may get the mailbox's password
            path.write_text(_default_config(), "utf-8")
    except (FileExistsError, NotADirectoryError, PermissionError) as error:
        raise InputError(
            _("{folder}: can't be made a contest's folder ({strerror})").format(
                folder=folder, strerror=error.strerror
            )
        ) from error
    config, written = read_config(folder), []
    for problem in config.problems:
        path = config.path(problem.package or "")
        if problem.package and path.name in bundled.NAMES and not path.exists():
            _copy(path.name, path)
            written.append(problem.key)
    return written


def _default_config() -> str:
    template = Template(Path(__file__).with_name(FILE_NAME).read_text("utf-8"))
    try:
        zone = tzlocal.get_localzone_name() or "UTC"
    except (LookupError, ValueError):  # a machine's settings can contradict each other
        zone = "UTC"
    today = date.today()
    return template.substitute(
        time_zone=json.dumps(zone),
        today=today,
        deadline=today + timedelta(days=_DAYS),
        game=default_game(),
        games=", ".join(bundled_games()),
    )


def _copy(name: str, package: Path) -> None:
    """With hidden tests of this contest's own, and whole or not at all."""
    package.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=package.parent) as draft:
        bundled.copy_bundled(name, Path(draft, name), seed=secrets.randbits(63))
        shutil.move(Path(draft, name), package)
