"""What a solution may do with paths, processes and the network, decided call by call.

A call is let through, failed, or found to break the rules. What a language's runtime does for
itself breaks none. Where a problem names no files, a path breaks none either: the call just fails.
"""

import errno
import os
import posixpath
import re
import sys
import sysconfig
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path

from kletka.judge import causes
from kletka.judge.package.settings import Settings
from kletka.judge.running.runtime_files import RuntimeFiles
from kletka.judge.solution import Solution
from kletka.messages import Message
from kletka.sandbox.kernel import syscalls
from kletka.sandbox.kernel.known_calls import KnownCalls
from kletka.sandbox.kernel.notifications import Call, Listener
from kletka.sandbox.policy import PYTHON_TERMINALS

_AT_FDCWD, _INT = -100 & 0xFFFFFFFF, 0xFFFFFFFF
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC

# What the loader and the C and C++ libraries read.
_RUNTIME_READS = re.compile(
    r"/etc/ld\.so\.cache|/dev/u?random|/dev/null"
    r"|(/usr(/local)?)?/lib(64)?/([^/]+/)*(ld-|lib)[^/]*\.so[.\d]*"
    r"|/usr/lib(64)?/(locale|([^/]+/)?gconv)(/.*)?"
)
# What they and Python's library look for, and do without.
_RUNTIME_PROBES = re.compile(
    r"/etc/(ld\.so\.preload|localtime|locale\.alias|nsswitch\.conf|inputrc|termcap)"
    r"|/usr/share/(locale[\w-]*|zoneinfo|misc/termcap)(/.*)?|.*/terminfo(/.*)?|/nonexistent/?.*"
    r"|/sys/devices/system/cpu(/.*)?|/sys/kernel/mm/.*|/proc/(stat|meminfo|sys/(vm|crypto)/.*)"
    r"|/proc/self/(maps|exe|cgroup|mountinfo|auxv)|/sys/fs/cgroup/.*|.*/openssl\.cnf|/etc/crypto-policies/.*"
)
_LIBRARY_FOLDERS = re.compile(r"(/usr(/local)?)?/lib(64)?(/.*)?")
_CONSOLE = re.compile(r"/dev/(tty|console|std(in|out|err)|fd/[012])|/proc/self/fd/[012]")
_DOS_CONSOLE = ("con", "con:", "conin$", "conout$")
_STDLIB = os.path.realpath(sysconfig.get_path("stdlib"))
_PYTHON_FOLDERS = tuple({f"{_STDLIB}/", f"{sysconfig.get_path('stdlib')}/"})
_TERMINALS = f"{PYTHON_TERMINALS}/"
_PYTHON_HOME = (f"{sys.base_prefix}/lib", f"{os.path.realpath(sys.base_prefix)}/lib")


class _Use(Enum):
    LOOK = auto()
    READ = auto()
    WRITE = auto()
    REMOVE = auto()
    ENTER = auto()
    CHANGE = auto()


_BREACHES = {
    _Use.LOOK: causes.LOOKED_FOR_FILE,
    _Use.READ: causes.OPENED_FILE,
    _Use.WRITE: causes.WROTE_FILE,
    _Use.REMOVE: causes.REMOVED_FILE,
    _Use.ENTER: causes.ENTERED_FOLDER,
    _Use.CHANGE: causes.CHANGED_FILE,
}


