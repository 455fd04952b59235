"""Reads a letter's bytes: who sent it, its form and its files."""

import re
from dataclasses import dataclass
from datetime import datetime
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.parser import BytesHeaderParser
from typing import cast

from kletka.contest.entries.sources import Source
from kletka.contest.mail import headers
from kletka.contest.mail.form import Form, own_text
from kletka.contest.mail.texts import best_reading, content
from kletka.sandbox.policy import MB

SIZE_LIMIT = 5 * MB
HEAD_SIZE = MB // 8  # of a larger letter, enough to know whom to tell and in which language

# What mail programs and signatures attach of their own accord.
_DECORATION = re.compile(r"image/.*|.*(signature|vcard|pgp-keys|applefile)")
_LEFTOVER = re.compile(r"ATT\d+\.(txt|html?)")


@dataclass(frozen=True)
class Message:
    sender: str  # where the answer goes; empty if there is nowhere
    message_id: str
    is_automatic: bool
    is_bulk: bool  # not to be answered, though it may be an entry
    language: str | None
    subject: str
    text: str  # the sender's own
    form: Form
    files: tuple[Source, ...]  # those that could be the entry
    identity: bytes  # the same for two deliveries of it, whatever was added on the way


def read_message(raw: bytes) -> Message:
    message = message_from_bytes(_without_mark(raw), policy=policy.default)
    layers = _layers(message)
    readings = [best_reading([part for part in parts if _is_body(part)]) for parts in layers]
    reading = next((reading for reading in readings if reading.form.values), readings[0])
    files = next(filter(None, map(_candidates, layers)), ())
    is_entry = bool(reading.form.values and files)
    own_headers = [headers.raw_value(message, name) for name in ("Message-ID", "From", "Date")]
    contents = [
        content(part).replace(b"\r\n", b"\n").rstrip() for parts in layers for part in parts
    ]
    message_id = re.search(r"<[!-;=?-~]{1,250}>", own_headers[0])
    subject = str(message.get("Subject", ""))
    return Message(
        sender=headers.reply_address(message),
        message_id=message_id[0] if message_id else "",
        is_automatic=headers.is_automatic(message)
        or (headers.is_circular(message) and not is_entry),
        is_bulk=headers.is_bulk(message),
        language=reading.form.language or _language(f"{subject} {reading.text}"),
        subject=subject,
        text=own_text(readings[0].text),
        form=reading.form,
        files=files,
        identity=ascii((own_headers, contents)).encode(),
    )


def received_at(raw: bytes) -> datetime | None:
    return headers.arrival(BytesHeaderParser().parsebytes(_without_mark(raw)))


def _without_mark(raw: bytes) -> bytes:
    """An editor may have put a byte order mark or blank lines above a saved letter."""
    return raw.removeprefix(b"\xef\xbb\xbf").lstrip(b"\r\n")


def _layers(message: EmailMessage) -> list[list[EmailMessage]]:
    """The letter's own parts, and then those of each letter that is attached to it."""
    layers: list[list[EmailMessage]] = [[]]

    def sort(part: EmailMessage, layer: list[EmailMessage]) -> None:
        if not isinstance(inner_parts := part.get_payload(), list):
            layer.append(part)
            return
        if part.get_content_maintype() == "message":
            layers.append(layer := [])
        for inner in inner_parts:
            sort(cast(EmailMessage, inner), layer)

    sort(message, layers[0])
    return layers


def _is_body(part: EmailMessage) -> bool:
    is_text = part.get_content_type() in ("text/plain", "text/html")
    return is_text and not part.get_filename() and not part.is_attachment()


def _language(text: str) -> str | None:
    return "ru" if re.search("[а-яА-Я]{2}", text) else "en" if re.search("[a-zA-Z]", text) else None


def _candidates(parts: list[EmailMessage]) -> tuple[Source, ...]:
    files = [
        Source(name, content(part))
        for part in parts
        if not (_is_body(part) or _DECORATION.fullmatch(part.get_content_type()))
        and not _LEFTOVER.fullmatch(name := part.get_filename("").strip())
    ]
    return tuple([file for file in files if file.is_named_as_code] or files)
