"""What a Python module finds around it, and its report to the referee when it fails."""

import io
import linecache
import marshal
import os
import random
import signal
import site
import sys
import time
import traceback
import types
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib.machinery import ModuleSpec
from typing import NoReturn

from kletka.messages import Message, Phrase, verbatim
from kletka.sandbox.hosts import forkserver
from kletka.sandbox.hosts.forkserver import REPLIES, REQUESTS

Module = types.ModuleType

RAISED = Phrase("raised", "{text} (line {line})")
NOT_IMPORTED = Phrase(
    "not-imported", "{text}; a module has only the standard library (line {line})"
)
NO_FUNCTION = Phrase("no-function", "{file}: the module defines no function {name}")
NOT_UTF8 = Phrase("not-utf8", "{text}; save the file as UTF-8")
FORBIDDEN_CALL = Phrase(
    "python-forbidden-call",
    "tried to start a process or thread, to signal one, or to use the network",
)

_REASONS: dict[type, str] = {
    MemoryError: "memory",
    RecursionError: "memory",
    PermissionError: "violation",
}


def serve(play: Callable[[Module, Iterator[str]], None], functions: Sequence[str]) -> None:
    """Runs a host. A child is sent its bot, and then `compile`, or `init SEED`, which loads it."""

    def run(size: bytes) -> None:
        pipe = open(REQUESTS, "rb")  # noqa: PTH123, SIM115
        file_name, source, modules, path = marshal.loads(pipe.read(int(size)))
        code = _compile(source, file_name)
        requests = (line[:-1].decode(errors="replace") for line in pipe)
        if (first := next(requests)) == "compile":
            reply("compiled")
            return
        _seed(int(first.split()[1]))
        sys.path += path
        sys.meta_path.append(_SentModules(modules))
        with _reporting_faults(file_name):
            play(_load(code, functions), requests)

    _prepare()
    forkserver.serve(run)


def reply(line: str) -> None:
    sys.stdout.flush()
    os.write(REPLIES, f"{line}\n".encode(errors="replace"))


class _SentModules:
    """Imports the modules that came with the bot, as it can read no file of its own."""

    def __init__(self, sources: Mapping[str, bytes]) -> None:
        self._sources = sources

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in self._sources else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: Module) -> None:
        name = module.__name__
        exec(compile(self._sources[name], f"{name}.py", "exec"), vars(module))


def _prepare() -> None:
    site.setquit()
    # What was printed must survive a crash.
    sys.stdout = sys.stderr = io.TextIOWrapper(
        io.FileIO(1, "w", closefd=False), errors="replace", line_buffering=True
    )
    signal.signal(signal.SIGSYS, _on_forbidden_call)


def _on_forbidden_call(number: int, frame: types.FrameType | None) -> None:
    frames = traceback.extract_stack(frame)
    print(*traceback.format_list([f for f in frames if f.filename[0] not in "/<"]), sep="")
    fail("violation", FORBIDDEN_CALL())


def _seed(value: int) -> None:
    """Seeds `random` and the first `time.time()`, which then ticks with CPU time."""
    readings: list[float] = []

    def seeded_time() -> float:
        now = time.thread_time()
        if not readings:
            readings.append(now)
        return value + (now - readings[0])

    random.seed(value)
    time.time = seeded_time
    time.time_ns = lambda: int(seeded_time() * 1e9)


def fail(reason: str, message: Message) -> NoReturn:
    """Reports as `sandbox.faults.reported` reads."""
    values = (f"\t{name}={' '.join(str(v)[:500].split())}" for name, v in message.values.items())
    os.write(REPLIES, f"!{reason} {message.code}{''.join(values)}\n".encode(errors="replace"))
    os._exit(1)


def _compile(source: bytes, file_name: str) -> types.CodeType:
    lines = source.decode(errors="replace").splitlines(keepends=True)
    linecache.cache[file_name] = (len(source), None, lines, file_name)
    try:
        return compile(source, file_name, "exec")
    except (SyntaxError, ValueError, MemoryError, RecursionError) as error:
        traceback.print_exception(type(error), error, None)
        line = f":{error.lineno}" if isinstance(error, SyntaxError) and error.lineno else ""
        problem = getattr(error, "msg", None) or repr(error)
        text = f"{file_name}{line}: {problem}"
        fail("compile", NOT_UTF8(text=text) if "can't decode" in problem else verbatim(text))


def _load(code: types.CodeType, functions: Sequence[str]) -> types.ModuleType:
    module = sys.modules["bot"] = types.ModuleType("bot")
    exec(code, vars(module))
    for name in functions:
        if not callable(getattr(module, name, None)):
            fail("compile", NO_FUNCTION(file=code.co_filename, name=name))
    return module


@contextmanager
def _reporting_faults(file_name: str) -> Iterator[None]:
    reserve = bytes(1 << 20)  # to report with, once the module has used up the rest
    try:
        yield
    except BaseException as error:
        del reserve
        reason = _REASONS.get(type(error), "crash")
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if frame.filename == file_name]
        summary = traceback.format_exception_only(error)[-1].strip()
        print("Traceback:\n", *traceback.format_list(own), summary, sep="", flush=True)
        phrase = NOT_IMPORTED if isinstance(error, ImportError) else RAISED
        fail(reason, phrase(text=summary, line=own[-1].lineno) if own else verbatim(summary))
