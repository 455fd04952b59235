"""Why a source was refused: the compiler's own words, and ours."""

import re
from dataclasses import dataclass, replace

from kletka.messages import Message, Phrase, lines, verbatim
from kletka.text import decode

TOO_LARGE = Phrase("source-too-large", "larger than the limit of {kilobytes} KB")
NOT_TEXT = Phrase("source-not-text", "not plain text, or UTF-16 with no mark; save it as UTF-8")
_ERROR = Phrase("compile-error", "error: {cause}")
_HINT = Phrase("compile-hint", "hint: {hint}")
_WITH_HINT = Phrase("compile-error-with-hint", "{error} (hint: {hint})")
_ERROR_LINE = re.compile(r"error|Error:|Fatal:|undefined reference")


@dataclass
class CompileError(Exception):
    """The source is at fault."""

    output: bytes = b""  # the compiler's
    cause: Message | None = None  # where we can name it better
    hints: tuple[Message, ...] = ()
    final: bool = False  # no other dialect is worth trying

    def __reduce__(self) -> tuple[type["CompileError"], tuple[object, ...]]:
        return CompileError, (self.output, self.cause, self.hints, self.final)

    def __str__(self) -> str:
        return str(self.in_full())

    def with_file_name(self, ours: str, authors: str) -> "CompileError":
        """With the compiler's words in UTF-8, and the author's name for the source."""
        return replace(self, output=decode(self.output).replace(ours, authors).encode())

    def in_full(self) -> Message:
        cause = [_ERROR(cause=self.cause)] if self.cause else []
        output = [verbatim(decode(self.output).rstrip())] if self.output.strip() else []
        return lines([*cause, *output, *(_HINT(hint=hint) for hint in self.hints)])

    def headline(self) -> Message:
        printed = decode(self.output).strip().splitlines() or ["error"]
        errors = (line for line in printed if _ERROR_LINE.search(line))
        error = self.cause or verbatim(next(errors, printed[0]).removeprefix("error: ")[:300])
        return _WITH_HINT(error=error, hint=self.hints[0]) if self.hints else error
