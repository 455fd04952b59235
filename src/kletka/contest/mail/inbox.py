"""Takes the mailbox's new letters. It changes nothing there, so people can read it too."""

from imapclient import IMAPClient

from kletka.contest.apps import config
from kletka.contest.locks import lock
from kletka.contest.mail import intake, servers
from kletka.contest.models import State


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
    facts = client.fetch([uid], ["INTERNALDATE", "RFC822.SIZE"]).get(uid, {})
    size = facts.get(b"RFC822.SIZE", 0)
    wanted = (
        f"BODY.PEEK[]<0.{intake.HEAD_SIZE if size > intake.SIZE_LIMIT else intake.SIZE_LIMIT + 1}>"
    )
    raw = client.fetch([uid], [wanted]).get(uid, {}).get(b"BODY[]<0>")
    if raw is not None:  # unless it was deleted just now
        intake.take_letter(raw, facts[b"INTERNALDATE"], size)
