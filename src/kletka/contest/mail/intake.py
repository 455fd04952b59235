"""Decides what becomes of one letter. Whatever that is, it happens once, or not at all."""

import hashlib
import logging
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from email.utils import format_datetime
from typing import NamedTuple

from django.db import InterfaceError, OperationalError, transaction
from django.utils import translation
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from kletka.contest import accounts, entries, rates, replies
from kletka.contest.apps import config
from kletka.contest.deadline import Period
from kletka.contest.locks import lock
from kletka.contest.mail.form import REQUIRED
from kletka.contest.mail.headers import address_in
from kletka.contest.mail.message import Message, read_message
from kletka.contest.mail.request import read_request
from kletka.contest.models import Entrant, Letter
from kletka.contest.refusal import Refusal
from kletka.sandbox.policy import MB
from kletka.text import printable

_log = logging.getLogger(__name__)

SIZE_LIMIT = 5 * MB
HEAD_SIZE = MB // 8  # of a larger letter, enough to know whom to tell and in which language
_READING_SECONDS = 5


class Taken(NamedTuple):
    letter: Letter
    is_new: bool


def take_letter(raw: bytes, at: datetime, size: int = 0, *, again: bool = False) -> Taken:
    """`at` is when the mail server received it.

    Of an oversized letter `raw` may be only the head, and `size` says how long it was.
    With `again`, a letter that was not accepted before is taken as if it were new.
    """
    if is_oversized := max(size, len(raw)) > SIZE_LIMIT:
        raw = raw[:HEAD_SIZE]
    with lock("intake"):
        try:
            with _cpu_limit(_READING_SECONDS):
                message = read_message(raw)
            if not (message.sender or message.is_automatic):
                raise ValueError("no sender's address")
        except Exception as error:  # whatever a stranger's bytes do to a parser
            return set_aside(raw, at, f"it can't be read: {error!r:.200}")
        # Keyed, since a plain digest of the text would be a quick hash of the password.
        fingerprint = salted_hmac("letter", message.identity, algorithm="sha256").hexdigest()
        if again:
            Letter.objects.filter(fingerprint=fingerprint, entry=None).delete()
        if known := Letter.objects.filter(fingerprint=fingerprint).first():
            return Taken(known, is_new=False)
        letter = Letter(
            fingerprint=fingerprint,
            received_at=at,
            sender=message.sender,
            message_id=message.message_id,
            language=message.language or config().language,
            wants_answer=not message.is_bulk,
        )
        try:
            with translation.override(letter.language):
                _decide(letter, message, is_oversized)
        except (OperationalError, InterfaceError, OSError):
            raise  # the machine's trouble passes, and the letter is taken again
        except Exception as error:  # or this one letter would hold up all after it
            _log.exception("a fault of kletka itself; please report it")
            return set_aside(raw, at, f"kletka failed on it: {type(error).__name__}")
        _log.info("letter %s from %s: %s", letter.pk, letter.sender, letter.fate)
        return Taken(letter, is_new=True)


def _decide(letter: Letter, message: Message, is_oversized: bool) -> None:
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


def _enter(letter: Letter, message: Message) -> None:
    reasons: list[str] = []
    values, entrant, request = message.form.values, None, None
    details = {"language": letter.language}
    details |= {name: values[name] for name in ("first_name", "last_name") if name in values}
    address = address_in(values.get("email", ""))
    if "." in address.partition("@")[2]:  # and not vasya@mail,ru; the sender's is better than that
        details["email"] = address
    with _noting(reasons):
        # Where a line is missing the others may have run together, and must not register a nick.
        if values.keys() >= {*REQUIRED} and not message.form.repeats.keys() & {"nick", "password"}:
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
        accounts.update(entrant, **details)
        entries.accept(
            entrant, request.task, request.compiler, request.source,
            letter.received_at, letter.fingerprint, letter=letter, password=values["password"],
        )  # fmt: skip


def _owner(letter: Letter, values: dict[str, str], details: dict[str, str]) -> Entrant:
    nick, password = values["nick"], values["password"]
    sender, at = letter.sender, letter.received_at
    if (entrant := accounts.find(nick)) is None:
        return accounts.register(nick, password, sender.lower(), at, **{"email": sender} | details)
    accounts.reset_by_code(entrant, values.get("code", ""), password)
    if accounts.is_owner(entrant, password, sender, at):
        return entrant
    # The answer goes to the sender, so only the account's own mailbox ever sees a code.
    is_own_address = sender.lower() == entrant.email.lower()
    raise Refusal(replies.wrong_password(accounts.reset_code(entrant) if is_own_address else None))


def set_aside(raw: bytes, at: datetime, why: str) -> Taken:
    """Keeps it as a file that `kletka contest mail` can take again, with the time that it came."""
    fingerprint = hashlib.sha256(raw).hexdigest()
    if known := Letter.objects.filter(fingerprint=fingerprint).first():
        return Taken(known, is_new=False)
    path = config().path(f"set-aside/{fingerprint[:12]}.eml")
    path.parent.mkdir(mode=0o700, exist_ok=True)
    path.write_bytes(f"Received: by kletka; {format_datetime(at)}\r\n".encode() + raw)
    note = printable(f"{why}; kept as {path}")
    _log.warning("a letter is set aside, as %s", note)
    letter = Letter(fingerprint=fingerprint, received_at=at, fate=Letter.Fate.SET_ASIDE, note=note)
    letter.save()
    return Taken(letter, is_new=True)


@contextmanager
def _noting(reasons: list[str]) -> Iterator[None]:
    """So that one answer lists everything to fix."""
    try:
        yield
    except Refusal as refusal:
        reasons += refusal.reasons


@contextmanager
def _cpu_limit(seconds: float) -> Iterator[None]:
    def stop(*_arguments: object) -> None:
        raise TimeoutError(f"reading it takes more than {seconds} s")

    signal.signal(signal.SIGVTALRM, stop)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
