"""The organiser's answers and announcements. Each is stored together with its letters."""

import hashlib

from django.db import transaction
from django.utils import timezone

from kletka.contest.models import Announcement, Question
from kletka.contest.questions import letters


def answer_one(question: Question, text: str) -> None:
    """A later answer replaces an earlier one. An empty one only closes the question."""
    with transaction.atomic():
        if _store_answer(question, text) and text:
            letters.post_answer(question)


def answer_all(question: Question, text: str, wording: str, *, by_mail: bool) -> None:
    """`wording` is the question as all will see it. They don't see who asked."""
    with transaction.atomic():
        is_changed = _store_answer(question, text)
        announcement = Announcement(problem=question.problem, question=wording, text=text)
        if is_changed and question.answered_at:
            announcement.made_at = question.answered_at
            letters.post_answer(question)
        skipped = letters.address_of(question)
        announce(announcement, f"question {question.pk}", by_mail=by_mail, skipped=skipped)


def announce(announcement: Announcement, ticket: str, *, by_mail: bool, skipped: str = "") -> None:
    """The same words with the same ticket are announced once. `skipped` gets no letter."""
    words = {name: getattr(announcement, name) for name in ("problem", "question", "text")}
    fingerprint = hashlib.sha256(ascii((ticket, words)).encode()).hexdigest()
    with transaction.atomic():
        stored, is_new = Announcement.objects.get_or_create(
            words | {"made_at": announcement.made_at}, fingerprint=fingerprint
        )
        if is_new and by_mail:
            letters.post_announcement(stored, skipped)


def _store_answer(question: Question, text: str) -> bool:
    """Returns whether that changed anything."""
    now, row = timezone.now(), Question.objects.filter(pk=question.pk)
    changed = row.exclude(answer=text, answered_at__isnull=False).update(
        answer=text, answered_at=now
    )
    question.refresh_from_db()
    return bool(changed)
