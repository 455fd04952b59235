"""Runs the C++ compiler, confined, and keeps what it builds."""

import fcntl
import hashlib
import os
import pickle
import re
import resource
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from kletka.cache import cache_folder, prune, use
from kletka.errors import MachineError
from kletka.languages.compile_error import CompileError
from kletka.messages import Phrase
from kletka.sandbox import policy
from kletka.sandbox.hosts.host import PATIENCE, SOURCES
from kletka.sandbox.kernel import confinement

_OWN = Path(__file__).parent
COMPATIBILITY_HEADERS = _OWN / "old_cpp/compat"
_HOST_HEADERS = (SOURCES, _OWN / "cpp")
CPP_SUFFIXES = (".cpp", ".cc", ".cxx", ".c++", ".cp")  # for a name in lower case
MESSAGE_LIMIT = 32 * policy.KB

_OVER_TIME = re.compile(rb"^\S*g\+\+.*: .*CPU time limit exceeded", re.MULTILINE)
_OVER_MEMORY = re.compile(rb"^(\S*: )?(out of memory|virtual memory exhausted)", re.MULTILINE)
# These may be the machine's doing; but a source can bring them about too, or print the words.
_DISTURBED = re.compile(
    rb"(Killed|Terminated)( signal|\])|internal compiler error|Cannot allocate memory"
    rb"|Resource temporarily unavailable|Too many open files|Input/output error|No space left"
)
_TOO_SLOW = Phrase("compile-time", "compiling takes more than the limit of {seconds} s")
_TOO_MUCH_MEMORY = Phrase("compile-memory", "compiling takes more than the limit of {megabytes} MB")
_SOUND_SOURCE = b"#include <stdio.h>\nint main() {}\n"


@dataclass(frozen=True)
class Workshop:
    """An empty folder in which to compile. All attempts in it share the time limit."""

    folder: Path
    trusted: bool
    started: float
    seconds: float = field(default_factory=lambda: policy.COMPILE_SECONDS)
    memory: int = policy.COMPILE_MEMORY

    @property
    def product(self) -> Path:
        return self.folder / "product"

    @property
    def notes(self) -> Path:
        """What else is to be kept with the product."""
        return notes_on(self.product)

    def compile(self, files: Mapping[str, bytes], arguments: Sequence[str]) -> None:
        for name, content in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_bytes(content)
        status, message = self._run(arguments)
        if status < 0 or _DISTURBED.search(message):
            status, message = self._run(arguments)  # once may be the machine's doing
        if status == 0:
            return
        if status < 0 or not _has_room(self.folder):
            raise MachineError(f"the compiler was stopped, or the disk is full, in {self.folder}")
        if _OVER_TIME.search(message) or self._seconds_left() <= 0:
            cause = _TOO_SLOW(seconds=self.seconds)
        elif _OVER_MEMORY.search(message):
            cause = _TOO_MUCH_MEMORY(megabytes=self.memory // policy.MB)
        else:
            raise CompileError(message)
        raise CompileError(cause=cause, final=True)

    def _seconds_left(self) -> float:
        return self.seconds - (_children_seconds() - self.started)

    def _run(self, arguments: Sequence[str]) -> tuple[int, bytes]:
        allowed = policy.compiler(_driver(), [COMPATIBILITY_HEADERS, *_HOST_HEADERS], self.folder)
        allowed = replace(allowed, address_space=self.memory)
        allowed = replace(allowed, seconds=max(self._seconds_left(), 1), trusted=self.trusted)
        packed, rules, parent = allowed.packed, allowed.ruleset(), os.getpid()

        def confine() -> None:
            confinement.die_with(parent)
            _hang_on(lifeline)
            confinement.enter(packed, rules)

        with tempfile.TemporaryFile(dir=self.folder) as log, _lifeline() as lifeline:
            try:
                status = subprocess.call(
                    [str(_driver()), *arguments, "-o", self.product.name],
                    stdin=subprocess.DEVNULL,
                    stdout=log,
                    stderr=log,
                    cwd=self.folder,
                    env={"PATH": f"{_driver().parent}:/usr/bin:/bin", "TMPDIR": ".", "LC_ALL": "C"},
                    preexec_fn=confine,
                    close_fds=False,
                    timeout=PATIENCE + 20 * self.seconds,
                )
            except subprocess.TimeoutExpired as error:
                raise MachineError(f"the compiler hung for {error.timeout:.0f} s") from error
            except subprocess.SubprocessError as error:
                raise MachineError(
                    "could not confine the compiler. For code of your own there is --trust."
                ) from error
            finally:
                if rules is not None:
                    os.close(rules)
            log.seek(0)
            return status, log.read(MESSAGE_LIMIT)


@contextmanager
def _lifeline() -> Iterator[int]:
    """A pipe whose other end only this process holds, and which closes however it ends."""
    theirs, ours = os.pipe()
    try:
        yield theirs
    finally:
        os.close(ours)
        os.close(theirs)


def _hang_on(lifeline: int) -> None:
    """When the lifeline closes, the kernel kills this process and all that it has started."""
    os.setpgid(0, 0)
    os.set_inheritable(lifeline, True)
    fcntl.fcntl(lifeline, fcntl.F_SETOWN, -os.getpid())
    fcntl.fcntl(lifeline, fcntl.F_SETSIG, signal.SIGKILL)
    fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)


