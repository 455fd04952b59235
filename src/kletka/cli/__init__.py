"""The `kletka` command: finds the subcommand, and imports that one alone.

A subcommand is a module with `configure(parser)` and `run(args) -> int`; its docstring is its help.
"""

import os
import sys
from importlib import import_module

from kletka.cli.streams import ReaderLeft, prepared
from kletka.errors import InputError, MachineError

COMMANDS = {
    "tournament battleship": "play a round robin and print the standings",
    "tournament gomoku": "the same for Gomoku, with any Gomocup engine",
    "games": "a tournament's stored games, as JSON Lines",
    "replay": "one stored game",
    "report": "a tournament as one HTML file, with replays; or as CSV",
    "check": "test a bot before sending it",
    "battleship check": "is this fleet legal, and if not, why",
    "battleship odds": "exact odds of a deck on each cell, and the shot to take",
    "battleship fleet": "draw legal fleets, all equally likely",
    "battleship export": "a built-in bot as a contest module",
    "gomoku solve": "find a forced win or loss, and prove it",
    "gomoku verify": "check a proof",
    "gomoku forbidden": "the cells that Renju forbids to black",
    "gomoku convert": "write positions as move lists, SGF or .psq",
    "gomoku three": "who wins within three moves (HDU 3683)",
    "play": "play and analyse both games in the browser",
    "judge": "judge a solution on a problem's hidden tests",
    "contest init": "write a new contest",
    "contest serve": "run a contest: its site, judging, mail and results",
    "contest mail": "take letters from .eml files",
    "contest close": "close a contest now, and mail the results",
    "contest password": "give the organiser or an entrant a new password",
}
# Their output is all that they do, so they end when its reader leaves. The others go on to the end,
# where their status tells the result.
_FILTERS = ("games", "battleship fleet", "gomoku solve", "gomoku forbidden", "gomoku convert")


def main(argv: list[str] | None = None) -> int:
    # On matrices of our sizes more threads gain little, and on a busy machine they spin for long.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    words = sys.argv[1:] if argv is None else argv
    is_filter = any(words[: len(path)] == path for path in map(str.split, _FILTERS))
    sys.stdout = prepared(sys.stdout, stops=is_filter)
    sys.stderr = prepared(sys.stderr, stops=False)
    try:
        status = _dispatch(words)
        sys.stdout.flush()
    except InputError as error:
        return _complain(error, 2)
    except ReaderLeft:
        return 0
    except (MachineError, OSError) as error:
        return _complain(error, 3)
    except KeyboardInterrupt:
        return 130
    except Exception:
        sys.excepthook(*sys.exc_info())
        return _complain("this is a fault of kletka itself; please report it", 3)
    finally:
        _drop_unwritable_output()
    return status


def _drop_unwritable_output() -> None:
    """Or Python would try it again at exit, complain, and change the exit status."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _dispatch(words: list[str]) -> int:
    for command in COMMANDS:
        path = command.split()
        if words[: len(path)] == path:
            module = import_module(f"{__name__}.{'_'.join(path)}")
            argparse = import_module("argparse")  # the list of commands is quicker without it
            parser = argparse.ArgumentParser(
                prog=f"kletka {command}",
                description=module.__doc__,
                formatter_class=argparse.RawDescriptionHelpFormatter,
                allow_abbrev=False,
            )
            parser.set_defaults(words=words)
            module.configure(parser)
            return int(module.run(parser.parse_intermixed_args(_options(words[len(path) :]))))
    return _list_commands(words)


def _options(words: list[str]) -> list[str]:
    """Joins `--sprt -5,5` into one word, or argparse would take its value for an option."""
    joined: list[str] = []
    for word in words:
        if joined[-1:] == ["--sprt"]:
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined


def _list_commands(words: list[str]) -> int:
    if words == ["--version"]:
        print("kletka", import_module("importlib.metadata").version("kletka"))
        return 0
    group = [command for command in COMMANDS if command.split()[:1] == words[:1]]
    rest = words[1:] if group else words
    listing = "\n".join(f"  {command:<23}{COMMANDS[command]}" for command in group or COMMANDS)
    usage = f"usage: kletka COMMAND [--help]\n\n{listing}"
    if rest[:1] in (["-h"], ["--help"], ["help"]):
        print(usage)
        return 0
    problem = f"no command {rest[0]!r}" if rest else "name a command"
    raise InputError(f"{problem}\n{usage}")


def _complain(problem: object, status: int) -> int:
    from kletka.text import printable

    print(f"kletka: {printable(str(problem))}", file=sys.stderr)
    return status
