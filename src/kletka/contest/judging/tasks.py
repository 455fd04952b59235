"""The work of judging that needs no database, and so may be done on a cluster's worker."""

import io
import tarfile
import tempfile
from collections.abc import Generator
from dataclasses import replace
from pathlib import Path

from kletka.arena.store import write_store
from kletka.game.arena_game import ArenaGame
from kletka.game.bots import Bot
from kletka.judge.cache import cached_folder
from kletka.judge.judging import judge
from kletka.judge.package.problem import Problem as Package
from kletka.judge.package.reader import read_problem
from kletka.judge.verdicts import Judgement
from kletka.languages.language import Language
from kletka.languages.sources import SIZE_LIMIT
from kletka.tester.bots import Findings, plan_test, run_test


class NoCopyError(Exception):
    """This worker has not been sent that version of the package."""


def with_any_size(package: Package) -> Package:
    """The contest has its own limit on size, which a source met when it was taken."""
    limits = replace(package.settings.limits, code=SIZE_LIMIT)
    return replace(package, settings=replace(package.settings, limits=limits))


def judge_solution(
    package: Package, source: bytes, language: Language, file_name: str, seconds: float
) -> Judgement:
    return judge(with_any_size(package), source, language, file_name=file_name, seconds=seconds)


def archive_of(package: Package) -> bytes:
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w:gz", compresslevel=1) as archive:
        archive.add(package.folder, "package", filter=_unless_hidden)
    return packed.getvalue()


def _unless_hidden(member: tarfile.TarInfo) -> tarfile.TarInfo | None:
    return None if member.isdir() and Path(member.name).name.startswith(".") else member


def judge_with_copy(
    version: str,
    archive: bytes | None,
    source: bytes,
    language: Language,
    file_name: str,
    seconds: float,
) -> Judgement:
    """The worker keeps the package in its cache, so it needs the archive only once."""

    def fill(folder: Path) -> None:
        if archive is None:
            raise NoCopyError
        with tarfile.open(fileobj=io.BytesIO(archive)) as opened:
            opened.extractall(folder, filter="tar")

    package = read_problem(cached_folder(("contest", version), fill) / "package")
    return judge_solution(package, source, language, file_name, seconds)


def test_bot(game: ArenaGame, bot: Bot) -> Generator[None, None, Findings]:
    """Yields after each game."""
    plan = plan_test(game, bot, max(game.test_games // 2, 1))
    with tempfile.TemporaryDirectory() as folder, write_store(Path(folder)) as store:
        return (yield from run_test(plan, store))


def test_bot_at_once(game: ArenaGame, bot: Bot) -> Findings:
    steps = test_bot(game, bot)
    while True:
        try:
            next(steps)
        except StopIteration as end:
            findings: Findings = end.value
            return replace(findings, records=())
