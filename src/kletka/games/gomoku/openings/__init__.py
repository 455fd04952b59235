"""Balanced openings: a set for each rule on 15×15, and the generator that made them.

The sets never change, as a stored tournament goes on only with the openings that it began with.
"""

from pathlib import Path

from kletka.errors import InputError
from kletka.games.gomoku.rules import Rules
from kletka.translation import gettext as _

SHIPPED_NAME = "builtin:balanced"


def shipped(rules: Rules) -> Path:
    """A file of move lists, one a line."""
    if rules.size != 15:
        raise InputError(
            _("the built-in openings are for 15×15; make others with `{command}`").format(
                command=f"kletka gomoku openings --rule {rules.rule} --size {rules.size} --count 50"
            )
        )
    return Path(__file__).with_name(f"{rules.rule}.txt")
