"""The forms of a question, an answer and an announcement."""

import secrets
from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from kletka.contest.problems import Problem
from kletka.contest.questions.asking import TEXT_LIMIT
from kletka.web.site.fields import LinesField


def _text_field(label: Any, rows: int, **options: Any) -> LinesField:
    widget = forms.Textarea({"rows": rows})
    return LinesField(label=label, max_length=TEXT_LIMIT, widget=widget, **options)


class _TopicForm(forms.Form):
    # Tells a form that is sent twice from the same words sent again.
    ticket = forms.CharField(widget=forms.HiddenInput, max_length=64, required=False)

    def __init__(self, problems: Sequence[Problem], data: Any, chosen: str | None) -> None:
        super().__init__(data, initial={"ticket": secrets.token_hex(16), "problem": chosen})
        choices = [("", _("The whole contest")), *((str(p.number), p.heading) for p in problems)]
        keys = {str(problem.number): problem.key for problem in problems}
        self.fields["problem"] = forms.TypedChoiceField(
            label=_("About"), choices=choices, coerce=keys.__getitem__, required=False
        )
        self.order_fields(["problem"])


class QuestionForm(_TopicForm):
    text = _text_field(_("Your question"), 6)


class AnnouncementForm(_TopicForm):
    text = _text_field(_("Announcement"), 6)
    by_mail = forms.BooleanField(required=False)


class AnswerForm(forms.Form):
    to = forms.ChoiceField(choices=[(name, name) for name in ("one", "all", "nobody")])
    text = _text_field(_("Your answer"), 3, required=False)
    wording = LinesField(required=False)
    by_mail = forms.BooleanField(required=False)

    def clean(self) -> None:
        given = self.cleaned_data
        if not (self.errors or given["text"] or given["to"] == "nobody"):
            raise forms.ValidationError(_("Write the answer first."))
