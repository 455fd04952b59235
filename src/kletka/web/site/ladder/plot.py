"""Some bots' ratings over time, laid out for plot.html. Places are in percent of the plot."""

import math
from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import lru_cache

from django.utils import formats, timezone

from kletka.contest.ladder.table import LadderRow
from kletka.contest.models import Ladder, LadderMoment

_STEPS = (10, 20, 50, 100, 200, 500, 1000, 2000)
_Moment = tuple[datetime, dict[str, int]]


def plot(ladder: Ladder, rows: Sequence[LadderRow], nick: str) -> dict[str, object] | None:
    rated = [row for row in rows if row.rank and row.games]
    last = LadderMoment.objects.filter(ladder=ladder).values_list("pk", flat=True).last()
    if not (rated and last):
        return None
    moments = [*_moments(ladder.pk, last), (ladder.updated_at, {r.bot: r.elo for r in rated})]
    lines = {r.bot: [(at, elos[r.bot]) for at, elos in moments if r.bot in elos] for r in rated}
    end = max(at for at, _ in moments)
    start = min(end - timedelta(minutes=1), *(line[0][0] for line in lines.values()))
    ticks = _ticks([elo for line in lines.values() for _, elo in line])

    def x(at: datetime) -> str:
        return f"{100 * ((at - start) / (end - start)):.2f}"

    def y(elo: int) -> str:
        return f"{100 * (ticks[-1] - elo) / (ticks[-1] - ticks[0]):.2f}"

    def path(line: list[tuple[datetime, int]]) -> str:
        """A rating holds until the next moment."""
        steps = "".join(f"H{x(at)}V{y(elo)}" for at, elo in line[1:])
        return f"M{x(line[0][0])} {y(line[0][1])}{steps}H100"

    spelling = "j M, H:i" if end - start > timedelta(hours=12) else "H:i"
    return {
        "lines": [
            {"name": name, "path": path(line), "end": y(line[-1][1]), "is_own": name == nick}
            for name, line in lines.items()
        ],
        "ticks": [(y(elo), f"{elo:+}".replace("-", "−") if elo else "0") for elo in ticks],
        "times": [formats.date_format(timezone.localtime(at), spelling) for at in (start, end)],
    }


@lru_cache(maxsize=8)
def _moments(ladder: int, last: int) -> list[_Moment]:
    moments = LadderMoment.objects.filter(ladder=ladder, pk__lte=last).order_by("pk")
    return list(moments.values_list("at", "ratings"))


def _ticks(ratings: Sequence[int]) -> range:
    low, high = min(ratings) - 1, max(ratings) + 1
    step = next((step for step in _STEPS if high - low <= 5 * step), _STEPS[-1])
    return range(math.floor(low / step) * step, math.ceil(high / step) * step + 1, step)
