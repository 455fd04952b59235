"""Finds an entry's labelled lines in a letter's text."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

REQUIRED = ("nick", "password", "problem", "compiler")

_LABELS = {
    "nick": r"ник(?:нейм)?|логин|nick ?(?:name)?|login|user ?name",
    "password": r"пароль|pass ?(?:word)?",
    "last_name": r"фамилия|surname|(?:last|family) ?name",
    "first_name": r"имя|(?:first |given )?name",
    "email": r"[eе][- ]?mail|mail|(?:эл(?:\.|ектронная) ?)?почта|е-?м[еэа]йл",
    "problem": r"(?:номер|№) ?задачи|(?:задача|problem|task)(?: ?(?:номер|number|no\.?|[#№]))?",
    "compiler": r"компилятор|compiler",
}
_LINE_LIMIT = 1000
_STAR = r"(?:\( ?\* ?\)|\*)"
_LINE = re.compile(
    r"(?:[-*•] ?|\d[.)] ?)?[*_]?(?:"
    + "|".join(f"(?P<{name}>{label})" for name, label in _LABELS.items()).replace(" ", r"\s")
    # Plain text made from HTML shows bold as stars round the label.
    + rf")(?:\s*{_STAR}*\s*[:：=](?:\*(?=\s))?"
    + rf"|\s*{_STAR}?\s+[-–—]\s|\s*{_STAR}\s|\t|\s\s)(?P<value>.*)",
    re.IGNORECASE,
)
_QUOTE = re.compile(r"(?:\s*[A-ZА-Я]{0,3}>)*")
# What follows one of these is a signature or an older letter.
_BREAK = re.compile(
    r"--|_{10,}|(?:from|от|от кого):\s.*@.*|sent:\s.*|отправлено:\s.*"
    r"|-+\s*(?:original|forwarded|исходное|пересыла|пересланное|оригинальное).*",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Form:
    values: dict[str, str] = field(default_factory=dict)
    doubled: tuple[str, ...] = ()  # required lines that are given twice, and differ
    language: str | None = None


def read_form(text: str) -> Form:
    """The sender's own lines, or failing those the least quoted; never a mixture."""
    sections: dict[tuple[int, int], list[re.Match[str]]] = defaultdict(list)
    for place, line in _placed_lines(text):
        if (match := _LINE.fullmatch(line)) and match["value"].strip():
            sections[place].append(match)
    for _place, matches in sorted(sections.items()):
        if any(match[name] for match in matches for name in REQUIRED):
            return _form(matches)
    return Form()


def _placed_lines(text: str) -> Iterator[tuple[tuple[int, int], str]]:
    """Each line without its quote marks, after their number and that of the breaks above it."""
    breaks: dict[int, int] = defaultdict(int)
    for whole in text.splitlines():
        line = re.sub(r"[\u200b-\u200f\u2060\ufeff\xad]", "", whole[:_LINE_LIMIT])
        marks = quote[0] if (quote := _QUOTE.match(line)) else ""
        depth, line = marks.count(">"), line[len(marks) :].strip()
        breaks[depth] += bool(_BREAK.fullmatch(line))
        yield (depth, breaks[depth]), line


def _form(matches: list[re.Match[str]]) -> Form:
    given = {name: [m["value"].strip() for m in matches if m[name]] for name in _LABELS}
    labels = [match[name] for match in matches for name in REQUIRED if match[name]]
    russian = sum(not label.isascii() for label in labels)
    return Form(
        values={name: values[0] for name, values in given.items() if values},
        doubled=tuple(name for name in REQUIRED if len(set(given[name])) > 1),
        language="ru" if 2 * russian >= len(labels) else "en",
    )
