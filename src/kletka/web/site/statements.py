"""A problem's statement and samples, made ready for a page."""

import re
from pathlib import Path

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from kletka.contest import tasks
from kletka.contest.config import Task
from kletka.judge.package.problem import Problem
from kletka.text import decode, read_head, source_code
from kletka.web.site import markup

_STATEMENT_LIMIT = 500_000
_SAMPLE_LIMIT = 10_000
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp")


def inline(task: Task) -> SafeString:
    """Markdown and LaTeX become part of the page; HTML and PDF get a link."""
    if (path := tasks.statement(task)) is None:
        return SafeString("")
    if path.suffix not in (".md", ".tex"):
        return format_html('<p><a href="{}">{}</a></p>', path.name, _("Open the statement"))
    content = source_code(read_head(str(path), _STATEMENT_LIMIT))
    if task.package:
        content = re.sub(rb"\\constant\{([\w.]+)\}", rb"{{\1}}", content)
        content = tasks.problem(task).settings.expand(content)
    render = markup.from_markdown if path.suffix == ".md" else markup.from_latex
    return render(decode(content).replace("\r\n", "\n"))


def attached_file(task: Task, name: str) -> Path | None:
    """Only pictures that lie beside the statement, and never a test. LaTeX omits suffixes."""
    if (statement := tasks.statement(task)) is None:
        return None
    beside = (path for path in statement.parent.iterdir() if path.suffix.lower() in _PICTURES)
    return next((path for path in (statement, *beside) if name in (path.name, path.stem)), None)


def samples(problem: Problem) -> list[list[str]]:
    return [[_head(path) for path in pair] for pair in problem.samples]


def _head(path: Path) -> str:
    content = read_head(str(path), _SAMPLE_LIMIT + 1)
    return decode(content[:_SAMPLE_LIMIT]) + "…" * (len(content) > _SAMPLE_LIMIT)
