"""What the runtime of a language from the table reads and looks for, which breaks no rule."""

import os
import re
from functools import lru_cache
from pathlib import PurePosixPath

from kletka.languages.language import Builder
from kletka.languages.program import Program
from kletka.sandbox.kernel.notifications import Call
from kletka.sandbox.kernel.syscalls import SOCKET_PROBES

_SYSTEM = ("/usr/", "/etc/", "/lib/")


class RuntimeFiles:
    """For one run.

    An interpreter or a virtual machine is starting until it opens one of the program's own files.
    None of the program's code can have run by then, so whatever it looks for, it looks for itself.
    """

    def __init__(self, program: Program) -> None:
        self._language = program.language
        self._is_from_table = program.language.builder is Builder.COMMANDS
        self._own = f"{program.built[0]}/" if self._is_from_table else ""
        self.is_starting = self._is_from_table and not program.command[0].startswith(self._own)
        self._readable, self._on_the_way = _places(program.readable if self._is_from_table else ())

    def may_read(self, path: str, *, is_opening: bool) -> bool:
        if f"{path}/".startswith(self._readable):
            if is_opening and path.startswith(self._own):
                self.is_starting = False
            return True
        return not is_opening and path in self._on_the_way

    def is_probe(self, path: str) -> bool:
        probes = self._language.probes
        if self.is_starting or (probes and re.fullmatch(probes, path)):
            return True
        # Runtimes search the system's folders for their modules and settings.
        return self._is_from_table and path.startswith(_SYSTEM) and not os.path.lexists(path)

    def is_network_probe(self, call: Call) -> bool:
        if not (self._language.probes_network and call.name == "socket"):
            return False
        return tuple(argument & 0xFFFFFFFF for argument in call.arguments[:3]) in SOCKET_PROBES


@lru_cache(maxsize=16)
def _places(readable: tuple[str, ...]) -> tuple[tuple[str, ...], frozenset[str]]:
    """What their paths begin with; and the folders above them, and how a runtime finds itself."""
    above = {str(folder) for path in readable for folder in PurePosixPath(path).parents}
    return tuple(f"{path}/" for path in readable), frozenset(above and {*above, "/proc/self/exe"})
