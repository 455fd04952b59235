"""The site's forms. What may be done is decided in `kletka.contest`, as it is for letters."""

import secrets
from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from kletka.contest import nicks
from kletka.contest.accounts import PASSWORD_LIMIT
from kletka.contest.config import Task
from kletka.contest.mail.headers import address_in

_COMPILER_NAMES = {
    "cl": "cl (Visual C++ 6)",
    "bcc": "bcc (Borland C++ 3.1)",
    "g++": "g++ (C++20)",
    "python": "Python 3",
}
_OPTIONAL = _("Optional. Only the organiser sees it.")


def _new_password() -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": "new-password"})
    return forms.CharField(label=_("Password"), max_length=PASSWORD_LIMIT, widget=widget)


class SignUpForm(forms.Form):
    nick = forms.CharField(
        label=_("Nick"),
        max_length=nicks.LENGTH_LIMIT,
        help_text=_("Everyone sees it in the standings."),
        widget=forms.TextInput({"autocomplete": "username", "autofocus": True}),
    )
    password = _new_password()
    email = forms.EmailField(
        label=_("E-mail"), help_text=_("For the results, and in case you forget the password.")
    )
    last_name = forms.CharField(
        label=_("Surname"), max_length=150, required=False, help_text=_OPTIONAL
    )
    first_name = forms.CharField(
        label=_("First name"), max_length=150, required=False, help_text=_OPTIONAL
    )

    def clean_email(self) -> str:
        given = self.cleaned_data["email"]
        if (address := address_in(given)).partition("@")[0] != given.partition("@")[0]:
            raise ValidationError(_("Enter a valid email address."))
        return address


class SignInForm(AuthenticationForm):
    error_messages = {"invalid_login": _("No such nick, or the password is wrong.")}  # noqa: RUF012


class ResetForm(forms.Form):
    account = forms.CharField(label=_("Nick or e-mail"), max_length=254)


class NewPasswordForm(forms.Form):
    password = _new_password()

    def __init__(self, user: Any, **options: Any) -> None:
        super().__init__(**options)
        self.user = user

    def save(self) -> Any:
        self.user.set_password(self.cleaned_data["password"])
        self.user.save(update_fields=["password"])
        return self.user


class UploadForm(forms.Form):
    source = forms.FileField(label=_("Source file"), allow_empty_file=True)
    # Tells a form that is sent twice from the same file sent again.
    ticket = forms.CharField(widget=forms.HiddenInput, max_length=64, required=False)

    def __init__(self, task: Task, *data: Any, compiler: str | None = None) -> None:
        super().__init__(*data)
        self.initial = {"ticket": secrets.token_hex(16), "compiler": compiler}
        choices = [(name, _COMPILER_NAMES[name]) for name in task.allowed_compilers]
        self.fields["compiler"] = forms.ChoiceField(label=_("Compiler"), choices=choices)
