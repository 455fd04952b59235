"""Answers and announcements as letters, each in its reader's language."""

from django.utils import translation
from django.utils.translation import gettext as _

from kletka.contest.apps import config
from kletka.contest.mail import outbox, replies
from kletka.contest.models import Announcement, Entrant, Letter, Question
from kletka.contest.period import spell
from kletka.contest.problems import find_problem

_PAGE = "/questions/"


def address_of(question: Question) -> str:
    return question.sender or (question.entrant.email if question.entrant else "")


def post_answer(question: Question) -> None:
    """It doesn't repeat a question that was mailed, which may hold a password."""
    if not (address := address_of(question)):
        return
    letter = Letter.objects.filter(fingerprint=question.fingerprint).first()
    asker = letter or question.entrant
    with translation.override(asker.language if asker else config().language):
        words = _("The organiser answers your question of %(at)s.")
        lines = [words % {"at": spell(question.asked_at)}, "", *_about(question.problem)]
        lines += [*_quoted("" if question.sender else question.text), question.answer, ""]
        key, topic = f"question {question.pk} {question.answered_at}", _("an answer")
        text = replies.signed(lines, _PAGE)
        outbox.post(key, address, replies.subject(topic), text, answering=letter)


def post_announcement(announcement: Announcement, skipped: str) -> None:
    """One letter to each address, though several nicks may share it."""
    entrants = Entrant.objects.filter(is_staff=False, is_active=True).exclude(email="")
    readers = {entrant.email.lower(): entrant for entrant in entrants}
    readers.pop(skipped.lower(), None)
    for entrant in readers.values():
        with translation.override(entrant.language):
            lines = [*_about(announcement.problem), *_quoted(announcement.question)]
            text = replies.signed([*lines, announcement.text, ""], _PAGE)
            key = f"announcement {announcement.pk} {entrant.pk}"
            outbox.post(key, entrant.email, replies.subject(_("an announcement")), text)


def _about(key: str) -> list[str]:
    return [problem.heading, ""] if (problem := find_problem(key)) else []


def _quoted(text: str) -> list[str]:
    return [*(f"> {line}" for line in text.splitlines()), ""] if text else []
