"""Compiles a source in the first dialect that accepts it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from kletka.cache import cache_folder
from kletka.languages.builds import Compilation
from kletka.languages.compile_error import CompileError
from kletka.languages.cpp import compiler
from kletka.languages.cpp.hints import hints
from kletka.languages.cpp.precompiled import common_headers, precompiled
from kletka.languages.old_cpp import formats, repairs
from kletka.sandbox.backend import IS_PORTABLE

SOURCE_NAME = b"module.cpp"
_UNIT, _OTHERS = "unit.cpp", "other-files"
FLAGS = (
    "-pipe",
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
C = ("-x", "c", "-std=gnu17")


@dataclass(frozen=True)
class Attempt:
    """One way to read a source."""

    source: bytes
    flags: tuple[str, ...]  # only those that many sources share, as headers are compiled for each
    # Inside a namespace a source's own `y1` or `count` hides the library's, so every usual header
    # can be included for it.
    wrapped: bool
    prelude: str = ""  # one of our headers, which comes first
    head: bytes = b""  # follows the headers of a wrapped source
    tail: bytes = b""


@dataclass(frozen=True)
class OtherFiles:
    """What comes with the main source."""

    files: Mapping[str, bytes] = field(default_factory=dict)
    sources: Sequence[str] = ()  # those of them that are compiled and linked
    main: str = ""  # the main source's own path among them

    def arguments(self) -> list[str]:
        folders = {_OTHERS, str(PurePosixPath(_OTHERS, self.main or "_").parent)}
        return [
            *(f"-iquote{folder}" for folder in sorted(folders) if self.files),
            *(f"{_OTHERS}/{name}" for name in self.sources if not self._is_included(name)),
        ]

    def _is_included(self, name: str) -> bool:
        own = re.escape(PurePosixPath(name).name.encode())
        line = re.compile(rb'#[ \t]*include[ \t]*"([^"\n]*/)?%b"' % own)
        return any(map(line.search, self.files.values()))


def compile_first(
    compilation: Compilation,
    written: bytes,
    attempts: Iterable[Attempt],
    others: OtherFiles,
    flags: Sequence[str],
) -> bytes:
    """Returns the source as it was when it compiled. Messages quote it as `written`."""
    # Windows knew no letter case, and `tidy` has lowered the names in #include lines.
    files = {name: repairs.tidy(content) for name, content in others.files.items()}
    headers = {name.lower(): text for name, text in files.items() if name.lower().endswith(".h")}
    compilation.write(headers | files, _OTHERS)
    compilation.write({SOURCE_NAME.decode(): written})
    arguments = [*flags, *formats.flags_for([written, *files.values()]), "-Wl,--as-needed"]
    arguments += others.arguments()
    failures = []
    for attempt in attempts:
        try:
            return _compile(compilation, attempt, arguments, is_alone=not others.sources)
        except CompileError as error:
            if error.final:
                raise
            failures.append(error.output)
            if b": fatal error: " in error.output:
                break  # a missing header is missing in every dialect
    # The dialect with the fewest complaints is the one that the author wrote in.
    nearest = min(failures, key=lambda message: message.count(b"error: "))
    output = nearest.replace(repairs.NAMESPACE + b"::", b"").replace(_UNIT.encode(), SOURCE_NAME)
    for folder in (compiler.COMPATIBILITY_HEADERS, _OTHERS, cache_folder("shared")):
        output = output.replace(f"{folder}/".encode(), b"")
    raise CompileError(output, hints=hints(nearest, written))


def _compile(
    compilation: Compilation, attempt: Attempt, arguments: Sequence[str], *, is_alone: bool
) -> bytes:
    # A prelude reaches every source of a program, and the others may not want this one's headers.
    ready = _precompiled(compilation, attempt) if is_alone else None
    prelude = str(ready or attempt.prelude)
    arguments = [*(["-include", prelude] if prelude else []), *attempt.flags, *arguments, _UNIT]
    source = repairs.for_namespace(attempt.source) if attempt.wrapped else attempt.source
    for rounds_left in reversed(range(_REPAIR_ROUNDS)):
        unit = b'#line 1 "%b"\n%b\n\n%b' % (SOURCE_NAME, source, attempt.tail)
        if attempt.wrapped:
            head = _includes(source) + attempt.head + repairs.freed_macros(source)
            unit = b"%b\nnamespace %b {\n%b\n}\n" % (head, repairs.NAMESPACE, unit)
        try:
            compiler.run(compilation, {_UNIT: unit}, arguments, [ready.parent] if ready else [])
            break
        except CompileError as error:
            repaired = repairs.repair(source, error.output) if attempt.wrapped else source
            if error.final or repaired == source or not rounds_left:
                raise
            source = repaired
    return source


def _precompiled(compilation: Compilation, attempt: Attempt) -> Path | None:
    if IS_PORTABLE or attempt.flags[:2] == C[:2] or not (headers := common_headers(attempt.source)):
        return None
    prelude = [attempt.prelude] if attempt.prelude else []
    return precompiled([*prelude, *headers], attempt.flags, trusted=compilation.trusted)


def _includes(source: bytes) -> bytes:
    """Included ahead of the namespace, a header's guard makes the module's own line do nothing."""
    return b"".join(
        b"#if __has_include(%b)\n#include %b\n#endif\n" % (header, header)
        for header in re.findall(rb'(?m)^[ \t]*#[ \t]*include[ \t]*([<"][\w./+]+[>"])', source)
    )
