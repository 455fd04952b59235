"""Find a forced win or loss for the side to move, and prove it.

With --plies alone the answer is exact. With --time it looks for deep wins, and shortens them while
time lasts. With neither it takes up to 10 seconds. Ctrl-C prints what is proved so far.
"""

import json
import os
import signal
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from threading import Event

from kletka.errors import InputError
from kletka.games.gomoku.commands.input import Batch, Text, add_positions, add_rule, add_size
from kletka.games.gomoku.commands.status import status_line
from kletka.games.gomoku.engine.threads import cores
from kletka.games.gomoku.formats.movelist import name_of
from kletka.games.gomoku.main_line import read_main_line
from kletka.games.gomoku.position import Position
from kletka.games.gomoku.proof_file import write_proof
from kletka.games.gomoku.solver.results import (
    Decided,
    Loss,
    Neither,
    Progress,
    Result,
    Unknown,
    Win,
)
from kletka.games.gomoku.solver.schedule import Limits, solve_within
from kletka.translation import gettext as _

RESULT_NAMES = {Win: "win", Loss: "loss", Neither: "none", Unknown: "unknown"}

IS_FILTER = True


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add_positions(parser)
    add_rule(parser)
    add_size(parser)
    add("--plies", type=int, metavar="N", help=_("look this far, counting both sides' moves"))
    add("--time", type=seconds, metavar="SECONDS", help=_("for each position"))
    add("--first", action="store_true", help=_("stop at the first proof, without shortening it"))
    add("--threads", type=int, metavar="N", help=_("default: 1, or every core with --resume"))
    add("--memory", type=int, default=1024, metavar="MB", help=_("for the search (default: 1024)"))
    add(
        "--proof",
        type=Path,
        metavar="FILE",
        help=_("write a proof for `kletka gomoku verify`; a .xz name compresses it"),
    )
    add(
        "--resume",
        type=Path,
        metavar="FILE",
        help=_("keep the search in this file, and go on from it"),
    )
    add("--cluster", metavar="ADDRESS", help=_("also search on the workers of this Dask scheduler"))
    add("--json", action="store_true", help=_("one JSON object a position"))


def seconds(text: str) -> float:
    """Unlike a game's time, it may be days."""
    return float(text.replace(",", "."))


def run(args: Namespace) -> int:
    threads = args.threads
    if threads is None:
        threads = min(cores(), 256) if args.resume else 1
    limits = Limits(args.plies, args.time, threads, args.memory, not args.first, args.resume)
    batch = Batch(args.position, args.size)
    texts = list(batch) if args.proof or args.resume else batch
    if isinstance(texts, list):
        _check_paths(args, len(texts), batch.files)
    with _with_cluster(limits, args.cluster) as shared:
        return _answer_each(texts, batch, shared, args)


@contextmanager
def _with_cluster(limits: Limits, address: str | None) -> Iterator[Limits]:
    if address is None:
        yield limits
        return
    if limits.plies is not None:
        raise InputError(_("--cluster can't share a search within --plies; give --time instead"))
    from kletka.arena import cluster
    from kletka.games.gomoku.solver.best_first.remote import RemoteWorkers

    with cluster.join(address) as executor:
        yield replace(limits, cluster=RemoteWorkers(executor, executor.jobs))


def _answer_each(texts: Iterable[Text], batch: Batch, limits: Limits, args: Namespace) -> int:
    draws = not args.json and (sys.stdout.isatty() or not batch.files)
    for place, text in texts:
        with first_interrupt() as interrupted, batch.carrying_on(place):
            position = read_main_line(place, text, args.rule, args.size)
            result = _solve(position, limits, args.proof is not None, interrupted.is_set)
            # Before the answer, as `head` may end the command in the middle of that.
            if args.proof:
                _write_proof(result, args.proof)
            print(_as_json(position, result) if args.json else _in_words(position, result))
            if draws:
                print(position.diagram(result.line if isinstance(result, Decided) else ()))
        if interrupted.is_set():
            return 130
    return batch.status


def _solve(position: Position, limits: Limits, proof: bool, stop: Callable[[], bool]) -> Result:
    with status_line() as show:
        return solve_within(position, limits, proof, lambda progress: show(_status(progress)), stop)


@contextmanager
def first_interrupt() -> Iterator[Event]:
    """The first Ctrl-C only sets the event."""
    interrupted = Event()

    def note(*_: object) -> None:
        interrupted.set()
        signal.signal(signal.SIGINT, signal.default_int_handler)

    usual = signal.signal(signal.SIGINT, note)
    try:
        yield interrupted
    finally:
        signal.signal(signal.SIGINT, usual)


def _status(progress: Progress) -> str:
    status = f"{progress.seconds:.0f} s, {progress.nodes:,} nodes: "
    if progress.found:
        status += f"{'win' if progress.found % 2 else 'loss'} in {progress.found} plies, "
    if progress.defences:
        after = f" to {progress.move}" if progress.move else ""
        status += f"{progress.answered} of {progress.defences} defences{after} refuted, "
    return f"{status}nothing within {progress.ruled_out}"


def _in_words(position: Position, result: Result) -> str:
    start = f"{position.pos() or '-'} {RESULT_NAMES[type(result)]}"
    if isinstance(result, Decided):
        length = f"{'' if result.shortest else 'at most '}{_plies(result.plies)}"
        return f"{start} for {position.turn} in {length}: {' '.join(map(name_of, result.line))}"
    if position.is_over():
        return f"{start}: {position.ending()}"
    within = "" if result.plies is None else f" within {_plies(result.plies)}"
    return f"{start}: no forced win or loss{within}"


def _plies(count: int) -> str:
    return "1 ply" if count == 1 else f"{count} plies"


def _as_json(position: Position, result: Result) -> str:
    decided = result if isinstance(result, Decided) else None
    return json.dumps(
        {
            "position": position.pos(),
            "result": RESULT_NAMES[type(result)],
            "plies": decided and decided.plies,
            "shortest": bool(decided and decided.shortest),
            "move": decided and name_of(decided.move),
            "line": [name_of(move) for move in decided.line] if decided else [],
        }
    )


def _check_paths(args: Namespace, positions: int, sources: Sequence[str]) -> None:
    """Refuses before the search, which may be long."""
    taken = {Path(source).resolve(): _("the position") for source in sources}
    for option, path, content in [
        ("--resume", args.resume, _("the search")),
        ("--proof", args.proof, _("the proof")),
    ]:
        if path is None:
            continue
        if positions > 1:
            raise InputError(
                _("{option} takes one position, but there are {positions}").format(
                    option=option, positions=positions
                )
            )
        if path == Path("-"):
            raise InputError(
                _("{option} takes the name of a file, as standard output has the answer").format(
                    option=option
                )
            )
        if held := taken.get(path.resolve()):
            raise InputError(
                _("{path} holds {held}; name another file for {content}").format(
                    path=path, held=held, content=content
                )
            )
        if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
            raise InputError(
                _("{path}: can't write {content} there").format(path=path, content=content)
            )
        taken[path.resolve()] = content


def _write_proof(result: Result, path: Path) -> None:
    if isinstance(result, Decided) and result.proof:
        write_proof(result.proof, path)
    else:
        print(
            _("kletka: no win or loss was proved, so {path} is not written").format(path=path),
            file=sys.stderr,
        )
