"""Which system calls each kind of untrusted code may make, compiled to seccomp filters.

A call that isn't listed fails with ENOSYS. The few that only a rule-breaker makes raise SIGSYS.
"""

import errno
import os
import socket
from functools import cache
from typing import Any

from kletka.errors import MachineError
from kletka.sandbox.calls import BOT_CALLS, Calls
from kletka.sandbox.kernel.confinement import OWN_PID
from kletka.sandbox.kernel.descriptors import memfd_create
from kletka.system_packages import install_command

# A rule is a call and the conditions on its arguments: argument[index] & mask == value.
Condition = tuple[int, int, int]
Rule = tuple[str, tuple[Condition, ...]]

_INT, _WORD = (1 << 32) - 1, (1 << 64) - 1
_CLONE_THREAD, _CLONE_NAMESPACES = 0x10000, 0x7E020000
_MAP_SHARED, _MAP_ANONYMOUS = 0x01, 0x20
_F_DUPFD, _F_GETFD, _F_SETFD, _F_GETFL, _F_SETFL, _F_DUPFD_CLOEXEC = 0, 1, 2, 3, 4, 1030
_FIONREAD, _FIONBIO, _FIOCLEX = 0x541B, 0x5421, 0x5451
_PR_SET_NAME = 15
_SOCKET_TYPE = 0xF  # the other bits are flags
_RLIMIT_STACK = 3
_LARGE_MAPPING = 4 << 20
_OWN_CPU_CLOCK = -6 & _INT


def _always(names: str) -> list[Rule]:
    return [(name, ()) for name in names.split()]


def _when(name: str, index: int, *values: int) -> list[Rule]:
    return [(name, ((index, _INT, value),)) for value in values]


def _signals_to_self(name: str, index: int) -> list[Rule]:
    """Any signal but 9, so that a SIGKILL that we didn't send is never the bot's own doing."""
    runs = ((0, 8), (8, 1), (10, 2), (12, 4), (16, 16), (32, 32))
    return [(name, ((0, _INT, OWN_PID), (index, _INT & -size, start))) for start, size in runs]


_COMPUTING = [
    *_always("read write writev pread64 lseek close fstat newfstatat stat getdents64"),
    *_always("brk munmap mremap mprotect futex exit exit_group getpid gettid getrandom"),
    *_always("rt_sigaction rt_sigprocmask rt_sigreturn restart_syscall"),
    *_always("clock_nanosleep nanosleep pause pselect6 getrusage times gettimeofday"),
    # Negative clock numbers read other processes' CPU time.
    ("clock_gettime", ((0, _INT & -16, 0),)),
    *_when("clock_gettime", 0, _OWN_CPU_CLOCK),
]
# Landlock decides which files open, but before Linux 6.2 it let O_TRUNC through.
_READING = [("openat", ((2, os.O_TRUNC, 0),)), ("open", ((1, os.O_TRUNC, 0),))]
_TRUNCATING: list[Rule] = [
    ("openat", ((2, os.O_TRUNC, os.O_TRUNC),)),
    ("open", ((1, os.O_TRUNC, os.O_TRUNC),)),
]
_RUNTIME = [
    *_always("execve arch_prctl set_tid_address set_robust_list rseq sigaltstack madvise"),
    *_always(
        "readv lstat statx access faccessat faccessat2 readlink readlinkat getcwd chdir uname"
    ),
    *_always("getuid geteuid getgid getegid getppid getpgrp getrlimit sysinfo clock_getres time"),
    *_always("dup dup2 dup3 pipe pipe2 poll ppoll select eventfd2 sched_yield getcpu"),
    *_always("epoll_create1 epoll_ctl epoll_wait epoll_pwait rt_sigsuspend rt_sigtimedwait"),
    *_always("sched_getparam sched_getscheduler"),  # or Node complains when its threads meet
    *_when("sched_getaffinity", 0, 0, OWN_PID),
    *_when("fcntl", 1, _F_DUPFD, _F_GETFD, _F_SETFD, _F_GETFL, _F_SETFL, _F_DUPFD_CLOEXEC),
    *_when("ioctl", 1, _FIONREAD, _FIONBIO, _FIOCLEX),
    *_when("prctl", 0, _PR_SET_NAME),
    # Unlike a pair for datagrams, this can't be pointed at another socket.
    ("socketpair", ((0, _INT, socket.AF_UNIX), (1, _SOCKET_TYPE, socket.SOCK_STREAM))),
    ("prlimit64", ((0, _INT, 0), (2, _WORD, 0))),
    *_signals_to_self("kill", 1),
    *_signals_to_self("tgkill", 2),
]

