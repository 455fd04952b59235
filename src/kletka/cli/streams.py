"""Standard output and error, when their reader may leave early, as `head` does."""

import errno
import io
import os
import stat
import sys
from typing import Any


class ReaderLeft(BaseException):
    """Not an OSError, which would be taken for a fault of the machine."""


class _Pipe(io.FileIO):
    stops = False

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if not (isinstance(error, ConnectionError) or error.errno == errno.EINVAL):  # Windows
                raise
            os.dup2(os.open(os.devnull, os.O_WRONLY), self.fileno())
            if self.stops:
                raise ReaderLeft from None
            return len(data)


def prepared(stream: Any) -> Any:
    """Once the reader has gone, output is dropped."""
    if stream is None:  # closed from the start
        return open(os.devnull, "w", errors="replace")  # noqa: PTH123
    if not isinstance(stream, io.TextIOWrapper):
        return stream
    stream.reconfigure(errors="backslashreplace")  # a locale may lack a name's letters
    if sys.platform == "win32":
        _prepare_for_windows(stream)
    if stat.S_IFMT(os.fstat(stream.fileno()).st_mode) not in (stat.S_IFIFO, stat.S_IFSOCK):
        return stream
    pipe = _Pipe(stream.fileno(), "w", closefd=False)
    by_line = stream.line_buffering or stream.write_through
    return io.TextIOWrapper(io.BufferedWriter(pipe), stream.encoding, stream.errors, None, by_line)


if sys.platform == "win32":

    def _prepare_for_windows(stream: io.TextIOWrapper) -> None:
        if stream.isatty():
            import colorama

            colorama.just_fix_windows_console()  # an old console shows escape codes otherwise
        elif "PYTHONIOENCODING" not in os.environ:
            stream.reconfigure(encoding="utf-8", errors=stream.errors)


def stop_with_reader(stream: Any) -> None:
    if isinstance(pipe := getattr(getattr(stream, "buffer", None), "raw", None), _Pipe):
        pipe.stops = True
