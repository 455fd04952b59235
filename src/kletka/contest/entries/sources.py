"""What an entrant sends: one source, or a zip of several. And what can be wrong with it."""

import re
from dataclasses import dataclass
from pathlib import PureWindowsPath

from django.utils.translation import gettext as _

from kletka.contest.refusal import Refusal
from kletka.languages.compile_error import CompileError
from kletka.languages.language import Language
from kletka.languages.sources import is_archive, plain_source, unpack
from kletka.languages.table import all_languages
from kletka.sandbox.policy import KB
from kletka.text import ENCODINGS


@dataclass(frozen=True)
class Source:
    name: str
    content: bytes

    @property
    def own_name(self) -> str:
        """Notepad adds `.txt`, and so do people whose mail server dislikes programs."""
        return PureWindowsPath(re.sub(r"(?i)(\.\w+)\.txt$", r"\1", self.name)).name

    @property
    def is_named_as_code(self) -> bool:
        return _is_source(self.own_name) or self.own_name.lower().endswith((".h", ".hpp"))

    def files(self, limit: int) -> dict[str, bytes]:
        """Raises `Refusal` for what no compiler could take."""
        if is_archive(self.content):
            try:
                files = unpack(self.content, limit)
            except CompileError as error:
                words = _("The archive can't be taken: %(why)s.")
                raise Refusal(words % {"why": error.cause}) from error
            if not any(map(_is_source, files)):
                raise Refusal(_not_a_source())
            return files
        if len(self.content) > limit:
            sizes = {"size": len(self.content), "limit": limit // KB, "bytes": limit}
            words = _("The file has %(size)d bytes; the limit is %(limit)d KB, or %(bytes)d.")
            raise Refusal(words % sizes)
        if re.search(r"(?i)\.(?!txt$)[a-z]+$", self.name) and not _is_source(self.name):
            raise Refusal(_not_a_source())
        if not self.content.strip():
            raise Refusal(_("The file is empty."))
        if plain_source(self.content) is None:
            raise Refusal(_("The file is not plain text. Send the source itself, or a zip."))
        return {self.own_name: self.content}

    def holds(self, secret: str, limit: int) -> bool:
        """In a file's text or, for an archive, in its name."""
        files = self.files(limit)
        text = b" ".join(plain_source(content) or b"" for content in files.values())
        is_in_name = is_archive(self.content) and any(secret in name for name in files)
        return is_in_name or any(secret.encode(each, "replace") in text for each in ENCODINGS)

    def safe_name(self, language: Language, secret: str) -> str:
        """For a compiler's message, a download and a receipt."""
        stem = re.sub(r"[^\w+-]+", "_", PureWindowsPath(self.own_name).stem)[:60].strip("_+-")
        if not stem or (secret and secret.lower() in self.name.lower()):
            stem = "entry"
        return stem + (".zip" if is_archive(self.content) else language.suffixes[0])


def _is_source(name: str) -> bool:
    return any(language.takes(name) for language in all_languages())


def _not_a_source() -> str:
    return _("Send the source itself, or a zip of sources: no other archive, project or document.")
