# cython: annotation_typing=False, infer_types=True
# distutils: language = c++
"""`prebuilt_bots.h` as a host for the portable back end."""

import os
import sys
import time

from cython.cimports.kletka.games.battleship.prebuilt_calls import play_builtin


def serve() -> None:
    """Plays one game as the bot that the payload names; see `sandbox/portable/inside.py`."""
    os.write(1, b"%f\n+\n" % time.process_time())
    play_builtin(sys.stdin.buffer.raw.readline().strip())  # type: ignore[union-attr]
