"""Take letters, judge them, and answer them: from .eml files, from folders of them, or by IMAP.

With no FILE, a letter is read from standard input; if there is none, the mailbox is read once.
A file's time is that of its topmost Received line, or else now. No letter is taken twice.
"""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import TYPE_CHECKING

from kletka.cli.contests import opening
from kletka.errors import InputError, MachineError
from kletka.text import printable, source_name
from kletka.translation import gettext as _

if TYPE_CHECKING:
    from kletka.contest.models import Letter


def configure(parser: ArgumentParser) -> None:
    opening.add_folder(parser)
    parser.add_argument("files", nargs="*", metavar="FILE", help=_("a letter, or a folder of them"))
    parser.add_argument(
        "--again", action="store_true", help=_("take anew those that were refused or not answered")
    )


def run(args: Namespace) -> int:
    with opening.opened(args.folder):
        from kletka.contest.judging import queue
        from kletka.contest.mail import files, inbox
        from kletka.contest.models import Entry

        is_piped = "-" in args.files or not (args.files or sys.stdin.isatty())
        piped, faults = files.read_letter("-") if is_piped else b"", []
        for heading, letter in _letters(args.files, piped, args.again):
            outcome = f"{letter.fate}: {' '.join(letter.note.splitlines())}"
            if entry := Entry.objects.filter(letter=letter).first():
                queue.judge_entry(entry.pk)
                entry.refresh_from_db()
                outcome = f"entry {entry.pk} from {entry.entrant}: {entry.verdict or 'waiting'}"
            print(printable(heading + outcome), flush=True)
            faults += [entry.judging_fault] if entry and not entry.verdict else []
        opening.send_letters()
        if not (args.files or piped.strip()):
            inbox.require_all_read()
    if faults:
        raise MachineError(
            _("{count} entries are stored, but wait for a verdict: {cause}").format(
                count=len(faults), cause=faults[0]
            )
        )
    return 0


def _letters(names: list[str], piped: bytes, again: bool) -> Iterator[tuple[str, "Letter"]]:
    from kletka.contest.apps import config
    from kletka.contest.judging.queue import judge_next
    from kletka.contest.mail import files, inbox, outbox

    if names or piped.strip():
        for name, (letter, is_new) in files.take_files(names or ["-"], piped, again=again):
            yield f"{source_name(name)}: {'' if is_new else 'taken before; '}", letter
    elif (mail := config().mail) and mail.imap:
        letters = inbox.fetch_letters(again=again)
        opening.say(
            _("New letters in {address}: {count}").format(address=mail.address, count=len(letters))
        )
        yield from ((f"{letter.sender or 'nobody'}: ", letter) for letter in letters)
        while judge_next():  # what an earlier run was stopped from judging
            pass
        outbox.try_server()
    else:
        raise InputError(_("name an .eml file, or set `imap` under [mail] in contest.toml"))
