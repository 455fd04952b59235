"""A program and all that it starts, as a job object, which ends when kletka does."""

import ctypes
import signal
import struct
import subprocess
import sys
import time
from collections.abc import Sequence
from ctypes import wintypes
from typing import Any

import psutil

from kletka.sandbox.hosts.host import PATIENCE, Ending

assert sys.platform == "win32"

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = wintypes.HANDLE
_IS_WINE = hasattr(ctypes.WinDLL("ntdll"), "wine_get_version")

_CREATE_SUSPENDED, _NO_ERROR_BOXES = 0x4, 0x8003
_ACCOUNTING_CLASS, _LIMITS_CLASS = 1, 9
# JOBOBJECT_EXTENDED_LIMIT_INFORMATION: to die of an exception at once, and with the last handle.
_LIMITS = struct.pack("qqI NNINII 0q6Q 4N", 0, 0, 0x400 | 0x2000, *[0] * 16)
# JOBOBJECT_BASIC_ACCOUNTING_INFORMATION: user and kernel time in 100 ns, and living processes.
_ACCOUNTING = struct.Struct("qq24xI4x")
# An exception ends a process with its code as the status. These are Linux's names for them.
_SIGNALS = {
    0xC0000005: signal.SIGSEGV,
    0xC00000FD: signal.SIGSEGV,  # the stack has overflowed
    0xC000001D: signal.SIGILL,
    0xC0000094: signal.SIGFPE,
    0xC0000095: signal.SIGFPE,
    0xC0000374: signal.SIGABRT,  # the heap is damaged
    0xC0000409: signal.SIGABRT,
}


class Group:
    def __init__(self, command: Sequence[str], **options: Any) -> None:
        _kernel.SetErrorMode(_NO_ERROR_BOXES)  # which the program inherits
        self._job = wintypes.HANDLE(_checked(_kernel.CreateJobObjectW(None, None)))
        try:
            _checked(
                _kernel.SetInformationJobObject(self._job, _LIMITS_CLASS, _LIMITS, len(_LIMITS))
            )
            # Ctrl-C doesn't reach a new group. A named executable needs no `.exe`.
            flags = _CREATE_SUSPENDED | subprocess.CREATE_NEW_PROCESS_GROUP
            self._process = subprocess.Popen(
                command, executable=command[0], creationflags=flags, **options
            )
        except BaseException:
            _kernel.CloseHandle(self._job)
            raise
        self.pid = self._process.pid
        try:
            handle = wintypes.HANDLE(int(self._process._handle))
            _checked(_kernel.AssignProcessToJobObject(self._job, handle))
            psutil.Process(self.pid).resume()
        except BaseException:
            self._process.kill()
            self.stop()
            raise

    def has_ended(self) -> bool:
        return self._process.poll() is not None

    def stop(self) -> Ending:
        _kernel.TerminateJobObject(self._job, 1)
        status, deadline = self._process.wait(PATIENCE), time.monotonic() + PATIENCE
        # While any of them is still dying, its folder can't be deleted.
        while (used := self._accounts())[2] and time.monotonic() < deadline:
            time.sleep(0.001)
        _kernel.CloseHandle(self._job)
        status = -_SIGNALS[status] if status in _SIGNALS else status
        return Ending(status, (used[0] + used[1]) / 1e7, 0)

    def _accounts(self) -> tuple[int, ...]:
        answer = ctypes.create_string_buffer(_ACCOUNTING.size)
        _kernel.QueryInformationJobObject(self._job, _ACCOUNTING_CLASS, answer, len(answer), None)
        return _ACCOUNTING.unpack(answer)


def cpu_seconds(process: psutil.Process) -> dict[int, float]:
    """By the number of the process or, under Wine, which times only those, of each thread."""
    if _IS_WINE:
        return {number: user + system for number, user, system in process.threads()}
    return {process.pid: sum(process.cpu_times()[:2])}


def _checked(result: int | None) -> int:
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return result
