"""A source as statements, without what a copier changes freely: layout, comments and imports."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import NamedTuple

from pygments import lexers, token
from pygments.lexer import Lexer
from pygments.lexers.c_cpp import CFamilyLexer
from pygments.util import ClassNotFound

from kletka.languages.language import Language

_WORD = re.compile(r"(?P<name>[^\W\d]\w*)|\\\n|\w+|\n|\S")
_IMPORT = re.compile(
    r"(?im)^[ \t]*(?:#[ \t]*(?:include|pragma)\b[^\n/]*(?:/\w[^\n/]*)*|import[ \t]*\([^()]*\)"
    r"|(?:from[ \t]+[\w.]+[ \t]+)?(?:import|using[ \t]+namespace|package|uses?|program)"
    r"[ \t]+[\w\"{*][^;=\n]*)"
)
# These only group or end statements, and many can be added or left out.
_BREAKS = frozenset(["{", "}", ";", "do", "else", "for", "while"])
_KEYWORD_BREAKS = frozenset(["begin", "end", "then"])  # in most languages these are names
# Pygments calls these keywords, but a variable may be named so.
_SOFT_KEYWORDS = frozenset(["far", "final", "index", "module", "override", "post", "pre", "record"])
_HEADS = frozenset(["if", "for", "while"])
# In these languages, and after these signs, the end of a line is not the end of a statement.
_FREE_FORM = frozenset(["c", "cpp", "csharp", "java", "pascal", "php", "rust"])
_UNFINISHED = frozenset(",=&|*/.")
_CODE, _KEYWORD, _STRING, _COMMENT = range(4)


class Token(NamedTuple):
    start: int
    end: int
    text: str
    is_name: bool  # which its author could have chosen otherwise


Statement = list[Token]


def read_statements(text: str, language: Language) -> list[Statement]:
    """The condition of an `if` or a loop is one, and so is each part of C's `for`."""
    lines_count = language.code not in _FREE_FORM
    statements: list[Statement] = [[]]
    brackets: list[bool] = []  # for each open one, whether it holds a condition
    previous, is_macro = "", False
    for found in _tokens(text, _lexer(language)):
        word, current = found.text, statements[-1]
        is_end = word in _BREAKS or (word in _KEYWORD_BREAKS and not found.is_name)
        is_kept = not is_end
        if word == "#" and language.code in ("c", "cpp") and not is_macro:
            is_kept, is_end, is_macro = False, True, True
        elif word == "\n":
            is_end = is_macro or (lines_count and not brackets and previous not in _UNFINISHED)
            is_kept = is_macro = False
        elif word in ("(", "["):
            brackets.append(word == "(" and previous in _HEADS)
            is_kept = not brackets[-1]
        elif word in (")", "]") and brackets:
            is_end = brackets.pop()
            is_kept = not is_end
        elif word == ":" and lines_count and not brackets:
            is_kept, is_end = False, True
        if is_kept:
            current.append(found)
        if is_end and current:
            statements.append([])
        previous = previous if word == "\n" else word
    return [statement for statement in statements if statement]


def _tokens(text: str, lexer: Lexer) -> Iterator[Token]:
    """Pygments tells code from comments and strings. It joins signs to numbers, so we split."""
    ignores_case = "pascal" in lexer.aliases
    blanked = _IMPORT.sub(lambda found: re.sub(r".", " ", found[0]), text)
    for kind, start, part in _parts(f"{blanked}\n", lexer):
        if kind == _STRING:
            yield Token(start, start + len(part), '"' + re.sub("['\"`]", "", part), False)
        elif kind == _COMMENT:
            if part.endswith("\n"):
                yield Token(start, start, "\n", False)
        else:
            for word in _WORD.finditer(part):
                spelled = word[0].lower() if ignores_case else word[0]
                is_name = word["name"] is not None and (kind == _CODE or spelled in _SOFT_KEYWORDS)
                if spelled != "\\\n":
                    yield Token(start + word.start(), start + word.end(), spelled, is_name)


def _parts(text: str, lexer: Lexer) -> Iterator[tuple[int, int, str]]:
    """Runs of one kind, each with its offset. Some lexers' own offsets are wrong."""
    if isinstance(lexer, CFamilyLexer):  # outside a function, it takes quadratic time to find one
        lexed = lexer.get_tokens_unprocessed(text, ("function",))  # type: ignore[no-untyped-call]
    else:
        lexed = lexer.get_tokens_unprocessed(text)
    start = 0
    for kind, run in groupby(lexed, lambda found: _kind(found[1])):
        yield kind, start, (part := "".join(found[2] for found in run))
        start += len(part)


@cache
def _kind(kind: token._TokenType) -> int:
    def is_a(*kinds: token._TokenType) -> bool:
        return any(kind[: len(each)] == each for each in kinds)

    if is_a(token.String.Doc, token.Comment) and not is_a(token.Comment.Preproc):
        return _COMMENT
    if is_a(token.String):
        return _STRING
    return _KEYWORD if is_a(token.Keyword, token.Operator.Word) else _CODE


@cache
def _lexer(language: Language) -> Lexer:
    """A language that Pygments doesn't know is taken to be like C."""
    try:
        return lexers.get_lexer_by_name(language.code)
    except ClassNotFound:
        return (lexers.find_lexer_class_for_filename(f"a{language.suffixes[0]}") or lexers.CLexer)()
