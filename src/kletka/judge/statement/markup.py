"""The HTML that a statement may hold, and the marks in it for what is shown as written."""

import html
import re
import unicodedata
from collections.abc import Callable, Collection
from functools import cache
from pathlib import PurePosixPath

from kletka.judge.statement.converters import Node

PICTURE_TYPES = {  # as they are served
    **dict.fromkeys((".png", ".pdf"), "image/png"),
    **dict.fromkeys((".jpg", ".jpeg"), "image/jpeg"),
    ".svg": "image/svg+xml",
    ".gif": "image/gif",
    ".webp": "image/webp",
}
LATEX_COMMENT = re.compile(r"(?<!\\)%.*")
# Where the page is to put samples.
SAMPLE_MARKS = {name: f'<hr class="{name}">' for name in ("nextsample", "remainingsamples")}

_TEXT_TAGS = """a b big blockquote br caption center code dd del details div dl dt em figcaption
figure h1 h2 h3 h4 h5 h6 hr i img kbd li ol p pre s samp section small span strong sub summary sup
table tbody td tfoot th thead tr tt u ul var"""
_MATH_TAGS = """annotation math menclose mfrac mi mmultiscripts mn mo mover mpadded mphantom
mprescripts mroot mrow mspace msqrt mstyle msub msubsup msup mtable mtd mtext mtr munder munderover
semantics"""
_ATTRIBUTES = """accent accentunder align alt class colspan columnalign display displaystyle
encoding form height id linethickness mathvariant maxsize minsize notation rowspan start stretchy
style title type width"""
TAGS = frozenset(_TEXT_TAGS.split())

_AS_WRITTEN = re.compile(r'<(code|pre) class="as-written">(.*?)</\1>', re.DOTALL)
_FAILED_FORMULA = re.compile(r'<span class="math \w+">(.*?)</span>', re.DOTALL)
# Pandoc writes monospace in a formula with letters of their own, which a program can't print.
_MONOSPACE = re.compile("[\U0001d670-\U0001d6a3\U0001d7f6-\U0001d7ff]+")
# Browsers would break the line between a formula and its bracket, comma or hyphen.
_PUNCTUATED = re.compile(r'\(?<math display="inline".*?</math>[-).,;:?!’”]*', re.DOTALL)
_OLD_FONT = re.compile(r"(?:(?<=\{)|^)\s*\\(rm|bf|it|tt|sf|cal)\b((?:[^{}]|\{[^{}]*\})*)(?=\}|$)")
_OVER = re.compile(r"(?:(?<=\{)|^)([^{}&]{1,200})\\over\b([^{}&]{1,200})(?=\}|$)")


def as_written(source: str, tag: str = "code") -> str:
    return f'<{tag} class="as-written">{html.escape(source)}</{tag}>'


def unconverted(markup: str) -> list[str]:
    """The pieces of source that are shown as written, each once."""
    return list(dict.fromkeys(html.unescape(found[2]) for found in _AS_WRITTEN.finditer(markup)))


def cleaned(markup: str) -> str:
    """With no script, form or frame, whatever the converter let through."""
    markup = _FAILED_FORMULA.sub(r'<code class="as-written">\1</code>', markup)
    markup = _MONOSPACE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), markup)
    markup = _PUNCTUATED.sub(r'<span class="formula">\g<0></span>', markup)
    return _cleaner()(markup).replace("<p></p>", "").strip()


@cache
def _cleaner() -> Callable[[str], str]:
    import nh3  # only now, so that `kletka play` starts where it can't be loaded, as in Wine 8

    return nh3.Cleaner(
        tags={*TAGS, *_MATH_TAGS.split()},
        attributes={"*": set(_ATTRIBUTES.split()), "a": {"href"}, "img": {"src"}},
        filter_style_properties={"color", "font-size", "text-align", "width"},
        url_schemes={"http", "https", "mailto"},
    ).clean


def picture_name(name: str, pictures: Collection[str]) -> str | None:
    """LaTeX leaves out suffixes."""
    names = (f"{PurePosixPath(name)}{suffix}" for suffix in ("", *PICTURE_TYPES))
    return next((found for found in names if found in pictures), None)


def html_node(markup: str, kind: str = "RawInline") -> Node:
    return {"t": kind, "c": ["html", markup]}


def formula_node(tex: str, is_display: bool) -> Node:
    """Plain TeX's `{\\rm d}` and `{a \\over b}` are put as Pandoc knows them."""
    tex = _OVER.sub(r"\\frac{\1}{\2}", _OLD_FONT.sub(r"\\math\1{\2}", tex))
    return {"t": "Math", "c": [{"t": "DisplayMath" if is_display else "InlineMath"}, tex]}