_COMPILING = [
    *_COMPUTING,
    *_RUNTIME,
    *_always("mmap fork vfork wait4 unlink unlinkat umask pwrite64 ftruncate"),
    ("clone", ((0, _CLONE_NAMESPACES, 0),)),
]
_CHANGING_MODES = _always("chmod fchmod fchmodat")
_CHANGING_STAMPS = _always("utime utimes utimensat chown fchown fchownat lchown")
_SPAWNING = [*_always("fork vfork ptrace"), ("clone", ((0, _CLONE_THREAD, 0),))]
_INTERNET = (socket.AF_INET, socket.AF_INET6)
_NETWORKING = _when("socket", 0, *_INTERNET)
_CONNECTING = _always("connect bind listen")
# Java's library opens these as it loads, to see whether the machine has IPv4 and IPv6.
SOCKET_PROBES = [(family, socket.SOCK_STREAM, 0) for family in _INTERNET]

# Landlock checks the right to write only for a file that is opened to be written.
_SAFE_OPENING: list[Rule] = [
    *_READING,
    *(
        (name, ((index, os.O_TRUNC | os.O_ACCMODE, os.O_TRUNC | mode),))
        for name, index in (("open", 1), ("openat", 2))
        for mode in (os.O_WRONLY, os.O_RDWR)
    ),
]
# What `batch_launcher.cpp` does between its confinement and the program.
# With a flag, `sendmsg` can connect a socket.
_LAUNCHING = [*_always("recvmsg seccomp"), *_when("sendmsg", 2, 0), *_when("setpgid", 0, 0)]
_ANY_PROGRAM: list[Rule] = [
    *_COMPUTING,
    *_READING,
    *_RUNTIME,
    # Shared anonymous memory would escape the limit on data.
    ("mmap", ((3, _MAP_SHARED, 0),)),
    ("mmap", ((3, _MAP_SHARED | _MAP_ANONYMOUS, _MAP_SHARED),)),
    ("clone", ((0, _CLONE_THREAD, _CLONE_THREAD),)),
]
_BUILDING: list[Rule] = [
    *_COMPILING,
    *_SAFE_OPENING,
    *_always("mkdir mkdirat rmdir rename renameat renameat2 fchdir waitid alarm setitimer"),
    *_always("link linkat symlink symlinkat fsync fdatasync flock recvfrom"),
    *_when("fallocate", 1, 0),  # its other modes pass the limit on a file's size
    ("socketpair", ((0, _INT, socket.AF_UNIX), (1, _SOCKET_TYPE, socket.SOCK_SEQPACKET))),
]

# The calls that take a path, by what they do there, with the place of that argument.
LOOKING = {
    **dict.fromkeys(("stat", "lstat", "access", "readlink", "statfs"), 0),
    **dict.fromkeys(("newfstatat", "statx", "faccessat", "faccessat2", "readlinkat"), 1),
}
OPENING = {"open": 0, "creat": 0, "openat": 1}
REMOVING = {"unlink": 0, "unlinkat": 1}
CHANGING = {
    **dict.fromkeys(("mkdir", "rmdir", "rename", "link", "mknod", "truncate", "chmod"), 0),
    **dict.fromkeys(("chown", "lchown", "utime", "utimes", "symlink"), 0),
    **dict.fromkeys(("mkdirat", "renameat", "renameat2", "linkat", "mknodat", "fchmodat"), 1),
    **dict.fromkeys(("fchownat", "utimensat", "openat2"), 1),
    "symlinkat": 2,
}
TIMERS = ("alarm", "setitimer")
_WATCHED = [
    *_always(" ".join([*LOOKING, *REMOVING, *CHANGING, "creat chdir execve execveat"])),
    *_SAFE_OPENING,
    *_SPAWNING,
    *_when("kill", 1, 9),
    *_NETWORKING,
    *_CONNECTING,
]

