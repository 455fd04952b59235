"""Takes the lines of source that compilers and interpreters quote out of a bot's output."""

import re

_COMPILER_QUOTE = re.compile(r"^ *([\d+]* \||\d+ [-+~] ).*\n?", re.MULTILINE)
# Each of these has a line that names a place, which stays, and then the quotation.
_RUNTIME_QUOTES = [
    re.compile(pattern, re.MULTILINE)
    for pattern in (
        r'^((.{0,16}?)  File ".*\n)(?:\2    .*\n?)+',  # a traceback, which may have a margin
        r"^(?=.*?:\d+: \w*Warning: )(.*\n)(?:\[\d+\] )?  .*\n?",  # a Python warning
        r"^(\S+:\d+\n).*\n\s*\^+$\n?",  # an exception in Node
    )
]


def without_source(output: str, *, from_compiler: bool) -> str:
    """A compiler's quotation looks like a printed board, so the caller says whose output it is."""
    if from_compiler:
        return _COMPILER_QUOTE.sub("", output)
    for quote in _RUNTIME_QUOTES:
        output = quote.sub(r"\1", output)
    return output
