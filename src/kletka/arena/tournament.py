"""Starts or resumes a tournament, and plays the games that its store lacks."""

import reprlib
import secrets
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from dataclasses import dataclass
from itertools import chain, islice, repeat
from typing import Any, cast

from kletka.arena.schedule import Fixture, fixtures, pair_count, round_fixtures
from kletka.arena.sprt import StoredSprt
from kletka.arena.store import Store
from kletka.arena.swiss import Swiss, round_numbers
from kletka.arena.workers import BATCH_SECONDS, local_workers, play_batch, prepare
from kletka.errors import InputError
from kletka.game.arena_game import ArenaGame
from kletka.game.bots import Bot
from kletka.game.outcome import Record
from kletka.languages.compile_error import CompileError
from kletka.sandbox.kernel.cores import core_count
from kletka.translation import gettext as _

BOT_LIMIT = 2_000
GAME_LIMIT = 100_000_000


@dataclass(frozen=True)
class Plan:
    """What the user asked for."""

    game: ArenaGame
    bots: Sequence[Bot]
    games: int = 2
    seed: int | None = None
    gauntlet: bool = False
    sprt: tuple[float, float] | None = None  # then `games` is only the most to play
    swiss: int | None = None  # the number of rounds

    def __post_init__(self) -> None:
        if len(self.bots) < 2:
            raise InputError(_("a tournament needs two bots or more; try adding builtin:random"))
        if self.sprt and (len(self.bots) != 2 or self.games % 2):
            raise InputError(_("--sprt compares exactly two bots, over an even number of --games"))
        if self.swiss and (self.gauntlet or self.sprt):
            raise InputError(_("--swiss pairs the bots itself, so not with --gauntlet or --sprt"))
        if self.swiss and self.swiss > (most := len(self.bots) - 1 + len(self.bots) % 2):
            raise InputError(
                _(
                    "--swiss {swiss}: {count} bots have all met after {most} rounds; without "
                    "--swiss they play a round robin"
                ).format(swiss=self.swiss, count=len(self.bots), most=most)
            )
        if len(self.bots) > BOT_LIMIT or self.size > GAME_LIMIT:
            raise InputError(
                _("a tournament has at most {limit} bots and {games} games").format(
                    limit=f"{BOT_LIMIT:,}", games=f"{GAME_LIMIT:,}"
                )
            )

    @property
    def size(self) -> int:
        if self.swiss:
            return len(self.bots) // 2 * self.swiss * self.games
        return pair_count(len(self.bots), self.gauntlet) * self.games

    @property
    def jobs(self) -> int:
        """How many of its games this machine can play at once."""
        return max(core_count() // self.game.cores, 1)

    def settings(self) -> dict[str, object]:
        seed = {} if self.seed is None else {"seed": self.seed}
        # A gauntlet and a test are both about the first bot, so there its place matters.
        first = self.bots[0].name
        return {
            "game": self.game.name,
            "games": self.games,
            "gauntlet": first if self.gauntlet else None,
            "sprt": self.sprt and f"{self.sprt[0]:g},{self.sprt[1]:g} for {first}",
            "swiss": self.swiss,
            **self.game.settings(),
            **seed,
        }


class Tournament:
    def __init__(self, plan: Plan, store: Store) -> None:
        # Until a game is stored there is nothing to mix with.
        if store.is_blank() or not store.count():
            store.begin({"seed": secrets.randbits(63), **plan.settings()}, plan.bots)
        elif changes := list(_changes(plan, store)):
            shown = changes[:10] + (["..."] if len(changes) > 10 else [])
            raise InputError(
                _(
                    "{folder} holds a different tournament:\n  {differences}\n"
                    "Results are never mixed. Choose another --out, or delete that folder."
                ).format(folder=store.folder, differences="\n  ".join(shown))
            )
        self._plan, self._store, self._batch_size = plan, store, 1
        self.seed: int = store.settings["seed"]
        self.sprt = StoredSprt(store, plan.game.viewer().has_moves) if plan.sprt else None

    def is_finished(self) -> bool:
        return self._is_test_over(was_playing=False) or self._store.count() == self._plan.size

    def prepare(self, executor: Executor) -> Iterator[tuple[Bot, CompileError | None]]:
        """Builds each bot; yields it with the compiler's complaint, if any."""
        bots = self._plan.bots
        return zip(bots, executor.map(prepare, repeat(self._plan.game), bots), strict=True)

    def play_here(self, jobs: int | None = None) -> None:
        """To the end, on this machine, and with nothing shown."""
        jobs = jobs or self._plan.jobs
        with local_workers(jobs) as executor:
            list(self.prepare(executor))
            if not self.is_finished():
                for _stored in self.play(executor, jobs):
                    pass

    def play(
        self,
        executor: Executor,
        jobs: int | Callable[[], int],
        batch_seconds: float = BATCH_SECONDS,
    ) -> Iterator[int]:
        """Yields how many more games have been stored, until none is missing.

        `jobs` is how many batches the executor plays at once, which in a cluster changes.
        """

        def submit(batch: list[Fixture]) -> Future[list[Record]]:
            return executor.submit(play_batch, self._plan.game, self.seed, batch, batch_seconds)

        self._store.check()
        for waiting, left in self._stages():
            yield from self._play(waiting, left, submit, jobs if callable(jobs) else lambda: jobs)

    def _play(
        self,
        waiting: Iterator[Fixture],
        left: int,
        submit: Callable[[list[Fixture]], Future[list[Record]]],
        jobs: Callable[[], int],
    ) -> Iterator[int]:
        returned: list[Fixture] = []
        running: dict[Future[list[Record]], list[Fixture]] = {}
        while left:
            while len(running) < (room := 2 * max(jobs(), 1)):
                # Batches shrink towards the end, so that all workers finish together.
                size = min(self._batch_size, left // room + 1)
                batch, returned = list(islice(chain(returned, waiting), size)), returned[size:]
                if not batch:
                    break
                running[submit(batch)] = batch
            finished = wait(running, 1, FIRST_COMPLETED).done
            for future in sorted(finished, key=lambda future: future.exception() is not None):
                batch, records = running.pop(future), future.result()
                self._store.add(records)
                returned += batch[len(records) :]
                self._batch_size, left = 2 * len(records), left - len(records)
                yield len(records)
                if self._is_test_over(was_playing=True):
                    return

    def _is_test_over(self, *, was_playing: bool) -> bool:
        """If it is, drops the games played past its end, since their number depends on --jobs."""
        if self.sprt is None:
            return False
        self.sprt.read()
        # The first release counted repeats and played on. What it stored is kept.
        if self.sprt.is_over and (was_playing or not self.sprt.repeats):
            self._store.drop_after(self.sprt.games_read)
        return self.sprt.is_over

    def _stages(self) -> Iterator[tuple[Iterator[Fixture], int]]:
        """The missing games and their count, in groups that must each end before the next."""
        plan, store = self._plan, self._store
        played = bytearray(plan.size + 1)
        for number in store.numbers():
            played[number] = True
        by_name = {bot.name: bot for bot in plan.bots}
        bots = [by_name[name] for name in store.names]
        if not plan.swiss:
            schedule = fixtures(bots, plan.games, gauntlet=plan.gauntlet)
            yield (game for game in schedule if not played[game.number]), played.count(0, 1)
            return
        swiss = Swiss(store.names, plan.games, self.seed)
        for numbers in round_numbers(len(bots), plan.games, plan.swiss):
            if left := played.count(0, numbers.start, numbers.stop):
                # After a repair, later rounds may rest on a result that won't come again.
                store.drop_after(numbers[-1])
                played[numbers.stop :] = bytes(len(played) - numbers.stop)
                schedule = round_fixtures(bots, plan.games, swiss.pairs(), numbers.start)
                yield (game for game in schedule if not played[game.number]), left
            swiss.add_round(store.results(numbers))


def _spell(setting: object) -> str:
    if isinstance(setting, list):
        return f"[{reprlib.repr(' '.join(setting))[1:-1]}]"
    return (
        "off" if setting is None or setting is False else "on" if setting is True else str(setting)
    )


def _changes(plan: Plan, store: Store) -> Iterator[str]:
    for name, value in {**dict.fromkeys({*store.settings} - {"seed"}), **plan.settings()}.items():
        stored = store.settings.get(name)
        if name == "file":
            if stored and value and stored["source"] != cast(Any, value)["source"]:
                yield _("the game's file, {name}, has changed").format(name=stored["name"])
            elif bool(stored) != bool(value):
                yield _("the game comes from another file")
        elif value != stored:
            option = name if name == "game" else f"--{name}"
            yield _("{option} was {old} and is now {new}").format(
                option=option, old=_spell(stored), new=_spell(value)
            )
    given = {bot.name: bot for bot in plan.bots}
    for old in store.bots():
        if (new := given.pop(old.name, None)) is None:
            yield _("{name} played in it and is now missing").format(name=old.name)
        elif (new.kind, new.language_key, new.source) != (old.kind, old.language_key, old.source):
            yield _("{name} has changed").format(name=old.name)
    yield from (_("{name} is new").format(name=name) for name in given)
