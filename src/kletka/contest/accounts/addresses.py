"""An entrant's mail address. Nobody takes another's, or has letters sent to a stranger."""

import secrets

from django.core import signing
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from kletka.contest import rates
from kletka.contest.accounts import nicks
from kletka.contest.apps import config
from kletka.contest.mail import outbox, replies
from kletka.contest.models import Entrant

_SALT = "address"


def is_anothers(address: str, nick: str) -> bool:
    """One that the nick has already is its own, even if a brother's nick has it too."""
    holders = set(Entrant.objects.filter(email__iexact=address).values_list("key", flat=True))
    return bool(address and holders) and nicks.key(nick) not in holders


def give(entrant: Entrant, address: str) -> None:
    """Where letters are sent, it waits for its owner to open a link. Format 1 has no such wait."""
    mail = config().mail
    is_new = bool(address) and address.lower() != entrant.email.lower()
    with transaction.atomic():
        if is_new and mail and mail.smtp and config().format >= 2:
            entrant.unconfirmed_email = address
            _ask_to_confirm(entrant, address)
        else:
            entrant.email, entrant.unconfirmed_email = address, ""
        entrant.save(update_fields=["email", "unconfirmed_email"])


def to_confirm(token: str) -> tuple[Entrant, str] | None:
    """Whose address the link confirms, or has confirmed. Nothing if they've given another since."""
    try:
        pk, address = signing.Signer(salt=_SALT).unsign_object(token)
    except signing.BadSignature:
        return None
    entrant = Entrant.objects.filter(pk=pk).first()
    is_current = entrant and address == (entrant.unconfirmed_email or entrant.email)
    return (entrant, address) if entrant and is_current else None


def confirm(entrant: Entrant, address: str) -> None:
    Entrant.objects.filter(pk=entrant.pk).update(email=address, unconfirmed_email="")


def _ask_to_confirm(entrant: Entrant, address: str) -> None:
    if not rates.CONFIRMATIONS.allows(address.lower(), timezone.now()):
        return
    token = signing.Signer(salt=_SALT).sign_object([entrant.pk, address])
    lines = [
        _("To get the contest's letters for %(nick)s at this address, open this link:")
        % {"nick": entrant.username},
        "",
        f"{replies.site_address()}/confirm/{token}/",
        "",
        _("If the nick is not yours, do nothing."),
        "",
    ]
    subject = replies.subject(_("confirm your address"))
    outbox.post(f"confirm {secrets.token_hex(8)}", address, subject, replies.signed(lines, "/"))
