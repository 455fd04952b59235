"""The teacher learns from its own games, round by round."""

import copy
from collections.abc import Iterator
from concurrent.futures import Executor

import torch

from kletka.games.gomoku.training.muon import Muon
from kletka.games.gomoku.training.plan import Plan, Report
from kletka.games.gomoku.training.planes import turned
from kletka.games.gomoku.training.replay import Replay
from kletka.games.gomoku.training.selfplay import SelfPlay
from kletka.games.gomoku.training.teacher import Teacher

REPEATS = 5  # how many times a sample is learned from, on average
WINDOW = 0.3  # the latest share of the samples, which are learned from
STEPS_A_VISIT = 7  # of self-play, between turns of learning; odd, so that both halves are visited


class Teaching:
    def __init__(self, plan: Plan, device: torch.device) -> None:
        self._plan, self._device = plan, device
        self._learner = Teacher(plan.blocks, plan.width).to(device)
        # The average of recent weights is steadier, so it plays the games and teaches the pupil.
        self.teacher = copy.deepcopy(self._learner)
        self._muon = Muon(self._learner.kernels)
        others = [p for p in self._learner.parameters() if p is not self._learner.kernels]
        self._adam = torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0.05, fused=True)
        self._steps = 0

    def run(self, done: int, threads: Executor) -> Iterator[Report]:
        """Goes on from `done` rounds, whose weights `teacher` has been given."""
        self._learner.load_state_dict(self.teacher.state_dict())
        plan = self._plan
        games = SelfPlay(plan.games, f"{plan.seed} {done}", self._device, threads, plan.jobs)
        replay = Replay(int(WINDOW * plan.rounds * plan.searched) + plan.games * 100)
        # A resumed run has lost its samples, and would learn a few new ones by heart.
        unused = min(done * plan.searched // 8, 40 * plan.games)
        for number in range(done + 1, plan.rounds + 1):
            progress = number / plan.rounds
            budget = round(12 + 68 * progress)
            window = int(max(WINDOW * number, min(number, 25)) * plan.searched)
            losses: list[torch.Tensor] = []
            while len(losses) * plan.batch < REPEATS * plan.searched:
                while (self._steps + 1) * plan.batch > REPEATS * (replay.added - unused):
                    for _ in range(STEPS_A_VISIT):
                        games.step(self.teacher.opinions, budget)
                    if samples := games.take_samples():
                        replay.add(*samples)
                losses.append(self._learn(replay.draw(plan.batch, window), progress))
            yield Report("teacher", number, *torch.stack(losses).mean(0).tolist())

    def _learn(self, samples: list[torch.Tensor], progress: float) -> torch.Tensor:
        self._steps += 1
        losses = self._learner.losses(*turned(samples[0], samples[1], self._steps % 8))
        self._learner.zero_grad()
        (2 * losses[0] + losses[1]).backward()
        torch.nn.utils.clip_grad_norm_(self._learner.parameters(), 2.0)
        rate = min(self._steps / 60, 1.06 - progress)
        self._muon.step(0.008 * rate, 0.08)
        self._adam.param_groups[0]["lr"] = 0.002 * rate
        self._adam.step()
        with torch.no_grad():
            share = 0.15 - 0.14 * min(1, 2 * progress)
            torch._foreach_lerp_([*self.teacher.parameters()], [*self._learner.parameters()], share)
        return losses.detach()
