"""How many cores this process can keep busy."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePath


def core_count() -> int:
    if sys.platform != "linux":
        return os.cpu_count() or 1
    return max(int(min([len(os.sched_getaffinity(0)), *cpu_quotas()])), 1)


def cpu_quotas(root: Path = Path("/")) -> Iterator[float]:
    """In cores, of each control group that we are in or under. See cgroups(7)."""
    with suppress(OSError):
        for line in (root / "proc/self/cgroup").read_text().splitlines():
            _, controllers, path = line.split(":", 2)
            if not controllers or "cpu" in controllers.split(","):
                # A container may see its own group at the top, whatever the path says.
                for group in (PurePath(path), *PurePath(path).parents):
                    yield from _quota(root / "sys/fs/cgroup" / controllers / group.relative_to("/"))


def _quota(group: Path) -> Iterator[float]:
    for files in (["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"]):  # versions 2 and 1
        with suppress(OSError):
            quota, period = " ".join((group / name).read_text() for name in files).split()
            if quota.isdecimal():
                yield int(quota) / int(period)
