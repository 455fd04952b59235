"""The pupil learns to say what the teacher says, in positions that searches come to."""

from collections.abc import Iterator
from concurrent.futures import Executor

import torch

from kletka.games.gomoku.training.plan import Plan, Report
from kletka.games.gomoku.training.planes import FLAGS
from kletka.games.gomoku.training.pupil import Pupil
from kletka.games.gomoku.training.replay import Replay
from kletka.games.gomoku.training.selfplay import SelfPlay
from kletka.games.gomoku.training.teacher import Teacher

REPEATS = 3  # how many times a sample is learned from, on average
WINDOW = 4000  # steps of self-play, whose positions are learned from
# Every position that the teacher judges is a sample. Short searches and many poor moves make them
# as varied as those of the engine's search.
BUDGET, STRAYS = 8, 0.07
RATE = 0.006


def distil(
    teacher: Teacher, pupil: Pupil, plan: Plan, done: int, threads: Executor
) -> Iterator[Report]:
    """Goes on from `done` rounds."""
    device, batch = teacher.kernels.device, plan.games // 2
    games = SelfPlay(plan.games, f"{plan.seed} pupil {done}", device, threads, plan.jobs)
    replay = Replay(WINDOW * batch)
    adam = torch.optim.AdamW(pupil.parameters(), betas=(0.9, 0.98), weight_decay=0.02, fused=True)

    def label() -> None:
        planes, opinions = games.step(teacher.opinions, BUDGET, STRAYS)
        replay.add(planes[..., FLAGS], opinions.half())

    for _ in range(plan.head_start):
        label()
    for number in range(done, plan.rounds):
        losses = []
        for step in range(number * plan.lessons, (number + 1) * plan.lessons):
            if step % REPEATS == 0:
                label()
            warmth = (step + 1 - done * plan.lessons) / 100
            left = 1 - step / (plan.rounds * plan.lessons)
            adam.param_groups[0]["lr"] = RATE * min(warmth, 1, 1.25 * left)
            found = pupil.losses(*replay.draw(batch, WINDOW * batch))
            pupil.zero_grad()
            (10 * found[0] + found[1:].mean()).backward()
            torch.nn.utils.clip_grad_norm_(pupil.parameters(), 1.0)
            adam.step()
            losses.append(found.detach())
        yield Report("pupil", number + 1, *torch.stack(losses).mean(0).tolist()[:2])
