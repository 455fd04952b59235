"""The two ways in which a job fails. A message says what, where, and what to do."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from kletka.translation import gettext as _

__all__ = ["InputError", "MachineError"]


class InputError(ValueError):
    """What the user gave can't be used. The command line exits with 2."""


class MachineError(RuntimeError):
    """A fault of kletka or of the machine, never of a bot. The command line exits with 3."""


@contextmanager
def extra(name: str) -> Iterator[None]:
    """Around imports that need one of kletka's optional sets of libraries."""
    try:
        yield
    except ModuleNotFoundError as error:
        # This very Python has kletka already, so its pip fetches only the extra's libraries.
        python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
        command = f'{python} -m pip install "kletka[{name}]"'
        raise MachineError(
            _(
                "this needs {module}, from kletka's `{name}` extra. Install it with: {command}"
            ).format(module=error.name, name=name, command=command)
        ) from error
