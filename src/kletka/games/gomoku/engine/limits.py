"""What a manager allows the engine, and how that is shared out."""

import math
from dataclasses import dataclass

from kletka.games.gomoku.engine.threads import cores

UNLIMITED_TIME = 2147483647  # the protocol's time_left for a match without a limit
MEGABYTE = 1 << 20
OWN_MEMORY = 28 * MEGABYTE  # Python, the tables of shapes, and one search
THREAD_MEMORY = 3 * MEGABYTE  # each further search, and its stack
LEAST_TABLE = MEGABYTE // 4
TABLE_A_SECOND = 32 * MEGABYTE  # ample for what one thread finds out


@dataclass
class Limits:
    """The fields are the keys of INFO. Times are in milliseconds, and 0 means no limit.

    But a `timeout_turn` of 0 asks for an instant move, unless depth or nodes are limited.
    """

    timeout_turn: int | None = None
    timeout_match: int = 0
    time_left: int | None = None
    max_memory: int = 0
    max_depth: int = 0
    max_node: int = 0
    thread_num: int = 1
    hash_size: int = 0  # Yixin-Board's limit on the table, in kilobytes

    def nodes(self) -> int:
        return self.max_node if self.max_node > 0 else 1 << 62

    def depth(self) -> int:
        return self.max_depth if self.max_depth > 0 else 1 << 30

    def seconds(self, empty_cells: int) -> tuple[float, float]:
        """When to begin no deeper search, and when to stop at once."""
        is_counted = self.max_depth > 0 or self.max_node > 0
        has_match_limit = self.time_left is not None and self.time_left < UNLIMITED_TIME
        if self.timeout_turn:
            turn = _safely(self.timeout_turn / 1000)
        elif is_counted or (self.timeout_turn is None and has_match_limit):
            turn = math.inf
        else:
            turn = 5.0 if self.timeout_turn is None else 0.0
        if self.time_left is None or not has_match_limit:
            return turn, turn
        # Every move left must be paid for, even if it is instant.
        moves_left = empty_cells // 2 + 1
        share = _safely(self.time_left / 1000 - 0.002 * moves_left) / min(moves_left + 1, 18)
        return min(turn, 0.7 * share), min(turn, 2 * share)

    def threads(self) -> int:
        """More threads than cores would keep the one that watches the clock waiting."""
        if self.thread_num <= 1:
            return 1
        wanted = min(self.thread_num, cores())
        if self.max_memory <= 0:
            return wanted
        return max(1, min(wanted, 1 + (self.max_memory - OWN_MEMORY) // 2 // THREAD_MEMORY))

    def table_bytes(self, seconds: float) -> int:
        """A power of two, or 0 if memory is too short. A table too large for the time is slower."""
        room = 1024 * MEGABYTE if self.hash_size > 0 else 256 * MEGABYTE
        if self.max_memory > 0:
            room = self.max_memory - OWN_MEMORY - (self.threads() - 1) * THREAD_MEMORY
        if room < LEAST_TABLE:
            return 0
        useful = min(TABLE_A_SECOND * seconds * self.threads(), 1024 * MEGABYTE)
        if self.hash_size > 0:
            useful = min(useful, 1024 * self.hash_size)
        if self.max_node > 0:
            useful = min(useful, 64 * self.max_node)
        return 1 << int(min(room, max(useful, LEAST_TABLE))).bit_length() - 1


def _safely(seconds: float) -> float:
    """Leaves time for the pipe, and for a busy machine to get round to us."""
    return max(0.0, seconds / 4, 0.98 * seconds - 0.035)
