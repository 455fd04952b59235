"""Who may take a new nick: anyone, those who know the invitation code, or nobody."""

from datetime import datetime

from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from kletka.contest import rates
from kletka.contest.accounts import nicks
from kletka.contest.models import SignUp, State
from kletka.contest.refusal import Refusal


def needs_invitation() -> bool:
    return State.load().sign_up == SignUp.INVITED


def takes_new_nicks() -> bool:
    return State.load().sign_up != SignUp.CLOSED


def closed_notice() -> str:
    """Empty unless sign-up is closed."""
    if takes_new_nicks():
        return ""
    return _("This contest takes no new nicks. Ask the organiser for yours.")


def require_admitted(invitation: str, origin: str, at: datetime) -> None:
    if notice := closed_notice():
        raise Refusal(notice)
    if not needs_invitation():
        return
    if not rates.INVITATIONS.allows(origin, at):
        raise Refusal(_("Too many wrong invitation codes were tried. Wait an hour."))
    if not constant_time_compare(code_key(invitation), code_key(State.load().invitation)):
        raise Refusal(_("The invitation code is missing or wrong. Ask the organiser for it."))
    rates.INVITATIONS.take_back(origin, at)


def code_key(code: str) -> str:
    """A code is copied from a blackboard, so case, gaps and look-alike letters don't count."""
    return nicks.key(code).replace("_", "")
