"""kletka's words in the reader's language, from the one catalogue in `locale`."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any

LANGUAGES = ("en", "ru")

_DOMAIN = "django"
_chosen: ContextVar[str | None] = ContextVar("language", default=None)
_default: Callable[[], str] | None = None


def language() -> str:
    return _chosen.get() or (_default() if _default else "en")


def follow(source: Callable[[], str]) -> None:
    """From now on, asks this function for the language. The site gives it Django's."""
    global _default
    _default = source


@contextmanager
def in_language(code: str) -> Iterator[None]:
    token = _chosen.set(code)
    try:
        yield
    finally:
        _chosen.reset(token)


def follow_terminal() -> None:
    """By the variables that gettext reads, in its order."""
    names = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    code = (next(filter(None, names), "") or _system_language())[:2]
    follow(lambda: code if code in LANGUAGES else "en")


def _system_language() -> str:
    """Windows sets none of those variables."""
    if sys.platform == "win32":
        import ctypes
        import locale

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return ""


def translate_argparse() -> None:
    """It looks its words up in the default domain, by the same variables."""
    if language() != "en":
        import gettext

        gettext.bindtextdomain(gettext.textdomain(_DOMAIN), _folder())


def gettext(english: str) -> str:
    code = language()
    return english if code == "en" else str(catalogue(code).gettext(english))


def in_every_language(text: Callable[[], str]) -> dict[str, str]:
    """By language, for a page whose reader chooses. One that equals the English is left out."""
    texts: dict[str, str] = {}
    for code in LANGUAGES:
        with in_language(code):
            if (spelled := text()) != texts.get("en"):
                texts[code] = spelled
    return texts


@cache
def catalogue(code: str) -> Any:
    import gettext  # here, as English needs none

    return gettext.translation(_DOMAIN, _folder(), [code], fallback=True)


def _folder() -> str:
    return os.path.join(os.path.dirname(__file__), "locale")  # noqa: PTH118, PTH120 - slow to import
