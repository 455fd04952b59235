"""Builds a whole program, by whichever code its language has."""

from kletka.languages.by_commands import build_by_commands
from kletka.languages.compile_error import CompileError
from kletka.languages.cpp import programs
from kletka.languages.cpp.dialects import SOURCE_NAME, OtherFiles
from kletka.languages.language import Builder, Language
from kletka.languages.program import Program, Setup
from kletka.languages.sources import Files, main_file
from kletka.languages.table import language_named


def build_program(language: Language, files: Files, main: str, setup: Setup) -> Program:
    """Raises `CompileError`. Python isn't built: its programs start in a warm host."""
    if language.builder is Builder.COMMANDS:
        return build_by_commands(language, files, main, setup)
    others, flags = other_files(language, files, main), [f"-D{setup.define}"]
    try:
        executable = programs.build_program(
            files[main], language.builder, others, flags, setup.limits, trusted=setup.trusted
        )
    except CompileError as error:
        raise error.with_file_name(SOURCE_NAME.decode(), main) from None
    return Program(language, (str(executable),), (str(executable),))


def build_authors_program(language: Language, files: Files, setup: Setup) -> Program:
    """A validator or the like. In C and C++ it is standard code, and isn't read as old code."""
    if language.builder is Builder.COMMANDS:
        return build_by_commands(language, files, main_file(files, language), setup)
    sources, in_c = _compiled_files(language, files), language.builder is Builder.C
    executable = str(programs.build_standard(files, sources, in_c=in_c, trusted=setup.trusted))
    return Program(language, (executable,), (executable,))


def other_files(language: Language, files: Files, main: str) -> OtherFiles:
    """Of a C or C++ program."""
    if len(files) == 1:
        return OtherFiles()
    return OtherFiles(files, [n for n in _compiled_files(language, files) if n != main], main)


def _compiled_files(language: Language, files: Files) -> list[str]:
    """C++ may come with sources in C."""
    return [name for name in files if language.takes(name) or language_named("c").takes(name)]
