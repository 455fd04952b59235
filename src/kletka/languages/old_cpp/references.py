"""Mends code that leaves out `const` where Visual C++ 6 didn't ask for it."""

import re
from collections.abc import Iterator

from kletka.languages.old_cpp.outline import Edit, Outline, mentions

_TEMPORARY = re.compile(rb"non-const lvalue reference of type .*?'([^']*)&'\}? to an rvalue")
_SCALAR = re.compile(rb"(?:\b(?:bool|char|int|float|double)|\*)$")
_CONST_IN_LIBRARY = re.compile(rb"(?m)^/.*error: binding reference of type .* discards qualifiers")
_NON_CONST_OPERATOR = re.compile(
    rb"candidate: '[^'\n]*::operator ?([<>]=?|[=!]=|\(\))\([^'\n]*' \(near match\)"
)

_CLASS = re.compile(rb"\b(?:struct|class|union|typename)\s++(\w+)")
_CLASS_TYPEDEF = re.compile(rb"\btypedef\s++(?:struct|class|union)\b[\w\s]{0,99}\{")
_TYPEDEF = re.compile(rb"\btypedef\s[^;{}()*]{0,200}?(>|\b\w++)\s*+(\w++)\s*+;")
_NEXT_WORD = re.compile(rb"\s*+(\w*)")
_REFERENCE = (
    rb"\s*+(?P<type>(?:(?:struct|class|typename)\s++)?(?:\w*+::){0,5}(?P<class>\w++)"
    rb"(?P<arguments>\s*+<[^;=(){}&]{0,200}>)?)\s*+&\s*+(?P<name>\w*+)"
)
_PARAMETER = re.compile(rb"(?<=[(,])%b(?=\s*+[,)=])" % _REFERENCE)
_VARIABLE = re.compile(rb"(?<=[;{}])%b(?<=\w)\s*+=[^;{}]{0,999}+;" % _REFERENCE)
_STATEMENT = re.compile(rb"\b(?:for|if|while|switch|catch)\s*$")
# What follows a list of parameters, and never a cast.
_AFTER_PARAMETERS = re.compile(rb"\)(?:\s*+(?:const\b|throw\s*+\([\w\s,]*+\)))*+\s*+([;{:=,)>])")
_BODY = re.compile(rb"[)}]\s*+\{")
_OPERATOR = re.compile(rb"(\b(?:bool|int)\s++(?:\w++::)*+)?\boperator\s*+([<>]=?|[=!]=|\(\))\s*+\(")
_NOT_CONST = re.compile(rb"\)\s*+[;{]")
_TEMPLATE_ARGUMENTS = re.compile(rb"<[^;=(){}&]{0,200}>")
_WITHOUT_CONST = b"kletka_without_const(kletka_%b)"
_LENGTH_LIMIT = 2000  # of a list of parameters or of members' initialisers


def const_references(outline: Outline, diagnostics: bytes) -> Iterator[Edit]:
    """Lets `T &x` take a temporary: it becomes a `const T &` of another name, and the code that
    uses it gets `x` back without the `const`.

    Every such reference changes, so that prototypes and overrides still agree. References to
    numbers stay, as a converted copy would take the function's writes unnoticed.
    """
    is_class = (not _SCALAR.search(kind) for kind in _TEMPORARY.findall(diagnostics))
    if not (any(is_class) or _CONST_IN_LIBRARY.search(diagnostics)):
        return
    classes = _class_names(outline)
    for pattern, mend in ((_PARAMETER, _const_parameter), (_VARIABLE, _const_variable)):
        for reference in pattern.finditer(outline.code):
            if reference["arguments"] or reference["class"] in classes:
                yield from mend(outline, reference)


def _const_parameter(outline: Outline, reference: re.Match[bytes]) -> Iterator[Edit]:
    code, brackets = outline.code, outline.brackets_around(reference.start())
    if not (brackets and (after := _AFTER_PARAMETERS.match(code, brackets.stop))):
        return
    if _STATEMENT.search(code, max(brackets.start - 20, 0), brackets.start - 1):
        return
    name, start = reference["name"], after.end()
    if name and after[1] == b"{":
        yield from _renamed(reference, start)
    elif name and after[1] == b":" and (body := _BODY.search(code, start, start + _LENGTH_LIMIT)):
        yield from _renamed(reference, body.end())
        for use in mentions(name).finditer(code, start, body.end()):  # in members' initialisers
            if outline.brackets_around(use.start()) != outline.brackets_around(start):
                yield *use.span(), _WITHOUT_CONST % name
    else:
        yield reference.start("type"), reference.start("type"), b"const "


def _const_variable(outline: Outline, reference: re.Match[bytes]) -> Iterator[Edit]:
    if len(outline.split_at_commas(range(reference.end("name"), reference.end()))) == 1:
        yield from _renamed(reference, reference.end())


def _renamed(reference: re.Match[bytes], first_use: int) -> Iterator[Edit]:
    kind, name = b" ".join(reference["type"].split()), reference["name"]
    yield reference.start("type"), reference.start("type"), b"const "
    yield *reference.span("name"), b"kletka_" + name
    yield first_use, first_use, b" %b &%b = %b;" % (kind, name, _WITHOUT_CONST % name)


def _class_names(outline: Outline) -> set[bytes]:
    names = {b"string", b"wstring", *_CLASS.findall(outline.code)}
    for typedef in _CLASS_TYPEDEF.finditer(outline.code):
        end = outline.closing(typedef.end() - 1)
        if end and (name := _NEXT_WORD.match(outline.code, end + 1)):
            names.add(name[1])
    for meaning, alias in _TYPEDEF.findall(outline.code):
        if meaning == b">" or meaning in names:
            names.add(alias)
    return names


def const_comparisons(outline: Outline, diagnostics: bytes) -> Iterator[Edit]:
    """Makes `const` the member operators with which the library compares constants."""
    wanted = set(_NON_CONST_OPERATOR.findall(diagnostics))
    for operator in _OPERATOR.finditer(outline.code):
        end = outline.closing(operator.end() - 1)
        if operator[2] in wanted and end and end < operator.end() + _LENGTH_LIMIT:
            commas = _TEMPLATE_ARGUMENTS.sub(b"", outline.code[operator.end() : end]).count(b",")
            is_comparison = operator[1] and commas == 1 if operator[2] == b"()" else commas == 0
            if is_comparison and _NOT_CONST.match(outline.code, end):
                yield end + 1, end + 1, b" const"
