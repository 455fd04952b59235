"""CommonMark, with tables, footnotes and formulas between dollar signs."""

import html
import re
from collections.abc import Collection, Iterator, Sequence
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

from kletka.judge.statement import markup
from kletka.judge.statement.converters import Node, to_html

_TITLE = re.compile(r"\A\s*# .*")  # the page has its own
_FORMULA = re.compile(r"\$\$([^$]+)\$\$|\$(?=\S)((?:\\.|[^$`\\])+)(?<=\S)\$(?!\d)", re.DOTALL)
_TAG = re.compile(r"</?([a-zA-Z][\w-]*)([^<>]*)>")
# It stands in the HTML on each side of a formula's number. CommonMark lets no text hold it.
_MARK = "\0"


def markdown_to_html(text: str, pictures: Collection[str]) -> str:
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"]).use(footnote_plugin)
    parser.use(dollarmath_plugin)
    parser.inline.ruler.at("math_inline", _formula)
    environment: dict[str, object] = {}
    tokens = parser.parse(_TITLE.sub("", text), environment)
    for paragraph in tokens:
        _add_caption(paragraph)
    formulas: list[Node] = []
    for token in _every(tokens):
        if (replacement := _replacement(token, pictures, formulas)) is not None:
            token.type, token.content = "html_inline", replacement
    page: str = parser.renderer.render(tokens, parser.options, environment)
    for name, mark in markup.SAMPLE_MARKS.items():
        page = page.replace("{{" + name + "}}", mark)
    if not formulas:
        return page
    parts = enumerate(page.split(_MARK))
    nodes = [formulas[int(part)] if place % 2 else markup.html_node(part) for place, part in parts]
    return to_html([{"t": "Plain", "c": nodes}])


def _formula(state: StateInline, is_silent: bool) -> bool:
    """The plugin's own rule takes the prices in "$5 or $6" for a formula."""
    if not (found := _FORMULA.match(state.src, state.pos, state.posMax)):
        return False
    if not is_silent:
        token = state.push("math_display" if found[1] else "math_inline", "math", 0)
        token.content = found[1] or found[2]
    state.pos = found.end()
    return True


def _add_caption(paragraph: Token) -> None:
    """A picture that stands alone has its description below it, as in the format's own tools."""
    match paragraph.children:
        case [Token(type="image", children=[_, *_] as description)]:
            start = Token("html_inline", "", 0, content='<br><span class="caption">')
            end = Token("html_inline", "", 0, content="</span>")
            paragraph.children += [start, *description, end]


def _every(tokens: Sequence[Token]) -> Iterator[Token]:
    for token in tokens:
        yield token
        if token.type == "inline":
            yield from token.children or ()


def _replacement(token: Token, pictures: Collection[str], formulas: list[Node]) -> str | None:
    if token.type.startswith("math_"):
        formulas.append(markup.formula_node(token.content, token.type != "math_inline"))
        return f"{_MARK}{len(formulas) - 1}{_MARK}"
    if token.type == "image":
        name = unquote(str(token.attrs["src"]))
        if not markup.picture_name(name, pictures):
            return markup.as_written(f"![{token.content}]({name})")
    elif token.type.startswith("html_") and not _is_allowed(token.content, pictures):
        return markup.as_written(token.content, "pre" if token.block else "code")
    return None


def _is_allowed(source: str, pictures: Collection[str]) -> bool:
    """The cleaner would drop the rest without a trace, and `a<b and c>d` reads as a tag."""
    for name, attributes in _TAG.findall(source):
        if name.lower() not in markup.TAGS or (attributes.strip(" /") and "=" not in attributes):
            return False
        if name.lower() == "img":
            found = re.search(r"""\bsrc=(?:"([^"]*)|'([^']*)|(\S*))""", attributes)
            address = unquote(html.unescape("".join(found.groups("")))) if found else ""
            if not markup.picture_name(address, pictures):
                return False
    return True
