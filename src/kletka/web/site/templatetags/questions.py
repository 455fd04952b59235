"""What other pages show of questions and announcements."""

from django import template
from django.contrib.auth.models import AnonymousUser

from kletka.contest.models import Entrant
from kletka.contest.problems import find_problem
from kletka.contest.questions import asking

register = template.Library()


@register.filter
def news_count(user: Entrant | AnonymousUser) -> int:
    """The questions that wait for an organiser, or what an entrant has not yet read."""
    if not isinstance(user, Entrant):
        return 0
    return asking.open_questions().count() if user.is_staff else asking.unread_count(user)


@register.filter
def problem_heading(key: str) -> str:
    return problem.heading if (problem := find_problem(key)) else key
