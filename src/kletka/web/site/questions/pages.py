"""One page on which an entrant asks and reads, and the organiser answers and announces."""

import hashlib
from datetime import datetime

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from kletka.contest.apps import config
from kletka.contest.models import Announcement, Entrant, Question
from kletka.contest.period import Period
from kletka.contest.problems import all_problems
from kletka.contest.questions import answering, asking
from kletka.contest.refusal import Refusal
from kletka.web.site.accounts.access import organiser_only
from kletka.web.site.questions.forms import AnnouncementForm, AnswerForm, QuestionForm

_PAGE = 50


def page(request: HttpRequest) -> HttpResponse:
    user, period, mail = request.user, Period.load(), config().mail
    problems = all_problems() if period.has_started or user.is_staff else ()
    kind = AnnouncementForm if user.is_staff else QuestionForm
    form = kind(problems, request.POST or None, request.GET.get("problem"))
    if form.is_bound and not isinstance(user, Entrant):
        return redirect_to_login(request.path)
    if isinstance(user, Entrant) and form.is_valid():
        try:
            messages.success(request, _post(user, form.cleaned_data, period.now))
            return redirect("questions")
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    context: dict[str, object] = {
        "form": form,
        "announcements": Announcement.objects.all(),
        "address": mail.address if mail and mail.imap else None,
        "can_mail": bool(mail and mail.smtp),
        "text_limit": asking.TEXT_LIMIT,
    }
    if isinstance(user, Entrant):
        context["questions"] = _questions(user).get_page(request.GET.get("page"))
        if not user.is_staff and asking.unread_count(user):
            user.news_read_at = period.now
            user.save(update_fields=["news_read_at"])
    return render(request, "site/questions.html", context)


@organiser_only
@require_POST
def answer(request: HttpRequest, pk: int) -> HttpResponse:
    question, form = get_object_or_404(Question, pk=pk), AnswerForm(request.POST)
    given = form.cleaned_data if form.is_valid() else {}
    match given.get("to"):
        case "one":
            answering.answer_one(question, given["text"])
            messages.success(request, _("The answer is sent."))
        case "all":
            answering.answer_all(
                question, given["text"], given["wording"], by_mail=given["by_mail"]
            )
            messages.success(request, _("The answer is announced."))
        case "nobody":
            answering.answer_one(question, question.answer)
        case _faulty:
            messages.error(request, " ".join(map(str, next(iter(form.errors.values())))))
    return redirect("questions")


@organiser_only
@require_POST
def withdraw(request: HttpRequest, pk: int) -> HttpResponse:
    Announcement.objects.filter(pk=pk).delete()
    messages.success(request, _("The announcement is withdrawn."))
    return redirect("questions")


def _post(user: Entrant, given: dict[str, str], now: datetime) -> str:
    """The organiser's announcement, or an entrant's question. Returns what to tell them."""
    words = {"problem": given["problem"], "text": given["text"]}
    if user.is_staff:
        answering.announce(Announcement(**words), given["ticket"], by_mail=bool(given["by_mail"]))
        return _("Announced.")
    fingerprint = hashlib.sha256(ascii((user.pk, given["ticket"], words)).encode()).hexdigest()
    asking.ask(Question(entrant=user, asked_at=now, fingerprint=fingerprint, **words))
    return _("Your question has gone to the organiser. The answer will be on this page.")


def _questions(user: Entrant) -> "Paginator[Question]":
    """The organiser has all, the open ones first and from the oldest."""
    if not user.is_staff:
        return Paginator(Question.objects.filter(entrant=user), _PAGE)
    every = Question.objects.select_related("entrant")
    return Paginator(every.order_by(F("answered_at").desc(nulls_first=True), "asked_at"), _PAGE)
