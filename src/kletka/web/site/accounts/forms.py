"""An account's forms. What may be done is decided in `kletka.contest`, as it is for letters."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.forms import AuthenticationForm
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from kletka.contest.accounts import accounts, addresses, admission, nicks
from kletka.contest.mail.headers import address_in
from kletka.contest.models import Entrant
from kletka.contest.refusal import Refusal

_OPTIONAL = _("Optional. Only the organiser sees it.")


def _password(label: Any, kind: str, **options: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": f"{kind}-password"})
    return forms.CharField(label=label, widget=widget, **options)


@contextmanager
def refusals_shown() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise ValidationError(list(refusal.reasons)) from refusal


def _strong(password: str, nick: str) -> str:
    with refusals_shown():
        accounts.require_strong(password, nick)
    return password


class PasswordRules:
    """For the form of Django's own on which an organiser changes their password."""

    def validate(self, password: str, user: Entrant) -> None:
        _strong(password, user.username)

    def get_help_text(self) -> str:
        return str(_("Spaces before and after it don't count."))


class _DetailsForm(forms.Form):
    email = forms.EmailField(
        label=_("E-mail"),
        required=False,
        help_text=_("Optional. For the results, and in case you forget the password."),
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
        if addresses.is_anothers(address, self._nick()):
            raise ValidationError(
                _("Another nick has this address. If it is yours, sign in, or reset its password.")
            )
        return address

    def _nick(self) -> str:
        return str(self.cleaned_data.get("nick", ""))


class SignUpForm(_DetailsForm):
    field_order = ("invitation", "nick", "password")

    invitation = forms.CharField(label=_("Invitation code"), max_length=64)
    nick = forms.CharField(
        label=_("Nick"),
        max_length=nicks.LENGTH_LIMIT,
        help_text=_("Everyone sees it in the standings."),
        widget=forms.TextInput({"autocomplete": "username", "autofocus": True}),
    )
    password = _password(_("Password"), "new")

    def __init__(self, data: Any, invitation: str) -> None:
        super().__init__(data, initial={"invitation": invitation})
        if not admission.needs_invitation():
            del self.fields["invitation"]

    def clean_password(self) -> str:
        return _strong(self.cleaned_data["password"], self._nick())


class AccountForm(_DetailsForm):
    """It asks for the password, since a class's computers are left signed in."""

    _DETAILS = ("last_name", "first_name", "language")

    language = forms.ChoiceField(label=_("Language of letters"), choices=settings.LANGUAGES)
    new_password = _password(
        _("A new password"), "new", required=False, help_text=_("Leave it empty to keep yours.")
    )
    password = _password(_("Present password"), "current")

    def __init__(self, entrant: Entrant, origin: str, data: Any) -> None:
        initial = {name: getattr(entrant, name) for name in self._DETAILS}
        initial["email"] = entrant.unconfirmed_email or entrant.email
        super().__init__(data, initial=initial)
        self._entrant, self._origin = entrant, origin
        if entrant.unconfirmed_email:
            self.fields["email"].help_text = _("Not confirmed yet. Save to get the link again.")
        if entrant.is_listed:  # the teacher's register goes by them
            for field in (self.fields["last_name"], self.fields["first_name"]):
                field.disabled, field.help_text = True, _("From the organiser's list.")

    def _nick(self) -> str:
        return self._entrant.username

    def clean_new_password(self) -> str:
        password = self.cleaned_data["new_password"]
        return _strong(password, self._entrant.username) if password else ""

    def clean_password(self) -> None:
        password = self.cleaned_data["password"]
        with refusals_shown():
            if not accounts.is_owner(self._entrant, password, self._origin, timezone.now()):
                raise ValidationError(_("The password is wrong."))

    def save(self) -> None:
        accounts.update(self._entrant, **{name: self.cleaned_data[name] for name in self._DETAILS})
        addresses.give(self._entrant, self.cleaned_data["email"])
        if password := self.cleaned_data["new_password"]:
            accounts.change_password(self._entrant, password)


class SignInForm(AuthenticationForm):
    error_messages = {"invalid_login": _("No such nick, or the password is wrong.")}  # noqa: RUF012


class ResetForm(forms.Form):
    account = forms.CharField(label=_("Nick or e-mail"), max_length=254)


class NewPasswordForm(forms.Form):
    password = _password(_("Password"), "new")

    def __init__(self, user: Entrant, **options: Any) -> None:
        super().__init__(**options)
        self.user = user

    def clean_password(self) -> str:
        return _strong(self.cleaned_data["password"], self.user.username)

    def save(self) -> Entrant:
        accounts.change_password(self.user, self.cleaned_data["password"])
        return self.user
