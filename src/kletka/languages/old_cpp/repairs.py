"""Rewrites what Visual C++ 6 took and g++ doesn't. Every line keeps its number."""

import re
from collections.abc import Iterable, Iterator

from kletka.languages.old_cpp.outline import Edit, Loop, Outline, without_comments
from kletka.languages.old_cpp.references import const_comparisons, const_references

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
_ORDERED_POINTER = re.compile(rb"(?m)^[^:\n]+:(\d{1,9}):\d+: error: ordered comparison of pointer")
_COMPARED_ZERO = re.compile(
    rb"(?<![<>-])[<>]=?\s*+(0|NULL)(?![\w.])|(?<![\w.])(0|NULL)(?=\s*+[<>](?![<>]))"
)
_EARLY_ENUM = re.compile(rb"error: use of enum '(\w+)' without previous declaration")
_ENUM = re.compile(rb"\benum\s++(\w++)\s*+([;{])")
_CROSSED = re.compile(rb":(\d{1,9}):\d+: note: +crosses initialization of '[^'\n]*?\b(\w++)'")
_DECLARATION = re.compile(
    rb"(?<=[;{}:])\s*+(?!(?:return|else|goto|case|delete|do)\b)((?:\w++(?:\s++|(?=\*))){1,5})"
    rb"(\**+\s*+\w++\s*+[=,][^;{}]{0,999}+)(?=;)"
)
_PLAIN_DECLARATOR = re.compile(rb"\s*+(\**+)\s*+(\w++)\s*+(=.*)?", re.DOTALL)


def tidy(source: bytes) -> bytes:
    """Unix line ends, no DOS end-of-file mark, and header names in lower case."""
    source = re.sub(rb"\r+\n?", b"\n", source.partition(b"\x1a")[0])
    return _WINDOWS_INCLUDE.sub(lambda line: line[0].lower().replace(b"\\", b"/"), source)


def for_namespace(source: bytes) -> bytes:
    """Points `::name` at the module's own names, which its namespace will hold."""
    outline = Outline(source)
    own = outline.file_level_names()
    edits = [(m.end(), m.end(), NAMESPACE) for m in _GLOBAL.finditer(outline.code) if m[1] in own]
    for name in _BARE_SIZEOF.finditer(outline.code):  # it may be a type's
        edits += _bracketed(name)
    return with_standard_numbers(edited(source, edits))


def with_standard_numbers(source: bytes) -> bytes:
    """Microsoft's `1i64` is `1LL`."""
    numbers = _WIDE_NUMBER.finditer(Outline(source).code)
    return edited(source, ((*number.span(1), b"LL") for number in numbers))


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
    for mend in (const_references, const_comparisons, _pointer_comparisons, _crossed_initialisers):
        edits += mend(outline, diagnostics)
    return edited(source, [*edits, *_early_enums(outline, source, diagnostics)])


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


def _pointer_comparisons(outline: Outline, diagnostics: bytes) -> Iterator[Edit]:
    """`pointer > 0` gets a zero that compares with pointers as well as with numbers."""
    lines = set(map(int, _ORDERED_POINTER.findall(diagnostics)))
    for zero in _COMPARED_ZERO.finditer(outline.code):
        if outline.line_of(zero.start()) in lines:
            yield *zero.span(1 if zero[1] else 2), b"kletka_zero"


def _early_enums(outline: Outline, source: bytes, diagnostics: bytes) -> Iterator[Edit]:
    """`enum E;` takes the list of values from the definition further down."""
    wanted, early = set(_EARLY_ENUM.findall(diagnostics)), dict[object, int]()
    for enum in _ENUM.finditer(outline.code):
        key, start = (enum[1], outline.brackets_around(enum.start())), enum.start(2)
        if enum[2] == b";" and enum[1] in wanted:
            early.setdefault(key, start)
        elif key in early and (end := outline.closing(start)):
            values, place = source[start : end + 1], early.pop(key)
            yield place, place, b" " + without_comments(values).replace(b"\n", b" ")
            yield start, end + 1, b"\n" * values.count(b"\n")


def _crossed_initialisers(outline: Outline, diagnostics: bytes) -> Iterator[Edit]:
    """A `case` or a `goto` may not jump past `int a = 1;`, but may past `int a; a = 1;`."""
    crossed = {(int(line), name) for line, name in _CROSSED.findall(diagnostics)}
    for declaration in _DECLARATION.finditer(outline.code) if crossed else ():
        variables = _plain_variables(outline, range(*declaration.span(2)))
        if b"const" in declaration[1].split() and not all(variable[1] for variable in variables):
            continue
        if any((outline.line_of(each.start(2)), each[2]) in crossed for each in variables):
            names = b", ".join(variable[1] + variable[2] for variable in variables)
            yield declaration.end(1), declaration.end(1), names + b"; "
            yield from ((*variable.span(1), b"") for variable in variables if variable[1])


def _plain_variables(outline: Outline, declarators: range) -> list[re.Match[bytes]]:
    """Each one's stars, name and initialiser; nothing if one is an array or has arguments."""
    parts = outline.split_at_commas(declarators)
    found = [_PLAIN_DECLARATOR.fullmatch(outline.code, part.start, part.stop) for part in parts]
    return [variable for variable in found if variable] if all(found) else []


def edited(source: bytes, edits: Iterable[Edit]) -> bytes:
    pieces, done = [], 0
    for start, end, replacement in sorted(set(edits)):
        pieces += [source[done:start], replacement]
        done = max(done, end)
    return b"".join([*pieces, source[done:]])
