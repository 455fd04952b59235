"""A package's tests, in the order in which they are judged."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from kletka.errors import InputError
from kletka.judge.package.fields import read_fields
from kletka.judge.package.files import all_entries, descended, entries, is_ignored, is_leftover
from kletka.judge.package.settings import Settings

TEST_LIMIT = 10_000


@dataclass(frozen=True)
class Options:
    """What a test takes from its own YAML file, or else from the nearest group's."""

    arguments: tuple[str, ...] = ()
    validator_flags: tuple[str, ...] = ()


@dataclass(frozen=True)
class Case:
    name: str
    input: Path
    answer: Path
    files: Path | None  # a folder whose files the solution finds in its own
    arguments: tuple[str, ...]
    validator_flags: tuple[str, ...]

    @property
    def is_sample(self) -> bool:
        return self.name.startswith("sample/")


def read_cases(data: Path, settings: Settings) -> tuple[Case, ...]:
    options = _group_options(data, Options(), settings)
    cases: list[Case] = []
    for group in ("sample", "secret"):
        for case in _group(data, data / group, options, settings, ()):
            cases.append(case)
            if len(cases) > TEST_LIMIT:
                raise InputError(f"{data}: more than the limit of {TEST_LIMIT:,} tests")
    if all(case.is_sample for case in cases) and (ignored := ignored_tests(data / "secret")):
        raise InputError(
            f"{ignored[0]}: no hidden test is left, as the format ignores such a name; "
            "use only letters, digits and _ . -"
        )
    if not cases:
        raise InputError(f"{data / 'secret'}: no tests; each is a NAME.in with its NAME.ans")
    return tuple(cases)


def ignored_tests(folder: Path, above: tuple[Path, ...] = ()) -> list[Path]:
    """Files and folders that look like tests and groups, but whose names the format ignores."""
    above, found = descended(folder, above), []
    for path in all_entries(folder):
        if not is_ignored(path):
            found += ignored_tests(path, above) if path.is_dir() else []
        elif not path.name.startswith(".") and (path.suffix == ".in" or path.is_dir()):
            found.append(path)
    return found


def _group(
    data: Path, folder: Path, inherited: Options, settings: Settings, above: tuple[Path, ...]
) -> Iterator[Case]:
    above = descended(folder, above)
    options = _group_options(folder, inherited, settings)
    paths = sorted(entries(folder), key=lambda path: path.name.removesuffix(".in"))
    named = {path.name: path for path in paths}
    switched_off = {path.stem for path in paths if is_leftover(path)}
    for path in paths:
        stem, suffix = path.stem, path.suffix
        if is_leftover(path) or f"{stem}.in" in switched_off - named.keys():
            continue
        if suffix != ".files" and path.is_dir():
            yield from _group(data, path, options, settings, above)
        elif suffix not in (".in", ".ans") and suffix.lower() in (".in", ".ans"):
            raise InputError(f"{path}: write {suffix.lower()} in small letters")
        elif suffix == ".ans" and f"{stem}.in" not in named:
            raise InputError(f"{path}: an answer with no {stem}.in")
        elif suffix == ".in":
            answer = named.get(f"{stem}.ans")
            if answer is None:
                raise InputError(f"{path}: a test with no {stem}.ans")
            if not (path.is_file() and answer.is_file()):
                raise InputError(f"{path}: it or its answer is a broken link, or no plain file")
            own = _options(named.get(f"{stem}.yaml"), options, settings)
            flags = (*settings.validator_flags, *own.validator_flags)
            name = f"{folder.relative_to(data)}/{stem}"
            yield Case(name, path, answer, named.get(f"{stem}.files"), own.arguments, flags)


def _group_options(folder: Path, options: Options, settings: Settings) -> Options:
    for name in ("testdata.yaml", "test_group.yaml"):
        options = _options(folder / name, options, settings)
    return options


def _options(path: Path | None, options: Options, settings: Settings) -> Options:
    if path is None or not path.is_file():
        return options
    fields = read_fields(path, settings.expand)
    if fields.text("grading") == "custom":
        fields.refuse("grading", "kletka runs no custom graders")
    for flag in {"always_accept", "accept_if_any_accepted", "ignore_sample"}.intersection(
        fields.words("grader_flags")
    ):
        fields.refuse("grader_flags", f"kletka has no {flag}: every test must pass")
    if "args" in fields.values:
        options = replace(options, arguments=fields.words("args"))
    for key in ("output_validator_flags", "output_validator_args"):
        if isinstance(fields.values.get(key), dict):
            fields.refuse(key, "kletka can't choose a validator by name; give just the flags")
        if key in fields.values:
            options = replace(options, validator_flags=fields.words(key))
    return options
