"""Rounds of self-play and study. All that they make is kept in one folder, so a run can go on."""

import zipfile
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import AbstractContextManager, ExitStack
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path

import numpy as np

from kletka.errors import InputError
from kletka.games.gomoku.engine import weights
from kletka.games.gomoku.training.learner import Learner, losses
from kletka.games.gomoku.training.selfplay import Sample, play

FORMAT = 1
STINT = 50  # games that one process plays in a row
WINDOW = 0.5  # the latest share of the rounds, whose games are studied
REPEATS = 10  # how many times a position is studied, on average


@dataclass(frozen=True)
class Report:
    round: int
    games: int
    positions: int
    value_loss: float  # of the round's new games, before they were studied
    policy_loss: float


def plan(number: int) -> tuple[int, int, float]:
    """A round's stints, nodes a move and learning rate. A weak network needs only rough games."""
    return min(2 + number // 2, 8), min(200 + 20 * number, 20_000), 0.01 / (1 + number / 20)


def train(
    folder: Path, rounds: int, seed: int = 0, jobs: int = 1, cluster: str | None = None
) -> Iterator[Report]:
    """Goes on until `folder` holds that many rounds. The seed alone decides the result."""
    folder.mkdir(parents=True, exist_ok=True)
    done, learner = _resume(folder / "learner.npz", seed)
    window = {number: _read_games(folder, number) for number in _window(done) if number}
    with ExitStack() as stack:
        workers = _workers(jobs, cluster)
        each = stack.enter_context(workers).map if workers else map
        for number in range(done + 1, rounds + 1):
            stints, nodes, rate = plan(number)
            player = partial(play, learner.weights(), nodes, STINT)
            seeds = [f"{seed} {number} {stint}" for stint in range(stints)]
            fresh = window[number] = [sample for stint in each(player, seeds) for sample in stint]
            report = Report(number, stints * STINT, len(fresh), *losses(learner.weights(), fresh))
            window = {kept: window[kept] for kept in _window(number)}
            pool = [sample for samples in window.values() for sample in samples]
            picks = np.random.default_rng([seed, number]).integers(
                0, len(pool), REPEATS * len(fresh)
            )
            learner.study([pool[pick] for pick in picks], rate)
            _write_games(folder, number, fresh)
            weights.write(folder / "weights.bin", learner.weights())
            draft = folder / "draft.npz"
            np.savez(draft, format=FORMAT, rounds=number, seed=seed, **asdict(learner))
            draft.replace(folder / "learner.npz")
            yield report


def _workers(jobs: int, cluster: str | None) -> AbstractContextManager[Executor] | None:
    if cluster is None:
        return ProcessPoolExecutor(jobs) if jobs > 1 else None
    from kletka.arena.cluster import join

    return join(cluster)


def _window(number: int) -> range:
    return range(number - min(int(WINDOW * number), 400), number + 1)


def _resume(path: Path, seed: int) -> tuple[int, Learner]:
    untaught = Learner.untaught(np.random.default_rng(seed))
    if not path.exists():
        return 0, untaught
    stored = _load(path)
    if stored.pop("seed") != seed:
        raise InputError(f"{path} was begun with another seed")
    if stored["values"].shape != untaught.values.shape:
        raise InputError(f"{path} is for a network of another size")
    return int(stored.pop("rounds")), Learner(**stored)


def _write_games(folder: Path, number: int, samples: list[Sample]) -> None:
    games = {game: place for place, game in enumerate(dict.fromkeys(s.game for s in samples))}
    np.savez_compressed(
        folder / f"round-{number}.npz",
        format=FORMAT,
        games=np.array(list(games)),
        places=[(games[sample.game], sample.played, sample.best) for sample in samples],
        chances=[sample.chance for sample in samples],
    )


def _read_games(folder: Path, number: int) -> list[Sample]:
    stored = _load(folder / f"round-{number}.npz")
    games = [row.tobytes() for row in stored["games"].view((np.uint8, stored["games"].itemsize))]
    rows = zip(stored["places"].tolist(), stored["chances"].tolist(), strict=True)
    return [Sample(games[game], played, best, chance) for (game, played, best), chance in rows]


def _load(path: Path) -> dict[str, np.ndarray]:
    try:
        with np.load(path) as archive:
            stored = dict(archive)
    except (OSError, ValueError, EOFError, zipfile.BadZipFile) as error:
        raise InputError(f"{path} is missing or damaged") from error
    if stored.pop("format", None) != FORMAT:
        raise InputError(f"{path} is not in this trainer's format")
    return stored
