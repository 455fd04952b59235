"""A cluster's worker, from inside. Dask's threads hand each task on to a process of its own.

The sandbox keeps state for a whole process, and a referee can't share its core or its interpreter
with Dask's event loop. Messages are pickles; an answer is a flag, and a result or a complaint.
"""

import hashlib
import io
import os
import pickle
import socket
import subprocess
import sys
import weakref
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import Connection, Pipe
from pathlib import Path

import kletka
from kletka.arena.kit import Kit
from kletka.arena.workers import current_core
from kletka.errors import InputError, MachineError
from kletka.sandbox.confinement import die_with

# What decides a game. Compiled modules are left out, as they differ with the machine.
_PACKAGES = ("arena", "games", "sandbox")
_SUFFIXES = {".py", ".pxd", ".h", ".cpp", ".bin", ".txt"}


def edition() -> str:
    digest, root = hashlib.sha256(), Path(kletka.__file__).parent
    for path in sorted(path for package in _PACKAGES for path in (root / package).rglob("*")):
        if path.suffix in _SUFFIXES:
            digest.update(hashlib.sha256(path.read_bytes()).digest())
    return f"kletka {digest.hexdigest()[:8]} on Python {sys.version_info[0]}.{sys.version_info[1]}"


class Crew:
    """Lives in Dask's memory, and so for as long as the client that asked for it."""

    def __init__(self, wanted_edition: str, kit: bytes) -> None:
        self._orders = (wanted_edition, kit)
        self._idle: list[_Hand] = []

    def __reduce__(self) -> tuple[type["Crew"], tuple[str, bytes]]:
        return Crew, self._orders

    def run(self, task: bytes | None) -> tuple[bool, bytes]:
        """With no task, only gets ready, and answers as `Kit.unpack` describes this worker."""
        try:
            hand = self._idle.pop()
        except IndexError:
            hand = _Hand()
            hand.greeting = hand.ask(pickle.dumps(self._orders))
        succeeded, answer = hand.ask(task) if task and hand.greeting[0] else hand.greeting
        if succeeded:
            self._idle.append(hand)
        return succeeded, answer


class _Hand:
    greeting: tuple[bool, bytes]

    def __init__(self) -> None:
        self._line, theirs = Pipe()
        with theirs:
            command = [sys.executable, "-P", "-m", __name__, str(os.getpid())]
            process = subprocess.Popen(command, stdin=theirs.fileno())
        weakref.finalize(self, _dismiss, process)

    def ask(self, message: bytes) -> tuple[bool, bytes]:
        self._line.send_bytes(message)
        answer = self._line.recv_bytes()
        return bool(answer[0]), answer[1:]


def _dismiss(process: "subprocess.Popen[bytes]") -> None:
    process.kill()
    process.wait()


class _Unpickler(pickle.Unpickler):
    contents: Sequence[object]

    def persistent_load(self, place: int) -> object:
        return self.contents[place]


def _serve(line: Connection) -> None:
    wanted_edition, packed = pickle.loads(line.recv_bytes())
    if (own := edition()) != wanted_edition:
        raise MachineError(f"it has {own}, not {wanted_edition}; install the same on all machines")
    kit: Kit | None = pickle.loads(packed)
    contents, description = kit.unpack() if kit else ((), "")
    line.send_bytes(b"\1" + description.encode())
    while True:
        reader = _Unpickler(io.BytesIO(line.recv_bytes()))
        reader.contents = contents
        with _on_free_cores(kit.cores if kit else 1):
            result = reader.load()()
        line.send_bytes(b"\1" + pickle.dumps(result))


@contextmanager
def _on_free_cores(count: int) -> Iterator[None]:
    """Keeps to cores that no other hand on this machine has, if there are enough of them.

    It starts from where the kernel has put it, and so drifts away from other people's work.
    """
    allowed, here, claimed = os.sched_getaffinity(0), current_core(), []
    with ExitStack() as claims:
        for core in sorted(allowed, key=lambda core: abs(core - here)):
            with suppress(OSError):
                # A name with no file, which is free again when its holder dies.
                claims.enter_context(socket.socket(socket.AF_UNIX)).bind(f"\0kletka-core-{core}")
                claimed.append(core)
            if len(claimed) == count:
                os.sched_setaffinity(0, claimed)
                claims.callback(os.sched_setaffinity, 0, allowed)
                break
        yield


def _main() -> None:
    die_with(int(sys.argv[1]))
    with Connection(0) as line:
        try:
            _serve(line)
        except (EOFError, KeyboardInterrupt):
            pass
        except (InputError, MachineError, OSError) as error:
            line.send_bytes(b"\0" + str(error).encode(errors="replace"))


if __name__ == "__main__":
    _main()
