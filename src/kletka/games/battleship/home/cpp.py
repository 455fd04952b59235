"""Writes the home tester of C++ modules: `tester.cpp`, with kletka's bots and words filled in."""

import re
import textwrap
from importlib import import_module
from pathlib import Path

from kletka.games.battleship.builtin import builtin_source
from kletka.games.battleship.home.opponents import OPPONENTS
from kletka.messages import sentence
from kletka.translation import gettext as _

_TEMPLATE = Path(__file__).with_name("tester.cpp")
# The template names their phrases by code.
_PHRASE_MODULES = ("games.battleship.phrases", "languages.cpp.modules", "tester.bots")
_WORDS = re.compile(r'\b(PHRASE|TEXT)\("([^"]*)"\)')
# The tester declares these once for all.
_SHARED_LINES = re.compile(r"(?m)^(#include|typedef) .*\n")


def cpp_tester(seconds: float) -> bytes:
    for module in _PHRASE_MODULES:
        import_module(f"kletka.{module}")
    template = _TEMPLATE.read_text("utf-8").partition("\n\n")[2]
    source = _WORDS.sub(lambda place: _literal(_words(*place.groups())), template)
    for place, text in {
        "SECONDS_HERE": repr(float(seconds)),
        "BOTS_HERE": "\n".join(map(_bot, OPPONENTS)),
        "OPPONENTS_HERE": ", ".join(f"OPPONENT({name})" for name in OPPONENTS),
    }.items():
        source = source.replace(place, text)
    return f"{_comment()}\n\n{source}".encode()


def _bot(name: str) -> str:
    source = _SHARED_LINES.sub("", builtin_source(name).decode())
    return f"namespace builtin_{name} {{\n{source}}}\n"


def _words(kind: str, key: str) -> str:
    own = {
        "usage": _("Options: --seed N gives other games; --game N plays one of the {games} games."),
        "exited": _("called exit instead of answering"),
        "one game": _(
            "The tester can't start itself again here, so it plays one game. "
            "For another, add: --game N"
        ),
        "again": _("Now that game is played once more in this process, for a debugger to stop in."),
        "not again": _(
            "This time there was no fault: the bot depends on the clock, "
            "or on a variable that it never sets."
        ),
        "only": _("To play only this game again, add: --game {game}"),
    }
    return sentence(key) if kind == "PHRASE" else own.get(key) or _(key)


def _literal(text: str) -> str:
    """In ASCII, since compilers disagree on a source's encoding."""
    spelled = (
        chr(byte) if 32 <= byte < 127 and byte not in b'"\\?' else f"\\{byte:03o}"
        for byte in text.encode()
    )
    return f'"{"".join(spelled)}"'


def _comment() -> str:
    words = _(
        "A tester of Battleship modules. Add this file to the project that holds your module, and "
        "run it. It plays your module, shows a game and explains a fault. Breakpoints in your "
        "module work. Send only the module. Without an IDE:"
    )
    lines = [*textwrap.wrap(words, 96), "    g++ my_module.cpp tester.cpp -o tester"]
    return "\n".join(f"// {line}" for line in lines)
