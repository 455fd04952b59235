"""The engine's threads, which a manager's limits may allow little memory, or not allow at all."""

import os
import sys
import threading
from collections.abc import Callable

STACK = 1 << 20  # bytes


def cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def start_thread(work: Callable[..., object], *arguments: object) -> threading.Thread | None:
    """Returns None if the system allows no more threads."""
    thread = threading.Thread(target=work, args=arguments, daemon=True)
    usual = threading.stack_size(STACK)
    try:
        thread.start()
    except RuntimeError:
        return None
    finally:
        threading.stack_size(usual)
    return thread
