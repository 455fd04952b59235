"""A letter's text, in whichever of its forms and encodings shows the entry's lines best."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from email.message import EmailMessage
from typing import cast

import lxml.html
from inscriptis import get_text

from kletka.contest.mail.form import Form, read_form
from kletka.text import ENCODINGS, decode


@dataclass(frozen=True)
class Reading:
    text: str = ""
    form: Form = field(default_factory=Form)
    is_html: bool = False
    is_guess: bool = False


def best_reading(parts: list[EmailMessage]) -> Reading:
    return min(_readings(parts), key=_doubts, default=Reading())


def content(part: EmailMessage) -> bytes:
    if named := part.get(header := "Content-Transfer-Encoding"):
        part.replace_header(header, named.cte)  # the library decodes none with a space after it
    return cast(bytes, part.get_payload(decode=True) or b"")


def _readings(parts: list[EmailMessage]) -> Iterator[Reading]:
    for kind in ("plain", "html"):
        chosen, seen = [part for part in parts if part.get_content_subtype() == kind], set()
        # Old mail programs name no encoding, or a wrong one; the labels tell which is right.
        for encoding in (None, *ENCODINGS):
            markup = "\n".join(_decode(part, encoding) for part in chosen)
            if markup.strip() and markup not in seen:
                seen.add(markup)
                text = _html_text(markup) if kind == "html" else markup
                yield Reading(text, read_form(text), kind == "html", encoding in ENCODINGS[1:])


def _doubts(reading: Reading) -> tuple[object, ...]:
    form = reading.form
    words = " ".join(form.values.values()) or reading.text
    return (
        not form.values,
        form.place,
        len(form.repeats),
        -len(form.values),
        "\ufffd" in words,
        reading.is_guess,
        not reading.is_html,  # its plain twin has stars for bold
        # A wrong one-byte encoding reads small letters as capitals, or as frames.
        -sum("а" <= letter <= "я" for letter in words),
    )


def _decode(part: EmailMessage, encoding: str | None) -> str:
    named = encoding or part.get_content_charset("utf-8").replace("us-ascii", "utf-8")
    return decode(content(part), named)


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
