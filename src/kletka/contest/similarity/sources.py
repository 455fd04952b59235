"""What is compared for a problem: entries, the organiser's programs, and the code given to all."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass

from kletka.contest.models import Entry, EntryStatus
from kletka.contest.problems import GameProblem, PackageProblem, Problem
from kletka.contest.results import tournaments
from kletka.errors import InputError
from kletka.game.bots import Kind
from kletka.languages.language import Language
from kletka.languages.sources import is_archive, plain_source, unpack
from kletka.languages.table import find_language, language_named, language_of_file
from kletka.sandbox.policy import KB
from kletka.text import decode, printable

LATEST = 3  # of one entrant's entries, beside the one that counts
_TEXT_LIMIT = 256 * KB  # of one program; the rest is not compared


@dataclass(frozen=True)
class Program:
    text: str  # its sources, one after another
    language: Language


def compared_entries(problem: Problem) -> dict[int, str]:
    """Each one's nick, by its number. Of one nick's, the one that counts is first."""
    entries = Entry.objects.filter(problem=problem.key, entrant__is_staff=False)
    counting, sent = tournaments.players(problem) if problem.is_game else {}, defaultdict(list)
    for pk, nick, verdict in entries.values_list("pk", "entrant__username", "verdict"):
        sent[nick].append(pk)
        if verdict == EntryStatus.ACCEPTED:
            counting.setdefault(nick, pk)
    latest = {pk: nick for nick, own in sent.items() for pk in reversed(own[-LATEST:])}
    return {pk: nick for nick, pk in counting.items()} | latest


def entry_program(entry: Entry) -> Program:
    language = find_language(entry.compiler) or language_named("c")
    source = bytes(entry.source)
    files = unpack(source) if is_archive(source) else {"": source}
    sources = [content for name, content in files.items() if not name or _is_code(name, language)]
    return _program(sources, language)


def references(problem: Problem) -> dict[str, Program]:
    """Built-in bots with a source, as `builtin:NAME`, and the author's, as `author:FILE`."""
    found = {}
    if isinstance(problem, GameProblem):
        for name in problem.game.builtins():
            if (bot := problem.game.builtin(name)).kind is not Kind.COMMAND:
                found[f"builtin:{name}"] = _program([bot.source], bot.language)
    for name, program in _programs(_authors_files(problem)):
        if program not in found.values():
            found[f"author:{name}"] = program
    return found


def given(problem: Problem) -> list[Program]:
    """Starters and the like. Not a home tester, since built-in bots can be copied out of it."""
    files = problem.starters()
    if isinstance(problem, GameProblem):
        files = problem.files_to_build_on()
    elif isinstance(problem, PackageProblem) and (package := problem.recent()):
        with suppress(InputError, OSError):  # it is being changed
            paths = package.attachments().items()
            files = files | {name: path.read_bytes() for name, path in paths if _language(name)}
    return [program for _name, program in _programs(files)]


def _authors_files(problem: Problem) -> dict[str, bytes]:
    files = {}
    with suppress(InputError, OSError):  # they are being changed
        files = {name.partition("-")[2]: source for name, source in problem.solutions().items()}
        if isinstance(problem, GameProblem) and problem.file:  # the author's bots are in it
            files[problem.file.name] = problem.file.read_bytes()
    return files


def _programs(files: Mapping[str, bytes]) -> Iterator[tuple[str, Program]]:
    for name, content in files.items():
        if language := _language(name):
            yield name, _program([content], language)


def _language(file_name: str) -> Language | None:
    return language_named("g++") if _is_header(file_name) else language_of_file(file_name)


def _is_code(file_name: str, language: Language) -> bool:
    return language.takes(file_name) or _is_header(file_name)


def _is_header(file_name: str) -> bool:
    return file_name.lower().endswith((".h", ".hpp", ".inc"))


def _program(sources: list[bytes], language: Language) -> Program:
    texts = (decode(plain_source(source[:_TEXT_LIMIT]) or b"") for source in sources)
    lines = "\n".join(texts)[:_TEXT_LIMIT].splitlines()
    return Program(printable("\n".join(" ".join(line.split("\xa0")) for line in lines)), language)
