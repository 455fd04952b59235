"""The `kletka` command: finds the subcommand, and imports that one alone.

A subcommand is a module with `configure(parser)` and `run(args) -> int`; its docstring is its help.
One whose output is all that it does sets `IS_FILTER`, and ends when its reader leaves. The others
go on to the end, where their status tells the result.
"""

import os
import sys
from importlib import import_module

from kletka.cli.streams import ReaderLeft, prepared, stop_with_reader
from kletka.errors import InputError, MachineError
from kletka.translation import follow_terminal, translate_argparse
from kletka.translation import gettext as _

# Each command's module, and its line of help. A bundled game adds its own.
_COMMANDS = {
    "tournament": ("tournaments.run", "play a round robin of any game, and print the standings"),
    "games": ("tournaments.games", "a tournament's stored games, as JSON Lines"),
    "replay": ("tournaments.replay", "one stored game"),
    "report": ("tournaments.report", "a tournament as one HTML file, with replays; or as CSV"),
    "starter": ("starter", "a game's statement, or a first bot for it"),
    "languages": ("languages", "the programming languages, and what to install for each"),
    "doctor": ("doctor", "check this machine, and say how to mend what it lacks"),
    "home-tester": ("home_tester", "one file that tests a bot on any computer, without kletka"),
    "check": ("check", "test a bot before sending it, or a game's file"),
    "play": ("play", "play and analyse in the browser"),
    "judge": ("judge", "judge a solution on a problem's hidden tests, or check the problem"),
    "contest init": ("contests.init", "write a new contest"),
    "contest serve": ("contests.serve", "run a contest: its site, judging, mail and results"),
    "contest mail": ("contests.mail", "take letters from .eml files"),
    "contest close": ("contests.close", "close a contest now, and mail the results"),
    "contest ladder": ("contests.ladder", "play the ladder's waiting games, and print it"),
    "contest similar": ("contests.similar", "entries that look alike"),
    "contest export": ("contests.export", "every source with an index, and the results for Excel"),
    "contest password": ("contests.password", "give the organiser or an entrant a new password"),
}


def commands() -> dict[str, tuple[str, str]]:
    found = {name: (f"{__name__}.{module}", line) for name, (module, line) in _COMMANDS.items()}
    (games,) = import_module("kletka.games").__path__
    for game in sorted(os.listdir(games)):  # noqa: PTH208 - pathlib is slow to import
        if os.access(f"{games}/{game}/commands", os.F_OK):
            package = f"kletka.games.{game}.commands"
            for name, line in import_module(package).COMMANDS.items():
                found[f"{game} {name}"] = f"{package}.{name}", line
    return found


def main(argv: list[str] | None = None) -> int:
    # On matrices of our sizes more threads gain little, and on a busy machine they spin for long.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    follow_terminal()
    words = sys.argv[1:] if argv is None else argv
    sys.stdout, sys.stderr = prepared(sys.stdout), prepared(sys.stderr)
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
        return _complain(_("this is a fault of kletka itself; please report it"), 3)
    finally:
        _drop_unwritable_output()
    return status


def _drop_unwritable_output() -> None:
    """Or Python would try it again at exit, complain, and change the exit status."""
    try:
        sys.stdout.flush()
    except (OSError, ReaderLeft):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _dispatch(words: list[str]) -> int:
    for command, (module_name, _line) in commands().items():
        path = command.split()
        if words[: len(path)] == path:
            if path[0] == "contest":
                import_module("kletka.sandbox.backend").require_linux()
            module = import_module(module_name)
            if getattr(module, "IS_FILTER", False):
                stop_with_reader(sys.stdout)
            argparse = import_module("argparse")  # the list of commands is quicker without it
            translate_argparse()
            parser = argparse.ArgumentParser(
                prog=f"kletka {command}",
                description=_(str(module.__doc__).strip()),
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
    known = commands()
    group = [command for command in known if command.split()[:1] == words[:1]]
    rest = words[1:] if group else words
    listing = "\n".join(f"  {command:<23}{_(known[command][1])}" for command in group or known)
    usage = _("usage: kletka COMMAND [--help]") + f"\n\n{listing}"
    if rest[:1] in (["-h"], ["--help"], ["help"]):
        print(usage)
        return 0
    problem = _("no command {name}").format(name=repr(rest[0])) if rest else _("name a command")
    raise InputError(f"{problem}\n{usage}")


def _complain(problem: object, status: int) -> int:
    from kletka.text import printable

    print(f"kletka: {printable(str(problem))}", file=sys.stderr)
    return status
