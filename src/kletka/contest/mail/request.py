"""What a letter's form asks for, or all that is wrong with it."""

import re
from dataclasses import dataclass

from django.utils.translation import gettext as _

from kletka.contest import entries, replies
from kletka.contest.apps import config
from kletka.contest.config import COMPILERS, Task
from kletka.contest.entries import Source
from kletka.contest.mail.form import REQUIRED, Form
from kletka.contest.mail.message import Message
from kletka.contest.refusal import Refusal

# Cyrillic с and в stand where the keyboard was not switched.
_COMPILER_NAMES = {
    "cl": r"\b[cс]l\b|visual|\b(ms)?vc|microsoft",
    "bcc": r"\b[bв][cс][cс]|borland|борланд|turbo",
    "g++": r"g\+\+|\bgcc|\bgnu|^\W*([cс]\+\+|cpp) ?(\d\d)?\W*$",
    "python": r"python|^\W*py\d?\W*$|питон",
}


@dataclass(frozen=True)
class Request:
    task: Task
    compiler: str
    source: Source


def read_request(message: Message) -> Request:
    """No reason repeats a value, since a password can land on any line."""
    form, faults = message.form, _form_faults(message.form)
    task, compiler, source = _task(form), _compiler(form), None
    if "problem" in form.values and task is None:
        faults.append(
            _("The problem number must be one number from 1 to %(last)d.")
            % {"last": len(config().tasks)}
        )
    if "compiler" in form.values and compiler is None:
        allowed = ", ".join(task.allowed_compilers if task else COMPILERS)
        faults.append(_("The compiler must be one of these: %(list)s.") % {"list": allowed})
    match message.files:
        case ():
            faults.append(_("No file is attached. Attach the source; don't paste it in."))
        case (file,):
            source = Source(file.name, file.content)
            faults += entries.source_faults(source)
        case _:
            faults.append(_("Several files are attached. Send one source in each letter."))
    if task and compiler:
        faults += entries.compiler_faults(task, compiler, source)
    if faults or not (task and compiler and source):
        raise Refusal(*faults)
    return Request(task, compiler, source)


def _form_faults(form: Form) -> list[str]:
    labels = replies.labels()
    missing = [labels[name] for name in REQUIRED if name not in form.values]
    return [
        *(_("The line “%(label)s” is missing or empty.") % {"label": label} for label in missing),
        *(
            _("The line “%(label)s” is there twice, with different values.")
            % {"label": labels[name]}
            for name in form.doubled
        ),
    ]


def _task(form: Form) -> Task | None:
    given, tasks = form.values.get("problem", "").lower(), config().tasks
    # A remark in brackets may hold other numbers, as in "2 (five in 3 moves)".
    numbers = re.findall(r"-?\d+", re.sub(r"(?<=.)\(.*", "", given))
    if len(numbers) == 1 and 1 <= int(numbers[0]) <= len(tasks):
        return tasks[int(numbers[0]) - 1]
    return next((task for task in tasks if task.key.lower() == given), None)


def _compiler(form: Form) -> str | None:
    given = form.values.get("compiler", "").lower()
    named = [name for name, words in _COMPILER_NAMES.items() if re.search(words, given)]
    return named[0] if len(named) == 1 else None
