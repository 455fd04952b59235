"""Precompiled headers. A source gets only headers that it includes, so its names mean the same."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from kletka.errors import MachineError
from kletka.languages.builds import GENEROUS, PRODUCT, Compilation
from kletka.languages.compile_error import CompileError
from kletka.languages.cpp import compiler

_HEADER = "prelude.h"
# The slow ones that most sources have. Each set of them is compiled apart, so they are few.
_COMMON = {
    "bits/stdc++.h": ("iostream", "string", "vector", "algorithm"),  # with those that it holds
    "iostream": ("string",),
    "string": (),
    "vector": (),
    "algorithm": (),
}
# What may come ahead of a header and leave it as it is. The library reads only macros that begin
# with `_`, and `NDEBUG`; and it undefines `min` and `max`.
_OPENING = re.compile(
    rb"""(?x)\s+ | //(?:\\\n|.)* | /\*(?s:.*?)\*/
    | \#[ \t]*include[ \t]*(?:<(?P<header>[\w./+]+)>|"(?P<quoted>bits/stdc\+\+\.h)"|"stdafx\.h")
    | \#[ \t]*define[ \t]+(?:_CRT_|_USE_MATH|(?!_|NDEBUG\b|min\b|max\b)\w)(?:\\\n|(?!/\*).)*
    | \#[ \t]*pragma[ \t]+(?:once|comment|warning)\b(?:(?!/\*).)*"""
)


def common_headers(source: bytes) -> list[str]:
    """Those that it includes before anything that could change them."""
    included, place = set(), 0
    while piece := _OPENING.match(source, place):
        included.add((piece["header"] or piece["quoted"] or b"").decode())
        place = piece.end()
    within = {inner for header in included for inner in _COMMON.get(header, ())}
    return [header for header in _COMMON if header in included - within]


def precompiled(headers: Sequence[str], flags: Sequence[str], *, trusted: bool) -> Path | None:
    """A header to `-include`, with its compiled form beside it. No entry can write there."""
    text = "".join(f"#include <{header}>\n" for header in headers).encode()
    name = f"{PRODUCT}/{_HEADER}"

    def make(compilation: Compilation) -> None:
        arguments = [*flags, "-x", "c++-header", name]
        compiler.run(compilation, {name: text}, arguments, output=f"{name}.gch")

    # On a disk too small for it, the source is compiled without.
    with suppress(MachineError, CompileError):
        identity = [text, *map(str.encode, flags)]
        return compiler.build(identity, make, GENEROUS, trusted=trusted, is_shared=True) / _HEADER
    return None
