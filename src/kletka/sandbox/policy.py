"""What each kind of untrusted code may touch and use."""

import io
import math
import os
import re
import sys
import sysconfig
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from pathlib import Path

from kletka.sandbox.backend import IS_PORTABLE
from kletka.sandbox.calls import BOT_CALLS, Calls

if not IS_PORTABLE:
    import resource

    from kletka.sandbox.kernel import confinement, landlock, ulimits
    from kletka.sandbox.kernel.syscalls import seccomp_filter
    from kletka.sandbox.kernel.ulimits import UNLIMITED

KB, MB, GB = 1 << 10, 1 << 20, 1 << 30
SOURCE_LIMIT = 40 * KB
MEMORY_LIMIT = 256 * MB
STACK_LIMIT = 64 * MB
OUTPUT_LIMIT = 16 * MB
THREAD_LIMIT = 128
SLEEP_GRACE = 2.0  # seconds that code may sleep, beyond its limit of CPU time
COMPILE_SECONDS = 20
COMPILE_MEMORY = 1 * GB

PYTHON = Path(getattr(sys, "_base_executable", sys.executable)).resolve()
# Without these descriptions, conda's `readline` complains on standard error as it loads.
PYTHON_TERMINALS = f"{sys.base_prefix}/share/terminfo"

_RESERVED = 256 * GB  # of address space, for a virtual machine
_ANY_STACK = 1 << 64  # as much as the system gives
_LIBRARIES = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/etc/ld.so.cache")
_TOOLS = ("/bin", "/usr/bin", "/usr/libexec")
_RUNTIME_DATA = ("/usr/share", "/dev/urandom", "/etc/ssl/openssl.cnf")


@dataclass(frozen=True)
class Runtime:
    """What a language's virtual machine or library does for itself, and a program isn't charged."""

    memory: int = 0  # beyond the program's limit
    threads: tuple[str, ...] = ()  # by name; their CPU time is free, up to the program's limit
    memory_error: str = ""  # a pattern for what it prints when the heap or the stack runs out
    probes_network: bool = False
    reserved: int = 0  # memory that it asks for, and doesn't use

    def ran_out_of_memory(self, printed: str) -> bool:
        return bool(self.memory_error and re.search(self.memory_error, printed, re.MULTILINE))


@dataclass(frozen=True)
class Policy:
    calls: Calls
    seconds: float  # of CPU time; infinite for a bot that its referee times by the wall
    readable: tuple[str, ...]
    writable: tuple[str, ...] = ()
    listable: tuple[str, ...] = ()  # folders whose files' names may be read, as `import` does
    hidden: tuple[str, ...] = ()  # folders that stay unreadable, though inside readable ones
    address_space: int | None = MEMORY_LIMIT
    data: int | None = None
    stack: int | None = None
    # Watched from outside, for code that reserves far more address space than it uses.
    resident: int | None = None
    output: int = OUTPUT_LIMIT
    kept_output: int = 16 * KB
    runtime: Runtime = Runtime()
    trusted: bool = False
    reused: bool = False  # then `seconds` is for each game, and only the watcher holds it

    @property
    def sleep_seconds(self) -> float:
        # A script sleeps while what it started works.
        return self.seconds * (4 if self.calls is Calls.TOOL else 1) + SLEEP_GRACE

    @cached_property
    def packed(self) -> bytes:
        seconds = math.inf if self.reused else self.seconds * (2 if self.runtime.threads else 1)
        cpu = math.ceil(seconds) + 1 if seconds < math.inf else UNLIMITED
        space = self.address_space or UNLIMITED
        stack = self.stack or (STACK_LIMIT if self.data is None else 8 * MB)
        wanted_and_needed = {
            resource.RLIMIT_CPU: (cpu, min(cpu + 1, UNLIMITED)),
            resource.RLIMIT_AS: (space, space),
            resource.RLIMIT_DATA: (self.data or UNLIMITED, self.data or space),
            resource.RLIMIT_STACK: (stack, min(stack, self.resident or stack)),
            resource.RLIMIT_FSIZE: (self.output, self.output),
            resource.RLIMIT_NOFILE: (128, 128),
            resource.RLIMIT_NPROC: (UNLIMITED, 4 * THREAD_LIMIT),
            resource.RLIMIT_CORE: (1, 0),  # unlike 0, 1 also stops a dump to a crash reporter
        }
        if cpu == UNLIMITED and ulimits.can_inherit_cpu_limit():
            del wanted_and_needed[resource.RLIMIT_CPU]
        limits = {which: ulimits.granted(which, *n) for which, n in wanted_and_needed.items()}
        return confinement.pack(limits, b"" if self.trusted else seccomp_filter(self.calls))

    def ruleset(self) -> int | None:
        """A descriptor for its Landlock rules, which the caller closes."""
        if self.trusted:
            return None
        paths = self.readable, self.writable, self.listable, self.hidden
        if self.calls not in BOT_CALLS:  # their folders are used once
            return landlock.ruleset(*paths)
        # Rules name files by inode, and someone may have emptied the cache of builds.
        inodes = [os.stat(path).st_ino for path in (self.readable[0], *self.writable[:1])]  # noqa: PTH116
        return os.dup(_rules(paths, *inodes).fileno())


