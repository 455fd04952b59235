"""What a Python module finds around it, and its report to the referee when it fails."""

import binascii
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
from importlib.machinery import ModuleSpec
from itertools import chain
from typing import NoReturn

from kletka.languages.python.advice import without_advice
from kletka.messages import Message, Phrase, verbatim
from kletka.sandbox import debugger
from kletka.sandbox.backend import IS_PORTABLE

if IS_PORTABLE:
    from kletka.sandbox.portable.inside import REPLIES, REQUESTS
    from kletka.sandbox.portable.inside import serve as await_game
else:
    from kletka.sandbox.hosts.forkserver import REPLIES, REQUESTS
    from kletka.sandbox.hosts.forkserver import serve as await_game

Module = types.ModuleType

RAISED = Phrase("raised", "{text} (line {line})")
NOT_IMPORTED = Phrase(
    "not-imported",
    "{text}; a module has only the standard library, NumPy and its own files (line {line})",
)
NO_FUNCTION = Phrase("no-function", "{file}: the module defines no function {name}")
NOT_UTF8 = Phrase("not-utf8", "{text}; save the file as UTF-8")
BREAKPOINT = Phrase(
    "breakpoint", "called breakpoint(), which works only with --trust (line {line})"
)
FORBIDDEN_CALL = Phrase(
    "python-forbidden-call",
    "tried to start a process or thread, to signal one, or to use the network",
)

_REASONS: dict[type, str] = {
    MemoryError: "memory",
    RecursionError: "memory",
    PermissionError: "violation",
}


def serve(play: Callable[[Module, Iterator[str]], str | None], functions: Sequence[str]) -> None:
    """Runs a host. A child is sent a source to compile; or a bot, and `init SEED`, which loads it.

    If `play` meets the `init` of another game, it returns that line.
    """
    _prepare()
    reserve = [bytes(1 << 20)]  # to report with, once the module has used up the rest
    size = int(await_game())
    try:
        pipe = io.BufferedReader(io.FileIO(REQUESTS))
        file_name, source, compiled, modules, path, folder, trusted = marshal.loads(pipe.read(size))
        if compiled is None:
            reply_bytes(marshal.dumps(compile_source(source, file_name)))
            return
        sys.path += path
        if folder:  # of a bot that has several files
            os.chdir(folder)
            sys.path.insert(0, folder)
        sys.meta_path.append(SentModules(modules))
        linecache.cache[file_name] = (lambda: source.decode(errors="replace"),)
        held = bytearray()  # requests that came while a debugger waited for a command
        if trusted:
            _allow_debugger(file_name, debugger.Commands(pipe, REPLIES, held))
        code, requests = marshal.loads(compiled[0]), _lines(pipe, held)
        os.write(1, compiled[1])  # the compiler's warnings
        init = next(requests, None)
        try:
            while init:
                _seed(int(init.split()[1]))
                init = play(load(code, functions, folder), requests)
        except BaseException as error:
            reserve.clear()
            report(error, file_name, folder)
    finally:
        os._exit(1)


def _lines(pipe: "io.BufferedReader[io.FileIO]", held: bytearray) -> Iterator[str]:
    """Whatever has come is split at once, as a request may have many lines."""

    def batches() -> Iterator[list[str]]:
        while data := bytes(held) if held else pipe.read1(8192):
            held.clear()
            data += b"" if data.endswith(b"\n") else pipe.readline()
            yield data[:-1].decode(errors="replace").split("\n")

    return chain.from_iterable(batches())


def reply(line: str) -> None:
    sys.stdout.flush()
    os.write(REPLIES, f"{line}\n".encode(errors="replace"))


def reply_bytes(answer: bytes) -> None:
    """As `Process.ask_bytes` reads."""
    text = binascii.b2a_base64(answer, newline=False).decode()
    reply("\n".join([*(text[i : i + 4000] for i in range(0, len(text), 4000)), "."]))


