"""Our arguments are written for g++ on Linux. This adapts them to MinGW and to Apple's clang."""

import subprocess
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from kletka.sandbox.backend import IS_PORTABLE
from kletka.sandbox.hosts.host import PATIENCE
from kletka.sandbox.policy import STACK_LIMIT

_ONLY_FOR_LINUX = ("-Wl,-z,", "-Wl,--as-needed", "-static", "-fstack-clash-protection")
_ONLY_FOR_GCC = ("-fno-aggressive-loop-optimizations", "-fno-allocation-dce", "-fmax-errors=")
_ADDED = {
    "win32": ("-static", f"-Wl,--stack,{4 * STACK_LIMIT}"),  # static, so as to need no DLL
    "darwin": ("-ffp-contract=off", f"-Wl,-stack_size,{4 * STACK_LIMIT:#x}"),
}


def adapted(arguments: Sequence[str], driver: Path, old_headers: Path) -> Sequence[str]:
    if not IS_PORTABLE:
        return arguments
    unknown = _ONLY_FOR_LINUX + (_ONLY_FOR_GCC if _is_clang(driver) else ())
    # The system's own <windows.h> and the like come before ours.
    renamed = {f"-I{old_headers}": f"-idirafter{old_headers}"}
    kept = (renamed.get(word, word) for word in arguments if not word.startswith(unknown))
    return [*kept, *_ADDED.get(sys.platform, ())]


@cache
def _is_clang(driver: Path) -> bool:
    asked = subprocess.run([driver, "--version"], capture_output=True, timeout=PATIENCE)
    return b"clang" in asked.stdout
