"""How an entry's verdict and score become points in the standings."""

from collections.abc import Iterable
from dataclasses import dataclass

from kletka.contest.models import EntryStatus

_USUAL_POINTS = 100


@dataclass(frozen=True)
class Scoring:
    points: float | None = None  # from contest.toml; the rest is from the package
    is_scored: bool = False
    minimizes: bool = False
    full_score: float | None = None  # if a higher one is better, and there is a highest

    @property
    def full_points(self) -> float | None:
        """Nothing if there is no bound."""
        is_score_itself = self.is_scored and not self.minimizes
        return self.points or (self.full_score if is_score_itself else _USUAL_POINTS)

    def is_partial(self, score: float | None) -> bool:
        return score is not None and self.full_score is not None and score < self.full_score

    def best_of(self, entries: Iterable[tuple[str, float | None]]) -> float:
        """The score that earns the full points, given everyone's verdicts and scores."""
        scores = [s for verdict, s in entries if s is not None and self._counts(verdict)]
        return self.full_score or (min if self.minimizes else max)(scores, default=0)

    def points_for(self, verdict: str, score: float | None, best: float) -> float:
        if not self._counts(verdict):
            return 0
        full = self.full_points or best
        if score is None or not self.is_scored:
            return full if verdict == EntryStatus.ACCEPTED else 0
        if self.minimizes:
            return full if score <= best else full * best / score if best > 0 else 0
        return score if self.points is None else full * score / best if best > 0 else 0

    def _counts(self, verdict: str) -> bool:
        return verdict == EntryStatus.ACCEPTED or not self.minimizes
