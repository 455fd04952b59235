"""A package that comes as a ZIP archive."""

import errno
import stat
import zipfile
from pathlib import Path

from kletka.errors import InputError
from kletka.judge.kept import kept_folder
from kletka.sandbox.policy import GB

SIZE_LIMIT, FILE_LIMIT = 4 * GB, 50_000


def unpacked(path: Path) -> Path:
    """The package's folder, which may be the archive's top or the one folder in it."""

    def fill(folder: Path) -> None:
        try:
            with zipfile.ZipFile(path) as archive:
                _check(path, archive.infolist())
                for member in archive.infolist():
                    member.filename = member.filename.replace("\\", "/")  # as PowerShell writes it
                    archive.extract(member, folder / path.stem)
        except InputError:
            raise
        except Exception as error:  # each decompressor, and each odd name, has errors of its own
            if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
                raise
            raise InputError(f"{path}: can't unpack it ({error})") from error

    status = path.stat()
    top = kept_folder((path, status.st_ino, status.st_size, status.st_ctime_ns), fill) / path.stem
    found = list(top.glob("problem.yaml")) or list(top.glob("*/problem.yaml"))
    if len(found) != 1:
        raise InputError(f"{path}: expected one problem.yaml in it, found {len(found)}")
    return found[0].parent


def _check(path: Path, members: list[zipfile.ZipInfo]) -> None:
    if len(members) > FILE_LIMIT or sum(member.file_size for member in members) > SIZE_LIMIT:
        raise InputError(f"{path}: holds over {FILE_LIMIT:,} files or {SIZE_LIMIT // GB} GB")
    for member in members:
        if not member.filename:
            raise InputError(f"{path}: can't unpack it (one of its files has no name)")
        if stat.S_ISLNK(member.external_attr >> 16):
            raise InputError(f"{path}: {member.filename} is a link; unpack the archive first")
