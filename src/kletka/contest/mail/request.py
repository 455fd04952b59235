"""What a letter's form asks for, or all that is wrong with it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from kletka.contest.entries import accepting
from kletka.contest.entries.sources import Source
from kletka.contest.mail import replies
from kletka.contest.mail.form import REQUIRED, Form
from kletka.contest.mail.message import Message
from kletka.contest.problems import Problem, all_problems
from kletka.contest.refusal import Refusal
from kletka.contest.settings.config import COMPILERS

_Named = TypeVar("_Named")

# Cyrillic с and в stand where the keyboard was not switched.
_COMPILER_NAMES = {
    "cl": r"\b[cс]l\b|visual|\b(ms)?vc|microsoft",
    "bcc": r"\b[bв][cс][cс+]|borland|борланд|turbo",
    "g++": r"g\+\+|\bgcc|\bgnu|mingw|^\W*([cс]\+\+|cpp) ?(\d\d)?\W*$",
    "python": r"python|^\W*py\d?\W*$|питон",
}


@dataclass(frozen=True)
class Request:
    problem: Problem
    compiler: str
    source: Source


def read_request(message: Message) -> Request:
    """No reason repeats a value, since a password can land on any line."""
    form, faults, source = message.form, _form_faults(message.form), None
    problem, compiler = (
        _one(form, "problem", _problems_named),
        _one(form, "compiler", _compilers_named),
    )
    if "problem" in form.values and problem is None:
        faults.append(
            _("The problem number must be one number from 1 to %(last)d.")
            % {"last": len(all_problems())}
        )
    if "compiler" in form.values and compiler is None:
        allowed = ", ".join(problem.compilers if problem else COMPILERS)
        faults.append(_("The compiler must be one of these: %(list)s.") % {"list": allowed})
    match message.files:
        case ():
            faults.append(_("No file is attached. Attach the source; don't paste it in."))
        case (file,) if file.name.lower() == "winmail.dat":
            faults.append(_("Outlook has wrapped the file up. Send the letter as plain text."))
        case (file,):
            source = file
            faults += filter(None, [file.fault()])
        case _:
            faults.append(
                _("Several files are attached. An entry is one file, with no headers of its own.")
            )
    if problem and compiler and (fault := accepting.compiler_fault(problem, compiler, source)):
        faults.append(fault)
    if faults or not (problem and compiler and source):
        raise Refusal(*faults)
    return Request(problem, compiler, source)


def _form_faults(form: Form) -> list[str]:
    missing = _("The line “%(label)s: …” is missing or empty.")
    doubled = _("The line “%(label)s: …” is there twice, with different values.")
    faults = [(missing, name) for name in REQUIRED if name not in form.values]
    faults += [(doubled, name) for name in ("nick", "password") if name in form.repeats]
    return [words % {"label": replies.labels()[name]} for words, name in faults]


def _one(form: Form, name: str, named_in: Callable[[str], set[_Named]]) -> _Named | None:
    """What the lines with this label name, if that is just one thing."""
    values = [form.values.get(name, ""), *form.repeats.get(name, ())]
    named = {thing for value in values for thing in named_in(value.lower())}
    return named.pop() if len(named) == 1 else None


def _problems_named(value: str) -> set[Problem | None]:
    """By a `name`, by titles, and by the numbers that it begins with; later ones mean anything."""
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


def _compilers_named(value: str) -> set[str]:
    return {name for name, words in _COMPILER_NAMES.items() if re.search(words, value)}
