"""What a letter's headers say: who sent it, when it came, and whether a robot wrote it."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from email.message import EmailMessage, Message
from email.utils import getaddresses, parsedate_to_datetime

from kletka.text import decode

_ADDRESS = re.compile(r"[\w!#$%&'*+/=?^`{|}~.-]{1,64}@[\w-]+(?:\.[\w-]+)*", re.ASCII)
_MIXED_ALPHABETS = re.compile(r"[a-z][а-я]|[а-я][a-z]", re.IGNORECASE)
_ROBOT = re.compile(r"\b(mailer-daemon|postmaster@|(no|do-?not)[-_]?reply\S*@)", re.IGNORECASE)
_ROBOT_SUBJECT = re.compile(
    r"^\s*(auto(matic|mated)?[ -]?(reply|response)|auto:|out of (the )?office|undeliver"
    r"|delivery status notification|mail delivery failed|returned mail"
    r"|автоответ|автоматический ответ|нет на месте|не удается доставить|недоставленное)"
    r"|\[(автоответ|auto-?reply)\]",
    re.IGNORECASE,
)


def raw_value(message: Message, name: str) -> str:
    values = (value for key, value in message.raw_items() if key.lower() == name.lower())
    return " ".join(decode(next(values, "").encode(errors="surrogateescape")).split())


def reply_address(message: Message) -> str:
    """Empty if there is none."""
    for value in (raw_value(message, "Reply-To"), raw_value(message, "From")):
        # A name with a bare comma or address in it must not hide the real one in angle brackets.
        found = re.findall(r"<([^<>]*)>", value)[-1:] or [pair[1] for pair in getaddresses([value])]
        if address := address_in(" ".join(found)):
            return address
    return ""


def address_in(text: str) -> str:
    """The first mail address, with an international domain in its ASCII form; or nothing."""
    for local, domain in re.findall(r"([^\s<>:;,()\[\]\"@]{1,64})@([\w.-]{1,180})", text):
        with suppress(UnicodeError):
            address = f"{local}@{domain.rstrip('.').encode('idna').decode()}"
            if _ADDRESS.fullmatch(address) and not (
                "=?" in local or _MIXED_ALPHABETS.search(domain)
            ):
                return address
    return ""


def arrival(message: Message) -> datetime | None:
    """From the topmost `Received` line, which the last mail server wrote; a lower one may lie."""
    try:
        moment = parsedate_to_datetime(raw_value(message, "Received").rpartition(";")[2].strip())
    except (ValueError, OverflowError):
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def is_automatic(message: EmailMessage) -> bool:
    """A bounce or an automatic reply: by RFC 3834 and RFC 6522, or by what robots do instead."""
    return bool(
        not re.match(r"no\b|$", raw_value(message, "Auto-Submitted").lower())
        or raw_value(message, "Return-Path").replace(" ", "") == "<>"
        or message.get_content_type() == "multipart/report"
        or raw_value(message, "Precedence").lower() == "auto_reply"
        or any(name in message for name in ("X-Autoreply", "X-Autorespond", "X-Failed-Recipients"))
        or _ROBOT.search(raw_value(message, "From"))
        or _ROBOT_SUBJECT.search(message.get("Subject", ""))
    )


def is_bulk(message: Message) -> bool:
    return raw_value(message, "Precedence").lower() in ("bulk", "junk")


def is_circular(message: Message) -> bool:
    """What a newsletter has; but so has an entry, if the contest's address is a list's."""
    marks = ("Precedence", "List-Id", "List-Unsubscribe")
    suppressed = raw_value(message, "X-Auto-Response-Suppress").lower()
    return any(name in message for name in marks) or suppressed == "all"
