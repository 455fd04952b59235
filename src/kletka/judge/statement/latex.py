"""LaTeX, by way of Pandoc's syntax tree, in which we handle the commands that Pandoc doesn't."""

import re
from collections import Counter
from collections.abc import Collection
from pathlib import Path
from typing import Any
from urllib.parse import quote

from kletka.judge.statement import markup
from kletka.judge.statement.converters import Node, parse_latex, to_html

_WORDS = {
    "en": ("Input", "Output", "Interaction", "Figure", "Table"),
    "ru": ("Входные данные", "Выходные данные", "Взаимодействие", "Рис.", "Таблица"),
}
# Monospace text is what a program reads or prints, so it stays as it was typed.
_AS_TYPED = str.maketrans({"–": "--", "—": "---", "’": "'", "‘": "`", "“": '"', "”": '"'})
_PREPARED = re.compile(
    r"(?P<kept>\\begin\{(verbatim|lstlisting|description)\}.*?(?:\\end\{\2\}|\Z))"
    r"|\\item\s*\[(?P<label>[^\]\n]{0,200})\]"
    r"|(?P<nameless>\\problemname)\b(?!\s*[{}\[#])"
    r"|(?P<starred>\\[hv]space|\\caption|\\(?:begin|end)\{(?:figure|table))\*",
    re.DOTALL,
)
_RAW = {"Span": "RawInline", "Div": "RawBlock"}
_REFERENCE = re.compile("\0(\\d+)\0")


def latex_to_html(text: str, pictures: Collection[str], language: str) -> str:
    *headings, figure, table = _WORDS.get(language, _WORDS["en"])
    macros = markup.LATEX_COMMENT.sub("", Path(__file__).with_name("macros.tex").read_text("utf-8"))
    for name, heading in zip(_WORDS["en"], headings, strict=False):
        macros += f"\\def\\kletka{name}{{{heading}}}"
    text = _PREPARED.sub(_prepared, text.replace("\0", ""))
    tree = _Rewriter(pictures, {"figure": figure, "table": table})
    # On one line, so that Pandoc's line numbers are the statement's.
    page = to_html(tree.rewrite(parse_latex(macros.replace("\n", "") + text)))
    return _REFERENCE.sub(lambda found: tree.reference(int(found[1])), page)


def _prepared(found: re.Match[str]) -> str:
    """Pandoc drops an item's label, except in a description, and its macros take no star."""
    if found["nameless"]:  # the format lets it go without its argument
        return found["nameless"] + "{}"
    return found["kept"] or found["starred"] or f"\\item {{{found['label']}}} "


