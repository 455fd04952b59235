"""The organiser's forms."""

import secrets
from dataclasses import astuple
from typing import Any

from django import forms
from django.core import signing
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from kletka.contest.accounts import admission, passwords, slips
from kletka.contest.accounts.class_list import PUPIL_LIMIT, ClassList, Pupil, read_class_list
from kletka.contest.accounts.enrolling import Enrolment
from kletka.contest.models import Entrant, SignUp, State
from kletka.web.site.accounts.forms import refusals_shown

_LEAST_CODE = 4


class AccessForm(forms.Form):
    sign_up = forms.ChoiceField(
        label=_("Who may take a new nick"), choices=SignUp.choices, widget=forms.RadioSelect
    )
    invitation = forms.CharField(label=_("Invitation code"), max_length=64, required=False)
    hides_standings = forms.BooleanField(
        label=_("Show standings and games only to those who have signed in"), required=False
    )

    def __init__(self, data: Any = None) -> None:
        state = State.load()
        initial = {name: getattr(state, name) for name in self.base_fields}
        initial["invitation"] = state.invitation or passwords.spell(secrets.token_bytes(), 6)
        super().__init__(data, initial=initial)

    def clean_invitation(self) -> str:
        code: str = self.cleaned_data["invitation"]
        is_needed = self.cleaned_data.get("sign_up") == SignUp.INVITED
        if is_needed and len(admission.code_key(code)) < _LEAST_CODE:
            words = _("A code has at least %(least)d letters or digits.")
            raise ValidationError(words % {"least": _LEAST_CODE})
        return code

    def save(self) -> None:
        State.objects.update(**self.cleaned_data)


class ClassListForm(forms.Form):
    file = forms.FileField(
        label=_("A file: .xlsx or CSV"),
        required=False,
        widget=forms.FileInput({"accept": ".xlsx,.csv,.tsv,.txt"}),
    )
    text = forms.CharField(
        label=_("Or paste the rows, a pupil on each"),
        required=False,
        strip=False,  # a first row may begin with an empty cell
        widget=forms.Textarea({"rows": 4}),
    )
    found: ClassList

    def clean(self) -> None:
        if not self.errors:
            file = self.cleaned_data["file"]
            with refusals_shown():
                self.found = read_class_list(
                    file.read() if file else self.cleaned_data["text"].encode()
                )


class _TicketForm(forms.Form):
    ticket = forms.RegexField(
        r"^[0-9a-f]{32}\Z", widget=forms.HiddenInput, initial=slips.new_ticket
    )


class EnrolForm(_TicketForm):
    """Each ticked row of the preview brings its own details, as they were shown."""

    def enrolments(self) -> list[Enrolment]:
        rows = (signing.loads(row, salt=__name__) for row in self.data.getlist("row"))  # type: ignore[attr-defined]
        return [Enrolment(Pupil(*details), is_new) for details, is_new in rows]

    @staticmethod
    def row_value(enrolment: Enrolment) -> str:
        return signing.dumps(astuple(enrolment), salt=__name__, compress=True)


class SlipsForm(_TicketForm):
    chosen = forms.ModelMultipleChoiceField(
        Entrant.objects.filter(is_staff=False),
        error_messages={"required": _("Tick those who need a new password.")},
    )

    def clean_chosen(self) -> Any:
        if len(chosen := self.cleaned_data["chosen"]) > PUPIL_LIMIT:
            raise ValidationError(_("Tick at most %(limit)d at once.") % {"limit": PUPIL_LIMIT})
        return chosen
