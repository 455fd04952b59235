"""Takes letters that were saved as files."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from django.utils import timezone

from kletka.contest.mail import intake
from kletka.contest.mail.message import HEAD_SIZE, SIZE_LIMIT, received_at
from kletka.errors import InputError
from kletka.text import read_head


def read_letter(name: str) -> bytes:
    return read_head(name, SIZE_LIMIT + 1)


def take_files(
    names: Iterable[str], piped: bytes, *, again: bool
) -> Iterator[tuple[str, intake.Taken]]:
    """Oldest first, since the first letter owns its nick. `-` stands for the letter `piped`."""

    def read(name: str) -> bytes:
        return piped if name == "-" else read_letter(name)

    now, files = timezone.now(), [file for name in names for file in _letters_in(name)]
    times = {name: min(received_at(read(name)[:HEAD_SIZE]) or now, now) for name in files}
    for name in sorted(files, key=times.__getitem__):
        yield name, intake.take_letter(read(name), times[name], again=again)


def _letters_in(name: str) -> list[str]:
    if not Path(name).is_dir():
        return [name]
    paths = sorted(Path(name).iterdir())
    if found := [str(path) for path in paths if path.suffix.lower() == ".eml"]:
        return found
    raise InputError(f"{name}: this folder has no .eml files")
