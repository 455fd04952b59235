# cython: annotation_typing=False, infer_types=True
# distutils: language = c++
"""`forkserver.h` for a warm Python host. A child that sets itself up in C copies few pages."""

import gc
import signal
import struct

from cython.cimports.kletka.sandbox.hosts import forkserver_calls as c

REQUESTS, REPLIES = 3, 4
# Opens the payload for a host of batch jobs: the filter's size, whether the code is trusted, the
# counts of arguments and of variables, and the number of seccomp(2); the last is padding.
BATCH_HEADER = struct.Struct("6I")


def serve() -> bytes:
    """Returns only in a confined child, with its payload. The host must have just one thread."""
    for ignored in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored, signal.SIG_DFL)
    gc.freeze()
    payload = c.serve()
    c.use_whole_stack()
    return bytes(payload[: c.payload_end - payload])
