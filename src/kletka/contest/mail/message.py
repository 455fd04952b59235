"""Reads a letter's bytes: who sent it, its form and its files."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.parser import BytesHeaderParser
from email.utils import getaddresses, parsedate_to_datetime
from typing import cast

import lxml.html
import webencodings
from inscriptis import get_text

from kletka.contest.mail.form import Form, read_form
from kletka.text import decode

_ADDRESS = re.compile(r"[\w!#$%&'*+/=?^`{|}~.-]{1,64}@[\w-]+(?:\.[\w-]+)*", re.ASCII)
_ROBOT = re.compile(r"(mailer-daemon|postmaster|no-?reply|do-?not-?reply)[@+.-]", re.IGNORECASE)
_ROBOT_SUBJECT = re.compile(
    r"\s*(auto(matic|mated)?[ -]?(reply|response)|auto:|out of (the )?office|undeliver"
    r"|delivery status notification|mail delivery failed|returned mail"
    r"|автоответ|автоматический ответ|не удается доставить|недоставленное)",
    re.IGNORECASE,
)
_SOURCE_NAME = re.compile(r".*\.(cpp|cc|cxx|c\+\+|c|py)(\.txt)?", re.IGNORECASE | re.DOTALL)
# What mail programs and signatures attach of their own accord.
_DECORATION = re.compile(r"image/.*|.*(signature|vcard|pgp-keys)")


@dataclass(frozen=True)
class File:
    name: str
    content: bytes


@dataclass(frozen=True)
class Message:
    sender: str  # where the answer goes; empty if there is nowhere
    message_id: str
    is_automatic: bool
    language: str | None
    form: Form
    files: tuple[File, ...]  # those that could be the entry
    identity: bytes  # the same for two deliveries of it, whatever was added on the way


def read_message(raw: bytes) -> Message:
    message = message_from_bytes(_without_mark(raw), policy=policy.default)
    parts = [part for part in message.walk() if not part.is_multipart()]
    texts = [part for part in parts if _is_body(part)]
    text, form = max(_readings(texts), key=_quality, default=("", Form()))
    senders = [_address(message, "Reply-To"), _address(message, "From")]
    own_headers = [_raw(message, name) for name in ("Message-ID", "From", "Date")]
    contents = [_content(part).replace(b"\r\n", b"\n").rstrip() for part in parts]
    message_id = re.search(r"<[!-;=?-~]{1,250}>", _raw(message, "Message-ID"))
    return Message(
        sender=next(filter(None, senders), ""),
        message_id=message_id[0] if message_id else "",
        is_automatic=_is_automatic(message, has_form=bool(form.values)),
        language=form.language or _language(f"{message.get('Subject', '')} {text}"),
        form=form,
        files=_candidates([part for part in parts if not _is_body(part)]),
        identity=ascii((own_headers, contents)).encode(),
    )


def received_at(raw: bytes) -> datetime | None:
    """From the topmost `Received` line, which the last mail server wrote."""
    for line in BytesHeaderParser().parsebytes(_without_mark(raw)).get_all("Received", []):
        with suppress(ValueError, OverflowError):
            moment = parsedate_to_datetime(str(line).rpartition(";")[2].strip())
            return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
        break  # a lower one could be the sender's own
    return None


def address_in(text: str) -> str:
    """The first mail address, with an international domain in its ASCII form; or nothing."""
    for local, domain in re.findall(r"([^\s<>:;,()\[\]\"@]{1,64})@([\w.-]{1,180})", text):
        with suppress(UnicodeError):
            address = f"{local}@{domain.rstrip('.').encode('idna').decode()}"
            if _ADDRESS.fullmatch(address) and "=?" not in address:
                return address
    return ""


def _without_mark(raw: bytes) -> bytes:
    """An editor may have put a byte order mark or blank lines above a saved letter."""
    return raw.removeprefix(b"\xef\xbb\xbf").lstrip(b"\r\n")


def _raw(message: EmailMessage, name: str) -> str:
    values = (value for key, value in message.raw_items() if key.lower() == name.lower())
    return " ".join(decode(next(values, "").encode(errors="surrogateescape")).split())


def _address(message: EmailMessage, header: str) -> str:
    value = _raw(message, header)
    # A name with a bare comma or address in it must not hide the real one in angle brackets.
    found = re.findall(r"<([^<>]*)>", value)[-1:] or [pair[1] for pair in getaddresses([value])]
    return address_in(" ".join(found))


def _is_automatic(message: EmailMessage, *, has_form: bool) -> bool:
    """RFC 3834 and RFC 6522, and what robots do instead."""
    precedence = _raw(message, "Precedence").lower()
    return bool(
        not re.match(r"no\b|$", _raw(message, "Auto-Submitted").lower())
        or _raw(message, "Return-Path").replace(" ", "") == "<>"
        or message.get_content_type() == "multipart/report"
        or precedence in ("bulk", "junk", "auto_reply")
        or (precedence == "list" and not has_form)
        or any(name in message for name in ("X-Autoreply", "X-Autorespond", "X-Failed-Recipients"))
        or _ROBOT.match(_address(message, "From"))
        or _ROBOT_SUBJECT.match(message.get("Subject", ""))
    )


def _is_body(part: EmailMessage) -> bool:
    is_text = part.get_content_type() in ("text/plain", "text/html")
    return is_text and not part.get_filename() and not part.is_attachment()


def _content(part: EmailMessage) -> bytes:
    return cast(bytes, part.get_payload(decode=True) or b"")


def _readings(parts: list[EmailMessage]) -> Iterator[tuple[str, Form]]:
    """Old mail programs name no encoding, or a wrong one; the form's labels tell which is right."""
    for kind in ("plain", "html"):
        chosen = [part for part in parts if part.get_content_subtype() == kind]
        texts = [
            "\n".join(_decode(part, encoding) for part in chosen)
            for encoding in (None, "utf-8", "cp1251", "koi8-r")
        ]
        for markup in filter(str.strip, dict.fromkeys(texts)):
            text = _html_text(markup) if kind == "html" else markup
            yield text, read_form(text)


