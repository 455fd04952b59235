"""A statement's Markdown or LaTeX as safe HTML. The page adds the title and the samples."""

import re
from functools import lru_cache
from urllib.parse import quote

from django.utils.html import format_html, linebreaks
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

_FORMULA = re.compile(r"\$\$[^$]+\$\$|\$(?=\S)[^$`]+(?<=\S)\$(?!\d)")  # and not "$5 or $6"
_LANDMARK = re.compile(
    r"\\(?:sub)*section\*?\{(?P<heading>[^{}]*)\}|\\begin\{(?P<part>Input|Output)\}"
    r"|\\(?:includegraphics(?:\[[^\]\n]*\])?|illustration\{[\d.]*\})\s*\{(?P<picture>[^{}]*)\}"
)
_UNSHOWN = re.compile(r"(?<!\\)%.*\n?|\\problemname\{.*\}|\\end\{(?:Input|Output)\}")
_FIGURE = re.compile(r"\\(?:begin|end)\{(?:figure|center)\}(?:\[[!htbpH]*\])?")


@lru_cache(maxsize=256)
def from_markdown(text: str) -> SafeString:
    markdown = MarkdownIt("js-default")  # which escapes HTML, and drops links to scripts
    markdown.inline.ruler.before("escape", "formula", _formula)
    text = re.sub(r"\A\s*# .*|\{\{(nextsample|remainingsamples)\}\}", "", text)
    return SafeString(markdown.render(text))


@lru_cache(maxsize=256)
def from_latex(text: str) -> SafeString:
    """Plain paragraphs, between the headings and the pictures."""
    text, parts, end = _FIGURE.sub("", _UNSHOWN.sub("", text)), [], 0
    for mark in _LANDMARK.finditer(text):
        parts.append(_paragraphs(text[end : mark.start()]))
        if picture := mark["picture"]:
            parts.append(format_html('<p><img src="{}" alt=""></p>', quote(picture, safe="")))
        else:
            parts.append(format_html("<h2>{}</h2>", _plain(mark["heading"] or mark["part"] or "")))
        end = mark.end()
    return SafeString("".join([*parts, _paragraphs(text[end:])]))


def _paragraphs(latex: str) -> str:
    text = re.sub(r"(?<=\S) *\n *(?=[^\s*])", " ", _plain(latex))  # a star begins a list's item
    return linebreaks(text, autoescape=True) if text else ""


def _formula(state: StateInline, is_silent: bool) -> bool:
    """A Markdown rule for LaTeX between dollar signs."""
    if not (formula := _FORMULA.match(state.src, state.pos, state.posMax)):
        return False
    if not is_silent:
        state.push("text", "", 0).content = _plain(formula[0])
    state.pos = formula.end()
    return True


def _plain(latex: str) -> str:
    from pylatexenc.latex2text import LatexNodes2Text

    # Without its braces, 2^{n+1} would read as 2^n + 1.
    latex = re.sub(r"([_^])\{(?!\w*\})([^{}]*)\}", r"\1(\2)", latex)
    return str(LatexNodes2Text().latex_to_text(latex)).strip()