class SentModules:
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
        io.FileIO(1, "w", closefd=False), errors="replace", newline="\n", line_buffering=True
    )
    sys.breakpointhook = _refuse_breakpoint
    if not IS_PORTABLE:
        signal.signal(signal.SIGSYS, _on_forbidden_call)


def _refuse_breakpoint(*arguments: object, **options: object) -> None:
    fail("crash", BREAKPOINT(line=sys._getframe(1).f_lineno))


def _allow_debugger(file_name: str, commands: debugger.Commands) -> None:
    sys.breakpointhook = sys.__breakpointhook__
    sys.stdin = io.TextIOWrapper(io.BufferedReader(commands), errors="replace")
    full_name = os.path.normcase(os.path.abspath(file_name))  # noqa: PTH100 - as pdb spells it
    linecache.cache[full_name] = linecache.cache[file_name]


def _on_forbidden_call(number: int, frame: types.FrameType | None) -> None:
    frames = traceback.extract_stack(frame)
    print(*traceback.format_list([f for f in frames if f.filename[0] not in "/<"]), sep="")
    fail("violation", FORBIDDEN_CALL())


def _seed(value: int) -> None:
    """Seeds `random`, NumPy and the first `time.time()`, which then ticks with CPU time."""
    readings: list[float] = []

    def seeded_time() -> float:
        now = time.thread_time()
        if not readings:
            readings.append(now)
        return value + (now - readings[0])

    random.seed(value)
    seed_numpy(value)
    time.time = seeded_time
    time.time_ns = lambda: int(seeded_time() * 1e9)


def seed_numpy(value: int) -> None:
    if numpy := sys.modules.get("numpy.random"):
        numpy.seed(value)
        numpy.bit_generator.randbits = random.Random(value).getrandbits  # for `default_rng()`


def fail(reason: str, message: Message) -> NoReturn:
    """Reports as `sandbox.faults.reported` reads."""
    values = (f"\t{name}={' '.join(str(v)[:500].split())}" for name, v in message.values.items())
    os.write(REPLIES, f"!{reason} {message.code}{''.join(values)}\n".encode(errors="replace"))
    os._exit(1)


def compile_source(source: bytes, file_name: str) -> types.CodeType:
    try:
        return compile(source, file_name, "exec")
    except (SyntaxError, ValueError, MemoryError, RecursionError) as error:
        traceback.print_exception(type(error), error, None)
        line = f":{error.lineno}" if isinstance(error, SyntaxError) and error.lineno else ""
        problem = getattr(error, "msg", None) or repr(error)
        text = f"{file_name}{line}: {problem}"
        is_encoding = "can't decode" in problem or "Non-UTF-8" in problem
        fail("compile", NOT_UTF8(text=text) if is_encoding else verbatim(text))


def load(code: types.CodeType, functions: Sequence[str], folder: str) -> types.ModuleType:
    module = types.ModuleType("bot")
    if folder:
        file_name = code.co_filename.rpartition("/")[2]
        module.__file__ = f"{folder}{os.sep}{file_name}"
        module.__name__ = file_name.partition(".")[0].strip("_")  # and never `__main__`
    sys.modules[module.__name__] = module
    exec(code, vars(module))
    for name in functions:
        if not callable(getattr(module, name, None)):
            fail("compile", NO_FUNCTION(file=code.co_filename, name=name))
    return module


def report(error: BaseException, file_name: str, folder: str) -> NoReturn:
    frames = traceback.extract_tb(error.__traceback__)
    own = [
        f for f in frames if f.filename == file_name or (folder and f.filename.startswith(folder))
    ]
    summary = without_advice(traceback.format_exception_only(error)[-1].strip())
    if folder and own:
        for frame in own:
            frame.filename = frame.filename.removeprefix(folder + os.sep)
        summary = f"{own[-1].filename}: {summary}"
    print("Traceback:\n", *traceback.format_list(own), summary, sep="", flush=True)
    phrase = NOT_IMPORTED if isinstance(error, ImportError) else RAISED
    message = phrase(text=summary, line=own[-1].lineno) if own else verbatim(summary)
    fail(_REASONS.get(type(error), "crash"), message)
