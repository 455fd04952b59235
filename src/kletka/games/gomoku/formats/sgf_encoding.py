"""An SGF file's bytes as text, by each game's `CA`.

In GBK, Big5 and Shift_JIS the second byte of a letter may be that of `\\` or `]`. Some programs
escape such a byte and some don't, and the wrong reading takes moves for part of a comment.
"""

import re
from itertools import pairwise

from kletka.games.gomoku.formats.sgf_syntax import VALUE, escaped, split, tokens
from kletka.text import ENCODINGS, decode

_TWO_BYTE = ("gbk", "shift_jis", "big5")
# Where a file names none. Latin-1 is SGF's own default.
GAME_ENCODINGS = (*ENCODINGS, "cp1252", *_TWO_BYTE)

START = re.compile(rb"\(\s*+;")
_CHARSET = re.compile(rb"(?<![A-Z])CA\s*+\[\s*+([\w:.-]{1,40})\s*+\]")


def as_text(content: bytes) -> str:
    cuts: list[tuple[int, str | None]] = [(0, None)]
    previous = 0
    for found in _CHARSET.finditer(content):
        roots, previous = list(START.finditer(content, previous, found.start())), found.end()
        if roots and (encoding := found[1].decode().lower()) != cuts[-1][1]:
            cuts.append((roots[-1].start(), encoding))
    parts = pairwise([*cuts, (len(content), None)])
    return "".join(_best_reading(content[start:end], named) for (start, named), (end, _) in parts)


def _best_reading(content: bytes, named: str | None) -> str:
    utf8 = decode(content, "utf-8")
    # An editor that saves as UTF-8 leaves CA as it was. A few letters may pass for UTF-8 by chance.
    if "\ufffd" not in utf8 and (named in (None, "utf-8") or len(content) - len(utf8) > 4):
        return utf8
    readings = _in_encoding(content, named) if named else []
    if all("\ufffd" in reading for reading in readings):
        readings.append(decode(content, GAME_ENCODINGS))
        readings += [reading for each in _TWO_BYTE for reading in _in_encoding(content, each)]
    return max(dict.fromkeys([*readings, utf8]), key=_soundness)


def _in_encoding(content: bytes, encoding: str) -> list[str]:
    """As if letters were escaped, and as if bytes were."""

    def escaped_by_letter(value: re.Match[str]) -> str:
        if value[0].isascii():
            return value[0]
        plain = re.sub(r"(?s)\\(.)", r"\1", value[1]).encode("latin-1")
        return f"[{escaped(decode(plain, encoding))}]"

    return [decode(content, encoding), VALUE.sub(escaped_by_letter, content.decode("latin-1"))]


def _soundness(text: str) -> tuple[int, bool]:
    """How much of it is SGF's structure, then whether each letter is whole."""
    return sum(1 for _, game in split(text) for _ in tokens(game, 0)), "\ufffd" not in text
