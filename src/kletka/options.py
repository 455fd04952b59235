"""Reads the values of options, from the command line, a settings file or Python."""

import math
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from kletka.translation import gettext as _


class Option(NamedTuple):
    """A setting of a game."""

    name: str  # as on the command line, without the dashes
    parse: Callable[[str], Any] | None  # none for a flag
    help: str
    metavar: str = "N"
    repeats: bool = False

    def read(self, value: object) -> Any:
        """For a value that isn't text yet."""
        if self.parse is None:
            if not isinstance(value, bool):
                raise ArgumentTypeError(_("{value} is not true or false").format(value=repr(value)))
            return value
        if self.repeats:
            return [self.parse(str(v)) for v in (value if isinstance(value, list) else [value])]
        return self.parse(str(value))


def integer(text: str) -> int:
    with suppress(ValueError):
        return int(text)
    raise ArgumentTypeError(_("{text} is not a whole number").format(text=repr(text)))


def number(text: str) -> float:
    with suppress(ValueError):
        if math.isfinite(value := float(text.replace(",", "."))):
            return value
    raise ArgumentTypeError(_("{text} is not a number").format(text=repr(text)))


def one_of(*choices: str) -> Callable[[str], str]:
    def parse(text: str) -> str:
        if text.lower() not in choices:
            raise ArgumentTypeError(
                _("{text} is not one of {names}").format(text=repr(text), names=", ".join(choices))
            )
        return text.lower()

    return parse


def whole_number(most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and len(text) < 20 and 1 <= int(text) <= most):
            raise ArgumentTypeError(
                _("{text} is not a whole number from 1 to {most}").format(
                    text=repr(text), most=f"{most:,}"
                )
            )
        return int(text)

    return parse


def seconds_or_zero(text: str) -> float:
    with suppress(ValueError):
        if 0 <= (value := float(text.replace(",", "."))) <= 86400:
            return value
    raise ArgumentTypeError(
        _("{text} is not a number of seconds up to 86,400").format(text=repr(text))
    )


def seconds(text: str) -> float:
    if not (value := seconds_or_zero(text)):
        raise ArgumentTypeError(_("the time must be above 0"))
    return value


def megabytes(text: str) -> int:
    if (value := whole_number(1 << 20)(text)) < 32:
        raise ArgumentTypeError(_("a bot needs at least 32 MB to start"))
    return value


def source_kilobytes(text: str) -> int:
    if (value := whole_number(1 << 16)(text)) < 40:
        raise ArgumentTypeError(_("the limit can be raised from 40 KB, but not lowered"))
    return value


CPU_TIME = Option("time", seconds, "CPU time for each player in each game (default: 10)", "SECONDS")
REUSE = Option(
    "reuse", None, "keep bots running between games: quicker, but they can remember earlier games"
)
MEMORY = Option("memory", megabytes, "for each player (default: 256)", "MB")
SOURCE_SIZE = Option("source-size", source_kilobytes, "of each bot's files (default: 40)", "KB")


def bot_help() -> str:
    return _("a source file, a folder or zip, builtin:NAME or cmd:COMMAND; LABEL=BOT renames one")


def add_play_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--seed", type=int, metavar="N", help=_("repeats the same games (default: drawn at random)")
    )
    parser.add_argument(
        "--trust", action="store_true", help=_("no confinement: only for code of your own")
    )
