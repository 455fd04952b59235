"""`batch_launcher.cpp` for Python: each child of this warm host runs as `python -c` would.

Starting an interpreter takes a hundred watched calls, each of which would wait for the judge.
"""

import array  # noqa: F401 - `socket` wants it at a moment when a child can't import
import builtins
import ctypes
import io
import os
import socket
import struct
import sys
import types
import warnings

from kletka.sandbox.hosts import forkserver
from kletka.sandbox.hosts.forkserver import BATCH_HEADER, REPLIES, REQUESTS

_SET_MODE_FILTER, _NEW_LISTENER, _PR_SET_NO_NEW_PRIVS = 1, 8, 38
_libc = ctypes.CDLL(None, use_errno=True)


def serve() -> None:
    warnings.simplefilter("ignore")  # the interpreter's use of the console, and not the program's
    # Without `site` there are no installed packages, but no exit() either.
    vars(builtins).update(exit=sys.exit, quit=sys.exit)
    compile("", "", "exec")  # its first call is slow
    try:
        _run(forkserver.serve())
    finally:
        os._exit(1)


def _run(payload: bytes) -> None:
    filter_size, trusted, count, _, seccomp, _ = BATCH_HEADER.unpack_from(payload)
    words = BATCH_HEADER.size + filter_size
    folder, code, *arguments = payload[words:].split(b"\0")[: 1 + count]
    with socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET, 0, REPLIES) as line:
        try:
            for stream, descriptor in enumerate([REQUESTS, *socket.recv_fds(line, 1, 1)[1]]):
                os.dup2(descriptor, stream)
                os.close(descriptor)
            os.setpgid(0, 0)
            if filter_size:
                _watch(line, seccomp, payload[BATCH_HEADER.size : words], bool(trusted))
            os.chdir(folder)
        except OSError as error:
            os.write(REPLIES, str(error).encode())  # the filter has no `sendto`
            raise
    _become_main([os.fsdecode(argument) for argument in arguments])
    # These two report an exception, wait for threads and flush files as the interpreter does.
    ctypes.pythonapi.Py_Exit(-ctypes.pythonapi.PyRun_SimpleStringFlags(code, None))


def _watch(line: socket.socket, seccomp: int, program: bytes, trusted: bool) -> None:
    if trusted:
        _libc.prctl(_PR_SET_NO_NEW_PRIVS, *map(ctypes.c_ulong, (1, 0, 0, 0)))
    instructions = ctypes.create_string_buffer(program)
    header = struct.pack("HP", len(program) // 8, ctypes.addressof(instructions))
    listener = _libc.syscall(
        *map(ctypes.c_long, (seccomp, _SET_MODE_FILTER, _NEW_LISTENER)), header
    )
    if listener >= 0:
        socket.send_fds(line, [b"+"], [listener])
        os.close(listener)
    elif not trusted:
        raise OSError(f"seccomp's notifications: {os.strerror(ctypes.get_errno())}")


def _become_main(arguments: list[str]) -> None:
    sys.argv[:] = arguments
    sys.modules["__main__"] = main = types.ModuleType("__main__")
    vars(main)["__builtins__"] = builtins
    # The host's streams remember what its own descriptors were.
    stdin = io.BufferedReader(io.FileIO(0, "r", closefd=False))
    stdout = io.BufferedWriter(io.FileIO(1, "w", closefd=False))
    for name, stream in (("stdin", stdin), ("stdout", stdout)):
        text = io.TextIOWrapper(stream, "utf-8", "surrogateescape", newline="\n")
        vars(sys).update({name: text, f"__{name}__": text})