_ALLOWED = {
    Calls.MODULE: [
        *_COMPUTING,
        *_READING,
        *_always("mmap chdir getcwd"),
        *_signals_to_self("tgkill", 2),
    ],
    Calls.PROGRAM: _ANY_PROGRAM,
    Calls.VIRTUAL_MACHINE: [
        *_ANY_PROGRAM,
        *(
            ("socket", tuple((index, _INT, value) for index, value in enumerate(probe)))
            for probe in SOCKET_PROBES
        ),
    ],
    # Linkers mark what they wrote as executable; a source can't make them touch other files.
    Calls.COMPILER: [*_COMPILING, *_CHANGING_MODES, *_always("open openat")],
    Calls.SOLUTION: [
        *(rule for rule in (*_COMPUTING, *_RUNTIME) if rule not in _WATCHED),
        *_LAUNCHING,
        *_always("mmap alarm setitimer getitimer pwrite64 ftruncate fsync fdatasync umask"),
        ("clone", ((0, _CLONE_THREAD, _CLONE_THREAD),)),
        ("prlimit64", ((0, _INT, 0), (1, _INT, _RLIMIT_STACK))),
    ],
    Calls.BUILD: _BUILDING,
    Calls.TOOL: [*_BUILDING, *_LAUNCHING],
}
_FORBIDDEN = {
    Calls.MODULE: [
        *_always("fork vfork clone execve ptrace kill"),
        *_when("tgkill", 2, 9),
        *_NETWORKING,
    ],
    Calls.PROGRAM: [*_SPAWNING, *_when("kill", 1, 9), *_NETWORKING],
    Calls.VIRTUAL_MACHINE: [
        *_SPAWNING,
        *_when("kill", 1, 9),
        *_CONNECTING,
        *(
            ("socket", ((0, _INT, family), (1, _SOCKET_TYPE, socket.SOCK_DGRAM)))
            for family in _INTERNET
        ),
    ],
}


@cache
def seccomp_filter(calls: Calls) -> bytes:
    seccomp = _library()
    program = seccomp.SyscallFilter(seccomp.ERRNO(errno.ENOSYS))
    program.set_attr(seccomp.Attr.ACT_BADARCH, seccomp.KILL_PROCESS)
    _add(program, seccomp.ALLOW, _ALLOWED[calls])
    # A module's host catches the signal to name the call. Go would catch it too, and hide it.
    stopping = seccomp.TRAP if calls is Calls.MODULE else seccomp.KILL_PROCESS
    _add(program, stopping, _FORBIDDEN.get(calls, []))
    if calls is Calls.SOLUTION:
        _add(program, seccomp.NOTIFY, _WATCHED)  # fails, unless `watching_filter` takes the call
    elif calls in (Calls.TOOL, Calls.BUILD):
        # Landlock can't confine these, so they only seem to succeed.
        _add(program, seccomp.ERRNO(0), [*_CHANGING_MODES, *_CHANGING_STAMPS])
    elif calls in BOT_CALLS:
        _add(program, seccomp.ERRNO(errno.EACCES), _TRUNCATING)
    return _exported(program)


@cache
def watching_filter(*, large_mappings: bool) -> bytes:
    """A second filter, which hands a solution's watched calls to a `notifications.Listener`."""
    seccomp = _library()
    program = seccomp.SyscallFilter(seccomp.ALLOW)
    _add(program, seccomp.NOTIFY, [*_WATCHED, *_always(" ".join(TIMERS))])
    _add(program, seccomp.ERRNO(errno.ENOSYS), _always("seccomp"))
    if large_mappings:
        program.add_rule(seccomp.NOTIFY, "mmap", seccomp.Arg(1, seccomp.GE, _LARGE_MAPPING))
    return _exported(program)


@cache
def call_name(number: int) -> str:
    seccomp = _library()
    return str(seccomp.resolve_syscall(seccomp.Arch.NATIVE, number).decode())


@cache
def call_number(name: str) -> int:
    seccomp = _library()
    return int(seccomp.resolve_syscall(seccomp.Arch.NATIVE, name))


def _library() -> Any:
    try:
        import pyseccomp
    except RuntimeError as error:
        cure = install_command("libseccomp2")
        raise MachineError(f"can't confine bots without libseccomp: {cure}") from error
    return pyseccomp


def _add(program: Any, action: int, rules: list[Rule]) -> None:
    seccomp = _library()
    for name, conditions in rules:
        masks = (seccomp.Arg(i, seccomp.MASKED_EQ, *rest) for i, *rest in conditions)
        program.add_rule(action, name, *masks)


def _exported(program: Any) -> bytes:
    for name in ("read", "write"):  # the filter tries calls in turn, and these come with every move
        program.syscall_priority(name, 255)
    with os.fdopen(memfd_create(b"filter"), "w+b") as file:
        program.export_bpf(file)
        file.seek(0)
        return file.read()
