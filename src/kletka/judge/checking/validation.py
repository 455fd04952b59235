"""Runs the input validators on every test, and tries all validators on the cases made for that."""

from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

from kletka.errors import InputError
from kletka.judge.package.cases import Case, read_folders
from kletka.judge.package.files import files_of, is_inside, read_test, require_inside
from kletka.judge.package.programs import language_of_tool, programs_in
from kletka.judge.running.tools import Tool, ToolError, build_tool, ending_of
from kletka.judge.running.validators import ACCEPTED, Validation
from kletka.judge.running.workspace import Workspace
from kletka.languages.installation import NotInstalledError
from kletka.translation import gettext as _

_INPUT_VALIDATORS = ("input_validators", "input_format_validators")
_LISTED = 3  # of the tests that one validator rejects


@dataclass
class InputCheck:
    passed: list[str] = field(default_factory=list)  # the validators that accept every test
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def check_inputs(workspace: Workspace) -> InputCheck:
    problem, check = workspace.problem, InputCheck()
    validators = list(_input_validators(workspace, check))
    is_complete = bool(validators) and not (check.errors or check.warnings)
    cases = [*problem.cases, *_cases_in(workspace, "valid_output", "invalid_output")]
    for validator in validators:
        name = validator.path.relative_to(problem.folder).as_posix()
        distinct = {_identity(validator, case): case for case in reversed(cases)}
        complaints = [
            _("{name} rejects {test}: {cause}").format(name=name, test=case.name, cause=complaint)
            for case in reversed(distinct.values())
            if (complaint := _complaint(workspace, validator, case))
        ]
        check.errors += complaints[:_LISTED]
        if len(complaints) > _LISTED:
            check.errors.append(
                _("{name} rejects {count} more tests").format(
                    name=name, count=len(complaints) - _LISTED
                )
            )
        if not complaints:
            check.passed.append(name)
    # A validator that we couldn't run may be the one that rejects these.
    for case in _cases_in(workspace, "invalid_input", "invalid_inputs") if is_complete else ():
        if not any(_complaint(workspace, validator, case, as_is=True) for validator in validators):
            check.errors.append(_("no input validator rejects {name}").format(name=case.name))
    return check


def output_errors(workspace: Workspace) -> Iterator[str]:
    """The outputs that the samples show must be accepted too. Raises `ToolError`."""
    problem = workspace.problem
    validators = [build_tool(workspace, path) for path in problem.validators]
    if problem.settings.is_interactive or problem.settings.passes > 1:
        return
    samples = (case for case in problem.cases if case.is_sample)
    for case in (*samples, *_cases_in(workspace, "valid_output", "invalid_output")):
        if not (output := case.input.with_suffix(".out")).is_file():
            if not case.is_sample or case.input.with_suffix(".ans.statement").exists():
                continue
            output = case.answer
        with ExitStack() as stack:
            validation = Validation(workspace, validators, case, {}, stack)
            rejection = validation.check(read_test(output)).rejection
        name = f"{case.name}{output.suffix}"
        if case.name.startswith("invalid_output/"):
            yield from (
                [] if rejection else [_("the output validator accepts {name}").format(name=name)]
            )
        elif rejection:
            yield _("the output validator rejects {name}: {rejection}").format(
                name=name, rejection=rejection
            )


def _cases_in(workspace: Workspace, *names: str) -> list[Case]:
    problem = workspace.problem
    return list(
        read_folders(problem.folder / "data", names, problem.settings, answers=False).cases()
    )


def _input_validators(workspace: Workspace, check: InputCheck) -> Iterator[Tool]:
    package = workspace.problem.folder
    paths = []
    for folder in (package / name for name in _INPUT_VALIDATORS):
        paths += programs_in(folder) if is_inside(package, folder) else [folder]
    if not paths:
        check.warnings.append(_("it has no input validator"))
    for path in paths:
        try:
            require_inside(package, path)
            language_of_tool(path, files_of(path))
        except InputError as error:
            check.warnings.append(_("not run: {error}").format(error=error))
            continue
        try:
            yield build_tool(workspace, path)
        except NotInstalledError as error:
            check.warnings.append(_("not run: {path}: {error}").format(path=path, error=error))
        except ToolError as error:
            check.errors.append(str(error))


def _arguments(validator: Tool, case: Case) -> tuple[str, ...]:
    return (*case.options.flags_for_input_validator(validator.path), *case.options.arguments)


def _identity(validator: Tool, case: Case) -> tuple[Path, Path | None, tuple[str, ...]]:
    return case.input.resolve(), case.files, _arguments(validator, case)


def _complaint(workspace: Workspace, validator: Tool, case: Case, *, as_is: bool = False) -> str:
    """It gets the test as a solution would, unless the test is meant to be malformed."""
    files = workspace.problem.program(validator.path) | (files_of(case.files) if case.files else {})
    given = case.input.read_bytes() if as_is else read_test(case.input)
    with workspace.folder("input", files) as folder:
        command = (*validator.command, *_arguments(validator, case))
        run, log = workspace.run_tool(command, folder, validator.policy(workspace), given)
    if run.ending.status == ACCEPTED and not run.excess:
        return ""
    return log.strip().rpartition("\n")[2][:300] or f"it {ending_of(run)}, where {ACCEPTED} accepts"
