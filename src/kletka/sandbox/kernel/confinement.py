"""The step into the sandbox. `forkserver.h` takes the same step, from the same bytes, in C++."""

import ctypes
import os
import resource
import signal
import struct
from collections.abc import Mapping

from kletka.sandbox.kernel import landlock

# Stands in a seccomp filter for the number of the process that installs it.
OWN_PID = 0x7ACE7ACE

_PR_SET_PDEATHSIG, _PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS, _SECCOMP_MODE_FILTER = 1, 22, 38, 2
_CAPABILITY_VERSION_3, _CAP_DAC_READ_SEARCH = 0x20080522, 1 << 2
_SIZES, _LIMIT = struct.Struct("II"), struct.Struct("QQ")
# Linux tries a new filter on every call's number, to remember those that it always allows. That
# costs more than it saves in a game, and it stops at once for a filter that loads an argument.
_LOAD_AN_ARGUMENT = struct.pack("HBBI", 0x20, 0, 0, 16)

_libc = ctypes.CDLL(None, use_errno=True)


def pack(limits: Mapping[int, int], seccomp_filter: bytes) -> bytes:
    """Two sizes, then (resource, limit) pairs, then the filter, which is empty for trusted code."""
    pairs = b"".join(_LIMIT.pack(*pair) for pair in limits.items())
    program = seccomp_filter and _LOAD_AN_ARGUMENT + seccomp_filter
    return _SIZES.pack(len(pairs), len(program)) + pairs + program


def enter(packed: bytes, ruleset: int | None) -> None:
    """Confines this process for good."""
    limits_size, filter_size = _SIZES.unpack_from(packed)
    start = _SIZES.size + limits_size
    for which, limit in _LIMIT.iter_unpack(packed[_SIZES.size : start]):
        # With a second's grace, the CPU limit arrives as SIGXCPU and not as a nameless SIGKILL.
        limits = (limit, limit + (which == resource.RLIMIT_CPU))
        resource.setrlimit(which, limits if limit < 1 << 63 else (resource.RLIM_INFINITY,) * 2)
    if ruleset is not None:
        _prctl(_PR_SET_NO_NEW_PRIVS, 1)
        _drop_capabilities()
        landlock.restrict(ruleset)
        os.close(ruleset)
        _install(packed[start : start + filter_size])


def die_with(parent: int) -> None:
    _prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    if os.getppid() != parent:
        os._exit(1)


def _drop_capabilities() -> None:
    """Root keeps only the right to read other users' files, of those that Landlock allows."""
    header = (ctypes.c_uint32 * 2)(_CAPABILITY_VERSION_3, 0)
    held = (ctypes.c_uint32 * 6)()
    _check(_libc.capget(header, held))
    _check(
        _libc.capset(header, (ctypes.c_uint32 * 6)(*(s & _CAP_DAC_READ_SEARCH for s in held[:3])))
    )


def _install(template: bytes) -> None:
    program = template.replace(struct.pack("I", OWN_PID), struct.pack("I", os.getpid()))
    instructions = ctypes.create_string_buffer(program)
    header = ctypes.create_string_buffer(
        struct.pack("HP", len(program) // 8, ctypes.addressof(instructions))
    )
    _prctl(_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, ctypes.addressof(header))


def _prctl(option: int, first: int, second: int = 0) -> None:
    _check(_libc.prctl(option, *map(ctypes.c_ulong, (first, second, 0, 0))))


def _check(result: int) -> None:
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
