"""Takes the mailbox's new letters. It changes nothing there, so people can read it too."""

import time

from django.utils import timezone
from imapclient import IMAPClient

from kletka.contest.apps import config
from kletka.contest.locks import lock
from kletka.contest.mail import intake, servers
from kletka.contest.models import State

_TRIES = 5


def fetch_letters() -> None:
    """Returns once every letter that had come before the call is taken."""
    mail = config().mail
    if not (mail and mail.imap):
        return
    with lock("inbox"), servers.imap(mail, mail.imap) as client:
        validity = client.select_folder(mail.folder, readonly=True)[b"UIDVALIDITY"]
        mailbox = f"{mail.imap.host} {mail.user or mail.address} {mail.folder} {validity}"
        state = State.load()
        last = state.last_uid if state.mailbox == mailbox else 0
        # "N:*" always includes the newest letter, even when its UID is below N.
        for uid in sorted(uid for uid in client.search(["UID", f"{last + 1}:*"]) if uid > last):
            _take(client, uid)
            State.objects.update(mailbox=mailbox, last_uid=uid)


def _take(client: IMAPClient, uid: int) -> None:
    for _ in range(_TRIES):
        try:
            return _download(client, uid)
        except IMAPClient.AbortError:
            raise  # the connection's fault, and not this letter's
        except (IMAPClient.Error, LookupError) as error:
            why = f"the server won't give letter UID {uid}, which is still in the mailbox: {error}"
            time.sleep(1)
    intake.set_aside(why.encode(errors="replace"), timezone.now(), why)
    return None


def _download(client: IMAPClient, uid: int) -> None:
    if not (facts := client.fetch([uid], ["INTERNALDATE", "RFC822.SIZE"]).get(uid)):
        return  # it was deleted just now
    size = facts[b"RFC822.SIZE"]
    most = intake.HEAD_SIZE if size > intake.SIZE_LIMIT else intake.SIZE_LIMIT + 1
    answer = client.fetch([uid], [f"BODY.PEEK[]<0.{most}>"]).get(uid, {})
    if (raw := answer.get(b"BODY[]<0>", answer.get(b"BODY[]"))) is None:
        raise LookupError("it has no body")
    intake.take_letter(raw, facts[b"INTERNALDATE"], size)
