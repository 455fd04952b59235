"""A package's files as they are meant, however they were saved."""

import codecs
import mmap
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from pathlib import Path, PurePosixPath

from kletka.errors import InputError
from kletka.sandbox.policy import MB
from kletka.text import read_bytes, source_code

PROGRAM_LIMIT = 64 * MB
SETTINGS_FILES = ("problem.yaml", "domjudge-problem.ini")  # a package has one at least
_DEPTH_LIMIT = 20
_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
# The format's rule for names, and also letters of other alphabets and the plus signs of `a.c++`.
_NAME = re.compile(r"\w[\w.+-]*")
_LEFTOVERS = (".template", ".disabled", ".bak", ".orig")


def entries(folder: Path) -> list[Path]:
    """In order, without what the format ignores, such as `.git`, `a.in~` and `1 copy.in`."""
    return [path for path in all_entries(folder) if not is_ignored(path)]


def all_entries(folder: Path) -> list[Path]:
    if not folder.is_dir():
        return []
    try:
        return sorted(folder.iterdir())
    except OSError as error:
        raise InputError(f"{folder}: {error.strerror}") from error


def is_package(folder: Path) -> bool:
    return any(os.path.lexists(folder / name) for name in SETTINGS_FILES)


def is_ignored(path: Path) -> bool:
    return not _NAME.fullmatch(path.name)


def is_leftover(path: Path) -> bool:
    """A test or program that its author has switched off, or a stub from a skeleton."""
    return path.suffix in _LEFTOVERS


def is_inside(package: Path, path: Path) -> bool:
    """Whether the path stays in the package when its links are followed."""
    return Path(os.path.realpath(path)).is_relative_to(package)


def require_inside(package: Path, path: Path) -> None:
    """Refuses a link that leads out of the package, or a device or pipe, at or below `path`."""
    waiting, seen = [path], set()
    while waiting:
        path = waiting.pop()
        if path.is_symlink() and not is_inside(package, path):
            raise InputError(
                f"{path}: a link to {path.readlink()}, which is outside the package; "
                "put a copy in its place"
            )
        if path.is_dir():
            if path.resolve() not in seen:
                seen.add(path.resolve())
                waiting += reversed(entries(path))
        elif not path.is_file() and path.exists():
            raise InputError(f"{path}: not a plain file or a folder")


def descended(folder: Path, above: tuple[Path, ...]) -> tuple[Path, ...]:
    """`above` with this folder added, for a walk that follows links."""
    if folder.resolve() in above or len(above) > _DEPTH_LIMIT:
        raise InputError(f"{folder}: links form a loop, or folders nest over {_DEPTH_LIMIT} deep")
    return (*above, folder.resolve())


def files_of(program: Path) -> dict[str, bytes]:
    """A program is one file or a folder of them. Nothing there is no files."""
    if program.is_file():
        return {program.name: read_bytes(str(program), PROGRAM_LIMIT)}
    return {
        path.relative_to(program).as_posix(): read_bytes(str(path), PROGRAM_LIMIT)
        for path in walk(program)
    }


def walk(folder: Path, above: tuple[Path, ...] = ()) -> Iterator[Path]:
    above = descended(folder, above)
    for path in entries(folder):
        if not path.is_dir():
            yield path
        elif path.name != "__pycache__":
            yield from walk(path, above)


def unix_text(content: bytes) -> bytes:
    """Without a byte order mark, and with Unix line ends."""
    if content.startswith(_MARKS):
        content = source_code(content)
    return re.sub(rb"\r\r\n|\r\n?", b"\n", content) if b"\r" in content else content


def read_test(path: Path) -> bytes:
    try:
        return unix_text(path.read_bytes())
    except (OSError, UnicodeError) as error:
        raise InputError(f"{path}: {getattr(error, 'strerror', 'broken UTF-16')}") from error


def is_unix_text(path: Path) -> bool:
    """Whether a test can be handed over as it is, which spares a large one a copy."""
    try:
        status = path.stat()
        return not status.st_size or _is_unix_text(path, status.st_ino, status.st_ctime_ns)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error


@lru_cache(maxsize=4096)
def _is_unix_text(path: Path, *version: int) -> bool:
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        return not content[:3].startswith(_MARKS) and content.find(b"\r") < 0


def without(files: Mapping[str, bytes], names: Iterable[str]) -> dict[str, bytes]:
    """Less the files and folders that have these names, in any letter case."""
    taken = {name.lower() for name in names}
    return {n: content for n, content in files.items() if n.split("/")[0].lower() not in taken}


def overlaid(own: Mapping[str, bytes], given: Mapping[str, bytes]) -> dict[str, bytes]:
    """An entrant's files with a problem's, which win where both can't be written."""
    folders = {str(folder) for name in given for folder in PurePosixPath(name).parents}
    return {
        name: content
        for name, content in own.items()
        if name not in folders and not any(str(it) in given for it in PurePosixPath(name).parents)
    } | dict(given)


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
