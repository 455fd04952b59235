"""Decides what becomes of a new letter: an entry, a question, a refusal, or silence."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext as _

from kletka.contest import rates
from kletka.contest.accounts import accounts, addresses
from kletka.contest.apps import config
from kletka.contest.entries import accepting
from kletka.contest.mail import replies
from kletka.contest.mail.headers import address_in
from kletka.contest.mail.message import SIZE_LIMIT, Message
from kletka.contest.mail.question import read_question
from kletka.contest.mail.request import read_request
from kletka.contest.models import Entrant, Letter, Question
from kletka.contest.period import Period
from kletka.contest.questions import asking
from kletka.contest.refusal import Refusal
from kletka.sandbox.policy import MB


def decide(letter: Letter, message: Message, is_oversized: bool) -> None:
    """Saves the letter, in one transaction with its entry or its answer."""
    period = Period.load()
    if why := _why_unanswered(message, letter.received_at, period):
        letter.fate, letter.note = Letter.Fate.IGNORED, why
        letter.save()
        return
    try:
        if is_oversized:
            raise Refusal(
                _("The letter is larger than %(limit)d MB. Attach the source and nothing else.")
                % {"limit": SIZE_LIMIT // MB}
            )
        if question := read_question(letter, message):
            if not message.files:
                _ask(letter, question, period)
                return
            with suppress(Refusal):  # too many questions must not cost the entry
                asking.ask(question)
        if not (message.form.values or message.files):
            raise Refusal(
                _("It has neither an entry's lines nor a file. This answer is automatic.")
            )
        period.require_open(letter.received_at)
        _enter(letter, message)
    except Refusal as refusal:
        letter.pk, letter.fate, letter.note = None, Letter.Fate.REFUSED, "\n".join(refusal.reasons)
        with transaction.atomic():
            if not rates.REFUSALS.allows(letter.sender.lower(), letter.received_at):
                letter.fate = Letter.Fate.IGNORED
                letter.note += "\n(too many refusals went to this address within an hour)"
            letter.save()
            if letter.fate == Letter.Fate.REFUSED:
                replies.refusal(letter, refusal.reasons, period)


def _why_unanswered(message: Message, at: datetime, period: Period) -> str | None:
    if message.is_automatic:
        return "a bounce or an automatic reply"
    if (mail := config().mail) and message.sender.lower() == mail.address.lower():
        return None if message.form.values and message.files else "from the contest's own address"
    is_old = at < min(period.created, period.start).replace(microsecond=0)
    if is_old and (config().start or not message.form.values):
        return "it was in the mailbox before the contest"
    return None


def _ask(letter: Letter, question: Question, period: Period) -> None:
    with transaction.atomic():
        asking.ask(question)
        letter.fate = Letter.Fate.QUESTION
        letter.save()
        replies.question_receipt(letter, period)


def _enter(letter: Letter, message: Message) -> None:
    reasons: list[str] = []
    values, entrant, request = message.form.values, None, None
    details = {"language": letter.language}
    details |= {name: values[name] for name in ("first_name", "last_name") if name in values}
    address = address_in(values.get("email", ""))
    if "." in address.partition("@")[2]:  # and not vasya@mail,ru; the sender's is better than that
        is_own = address.lower() == letter.sender.lower()
        if is_own or not addresses.is_anothers(address, values.get("nick", "")):
            details["email"] = address
    with _noting(reasons):
        # Where a line is missing the others may have run together, and must not register a nick.
        if not (message.form.missing or message.form.repeats.keys() & {"nick", "password"}):
            entrant = _owner(letter, values, details)
    with _noting(reasons):
        request = read_request(message)
    if not (entrant and request):
        if entrant and entrant.date_joined == letter.received_at:
            reasons.append(_("The nick is now yours: keep to this letter's password."))
        raise Refusal(*reasons)
    with transaction.atomic():
        letter.fate = Letter.Fate.ACCEPTED
        letter.save()
        accounts.update(entrant, **{"email": entrant.email or letter.sender} | details)
        accepting.accept(
            entrant, request.problem, request.language, request.source,
            letter.received_at, letter.fingerprint, letter=letter, password=values["password"],
        )  # fmt: skip


def _owner(letter: Letter, values: dict[str, str], details: dict[str, str]) -> Entrant:
    nick, password = values["nick"], values["password"]
    sender, at = letter.sender, letter.received_at
    if (entrant := accounts.find(nick)) is None:
        details = {"email": sender, "invitation": values.get("invitation", "")} | details
        return accounts.register(nick, password, sender.lower(), at, **details)
    accounts.reset_by_code(entrant, values.get("code", ""), password)
    if accounts.is_owner(entrant, password, sender, at):
        return entrant
    # The answer goes to the sender, so only the account's own mailbox ever sees a code.
    is_own_address = sender.lower() == entrant.email.lower()
    raise Refusal(replies.wrong_password(accounts.reset_code(entrant) if is_own_address else None))


@contextmanager
def _noting(reasons: list[str]) -> Iterator[None]:
    """So that one answer lists everything to fix."""
    try:
        yield
    except Refusal as refusal:
        reasons += refusal.reasons
