"""A package that comes as a ZIP archive."""

import errno
import os
import stat
import zipfile
from pathlib import Path, PureWindowsPath

from kletka.errors import InputError
from kletka.judge.cache import cached_folder
from kletka.judge.package.files import is_package
from kletka.sandbox.policy import GB

SIZE_LIMIT, FILE_LIMIT = 4 * GB, 50_000
_LINK_LIMIT = 4096  # bytes in a link's target


def unpacked(path: Path) -> Path:
    """The package's folder, which may be the archive's top or the one folder in it."""

    def fill(folder: Path) -> None:
        try:
            with zipfile.ZipFile(path) as archive:
                _check(path, archive.infolist())
                _extract(archive, folder / path.stem)
        except InputError:
            raise
        except Exception as error:  # each decompressor, and each odd name, has errors of its own
            if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
                raise
            raise InputError(f"{path}: can't unpack it ({error})") from error

    status = path.stat()
    top = cached_folder((path, status.st_ino, status.st_size, status.st_ctime_ns), fill) / path.stem
    inner = [folder for folder in top.glob("*") if not folder.is_symlink()]
    for folders in ([top], inner):
        if found := [folder for folder in folders if is_package(folder)]:
            break
    if len(found) != 1:
        raise InputError(f"{path}: expected one problem.yaml in it, found {len(found)}")
    return found[0]


def _check(path: Path, members: list[zipfile.ZipInfo]) -> None:
    if len(members) > FILE_LIMIT:
        raise InputError(f"{path}: holds more than the limit of {FILE_LIMIT:,} files")
    if sum(member.file_size for member in members) > SIZE_LIMIT:
        raise InputError(f"{path}: unpacks to more than the limit of {SIZE_LIMIT / GB:g} GB")
    for member in members:
        name = PureWindowsPath(member.filename)  # which takes both kinds of slash
        if not member.filename:
            raise InputError(f"{path}: can't unpack it (one of its files has no name)")
        if name.anchor or ".." in name.parts:
            raise InputError(f"{path}: the path {member.filename} leads out of the archive")


def _extract(archive: zipfile.ZipFile, top: Path) -> None:
    """Links are made last, after every folder, so that nothing is written through one."""
    links = {}
    for member in archive.infolist():
        member.filename = member.filename.replace("\\", "/")  # as PowerShell writes it
        if stat.S_ISLNK(member.external_attr >> 16):
            with archive.open(member) as content:
                links[top / member.filename] = os.fsdecode(content.read(_LINK_LIMIT))
            (top / member.filename).parent.mkdir(parents=True, exist_ok=True)
        else:
            archive.extract(member, top)
    for link, target in links.items():
        link.symlink_to(target)
