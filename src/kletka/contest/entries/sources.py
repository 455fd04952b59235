"""The file that an entrant sends, and what can be wrong with it."""

import re
from dataclasses import dataclass
from pathlib import PureWindowsPath

from django.utils.translation import gettext as _

from kletka.languages.sources import plain_source
from kletka.languages.table import language_named
from kletka.sandbox.policy import KB, SOURCE_LIMIT
from kletka.text import ENCODINGS, source_code

_CPP_SUFFIXES = language_named("cl").suffixes
_SUFFIXES = (*_CPP_SUFFIXES, ".py")


@dataclass(frozen=True)
class Source:
    name: str
    content: bytes

    @property
    def suffix(self) -> str:
        return PureWindowsPath(self.name).suffix.lower()

    @property
    def is_named_as_code(self) -> bool:
        """Notepad adds `.txt`, and so do people whose mail server dislikes programs."""
        return self.name.lower().removesuffix(".txt").endswith((*_SUFFIXES, ".h", ".hpp"))

    def suits(self, compiler: str) -> bool:
        return self.suffix not in (_CPP_SUFFIXES if compiler == "python" else (".py",))

    def fault(self) -> str | None:
        if len(self.content) > SOURCE_LIMIT:
            sizes = {"size": len(self.content), "limit": SOURCE_LIMIT // KB, "bytes": SOURCE_LIMIT}
            words = _("The file has %(size)d bytes; the limit is %(limit)d KB, or %(bytes)d.")
            return words % sizes
        if re.fullmatch(r"\.[a-z]+", self.suffix) and self.suffix not in (*_SUFFIXES, ".txt"):
            return _("Send the source itself, a .cpp or .py file: no archive, project or document.")
        if not self.content.strip():
            return _("The file is empty.")
        if plain_source(self.content) is None:
            return _("The file is not plain text. Send the source itself, and not an archive.")
        return None

    def holds(self, secret: str) -> bool:
        code = source_code(self.content)
        return any(secret.encode(encoding, "replace") in code for encoding in ENCODINGS)

    def safe_name(self, compiler: str, secret: str) -> str:
        """For a compiler's message, a download and a receipt."""
        stem = PureWindowsPath(re.sub(r"(?i)(\.\w+)\.txt$", r"\1", self.name)).stem
        stem = re.sub(r"[^\w+-]+", "_", stem)[:60].strip("_+-")
        if not stem or (secret and secret.lower() in self.name.lower()):
            stem = "entry"
        return stem + (".py" if compiler == "python" else ".cpp")
