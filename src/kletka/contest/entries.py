"""Takes an entry, from a letter or from the site."""

import re
from dataclasses import dataclass
from datetime import datetime
from pathlib import PureWindowsPath

from django.db import transaction
from django.utils.translation import gettext as _

from kletka.contest import deadline, rates
from kletka.contest.apps import config
from kletka.contest.config import Task
from kletka.contest.models import Entrant, Entry, Letter
from kletka.contest.refusal import Refusal
from kletka.sandbox.compiler import CPP_SUFFIXES
from kletka.sandbox.policy import KB, SOURCE_LIMIT
from kletka.text import source_code

_CPP_SUFFIXES = (*CPP_SUFFIXES, ".c")
_SHORTEST_SECRET = 4  # anything shorter turns up in every compiler's message


@dataclass(frozen=True)
class Source:
    file_name: str
    content: bytes


def source_faults(source: Source) -> list[str]:
    if len(source.content) > SOURCE_LIMIT:
        sizes = {"size": len(source.content), "limit": SOURCE_LIMIT // KB, "bytes": SOURCE_LIMIT}
        return [_("The file has %(size)d bytes; the limit is %(limit)d KB, or %(bytes)d.") % sizes]
    suffix = PureWindowsPath(source.file_name).suffix.lower()
    if re.fullmatch(r"\.[a-z]+", suffix) and suffix not in (*_CPP_SUFFIXES, ".py", ".txt"):
        return [_("Send the source itself, a .cpp or .py file: no archive, project or document.")]
    if not source.content.strip():
        return [_("The file is empty.")]
    if not _is_text(source.content):
        return [_("The file is not plain text. Send the source itself, and not an archive.")]
    return []


def compiler_faults(task: Task, compiler: str, source: Source | None) -> list[str]:
    if compiler not in task.allowed_compilers:
        values = {"number": config().number(task), "list": ", ".join(task.allowed_compilers)}
        return [_("Problem %(number)d takes only these compilers: %(list)s.") % values]
    suffix = PureWindowsPath(source.file_name).suffix.lower() if source else ""
    if suffix in (_CPP_SUFFIXES if compiler == "python" else (".py",)):
        values = {"suffix": suffix, "compiler": compiler}
        return [_("A %(suffix)s file is not for the compiler %(compiler)s.") % values]
    return []


def accept(
    entrant: Entrant,
    task: Task,
    compiler: str,
    source: Source,
    at: datetime,
    fingerprint: str,
    *,
    letter: Letter | None = None,
    password: str = "",
) -> Entry:
    """Stores the entry once for each fingerprint. Judging finds it there."""
    if faults := source_faults(source) + compiler_faults(task, compiler, source):
        raise Refusal(*faults)
    with transaction.atomic():
        if stored := Entry.objects.filter(fingerprint=fingerprint).first():
            return stored
        deadline.require_open(at)
        if entrant.disqualified:
            raise Refusal(_("This nick is disqualified. Ask the organiser."))
        if not rates.ENTRIES.allows(str(entrant.pk), at):
            raise Refusal(_("At most %(most)d entries an hour are taken.") % vars(rates.ENTRIES))
        secret = password if len(password) >= _SHORTEST_SECRET else ""
        details = {
            "entrant": entrant,
            "task": task.key,
            "compiler": compiler,
            "file_name": _file_name(source.file_name, compiler, secret),
            "source": source.content,
            "received_at": at,
            "letter": letter,
            "withheld": secret if _holds(source.content, secret) else "",
        }
        return Entry.objects.get_or_create(details, fingerprint=fingerprint)[0]


def _is_text(content: bytes) -> bool:
    try:
        return b"\0" not in source_code(content).rstrip(b"\0")
    except UnicodeError:
        return False


def _holds(content: bytes, secret: str) -> bool:
    spellings = (secret.encode(code, "replace") for code in ("utf-8", "cp1251", "cp866", "koi8-r"))
    return any(spelling in source_code(content) for spelling in spellings)


def _file_name(given: str, compiler: str, secret: str) -> str:
    """A name that is safe in a compiler's message, a download and a receipt."""
    stem = re.sub(r"[^\w+-]+", "_", PureWindowsPath(given).stem)[:60].strip("_+-")
    if not stem or (secret and secret.lower() in given.lower()):
        stem = "entry"
    return stem + (".py" if compiler == "python" else ".cpp")
