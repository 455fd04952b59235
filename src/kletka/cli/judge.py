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
from kletka.judge.package.problem import Problem
from kletka.judge.package.reader import read_problem
from kletka.judge.timing import time_limit
from kletka.judge.verdicts import Verdict
from kletka.languages.installation import find_installation
from kletka.languages.sources import as_source, is_archive, read_source, unpack
from kletka.languages.table import language_named, language_of
from kletka.options import seconds
from kletka.report.judgement import judgement_json, judgement_lines
from kletka.sandbox.backend import require_trust
from kletka.sandbox.policy import MB
from kletka.text import printable
from kletka.translation import gettext as _


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("problem", metavar="PROBLEM")
    parser.add_argument(
        "solution",
        metavar="SOLUTION",
        nargs="?",
        help=_("a source file, or a folder or zip of several"),
    )
    parser.add_argument(
        "--language",
        "--compiler",
        help=_("one of those that `kletka languages` lists (default: by the file's name and text)"),
    )
    parser.add_argument(
        "--time", type=seconds, metavar="SECONDS", help=_("of CPU a test (default: the problem's)")
    )
    parser.add_argument("--json", action="store_true", help='{"verdict", "tests": [...], ...}')
    parser.add_argument(
        "--trust", action="store_true", help=_("no confinement: only for code of your own")
    )


def run(args: Namespace) -> int:
    require_trust(args.trust)
    problem = read_problem(args.problem)
    return _check(problem, args) if args.solution is None else _judge(problem, args)


def _judge(problem: Problem, args: Namespace) -> int:
    path = Path(args.solution)
    if path.exists() and path.resolve().is_relative_to(problem.folder / "submissions"):
        files = problem.program(path.resolve())  # with constants; in an entrant's, {{n}} is C++
    else:
        source = read_source(path, problem.settings.limits.code)
        files = unpack(source) if is_archive(source) else {path.name: source}
    name, source = as_source(path.name, files)
    language = language_named(args.language) if args.language else language_of(name, source)
    if language is None:
        first = source.splitlines()[0][:80].decode(errors="replace") if source[:2] == b"#!" else ""
        raise InputError(
            _(
                "{path}: not in one language that `kletka languages` lists; name it with --language"
            ).format(path=f"{path} ({first})" if first else path)
        )
    find_installation(language)
    limit = args.time or time_limit(problem, trusted=args.trust)
    judgement = judge(problem, source, language, file_name=name, trusted=args.trust, seconds=limit)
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
        raise InputError(_("--language is for a SOLUTION; submissions.yaml gives a submission's"))
    width = max((len(submission.name) for submission in read_submissions(problem)), default=0)
    show = _print if not args.json else lambda lines: None
    show([_heading(problem, None)])
    with translation.in_language("en" if args.json else translation.language()):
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