def _has_room(folder: Path) -> bool:
    """A quota shows only to one who tries to write."""
    try:
        with tempfile.TemporaryFile(dir=folder) as file:
            os.posix_fallocate(file.fileno(), 0, 4 * policy.MB)
    except OSError:
        return False
    return shutil.disk_usage(folder).free >= 64 * policy.MB


def build(identity: Sequence[bytes], make: Callable[[Workshop], None], *, trusted: bool) -> Path:
    """What `make` leaves as its product, or its `CompileError`; done once for each `identity`."""
    digest = hashlib.sha256(_toolchain())
    for part in (*identity, b"trusted" * trusted):
        digest.update(hashlib.sha256(part).digest())
    builds = cache_folder("builds")
    product = builds / digest.hexdigest()[:32]
    failure = product.with_suffix(".error")
    use(notes_on(product))
    if use(product):
        return product
    with suppress(FileNotFoundError):
        raise pickle.loads(failure.read_bytes())
    prune(builds)
    prune(workshops := cache_folder("workshops"), days=1)  # of what killed runs left there
    with tempfile.TemporaryDirectory(dir=workshops) as folder:
        workshop = Workshop(Path(folder), trusted, _children_seconds())
        try:
            make(workshop)
        except CompileError as error:
            _require_sound_compiler(replace(workshop, started=_children_seconds()))
            # What depends on the machine's speed or state may go otherwise the next time.
            if not (error.final or _DISTURBED.search(error.output)):
                workshop.product.write_bytes(pickle.dumps(error))
                _keep(workshop.product, failure)
            raise
        if workshop.notes.exists():
            _keep(workshop.notes, notes_on(product))
        _keep(workshop.product, product)
    return product


def _require_sound_compiler(workshop: Workshop) -> None:
    """A source is to blame only if another compiles in the same place."""
    try:
        workshop.compile({"sound.cpp": _SOUND_SOURCE}, ["sound.cpp"])
    except CompileError as error:
        raise MachineError(f"{_driver()} can't compile anything: {error.headline()}") from error


def version() -> str:
    """What two machines must share for a module to behave alike on both."""
    machine, release = (
        subprocess.check_output([_driver(), question], text=True, timeout=PATIENCE).strip()
        for question in ("-dumpmachine", "-dumpversion")
    )
    return f"g++ {release.partition('.')[0]} for {machine.partition('-')[0]}"


def notes_on(product: Path) -> Path:
    return product.with_suffix(".notes")


def build_host(source: Path, flags: Sequence[str], *, trusted: bool) -> Path:
    """One of kletka's own hosts: a source that fails to compile is our fault."""
    text = source.read_bytes()
    headers = (f"-I{folder}" for folder in _HOST_HEADERS)
    arguments = ["host.cpp", "-std=gnu++17", *headers, "-Wl,-z,now", *flags]

    def make(workshop: Workshop) -> None:
        try:
            workshop.compile({"host.cpp": text}, arguments)
        except CompileError as error:
            raise MachineError(f"{_driver()} can't build the module host:\n{error}") from error

    return build([text, *map(str.encode, arguments)], make, trusted=trusted)


def _keep(made: Path, kept: Path) -> None:
    with made.open("rb") as file:
        os.fsync(file.fileno())  # or a power cut could leave an empty file under the right name
    # Of two that build the same at once the first wins: a running game may hold rules for its file.
    try:
        kept.hardlink_to(made)
    except FileExistsError:
        pass
    except PermissionError:  # a file system without links
        made.replace(kept)


def _children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


@cache
def _driver() -> Path:
    # The system's own comes first: what PATH finds may be a caching wrapper, which writes files.
    found = shutil.which("g++", path="/usr/bin") or shutil.which("g++")
    if found is None:
        raise MachineError("C++ modules need g++; install it with `sudo apt-get install g++`")
    return Path(found)


@cache
def _toolchain() -> bytes:
    """Changes whenever the compiler, our headers or our way of using them does."""
    driver = _driver().stat()
    digest = hashlib.sha256(b"%d %d" % (driver.st_mtime_ns, driver.st_size))
    for path in sorted([*SOURCES.glob("*.h"), *_OWN.rglob("*.h"), *_OWN.rglob("*.py")]):
        digest.update(path.read_bytes())
    return digest.digest()