class FileRules:
    """Decides the watched calls of one run. `broken` says which rule ended it."""

    def __init__(self, settings: Settings, solution: Solution, folder: Path) -> None:
        self.broken: Message | None = None
        self._settings, self._solution, self._folder = settings, solution, str(folder)
        self._named = {name.lower(): name for name in settings.file_names}
        self._runtime = RuntimeFiles(solution.program)

    def decide(self, call: Call, listener: Listener) -> int | None:
        answer = self._decide(call, listener)
        listener.known = self._known_calls()
        return answer

    def _known_calls(self) -> KnownCalls:
        """Answers about paths outside its folder hold for all of a solution's runs."""
        return self._solution.known_calls[self._runtime.is_starting]

    def _decide(self, call: Call, listener: Listener) -> int | None:
        use, place = _use_of(call)
        if use is None:
            if self._runtime.is_network_probe(call):
                return 0
            self.broken = _forbidden_call(call.name)
            return None
        spelled = listener.path(call.arguments[place])
        if spelled is None:
            return errno.EFAULT
        if not spelled:  # how `fstat` asks about a file that is open already
            listener.known.remember(spelled, error := 0 if use is _Use.LOOK else errno.ENOENT)
            return error
        base = self._folder
        if place and call.arguments[place - 1] & _INT != _AT_FDCWD and spelled[0] != "/":
            try:
                base = str(
                    Path(f"/proc/{listener.pid}/fd/{call.arguments[place - 1] & _INT}").readlink()
                )
            except OSError:
                return errno.EBADF
        path = posixpath.join(base, spelled)
        path = os.path.realpath(path) if ".." in path else posixpath.normpath(path)
        is_own = f"{path}/".startswith(f"{self._folder}/")
        answer = self._own(path, use) if is_own else self._foreign(path, use)
        if not isinstance(answer, int) and (not self._named or self._runtime.is_probe(path)):
            answer = errno.ENOENT if use in (_Use.LOOK, _Use.READ) else errno.EACCES
        if isinstance(answer, int):
            if spelled[0] == "/" and not is_own and listener.known is self._known_calls():
                listener.known.remember(spelled, answer)
            return answer
        only = ", ".join(self._named.values())
        shown = spelled.removeprefix(f"{self._folder}/")[:200]
        self.broken = answer or _BREACHES[use](path=repr(shown), allowed=only)
        return None

    def _own(self, path: str, use: _Use) -> int | Message | None:
        """For a path in its folder: the call's error, or a breach, which is `None` if ordinary."""
        spelled = path[len(self._folder) + 1 :]
        if name := self._named.get(spelled.lower().removeprefix(".\\")):
            if name == self._settings.input_file and use not in (_Use.LOOK, _Use.READ):
                code = causes.WROTE_INPUT if use is _Use.WRITE else causes.CHANGED_INPUT
                return code(file=name)
            if use in (_Use.ENTER, _Use.CHANGE):
                return None
            if spelled != name:  # DOS and Windows knew no letter case
                with suppress(FileExistsError):
                    Path(path).symlink_to(name)
            return 0
        if not self._named:
            writing = use in (_Use.WRITE, _Use.REMOVE) and self._settings.allows_writing
            staying = use is _Use.ENTER and not spelled
            return 0 if use in (_Use.LOOK, _Use.READ) or writing or staying else None
        if spelled.lower() in _DOS_CONSOLE:
            return causes.CONSOLE()
        if spelled.lower() == "nul":
            return errno.ENOENT
        if not spelled:
            imports_from_it = use is _Use.READ and self._has_modules()
            return 0 if use in (_Use.LOOK, _Use.ENTER) or imports_from_it else None
        if use in (_Use.LOOK, _Use.READ):
            if os.path.lexists(path):  # it came with the solution or the test
                return 0
            if self._solution.is_python and re.search(
                r"^<.*>$|__pycache__/|^turtle\.cfg$", spelled
            ):
                return errno.ENOENT  # an import, or a traceback in search of its lines
        return None

    def _has_modules(self) -> bool:
        return self._solution.is_python and len(self._solution.files) > 1

    def _foreign(self, path: str, use: _Use) -> int | Message | None:
        if _CONSOLE.fullmatch(path):
            if self._named:
                return causes.CONSOLE()
            return errno.ENOENT if use is _Use.LOOK else 0  # the link would name the test
        if use not in (_Use.LOOK, _Use.READ):
            return 0 if path == "/dev/null" and use is _Use.WRITE else None
        if self._runtime.may_read(path, is_opening=use is _Use.READ):
            return 0
        python = self._solution.is_python
        if python and f"{path}/".startswith(_PYTHON_FOLDERS):
            return errno.ENOENT if "-packages" in path[len(_STDLIB) :] else 0
        if _RUNTIME_READS.fullmatch(path) or (python and f"{path}/".startswith(_TERMINALS)):
            return 0
        if python and path.startswith(_PYTHON_HOME) and re.search(r"\.so[.\d]*$", path):
            return 0
        if use is _Use.LOOK:
            if f"{self._folder}/".startswith(path.rstrip("/") + "/"):
                return 0  # on the way to its own folder
            if _LIBRARY_FOLDERS.fullmatch(path) or (python and path.startswith(_PYTHON_HOME)):
                return 0 if os.path.isdir(path) else errno.ENOENT  # noqa: PTH112
        if _RUNTIME_PROBES.fullmatch(path):
            return errno.ENOENT
        if python and use is _Use.LOOK and _is_about_python(path):
            return errno.ENOENT
        return None


def _use_of(call: Call) -> tuple[_Use | None, int]:
    """What the call does with a path, if it takes one, and which argument that is."""
    name = call.name
    if name in syscalls.LOOKING:
        return _Use.LOOK, syscalls.LOOKING[name]
    if (place := syscalls.OPENING.get(name)) is not None:
        writing = name == "creat" or call.arguments[place + 1] & _WRITING
        return _Use.WRITE if writing else _Use.READ, place
    if name in syscalls.REMOVING:
        return _Use.REMOVE, syscalls.REMOVING[name]
    if name in syscalls.CHANGING:
        return _Use.CHANGE, syscalls.CHANGING[name]
    return (_Use.ENTER if name == "chdir" else None), 0


def _forbidden_call(name: str) -> Message:
    if name in ("kill", "ptrace"):
        return causes.OTHER_PROCESS()
    return (causes.NETWORK if name == "socket" else causes.PROCESS)()


def _is_about_python(path: str) -> bool:
    """Around the interpreter, `sysconfig` looks for a source tree and `gettext` for messages."""
    home = f"{sys.base_prefix}/bin/"
    messages = f"{sys.base_prefix}/share/locale/"
    return path.startswith((home, messages)) or home.startswith(f"{path}/")
