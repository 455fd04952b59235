"""Just enough of a C++ source's structure to mend old code: its brackets and its loops."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

_COMMENT_OR_TEXT = re.compile(
    # What is left open runs to its end, or each opening would be read that far again.
    rb"""//[^\n]*|/\*.*?(?:\*/|\Z)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n]){0,9}'|^[ \t]*\#[^\n]*""",
    re.DOTALL | re.MULTILINE,
)
_DECLARING_LOOP = re.compile(
    # Blanks are never given back: a long comment or string has become a long run of them.
    rb"\bfor\s*+\(\s*+((?:[\w:]+(?:\s*+<[^;=()]*>[\w:]*)?(?:\s++|(?=\*))){1,5})"
    rb"(\**\s*+\w+\s*+(?:[=(,][^;]{0,999})?)(?=;)"
)
_DECLARATOR = re.compile(rb"(?:^|,)\s*+(\**)\s*+(\w+)\s*+(?==|,|$)")
_BRACKETED = re.compile(rb"\([^()]*\)|\[[^\[\]]*\]")
_HEAD = re.compile(rb"\s*(?:(for|while|switch|if)\s*\(|(do\b)|(\{))")
_ELSE = re.compile(rb"\s*else\b")
_DEPTH_LIMIT = 50
# Loops are compared with each other. Past this much work a source is left to the compiler as it is.
_STEP_LIMIT = 10_000_000

Edit = tuple[int, int, bytes]  # start, end, replacement


def mentions(name: bytes) -> re.Pattern[bytes]:
    """Finds a variable, and not a member of the same name."""
    return re.compile(rb"(?<![\w.:])(?<!->)%b\b" % name)


def without_comments(source: bytes) -> bytes:
    return _COMMENT_OR_TEXT.sub(lambda part: b" " if part[0][:1] == b"/" else part[0], source)


@dataclass(frozen=True)
class Loop:
    """A `for` that declares variables. The header's groups are their type and the declarators."""

    header: re.Match[bytes]
    variables: list[tuple[bytes, bytes]]  # stars, name
    end: int
    block: range  # inside the braces around it


class Outline:
    def __init__(self, source: bytes) -> None:
        # Blanks stand in for comments, literals and directives, so every offset stays the same.
        self.code = _COMMENT_OR_TEXT.sub(lambda text: re.sub(rb"[^\n]", b" ", text[0]), source)
        self._closing: dict[int, int] = {}
        self._brackets = [(-1, -1)]  # each one's offset, and that of the last then left open
        opened = []
        for bracket in re.finditer(rb"[({})]", self.code):
            if bracket[0] in b"({":
                opened.append(bracket.start())
            elif opened:
                self._closing[opened.pop()] = bracket.start()
            self._brackets.append((bracket.start(), opened[-1] if opened else -1))
        self._steps = 0

    @cached_property
    def loops(self) -> list[Loop]:
        return list(self._loops())

    def _affords(self, steps: int) -> bool:
        self._steps += steps
        return self._steps <= _STEP_LIMIT

    def line_of(self, offset: int) -> int:
        return bisect_left(self._line_ends, offset) + 1

    @cached_property
    def _line_ends(self) -> list[int]:
        return [end.start() for end in re.finditer(rb"\n", self.code)]

    def closing(self, opening: int) -> int | None:
        """Where the bracket at this offset closes."""
        return self._closing.get(opening)

    def brackets_around(self, offset: int) -> range | None:
        """The inside of the nearest round or curly brackets."""
        opening = self._brackets[bisect_left(self._brackets, (offset, -1)) - 1][1]
        return range(opening + 1, self._closing[opening]) if opening in self._closing else None

    def split_at_commas(self, stretch: range) -> list[range]:
        """Commas inside its round or curly brackets don't count."""
        around = self.brackets_around(stretch.start)
        commas = (at for at in stretch if self.code[at] == ord(","))
        cuts = [at for at in commas if self.brackets_around(at) == around]
        return [range(a + 1, b) for a, b in pairwise([stretch.start - 1, *cuts, stretch.stop])]

    def file_level_names(self) -> set[bytes]:
        outside, start = [], 0
        for opening in sorted(self._closing):
            if opening >= start:
                outside.append(self.code[start:opening])
                start = self._closing[opening]
        return set(re.findall(rb"(?<![\w:])\w+", b" ".join([*outside, self.code[start:]])))

    def later_uses(self, loop: Loop) -> Iterator[re.Match[bytes]]:
        """Mentions of its variables between its end and the block's, until one is declared anew."""
        for _, name in loop.variables:
            if not self._affords(5 * len(self.loops) + len(loop.block) // 10):
                return
            others = [o for o in self.loops if any(name == own for _, own in o.variables)]
            for use in mentions(name).finditer(self.code, loop.end, loop.block.stop):
                if not self._affords(len(others) + len(self.code) // 200):
                    return
                inside = [o for o in others if o.header.start() <= use.start() < o.end]
                if any(other.block == loop.block for other in inside):
                    break
                if not inside:
                    yield use

    def _loops(self) -> Iterator[Loop]:
        # Inner brackets close first, so the first block that holds a loop is the nearest.
        blocks = [range(a + 1, b) for a, b in self._closing.items() if self.code[a] == ord("{")]
        for header in _DECLARING_LOOP.finditer(self.code):
            if not self._affords(len(blocks)):
                return
            if block := next((block for block in blocks if header.start() in block), None):
                declarators, nested = header[2], 1
                while nested:
                    declarators, nested = _BRACKETED.subn(b"", declarators)
                end = self._statement_end(header.start(), _DEPTH_LIMIT)
                yield Loop(header, _DECLARATOR.findall(declarators), end, block)

    def _statement_end(self, start: int, depth: int) -> int:
        head = _HEAD.match(self.code, start)
        if head is None or not depth:
            return self.code.find(b";", start) + 1 or len(self.code)
        if head[2]:
            return self._statement_end(self._statement_end(head.end(), depth - 1), 0)
        closed = self._closing.get(head.end() - 1, len(self.code)) + 1
        if head[3]:
            return closed
        end = self._statement_end(closed, depth - 1)
        if head[1] == b"if" and (otherwise := _ELSE.match(self.code, end)):
            return self._statement_end(otherwise.end(), depth - 1)
        return end
