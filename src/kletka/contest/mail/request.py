"""What a letter's form asks for, or all that is wrong with it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from kletka.contest.entries.compilers import choose_language
from kletka.contest.entries.sources import Source
from kletka.contest.mail import replies
from kletka.contest.mail.form import Form
from kletka.contest.mail.message import Message
from kletka.contest.problems import Problem, all_problems
from kletka.contest.refusal import Refusal
from kletka.languages.language import Language
from kletka.languages.table import find_language, language_named

_Named = TypeVar("_Named")

# Cyrillic с and в stand where the keyboard was not switched.
_COMPILER_NAMES = {
    "cl": r"\b[cс]l\b|visual|\b(ms)?vc|microsoft",
    "bcc": r"\b[bв][cс][cс+]|(borland|борланд|turbo)(?! ?(pascal|паскал|delphi))",
    "g++": r"g\+\+|\bgcc|\bgnu|mingw|^\W*([cс]\+\+|cpp) ?(\d\d)?\W*$",
    "python": r"python|^\W*py\d?\W*$|питон",
    "pascal": r"pascal|паскал|дельфи",
}


@dataclass(frozen=True)
class Request:
    problem: Problem
    language: Language
    source: Source


def read_request(message: Message) -> Request:
    """No reason repeats a value, since a password can land on any line."""
    form, faults = message.form, _form_faults(message.form)
    problem = named_problem(form)
    if "problem" in form.values and problem is None:
        words = _("The problem number must be one number from 1 to %(last)d.")
        faults.append(words % {"last": len(all_problems())})
    try:
        source = _attached(message)
        # Where the problem is unknown, the file's own faults can still be listed.
        limit = problem.source_limit if problem else max(p.source_limit for p in all_problems())
        files = source.files(limit)
        if problem:
            named = _one(form, "compiler", lambda value: _languages_named(value, problem))
            request = Request(problem, choose_language(problem, named, files), source)
    except Refusal as refusal:
        faults += refusal.reasons
    if faults:
        raise Refusal(*faults)
    return request


def named_problem(form: Form) -> Problem | None:
    return _one(form, "problem", _problems_named)


def _attached(message: Message) -> Source:
    if not message.files:
        raise Refusal(_("No file is attached. Attach the source; don't paste it in."))
    if len(message.files) > 1:
        raise Refusal(_("Several files are attached. Put them in one zip."))
    if message.files[0].name.lower() == "winmail.dat":
        raise Refusal(_("Outlook has wrapped the file up. Send the letter as plain text."))
    return message.files[0]


def _form_faults(form: Form) -> list[str]:
    missing = _("The line “%(label)s: …” is missing or empty.")
    doubled = _("The line “%(label)s: …” is there twice, with different values.")
    faults = [(missing, name) for name in form.missing]
    faults += [(doubled, name) for name in ("nick", "password") if name in form.repeats]
    return [words % {"label": replies.labels()[name]} for words, name in faults]


def _one(form: Form, name: str, named_in: Callable[[str], set[_Named]]) -> _Named | None:
    """What the lines with this label name, if that is just one thing."""
    values = [form.values.get(name, ""), *form.repeats.get(name, ())]
    named = {thing for value in values for thing in named_in(value.lower())}
    return named.pop() if len(named) == 1 else None


def _problems_named(value: str) -> set[Problem | None]:
    """By a `name`, by titles, and by the numbers that it begins with, but not by later digits."""
    every = dict(enumerate(all_problems(), 1))
    for problem in every.values():
        if problem.key.lower() == value and not value.isdecimal():
            return {problem}
    leading = re.match(
        r"(?:задача|problem|task|no\b|[\s№#.(])*((?:\d+|[\s,.+&/-]|и\b|and\b)*)", value
    )
    named = {
        every.get(int(number)) for number in re.findall(r"-?\d+", leading[1] if leading else "")
    }
    for title, problem in sorted(_titles().items(), key=lambda pair: -len(pair[0])):
        value, count = re.subn(rf"(?<!\w){re.escape(title)}(?!\w)", "", value)
        named |= {problem} if count else set()
    return named


def _titles() -> dict[str, Problem]:
    titles: dict[str, Problem] = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            titles |= {problem.title.lower(): problem for problem in all_problems()}
    return titles


def _languages_named(value: str, problem: Problem) -> set[Language]:
    """By the whole of the value, by how people spell a compiler, or by one of its words."""
    if (exact := find_language(value)) and exact in problem.languages:
        return {exact}
    spelled = {key for key, pattern in _COMPILER_NAMES.items() if re.search(pattern, value)}
    words = re.findall(r"[a-z][a-z+#]+", value)
    return set(map(language_named, spelled)) or set(filter(None, map(find_language, words)))
