"""The sentences that scripts pass to language.js, and their translations from the one catalogue."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from kletka.translation import LANGUAGES, catalogue

_STRING = r'\s*("(?:[^"\\]|\\.)*")'
_CALL = re.compile(rf"(?<![\w.])(?<!function )(t[cn]?)\((?:{_STRING}(?:,{_STRING})?)?")
# For each of the browser's plural categories, a count that takes its form. A fraction is `other`.
_COUNTS = {"ru": {"one": 1, "few": 2, "many": 5, "other": 2}}


class Sentence(NamedTuple):
    english: str
    plural: str | None = None
    context: str | None = None


def sentences(script: str) -> Iterator[Sentence]:
    for call in _CALL.finditer(script):
        match call[1], [json.loads(literal) for literal in call.groups()[1:] if literal]:
            case "t", [english]:
                yield Sentence(english)
            case "tn", [english, plural]:
                yield Sentence(english, plural)
            case "tc", [context, english]:
                yield Sentence(english, context=context)
            case _:
                raise ValueError(f"not a literal sentence: {script[call.start() :][:60]}")


def translations(script: str) -> dict[str, dict[str, object]]:
    """By language, in the form that language.js reads."""
    used = dict.fromkeys(sentences(script))
    return {
        code: {} if code == "en" else dict(_translated(sentence, code) for sentence in used)
        for code in LANGUAGES
    }


def _translated(sentence: Sentence, code: str) -> tuple[str, object]:
    (english, plural, context), known = sentence, catalogue(code)
    if plural:
        counts = _COUNTS[code].items()
        return english, {form: known.ngettext(english, plural, n) for form, n in counts}
    if context:
        return f"{context}|{english}", known.pgettext(context, english)
    return english, known.gettext(english)
