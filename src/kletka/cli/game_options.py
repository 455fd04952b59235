"""A game's settings as options of a command."""

from argparse import SUPPRESS, ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Iterable
from typing import Any

from kletka.options import Option
from kletka.translation import gettext as _

_PREFIX = "game setting "


def add_game_options(parser: ArgumentParser, title: str, options: Iterable[Option]) -> None:
    group = parser.add_argument_group(title)
    for option in options:
        how: dict[str, Any] = {"action": BooleanOptionalAction}
        if option.parse:
            action = "append" if option.repeats else "store"
            how = {"action": action, "type": option.parse, "metavar": option.metavar}
        flag, explained = f"--{option.name}", _(option.help).replace("%", "%%")
        group.add_argument(
            flag, dest=_PREFIX + option.name, default=SUPPRESS, help=explained, **how
        )


def given_options(args: Namespace) -> dict[str, Any]:
    return {name.removeprefix(_PREFIX): v for name, v in vars(args).items() if _PREFIX in name}
