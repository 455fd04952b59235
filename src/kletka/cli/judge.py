"""Judge a solution on a problem's hidden tests, by ACM rules.

PROBLEM is a package in the Kattis/ICPC format (a folder or a .zip), or a bundled one: fleet, three.
Exit status: 0 accepted, 1 any other verdict.
"""

import json
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from pathlib import Path

from kletka.errors import InputError
from kletka.judge.judging import judge
from kletka.judge.languages import Language, language_of
from kletka.judge.package.files import entries
from kletka.judge.package.problem import Problem
from kletka.judge.package.reader import read_problem
from kletka.judge.timing import time_limit
from kletka.judge.verdicts import Verdict
from kletka.options import seconds
from kletka.report.judgement import judgement_lines
from kletka.sandbox.policy import MB
from kletka.text import printable, read_head


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("problem", metavar="PROBLEM")
    parser.add_argument("solution", metavar="SOLUTION", help="one file of C++, C or Python 3")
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
    problem, path = read_problem(args.problem), _one_file(Path(args.solution))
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
        print(json.dumps({**asdict(judgement), "time_limit": limit}))
    else:
        lines = [_heading(problem, limit), *judgement_lines(judgement, len(problem.cases))]
        # A title or an output may have letters that the terminal's encoding lacks.
        sys.stdout.buffer.write("\n".join([*lines, ""]).encode(sys.stdout.encoding, "replace"))
    return int(judgement.verdict is not Verdict.AC)


def _one_file(path: Path) -> Path:
    if not path.is_dir():
        return path
    if len(files := entries(path)) != 1:
        raise InputError(f"{path}: kletka judges a solution of one file, not a folder of several")
    return files[0]


def _heading(problem: Problem, limit: float) -> str:
    settings, title = problem.settings, printable(problem.title("en"))
    read = settings.input_file or "standard input"
    written = settings.output_file or "standard output"
    return f"{title}: {limit:g} s, {settings.limits.memory / MB:g} MB, {read} to {written}"
