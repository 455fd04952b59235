"""A bot's try: first its games, which its author waits for, and later the tester's findings."""

import time
import zlib
from collections.abc import Iterator
from dataclasses import replace

from kletka.arena.schedule import Fixture
from kletka.arena.workers import play_batch
from kletka.contest import packed_games
from kletka.contest.judging import findings
from kletka.contest.models import Try
from kletka.contest.problems import GameProblem
from kletka.contest.tries.opponents import opponent_of
from kletka.game.arena_game import TestGame
from kletka.game.bots import Bot
from kletka.game.outcome import Record
from kletka.game.result import Result
from kletka.messages import lines
from kletka.tester.bots import findings_on, is_at_fault

_GAMES, _SECONDS = 10, 1  # no game is begun after this long


def play(attempt: Try, problem: GameProblem) -> dict[str, object]:
    """Returns the try's new fields."""
    from kletka.report.html import render_series  # here, since NumPy is slow to import

    game, bot, opponent = problem.game, _own_bot(attempt, problem), opponent_of(attempt, problem)
    if complaint := game.prepare(bot):
        return {"stage": Try.Stage.DONE, "findings": findings.pack(complaint.in_full())}
    game.prepare(opponent)
    records, end = [], time.monotonic() + _SECONDS
    for fixture in _fixtures(attempt, bot, opponent):
        (record,) = play_batch(game, attempt.seed, [fixture])
        records.append(replace(record, outcome=record.outcome.seen_by(fixture.bots.index(bot))))
        if is_at_fault(bot, record) or time.monotonic() > end:
            break
    page = render_series(game.viewer(), records, bot.name, game.settings())
    return {
        "stage": Try.Stage.PLAYED,
        "result": _score(bot, records),
        "games": packed_games.pack(record.outcome for record in records),
        "page": zlib.compress(page.encode()),
    }


def examine(attempt: Try, problem: GameProblem) -> dict[str, object]:
    """This may build the bot again, with the compiler's run-time checks."""
    game, bot, played = problem.game, _own_bot(attempt, problem), []
    fixtures = _fixtures(attempt, bot, opponent_of(attempt, problem))
    for fixture, outcome in zip(fixtures, packed_games.unpack(attempt.games), strict=False):
        record = Record(fixture.number, (fixture.bots[0].name, fixture.bots[1].name), outcome)
        played.append(TestGame(fixture.bots, fixture.seeds(attempt.seed), record))
    found = [*game.check_protocol(bot)[1], *findings_on(game, bot, played).lines]
    return {"stage": Try.Stage.DONE, "findings": findings.pack(lines(found)), "games": b""}


def _own_bot(attempt: Try, problem: GameProblem) -> Bot:
    return replace(problem.bot(attempt, attempt.entrant.username), marks_moves=True)


def _fixtures(attempt: Try, bot: Bot, opponent: Bot) -> Iterator[Fixture]:
    """A slow bot gets only one game, so the first move is drawn by lot."""
    for meeting in range(_GAMES):
        is_second = (attempt.seed + meeting) % 2
        yield Fixture(meeting + 1, (opponent, bot) if is_second else (bot, opponent), meeting)


def _score(bot: Bot, records: list[Record]) -> dict[str, object]:
    wins = sum(record.winner == bot.name for record in records)
    draws = sum(record.outcome.result is Result.DRAW for record in records)
    losses, has_fault = len(records) - wins - draws, is_at_fault(bot, records[-1])
    return {"wins": wins, "draws": draws, "losses": losses, "has_fault": has_fault}
