"""The cause and the fix, for errors that g++ reports in terms that an entrant won't know."""

import re

_HINTS = {
    rb"stray '\\[23]\d\d' in|extended character|'\w*(\\U0000|[\x80-\xff])[^']*' was not declared": (
        "a Russian letter or a typographic mark is in the code; retype that line in Latin letters"
    ),
    rb"fatal error: .*: (No such file|Permission denied)": (
        "an entry is one file, with standard headers only; paste your own header into it"
    ),
    rb"cannot bind non-const lvalue reference .* to (an r|a )value": (
        "T& takes only a variable of that very type; pass one, or make the parameter const T&"
    ),
    rb"crosses initialization of": (
        "a case or a goto jumps past a variable's start; put braces around that variable's lines"
    ),
    rb"no matching function for call to .*::(erase|insert)\(.*\*|conversion from .*iterator.*\*": (
        "a vector's iterator is no longer a pointer; write v.begin() + i for &v[i], &*it for it"
    ),
    rb"error: .*\n.*\b_?_asm\b": "there is no inline assembler; write that part in C++",
    rb"relocation truncated to fit": "the static arrays take more than 2 GB; make them smaller",
    rb"undefined reference to `main'|'main' was not declared": "a program needs a function main",
    rb"'\w+_s' was not declared": "only Microsoft has the _s functions; write scanf for scanf_s",
    rb"graphics\.h|bios\.h|'(int86|intdos|REGS)'": "there is no DOS, BIOS or graphics here",
    rb"need 'typename' before": "write typename before that type",
}
_UNDECLARED = re.compile(rb"error: '(\w+)' was not declared")
_LOOP_MACRO = re.compile(rb"(?m)^[ \t]*#[ \t]*define[ \t]+(\w+).*\bfor\s*\(\s*\w+\s+\w")


def hints(diagnostics: bytes, source: bytes) -> bytes:
    found = [hint for pattern, hint in _HINTS.items() if re.search(pattern, diagnostics)]
    for name in set(_UNDECLARED.findall(diagnostics)):
        openers = b"|".join([rb"for(?=\s*\(\s*\w+\s)", *_LOOP_MACRO.findall(source)])
        if re.search(rb"\b(%b)\s*\([^;\n]*\b%b\b" % (openers, name), source):
            found.append(
                f"a loop's variable ends with its loop; declare {name.decode()} before the loop"
            )
    return "".join(f"hint: {hint}\n" for hint in found).encode()
