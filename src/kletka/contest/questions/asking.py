"""Takes a question, from a letter or from the site, and says which wait for the organiser."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from kletka.contest import rates
from kletka.contest.models import Announcement, Entrant, Question
from kletka.contest.refusal import Refusal

TEXT_LIMIT = 10_000  # characters in a question, an answer or an announcement


def ask(question: Question) -> None:
    """Stores it once for each fingerprint."""
    with transaction.atomic():
        if Question.objects.filter(fingerprint=question.fingerprint).exists():
            return
        if not rates.QUESTIONS.allows(
            question.sender.lower() or f"{question.entrant_id}", question.asked_at
        ):
            raise Refusal(
                _("At most %(most)d questions an hour are taken.") % vars(rates.QUESTIONS)
            )
        Question.objects.bulk_create([question], ignore_conflicts=True)


def open_questions() -> QuerySet[Question]:
    return Question.objects.filter(answered_at=None)


def unread_count(entrant: Entrant) -> int:
    """Of announcements, and answers to the entrant."""
    announcements = Announcement.objects.all()
    answers = Question.objects.filter(entrant=entrant).exclude(answer="")
    if since := entrant.news_read_at:
        announcements = announcements.filter(made_at__gt=since)
        answers = answers.filter(answered_at__gt=since)
    # An answer to all is both, and was made at one moment.
    times = announcements.order_by().values("made_at")
    return times.union(answers.order_by().values("answered_at")).count()
