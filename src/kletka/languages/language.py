"""A language, as a row of the table gives it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from pathlib import PurePosixPath

from kletka.sandbox.policy import MB, Runtime

Command = tuple[str, ...]


class Builder(StrEnum):
    """Whose code builds and starts a language's programs."""

    COMMANDS = "commands"  # the row's own
    C = "c"
    CPP = "cpp"
    OLD_CPP = "old-cpp"
    PYTHON = "python"


@dataclass(frozen=True)
class Language:
    """docs/reference/languages.md explains each field."""

    key: str
    name: str
    suffixes: tuple[str, ...]
    code: str
    builder: Builder = Builder.COMMANDS
    aliases: tuple[str, ...] = ()
    first_line: str = ""
    main: str = ""
    install: str = ""
    locate: Command = ()
    prepare: tuple[Command, ...] = ()
    build: tuple[Command, ...] = ()
    dialects: tuple[Command, ...] = ((),)
    run: Command = ()
    variables: tuple[tuple[str, str], ...] = ()
    reads: tuple[str, ...] = ()
    probes: str = ""
    probes_network: bool = False
    utf8: bool = False
    replace: tuple[tuple[str, str], ...] = ()
    runtime_memory: int = 0
    reserved_memory: int = 0
    runtime_threads: tuple[str, ...] = ()
    memory_error: str = ""
    error: str = ""
    example: str = ""

    def __repr__(self) -> str:
        return f"Language({self.key!r})"

    @property
    def is_cpp(self) -> bool:
        return self.builder in (Builder.CPP, Builder.OLD_CPP)

    @property
    def runtime(self) -> Runtime:
        memory, reserved = self.runtime_memory * MB, self.reserved_memory * MB
        return Runtime(
            memory, self.runtime_threads, self.memory_error, self.probes_network, reserved
        )

    def takes(self, file_name: str) -> bool:
        return not {*self.suffixes}.isdisjoint(suffixes_of(file_name))

    def sources(self, names: Iterable[str]) -> list[str]:
        return list(filter(self.takes, names))

    def has_main(self, source: bytes) -> bool:
        return bool(re.search(self.main.encode(), source, re.MULTILINE))


def suffixes_of(file_name: str) -> tuple[str, str]:
    """As written, and in lower case. DOS wrote all in capitals, so A.C is C, though a.C is C++."""
    path = PurePosixPath(file_name)
    lowered = path.suffix.lower()
    return lowered if path.name.isupper() else path.suffix, lowered
