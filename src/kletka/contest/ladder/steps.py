"""How `serve` and the other commands move the ladders on."""

import time
from collections.abc import Callable

from kletka.contest.ladder.field import has_work, may_play
from kletka.contest.ladder.table import ladder_problems
from kletka.contest.locks import lock


def play_waiting(jobs: int, is_enough: Callable[[], bool] = lambda: False) -> bool:
    """Returns whether there was work, and no other process was doing it."""
    with lock("ladder", wait=False) as is_held:
        if not (is_held and any(map(has_work, ladder_problems()))):
            return False
        from kletka.contest.ladder.running import run_ladders  # NumPy is slow to import

        run_ladders([p for p in ladder_problems() if may_play(p)], jobs, is_enough)
        return True


def play_until(jobs: int, is_enough: Callable[[], bool] = lambda: False) -> None:
    """Or until no game waits. While a running `serve` plays them, it waits for that."""
    while not is_enough() and any(map(has_work, ladder_problems())):
        if not play_waiting(jobs, is_enough):
            time.sleep(0.2)
