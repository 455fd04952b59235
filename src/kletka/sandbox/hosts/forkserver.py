"""The inside of a warm Python host, which forks one confined child for each game.

Its socket is standard input, and `host.py` is at the other end:

    S confinement payload, with descriptors  ->  the child's number
    R number                                 ->  kills the child; its status, CPU time, peak memory

The descriptors arrive as 3 (requests), 4 (replies), 5 (output) and, unless the code is trusted,
6 (Landlock rules). Once confined, and before it runs any untrusted code, the child replies `+`.
`forkserver.h` is the same server for C++ hosts.
"""

import gc
import os
import signal
import socket
import struct
from collections.abc import Callable

from kletka.sandbox.kernel import confinement

REQUESTS, REPLIES, OUTPUT, RULES = 3, 4, 5, 6
MESSAGE_LIMIT = 1 << 17
ANSWER = struct.Struct("qqq")
# Opens the payload for a host of batch jobs: the filter's size, whether the code is trusted, the
# counts of arguments and of variables, and the number of seccomp(2); the last is padding.
BATCH_HEADER = struct.Struct("6I")


def serve(run: Callable[[bytes], None]) -> None:
    """Calls `run(payload)` in each child. The children have one thread, and die with the host."""
    control, host = socket.socket(fileno=0), os.getpid()
    gc.freeze()
    while (received := socket.recv_fds(control, MESSAGE_LIMIT, 4))[0]:
        message, descriptors = received[:2]
        if message.startswith(b"R"):
            control.send(_reap(int(message[1:])))
        elif child := os.fork():
            for descriptor in descriptors:
                os.close(descriptor)
            control.send(ANSWER.pack(child, 0, 0))
        else:
            try:
                run(_settle(message[1:], host, RULES in descriptors))
            finally:
                os._exit(1)


def _settle(message: bytes, host: int, confined: bool) -> bytes:
    try:
        confinement.die_with(host)
        os.dup2(nothing := os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(OUTPUT, 1)
        os.dup2(OUTPUT, 2)
        os.close(nothing)
        os.close(OUTPUT)
        for ignored in (signal.SIGPIPE, signal.SIGXFSZ):
            signal.signal(ignored, signal.SIG_DFL)
        payload = confinement.enter(message, RULES if confined else None)
    except OSError as error:
        os.write(REPLIES, f"{error}\n".encode())
        raise
    os.write(REPLIES, b"+\n")
    return payload


def _reap(child: int) -> bytes:
    os.kill(child, signal.SIGKILL)
    _, status, usage = os.wait4(child, 0)
    return ANSWER.pack(status, round((usage.ru_utime + usage.ru_stime) * 1e6), usage.ru_maxrss)
