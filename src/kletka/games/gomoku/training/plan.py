"""The size of a run of training, and what it reports."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Plan:
    """The defaults made the shipped weights."""

    rounds: int = 380  # of the teacher, and then of the pupil
    seed: int = 0
    jobs: int = 1  # threads that search
    games: int = 8192  # in play at once
    blocks: int = 12  # of the teacher
    width: int = 64
    searched: int = 10240  # the teacher's new samples in a round
    batch: int = 2048
    lessons: int = 53  # the pupil's steps in a round
    head_start: int = 600  # steps of self-play before the first of them

    def scaled(self, share: float) -> "Plan":
        """The same steps, with fewer games and samples in each."""
        games, batch = (max(4, 2 * round(share * size / 2)) for size in (self.games, self.batch))
        return replace(self, games=games, batch=batch, searched=self.searched * batch // self.batch)


@dataclass(frozen=True)
class Report:
    network: str
    round: int
    value_loss: float
    policy_loss: float
