"""Finds an entry's labelled lines in a letter's text."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import IntEnum
from itertools import takewhile

REQUIRED = ("nick", "password", "problem")
_MAIN = (*REQUIRED, "compiler")  # the lines that tell a form from other text

_LABELS = {
    "nick": r"ник(?:нейм)?|логин|nick(?: ?name)?|login|user ?name",
    "password": r"пароль|pass(?: ?word)?",
    "last_name": r"фамилия|surname|(?:last|family) ?name",
    "first_name": r"имя|(?:first |given )?name",
    "email": r"[eе][- ]?mail|mail|(?:эл(?:\.|ектронная) ?)?почта|е-?м[еэа]йл",
    "problem": r"(?:номер|№) ?задачи|(?:задача|problem|task)(?: ?(?:номер|number|no\.?|[#№]))?",
    "compiler": r"компилятор|compiler",
    "code": r"код сброса|reset code",
    "invitation": r"код приглашения|приглашение|invit(?:ation|e)(?: code)?",
}
_LINE_LIMIT = 1000
_STAR = r"\( ?\* ?\)"
# Plain text made from HTML shows bold as stars round the label.
_LABEL = re.compile(
    r"(?:[-*•·]\s*|\d[.)]\s*)?[*_]?(?:"
    + "|".join(f"(?P<{name}>{label})" for name, label in _LABELS.items()).replace(" ", r"\s")
    + rf")(?![^\W\d])(?P<star>(?:\s*(?:{_STAR}|\*))*)",
    re.IGNORECASE,
)
_COLON = re.compile(rf"\s*[:：=](?:\*(?=\s|$)|\s*{_STAR})?\s*")
_DASH_OR_GAP = re.compile(r"\s*[-–—]\s*|\t\s*|\s\s+")
_QUOTE = re.compile(r"(?:\s*[^\W\d]{0,3}>)*")
# What follows one of these is a signature or an older letter.
_BREAK = re.compile(
    r"--|(?:from|от|от кого):\s.*@.*|sent:\s.*|отправлено:\s.*"
    r"|-+\s*(?:original|forwarded|исходное|пересыла|пересланное|оригинальное).*",
    re.IGNORECASE,
)
_UNSEEN = re.compile(r"[\u200b-\u200f\u2060\ufeff\xad]|<(?:mailto|https?):[^<>\s]*>")

Place = tuple[int, int]  # a line's quote marks, and the breaks above it; the least is the sender's


class _Doubt(IntEnum):
    COLON = 0
    NO_COLON = 1
    NEXT_LINE = 2


@dataclass(frozen=True)
class _Line:
    number: int  # among those that are not blank
    name: str
    label: str
    value: str
    doubt: _Doubt


@dataclass(frozen=True)
class Form:
    values: dict[str, str] = field(default_factory=dict)
    repeats: dict[str, list[str]] = field(default_factory=dict)  # a main line's other values
    language: str | None = None
    place: Place = (0, 0)

    @property
    def missing(self) -> list[str]:
        """The compiler's line may be left out, but not run into another line."""
        label = rf"(?i)\s(?:{_LABELS['compiler']})\W*:"
        is_run_in = any(re.search(label, value) for value in self.values.values())
        return [name for name in (_MAIN if is_run_in else REQUIRED) if name not in self.values]


def read_form(text: str) -> Form:
    """The sender's own lines, or failing those the least quoted; never a mixture."""
    sections: dict[Place, list[_Line]] = defaultdict(list)
    previous = None
    for number, (place, words) in enumerate(_placed_lines(text)):
        if line := _labelled(number, words):
            sections[place].append(line)
        elif previous and not previous.value:
            sections[place].append(
                replace(previous, number=number, value=words, doubt=_Doubt.NEXT_LINE)
            )
        previous = line
    forms = (_form(lines, place) for place, lines in sorted(sections.items()))
    return next(filter(None, forms), Form())


def own_text(text: str) -> str:
    """What the sender wrote: without quotations, the signature and older letters."""
    lines = (_UNSEEN.sub("", line).rstrip() for line in text.splitlines())
    above = takewhile(lambda line: not _BREAK.fullmatch(line[:_LINE_LIMIT].strip()), lines)
    own = "\n".join(line for line in above if not line.lstrip().startswith(">"))
    return re.sub(r"\n{3,}", "\n\n", own).strip()


def _placed_lines(text: str) -> Iterator[tuple[Place, str]]:
    breaks: dict[int, int] = defaultdict(int)
    for whole in text.splitlines():
        line = _UNSEEN.sub("", whole[:_LINE_LIMIT])
        marks = quote[0] if (quote := _QUOTE.match(line)) else ""
        depth, line = marks.count(">"), line[len(marks) :].strip()
        breaks[depth] += bool(_BREAK.fullmatch(line))
        if line:
            yield (depth, breaks[depth]), line


def _labelled(number: int, words: str) -> _Line | None:
    if not (label := _LABEL.match(words)):
        return None
    name, rest = next(name for name in _LABELS if label[name]), words[label.end() :]
    if colon := _COLON.match(rest):
        return _Line(number, name, label[name], rest[colon.end() :], _Doubt.COLON)
    if gap := _DASH_OR_GAP.match(rest):
        rest = rest[gap.end() :]
    # After a mere space it is a sentence, unless it is one word that could be the value.
    elif not (
        label["star"] or re.fullmatch(r"\s*\d+\W*|" if name == "problem" else r"\s\S+|", rest)
    ):
        return None
    return _Line(number, name, label[name], rest.strip(), _Doubt.NO_COLON)


def _form(section: list[_Line], place: Place) -> Form | None:
    lines = [line for line in section if line.value]
    # One empty line with something under it is only an empty line; several are a habit.
    if sum(line.doubt is _Doubt.NEXT_LINE and line.name in _MAIN for line in lines) < 3:
        lines = [line for line in lines if line.doubt is not _Doubt.NEXT_LINE]
    surest = {line.name: line.doubt for line in sorted(lines, key=lambda line: -line.doubt)}
    lines = [line for line in lines if line.doubt is surest[line.name]]
    if not (main := [line for line in lines if line.name in _MAIN]):
        return None
    span = _span(main[0].number, main[-1].number, {line.number for line in section})
    given: dict[str, dict[str, None]] = defaultdict(dict)
    for line in lines:
        if line.number in span:
            given[line.name][line.value] = None
    russian = sum(not line.label.isascii() for line in main)
    return Form(
        {name: next(iter(values)) for name, values in given.items()},
        {name: list(given[name])[1:] for name in _MAIN if len(given.get(name, ())) > 1},
        "ru" if 2 * russian >= len(main) else "en",
        place,
    )


def _span(first: int, last: int, labelled: set[int]) -> range:
    """With the labelled lines that adjoin it, and so without a signature's `E-mail:`."""
    while first - 1 in labelled:
        first -= 1
    while last + 1 in labelled:
        last += 1
    return range(first, last + 1)
