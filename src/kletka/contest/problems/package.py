"""A problem that is judged on a package's tests. The package may change while the contest runs."""

import hashlib
import math
import os
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from django.template import TemplateDoesNotExist
from django.template.loader import render_to_string

from kletka.contest.apps import config
from kletka.contest.models import State
from kletka.contest.problems.problem import Problem
from kletka.contest.problems.scoring import Scoring
from kletka.errors import InputError
from kletka.judge.grading import best_score
from kletka.judge.package.problem import Problem as Package
from kletka.judge.package.reader import read_problem
from kletka.languages.language import Language
from kletka.sandbox.policy import KB, SOURCE_LIMIT

_FRESH_SECONDS = 10


class PackageProblem(Problem):
    _last_read: Package | None = None
    _last_tried = -math.inf

    def read(self) -> Package:
        """Afresh. Raises `InputError` while it can't be read."""
        self._last_tried = time.monotonic()
        self._last_read = package = read_problem(config().path(self.settings.package or ""))
        return package

    def recent(self) -> Package | None:
        """As it was a few seconds ago or, while it can't be read, as it last could be."""
        if time.monotonic() - self._last_tried > _FRESH_SECONDS:
            with suppress(InputError, OSError):
                self.read()
        return self._last_read

    @property
    def languages(self) -> list[Language]:
        codes = package.settings.languages if (package := self.recent()) else ("all",)
        return [each for each in self.installed_languages if {each.code, "all"} & {*codes}]

    @property
    def source_limit(self) -> int:
        if self.settings.source_size:
            return self.settings.source_size * KB
        package = self.recent()
        return min(package.settings.limits.code, SOURCE_LIMIT) if package else SOURCE_LIMIT

    def time_limit(self) -> float | None:
        """For a page, which can't wait while the author's solutions are timed."""
        stated = package.settings.limits.time if (package := self.recent()) else None
        return stated or State.load().time_limits.get(self.key)

    def scoring(self) -> Scoring:
        if (package := self.recent()) is None:
            return Scoring(self.settings.points)
        settings = package.settings
        full_score = None if settings.minimizes else best_score(package)
        minimizes = settings.is_scoring and settings.minimizes
        return Scoring(self.settings.points, settings.is_scoring, minimizes, full_score)

    def starters(self) -> dict[str, bytes]:
        found = {f"starter{each.suffixes[0]}": self.starter(each) for each in self.languages}
        return {name: source for name, source in found.items() if source}

    def starter(self, language: Language) -> bytes:
        """It copies the input's first number to the output."""
        if (package := self.recent()) is None:
            return b""
        files = {"input": package.settings.input_file, "output": package.settings.output_file}
        try:
            return render_to_string(f"starters/{language.suffixes[0][1:]}.txt", files).encode()
        except TemplateDoesNotExist:
            return b""

    def _own_title(self, language: str) -> str:
        return package.title(language) if (package := self.recent()) else self.settings.source_name

    def _own_solutions(self) -> Mapping[str, bytes]:
        return self.read().solutions()


def package_version(package: Package) -> str:
    """Changes with any of its files."""
    files = (Path(top, name) for top, _folders, names in os.walk(package.folder) for name in names)
    stamps = sorted((str(file), (s := file.lstat()).st_size, s.st_mtime_ns) for file in files)
    return hashlib.sha256(ascii(stamps).encode()).hexdigest()
