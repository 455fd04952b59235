"""Rewrites what Visual C++ 6 took and g++ doesn't. Every line keeps its number."""

import re
from collections.abc import Iterable, Iterator

from kletka.sandbox.cpp_outline import Loop, Outline

NAMESPACE = b"kletka_module"

_WINDOWS_INCLUDE = re.compile(rb'(?mi)^[ \t]*#[ \t]*include[ \t]*[<"][\w\\]+\.h[>"]')
_WIDE_NUMBER = re.compile(rb"(?i)\b(?:0x[\da-f]+|\d+)u?(i64)\b")
_GLOBAL = re.compile(rb"(?:[^\w\s>]|\b(?:return|else|do|case))\s*(?=::\s*(\w+))")
_ERROR_LINE = re.compile(rb"(?m)^[^:\n]+:(\d{1,9}):\d+: error: ")
_UNTYPED = re.compile(rb"error: '(\w+)' does not name a type")
_STRAY_TYPE = re.compile(rb"error: expected primary-expression before '(un)?signed'")
_CASE = re.compile(rb"\b(case|default)\b")
_BARE_SIZEOF = re.compile(rb"\bsizeof\s+(\w++)(?=\s*(?:[),;*/]|[-+]\s*\w))")
_TWO_WORD_CAST = re.compile(
    rb"(?:[^\w\s;{}]|\breturn)\s*((?:un)?signed\s+(?:char|short|int|long))(?=\s*\(\s*[^\s*&])"
)
_OWN_CONSTANT = re.compile(rb"\b(?:const|int|long|unsigned|float|double)\s+([A-Z][A-Z\d_]++)\s*=")
_ASSIGNED = re.compile(rb"\s*=(?!=)")

Edit = tuple[int, int, bytes]  # start, end, replacement


def tidy(source: bytes) -> bytes:
    """Unix line ends, no DOS end-of-file mark, and header names in lower case."""
    source = re.sub(rb"\r+\n?", b"\n", source.partition(b"\x1a")[0])
    return _WINDOWS_INCLUDE.sub(lambda line: line[0].lower().replace(b"\\", b"/"), source)


def for_namespace(source: bytes) -> bytes:
    """Points `::name` at the module's own names, which its namespace will hold."""
    outline = Outline(source)
    own = outline.file_level_names()
    edits = [(m.end(), m.end(), NAMESPACE) for m in _GLOBAL.finditer(outline.code) if m[1] in own]
    edits += [(*number.span(1), b"LL") for number in _WIDE_NUMBER.finditer(outline.code)]
    for name in _BARE_SIZEOF.finditer(outline.code):  # it may be a type's
        edits += _bracketed(name)
    return edited(source, edits)


def freed_macros(source: bytes) -> bytes:
    """Leaves a source its own `INFINITY` or `M_PI`, which old headers didn't define."""
    names = sorted(set(_OWN_CONSTANT.findall(Outline(source).code)))
    return b"".join(b"#undef %b\n" % name for name in names)


def repair(source: bytes, diagnostics: bytes) -> bytes:
    """Mends the errors that come from the old rules, and leaves all others."""
    outline, lines = Outline(source), set(map(int, _ERROR_LINE.findall(diagnostics)))
    edits: list[Edit] = []
    for loop in outline.loops:
        if any(outline.line_of(use.start()) in lines for use in outline.later_uses(loop)):
            edits += _leak(loop, source)
    for name in _UNTYPED.findall(diagnostics):
        implicit_int = re.finditer(rb"\b(?:const|static)\s+(?=%b\s*[=;,\[])" % name, outline.code)
        edits += [(match.end(), match.end(), b"int ") for match in implicit_int]
    if _STRAY_TYPE.search(diagnostics):
        for cast in _TWO_WORD_CAST.finditer(outline.code):  # as in `srand(unsigned int(time(0)))`
            if outline.line_of(cast.start(1)) in lines:
                edits += _bracketed(cast)
    return edited(source, edits)


def doubtful_loops(source: bytes) -> Iterator[tuple[int, str]]:
    """The lines that read a name which an old compiler took for a finished loop's variable."""
    outline = Outline(source)
    for loop in outline.loops:
        use = min(outline.later_uses(loop), key=re.Match.start, default=None)
        if use and not _ASSIGNED.match(outline.code, use.end()):
            before = outline.code[max(use.start() - 20, 0) : use.start()]
            if not re.search(rb"\b(?!return|else|case)\w+\s+$", before):  # declared anew
                yield outline.line_of(use.start()), use[0].decode()


def _bracketed(match: re.Match[bytes]) -> list[Edit]:
    return [(match.start(1), match.start(1), b"("), (match.end(1), match.end(1), b")")]


def _leak(loop: Loop, source: bytes) -> Iterator[Edit]:
    """A loop's variable lived on to the end of the block: moves its declaration out."""
    header = loop.header
    stands_alone = header.string[: header.start()].rstrip().endswith((b";", b"{", b"}", b":"))
    if stands_alone and not _CASE.search(header.string, loop.end, loop.block.stop):
        opening = source[header.start() : header.start(1)]
        yield header.start(), header.start(1), b""
        yield header.end(), header.end(), b"; " + opening
        return
    # It is another statement's whole body, or a `case` may jump past it: declare at the top.
    kind = b" ".join(header[1].split())
    for stars, name in loop.variables:
        yield loop.block.start, loop.block.start, b" %b %b%b;" % (kind, stars, name)
    types = re.compile(rb"%b\**|(?<=,)\s*\*+(?=\s*\w+\s*=)" % re.escape(header[1]))
    for part in types.finditer(header.string, header.start(1), header.end()):
        if part.start() == header.start(1) or part[0].endswith(b"*"):
            yield part.start(), part.end(), b"\n" * part[0].count(b"\n")


def edited(source: bytes, edits: Iterable[Edit]) -> bytes:
    for start, end, replacement in sorted(set(edits), reverse=True):
        source = source[:start] + replacement + source[end:]
    return source
