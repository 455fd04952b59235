"""A package's own programs: which there are, and how each is to be built."""

from pathlib import Path

from kletka.errors import InputError
from kletka.judge.package.files import entries, is_leftover
from kletka.languages.compile_error import CompileError
from kletka.languages.language import Language
from kletka.languages.sources import main_file
from kletka.languages.table import language_named, language_of_files

_NOTES = (".md", ".txt")


def programs_in(folder: Path) -> list[Path]:
    """Each file or folder in it is one program, but for notes and leftovers."""
    return [
        path
        for path in entries(folder)
        if not (is_leftover(path) or path.suffix in _NOTES or path.name == "README")
    ]


def language_of_tool(path: Path, files: dict[str, bytes]) -> Language | None:
    """Of a validator or a grader. Nothing for one that has a `build` or a `run` script."""
    if path.is_dir() and {"build", "run"} & files.keys():
        return None
    # Scripts beside C or C++ are its author's own aids.
    compiled = [language_named(code) for code in ("cpp", "c")]
    language = language_of_files({n: b"" for n in files if any(it.takes(n) for it in compiled)})
    if (language := language or language_of_files(files)) is None:
        raise InputError(
            f"{path}: this program isn't in one language that `kletka languages` lists"
        )
    if language.code == "python3":
        language = language_named("python")  # which starts sooner than PyPy
    if language.code not in ("cpp", "c"):
        try:
            main_file(files, language)
        except CompileError as error:
            raise InputError(f"{path}: {error.cause}") from None
    return language
