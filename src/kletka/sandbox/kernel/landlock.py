"""Landlock, the kernel feature that decides which files a process may open. See landlock(7)."""

import ctypes
import os
import stat
import struct
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from kletka.errors import MachineError
from kletka.translation import gettext

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446  # the same on every architecture
_ASK_VERSION = _PATH_BENEATH = 1
_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_DIR, _REMOVE_FILE, _MAKE_FILE = 1, 2, 4, 8, 32, 256
_REMOVE_DIR, _MAKE_DIR, _MAKE_LINK, _MOVE, _TRUNCATE = 16, 128, 1 << 12, 1 << 13, 1 << 14
_ON_FILES = _EXECUTE | _WRITE_FILE | _READ_FILE | _TRUNCATE
_READ = _EXECUTE | _READ_FILE | _READ_DIR
_ENTRIES = _MAKE_FILE | _REMOVE_FILE | _MAKE_DIR | _REMOVE_DIR | _MAKE_LINK | _MOVE
_WRITE = _READ_FILE | _READ_DIR | _WRITE_FILE | _TRUNCATE | _ENTRIES
_9P = 0x01021997  # the type of file system, as statfs(2) has it

_libc = ctypes.CDLL(None, use_errno=True)
_libc.syscall.argtypes = (ctypes.c_long, *[ctypes.c_void_p] * 4)


def _call(number: int, *arguments: int | bytes | None) -> int:
    result: int = _libc.syscall(number, *arguments, *(0,) * (4 - len(arguments)))
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


@cache
def _known_rights() -> int:
    try:
        version = _call(_CREATE_RULESET, None, 0, _ASK_VERSION)
    except OSError as error:
        raise MachineError(
            f"this kernel can't confine bots: Landlock is unavailable ({error.strerror}). "
            "It needs Linux 5.13 or later with `landlock` in /sys/kernel/security/lsm (if not, add "
            "it to the boot parameter lsm=), and a container that allows it. In WSL, run "
            "`wsl --update`. For code of your own, --trust runs without confinement."
        ) from error
    return (1 << {1: 13, 2: 14, 3: 15, 4: 15}.get(version, 16)) - 1


def ruleset(
    readable: Iterable[str],
    writable: Iterable[str] = (),
    listable: Iterable[str] = (),
    hidden: Iterable[str] = (),
) -> int:
    """A descriptor for rules that forbid all else. The caller closes it."""
    rules = _call(_CREATE_RULESET, struct.pack("Q", _known_rights()), 8, 0)
    left_out = [Path(path).resolve() for path in hidden]
    try:
        for path in readable:
            if left_out:
                _allow_reading(rules, Path(path), left_out)
            else:  # quicker, for every test of a solution
                _allow(rules, path, _READ)
        for rights, paths in ((_WRITE, writable), (_READ_DIR, listable)):
            for path in paths:
                _allow(rules, path, rights)
    except (OSError, MachineError):
        os.close(rules)
        raise
    return rules


def _allow_reading(rules: int, path: Path, hidden: Sequence[Path]) -> None:
    """A rule can only grant. So a folder with something hidden in it is granted piece by piece."""
    real = path.resolve()
    if not any(folder.is_relative_to(real) for folder in hidden):
        _allow(rules, str(real), _READ)
    elif real not in hidden:
        _allow(rules, str(real), _READ_DIR)
        for inner in real.iterdir():
            if not inner.is_symlink():  # or its target would be granted, wherever that lies
                _allow_reading(rules, inner, hidden)


def _allow(rules: int, path: str, rights: int) -> None:
    target = os.open(path, os.O_PATH)
    try:
        _require_lasting_inode(target, path)
        if not stat.S_ISDIR(os.fstat(target).st_mode):
            rights &= _ON_FILES
        rule = struct.pack("=Qi", rights & _known_rights(), target)
        _call(_ADD_RULE, rules, _PATH_BENEATH, rule, 0)
    finally:
        os.close(target)


def _require_lasting_inode(descriptor: int, path: str) -> None:
    """A rule is tied to an inode, and 9P makes a new one each time that a file is looked up."""
    status = (ctypes.c_long * 16)()  # a `struct statfs`, which begins with the type
    if _libc.fstatfs(descriptor, status) == 0 and status[0] == _9P:
        raise MachineError(
            gettext(
                "confined code can't be given {path}: Landlock doesn't work on a 9P drive, such "
                "as /mnt/c in WSL. Move it to Linux's own disk, such as your home folder ~"
            ).format(path=path)
        )


def restrict(rules: int) -> None:
    _call(_RESTRICT_SELF, rules, 0)