@lru_cache(maxsize=8)
def _rules(paths: tuple[tuple[str, ...], ...], *inodes: int) -> io.FileIO:
    return io.FileIO(landlock.ruleset(*paths))


def python_module(seconds: float, memory: int = MEMORY_LIMIT) -> Policy:
    return Policy(Calls.MODULE, seconds, _python_libraries(), address_space=memory)


def program(files: Iterable[str], seconds: float, memory: int = MEMORY_LIMIT) -> Policy:
    java_settings = map(str, Path("/etc").glob("java*"))
    return Policy(
        Calls.PROGRAM,
        seconds,
        (*files, *_existing((*_LIBRARIES, *_TOOLS, *_RUNTIME_DATA, *java_settings))),
        writable=("/dev/null",),
        address_space=_RESERVED + memory,
        data=2 * GB + memory,
        resident=memory,
    )


def on_runtime(allowed: Policy, runtime: Runtime, memory: int) -> Policy:
    """For a program that reserves room for a heap and a stack, each as large as its memory."""
    is_bot = allowed.calls is Calls.PROGRAM
    return replace(
        allowed,
        calls=Calls.VIRTUAL_MACHINE if is_bot and runtime.probes_network else allowed.calls,
        address_space=_RESERVED + 2 * memory,
        data=2 * GB + 2 * memory + runtime.reserved,
        stack=_ANY_STACK,
        resident=memory + runtime.memory,
        runtime=runtime,
    )


def cpp_compiler(files: Iterable[str], memory: int) -> Policy:
    return Policy(
        Calls.COMPILER,
        COMPILE_SECONDS,
        _existing((*files, *_LIBRARIES, *_TOOLS, "/usr/include")),
        writable=("/dev/null",),
        address_space=memory,
        output=64 * MB,
    )


def other_compiler(files: Iterable[str], memory: int) -> Policy:
    """It may itself run on a virtual machine, which reserves far more than it uses."""
    return Policy(
        Calls.BUILD,
        COMPILE_SECONDS,
        _existing((*files, *_LIBRARIES, *_TOOLS, *_RUNTIME_DATA, "/usr/include")),
        writable=("/dev/null",),
        address_space=_RESERVED + memory,
        data=memory + 4 * STACK_LIMIT,
        output=64 * MB,
    )


def solution(files: Iterable[str], seconds: float, memory: int, output: int) -> Policy:
    """A contest's solution. Its stack may take all of its memory, as on other judges."""
    return Policy(
        Calls.SOLUTION,
        seconds,
        (*files, *_existing((*_LIBRARIES, "/dev/urandom"))),
        writable=("/dev/null",),
        address_space=2 * GB + memory,
        stack=_ANY_STACK,
        resident=memory,
        output=output + 1,  # a file of this size shows that the limit was passed
    )


def author_tool(files: Iterable[str], seconds: float, memory: int, output: int) -> Policy:
    """A problem's validator or its build script, which may run compilers and interpreters."""
    system = (*_LIBRARIES, *_TOOLS, *_RUNTIME_DATA, "/usr/include")
    return Policy(
        Calls.TOOL,
        seconds,
        (*files, *python_files(), *_existing(system)),
        writable=("/dev/null",),
        address_space=memory + STACK_LIMIT,
        output=output,
    )


@cache
def open_to_all() -> tuple[Path, ...]:
    """Where an entry or its compiler may read, so where no secret may lie."""
    shared = (*_python_libraries(), *_TOOLS, *_RUNTIME_DATA, "/usr/include")
    return tuple(Path(path).resolve() for path in shared)


def system_libraries() -> tuple[str, ...]:
    return _existing(_LIBRARIES)


def python_files() -> tuple[str, ...]:
    return (str(PYTHON), *_python_libraries(), *_existing([PYTHON_TERMINALS]))


def installation(executable: Path) -> tuple[str, ...]:
    """What an interpreter or compiler in some `bin` folder keeps beside that folder."""
    parts = ("lib", "lib64", "libexec", "include", "conf", "pyvenv.cfg")
    folders = {executable.parent, executable.resolve().parent}
    return _existing(
        str(folder.parent / part) for folder in folders if folder.name == "bin" for part in parts
    )


@cache
def _python_libraries() -> tuple[str, ...]:
    return _existing((sysconfig.get_path("stdlib"), f"{sys.base_prefix}/lib", *_LIBRARIES))


def _existing(paths: Iterable[str]) -> tuple[str, ...]:
    return tuple(filter(os.path.exists, paths))
