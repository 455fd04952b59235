"""A problem's statement and samples, made ready for a page."""

import re
from functools import lru_cache
from pathlib import Path

from django.utils.html import format_html, linebreaks
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from markdown_it import MarkdownIt

from kletka.contest import tasks
from kletka.contest.config import Task
from kletka.judge.package import Problem
from kletka.text import decode, read_head

_STATEMENT_LIMIT = 500_000
_SAMPLE_LIMIT = 10_000
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp")


def inline(task: Task) -> SafeString:
    """Markdown and LaTeX become part of the page; HTML and PDF get a link."""
    if (path := tasks.statement(task)) is None:
        return SafeString("")
    if path.suffix.lower() not in (".md", ".tex"):
        return format_html('<p><a href="{}">{}</a></p>', path.name, _("Open the statement"))
    content = read_head(str(path), _STATEMENT_LIMIT)
    if task.package:
        content = tasks.problem(task).settings.expand(content)
    return _render(decode(content), path.suffix.lower())


def attached_file(task: Task, name: str) -> Path | None:
    """Only pictures that lie beside the statement, and never a test."""
    if (statement := tasks.statement(task)) is None:
        return None
    beside = (path for path in statement.parent.iterdir() if path.suffix.lower() in _PICTURES)
    return next((path for path in (statement, *beside) if path.name == name), None)


def samples(problem: Problem) -> list[list[str]]:
    return [[_head(path) for path in pair] for pair in problem.samples]


@lru_cache(maxsize=256)
def _render(text: str, suffix: str) -> SafeString:
    if suffix == ".md":
        # This preset escapes HTML, and drops links to scripts. The page has a title of its own.
        return SafeString(MarkdownIt("js-default").render(re.sub(r"\A\s*# .*", "", text)))
    from pylatexenc.latex2text import LatexNodes2Text

    plain = LatexNodes2Text().latex_to_text(re.sub(r"\\problemname\{.*\}", "", text))
    return SafeString(linebreaks(re.sub(r"(?<=\S)\n(?=\S)", " ", plain.strip()), autoescape=True))


def _head(path: Path) -> str:
    content = read_head(str(path), _SAMPLE_LIMIT + 1)
    return decode(content[:_SAMPLE_LIMIT]) + "…" * (len(content) > _SAMPLE_LIMIT)
