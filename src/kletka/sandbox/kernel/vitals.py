"""What the kernel tells of a running process. See proc_pid_stat(5)."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from kletka.sandbox.kernel.syscalls import call_name
from kletka.sandbox.watcher import Vitals

_STREAM_CALLS = re.compile("read|write|poll|select|splice|sendfile")
_PAGE, _CLOCK_TICKS = os.sysconf("SC_PAGE_SIZE"), os.sysconf("SC_CLK_TCK")
# Places among the fields that follow the name.
_STATE, _USER, _SYSTEM, _THREADS, _SIZE, _RESIDENT_PAGES = 0, 11, 12, 17, 20, 21


class Observed:
    """As a `Watcher` sees a process."""

    def __init__(self, pid: int) -> None:
        self.pid = pid

    def vitals(self) -> Vitals:
        fields = _fields(f"/proc/{self.pid}")
        return Vitals(
            has_ended=fields[_STATE] == b"Z",
            seconds=_seconds(fields),
            threads=int(fields[_THREADS]),
            address_space=int(fields[_SIZE]),
            resident=int(fields[_RESIDENT_PAGES]) * _PAGE,
        )

    def threads(self) -> Iterator[tuple[int, str]]:
        for thread in os.listdir(f"/proc/{self.pid}/task"):  # noqa: PTH208
            with suppress(FileNotFoundError, ProcessLookupError):  # it has just ended
                name = Path(f"/proc/{self.pid}/task/{thread}/comm").read_bytes()
                yield int(thread), os.fsdecode(name[:-1])

    def thread_seconds(self, thread: int) -> float:
        try:
            return _seconds(_fields(f"/proc/{self.pid}/task/{thread}"))
        except (FileNotFoundError, ProcessLookupError):
            return 0.0

    def is_asleep(self) -> bool:
        """Waiting for a core or a disk is not sleep, so a loaded machine costs it nothing."""
        threads = f"/proc/{self.pid}/task"
        try:
            # The newest first: a runtime's own threads, which mostly sleep, are the oldest.
            numbers = os.listdir(threads)  # noqa: PTH208 - quicker, for every tick
            return not any(_fields(f"{threads}/{n}")[_STATE] in b"RD" for n in numbers[::-1])
        except (FileNotFoundError, ProcessLookupError):
            return False  # a thread has just ended


def _seconds(fields: list[bytes]) -> float:
    return (int(fields[_USER]) + int(fields[_SYSTEM])) / _CLOCK_TICKS


def is_blocked_on_streams(pid: int) -> bool:
    """Whether it and all that it has started sleep, and one of them waits to read or write."""
    waiting, is_blocked = [pid], False
    try:
        while waiting:
            for thread in Path(f"/proc/{waiting.pop()}/task").iterdir():
                state = _fields(thread)[_STATE]
                if state in b"RD":
                    return False
                waiting += map(int, (thread / "children").read_text().split())
                is_blocked = is_blocked or (state == b"S" and _is_in_stream_call(thread))
    except (FileNotFoundError, ProcessLookupError):
        return False  # a thread has just ended
    return is_blocked


def _is_in_stream_call(thread: Path) -> bool:
    try:
        number = (thread / "syscall").read_text().split()[0]
    except PermissionError:  # this kernel lets nobody inspect a process
        return True
    return number.isdigit() and bool(_STREAM_CALLS.search(call_name(int(number))))


def _fields(folder: Path | str) -> list[bytes]:
    file = os.open(f"{folder}/stat", os.O_RDONLY)  # quicker than `open`, for every tick
    try:
        return os.read(file, 1024).rpartition(b")")[2].split()
    finally:
        os.close(file)
