"""A program's files. A source is the bytes of one file, or of a zip that holds several."""

import io
import os
import posixpath
import re
import stat
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import TYPE_CHECKING

from kletka.errors import InputError
from kletka.languages.compile_error import NOT_TEXT, TOO_LARGE, CompileError
from kletka.languages.language import Language
from kletka.messages import Phrase
from kletka.sandbox.policy import KB, MB
from kletka.text import decode, printable, read_head, source_code

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

Files = Mapping[str, bytes]  # by their paths, with forward slashes

FILE_LIMIT = 1000
SIZE_LIMIT = 64 * MB  # no setting raises a source's limit past this
_ENTRY_LIMIT = 20 * FILE_LIMIT  # with folders, and what is left out
_DEPTH_LIMIT, _NAME_LIMIT = 20, 100
_UTF8_NAMES = 0x800
_MAIN_NAMES = ("__main__", "main", "index", "bot", "solution")
# What editors, compilers and archivers leave among the sources.
_LEFT_OUT = re.compile(
    r"(?i)(^|/)(\.[^/]|(__MACOSX|__pycache__|__history|backup|venv)/|Thumbs\.db$|desktop\.ini$)"
    r"|(~|\.(bak|class|dcu|dll|exe|gch|o|obj|pdb|ppu|pyc|so|tpu))$"
)

_TOO_MANY = Phrase("archive-too-many", "holds more than the limit of {limit} files")
_TOO_MUCH = Phrase("archive-too-large", "its files come to more than the limit of {kilobytes} KB")
_LEADS_OUT = Phrase("archive-leads-out", "the path {path} leads out of the archive")
_NOT_A_FILE = Phrase("archive-link", "{path} is a link or a device; put a copy in its place")
_BAD_NAME = Phrase("archive-bad-name", "the name {path} is too long, too odd, or used twice")
_DAMAGED = Phrase("archive-damaged", "the archive is damaged or has a password ({text})")
_NO_SOURCE = Phrase("no-source", "there is no source in {language}")
_NO_MAIN = Phrase("no-main-file", "can't tell which file to start with; name it {name}")


def is_archive(source: bytes) -> bool:
    return source.startswith((b"PK\3\4", b"PK\5\6"))


def read_source(path: Path, limit: int) -> bytes:
    """A folder becomes a zip. One file is cut a byte past the limit, for its build to refuse."""
    try:
        if path.is_dir():
            return pack(read_folder(path, limit))
        if not is_archive(source := read_head(str(path), max(limit + 1, 4))):
            return source
        if len(source) > limit:  # its headers, and what is left out, don't count
            source = read_head(str(path), 2 * SIZE_LIMIT + 1)
        if len(source) > 2 * SIZE_LIMIT:
            raise _too_much(limit)
        return pack(unpack(source, limit))
    except CompileError as error:
        raise InputError(printable(f"{path}: {error.cause}")) from None


def read_folder(folder: Path, limit: int) -> dict[str, bytes]:
    """Raises `CompileError`, as `unpack` does."""
    files: dict[str, bytes] = {}
    left = limit
    for name, path in list_folder(folder).items():
        if path.is_symlink() or not path.is_file():
            raise _refusal(_NOT_A_FILE, name)
        files[_checked(name, files)] = content = read_head(str(path), left + 1)
        if (left := left - len(content)) < 0:
            raise _too_much(limit)
    return _without_top_folder(files)


def list_folder(folder: Path) -> dict[str, Path]:
    """Its files, by their names in a program. Links aren't followed."""

    def refuse(error: OSError) -> None:
        raise InputError(f"{error.filename}: {error.strerror}") from error

    def walk() -> Iterator[tuple[str, Path]]:
        for count, (parent, folders, names) in enumerate(os.walk(folder, onerror=refuse)):
            if count > FILE_LIMIT:
                raise CompileError(cause=_TOO_MANY(limit=FILE_LIMIT))
            folders[:] = sorted(name for name in folders if not _LEFT_OUT.search(f"{name}/"))
            names += (name for name in folders if Path(parent, name).is_symlink())
            for path in (Path(parent, name) for name in names if not _LEFT_OUT.search(name)):
                yield decode(os.fsencode(path.relative_to(folder).as_posix())), path

    if len(found := list(islice(walk(), FILE_LIMIT + 1))) > FILE_LIMIT:
        raise CompileError(cause=_TOO_MANY(limit=FILE_LIMIT))
    return dict(sorted(found))


def pack(files: Files) -> bytes:
    """The same files always give the same bytes."""
    import zipfile  # slow to import, and most programs are one file

    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name in sorted(files):
            member = zipfile.ZipInfo(name)
            member.create_system, member.external_attr = 3, (stat.S_IFREG | 0o644) << 16
            archive.writestr(member, files[name])
    return packed.getvalue()


def as_source(name: str, files: Files) -> tuple[str, bytes]:
    """A lone file with its own name, or else a zip with this one."""
    if len(files) == 1 and not is_archive(*files.values()):
        return next(iter(files.items()))
    return name, pack(files)


