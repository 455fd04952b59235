"""The built-in bots. Each is an ordinary contest module in `bots/`."""

from pathlib import Path

from kletka.errors import InputError
from kletka.translation import gettext as _

_FOLDER = Path(__file__).with_name("bots")
BUILTINS = ("sample", "random", "finisher", "surveyor", "smuggler", "champion")


def builtin_source(name: str) -> bytes:
    if name not in BUILTINS:
        raise InputError(
            _("no built-in bot {name}; there are {names}").format(
                name=repr(name), names=", ".join(BUILTINS)
            )
        )
    return (_FOLDER / f"{name}.cpp").read_bytes()
