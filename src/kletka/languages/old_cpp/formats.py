"""Microsoft's `%I64d`, which `compat/kletka/formats.h` translates at each call."""

import re
from collections.abc import Iterable

# Any piece of such a format: a source may join it from literals, macros or single letters.
_PIECE = re.compile(rb"""I(?:64|32)|%[-+ #*.\d]{0,20}I|["']I6?[diouxX]?["']""")
_PRINTING = ("printf", "fprintf", "sprintf", "snprintf", "wprintf", "fwprintf", "swprintf")
_SCANNING = ("scanf", "fscanf", "sscanf", "wscanf", "fwscanf", "swscanf")
_WRAPPED = [
    f"--wrap={prefix}{v}{name}"
    for names, prefixes in ((_PRINTING, [""]), (_SCANNING, ["", "__isoc99_", "__isoc23_"]))
    for name in names
    for prefix in prefixes
    for v in ("", "v")
]
_FLAGS = ("-include", "kletka/formats.h", "-fno-printf-return-value", ",".join(["-Wl", *_WRAPPED]))


def flags_for(sources: Iterable[bytes]) -> tuple[str, ...]:
    """Nothing for sources with no sign of such a format, so that they pay nothing."""
    return _FLAGS if any(map(_PIECE.search, sources)) else ()
