"""Takes the mailbox's new letters. It changes nothing there, so people can read it too."""

import time
from collections.abc import Generator, Iterator
from contextlib import closing

from django.utils import timezone
from imapclient import IMAPClient

from kletka.contest.apps import config
from kletka.contest.config import Mail
from kletka.contest.locks import lock
from kletka.contest.mail import intake, servers
from kletka.contest.mail.message import HEAD_SIZE, SIZE_LIMIT
from kletka.contest.models import Letter, State

_TRIES = 5


class Inbox:
    """Stays signed in between fetches, since providers ration logins."""

    def __init__(self) -> None:
        self._fetches = _fetches(again=False)

    def fetch(self) -> list[Letter]:
        try:
            return next(self._fetches)
        except Exception:
            self._fetches = _fetches(again=False)
            raise


def fetch_letters(*, again: bool = False) -> list[Letter]:
    """Takes every letter that had come before the call, and returns those that were new.

    With `again`, those that were not accepted before are new too.
    """
    with closing(_fetches(again)) as fetches:
        return next(fetches, [])


def _fetches(again: bool) -> Generator[list[Letter], None, None]:
    if (mail := config().mail) and mail.imap:
        with servers.imap(mail, mail.imap) as client:
            while True:
                yield list(_new_letters(client, mail, again))


def _new_letters(client: IMAPClient, mail: Mail, again: bool) -> Iterator[Letter]:
    with lock("inbox"):
        validity = client.select_folder(mail.folder, readonly=True)[b"UIDVALIDITY"]
        mailbox, state = f"{client.host} {mail.login} {mail.folder} {validity}", State.load()
        last = state.last_uid if state.mailbox == mailbox and not again else 0
        # "N:*" always includes the newest letter, even when its UID is below N.
        for uid in sorted(uid for uid in client.search(["UID", f"{last + 1}:*"]) if uid > last):
            if (taken := _take(client, uid, again)) and taken.is_new:
                yield taken.letter
            State.objects.update(mailbox=mailbox, last_uid=uid)


def _take(client: IMAPClient, uid: int, again: bool) -> intake.Taken | None:
    for _ in range(_TRIES):
        try:
            return _download(client, uid, again)
        except IMAPClient.AbortError:
            raise  # the connection's fault, and not this letter's
        except (IMAPClient.Error, LookupError) as error:
            why = f"the server won't give letter UID {uid}, which is still in the mailbox: {error}"
            time.sleep(1)
    return intake.set_aside(why.encode(errors="replace"), timezone.now(), why)


def _download(client: IMAPClient, uid: int, again: bool) -> intake.Taken | None:
    if not (facts := client.fetch([uid], ["INTERNALDATE", "RFC822.SIZE"]).get(uid)):
        return None  # it was deleted just now
    size = facts[b"RFC822.SIZE"]
    most = HEAD_SIZE if size > SIZE_LIMIT else SIZE_LIMIT + 1
    answer = client.fetch([uid], [f"BODY.PEEK[]<0.{most}>"]).get(uid, {})
    if (raw := answer.get(b"BODY[]<0>", answer.get(b"BODY[]"))) is None:
        raise LookupError("it has no body")
    return intake.take_letter(raw, facts[b"INTERNALDATE"], size, again=again)
