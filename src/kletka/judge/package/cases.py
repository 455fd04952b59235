"""A package's tests, in the folders and the order in which they are judged."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from kletka.errors import InputError
from kletka.judge.package.fields import Fields, read_fields
from kletka.judge.package.files import all_entries, descended, entries, is_ignored, is_leftover
from kletka.judge.package.settings import Settings

TEST_LIMIT = 20_000  # with their groups
_GROUP_FILES = ("test_group.yaml", "testdata.yaml")
_EVERY = ""  # in the place of a validator's name

Words = tuple[str, ...]


@dataclass(frozen=True)
class Options:
    """What a test takes from its own YAML file, or else from the nearest group's."""

    arguments: Words = ()
    validator: str = _EVERY  # the one output validator to use
    validator_flags: Words = ()
    input_flags: tuple[tuple[str, Words], ...] = ()  # by the input validator's name

    def flags_for_input_validator(self, path: Path) -> Words:
        names = (_EVERY, path.name, path.stem)
        return next((flags for name, flags in self.input_flags if name in names), ())


@dataclass(frozen=True)
class Case:
    name: str
    input: Path
    answer: Path
    files: Path | None  # a folder whose files the solution finds in its own
    options: Options

    @property
    def is_sample(self) -> bool:
        return self.name.startswith("sample/")

    @property
    def identity(self) -> object:
        """Equal for the links by which one test is put in several groups."""
        paths = [path and path.resolve() for path in (self.input, self.answer, self.files)]
        return *paths, replace(self.options, input_flags=())


@dataclass(frozen=True)
class Folder:
    name: str  # its path in `data`
    fields: Fields  # of its own YAML file
    members: tuple["Case | Folder", ...]

    def cases(self) -> Iterator[Case]:
        for member in self.members:
            yield from member.cases() if isinstance(member, Folder) else [member]

    def folders(self) -> Iterator["Folder"]:
        yield self
        for member in self.members:
            yield from member.folders() if isinstance(member, Folder) else []


def read_tests(data: Path, settings: Settings) -> Folder:
    """The samples and the hidden tests."""
    tests = read_folders(data, ("sample", "secret"), settings)
    cases = list(tests.cases())
    if all(case.is_sample for case in cases) and (ignored := ignored_tests(data / "secret")):
        raise InputError(
            f"{ignored[0]}: no hidden test is left, as the format ignores such a name; "
            "use only letters, digits and _ . -"
        )
    if not cases:
        raise InputError(f"{data / 'secret'}: no tests; each is a NAME.in with its NAME.ans")
    return tests


def read_folders(data: Path, names: Words, settings: Settings, *, answers: bool = True) -> Folder:
    """Without `answers`, a test needs only its input."""
    reader = _Reader(data, settings, answers)
    fields = reader.group_fields(data)
    options = reader.options(fields, Options(validator_flags=settings.validator_flags))
    folders = (reader.folder(data / name, options, ()) for name in names)
    return Folder("", fields, tuple(folder for folder in folders if folder.members))


def ignored_tests(folder: Path, above: tuple[Path, ...] = ()) -> list[Path]:
    """Files and folders that look like tests and groups, but whose names the format ignores."""
    above, found = descended(folder, above), []
    for path in all_entries(folder):
        if not is_ignored(path):
            found += ignored_tests(path, above) if path.is_dir() else []
        elif not path.name.startswith(".") and (path.suffix == ".in" or path.is_dir()):
            found.append(path)
    return found


@dataclass
class _Reader:
    data: Path
    settings: Settings
    needs_answers: bool
    count: int = 0  # links can make a few folders hold tests without end

    def folder(self, path: Path, inherited: Options, above: tuple[Path, ...]) -> Folder:
        fields = self.group_fields(path)
        members = self._members(path, self.options(fields, inherited), descended(path, above))
        return Folder(path.relative_to(self.data).as_posix(), fields, tuple(members))

    def group_fields(self, folder: Path) -> Fields:
        paths = [folder / name for name in _GROUP_FILES]
        return read_fields(next(filter(Path.is_file, paths), paths[0]), self.settings.expand)

    def options(self, fields: Fields, options: Options) -> Options:
        if "args" in fields.values:
            options = replace(options, arguments=fields.words("args"))
        for key in fields.values:
            if key in ("output_validator_flags", "output_validator_args"):
                name, flags = next(iter(_flags_by_name(fields, key)), (_EVERY, ()))
                flags = (*self.settings.validator_flags, *flags)
                options = replace(options, validator=name, validator_flags=flags)
            elif key in ("input_validator_flags", "input_validator_args"):
                options = replace(options, input_flags=_flags_by_name(fields, key))
        return options

    def _members(
        self, folder: Path, options: Options, above: tuple[Path, ...]
    ) -> Iterator[Case | Folder]:
        paths = sorted(entries(folder), key=lambda path: path.name.removesuffix(".in"))
        named = {path.name: path for path in paths}
        switched_off = {path.stem for path in paths if is_leftover(path)} - named.keys()
        for path in paths:
            stem, suffix = path.stem, path.suffix
            if is_leftover(path) or f"{stem}.in" in switched_off:
                continue
            if suffix != ".files" and path.is_dir():
                self._count()
                if (inner := self.folder(path, options, above)).members:
                    yield inner
            elif suffix not in (".in", ".ans") and suffix.lower() in (".in", ".ans"):
                raise InputError(f"{path}: write {suffix.lower()} in small letters")
            elif suffix == ".ans" and f"{stem}.in" not in named:
                raise InputError(f"{path}: an answer with no {stem}.in")
            elif suffix == ".in":
                self._count()
                yield self._case(path, named, options)

    def _case(self, path: Path, named: dict[str, Path], options: Options) -> Case:
        answer = named.get(f"{path.stem}.ans", None if self.needs_answers else path)
        if answer is None:
            raise InputError(f"{path}: a test with no {path.stem}.ans")
        if not (path.is_file() and answer.is_file()):
            raise InputError(f"{path}: it or its answer is a broken link, or no plain file")
        if own := named.get(f"{path.stem}.yaml"):
            options = self.options(read_fields(own, self.settings.expand), options)
        name = f"{path.parent.relative_to(self.data).as_posix()}/{path.stem}"
        return Case(name, path, answer, named.get(f"{path.stem}.files"), options)

    def _count(self) -> None:
        self.count += 1
        if self.count > TEST_LIMIT:
            raise InputError(f"{self.data}: over the limit of {TEST_LIMIT:,} tests and groups")


def _flags_by_name(fields: Fields, key: str) -> tuple[tuple[str, Words], ...]:
    """From words, from a `name` with its `flags`, or from names each with its words."""
    if not isinstance(fields.values[key], dict):
        return ((_EVERY, fields.words(key)),)
    named = fields.section(key)
    if named.values.keys() <= {"name", "flags"}:
        return ((named.text("name"), named.words("flags")),)
    return tuple((name, named.words(name)) for name in named.values)
