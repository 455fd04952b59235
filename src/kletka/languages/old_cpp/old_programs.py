"""Rewrites what whole programs for DOS and Windows lean on. Every line keeps its number."""

import re
from collections.abc import Iterator
from itertools import islice

from kletka.languages.old_cpp.outline import Edit, Outline
from kletka.languages.old_cpp.repairs import edited

_MAIN = re.compile(rb"(?<![\w.:>])(main|_tmain)\s*\(")
_MAIN_LIMIT = 20  # a source may keep a few under `#if 0`
_VOID = re.compile(rb"\bvoid(?=\s+(?:_*cdecl\s+)?$)")
_BODY = re.compile(rb"\s*(?:try\s*)?\{")
_BARE_RETURN = re.compile(rb"\breturn(?=\s*;)")
_OLD_ONLY = re.compile(
    rb"\bvoid\s+main\s*\(|#[ \t]*include[ \t]*<(iostream|fstream|iomanip|alloc|mem|dos)\.h>"
)
_SKIPPED = rb"//[^\n]*|/\*.*?(?:\*/|\Z)|'(?:\\.|[^'\\\n]){0,9}'|\#[ \t]*define[ \t]+\w+"
_TEXT = rb'(?P<text>"(?:\\.|[^"\\\n])*"?)'
_TEXTS = re.compile(b"|".join([_SKIPPED, _TEXT]), re.DOTALL)
_TYPE_WORD = rb"(?:unsigned|signed|long|int|double|float)\b"
_LONGS = re.compile(
    rb"%b|%b|(?P<type>\b%b(?:[ \t]+%b)*)|(?<![\w.])(?P<number>(?:0[xX][\da-fA-F]+|\d+)\w+)"
    % (_SKIPPED, _TEXT, _TYPE_WORD, _TYPE_WORD),
    re.DOTALL,
)
_LONG_FORMAT = re.compile(rb"%%|(%[-+ #*.\d]*)l(?=[diouxXn])")
_MEMORY_MODEL = re.compile(
    rb"\b(?!return|else|case)\w+\s+(_{0,2}(?:far|near|huge|pascal)|cdecl)\b(?=\s*\*|\s+\w)"
)
_OWN_BOOL = re.compile(
    rb"\b(typedef\s+)?enum\s*(bool\s*)?\{\s*false(\s*=\s*0)?\s*,\s*true(\s*=\s*1)?\s*\}\s*(bool\s*)?;"
)
# Words that Borland C++ 3.1 left free, each with the sign that a source took it for a name.
_TAKEN_WORDS = {
    rb"\btypedef\b[^;]{0,99}\bbool\s*;|\benum\s+bool\b": (b"bool",),
    rb"\benum\b[^;{]{0,99}\{\s*(false|true)\b|\bconst\s[\w\s]{0,99}\b(false|true)\s*=": (
        b"false",
        b"true",
    ),
    rb"\btry\s*[^\s{]": (b"try",),
    rb"\b(int|long|char|void)\s+(catch|throw)\b": (b"catch", b"throw"),
}
NARROW_LIMITS = b"".join(
    b"#undef %b\n#define %b %b\n" % (name, name, value)
    for name, value in {
        b"LONG_MAX": b"INT_MAX",
        b"LONG_MIN": b"INT_MIN",
        b"ULONG_MAX": b"UINT_MAX",
        b"MAXLONG": b"INT_MAX",
    }.items()
)


def is_old(source: bytes) -> bool:
    """Whether it has what only Microsoft's and Borland's compilers took."""
    uncommented = _TEXTS.sub(lambda part: b" " if part[0][:1] in b'/"' else part[0], source)
    return bool(_OLD_ONLY.search(uncommented))


def with_standard_main(source: bytes, *, wrapped: bool) -> bytes:
    """`main` returns an `int`, which is 0 wherever the source gave none."""
    return edited(source, _main_edits(Outline(source), wrapped))


def _main_edits(outline: Outline, wrapped: bool) -> Iterator[Edit]:
    code = outline.code
    for main in islice(_MAIN.finditer(code), _MAIN_LIMIT):
        parameters_end = outline.closing(main.end() - 1)
        if parameters_end is None:
            continue
        yield *main.span(1), b"main"
        if void := _VOID.search(code, max(main.start() - 80, 0), main.start()):
            yield *void.span(), b"int "
        body = _BODY.match(code, parameters_end + 1)
        if body and (end := outline.closing(body.end() - 1)):
            if void or not re.search(rb"\]\s*[({]", code[body.end() : end]):  # no lambda's return
                for bare in _BARE_RETURN.finditer(code, body.end(), end):
                    yield bare.end(), bare.end(), b" 0"
            if wrapped:  # there it is a function like any other
                yield end, end, b"; return 0;"


def with_narrow_long(source: bytes) -> bytes:
    """`long` has 32 bits, so `%d` reads one and `%ld` reads an `int`."""
    if re.search(rb"#[ \t]*define[ \t]+long\b", source):
        return source
    return _LONGS.sub(_narrowed, source)


def _narrowed(part: re.Match[bytes]) -> bytes:
    text = part[0]
    if part["text"]:
        return _LONG_FORMAT.sub(lambda field: field[1] or field[0], text)
    if part["number"]:
        return re.sub(rb"(?i)^(0x[\da-f]+|\d+)(u?)l(u?)$", rb"\1\2\3", text)
    if part["type"] and text.count(b"long") == 1 and b"double" not in text:
        if b"float" in text:
            return b"double"
        return text.replace(b"long", b"    " if b"int" in text else b"int ")
    return text


def without_dos_words(source: bytes) -> bytes:
    """The `far` of `char far *p`, though not a variable of that name, and `enum bool {...};`."""
    code = Outline(source).code
    spans = [word.span(1) for word in _MEMORY_MODEL.finditer(code)]
    spans += [declaration.span() for declaration in _OWN_BOOL.finditer(code)]
    return edited(source, ((a, b, re.sub(rb"[^\n]", b" ", source[a:b])) for a, b in spans))


def freed_keywords(source: bytes) -> bytes:
    """Macros that turn keywords back into the names that the source takes them for."""
    code = Outline(source).code
    taken = (w for sign, words in _TAKEN_WORDS.items() if re.search(sign, code) for w in words)
    return b"".join(b"#define %b %b_\n" % (word, word) for word in taken)