class _Rewriter:
    """Goes through the tree once, in reading order."""

    def __init__(self, pictures: Collection[str], float_names: dict[str, str]) -> None:
        self._pictures, self._float_names = pictures, float_names
        self._counts: Counter[str] = Counter()
        self._number: int | None = None  # of the last caption
        self._labels: dict[str, int | None] = {}
        self._references: list[tuple[str, str]] = []
        self._is_monospace = False

    def reference(self, place: int) -> str:
        """Known only at the end, as a label may come after its use."""
        label, source = self._references[place]
        return str(self._labels.get(label) or markup.as_written(source))

    def rewrite(self, value: Any) -> Any:
        if isinstance(value, list):
            return self._sequence(value)
        if not (isinstance(value, dict) and "c" in value):
            return value
        kind, content = value["t"], value["c"]
        match kind, content:
            case "Str", text if self._is_monospace:
                return _node(kind, text.translate(_AS_TYPED))
            case "Str", text:
                return _node(kind, text.replace("<<", "«").replace(">>", "»"))
            case "Quoted", [quotes, inside] if self._is_monospace:
                marks = ('"', '"') if quotes["t"] == "DoubleQuote" else ("`", "'")
                start, end = (_node("Str", mark) for mark in marks)
                return _node("Span", [_attributes(), [start, *self.rewrite(inside), end]])
            case "Math", [style, tex]:
                return markup.formula_node(_unlabelled(tex), style["t"] == "DisplayMath")
            case "Header", [level, _, title]:  # the page's title is the first level
                self._number = None
                return _node(kind, [level + 1, _attributes(), self.rewrite(title)])
            case "Image", [[_, _, options], _, [name, _]]:
                return self._picture(name, dict(options).get("width", ""))
            case (("RawInline" | "RawBlock"), ["latex", source]):
                return markup.html_node(self._command(source, kind == "RawBlock"), kind)
            case (("Span" | "Div"), [_, inside]) if label := _label_of(value):
                return self._labelled(kind, label, inside)
        return _node(kind, self.rewrite(content))

    def _sequence(self, values: list[Any]) -> list[Any]:
        """A declaration such as `\\small` labels the rest of its group."""
        done: list[Any] = []
        for place, value in enumerate(values, 1):
            if (label := _label_of(value))[:1] == ["from"]:
                return [*done, self._labelled(value["t"], label[1:], values[place:])]
            done.append(self.rewrite(value))
        return done

    def _command(self, source: str, is_block: bool) -> str:
        if found := re.fullmatch(r"\\(label|ref|autoref|cref)\{([^{}]*)\}\s*", source):
            if found[1] == "label":
                self._labels[found[2]] = self._number
                return ""
            self._references.append((found[2], source))
            return f"\0{len(self._references) - 1}\0"
        # Pandoc puts these round each environment that a macro defines.
        source = _unlabelled(markup.LATEX_COMMENT.sub("", re.sub(r"^\\[be]group\b\s*", "", source)))
        return markup.as_written(source, "pre" if is_block else "code") if source else ""

    def _labelled(self, kind: str, label: list[str], inside: list[Node]) -> Node:
        css_class, style = "", f"color: {label[-1]}"
        match label:
            case [command] if command in markup.SAMPLE_MARKS:
                return markup.html_node(markup.SAMPLE_MARKS[command], _RAW[kind])
            case ["monospace"]:
                return self._monospace(kind, inside)
            case ["size", size]:
                style = f"font-size: {size}em"
            case ["illustration", share]:
                css_class, style = "illustration", "width: " + _css_length(rf"{share}\textwidth")
            case ["caption", counter]:
                css_class, style = "caption", ""
                if name := self._float_names.get(counter):
                    self._counts[counter] += 1
                    self._number = self._counts[counter]
                    inside = [markup.html_node(f"{name} {self._number}: ", _RAW[kind]), *inside]
        return _node(kind, [_attributes(css_class, style), self.rewrite(inside)])

    def _monospace(self, kind: str, inside: list[Node]) -> Node:
        outer, self._is_monospace = self._is_monospace, True
        inside = self.rewrite(inside)
        self._is_monospace = outer
        start, end = (markup.html_node(tag, _RAW[kind]) for tag in ("<code>", "</code>"))
        return _node(kind, [_attributes(), [start, *inside, end]])

    def _picture(self, name: str, width: str) -> Node:
        if found := markup.picture_name(name, self._pictures):
            style = f' style="width: {length}"' if (length := _css_length(width)) else ""
            return markup.html_node(f'<img src="{quote(found)}" alt=""{style}>')
        return markup.html_node(markup.as_written(f"\\includegraphics{{{name}}}"))


def _label_of(value: Any) -> list[str]:
    match value:
        case {"t": "Span" | "Div", "c": [[_, _, [["style", style]]], _]}:
            return str(style).removeprefix("color: ").split()
    return []


def _unlabelled(tex: str) -> str:
    """Our macros are expanded in formulas and unknown commands too, where labels mean nothing."""
    tex = tex.replace(r"\textcolor{monospace}", r"\texttt")
    tex = tex.replace(r"\textcolor{from monospace}{}", r"\tt ")
    return re.sub(r"\\textcolor\{[^{}]*\}", "", tex)


def _css_length(length: str) -> str:
    if share := re.fullmatch(r"(\d*\.?\d+)?\s*\\(text|line|column)width", length.strip()):
        return f"{float(share[1] or 1) * 100:g}%"
    return length if re.fullmatch(r"[\d.]+(cm|mm|in|pt|em|px|%)", length) else ""


def _node(kind: str, content: Any) -> Node:
    return {"t": kind, "c": content}


def _attributes(css_class: str = "", style: str = "") -> list[Any]:
    return ["", [css_class] if css_class else [], [["style", style]] if style else []]
