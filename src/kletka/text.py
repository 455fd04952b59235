"""Users' text on its way in from a file and out to a terminal."""

import shlex
import sys

import webencodings

from kletka.errors import InputError
from kletka.translation import gettext as _

ENCODINGS = ("utf-8", "cp1251", "cp866", "koi8-r")  # what users' files and programs are written in


def read_head(path: str | None, size: int) -> bytes:
    """The file's first bytes; `None` and `-` mean standard input."""
    try:
        if path is None or path == "-":
            return sys.stdin.buffer.read(size)
        with open(path, "rb") as file:  # noqa: PTH123 - pathlib is slow to import
            return file.read(size)
    except OSError as error:
        raise InputError(f"{source_name(path)}: {error.strerror}") from error


def read_bytes(path: str | None, limit: int) -> bytes:
    content = read_head(path, limit + 1)
    if len(content) > limit:
        raise InputError(
            _("{path}: larger than the limit of {limit} bytes").format(
                path=source_name(path), limit=f"{limit:,}"
            )
        )
    return content


def decode(content: bytes, encoding: str | tuple[str, ...] = ENCODINGS) -> str:
    """Goes by a byte order mark, else by the encoding, or by the likeliest of several."""
    if isinstance(encoding, tuple) and not _is_mostly_utf8(content):
        from charset_normalizer import from_bytes  # slow to import

        best = from_bytes(content, cp_isolation=list(encoding), threshold=10).best()
        encoding = best.encoding.replace("_", "-") if best else "utf-8"
    known = isinstance(encoding, str) and webencodings.lookup(encoding)
    return str(webencodings.decode(content, known or "utf-8")[0])


def _is_mostly_utf8(content: bytes) -> bool:
    """Output that was cut in the middle of a letter is still UTF-8, which no detector allows."""
    valid = content.decode(errors="ignore")
    letters = len(valid) - len(valid.encode("ascii", "ignore"))
    return len(content) - len(valid.encode()) <= letters


def source_code(content: bytes) -> bytes:
    """UTF-16 becomes UTF-8 and a byte order mark goes; one-byte letters stay one byte each."""
    text: str = webencodings.decode(content, "utf-8", errors="surrogateescape")[0]
    return text.encode(errors="surrogateescape")


def read_text(path: str | None, limit: int, encoding: str | tuple[str, ...] = ENCODINGS) -> str:
    return decode(read_bytes(path, limit), encoding)


def source_name(path: str | None) -> str:
    return _("standard input") if path in (None, "-") else str(path)


def split_command(text: str) -> list[str]:
    """As a shell would. On Windows a backslash is part of a path. Raises ValueError."""
    words = shlex.shlex(text, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if sys.platform == "win32":
        words.escape = ""
    return list(words)


def join_command(*words: object) -> str:
    """For the user to paste into this system's shell."""
    if sys.platform == "win32":
        from subprocess import list2cmdline

        return list2cmdline(map(str, words))
    return shlex.join(map(str, words))


def quote_output(output: bytes) -> list[str]:
    return [f"  | {printable(line)}" for line in decode(output).splitlines()]


def printable(text: str) -> str:
    """Spells out the characters that a terminal would obey; keeps newlines and tabs."""
    return "".join(c if c.isprintable() or c in "\n\t" else ascii(c)[1:-1] for c in text)
