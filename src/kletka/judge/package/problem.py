"""A problem as its folder gives it."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from kletka.judge.languages import Language
from kletka.judge.package.cases import Case
from kletka.judge.package.files import entries, files_of, require_inside
from kletka.judge.package.programs import programs_in
from kletka.judge.package.settings import Settings
from kletka.text import decode, read_head

_STATEMENT_KINDS = ("md", "tex", "html", "pdf")


class Sample(NamedTuple):
    input: Path
    answer: Path


@dataclass(frozen=True)
class Problem:
    folder: Path
    settings: Settings
    cases: tuple[Case, ...]
    validators: tuple[Path, ...]  # none means the default comparison

    @property
    def samples(self) -> list[Sample]:
        """As they are to be shown, which may not be as they are judged."""
        return [
            Sample(
                _first(case.input, ".in.statement"), _first(case.answer, ".ans.statement", ".out")
            )
            for case in self.cases
            if case.is_sample
        ]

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
        paths = [*entries(self.folder / "statement"), *entries(self.folder / "problem_statement")]
        pattern = re.compile(rf"problem(?:\.([a-z]+)[\w-]*)?\.({'|'.join(_STATEMENT_KINDS)})")
        ranked = [
            (tongue != language, tongue != "en", _STATEMENT_KINDS.index(name[2]), path)
            for path in paths
            if (name := pattern.fullmatch(path.name)) and (tongue := name[1] or "en")
        ]
        return min(ranked)[-1] if ranked else None

    def program(self, path: Path) -> dict[str, bytes]:
        """The files of one of the package's programs, with its constants filled in."""
        require_inside(self.folder, path)
        return {name: self.settings.expand(content) for name, content in files_of(path).items()}

    def included(self, language: Language) -> dict[str, bytes]:
        own = self.folder / "include" / language.code
        return self.program(own if own.is_dir() else own.with_name("default"))


def _first(judged: Path, *shown: str) -> Path:
    return next((path for path in map(judged.with_suffix, shown) if path.is_file()), judged)
