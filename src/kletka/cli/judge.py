"""Judge a solution on a problem's hidden tests or, with no solution, check the problem itself.

PROBLEM is a package in the Kattis/ICPC format (a folder or a .zip), or a bundled one: fleet, three.
Exit status: 0 accepted, or the package passes; 1 any other verdict, or the package fails.
"""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from pathlib import Path

from kletka import translation
from kletka.errors import InputError
from kletka.judge.grading import best_score
from kletka.judge.judging import judge
from kletka.judge.languages import Language, language_of
from kletka.judge.package.files import entries
from kletka.judge.package.problem import Problem
from kletka.judge.package.reader import read_problem
from kletka.judge.timing import time_limit
from kletka.judge.verdicts import Verdict
from kletka.options import seconds
from kletka.report.judgement import judgement_json, judgement_lines
from kletka.sandbox.policy import MB
from kletka.text import printable, read_head
from kletka.translation import gettext as _


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("problem", metavar="PROBLEM")
    parser.add_argument(
        "solution", metavar="SOLUTION", nargs="?", help="one file of C++, C or Python 3"
    )
    parser.add_argument(
        "--language",
        "--compiler",
        type=lambda name: name.lower().replace("g++", "cpp"),  # a contest's name for it
        choices=[language.value for language in Language],
        help="cl is Visual C++ 6, bcc is Borland C++ 3.1 (default: by the file's name and text)",
    )
    parser.add_argument(
        "--time", type=seconds, metavar="SECONDS", help="of CPU a test (default: the problem's)"
    )
    parser.add_argument("--json", action="store_true", help='{"verdict", "tests": [...], ...}')
    parser.add_argument(
        "--trust", action="store_true", help="no confinement: only for code of your own"
    )


def run(args: Namespace) -> int:
    problem = read_problem(args.problem)
    return _check(problem, args) if args.solution is None else _judge(problem, args)


def _judge(problem: Problem, args: Namespace) -> int:
    path = _one_file(Path(args.solution))
    source = read_head(str(path), problem.settings.limits.code + 1)
    if path.resolve().is_relative_to(problem.folder / "submissions"):
        source = problem.settings.expand(source)  # in an entrant's source, {{n}} is C++
    language = args.language or language_of(path.name, source)
    if language not in list(Language):
        advice = "; --language says which it is" * language.startswith("a ")
        raise InputError(f"{path}: kletka judges C++, C and Python 3, not {language}{advice}")
    limit = args.time or time_limit(problem, trusted=args.trust)
    judgement = judge(
        problem, source, Language(language), file_name=path.name, trusted=args.trust, seconds=limit
    )
    if args.json:
        print(json.dumps(judgement_json(judgement, limit)))
    else:
        lines = judgement_lines(judgement, len(problem.cases), best_score(problem))
        _print([_heading(problem, limit), *lines])
    return int(judgement.verdict is not Verdict.AC)


def _check(problem: Problem, args: Namespace) -> int:
    from kletka.judge.checking.package import check_package
    from kletka.judge.package.submissions import read_submissions
    from kletka.report import package_check

    if args.language:
        raise InputError("--language is for a SOLUTION; submissions.yaml gives a submission's")
    width = max((len(submission.name) for submission in read_submissions(problem)), default=0)
    show = _print if not args.json else lambda lines: None
    show([_heading(problem, None)])
    check = check_package(
        problem,
        trusted=args.trust,
        seconds=args.time,
        on_submission=lambda done: show([package_check.submission_line(done, width)]),
    )
    show(package_check.summary_lines(problem, check))
    if args.json:
        print(json.dumps(package_check.check_json(check)))
    return int(bool(check.errors))


def _print(lines: Iterable[str]) -> None:
    # A title or an output may have letters that the terminal's encoding lacks.
    sys.stdout.buffer.write("\n".join([*lines, ""]).encode(sys.stdout.encoding, "replace"))
    sys.stdout.flush()


def _one_file(path: Path) -> Path:
    if not path.is_dir():
        return path
    if len(files := entries(path)) != 1:
        raise InputError(f"{path}: kletka judges a solution of one file, not a folder of several")
    return files[0]


def _heading(problem: Problem, seconds: float | None) -> str:
    settings = problem.settings
    streams = _("{input} to {output}").format(
        input=settings.input_file or _("standard input"),
        output=settings.output_file or _("standard output"),
    )
    parts = [_("{seconds} s").format(seconds=f"{seconds:g}")] if seconds else []
    parts += [_("{megabytes} MB").format(megabytes=f"{settings.limits.memory / MB:g}")]
    parts += [_("interactive") if settings.is_interactive else streams]
    parts += (
        [_("up to {count} passes").format(count=settings.passes)] if settings.passes > 1 else []
    )
    parts += [_("scored")] if settings.is_scoring else []
    return f"{printable(problem.title(translation.language()))}: {', '.join(parts)}"
