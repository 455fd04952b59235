"""A problem's statement and samples, made ready for a page."""

import re
from functools import lru_cache
from pathlib import Path

from django.utils.html import format_html, linebreaks
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from kletka.contest import tasks
from kletka.contest.config import Task
from kletka.judge.problem import Problem
from kletka.text import decode, guess_text, read_head, source_code

_STATEMENT_LIMIT = 500_000
_SAMPLE_LIMIT = 10_000
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp")
_FORMULA = re.compile(r"\$\$[^$]+\$\$|\$(?=\S)[^$]+(?<=\S)\$(?!\d)")  # and not "$5 or $6"


def inline(task: Task) -> SafeString:
    """Markdown and LaTeX become part of the page; HTML and PDF get a link."""
    if (path := tasks.statement(task)) is None:
        return SafeString("")
    if path.suffix.lower() not in (".md", ".tex"):
        return format_html('<p><a href="{}">{}</a></p>', path.name, _("Open the statement"))
    content = source_code(read_head(str(path), _STATEMENT_LIMIT))
    if task.package:
        content = re.sub(rb"\\constant\{([\w.]+)\}", rb"{{\1}}", content)
        content = tasks.problem(task).settings.expand(content)
    return _render(guess_text(content), path.suffix.lower())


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
    """The page has a title of its own, and the samples at its end."""
    if suffix == ".md":
        markdown = MarkdownIt("js-default")  # which escapes HTML, and drops links to scripts
        markdown.inline.ruler.before("escape", "formula", _formula)
        text = re.sub(r"\A\s*# .*|\{\{(nextsample|remainingsamples)\}\}", "", text)
        return SafeString(markdown.render(text))
    plain = _from_latex(re.sub(r"\\problemname\{.*\}", "", text).replace("\r\n", "\n"))
    return SafeString(linebreaks(re.sub(r"(?<=\S)\n(?=\S)", " ", plain), autoescape=True))


def _formula(state: StateInline, is_silent: bool) -> bool:
    """A Markdown rule for LaTeX between dollar signs."""
    if not (formula := _FORMULA.match(state.src, state.pos, state.posMax)):
        return False
    if not is_silent:
        state.push("text", "", 0).content = _from_latex(formula[0])
    state.pos = formula.end()
    return True


def _from_latex(text: str) -> str:
    from pylatexenc.latex2text import LatexNodes2Text

    # Without its braces, 2^{n+1} would read as 2^n + 1.
    text = re.sub(r"([_^])\{(?!\w*\})([^{}]*)\}", r"\1(\2)", text)
    return str(LatexNodes2Text().latex_to_text(text)).strip()


def _head(path: Path) -> str:
    content = read_head(str(path), _SAMPLE_LIMIT + 1)
    return decode(content[:_SAMPLE_LIMIT]) + "…" * (len(content) > _SAMPLE_LIMIT)
