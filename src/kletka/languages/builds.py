"""Runs any language's compiler, confined, and keeps what it builds in the cache."""

import hashlib
import os
import pickle
import re
import shutil
import signal
import sys
import tempfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from kletka.cache import SIZE_LIMIT, cache_folder, prune, use
from kletka.errors import MachineError
from kletka.languages.compile_error import CompileError
from kletka.messages import Message, Phrase
from kletka.sandbox import policy
from kletka.sandbox.backend import IS_PORTABLE
from kletka.sandbox.policy import GB, KB, MB, Policy
from kletka.sandbox.signals import SIGXCPU, SIGXFSZ
from kletka.sandbox.streams import read_at

if IS_PORTABLE:
    from kletka.sandbox.portable.batch import run_step
else:
    from kletka.sandbox.build_step import run_step

MESSAGE_LIMIT = 32 * KB
PRODUCT = "product"  # the file or folder that a compilation leaves

_FAILURE = ".error"
_GAMES = str(Path(__file__).parents[1] / "games")  # may lie among the system's libraries
_OVER_TIME = re.compile(rb"^\S*g\+\+.*: .*CPU time limit exceeded", re.MULTILINE)
_OVER_MEMORY = re.compile(
    rb"^([\w ./+-]*: )?(out of memory|virtual memory exhausted|memory allocation of|No memory left"
    rb"|java\.lang\.OutOfMemoryError)",
    re.MULTILINE,
)
_OVER_SIZE = b"File size limit exceeded"
# These may be the machine's doing; but a source can bring them about too, or print the words.
_DISTURBED = re.compile(
    rb"(Killed|Terminated)( signal|\])|internal compiler error|Cannot allocate memory"
    rb"|Resource temporarily unavailable|Too many open files|Input/output error|No space left"
    rb"|Error while linking|linking with `.*` failed",
    re.IGNORECASE,
)
_CRASHES = (signal.SIGSEGV, signal.SIGABRT, signal.SIGILL)
_TOO_SLOW = Phrase("compile-time", "compiling takes more than the limit of {seconds} s")
_TOO_MUCH_MEMORY = Phrase("compile-memory", "compiling takes more than the limit of {megabytes} MB")
_TOO_LARGE = Phrase(
    "compile-size",
    "the compiled program is larger than the limit of {megabytes} MB; "
    "fill a large array in the code, and not where it is declared",
)
_CRASHED = Phrase("compile-crash", "the source made the compiler crash")


@dataclass(frozen=True)
class CompileLimits:
    seconds: float = field(default_factory=lambda: policy.COMPILE_SECONDS)
    memory: int = policy.COMPILE_MEMORY
    file_size: int = 64 * MB


# For what kletka or a problem's author builds once.
GENEROUS = CompileLimits(300, 4 * GB, 1 * GB)


@dataclass(frozen=True)
class Toolchain:
    name: str
    identity: bytes  # changes whenever the compiler, or our way of using it, does
    policy: Callable[[int], Policy]  # by the limit on memory
    variables: Mapping[str, str]
    build_example: Callable[["Compilation"], object]


