"""The ratings over time, for the plot. It keeps a fixed number of moments, evenly spread."""

from collections.abc import Sequence
from datetime import timedelta

from django.utils import timezone

from kletka.contest.ladder.table import LadderRow
from kletka.contest.models import Ladder, LadderMoment

_MOMENTS = 100
_LEAST_GAP = timedelta(seconds=15)


def note(ladder: Ladder, rows: Sequence[LadderRow], *, is_final: bool) -> None:
    """`is_final` says that the ratings won't change until a new entry comes."""
    moments, now = LadderMoment.objects.filter(ladder=ladder), timezone.now()
    times = list(moments.order_by("pk").values_list("pk", "at"))
    ratings = {row.bot: row.elo for row in rows if row.rank and row.games}
    if not ratings or (times and now - times[-1][1] < _LEAST_GAP and not is_final):
        return
    LadderMoment.objects.create(ladder=ladder, at=now, ratings=ratings)
    if len(times) >= _MOMENTS:
        gaps = zip(times, times[1:], times[2:], strict=False)
        _, crowded = min((after[1] - before[1], own[0]) for before, own, after in gaps)
        moments.filter(pk=crowded).delete()
