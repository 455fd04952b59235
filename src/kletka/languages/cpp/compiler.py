"""g++, which builds C and C++, and kletka's own hosts."""

import hashlib
import shutil
import subprocess
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from pathlib import Path

from kletka.errors import MachineError
from kletka.languages import builds
from kletka.languages.builds import PRODUCT, Compilation, CompileLimits, Toolchain
from kletka.languages.compile_error import CompileError
from kletka.languages.cpp import other_systems
from kletka.sandbox import policy
from kletka.sandbox.hosts.host import PATIENCE, SOURCES
from kletka.system_packages import install_command

_OWN = Path(__file__).parent
_OLD = _OWN.with_name("old_cpp")
COMPATIBILITY_HEADERS = _OLD / "compat"
_HOST_HEADERS = (SOURCES, _OWN)
_EXAMPLE = {"example.cpp": b"#include <stdio.h>\nint main() {}\n"}


def run(
    compilation: Compilation,
    files: Mapping[str, bytes],
    arguments: Sequence[str],
    readable: Sequence[Path] = (),
    output: str = PRODUCT,
) -> None:
    compilation.write(files)
    arguments = other_systems.adapted(arguments, _driver(), COMPATIBILITY_HEADERS)
    command = [str(_driver()), *arguments, "-o", output]
    try:
        compilation.run(command, readable)
    except CompileError as error:
        if not ("-static" in command and b"cannot find -l" in error.output):
            raise
        # It only saves time at a program's start, and Fedora's g++ has no static libraries.
        compilation.run([word for word in command if word != "-static"], readable)


def build(
    identity: Sequence[bytes],
    make: Callable[[Compilation], object],
    limits: CompileLimits | None = None,
    *,
    trusted: bool,
    is_shared: bool = False,
) -> Path:
    driver = _driver()
    own = map(str, (driver, *policy.installation(driver), COMPATIBILITY_HEADERS, *_HOST_HEADERS))
    toolchain = Toolchain(
        str(driver),
        _identity(),
        partial(policy.cpp_compiler, tuple(own)),
        {"PATH": f"{driver.parent}:/usr/bin:/bin", "TMPDIR": ".", "LC_ALL": "C"},
        partial(run, files=_EXAMPLE, arguments=list(_EXAMPLE)),
    )
    return builds.build(toolchain, identity, make, limits, trusted=trusted, is_shared=is_shared)


def build_host(sources: Sequence[Path], flags: Sequence[str], *, trusted: bool) -> Path:
    """One of kletka's own hosts: a source that fails to compile is our fault.

    The first of `sources` is compiled, and the others are headers beside it.
    """
    files = {path.name: path.read_bytes() for path in sources}
    headers = (f"-I{folder}" for folder in _HOST_HEADERS)
    arguments = [sources[0].name, "-std=gnu++17", *headers, "-Wl,-z,now", *flags]

    def make(compilation: Compilation) -> None:
        try:
            run(compilation, files, arguments)
        except CompileError as error:
            raise MachineError(f"{_driver()} can't build the module host:\n{error}") from error

    return build([*files.values(), *map(str.encode, arguments)], make, trusted=trusted)


def version() -> str:
    """What two machines must share for a module to behave alike on both."""
    machine, release = (
        subprocess.check_output([_driver(), question], text=True, timeout=PATIENCE).strip()
        for question in ("-dumpmachine", "-dumpversion")
    )
    return f"g++ {release.partition('.')[0]} for {machine.partition('-')[0]}"


@cache
def _driver() -> Path:
    # The system's own comes first: what PATH finds may be a caching wrapper, which writes files.
    found = shutil.which("g++", path="/usr/bin") or shutil.which("g++")
    if found is None:
        raise MachineError(f"C++ modules need g++; install it with `{install_command('g++')}`")
    return Path(found)


@cache
def _identity() -> bytes:
    """Changes whenever the compiler, our headers or our way of using them does."""
    driver = _driver().stat()
    digest = hashlib.sha256(b"%d %d" % (driver.st_mtime_ns, driver.st_size))
    ours = (
        path for folder in (_OWN, _OLD) for kind in ("*.h", "*.py") for path in folder.rglob(kind)
    )
    for path in sorted([*SOURCES.glob("*.h"), *ours, Path(builds.__file__)]):
        digest.update(path.read_bytes())
    return digest.digest()
