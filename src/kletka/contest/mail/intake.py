"""Takes each letter once, however often it comes, and sets aside one that can't be read."""

import hashlib
import logging
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from email.utils import format_datetime
from typing import NamedTuple

from django.db import InterfaceError, OperationalError
from django.utils import translation
from django.utils.crypto import salted_hmac

from kletka.contest.apps import config
from kletka.contest.locks import lock
from kletka.contest.mail.decision import decide
from kletka.contest.mail.message import HEAD_SIZE, SIZE_LIMIT, read_message
from kletka.contest.models import Letter
from kletka.text import printable

_log = logging.getLogger(__name__)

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
            untaken = Letter.objects.filter(entry=None).exclude(fate=Letter.Fate.QUESTION)
            untaken.filter(fingerprint=fingerprint).delete()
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
                decide(letter, message, is_oversized)
        except (OperationalError, InterfaceError, OSError):
            raise  # the machine's trouble passes, and the letter is taken again
        except Exception as error:  # or this one letter would hold up all after it
            _log.exception("a fault of kletka itself; please report it")
            return set_aside(raw, at, f"kletka failed on it: {type(error).__name__}")
        _log.info("letter %s from %s: %s", letter.pk, letter.sender, letter.fate)
        return Taken(letter, is_new=True)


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
def _cpu_limit(seconds: float) -> Iterator[None]:
    def stop(*_arguments: object) -> None:
        raise TimeoutError(f"reading it takes more than {seconds} s")

    signal.signal(signal.SIGVTALRM, stop)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
