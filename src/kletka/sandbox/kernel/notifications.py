"""System calls that wait for the judge's approval. See seccomp_unotify(2).

Another thread can change a path once it has been read here, so Landlock has the last word.
"""

import errno
import fcntl
import os
import struct
from contextlib import suppress
from typing import NamedTuple

from kletka.errors import MachineError
from kletka.sandbox.kernel.known_calls import KnownCalls
from kletka.sandbox.kernel.syscalls import call_name

_SEND, _SET_FLAGS = 0xC0182101, 0x40082104
_CONTINUE = _SYNC_WAKE_UP = 1
_NOTICE = struct.Struct("QIIiIQ6Q")  # id, thread, flags, call, architecture, address, arguments
_RESPONSE = struct.Struct("QqiI")  # id, value, error, flags
_PATH_MAX = 4096


class Call(NamedTuple):
    ticket: int
    name: str
    arguments: tuple[int, ...]


class Listener:
    def __init__(self, descriptor: int, pid: int) -> None:
        self.descriptor, self.pid = descriptor, pid
        self._memory: int | None = None
        self.known = KnownCalls()  # those that are answered at once
        with suppress(OSError):  # since Linux 6.6, the two sides can take turns on one core
            fcntl.ioctl(descriptor, _SET_FLAGS, _SYNC_WAKE_UP)

    def receive(self) -> Call | None:
        """Nothing if the calls were known ones, or a signal has cut the call short."""
        notice = bytearray(_NOTICE.size)
        if not self.known.receive(self.descriptor, self._memory or -1, notice):
            return None
        fields = _NOTICE.unpack(notice)
        return Call(fields[0], call_name(fields[3]), fields[6:])

    def answer(self, call: Call, error: int) -> None:
        """Fails the call with this `errno` or, for 0, lets it go on."""
        response = _RESPONSE.pack(call.ticket, 0, -error, 0 if error else _CONTINUE)
        with suppress(FileNotFoundError):
            fcntl.ioctl(self.descriptor, _SEND, response)

    def path(self, address: int) -> str | None:
        """Nothing for a bad pointer. The process must be past its `execve`."""
        try:
            if self._memory is None:
                self._memory = os.open(f"/proc/{self.pid}/mem", os.O_RDONLY)
            text, end, _ = os.pread(self._memory, _PATH_MAX, address).partition(b"\0")
        except OverflowError:
            return None
        except OSError as error:
            if error.errno in (errno.EIO, errno.EINVAL, errno.ESRCH):
                return None
            raise MachineError(
                f"can't read the paths that a solution opens ({error.strerror}); "
                "kernel.yama.ptrace_scope must be 0 or 1"
            ) from error
        return os.fsdecode(text) if end else None

    def close(self) -> None:
        os.close(self.descriptor)
        if self._memory is not None:
            os.close(self._memory)
