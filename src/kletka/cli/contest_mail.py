"""Take letters from .eml files, or from folders of them, judge them, and answer them.

A letter's time is that of its topmost Received line, or else now. One that was taken before is
passed over. With no FILE, one letter is read from standard input.
"""

from argparse import ArgumentParser, Namespace
from datetime import UTC, datetime
from pathlib import Path

from kletka.cli import contest
from kletka.errors import InputError, MachineError
from kletka.text import printable, read_head, source_name


def configure(parser: ArgumentParser) -> None:
    contest.add_folder(parser)
    parser.add_argument("files", nargs="*", default=["-"], metavar="FILE")
    parser.add_argument(
        "--again", action="store_true", help="take anew those that were refused or not answered"
    )


def run(args: Namespace) -> int:
    with contest.opened(args.folder):
        from kletka.contest import waiting
        from kletka.contest.mail import intake
        from kletka.contest.mail.message import received_at
        from kletka.contest.models import Entry

        def read(name: str) -> bytes:
            return typed if name == "-" else read_head(name, intake.SIZE_LIMIT + 1)

        names, now = [name for given in args.files for name in _letters(given)], datetime.now(UTC)
        typed = read_head("-", intake.SIZE_LIMIT + 1) if "-" in names else b""
        times = {
            name: min(received_at(read(name)[: intake.HEAD_SIZE]) or now, now) for name in names
        }
        faults = []
        # Oldest first, since the first letter owns its nick.
        for name in sorted(names, key=times.__getitem__):
            letter, is_new = intake.take_letter(read(name), times[name], again=args.again)
            outcome = f"{letter.fate}: {' '.join(letter.note.splitlines())}"
            if entry := Entry.objects.filter(letter=letter).first():
                waiting.judge_entry(entry.pk)
                entry.refresh_from_db()
                outcome = f"entry {entry.pk} from {entry.entrant}: {entry.verdict or 'waiting'}"
                faults += [entry.detail] * (not entry.verdict)
            print(printable(f"{source_name(name)}: {'' if is_new else 'taken before; '}{outcome}"))
        contest.send_letters()
    if faults:
        raise MachineError(f"{len(faults)} entries are stored, but wait for a verdict: {faults[0]}")
    return 0


def _letters(name: str) -> list[str]:
    if not Path(name).is_dir():
        return [name]
    if found := [
        str(path) for path in sorted(Path(name).iterdir()) if path.suffix.lower() == ".eml"
    ]:
        return found
    raise InputError(f"{name}: this folder has no .eml files")