@dataclass
class Compilation:
    """It starts in an empty folder. All its commands share the time limit."""

    folder: Path
    destination: Path  # where its product will be kept
    toolchain: Toolchain
    limits: CompileLimits
    trusted: bool
    used_seconds: float = 0

    @property
    def product(self) -> Path:
        return self.folder / PRODUCT

    @property
    def notes(self) -> Path:
        """What else is to be kept with the product."""
        return notes_on(self.product)

    def write(self, files: Mapping[str, bytes], under: str = "") -> None:
        for name, content in files.items():
            (path := self.folder / under / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)

    def run(
        self, command: Sequence[str], readable: Sequence[Path] = (), output: Path | None = None
    ) -> None:
        """Raises `CompileError` with what it printed, less any that went to `output`."""
        allowed = self.toolchain.policy(self.limits.memory)
        allowed = replace(
            allowed,
            readable=(*allowed.readable, *map(str, readable)),
            writable=(*allowed.writable, str(self.folder)),
            # Free Pascal looks for a folder in the list of the one above.
            listable=tuple(str(path.parent) for path in readable),
            hidden=(_GAMES,),
            output=self.limits.file_size,
            trusted=self.trusted,
        )
        for _ in range(2):  # once may be the machine's doing
            status, message = self._run(command, allowed, output)
            if status == 0:
                return
            is_disturbed = status < 0 or _DISTURBED.search(message)
            if not is_disturbed or self._passed_limit(status, message):
                break
        raise self._failure(status, message)

    def _run(
        self, command: Sequence[str], allowed: Policy, output: Path | None
    ) -> tuple[int, bytes]:
        allowed = replace(allowed, seconds=max(self.limits.seconds - self.used_seconds, 1))
        folder = str(self.folder)
        variables = {"TMPDIR": folder, "HOME": folder, **self.toolchain.variables}
        with (
            tempfile.TemporaryFile(dir=folder) as log,
            output.open("wb") if output else log as printed,
        ):
            outputs = printed.fileno(), log.fileno()
            ending = run_step(command, self.folder, variables, allowed, outputs)
            self.used_seconds += ending.seconds
            return ending.status, read_at(log.fileno(), MESSAGE_LIMIT, 0)

    def _passed_limit(self, status: int, message: bytes) -> Message | None:
        """Of time, or of a file's size. Unlike a lack of memory, neither is ever the machine's."""
        is_late = status == -SIGXCPU or _OVER_TIME.search(message)
        if is_late or self.used_seconds >= self.limits.seconds:
            return _TOO_SLOW(seconds=self.limits.seconds)
        if status == -SIGXFSZ or _OVER_SIZE in message:
            return _TOO_LARGE(megabytes=self.limits.file_size // MB)
        return None

    def _failure(self, status: int, message: bytes) -> Exception:
        passed = self._passed_limit(status, message)
        was_stopped = status < 0 and -status not in _CRASHES and not passed
        if was_stopped or not _has_room(self.folder):
            return MachineError(f"the compiler was stopped, or the disk is full, in {self.folder}")
        if passed:
            return CompileError(cause=passed, final=True)
        if _OVER_MEMORY.search(message):
            cause = _TOO_MUCH_MEMORY(megabytes=self.limits.memory // MB)
            return CompileError(cause=cause, final=True)
        return CompileError(cause=_CRASHED(), final=True) if status < 0 else CompileError(message)


def _has_room(folder: Path) -> bool:
    """A quota shows only to one who tries to write."""
    try:
        with tempfile.TemporaryFile(dir=folder) as file:
            file.write(bytes(4 * MB))
    except OSError:
        return False
    return shutil.disk_usage(folder).free >= 64 * MB


def build(
    toolchain: Toolchain,
    identity: Sequence[bytes],
    make: Callable[[Compilation], object],
    limits: CompileLimits | None = None,
    *,
    trusted: bool,
    is_shared: bool = False,
) -> Path:
    """What `make` leaves as its product, or its `CompileError`; done once for each `identity`.

    A product that `is_shared` by many builds is large, and kept apart from theirs.
    """
    limits = limits or CompileLimits()
    builds = cache_folder("shared" if is_shared else "builds")
    product = builds / _digest([toolchain.identity, ascii((limits, trusted)).encode(), *identity])
    use(notes_on(product))
    if use(product):
        return product
    with suppress(FileNotFoundError):
        raise pickle.loads(product.with_suffix(_FAILURE).read_bytes())
    prune(builds, size=2 * SIZE_LIMIT if is_shared else SIZE_LIMIT)
    for is_last_try in (False, True):
        with _empty_folder() as folder:
            try:
                _make_and_keep(Compilation(Path(folder), product, toolchain, limits, trusted), make)
                break
            except (OSError, MachineError):
                if is_last_try or (Path(folder).exists() and builds.exists()):
                    raise
        cache_folder(builds.name)  # the cache was deleted meanwhile
    return product


def _make_and_keep(compilation: Compilation, make: Callable[[Compilation], object]) -> None:
    product = compilation.destination
    try:
        make(compilation)
    except CompileError as error:
        _require_sound_compiler(compilation)
        # What depends on the machine's speed or state may go otherwise the next time.
        if not (error.final or _DISTURBED.search(error.output)):
            with tempfile.NamedTemporaryFile(dir=compilation.folder, delete=False) as pickled:
                pickle.dump(error, pickled)
            _keep(Path(pickled.name), product.with_suffix(_FAILURE))
        raise
    if sys.platform == "win32" and (program := compilation.product.with_suffix(".exe")).exists():
        program.replace(compilation.product)  # its compilers add that suffix
    if compilation.notes.exists():
        _keep(compilation.notes, notes_on(product))
    _keep(compilation.product, product)


def kept_files(files: Mapping[str, bytes]) -> Path:
    """A folder in the cache that holds just these."""
    kept = cache_folder("builds") / _digest([ascii(files).encode()])
    if not use(kept):
        with _empty_folder() as folder:
            for name, content in files.items():
                (path := Path(folder, PRODUCT, name)).parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
            _keep(Path(folder, PRODUCT), kept)
    return kept


def notes_on(product: Path) -> Path:
    return product.with_suffix(".notes")


def _digest(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(p).digest() for p in parts)).hexdigest()[:32]


def _empty_folder() -> tempfile.TemporaryDirectory[str]:
    prune(compilations := cache_folder("compilations"), days=1)  # of what killed runs left there
    return tempfile.TemporaryDirectory(dir=compilations)


def _require_sound_compiler(failed: Compilation) -> None:
    """A source is to blame only if another compiles within the same limits."""
    with _empty_folder() as folder:
        try:
            failed.toolchain.build_example(replace(failed, folder=Path(folder), used_seconds=0))
        except CompileError as error:
            name = failed.toolchain.name
            raise MachineError(f"{name} can't compile anything: {error.headline()}") from error


def _keep(made: Path, kept: Path) -> None:
    for path in made.rglob("*") if made.is_dir() else [made]:
        if path.is_file() and not path.is_symlink():
            with path.open("r+b" if IS_PORTABLE else "rb") as file:  # Windows syncs no other
                os.fsync(file.fileno())  # or a power cut could leave it empty, under the right name
    # Of two that build the same at once the first wins: a running game may hold rules for its file.
    try:
        made.rename(kept) if made.is_dir() else kept.hardlink_to(made)
    except PermissionError:  # a file system without links
        made.replace(kept)
    except OSError:
        if not kept.exists():
            raise
