"""Finds and reads a problem in the Kattis/ICPC package format."""

from pathlib import Path

from kletka.errors import InputError
from kletka.judge import bundled
from kletka.judge.comparison import Comparison
from kletka.judge.package import archive
from kletka.judge.package.cases import read_cases
from kletka.judge.package.files import entries, files_of, require_inside
from kletka.judge.package.problem import Problem
from kletka.judge.package.programs import kind_of, programs_in
from kletka.judge.package.settings import Settings, read_settings

# What judging reads or a contest publishes. A link elsewhere is checked when it is needed.
_USED = (
    *("problem.yaml", "kletka.yaml", ".timelimit", "domjudge-problem.ini", "data", "include"),
    *("output_validator", "output_validators", "graders", "submissions"),
    *("statement", "problem_statement", "attachments"),
)


def read_problem(where: str | Path) -> Problem:
    """`where` is a folder, a .zip or .kpp of one, or the name of a bundled problem."""
    path = Path(where).absolute()
    try:
        if not (path.suffix.lower() in (".zip", ".kpp") and path.is_file()):
            return _read(_folder(where))
    except OSError as error:
        raise InputError(f"{error.filename or where}: {error.strerror}") from error
    folder = archive.unpacked(path)
    try:
        return _read(folder)
    except InputError as error:  # the user knows the archive, and not our copy of it
        raise InputError(str(error).replace(str(folder), str(path))) from error


def _read(folder: Path) -> Problem:
    for name in _USED:
        require_inside(folder, folder / name)
    settings = read_settings(folder)
    if entries(folder / "static_validator"):
        raise InputError(f"{folder / 'static_validator'}: kletka runs no static validators")
    cases, validators = read_cases(folder / "data", settings), _validators(folder, settings)
    for validator in validators:
        kind_of(validator, files_of(validator))
    if not validators:
        for flags, name in {case.validator_flags: case.name for case in cases}.items():
            try:
                Comparison.from_flags(flags)
            except InputError as error:
                raise InputError(f"{folder}, test {name}: {error}") from error
    return Problem(folder, settings, cases, validators)


def _folder(where: str | Path) -> Path:
    path = Path(where).absolute()
    if (path / "problem.yaml").is_file():
        return path.resolve()
    if path.name == "problem.yaml" and path.is_file():
        return path.parent.resolve()
    if str(where) in bundled.NAMES:
        return bundled.standard_copy(str(where))
    if path.is_file():
        cause = "a problem is a folder or a .zip, and not this file"
    else:
        cause = "has no problem.yaml" if path.is_dir() else "no such folder"
    raise InputError(f"{where}: {cause}; the bundled problems are {' and '.join(bundled.NAMES)}")


def _validators(folder: Path, settings: Settings) -> tuple[Path, ...]:
    found = programs_in(folder / "output_validators")
    if inside := programs_in(folder / "output_validator"):
        # Drafts of the format kept the program in a folder of its own.
        found.append(inside[0] if len(inside) == 1 and inside[0].is_dir() else inside[0].parent)
    if settings.validation == "custom" and not found:
        raise InputError(f"{folder}: `validation: custom`, but output_validators/ has no program")
    if settings.validation == "default" and found:
        raise InputError(
            f"{found[0]}: to use this validator, problem.yaml needs `validation: custom`"
        )
    return tuple(found)
