"""C++ bots that are shared libraries, loaded by a warm host that includes `runtime.h`."""

import json
import re
import secrets
import subprocess
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from kletka.errors import MachineError
from kletka.languages import commands
from kletka.languages.builds import Compilation, notes_on
from kletka.languages.compile_error import CompileError
from kletka.languages.cpp import compiler
from kletka.languages.cpp.dialects import (
    FAST,
    FLAGS,
    OLD,
    PLAIN,
    Attempt,
    OtherFiles,
    compile_first,
)
from kletka.languages.old_cpp import repairs
from kletka.messages import Phrase
from kletka.sandbox import policy
from kletka.sandbox.backend import IS_PORTABLE
from kletka.sandbox.calls import Calls
from kletka.sandbox.hosts.host import PATIENCE, Launch
from kletka.sandbox.policy import GB, Policy
from kletka.system_packages import install_command
from kletka.translation import gettext as _

# What `runtime.h` and the hosts report.
Phrase("allocation-refused", "asked for more memory than the limit allows")
Phrase("large-globals", "has global arrays larger than the memory limit")
Phrase("stack-overflow", "overflowed the stack: endless recursion, or a huge local array")
Phrase("null-file", "used a null pointer after it was refused a file; a module can only print")
Phrase(
    "read-only-address", "used a bad address: an index out of range, or a write to a string literal"
)
Phrase("threw", "threw an exception: {text}")
Phrase("threw-unknown", "threw an exception")
Phrase("used-network", "tried to reach the network")
Phrase("reached-process", "tried to signal or inspect a process")
Phrase("started-process", "tried to start a process or a thread")
Phrase("ran-command", "tried to run a command: {text}")
Phrase("not-loaded", "could not be loaded: {text}")

_CPP_LIBRARIES = re.compile(rb"lib(stdc\+\+|gcc_s|m)\.so")
_SANITIZERS = ("-g", "-fsanitize=address,undefined", "-fsanitize-recover=address")
_CHECKED = ("-O0", *_SANITIZERS, "-fno-sanitize=return")
# With vm.mmap_rnd_bits = 32, a movable program may be loaded where an older ASan keeps its heap.
_SANITIZED_HOST = ("-O1", *_SANITIZERS, "-fno-pie", "-no-pie")
_LIBRARY = ("-fPIC", "-fvisibility=hidden")
_LINKING = (
    *("-shared", "-Wl,-z,defs"),
    "-Wl,-z,norelro,-z,noseparate-code",  # fewer mappings to make for every game
)


def build_module(
    source: bytes,
    others: OtherFiles,
    entry_points: bytes,
    host: Sequence[Path],
    *,
    sanitized: bool,
    trusted: bool,
) -> Path:
    """`entry_points` follows the source, and exports the functions that the host calls.

    `host` is the host's source and headers. The portable back end links it in, to make a program.
    """
    flags: tuple[str, ...] = (*_LIBRARY, *FLAGS, *(_CHECKED if sanitized else FAST))
    linking: Sequence[str] = _LINKING
    if IS_PORTABLE:
        linking = [str(compiler.build_host(host, ["-O2", "-c"], trusted=trusted))]
        flags += ("-Dmain=kletka_unused_main",)  # a module may have one left over from testing

    def make(compilation: Compilation) -> None:
        tidy = repairs.tidy(source)
        attempts = [
            Attempt(tidy, (*dialect, *flags), wrapped, prelude, tail=entry_points)
            for dialect, wrapped, prelude in (
                (PLAIN, False, "kletka/rand.h"),
                (OLD, True, "kletka/old.h"),
                (PLAIN, True, "kletka/old.h"),
            )
        ]
        compiled = compile_first(compilation, tidy, attempts, others, linking)
        compilation.notes.write_text(json.dumps(list(repairs.doubtful_loops(compiled))))

    identity = [source, entry_points, ascii((others, flags, linking)).encode()]
    return compiler.build(identity, make, trusted=trusted)


def require_sanitizers() -> None:
    """Builds an empty program with them, and runs it."""
    files, arguments = {"empty.cpp": b"int main() {}"}, ["empty.cpp", *_SANITIZED_HOST]
    make = partial(compiler.run, files=files, arguments=arguments)
    try:
        # Their libraries may be installed at any time, so a failure must not come from the cache.
        program = compiler.build([secrets.token_bytes()], make, trusted=False)
    except CompileError as error:
        problem = _("g++ lacks the libraries libasan and libubsan: {command}")
        raise MachineError(problem.format(command=install_command("g++"))) from error
    variables = {"ASAN_OPTIONS": "detect_leaks=0"}
    if subprocess.run([program], env=variables, capture_output=True, timeout=PATIENCE).returncode:
        raise MachineError(_("they don't start; `ulimit -v` and `ulimit -d` must be unlimited"))


def doubtful_loops(library: Path) -> list[tuple[int, str]]:
    """Each line and name that means an outer variable, where it once meant a loop's."""
    return [(line, name) for line, name in json.loads(notes_on(library).read_text())]


def launch(
    library: Path,
    host: Sequence[Path],
    seconds: float,
    memory: int,
    *,
    sanitized: bool,
    trusted: bool,
) -> Launch:
    if IS_PORTABLE:
        allowed = Policy(Calls.MODULE, seconds, (), address_space=memory, trusted=trusted)
        return commands.launch([str(library)], allowed, built=[str(library)])
    # The host exports `rand` and its kin, and loads ahead the libraries that modules use.
    flags = [*_SANITIZED_HOST] if sanitized else ["-O2"]
    flags += ["-rdynamic", "-ldl", "-Wl,-z,norelro,-z,noseparate-code"]
    if sanitized or _CPP_LIBRARIES.search(library.read_bytes()):
        flags += ["-Wl,--no-as-needed", "-lm"]
    else:  # with fewer libraries it forks sooner
        flags += ["-fno-exceptions", "-Wl,--as-needed"]
    files = (str(library), str(compiler.build_host(host, flags, trusted=trusted)))
    allowed = Policy(Calls.MODULE, seconds, files[:1], address_space=memory)
    if sanitized:  # they reserve terabytes, and read the binaries to name a line
        readable = (*files, *policy.system_libraries())
        allowed = Policy(Calls.PROGRAM, seconds, readable, address_space=None, resident=2 * GB)
    return Launch(files[1:], replace(allowed, trusted=trusted), bytes(library), files)
