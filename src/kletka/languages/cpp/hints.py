"""The cause and the fix, for errors that g++ reports in terms that an entrant won't know."""

import re

from kletka.messages import Message, Phrase

_HINTS = {
    rb"stray '\\[23]\d\d' in|extended character|'\w*(\\U0000|[\x80-\xff])[^']*' was not declared": Phrase(
        "hint-letter",
        "a Russian letter or a typographic mark is in the code; retype that line in Latin letters",
    ),
    rb"fatal error: .*: (No such file|Permission denied)": Phrase(
        "hint-header",
        "there are only the standard headers; paste your own into the source, or send both in a zip",
    ),
    rb"cannot bind non-const lvalue reference .* to (an r|a )value": Phrase(
        "hint-reference",
        "T& takes only a variable of that very type; pass one, or make the parameter const T&",
    ),
    rb"crosses initialization of": Phrase(
        "hint-jump",
        "a case or a goto jumps past a variable's start; put braces around that variable's lines",
    ),
    rb"no matching function for call to .*::(erase|insert)\(.*\*|conversion from .*iterator.*\*": Phrase(
        "hint-iterator",
        "a vector's iterator is no longer a pointer; write v.begin() + i for &v[i], &*it for it",
    ),
    rb"error: .*\n.*\b_?_asm\b": Phrase(
        "hint-assembler", "there is no inline assembler; write that part in C++"
    ),
    rb"relocation truncated to fit": Phrase(
        "hint-arrays", "the static arrays take more than 2 GB; make them smaller"
    ),
    rb"undefined reference to `main'|'main' was not declared": Phrase(
        "hint-main", "a program needs a function main"
    ),
    rb"'\w+_s' was not declared": Phrase(
        "hint-safe-functions", "only Microsoft has the _s functions; write scanf for scanf_s"
    ),
    rb"graphics\.h|bios\.h|'(int86|intdos|REGS)'": Phrase(
        "hint-dos", "there is no DOS, BIOS or graphics here"
    ),
    rb"need 'typename' before": Phrase("hint-typename", "write typename before that type"),
}
_LOOP = Phrase("hint-loop", "a loop's variable ends with its loop; declare {name} before the loop")
_UNDECLARED = re.compile(rb"error: '(\w+)' was not declared")
_LOOP_MACRO = re.compile(rb"(?m)^[ \t]*#[ \t]*define[ \t]+(\w+).*\bfor\s*\(\s*\w+\s+\w")


def hints(diagnostics: bytes, source: bytes) -> tuple[Message, ...]:
    found = [hint() for pattern, hint in _HINTS.items() if re.search(pattern, diagnostics)]
    for name in set(_UNDECLARED.findall(diagnostics)):
        openers = b"|".join([rb"for(?=\s*\(\s*\w+\s)", *_LOOP_MACRO.findall(source)])
        if re.search(rb"\b(%b)\s*\([^;\n]*\b%b\b" % (openers, name), source):
            found.append(_LOOP(name=name.decode()))
    return tuple(found)