def _quality(reading: tuple[str, Form]) -> tuple[int, bool]:
    text, form = reading
    return len(form.values), "\ufffd" not in text


def _decode(part: EmailMessage, encoding: str | None) -> str:
    named = encoding or part.get_content_charset("utf-8").replace("us-ascii", "utf-8")
    return str(webencodings.decode(_content(part), webencodings.lookup(named) or "utf-8")[0])


def _html_text(markup: str) -> str:
    """As a reader sees it, with `>` before the lines of each quotation."""
    parser = lxml.html.HTMLParser(encoding="utf-8")
    page = lxml.html.document_fromstring(f"<div>{markup}</div>".encode(), parser)
    quotes = []
    for quote in reversed(list(page.iter("blockquote"))):
        marks = ">" * (1 + sum(1 for _ in quote.iterancestors("blockquote")))
        lines = get_text(lxml.html.tostring(quote, encoding="unicode", with_tail=False))
        quotes += [marks + line for line in lines.splitlines()]
        quote.clear(keep_tail=True)
    return "\n".join([get_text(lxml.html.tostring(page, encoding="unicode")), *quotes])


def _language(text: str) -> str | None:
    return "ru" if re.search("[а-яА-Я]{2}", text) else "en" if re.search("[a-zA-Z]", text) else None


def _candidates(parts: list[EmailMessage]) -> tuple[File, ...]:
    files = [
        File(part.get_filename("").strip(), _content(part))
        for part in parts
        if not _DECORATION.fullmatch(part.get_content_type())
    ]
    return tuple([file for file in files if _SOURCE_NAME.fullmatch(file.name)] or files)
