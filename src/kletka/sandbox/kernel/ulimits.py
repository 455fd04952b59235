"""The resource limits that kletka was started with, which its children can't exceed."""

import resource

from kletka.errors import MachineError

UNLIMITED = (1 << 64) - 1
_AMPLE_SECONDS = 600

# For each: what it limits, the flag of `ulimit`, that flag's unit, and systemd's name for it.
_NAMES = {
    resource.RLIMIT_CPU: ("CPU time", "-t", 1, "CPU"),
    resource.RLIMIT_AS: ("address space", "-v", 1024, "AS"),
    resource.RLIMIT_DATA: ("data size", "-d", 1024, "DATA"),
    resource.RLIMIT_STACK: ("stack size", "-s", 1024, "STACK"),
    resource.RLIMIT_FSIZE: ("file size", "-f", 1024, "FSIZE"),
    resource.RLIMIT_NOFILE: ("open files", "-n", 1, "NOFILE"),
    resource.RLIMIT_NPROC: ("processes", "-u", 1, "NPROC"),
}


def inherited(which: int) -> int:
    ceiling = resource.getrlimit(which)[1]
    return UNLIMITED if ceiling == resource.RLIM_INFINITY else ceiling


def can_inherit_cpu_limit() -> bool:
    """For a program that needs none. It must end one by SIGKILL, which is never a bot's fault."""
    soft, hard = resource.getrlimit(resource.RLIMIT_CPU)
    return soft == hard and hard >= _AMPLE_SECONDS


def granted(which: int, wanted: int, needed: int) -> int:
    """As much of `wanted` as we may give. With less than `needed`, a sound program could fail."""
    if (ceiling := inherited(which)) < needed:
        what, flag, unit, systemd = _NAMES[which]
        enough = "unlimited" if needed == UNLIMITED else -(-needed // unit)
        raise MachineError(
            f"kletka was started with too low a limit on {what}: `ulimit {flag}` is "
            f"{ceiling // unit}, and must be {enough}. Start it from a shell without that limit, "
            f"or set Limit{systemd} in its systemd unit"
        )
    return min(wanted, ceiling)
