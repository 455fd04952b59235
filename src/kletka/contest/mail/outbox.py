"""Letters wait in the database until the mail server has taken them."""

import logging
import smtplib
from collections.abc import Iterable
from datetime import timedelta
from email import policy
from email.headerregistry import Address
from email.message import EmailMessage
from email.utils import format_datetime, make_msgid
from functools import cache

from django.db.models import QuerySet
from django.utils import timezone

from kletka.contest.apps import config
from kletka.contest.locks import lock
from kletka.contest.mail import servers
from kletka.contest.models import Letter, Outgoing
from kletka.text import printable

_log = logging.getLogger(__name__)

# Seven bits pass through every server.
_POLICY = policy.SMTP.clone(cte_type="7bit")
_LONGEST_PAUSE = 3600
_TOO_LARGE = 552


def post(
    key: str,
    recipient: str,
    subject: str,
    text: str,
    *,
    answering: Letter | None = None,
    files: Iterable[tuple[str, bytes]] = (),
) -> None:
    """Only the first letter with a given key is ever sent."""
    message, sender = EmailMessage(_POLICY), _own_address()
    message["From"] = Address(config().title, *sender.split("@"))
    message["To"] = recipient
    message["Subject"] = subject
    message["Date"] = format_datetime(timezone.localtime())
    message["Message-ID"] = make_msgid(domain=sender.partition("@")[2])
    message["Auto-Submitted"] = "auto-replied" if answering else "auto-generated"
    message["X-Auto-Response-Suppress"] = "All"
    if answering and answering.message_id:
        # As it came: the policy would encode a long one, which then matches nothing.
        for header in ("In-Reply-To", "References"):
            message.set_raw(header, answering.message_id)
    message.set_content(text)
    for name, content in files:
        message.add_attachment(content, "application", "octet-stream", filename=name)
    raw = message.as_bytes(policy=_POLICY.clone(refold_source="none"))
    Outgoing.objects.get_or_create(
        {"recipient": recipient, "subject": subject, "message": raw}, key=key
    )


def unsent() -> QuerySet[Outgoing]:
    return Outgoing.objects.filter(due_at__isnull=False)


@cache
def try_server() -> None:
    """Once, so that a wrong setting shows before an entrant waits for an answer."""
    if (mail := config().mail) and mail.smtp:
        with servers.smtp(mail, mail.smtp):
            pass


def send_letters() -> None:
    """Sends those that are due; with no SMTP server, leaves them as files in outbox/."""
    mail = config().mail
    with lock("outbox"):
        due = list(unsent().filter(due_at__lte=timezone.now()).order_by("pk").defer("message"))
        if due and mail and mail.smtp:
            with servers.smtp(mail, mail.smtp) as client:
                for letter in due:
                    _send(client, letter)
        else:
            for letter in due:
                _write(letter)


def _send(client: smtplib.SMTP, letter: Outgoing) -> None:
    """A refusal of this one letter holds up no other."""
    try:
        client.sendmail(_own_address(), [letter.recipient], bytes(letter.message))
    except smtplib.SMTPRecipientsRefused as error:
        _put_off(letter, *error.recipients[letter.recipient])
    except (smtplib.SMTPDataError, smtplib.SMTPSenderRefused) as error:
        if isinstance(error, smtplib.SMTPSenderRefused) and error.smtp_code != _TOO_LARGE:
            raise  # it would refuse them all
        _put_off(letter, error.smtp_code, error.smtp_error)
    else:
        _mark(letter, due_at=None, sent_at=timezone.now(), error="")


def _put_off(letter: Outgoing, code: int, words: bytes | str) -> None:
    """Even a "permanent" refusal is often a sending quota, so it is tried for some hours."""
    error = printable(
        f"{code} {words.decode(errors='replace') if isinstance(words, bytes) else words}"
    )
    _log.warning("the letter to %s was not taken: %s", letter.recipient, error)
    pause = timedelta(seconds=min(2 ** (letter.tries + 1), _LONGEST_PAUSE))
    is_hopeless = letter.tries >= (16 if code >= 500 else 100)
    due_at = None if is_hopeless else timezone.now() + pause
    _mark(letter, due_at=due_at, tries=letter.tries + 1, error=error)


def _write(letter: Outgoing) -> None:
    path = config().path(f"outbox/{letter.pk:05}.eml")
    path.parent.mkdir(mode=0o700, exist_ok=True)
    path.write_bytes(bytes(letter.message))
    _mark(letter, due_at=None, error=f"no SMTP server is set; left as {path}")


def _mark(letter: Outgoing, **changes: object) -> None:
    Outgoing.objects.filter(pk=letter.pk).update(**changes)


def _own_address() -> str:
    return mail.address if (mail := config().mail) else "contest@localhost"
