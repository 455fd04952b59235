"""Finds the question in a letter, if it has one."""

import re

from kletka.contest.mail.form import read_form
from kletka.contest.mail.message import Message
from kletka.contest.mail.request import named_problem
from kletka.contest.models import Entrant, Letter, Question
from kletka.contest.questions.asking import TEXT_LIMIT
from kletka.text import printable

_SECRET_LINES = ("password", "code", "invitation")
# A pasted program's `?` stands between spaces, and a link's has none after it.
_ASKS = re.compile(r"(?im)[^\s?]\?(?:[\s!?)]|$)|\?$|^(?:вопрос|question) ?:")
# In a sentence, as far as it can be told from a word.
_PASSWORD = re.compile(
    r"(?i)((?:пароль|password)(?:\s{0,3}[:=]\s{0,3}|\W{1,5}(?:(?:is|was|был|такой)\W{1,3})?(?=\S*\d)))\S+"
)


def read_question(letter: Letter, message: Message) -> Question | None:
    """A letter that looks like an entry has one only if it plainly asks something."""
    form = message.form
    is_entry = message.files or {"nick", "password"} <= read_form(message.text).values.keys()
    text = f"{message.subject}\n\n{message.text}".strip()
    if not text or (is_entry and not _ASKS.search(text[: 2 * TEXT_LIMIT])):
        return None
    # With no nick beside it, "Password forgotten" is more likely a sentence.
    secrets = [form.values.get(name, "") for name in _SECRET_LINES if "nick" in form.values]
    for secret in filter(None, [*secrets, *form.repeats.get("password", ())]):
        text = re.sub(rf"(?<!\w){re.escape(secret)}(?!\w)", "***", text)
    shown = _PASSWORD.sub(r"\1***", text[:TEXT_LIMIT]) + "…" * (len(text) > TEXT_LIMIT)
    problem = named_problem(form)
    return Question(
        entrant=_only_entrant_at(letter.sender),
        sender=letter.sender,
        problem=problem.key if problem else "",
        text=printable(re.sub(r"[^\S\n\t]", " ", shown)),
        asked_at=letter.received_at,
        fingerprint=letter.fingerprint,
    )


def _only_entrant_at(address: str) -> Entrant | None:
    found = Entrant.objects.filter(email__iexact=address)[:2]
    return found[0] if len(found) == 1 else None
