"""A problem as its folder gives it."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from kletka.judge.package.cases import Case
from kletka.judge.package.files import entries, files_of, is_inside, require_inside, walk
from kletka.judge.package.groups import Group
from kletka.judge.package.programs import programs_in
from kletka.judge.package.settings import Settings
from kletka.languages.language import Language
from kletka.text import decode, read_head

_STATEMENT_KINDS = ("md", "tex", "html", "pdf", "txt")  # the best first
_STATEMENT = re.compile(rf"problem(?:\.([a-z]+)[\w-]*)?\.({'|'.join(_STATEMENT_KINDS)})")


class Sample(NamedTuple):
    input: Path
    answer: Path


@dataclass(frozen=True)
class Problem:
    folder: Path
    settings: Settings
    root: Group  # of the samples and the hidden tests
    validators: tuple[Path, ...]  # none means the default comparison
    grader: Path | None

    @cached_property
    def cases(self) -> tuple[Case, ...]:
        return tuple(member for member in self.root.walk() if isinstance(member, Case))

    @property
    def samples(self) -> list[Sample | Path]:
        """As they are to be shown: an input with its answer, or the log of an interaction."""
        shown: dict[str, Sample | Path] = {
            case.name: sample for case in self.cases if (sample := self.as_shown(case))
        }
        folder = self.folder / "data" / "sample"
        require_inside(self.folder, folder)
        logs = (path for path in entries(folder) if path.suffix == ".interaction")
        shown |= {f"sample/{path.stem}": path for path in logs}
        return [shown[name] for name in sorted(shown)]

    def as_shown(self, case: Case) -> Sample | None:
        """What entrants may see of a test."""
        if not case.is_sample:
            return None
        given = _first(case.input, ".in.statement")
        if self.settings.is_interactive and given == case.input:  # which is the validator's
            return None
        return Sample(given, _first(case.answer, ".ans.statement", ".out"))

    def attachments(self) -> dict[str, Path]:
        """The files that entrants may download, by their paths in `attachments`."""
        folder = self.folder / "attachments"
        require_inside(self.folder, folder)
        return {path.relative_to(folder).as_posix(): path for path in walk(folder)}

    def solutions(self) -> dict[str, bytes]:
        """The files of the author's accepted submissions."""
        folder = self.folder / "submissions" / "accepted"
        return {
            f"{path.name}/{name}" if path.is_dir() else name: content
            for path in programs_in(folder)
            for name, content in self.program(path).items()
        }

    def title(self, language: str) -> str:
        names = self.settings.titles
        if name := names.get(language):
            return name
        if not names and (path := self.statement(language)) and path.suffix == ".tex":
            head = decode(read_head(str(path), 1 << 16))
            for pattern in (r"%%\s*plainproblemname:(.+)", r"\\problemname\{(.+)\}"):
                if found := re.search(pattern, head):
                    return found[1].strip()
        return names.get("en") or next(iter(names.values()), self.folder.name)

    def statement(self, language: str) -> Path | None:
        """In this language if there is one, else in English, else in any."""

        def rank(path: Path) -> tuple[bool, bool, bool, int]:
            written_in = language_of_statement(path)
            kind = _STATEMENT_KINDS.index(path.suffix[1:])
            return path.parent == self.folder, written_in != language, written_in != "en", kind

        return min(self.statements(), key=rank, default=None)

    def statements(self) -> list[Path]:
        """DOMjudge's is at the top of the package."""
        folders = (self.folder / "statement", self.folder / "problem_statement", self.folder)
        return [
            path
            for folder in folders
            for path in entries(folder)
            if _STATEMENT.fullmatch(path.name) and is_inside(self.folder, path) and path.is_file()
        ]

    def program(self, path: Path) -> dict[str, bytes]:
        """The files of one of the package's programs, with its constants filled in."""
        require_inside(self.folder, path)
        return {name: self.settings.expand(content) for name, content in files_of(path).items()}

    def included(self, language: Language) -> dict[str, bytes]:
        own = self.folder / "include" / language.code
        return self.program(own if own.is_dir() else own.with_name("default"))


def language_of_statement(path: Path) -> str:
    return (name[1] if (name := _STATEMENT.fullmatch(path.name)) else None) or "en"


def _first(judged: Path, *shown: str) -> Path:
    return next((path for path in map(judged.with_suffix, shown) if path.is_file()), judged)
