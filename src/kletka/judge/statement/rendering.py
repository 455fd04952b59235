"""Reads a statement's files and converts them. What can't be converted is shown as written."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from urllib.parse import quote

from kletka.errors import InputError, MachineError
from kletka.judge.package.files import is_inside, unix_text
from kletka.judge.package.problem import Problem, language_of_statement
from kletka.judge.statement import markup
from kletka.judge.statement.converters import ConversionError, pdf_to_png, statement_to_html
from kletka.sandbox.policy import MB
from kletka.text import decode, read_bytes

SUFFIXES = (".md", ".tex", ".txt")  # a statement of another kind is given as a file
SIZE_LIMIT, PICTURE_LIMIT = 200_000, 64 * MB
_INCLUSION_LIMIT = 100
_INCLUSION = re.compile(
    rf"{markup.LATEX_COMMENT.pattern}|\\(input|include|lstinputlisting|verbatiminput)"
    r"(?:\[[^\]\n]{0,200}\])?\s*\{([^{}\n]{1,200})\}"
)
_MARKDOWN_CONSTANT = re.compile(r"\{\{([\w.]+)\}\}")
_LATEX_CONSTANT = re.compile(r"\\constant\{([\w.]+)\}")
_QUOTED = 70


@dataclass(frozen=True)
class Rendering:
    html: str  # safe to put in a page; it may hold `markup.SAMPLE_MARKS`
    warnings: tuple[str, ...] = ()  # for the organiser


def render(path: Path, problem: Problem | None = None) -> Rendering:
    """Never fails. `problem` is the package that the statement belongs to, if any."""
    text = ""
    try:
        files = _files_beside(path, problem)
        text = _source(path, files, problem)
        return _converted(text, path.name, _pictures(files))
    except (InputError, MachineError) as error:  # not cached, as it may pass
        return _all_as_written(text, path.name, str(error))


def render_markdown(text: str, name: str) -> Rendering:
    """A statement that is no file, and so has no pictures. `name` is for its warnings."""
    try:
        return _converted(text, f"{name}.md", frozenset())
    except MachineError as error:
        return _all_as_written(text, name, str(error))


def picture(statement: Path, problem: Problem, name: str) -> tuple[bytes, str] | None:
    """One of the pictures beside a statement, with its media type."""
    files = _files_beside(statement, problem)
    if not (found := markup.picture_name(name, _pictures(files))):
        return None
    try:
        return _shown_picture(files[found])
    except (InputError, MachineError):  # `statement_warnings` tells the organiser
        return None


def statement_warnings(problem: Problem) -> list[str]:
    """What the organiser should know of its statements, in all their languages."""
    paths, warnings = problem.statements(), list[str]()
    if not paths:
        return ["it has no statement, such as statement/problem.en.md"]
    for path in (path for path in paths if path.suffix in SUFFIXES):
        rendering, files = render(path, problem), _files_beside(path, problem)
        warnings += rendering.warnings
        for name in sorted(_pictures(files)):
            try:
                if f'src="{quote(name)}"' in rendering.html:
                    _shown_picture(files[name])
            except (InputError, MachineError) as error:
                warnings.append(f"{path.name}: a picture is not shown: {error}")
    return warnings


def _shown_picture(path: Path) -> tuple[bytes, str]:
    content, suffix = read_bytes(str(path), PICTURE_LIMIT), path.suffix.lower()
    if not (shown := pdf_to_png(content) if suffix == ".pdf" else content):
        raise InputError(f"{path}: it is empty or damaged, or takes too long to draw")
    return shown, markup.PICTURE_TYPES[suffix]


def _files_beside(statement: Path, problem: Problem | None) -> dict[str, Path]:
    """All that a statement may use: the files of its folder, by their paths there."""
    folder = statement.parent
    if problem is None or folder == problem.folder:  # DOMjudge keeps it beside the tests
        return {}
    files, seen = {}, {folder.resolve()}
    for top, folders, names in os.walk(folder, followlinks=True):
        for path in (Path(top, name) for name in names):
            if is_inside(problem.folder, path) and path.is_file():
                files[path.relative_to(folder).as_posix()] = path
        # A link to a folder is followed once, if it stays in the package.
        targets = {name: Path(top, name).resolve() for name in folders}
        folders[:] = [
            name
            for name, target in targets.items()
            if not (Path(top, name).is_symlink() and target in seen)
            and target.is_relative_to(problem.folder)
        ]
        seen.update(targets.values())
    return files


def _pictures(files: Mapping[str, Path]) -> frozenset[str]:
    """Not a statement in PDF, nor a solution that lies beside it."""
    return frozenset(
        name
        for name in files
        if Path(name).suffix.lower() in markup.PICTURE_TYPES
        and not re.fullmatch(r"(problem|solution)\b.*\.pdf", name)
    )


def _source(path: Path, files: Mapping[str, Path], problem: Problem | None) -> str:
    """With the files that it includes, and the values of its constants."""
    text, constants = _read(path), problem.settings.constants if problem else {}
    pattern = _MARKDOWN_CONSTANT
    if path.suffix == ".tex":
        text, pattern = _with_inclusions(text, files), _LATEX_CONSTANT
    values = {name.decode(): value.decode() for name, value in constants.items()}
    if sum(len(values.get(name, "")) for name in pattern.findall(text)) > SIZE_LIMIT:
        raise InputError(f"its constants come to over {SIZE_LIMIT:,} bytes")
    return pattern.sub(lambda found: values.get(found[1], found[0]), text)


def _read(path: Path) -> str:
    return unix_text(decode(read_bytes(str(path), SIZE_LIMIT)).encode()).decode()


def _with_inclusions(text: str, files: Mapping[str, Path]) -> str:
    """Pandoc may read no file, so we put in those that are the statement's own."""
    place, count = 0, 0
    while found := _INCLUSION.search(text, place):
        place = found.end()
        name = os.path.normpath(found[2] or "")  # a comment names nothing
        if not (path := files.get(name) or files.get(f"{name}.tex")):
            continue
        content, is_latex = _read(path), found[1] in ("input", "include")
        if not is_latex:
            content = f"\\begin{{verbatim}}\n{content}\\end{{verbatim}}"
        text = text[: found.start()] + content + text[found.end() :]
        place, count = found.start() + (0 if is_latex else len(content)), count + 1
        if count > _INCLUSION_LIMIT or len(text) > SIZE_LIMIT:
            raise InputError(f"it includes over {_INCLUSION_LIMIT} files or {SIZE_LIMIT:,} bytes")
    return text


@lru_cache(maxsize=256)
def _converted(text: str, name: str, pictures: frozenset[str]) -> Rendering:
    try:
        language = language_of_statement(Path(name))
        page = statement_to_html(text, Path(name).suffix, language, sorted(pictures))
    except ConversionError as error:
        return _all_as_written(text, name, str(error))
    pieces = (" ".join(piece.split()) for piece in markup.unconverted(page))
    quoted = (piece if len(piece) <= _QUOTED else f"{piece[:_QUOTED]}..." for piece in pieces)
    return Rendering(page, tuple(f"{name}: shown as written: {piece}" for piece in quoted))


def _all_as_written(text: str, name: str, cause: str) -> Rendering:
    """But for LaTeX's comments, which may give the solution away."""
    shown = markup.LATEX_COMMENT.sub("", text) if name.endswith(".tex") else text
    warning = f"{name}: {'all shown as written' if text else 'not shown'}: {cause}"
    return Rendering(markup.as_written(shown, "pre"), (warning,))
