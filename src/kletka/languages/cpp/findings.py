"""What the tester tells of a C++ module's source: doubtful loops, and what the sanitizers saw."""

import logging
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from kletka.errors import MachineError
from kletka.languages.cpp.dialects import SOURCE_NAME
from kletka.languages.cpp.modules import doubtful_loops
from kletka.messages import Message, Phrase, verbatim
from kletka.text import decode

_log = logging.getLogger(__name__)

_SHOWN = 8
_SOURCE = re.escape(SOURCE_NAME)
_UNDEFINED = re.compile(rb"%b:(\d{1,9}):\d+: runtime error: (.*)" % _SOURCE)
_BAD_ACCESS = re.compile(
    rb"ERROR: AddressSanitizer: (?:attempting )?([\w-]++)(?:(?!ERROR: ).)*?%b:(\d{1,9})" % _SOURCE,
    re.DOTALL,
)
_DOUBTFUL_LOOP = Phrase(
    "doubtful-loop",
    "Warning: {file}:{line}: here {name} is the outer {name}, and not the loop's as in "
    "Visual C++ 6. If you meant the loop's, declare it before the loop.",
)
_HEADING = Phrase(
    "sanitizers", "The compiler's sanitizers find these errors, any of which can lose a game:"
)
_AT_LINE = Phrase("at-line", "  {file}:{line}: {error}")
_ERRORS = {
    b"SEGV": Phrase("uses-bad-address", "uses a bad address, or writes to a string literal"),
    b"FPE": Phrase("divides-by-zero", "divides by zero"),
    b"ABRT": Phrase("aborts", "aborts: a failed assert, or an exception that nothing catches"),
    b"ILL": Phrase("illegal-instruction", "reaches an illegal instruction"),
    b"stack-overflow": Phrase("overflows-stack", "overflows the stack"),
    b"global-buffer-overflow": Phrase("past-global", "goes past the end of a global array"),
    b"stack-buffer-overflow": Phrase("past-local", "goes past the end of a local array"),
    b"stack-buffer-underflow": Phrase("before-local", "goes before the start of a local array"),
    b"heap-buffer-overflow": Phrase("past-allocated", "goes past the end of allocated memory"),
    b"heap-use-after-free": Phrase("uses-freed", "uses memory that was freed"),
    b"double-free": Phrase("frees-twice", "frees the same memory twice"),
}


def loop_warnings(library: Path, file_name: str) -> Iterator[Message]:
    for line, name in doubtful_loops(library)[:_SHOWN]:
        yield _DOUBTFUL_LOOP(file=file_name, line=line, name=name)


def sanitizer_errors(outputs: Iterable[bytes], file_name: str, source: bytes) -> Iterator[Message]:
    """`outputs` runs the sanitized module as it is read."""
    errors: dict[int, Message] = {}
    try:
        for output in outputs:
            for line, error in _errors(output):
                errors.setdefault(line, error)
    except MachineError as error:  # they only explain a result, which stands without them
        _log.warning("The sanitizers can't run here: %s", error)
    if errors:
        yield from (verbatim(""), _HEADING())
    lines = re.split(r"\r\n?|\n", decode(source))
    for line, found in list(errors.items())[:_SHOWN]:
        yield _AT_LINE(file=file_name, line=line, error=found)
        yield from (verbatim(f"      {text.strip()[:200]}") for text in lines[line - 1 : line])


def _errors(output: bytes) -> Iterator[tuple[int, Message]]:
    for line, text in _UNDEFINED.findall(output):
        yield int(line), verbatim(text.decode(errors="replace"))
    for kind, line in _BAD_ACCESS.findall(output):
        yield int(line), _ERRORS[kind]() if kind in _ERRORS else verbatim(kind.decode())
