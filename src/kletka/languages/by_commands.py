"""Builds and starts a program by the commands in its language's row."""

import hashlib
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import astuple, replace
from functools import cache, cached_property, partial
from pathlib import Path

from kletka.errors import MachineError
from kletka.languages import builds
from kletka.languages.builds import GENEROUS, PRODUCT, Compilation, Toolchain
from kletka.languages.compile_error import CompileError
from kletka.languages.installation import OWN_FOLDER, find_installation
from kletka.languages.language import Command, Language
from kletka.languages.program import Program, Setup
from kletka.languages.settings_file import PLACE
from kletka.languages.sources import Files
from kletka.messages import Phrase
from kletka.sandbox import policy
from kletka.sandbox.policy import KB, MB
from kletka.text import decode

Places = Mapping[str, Sequence[str]]  # the words that each {place} in a command stands for

_EXECUTABLE = ".program"  # no entry has a file whose name begins with a dot
_OUTPUT = "output"
_LARGEST_STACK = 2000 * MB  # Node.js counts its bytes in 31 bits
_NO_PROGRAM = Phrase("no-program", "it compiles, but to a library or a unit, and not to a program")


def build_by_commands(language: Language, files: Files, main: str, setup: Setup) -> Program:
    tools = _Tools(language, setup.trusted)
    tools.require_working(setup.memory)
    return tools.program(tools.build(files, main, setup), files, main, setup)


