"""Builds a whole C or C++ program, with its `main`, in the first dialect that accepts it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from pathlib import Path, PurePath

from kletka.languages import compiler
from kletka.languages.compiler import Workshop
from kletka.languages.cpp import dialects
from kletka.languages.cpp.dialects import Attempt
from kletka.languages.old_cpp import formats, old_programs, repairs
from kletka.sandbox import policy

_FLAGS = (*dialects.FLAGS, *dialects.FAST, "-pthread", "-DKLETKA_PROGRAM")
_C = ("-x", "c", "-std=gnu17")
_START = b'#line 1 "the program"\nextern "C" { void (*kletka_main)() = (void (*)())main; }'


class Era(Enum):
    C = auto()
    OLD = auto()  # Visual C++ 6 and Borland C++ 3.1
    MODERN = auto()  # unless the source shows itself to be old


@dataclass(frozen=True)
class Extras:
    """What a problem adds to the compiling of every solution."""

    files: Mapping[str, bytes] = field(default_factory=dict)
    flags: tuple[str, ...] = ()
    seconds: float = policy.COMPILE_SECONDS
    memory: int = policy.COMPILE_MEMORY


def build_program(
    source: bytes, era: Era = Era.MODERN, extras: Extras | None = None, *, trusted: bool
) -> Path:
    """An executable that needs the system's libraries. Messages call the source `SOURCE_NAME`."""
    extras = extras or Extras()
    suffixes = (".c",) if era is Era.C else (*compiler.CPP_SUFFIXES, ".C")
    others = [f"./{name}" for name in extras.files if PurePath(name).suffix in suffixes]

    def make(workshop: Workshop) -> None:
        for name, content in extras.files.items():
            (workshop.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (workshop.folder / name).write_bytes(content)
        tidy = repairs.tidy(source)
        format_flags = formats.flags_for([tidy, *extras.files.values()])
        attempts = (
            replace(attempt, flags=(*attempt.flags, *_FLAGS, *format_flags, *extras.flags, *others))
            for attempt in _attempts(tidy, era)
        )
        workshop = replace(workshop, seconds=extras.seconds, memory=extras.memory)
        dialects.compile_first(workshop, tidy, attempts)

    return compiler.build([source, repr((era, extras)).encode()], make, trusted=trusted)


def _attempts(source: bytes, era: Era) -> Iterator[Attempt]:
    plain = old_programs.with_standard_main(source, wrapped=False)
    if era is Era.C:
        yield Attempt(plain, _C, wrapped=False)
        # C has no namespace in which a source's own `itoa` could hide ours, so ours comes last.
        for prelude in ("kletka/keywords.h", "kletka/functions.h"):
            standard = repairs.with_standard_numbers(plain)
            yield Attempt(standard, (*_C, "-include", prelude), wrapped=False)
        return
    is_old = era is Era.OLD or old_programs.is_old(source)
    source = old_programs.with_standard_main(source, wrapped=True)
    source = old_programs.without_dos_words(source)
    # As part of the unit, the prelude stays out of a problem's own sources.
    head = b'#include "kletka/program.h"\n' + old_programs.freed_keywords(source)
    flags = ("-include", "kletka/old.h", *["-DKLETKA_MODERN"] * (not is_old))
    old = Attempt(source, (*dialects.OLD, *flags), wrapped=True, head=head, tail=_START)
    if is_old:
        narrow = old_programs.with_narrow_long(source)
        yield replace(old, source=narrow, head=head + old_programs.NARROW_LIMITS)
        if narrow != source:
            yield old
        yield Attempt(plain, (*dialects.PLAIN, "-include", "kletka/program_rand.h"), wrapped=False)
    else:
        yield Attempt(plain, dialects.PLAIN, wrapped=False)
    yield replace(old, flags=(*dialects.PLAIN, *flags))
    if not is_old:
        yield old
