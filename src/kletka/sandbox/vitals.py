"""What the kernel tells of a running process. See proc_pid_stat(5)."""

import os
from pathlib import Path
from typing import NamedTuple

_PAGE, _CLOCK_TICKS = os.sysconf("SC_PAGE_SIZE"), os.sysconf("SC_CLK_TCK")
# Places among the fields that follow the name.
_STATE, _USER, _SYSTEM, _THREADS, _SIZE, _RESIDENT_PAGES = 0, 11, 12, 17, 20, 21


class Vitals(NamedTuple):
    has_ended: bool
    seconds: float  # of CPU time, to the kernel's tick
    threads: int
    address_space: int
    resident: int


def vitals(pid: int) -> Vitals:
    fields = _fields(f"/proc/{pid}")
    return Vitals(
        has_ended=fields[_STATE] == b"Z",
        seconds=(int(fields[_USER]) + int(fields[_SYSTEM])) / _CLOCK_TICKS,
        threads=int(fields[_THREADS]),
        address_space=int(fields[_SIZE]),
        resident=int(fields[_RESIDENT_PAGES]) * _PAGE,
    )


def is_asleep(pid: int) -> bool:
    """Waiting for a core or a disk is not sleep, so a loaded machine costs a process nothing."""
    try:
        threads = Path(f"/proc/{pid}/task").iterdir()
        return not any(_fields(thread)[_STATE] in b"RD" for thread in threads)
    except (FileNotFoundError, ProcessLookupError):
        return False  # a thread has just ended


def _fields(folder: Path | str) -> list[bytes]:
    with open(f"{folder}/stat", "rb", buffering=0) as file:  # noqa: PTH123 - quicker, for every tick
        return file.read(1024).rpartition(b")")[2].split()
