"""Builds a whole C or C++ program, with its `main`, in the first dialect that accepts it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from kletka.languages.builds import GENEROUS, Compilation, CompileLimits
from kletka.languages.compile_error import CompileError
from kletka.languages.cpp import compiler, dialects
from kletka.languages.cpp.dialects import Attempt, OtherFiles
from kletka.languages.language import Builder
from kletka.languages.old_cpp import old_programs, repairs

_FLAGS = (*dialects.FLAGS, *dialects.FAST, "-pthread", "-DKLETKA_PROGRAM")
_START = b'#line 1 "the program"\nextern "C" { void (*kletka_main)() = (void (*)())main; }'


def build_program(
    source: bytes,
    builder: Builder,
    others: OtherFiles,
    flags: Sequence[str],
    limits: CompileLimits,
    *,
    trusted: bool,
) -> Path:
    """An executable that needs the system's libraries. Messages call the source `SOURCE_NAME`."""

    def make(compilation: Compilation) -> None:
        tidy = repairs.tidy(source)
        attempts = (replace(it, flags=(*it.flags, *_FLAGS)) for it in _attempts(tidy, builder))
        dialects.compile_first(compilation, tidy, attempts, others, flags)

    identity = [source, ascii((builder, others, flags)).encode()]
    return compiler.build(identity, make, limits, trusted=trusted)


def build_standard(
    files: Mapping[str, bytes], sources: Sequence[str], *, in_c: bool, trusted: bool
) -> Path:
    """With the sources as they are, in no old dialect."""
    language, standards = ("c", ["gnu17"]) if in_c else ("c++", ["gnu++20", "gnu++14"])
    # Loading the C++ library takes longer than checking most outputs does.
    flags = ["-O2", "-w", "-I.", "-pthread", "-static", "-x", language]
    arguments = [*flags, *(f"./{name}" for name in sources), "-lm"]

    def make(compilation: Compilation) -> None:
        failures = []
        for standard in standards:
            try:
                return compiler.run(compilation, files, [f"-std={standard}", *arguments])
            except CompileError as error:
                failures.append(error)
        raise failures[0]

    return compiler.build([ascii((files, arguments)).encode()], make, GENEROUS, trusted=trusted)


def _attempts(source: bytes, builder: Builder) -> Iterator[Attempt]:
    plain = old_programs.with_standard_main(source, wrapped=False)
    if builder is Builder.C:
        yield Attempt(plain, dialects.C, wrapped=False)
        # C has no namespace in which a source's own `itoa` could hide ours, so ours comes last.
        for prelude in ("kletka/keywords.h", "kletka/functions.h"):
            yield Attempt(repairs.with_standard_numbers(plain), dialects.C, False, prelude)
        return
    is_old = builder is Builder.OLD_CPP or old_programs.is_old(source)
    source = old_programs.with_standard_main(source, wrapped=True)
    source = old_programs.without_dos_words(source)
    # As part of the unit, the prelude stays out of a problem's own sources.
    head = b'#include "kletka/program.h"\n' + old_programs.freed_keywords(source)
    flags = () if is_old else ("-DKLETKA_MODERN",)
    old = Attempt(source, (*dialects.OLD, *flags), True, "kletka/old.h", head, _START)
    if is_old:
        narrow = old_programs.with_narrow_long(source)
        yield replace(old, source=narrow, head=head + old_programs.NARROW_LIMITS)
        if narrow != source:
            yield old
        yield Attempt(plain, dialects.PLAIN, wrapped=False, prelude="kletka/program_rand.h")
    else:
        yield Attempt(plain, dialects.PLAIN, wrapped=False)
    yield replace(old, flags=(*dialects.PLAIN, *flags))
    if not is_old:
        yield old
