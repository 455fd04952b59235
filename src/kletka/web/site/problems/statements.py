"""A problem's statement and samples, made ready for a page."""

import re
from itertools import groupby, islice
from pathlib import Path

from django.http import FileResponse, Http404, HttpResponse, HttpResponseBase
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from kletka.contest.problems import GameProblem
from kletka.judge.package.problem import Problem as Package
from kletka.judge.package.problem import Sample
from kletka.judge.statement import rendering
from kletka.judge.statement.markup import SAMPLE_MARKS
from kletka.text import decode, read_head

_SAMPLE_LIMIT = 10_000
_FILE_POLICY = "sandbox; default-src 'self' 'unsafe-inline' data:"


def of_game(problem: GameProblem) -> SafeString:
    text = problem.statements[get_language()]
    return SafeString(rendering.render_markdown(text, problem.key).html)


def of_package(package: Package) -> SafeString:
    """With the samples, where it asks for them or else below it. HTML and PDF get a link."""
    path = package.statement(get_language())
    if path is None:
        page = ""
    elif path.suffix in rendering.SUFFIXES:
        page = rendering.render(path, package).html
    else:
        page = format_html('<p><a href="{}">{}</a></p>', path.name, _("Open the statement"))
    samples = (_sample(package, sample) for sample in package.samples)

    def asked_for(mark: re.Match[str]) -> str:
        return "".join(islice(samples, 1 if mark[0] == SAMPLE_MARKS["nextsample"] else None))

    page = re.sub("|".join(SAMPLE_MARKS.values()), asked_for, page)
    if rest := "".join(samples):
        page = "".join([page, format_html("<h2>{}</h2>", _("Samples")), rest])
    return SafeString(page)


def file_response(package: Package, name: str) -> HttpResponseBase:
    """The statement as a file or one of its pictures, and never a test."""
    if not (statement := package.statement(get_language())):
        raise Http404
    response: HttpResponseBase
    if name == statement.name and statement.suffix not in rendering.SUFFIXES:
        response = FileResponse(statement.open("rb"))
        if statement.suffix == ".pdf":  # browsers show no PDF in a sandbox
            return response
    elif picture := rendering.picture(statement, package, name):
        response = HttpResponse(*picture)
    else:
        raise Http404
    response["Content-Security-Policy"] = _FILE_POLICY
    return response


def _sample(package: Package, sample: Sample | Path) -> str:
    context: dict[str, object] = {"package": package.settings}
    if isinstance(sample, Sample):
        context |= {"given": _head(sample.input), "answer": _head(sample.answer)}
    else:
        context["passes"] = [_turns(log) for log in re.split(r"(?m)^---\s*$", _head(sample))]
    return render_to_string("site/sample.html", context)


def _turns(log: str) -> list[tuple[bool, str]]:
    """Each run of lines, and whether the solution writes it (`>`) or reads it (`<`)."""
    lines = groupby(filter(None, log.splitlines()), lambda line: line.startswith(">"))
    return [
        (is_written, "\n".join(re.sub("^[<>]", "", line) for line in run))
        for is_written, run in lines
    ]


def _head(path: Path) -> str:
    content = read_head(str(path), _SAMPLE_LIMIT + 1)
    return decode(content[:_SAMPLE_LIMIT]) + "…" * (len(content) > _SAMPLE_LIMIT)
