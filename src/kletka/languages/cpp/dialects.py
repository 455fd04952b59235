"""Compiles a source in the first dialect that accepts it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from kletka.languages import compiler
from kletka.languages.compile_error import CompileError
from kletka.languages.compiler import Workshop
from kletka.languages.cpp.hints import hints
from kletka.languages.old_cpp import repairs
from kletka.text import decode

SOURCE_NAME = b"module.cpp"
FLAGS = (
    *("-pipe", "-Wl,--as-needed"),
    *("-w", "-fpermissive", "-Wno-narrowing", "-fmax-errors=40", "-fdiagnostics-color=never"),
    # Old compilers took the code at its word; so do these.
    *("-fsigned-char", "-fno-strict-aliasing", "-fno-aggressive-loop-optimizations"),
    *("-U_FORTIFY_SOURCE", "-D_FORTIFY_SOURCE=0", "-fno-stack-protector"),
    *("-fno-delete-null-pointer-checks", "-fno-finite-loops"),
    # A fault keeps its true name: endless recursion and leaks don't turn into endless loops.
    *("-fno-optimize-sibling-calls", "-fno-allocation-dce", "-fstack-clash-protection"),
    *("-fno-builtin-malloc", "-fno-builtin-calloc", "-fno-builtin-realloc"),
    f"-I{compiler.COMPATIBILITY_HEADERS}",
)
# With this sanitizer on, g++ lets a function that forgets its `return` return all the same.
FAST = ("-O2", "-fwrapv", "-fsanitize=unreachable", "-fsanitize-undefined-trap-on-error")
_REPAIR_ROUNDS = 5
PLAIN, OLD = ("-std=gnu++20",), ("-std=gnu++98", "-fno-operator-names")


@dataclass(frozen=True)
class Attempt:
    """One way to read a source."""

    source: bytes
    flags: tuple[str, ...]
    # Inside a namespace a source's own `y1` or `count` hides the library's, so every usual header
    # can be included for it.
    wrapped: bool
    head: bytes = b""  # follows the headers of a wrapped source
    tail: bytes = b""


def with_file_name(error: CompileError, file_name: str) -> CompileError:
    """With the compiler's words in UTF-8, and the author's name for the source."""
    output = decode(error.output).replace(SOURCE_NAME.decode(), file_name)
    return replace(error, output=output.encode())


def compile_first(workshop: Workshop, written: bytes, attempts: Iterable[Attempt]) -> bytes:
    """Returns the source as it was when it compiled. Messages quote it as `written`."""
    failures = []
    for attempt in attempts:
        try:
            return _compile(workshop, written, attempt)
        except CompileError as error:
            if error.final:
                raise
            failures.append(error.output)
            if b": fatal error: " in error.output:
                break  # a missing header is missing in every dialect
    # The dialect with the fewest complaints is the one that the author wrote in.
    nearest = min(failures, key=lambda message: message.count(b"error: "))
    raise CompileError(
        nearest.replace(repairs.NAMESPACE + b"::", b""), hints=hints(nearest, written)
    )


def _compile(workshop: Workshop, written: bytes, attempt: Attempt) -> bytes:
    source = repairs.for_namespace(attempt.source) if attempt.wrapped else attempt.source
    for rounds_left in reversed(range(_REPAIR_ROUNDS)):
        unit = b'#line 1 "%b"\n%b\n\n%b' % (SOURCE_NAME, source, attempt.tail)
        if attempt.wrapped:
            head = _includes(source) + attempt.head + repairs.freed_macros(source)
            unit = b"%b\nnamespace %b {\n%b\n}\n" % (head, repairs.NAMESPACE, unit)
        try:
            workshop.compile(
                {"unit.cpp": unit, SOURCE_NAME.decode(): written}, [*attempt.flags, "unit.cpp"]
            )
            break
        except CompileError as error:
            repaired = repairs.repair(source, error.output) if attempt.wrapped else source
            if error.final or repaired == source or not rounds_left:
                raise
            source = repaired
    return source


def _includes(source: bytes) -> bytes:
    """Included ahead of the namespace, a header's guard makes the module's own line do nothing."""
    return b"".join(
        b"#if __has_include(%b)\n#include %b\n#endif\n" % (header, header)
        for header in re.findall(rb'(?m)^[ \t]*#[ \t]*include[ \t]*([<"][\w./+]+[>"])', source)
    )
