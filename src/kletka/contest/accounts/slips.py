"""Passwords that the organiser prints and hands out.

Each is computed from the nick and a random ticket, which is in the address of the slips' page and
is not stored. So that page can be reloaded, a form that is sent twice gives the same passwords, and
the database still holds only hashes.
"""

import hashlib
import secrets
from collections.abc import Iterable

from django.utils.crypto import salted_hmac

from kletka.contest.accounts import passwords
from kletka.contest.models import Entrant

_LENGTH = 8


def new_ticket() -> str:
    return secrets.token_hex(16)


def set_password(entrant: Entrant, ticket: str) -> None:
    """Doesn't save it."""
    entrant.set_password(_password(entrant, ticket))
    entrant.slip = _digest(ticket)


def is_issued(entrant: Entrant, ticket: str) -> bool:
    return entrant.slip == _digest(ticket)


def issue(entrants: Iterable[Entrant], ticket: str) -> None:
    for entrant in entrants:
        if not is_issued(entrant, ticket):
            set_password(entrant, ticket)
            entrant.save(update_fields=Entrant.PASSWORD_FIELDS)


def issued(ticket: str) -> list[tuple[Entrant, str]]:
    """Those whose passwords are still the ticket's, each with it."""
    entrants = Entrant.objects.filter(slip=_digest(ticket)).order_by("pk")
    return [(entrant, _password(entrant, ticket)) for entrant in entrants]


def _password(entrant: Entrant, ticket: str) -> str:
    secret = salted_hmac("slip", f"{ticket} {entrant.key}", algorithm="sha256").digest()
    return passwords.spell(secret, _LENGTH)


def _digest(ticket: str) -> str:
    return hashlib.sha256(ticket.encode()).hexdigest()
