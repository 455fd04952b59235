"""What `forkserver` is to a Python host on Linux. Here the host serves one game itself."""

import io
import os
import time

REQUESTS, REPLIES = 3, 4


def serve() -> bytes:
    """Moves the pipes out of the bot's way, and returns the payload."""
    os.dup2(0, REQUESTS, inheritable=False)
    os.dup2(1, REPLIES, inheritable=False)
    with io.FileIO(os.devnull) as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    os.write(REPLIES, b"%f\n+\n" % time.process_time())
    return io.FileIO(REQUESTS, closefd=False).readline().strip()
