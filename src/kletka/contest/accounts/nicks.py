"""What a nick may be, and when two are the same one."""

import re
import unicodedata

LENGTH_LIMIT = 32

# Two alphabets only, so that the list of look-alikes can be complete.
_NICK = re.compile(r"_*[a-z0-9а-яіјѕ][a-z0-9а-яіјѕ_. -]*")
# Case is folded first, so a pair belongs here if it looks alike in either case.
_ALIKE = str.maketrans("авгезкмнопрстухьјѕ0іi1б.- ", "abre3kmhonpctyxbjsolll6___")


def tidy(nick: str) -> str:
    """As it is shown: without what can't be seen."""
    letters = (c for c in unicodedata.normalize("NFKC", nick) if unicodedata.category(c) != "Cf")
    return " ".join("".join(letters).split())


def is_valid(nick: str) -> bool:
    return len(tidy(nick)) <= LENGTH_LIMIT and bool(_NICK.fullmatch(_bare(nick)))


def key(nick: str) -> str:
    """Equal for nicks that differ only in case, accents or look-alike letters. It is stored."""
    return _bare(nick).translate(_ALIKE).replace("rn", "m")


def _bare(nick: str) -> str:
    letters = unicodedata.normalize("NFD", tidy(nick).casefold())
    return "".join(c for c in letters if not unicodedata.combining(c))