def unpack(source: bytes, limit: int = SIZE_LIMIT) -> dict[str, bytes]:
    """Raises `CompileError`, whose cause names what is wrong. Nothing is written to the disk."""
    import zipfile

    # Listing an archive takes time and memory for each entry, so they are counted first.
    if source.count(b"PK\1\2") > _ENTRY_LIMIT:
        raise CompileError(cause=_TOO_MANY(limit=FILE_LIMIT))
    try:
        with zipfile.ZipFile(io.BytesIO(source)) as archive:
            return _without_top_folder(_extract(archive, limit))
    except CompileError:
        raise
    except Exception as error:  # each decompressor, and each odd header, has errors of its own
        raise CompileError(cause=_DAMAGED(text=str(error)[:100])) from error


def _extract(archive: "ZipFile", limit: int) -> dict[str, bytes]:
    import zipfile

    named = [(_name_of(member), member) for member in archive.infolist()]
    kept = [(n, m) for n, m in named if n and not (n.endswith("/") or _LEFT_OUT.search(n))]
    if len(kept) > FILE_LIMIT:
        raise CompileError(cause=_TOO_MANY(limit=FILE_LIMIT))
    if sum(member.file_size for _, member in kept) > limit:
        raise _too_much(limit)
    files: dict[str, bytes] = {}
    for name, member in kept:
        if stat.S_IFMT(member.external_attr >> 16) not in (0, stat.S_IFREG):
            raise _refusal(_NOT_A_FILE, name)
        # The library's other methods unpack without a bound, whatever size is declared.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise NotImplementedError("pack it by the usual method, Deflate")
        with archive.open(member) as content:
            files[_checked(name, files)] = content.read(member.file_size)
    return files


def _name_of(member: "ZipInfo") -> str:
    name = member.filename
    if not member.flag_bits & _UTF8_NAMES:
        name = decode(name.encode("cp437"), ("utf-8", "cp866"))  # as Windows packs Russian names
    if (path := PureWindowsPath(name)).anchor or ".." in path.parts:  # it takes both slashes
        raise _refusal(_LEADS_OUT, name)
    return "/".join(path.parts) + ("/" if name.endswith(("/", "\\")) else "")


def _checked(name: str, others: Files) -> str:
    path = PurePosixPath(name)
    is_long = len(path.parts) > _DEPTH_LIMIT or max(len(p.encode()) for p in path.parts) > 250
    is_taken = name in others or any(str(folder) in others for folder in path.parents)
    is_folder = any(other.startswith(f"{name}/") for other in others)
    if is_long or len(name) > 500 or is_taken or is_folder or not name.isprintable():
        raise _refusal(_BAD_NAME, name)
    return name


def _without_top_folder(files: dict[str, bytes]) -> dict[str, bytes]:
    """People pack a folder as often as its files."""
    top = posixpath.commonpath([*map(posixpath.dirname, files)] or [""])
    return {name.removeprefix(f"{top}/"): files[name] for name in sorted(files)}


def _refusal(phrase: Phrase, path: str) -> CompileError:
    return CompileError(cause=phrase(path=printable(path[:_NAME_LIMIT])))


def _too_much(limit: int) -> CompileError:
    return CompileError(cause=_TOO_MUCH(kilobytes=limit / KB))


def program_files(source: bytes, language: Language, limit: int, stem: str) -> dict[str, bytes]:
    """With its sources as plain text. One file alone is named `stem`, with the usual suffix."""
    if is_archive(source):
        files = unpack(source, limit)
    elif len(source) > limit:
        raise CompileError(cause=TOO_LARGE(kilobytes=limit / KB))
    else:
        files = {stem + language.suffixes[0]: source}
    return files | {name: _text_of(files[name]) for name in language.sources(files)}


def plain_source(source: bytes) -> bytes | None:
    """Nothing if it isn't text."""
    try:
        code = source_code(source).rstrip(b"\0")
    except UnicodeError:
        return None
    return None if b"\0" in code else code


def _text_of(source: bytes) -> bytes:
    if (code := plain_source(source)) is None:
        raise CompileError(cause=NOT_TEXT())
    return code


def main_file(files: Files, language: Language, sign: bytes = b"") -> str:
    """The source that a program starts in. `sign` takes the place of the language's `main`."""
    sources = language.sources(files)
    if not sources:
        raise CompileError(cause=_NO_SOURCE(language=language.name))
    if len(sources) == 1:
        return sources[0]
    pattern = re.compile(sign or language.main.encode(), re.MULTILINE)
    choice = [name for name in sources if pattern.search(files[name])] or sources
    for stem in _MAIN_NAMES:
        if named := [name for name in choice if PurePosixPath(name).stem.lower() == stem]:
            return min(named, key=lambda name: name.count("/"))
    if len(choice) > 1:
        choice = unused({name: files[name] for name in sources}, choice)
    if len(choice) != 1:
        raise CompileError(cause=_NO_MAIN(name=f"main{language.suffixes[0]}"))
    return choice[0]


_IMPORT = re.compile(rb"\b(?:import|from|include|require|mod|uses?)\b([^\n;]{0,200})")


def imported_words(source: bytes) -> set[str]:
    """In any language, roughly: the words that follow `import`, `#include` and their kin."""
    return set(re.findall(r"[\w-]+", b" ".join(_IMPORT.findall(source)).decode(errors="replace")))


def unused(sources: Files, names: list[str]) -> list[str]:
    """Those of `names` that no other source imports."""
    used = {
        word
        for name, source in sources.items()
        for word in imported_words(source) - {PurePosixPath(name).stem}
    }
    return [name for name in names if PurePosixPath(name).stem not in used]
