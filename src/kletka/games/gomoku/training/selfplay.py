"""Runs the games: threads search the trees of one half while the teacher judges the other half."""

from collections.abc import Callable
from concurrent.futures import Executor, Future
from random import Random

import torch
from torch import Tensor

from kletka.games.gomoku.rules import Rule
from kletka.games.gomoku.training.games import Game, Games
from kletka.games.gomoku.training.planes import AREA, OPINION, SIDE

RULE_SHARES = {Rule.FREESTYLE: 45, Rule.STANDARD: 20, Rule.RENJU: 35}
SMALL_BOARDS = 0.06

Judge = Callable[[Tensor], Tensor]


class SelfPlay:
    """The seed alone decides the games, whatever the number of threads."""

    def __init__(
        self, games: int, seed: str, device: torch.device, threads: Executor, jobs: int
    ) -> None:
        self._device, self._threads = device, threads
        self._halves = [_Half(games // 2, Random(f"{seed} {i}"), device, jobs) for i in (0, 1)]

    def step(self, judge: Judge, budget: int, strays: float = 0) -> tuple[Tensor, Tensor]:
        """Judges one position from each game of one half. Returns their planes and opinions."""
        self._halves.reverse()
        half = self._halves[0]
        half.wait()
        planes = half.planes.to(self._device, non_blocking=True, copy=True)
        opinions = judge(planes)
        half.opinions.copy_(opinions, non_blocking=True)
        arrived = torch.cuda.Event() if planes.is_cuda else None
        if arrived is not None:
            arrived.record()

        def advance(games: Games) -> None:
            if arrived is not None:
                arrived.synchronize()
            games.advance(budget, strays)

        half.running = [self._threads.submit(advance, games) for games in half.shares]
        return planes, opinions

    def take_samples(self) -> tuple[Tensor, Tensor] | None:
        """The planes and targets from the games that have ended in the half that is judged next."""
        half = self._halves[1]
        half.wait()
        planes, targets = zip(*(games.take_samples() for games in half.shares), strict=True)
        if not any(planes):
            return None
        return (
            self._send(bytearray().join(planes), torch.uint8).view(-1, AREA, 5),
            self._send(bytearray().join(targets), torch.float32).view(-1, OPINION),
        )

    def _send(self, content: bytearray, kind: torch.dtype) -> Tensor:
        tensor = torch.frombuffer(content, dtype=kind)
        if self._device.type == "cuda":
            tensor = tensor.pin_memory()  # or the copy would wait for all that the GPU has queued
        return tensor.to(self._device, non_blocking=True)


class _Half:
    def __init__(self, count: int, random: Random, device: torch.device, jobs: int) -> None:
        pinned = device.type == "cuda"
        self.planes = torch.zeros(count, AREA, 5, dtype=torch.uint8, pin_memory=pinned)
        self.opinions = torch.zeros(count, OPINION, pin_memory=pinned)
        self.running: list[Future[None]] = []
        games = [_new_game(random) for _ in range(count)]
        each = -(-count // jobs)
        self.shares = [
            Games(games[rows], self.planes[rows].numpy(), self.opinions[rows].numpy())
            for rows in (slice(start, start + each) for start in range(0, count, each))
        ]

    def wait(self) -> None:
        while self.running:
            self.running.pop().result()


def _new_game(random: Random) -> Game:
    size = random.randrange(6, SIDE) if random.random() < SMALL_BOARDS else SIDE
    (rule,) = random.choices(list(RULE_SHARES), list(RULE_SHARES.values()))
    return Game(size, rule.value, random.getrandbits(64))
