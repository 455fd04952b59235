"""Letters wait in the database until the mail server has taken them."""

import logging
import smtplib
from collections import deque
from collections.abc import Sequence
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
from kletka.contest.settings.config import Mail, Server
from kletka.errors import MachineError

_log = logging.getLogger(__name__)

# Seven bits pass through every server.
_POLICY = policy.SMTP.clone(cte_type="7bit")
_LONGEST_PAUSE = 3600
_TRIES = 11 + 5 * 24  # the first hour, and then the five days that RFC 5321 asks for
_TOO_LARGE = 552
_QUOTA = "5.4.5"  # Gmail's status for an account that has sent its day's letters


def post(
    key: str,
    recipient: str,
    subject: str,
    text: str,
    *,
    answering: Letter | None = None,
    files: Sequence[EmailMessage] = (),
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
    if files:
        message.make_mixed()
    for file in files:
        message.attach(file)
    raw = message.as_bytes(policy=_POLICY.clone(refold_source="none"))
    Outgoing.objects.get_or_create(
        {"recipient": recipient, "subject": subject, "message": raw}, key=key
    )


def attachment(name: str, content: bytes) -> EmailMessage:
    """Encoded once, however many letters carry it."""
    part = EmailMessage(_POLICY)
    part.set_content(content, "application", "octet-stream", filename=name)
    return part


def unsent() -> QuerySet[Outgoing]:
    return Outgoing.objects.filter(due_at__isnull=False)


def given_up() -> QuerySet[Outgoing]:
    return Outgoing.objects.filter(due_at__isnull=True, tries__gt=0)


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
            _send_all(mail, mail.smtp, deque(due))
        else:
            for letter in due:
                _write(letter)


def _send_all(mail: Mail, server: Server, due: deque[Outgoing]) -> None:
    """Connects again when the server hangs up, as many do after some number of letters."""
    hang_ups = 0
    while due:
        with servers.smtp(mail, server) as client:
            while due and client.sock:
                error = _send(client, due[0])
                hang_ups = 0 if client.sock else hang_ups + 1
                if hang_ups == 1:
                    break  # the same letter goes first on the next connection
                letter = due.popleft()
                if error:
                    _put_off(letter, error)
                if hang_ups > 2 or _QUOTA in error.split():  # it would refuse the rest too
                    raise MachineError(f"SMTP at {server.host}:{server.port}: {error}")


def _send(client: smtplib.SMTP, letter: Outgoing) -> str:
    """Returns why the server didn't take it, if it didn't."""
    try:
        client.sendmail(_own_address(), [letter.recipient], bytes(letter.message))
    except smtplib.SMTPRecipientsRefused as error:
        return servers.reply(*error.recipients[letter.recipient])
    except (smtplib.SMTPDataError, smtplib.SMTPSenderRefused) as error:
        is_sender = isinstance(error, smtplib.SMTPSenderRefused) and error.smtp_code != _TOO_LARGE
        if is_sender and client.sock:
            raise  # it would refuse them all
        return servers.reply(error.smtp_code, error.smtp_error)
    except smtplib.SMTPServerDisconnected as error:
        return str(error)
    _mark(letter, due_at=None, tries=0, sent_at=timezone.now(), error="")
    return ""


def _put_off(letter: Outgoing, error: str) -> None:
    """Even a "permanent" refusal is often a sending quota, so each is tried for days."""
    _log.warning("the letter to %s was not taken: %s", letter.recipient, error)
    pause = timedelta(seconds=min(2 ** (letter.tries + 1), _LONGEST_PAUSE))
    due_at = timezone.now() + pause if letter.tries < _TRIES else None
    _mark(letter, due_at=due_at, tries=letter.tries + 1, error=error)


def _write(letter: Outgoing) -> None:
    path = config().path(f"outbox/{letter.pk:05}.eml")
    path.parent.mkdir(mode=0o700, exist_ok=True)
    path.write_bytes(bytes(letter.message))
    _mark(letter, due_at=None, tries=0, error=f"no SMTP server is set; left as {path}")


def _mark(letter: Outgoing, **changes: object) -> None:
    Outgoing.objects.filter(pk=letter.pk).update(**changes)


def _own_address() -> str:
    return mail.address if (mail := config().mail) else "contest@localhost"
