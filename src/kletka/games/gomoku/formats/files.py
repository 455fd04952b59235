"""A file's bytes as the texts of its positions. A binary game becomes SGF."""

import re
from collections.abc import Iterator

from kletka.errors import InputError
from kletka.games.gomoku.formats import caption, renlib, sgf, sgf_encoding
from kletka.games.gomoku.formats.detect import split_positions
from kletka.text import ENCODINGS, decode
from kletka.translation import gettext

_XML_ENCODING = re.compile(rb"""\s*+<\?xml[^>]{0,99}encoding=["']([\w-]+)""")
_BINARY = re.compile(r"\0|\A[\x01-\x08\x0e-\x1f]")


def positions_in(content: bytes) -> Iterator[tuple[str, str]]:
    """Each position's text, after the start of a message about it."""
    if renlib.is_pos(content):
        yield "", sgf.write(renlib.read_pos(content))
    elif renlib.is_lib(content):
        yield "", sgf.write(renlib.read_lib(content))
    elif _BINARY.search(text := _as_text(content)):
        raise InputError(
            gettext(
                "not a text file, nor a whole .lib or .pos; save the game as SGF or a list of moves"
            )
        )
    else:
        yield from split_positions(text)


def _as_text(content: bytes) -> str:
    if declared := _XML_ENCODING.match(content):
        return decode(content, declared[1].decode())
    if sgf_encoding.START.search(content) and b"\0" not in content:
        return sgf_encoding.as_text(content)
    if "\ufffd" not in (text := decode(content, "utf-8")):
        return text
    # A diagram's caption is too short to show its encoding, but the right one spells a colour.
    readings = (decode(content, each) for each in (ENCODINGS, *sgf_encoding.GAME_ENCODINGS))
    return next(filter(caption.names_a_colour, readings), None) or decode(content)
