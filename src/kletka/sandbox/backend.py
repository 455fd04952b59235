"""Which back end runs programs: Linux's, which confines them, or the portable one, which can't."""

import os
import sys

from kletka.errors import MachineError
from kletka.translation import gettext as _

IS_PORTABLE = sys.platform != "linux" or os.environ.get("KLETKA_BACKEND") == "portable"


def require_trust(trusted: bool) -> None:
    """Refuses to run a program unconfined, unless that was asked for."""
    if IS_PORTABLE and not trusted:
        problem = _(
            "programs can't be confined on this system. If you trust them, add --trust. "
            "Strangers' code needs Linux."
        )
        raise MachineError(f"{problem} {_way_to_linux()}")


def require_linux() -> None:
    if IS_PORTABLE:
        problem = _("contests and clusters need Linux.")
        raise MachineError(f"{problem} {_way_to_linux()}")


def _way_to_linux() -> str:
    return _(
        "On Windows, get it with `wsl --install`; on macOS, with a virtual machine such as Lima. "
        "Then install kletka there."
    )
