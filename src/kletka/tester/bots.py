"""Tests a bot: builds it, tries its protocol, and plays it until its first fault."""

import math
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, replace

from kletka.arena.schedule import fixtures
from kletka.arena.store import Store
from kletka.arena.tournament import Plan, Tournament
from kletka.arena.workers import play_batch
from kletka.game.arena_game import ArenaGame, TestGame
from kletka.game.bots import Bot
from kletka.game.outcome import Record, reason_word
from kletka.messages import Message, Phrase, verbatim
from kletka.sandbox.marked_output import unmarked
from kletka.text import printable, quote_output

_OUTPUT_LINES = 15
_BLANK = verbatim("")
NOT_COMPILED = Phrase("test-not-compiled", "FAILED (compile). {bot} doesn't compile:")
_NO_PROTOCOL = Phrase(
    "test-no-protocol", "FAILED. {bot} doesn't speak enough of the protocol to play."
)
_FAILED = Phrase("test-failed", "FAILED in game {game} ({reason}). {detail}")
_PASSED = Phrase(
    "test-passed", "PASSED. {bot} played {games} games against {opponent} and won {wins}."
)
_PASSED_ONE = Phrase(
    "test-passed-one", "PASSED. {bot} played 1 game against {opponent} and won {wins}."
)
_LAST_OUTPUT = Phrase("test-last-output", "The last that it printed:")
_TIME = Phrase("test-time", "Time: at most {seconds} s in a game.")
_TIME_SHARE = Phrase(
    "test-time-share", "Time: at most {seconds} s in a game, {share} of the {limit} s limit."
)
_CLOSE = Phrase("test-time-close", "That is close: on a slower machine it could lose on time.")


@dataclass(frozen=True)
class Findings:
    compiles: bool
    passed: bool
    lines: Sequence[Message]
    records: Sequence[Record] = ()

    def __str__(self) -> str:
        return printable("\n".join(map(str, self.lines)))


def plan_test(game: ArenaGame, bot: Bot, games: int | None = None, seed: int | None = None) -> Plan:
    """Against a weak partner a game lasts long enough for the bot to finish it."""
    partner = replace(game.builtin("random"), name="builtin:random")
    return Plan(game, [bot, partner], games or game.test_games, seed)


def run_test(plan: Plan, store: Store) -> Generator[None, None, Findings]:
    """Yields after each game, which it has stored."""
    game, bot = plan.game, plan.bots[0]
    if complaint := game.prepare(bot):
        lines = [NOT_COMPILED(bot=bot.name), _BLANK, complaint.in_full()]
        return Findings(compiles=False, passed=False, lines=lines)
    can_play, lines = game.check_protocol(bot)
    if not can_play:
        return Findings(compiles=True, passed=False, lines=[*lines, _NO_PROTOCOL(bot=bot.name)])
    seed, played = Tournament(plan, store).seed, []
    for fixture in fixtures(plan.bots, plan.games):
        (record,) = play_batch(game, seed, [fixture])
        store.add([record])
        played.append(TestGame(fixture.bots, fixture.seeds(seed), record))
        yield
        if is_at_fault(bot, record):
            break
    findings = findings_on(game, bot, played)
    return replace(findings, lines=[*lines, *findings.lines])


def is_at_fault(bot: Bot, record: Record) -> bool:
    return record.outcome.faults[record.players.index(bot.name)] is not None


def findings_on(game: ArenaGame, bot: Bot, played: Sequence[TestGame]) -> Findings:
    """On games against one opponent, of which only the last may have a fault of the bot's."""
    records = [each.record for each in played]
    (opponent,) = {*records[0].players} - {bot.name}
    if passed := not is_at_fault(bot, records[-1]):
        lines = [success(bot.name, opponent, records)]
    else:
        lines = [failure(records[-1]), *_last_output(bot, records[-1])]
    lines += game.explain(bot, played)
    lines += time_used(bot.name, records, game.time_limit(bot))
    return Findings(compiles=True, passed=passed, lines=lines, records=records)


def success(name: str, opponent: str, records: Sequence[Record]) -> Message:
    wins = sum(record.winner == name for record in records)
    phrase = _PASSED_ONE if len(records) == 1 else _PASSED
    return phrase(bot=name, games=len(records), opponent=opponent, wins=wins)


def failure(record: Record) -> Message:
    reason = reason_word(record.outcome.reason)
    return _FAILED(game=record.number, reason=reason, detail=record.detail)


def _last_output(bot: Bot, record: Record) -> list[Message]:
    output = quote_output(unmarked(record.outcome.output[record.players.index(bot.name)]))
    return [_BLANK, _LAST_OUTPUT(), verbatim("\n".join(output[-_OUTPUT_LINES:]))] if output else []


def time_used(name: str, records: Sequence[Record], limit: float) -> Iterator[Message]:
    most = max(record.outcome.seconds[record.players.index(name)] for record in records)
    yield _BLANK
    if limit == math.inf:
        yield _TIME(seconds=f"{most:.3f}")
    else:
        yield _TIME_SHARE(seconds=f"{most:.3f}", share=f"{most / limit:.1%}", limit=limit)
    if limit / 2 < most <= limit:
        yield _CLOSE()