class _Tools:
    """A language's compiler and runtime, as they are installed here."""

    def __init__(self, language: Language, trusted: bool) -> None:
        self._language, self._trusted = language, trusted
        self._installed = find_installation(language)
        self._example = f"example{language.suffixes[0]}"

    def build(self, files: Files, main: str, setup: Setup) -> Path:
        identity = [ascii((files, main, setup.define)).encode()]
        make = partial(self._compile, files=files, main=main, define=setup.define)
        return builds.build(self._toolchain, identity, make, setup.limits, trusted=self._trusted)

    def program(self, folder: Path, files: Files, main: str, setup: Setup) -> Program:
        language = self._language
        places = self._places(setup.memory, setup.threads)
        places |= self._places_of_program(str(folder), files, main, setup.define)
        own = (str(folder), *map(str, self._prepared))
        return Program(
            language,
            self._filled(language.run, places),
            own,
            self._installed.readable(language.run[0]),
            setup.memory,
            tuple(f"{name}={value}" for name, value in self._variables(places).items()),
        )

    def require_working(self, memory: int) -> None:
        """Builds and runs the example once, so that no entry is blamed for a broken set-up."""
        files = {self._example: self._language.example.encode()}
        setup = Setup(memory, self._trusted)

        def make(compilation: Compilation) -> None:
            try:
                built = self.build(files, self._example, setup)
                program = self.program(built, files, self._example, setup)
                allowed = program.confined(policy.program((), compilation.limits.seconds))
                own = dict(variable.split("=", 1) for variable in program.variables)
                variables = {**self._toolchain.variables, **own}
                as_a_bot = replace(self._toolchain, policy=lambda _: allowed, variables=variables)
                replace(compilation, toolchain=as_a_bot).run(program.command)
            except (CompileError, OSError) as error:
                raise MachineError(
                    f"{self._language.name} can't run even its `example` here, with "
                    f"{memory // MB} MB\n{error}".strip()
                ) from error
            compilation.product.touch()

        builds.build(self._toolchain, [b"works with %d" % memory], make, trusted=self._trusted)

    @cached_property
    def _toolchain(self) -> Toolchain:
        installed = self._installed
        folders = dict.fromkeys(str(path.parent) for path in installed.programs.values())
        stamps = [(path, path.stat().st_mtime_ns) for path in installed.programs.values()]
        variables = self._variables(self._places(policy.COMPILE_MEMORY, threads=1))
        return Toolchain(
            self._language.name,
            ascii((astuple(self._language), stamps, _own_version())).encode(),
            partial(policy.other_compiler, installed.readable(*installed.programs)),
            {"PATH": os.pathsep.join([*folders, "/usr/bin", "/bin"]), "LANG": "C.UTF-8"}
            | variables,
            self._build_example,
        )

    @cached_property
    def _prepared(self) -> tuple[Path, ...]:
        """The folder that `prepare` fills, if any. Entries' builds can read it, but not write."""

        def make(compilation: Compilation) -> None:
            compilation.product.mkdir()
            places = self._places(policy.COMPILE_MEMORY, threads=1)
            places["folder"], output = [str(compilation.product)], compilation.product / _OUTPUT
            inside = replace(compilation, folder=compilation.product)  # which is then its HOME too
            try:
                for command in self._language.prepare:
                    inside.run(self._filled(command, places), output=output)
            except CompileError as error:
                raise MachineError(f"{self._language.name} can't be prepared:\n{error}") from error
            moved = bytes(compilation.product), bytes(compilation.destination)
            output.write_bytes(output.read_bytes().replace(*moved))

        if not self._language.prepare:
            return ()
        how = {"trusted": self._trusted, "is_shared": True}
        return (builds.build(self._toolchain, [b"prepare"], make, GENEROUS, **how),)

    def _build_example(self, compilation: Compilation) -> None:
        files = {self._example: self._language.example.encode()}
        self._compile(compilation, files, self._example, Setup.define)

    def _compile(self, compilation: Compilation, files: Files, main: str, define: str) -> None:
        """The compiler starts outside the sources' folder, so none of them is its settings file."""
        language, failures = self._language, []
        texts = {name: self._tidy(files[name]) for name in language.sources(files)}
        compilation.write({**files, **texts}, PRODUCT)
        places = self._places(compilation.limits.memory, threads=1)
        places |= self._places_of_program(PRODUCT, files, main, define)
        for dialect in language.dialects:
            try:
                self._run_build(compilation, {**places, "dialect": dialect})
                break
            except CompileError as error:
                if error.final:
                    raise
                failures.append(error.output)
        else:
            output = failures[0].replace(bytes(compilation.folder) + b"/", b"")
            raise CompileError(re.sub(rb"\b%b/" % PRODUCT.encode(), b"", output))
        if "{program}" in language.run[0]:
            executable = compilation.product / _EXECUTABLE
            if executable.is_symlink() or not executable.is_file():
                raise CompileError(cause=_NO_PROGRAM())
            executable.chmod(0o700)  # which a confined linker can't do

    def _run_build(self, compilation: Compilation, places: Places) -> None:
        for command in self._language.build:
            for source in places["sources"] if "{each}" in command else [""]:
                compilation.run(self._filled(command, {**places, "each": [source]}), self._prepared)

    def _tidy(self, source: bytes) -> bytes:
        source = re.sub(rb"\r+\n?", b"\n", source.removesuffix(b"\x1a"))
        for pattern, replacement in self._language.replace:
            source = re.sub(pattern.encode(), replacement.encode(), source)
        return decode(source).encode() if self._language.utf8 else source

    def _places(self, memory: int, threads: int) -> dict[str, Sequence[str]]:
        values = {"home": self._installed.home, "kletka": OWN_FOLDER, "threads": threads}
        values |= {"memory": memory // MB, "stack_kb": min(memory, _LARGEST_STACK) // KB}
        values |= {"path_separator": os.pathsep}
        return {name: [str(value)] for name, value in values.items()}

    def _places_of_program(self, folder: str, files: Files, main: str, define: str) -> Places:
        others = (name for name in self._language.sources(files) if name != main)
        return {
            "folder": [folder],
            "main": [f"{folder}/{main}"],
            "sources": [f"{folder}/{name}" for name in (main, *others)],
            "program": [f"{folder}/{_EXECUTABLE}"],
            "prepared": list(map(str, self._prepared)),
            "define": [define],
        }

    def _filled(self, command: Command, places: Places) -> Command:
        program = self._installed.programs.get(command[0], command[0])
        return tuple(word for each in (str(program), *command[1:]) for word in _words(each, places))

    def _variables(self, places: Places) -> dict[str, str]:
        return {name: " ".join(_words(text, places)) for name, text in self._language.variables}


def _words(word: str, places: Places) -> Sequence[str]:
    """A place that is a whole word may stand for several."""
    if (whole := PLACE.fullmatch(word)) and whole[1] in places:
        return places[whole[1]]
    return [PLACE.sub(lambda place: " ".join(places.get(place[1], [place[0]])), word)]


@cache
def _own_version() -> str:
    """Of this module, and of the sources that our rows build with."""
    paths = [Path(__file__), *OWN_FOLDER.glob("java/*"), *OWN_FOLDER.glob("pascal/*")]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(paths))).hexdigest()
