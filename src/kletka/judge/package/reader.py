"""Finds and reads a problem in the Kattis/ICPC package format."""

from pathlib import Path

from kletka.errors import InputError
from kletka.judge import bundled
from kletka.judge.comparison import Comparison
from kletka.judge.package import archive
from kletka.judge.package.cases import Folder, read_tests
from kletka.judge.package.files import entries, files_of, is_package, require_inside
from kletka.judge.package.groups import GraderRules, Group, read_groups
from kletka.judge.package.problem import Problem
from kletka.judge.package.programs import language_of_tool, programs_in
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
    tests, validators = read_tests(folder / "data", settings), _validators(folder, settings)
    _check_validation(folder, tests, validators)
    root = read_groups(tests, settings)
    problem = Problem(folder, settings, root, validators, _grader(folder, root))
    for program in filter(None, (*validators, problem.grader)):
        language_of_tool(program, files_of(program))
    return problem


def _folder(where: str | Path) -> Path:
    path = Path(where).absolute()
    if is_package(path):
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
    if script := settings.domjudge_validator:
        if not found:
            raise InputError(
                f"{folder / 'domjudge-problem.ini'}: special_compare: the script {script} is "
                "kept by DOMjudge, and not in the package; put it in output_validators/"
            )
        found = [path for path in found if path.stem == script] or found
    elif settings.validation == "custom" and not found:
        raise InputError(f"{folder}: `validation: custom`, but output_validators/ has no program")
    elif settings.validation == "default" and found:
        raise InputError(
            f"{found[0]}: to use this validator, problem.yaml needs `validation: custom`"
        )
    if (settings.is_interactive or settings.passes > 1) and len(found) != 1:
        raise InputError(
            f"{folder}: an interactive or multi-pass problem needs one output validator, "
            f"and it has {len(found)}"
        )
    return tuple(found)


def _check_validation(folder: Path, tests: Folder, validators: tuple[Path, ...]) -> None:
    names = {"", *(path.name for path in validators), *(path.stem for path in validators)}
    for options, name in {case.options: case.name for case in tests.cases()}.items():
        try:
            if options.validator not in names:
                raise InputError(f"there is no output validator named {options.validator}")
            if not validators:
                Comparison.from_flags(options.validator_flags)
        except InputError as error:
            raise InputError(f"{folder}, test {name}: {error}") from error


def _grader(folder: Path, root: Group) -> Path | None:
    rules = (group.rules for group in root.walk() if isinstance(group, Group))
    if not any(isinstance(it, GraderRules) and it.is_custom for it in rules):
        return None
    if len(found := programs_in(folder / "graders")) != 1:
        raise InputError(
            f"{folder / 'graders'}: `grading: custom` needs one program here, not {len(found)}"
        )
    return found[0]
