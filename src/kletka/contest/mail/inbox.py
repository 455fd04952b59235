"""Takes the mailbox's new letters. It changes nothing there, so people can read it too."""

import time
from collections.abc import Generator, Iterator
from contextlib import closing
from datetime import datetime

from imapclient import IMAPClient

from kletka.contest.apps import config
from kletka.contest.locks import lock
from kletka.contest.mail import intake, servers
from kletka.contest.mail.message import HEAD_SIZE, SIZE_LIMIT
from kletka.contest.models import Letter, State
from kletka.contest.settings.config import Mail
from kletka.errors import MachineError
from kletka.text import printable

_TRIES = 5


class Inbox:
    """Stays signed in between fetches, since providers ration logins."""

    def __init__(self) -> None:
        self._fetches = _fetches(again=False)

    def fetch(self) -> list[Letter]:
        try:
            letters = next(self._fetches)
            require_all_read()
        except Exception:
            self._fetches.close()  # the fault may be this connection's own
            self._fetches = _fetches(again=False)
            raise
        return letters


def fetch_letters(*, again: bool = False) -> list[Letter]:
    """Takes the letters that had come before the call, and returns those that were new.

    With `again`, those that were not accepted before are new too.
    """
    with closing(_fetches(again)) as fetches:
        return next(fetches, [])


def require_all_read() -> None:
    """A letter that the server fails to give is asked for at each fetch, until it is deleted."""
    if (mail := config().mail) and mail.imap and (unread := State.load().unread):
        uid, why = unread[0]
        raise MachineError(
            f"IMAP at {mail.imap.host}:{mail.imap.port} has letters that it won't give: "
            f"{len(unread)}, such as UID {uid} ({why}). The close waits until it gives them, "
            "or you move them out of the mailbox; `kletka contest close --no-fetch` doesn't wait"
        )


def _fetches(again: bool) -> Generator[list[Letter], None, None]:
    if (mail := config().mail) and mail.imap:
        with servers.imap(mail, mail.imap) as client:
            while True:
                yield list(_new_letters(client, mail, again))


def _new_letters(client: IMAPClient, mail: Mail, again: bool) -> Iterator[Letter]:
    with lock("inbox"):
        validity = client.select_folder(mail.folder, readonly=True)[b"UIDVALIDITY"]
        mailbox, state = f"{client.host} {mail.login} {mail.folder} {validity}", State.load()
        is_known = state.mailbox == mailbox and not again
        last, unread = (state.last_uid, dict(state.unread)) if is_known else (0, {})
        found = set(client.search(["UID", f"{min([last + 1, *unread])}:*"]))
        unread = {uid: why for uid, why in unread.items() if uid in found}
        # "N:*" always includes the newest letter, even when its UID is below N.
        queue = [*sorted(uid for uid in found if uid > last), *unread]
        if state.unread and not queue:
            State.objects.update(unread=[])
        for uid in queue:
            fault = None
            try:
                download = _download(client, uid) if unread else _download_patiently(client, uid)
            except (IMAPClient.Error, OSError) as error:
                fault = error
            else:
                # Dovecot gives a letter that has just been deleted as an empty one.
                if download[0] and (taken := intake.take_letter(*download, again=again)).is_new:
                    yield taken.letter
            unread.pop(uid, None)
            if fault:  # it goes last, since some servers hang up on a damaged letter
                unread[uid] = printable(str(fault))[:200]
            last = max(last, uid)
            State.objects.update(mailbox=mailbox, last_uid=last, unread=list(unread.items()))
            if isinstance(fault, IMAPClient.AbortError | OSError):
                break


def _download_patiently(client: IMAPClient, uid: int) -> tuple[bytes, datetime, int]:
    """Waits out a short fault, so that letters are taken in the order in which they came."""
    for _ in range(_TRIES - 1):
        try:
            return _download(client, uid)
        except IMAPClient.AbortError:
            raise
        except IMAPClient.Error:
            time.sleep(1)
    return _download(client, uid)


def _download(client: IMAPClient, uid: int) -> tuple[bytes, datetime, int]:
    """The letter or, if it is too large, its head; when it came; and its size."""
    facts = client.fetch([uid], ["INTERNALDATE", "RFC822.SIZE"]).get(uid, {})
    at, size = facts.get(b"INTERNALDATE"), facts.get(b"RFC822.SIZE")
    if at is None or size is None:
        raise IMAPClient.Error("it gives no date or size")
    most = HEAD_SIZE if size > SIZE_LIMIT else SIZE_LIMIT + 1
    answer = client.fetch([uid], [f"BODY.PEEK[]<0.{most}>"]).get(uid, {})
    raw = answer.get(b"BODY[]<0>", answer.get(b"BODY[]")) or b""
    if size and not raw:
        raise IMAPClient.Error("it gives no body")
    return raw, at, size
