"""The process in which a worker's tasks run. It answers each message with a pickled value or error.

Dask's threads won't do: the sandbox keeps state for a whole process, and a referee can't share its
core or its interpreter with Dask's event loop.
"""

import io
import os
import pickle
import socket
import sys
import traceback
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import Connection
from typing import cast

from kletka.arena.cluster.setup import Setup, code_version
from kletka.arena.workers import current_core
from kletka.errors import InputError, MachineError
from kletka.sandbox.kernel.confinement import die_with
from kletka.translation import follow


def _serve(parent: Connection) -> None:
    wanted, packed = parent.recv()
    if (own := code_version()) != wanted:
        raise MachineError(f"it has {own}, not {wanted}; install the same on all machines")
    setup, language = cast(tuple[Setup, str], pickle.loads(zlib.decompress(packed)))
    follow(lambda: language)
    parent.send(setup.check())

    class Unpickler(pickle.Unpickler):
        def persistent_load(self, number: int) -> object:
            return setup.shared[number]

    while True:
        task = Unpickler(io.BytesIO(parent.recv()))
        try:
            with _on_free_cores(setup.cores):
                answer = pickle.dumps((task.load()(), None))
        except (MachineError, OSError):
            raise
        except Exception as error:  # the task's own, which any other worker would raise too
            error.add_note(traceback.format_exc())
            answer = pickle.dumps((None, error))
        parent.send(answer)


@contextmanager
def _on_free_cores(count: int) -> Iterator[None]:
    """Keeps to cores that no other task on this machine has, if there are enough of them.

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


if __name__ == "__main__":
    die_with(int(sys.argv[1]))
    with Connection(0) as connection, suppress(EOFError, KeyboardInterrupt):
        try:
            _serve(connection)
        except (InputError, MachineError, OSError) as fault:
            connection.send(MachineError(str(fault)))
