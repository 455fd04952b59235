"""The options that set up a Gomoku game."""

from kletka.games.gomoku.rules import Rule
from kletka.options import (
    REUSE,
    SOURCE_SIZE,
    Option,
    integer,
    one_of,
    seconds,
    seconds_or_zero,
    whole_number,
)

OPTIONS = (
    Option("rule", one_of(*Rule), "freestyle (the default), standard or renju", "RULE"),
    Option("size", integer, "from 5 to 22 (default: 15)"),
    Option(
        "time",
        seconds,
        "wall time for each engine in each game (default: 10, or none with --move-time)",
        "SECONDS",
    ),
    Option("move-time", seconds, "wall time for each move", "SECONDS"),
    Option("increment", seconds_or_zero, "added to --time for each move", "SECONDS"),
    Option(
        "tolerance",
        seconds_or_zero,
        "how late an engine may be without losing (default: 1)",
        "SECONDS",
    ),
    Option("memory", whole_number(1 << 20), "for each engine (default: 350)", "MB"),
    SOURCE_SIZE,
    Option("threads", whole_number(64), "cores for each engine"),
    Option(
        "option",
        str,
        "sends INFO KEY VALUE to one engine, or to all; may be repeated",
        "[NAME:]KEY=VALUE",
        repeats=True,
    ),
    Option("openings", str, "builtin:balanced, or positions; each gets both colours", "FILE"),
    Option("swap2", None, "the engines set the opening and choose colours, by the Swap2 rule"),
    Option("draw-after", whole_number(1000), "a game is a draw once it has this many moves"),
    REUSE,
)
