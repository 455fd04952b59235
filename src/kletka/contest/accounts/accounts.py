"""Who owns a nick: one account serves letters and the site."""

import secrets
from datetime import datetime

from django.contrib.auth.tokens import default_token_generator
from django.db import IntegrityError, transaction
from django.db.models import Q
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from kletka.contest import rates
from kletka.contest.accounts import addresses, admission, nicks, passwords
from kletka.contest.apps import config
from kletka.contest.mail import replies
from kletka.contest.models import Entrant
from kletka.contest.refusal import Refusal
from kletka.errors import InputError
from kletka.text import printable

PASSWORD_LIMIT = 200
ORGANISER = "organiser"


def find(nick: str) -> Entrant | None:
    return Entrant.objects.filter(key=nicks.key(nick)).first() if nicks.is_valid(nick) else None


def register(
    nick: str, password: str, origin: str, at: datetime, invitation: str = "", **details: str
) -> Entrant:
    """`origin` is the sender's mail or network address."""
    admission.require_admitted(invitation, origin, at)
    if not nicks.is_valid(nick):
        raise Refusal(
            _(
                "A nick has up to %(limit)d Latin or Cyrillic letters and digits, "
                "with spaces, dots, hyphens or underscores between them."
            )
            % {"limit": nicks.LENGTH_LIMIT}
        )
    require_sound(password, nick)
    if not rates.SIGN_UPS.allows(origin, at):
        raise Refusal(_("Too many nicks were registered from your address. Try in an hour."))
    entrant = Entrant(date_joined=at, **_cleaned(details))
    entrant.set_nick(nick)
    entrant.set_password(password)
    try:
        with transaction.atomic():
            entrant.save()
    except IntegrityError:
        raise Refusal(
            _("This nick, or one that looks the same, is taken. Choose another.")
        ) from None
    return entrant


def sign_up(
    nick: str, password: str, email: str, origin: str, at: datetime, **details: str
) -> Entrant:
    """As `register`, but a form that is sent twice gives the account that it made."""
    try:
        entrant = register(nick, password, origin, at, **details)
    except Refusal:
        made = find(nick)
        is_alike = made and (made.unconfirmed_email or made.email) in (email, "")
        if made and is_alike and is_owner(made, password, origin, at):
            return made
        raise
    addresses.give(entrant, email)
    return entrant


def is_owner(entrant: Entrant, password: str, origin: str, at: datetime) -> bool:
    """Wrong guesses are limited. A new password starts the count afresh."""
    account = f"{entrant.pk} {entrant.password}"
    limits = [(rates.GUESSES_FROM_ONE_PLACE, f"{account} {origin.lower()}")]
    # Or a stranger's guesses from many addresses would shut the owner out of the mail too.
    if origin.lower() != entrant.email.lower():
        limits.append((rates.GUESSES_AT_ONE_NICK, account))
    if not all(rate.allows(who, at) for rate, who in limits):
        raise Refusal(
            _("Too many wrong passwords were tried for this nick. Wait an hour, or reset it.")
        )
    if not (entrant.is_active and entrant.check_password(password)):
        return False
    for rate, who in limits:
        rate.take_back(who, at)
    return True


def update(entrant: Entrant, **details: str) -> None:
    Entrant.objects.filter(pk=entrant.pk).update(**_cleaned(details))


def change_password(entrant: Entrant, password: str) -> None:
    require_sound(password, entrant.username)
    entrant.set_password(password)
    entrant.save(update_fields=Entrant.PASSWORD_FIELDS)


def send_reset(nick_or_address: str) -> None:
    """Says nothing of whether there is such an account. The link goes to its own address only."""
    wanted = Q(key=nicks.key(nick_or_address)) | Q(email__iexact=nick_or_address)
    for entrant in Entrant.objects.filter(wanted, is_active=True).exclude(email="")[:10]:
        if rates.RESETS.allows(str(entrant.pk), timezone.now()):
            with translation.override(entrant.language):
                replies.password_reset(entrant, reset_code(entrant))


def reset_code(entrant: Entrant) -> str:
    """Good for a day, or until the password changes."""
    return str(default_token_generator.make_token(entrant))


def reset_by_code(entrant: Entrant, code: str, password: str) -> None:
    """Does nothing with a wrong code."""
    if default_token_generator.check_token(entrant, code):
        change_password(entrant, password)


def first_organiser() -> str | None:
    """Makes the organiser's account, if there is none, and returns its password."""
    if Entrant.objects.filter(Q(is_superuser=True) | Q(key=nicks.key(ORGANISER))).exists():
        return None
    organiser = Entrant(is_staff=True, is_superuser=True, language=config().language)
    organiser.set_nick(ORGANISER)
    return _with_new_password(organiser)


def new_password(nick: str) -> str:
    if (entrant := find(nick)) is None:
        raise InputError(f"nobody has the nick {nick}")
    if entrant.username == ORGANISER:  # whoever has the folder can always get back in
        entrant.is_staff = entrant.is_superuser = True
    return _with_new_password(entrant)


def require_sound(password: str, nick: str) -> None:
    if not password.strip():
        raise Refusal(_("A password can't be only spaces."))
    if len(password) > PASSWORD_LIMIT:
        raise Refusal(_("A password has at most %(limit)d characters.") % {"limit": PASSWORD_LIMIT})
    if nicks.key(password) == nicks.key(nick):
        raise Refusal(_("Everyone sees your nick, so the password must differ from it."))


def require_strong(password: str, nick: str) -> None:
    """For the site. A letter may be the last before the deadline, so its answer only warns."""
    require_sound(password, nick)
    if passwords.is_weak(password):
        words = _(
            "This password is easy to guess. Choose a rare one, of %(least)d characters or more."
        )
        raise Refusal(words % {"least": passwords.LEAST_LENGTH})


def _with_new_password(entrant: Entrant) -> str:
    password = passwords.spell(secrets.token_bytes(), 14)
    entrant.set_password(password)
    entrant.save()
    return password


def _cleaned(details: dict[str, str]) -> dict[str, str]:
    return {
        name: value if name == "email" else printable(" ".join(value.split()))[:150]
        for name, value in details.items()
    }
