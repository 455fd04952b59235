"""Python bots that are modules, run by a warm host that is built on `runtime.py`."""

import marshal
import site
from collections.abc import Mapping, Sequence
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

from kletka.errors import MachineError
from kletka.languages.builds import kept_files
from kletka.languages.compile_error import CompileError
from kletka.languages.python import runtime  # noqa: F401 - it has the phrases that hosts report
from kletka.languages.sources import Files
from kletka.sandbox.faults import Forfeit
from kletka.sandbox.hosts.host import Launch, python_host
from kletka.sandbox.policy import COMPILE_SECONDS, MB, Policy
from kletka.sandbox.process import Process

_NUMPY_SPACE = 128 * MB  # what its libraries and their buffers take of the address space


def installed_packages() -> tuple[str, ...]:
    folders = [
        *site.getsitepackages(),
        *([site.getusersitepackages()] if site.ENABLE_USER_SITE else []),
    ]
    return tuple(folder for folder in folders if Path(folder).is_dir())


def launch(
    host: str,
    allowed: Policy,
    files: Files,
    main: str,
    modules: Mapping[str, bytes],
    path: Sequence[str],
) -> Launch:
    """`host` is a module with a function `serve`. The bot may import `modules`, or from `path`.

    Raises CompileError.
    """
    sources = {name: text for name, text in files.items() if name == main or name.endswith(".py")}
    command, built = python_host(host), (str(kept_files(files)),) if len(files) > 1 else ()
    allowed = replace(allowed, readable=(*built, *allowed.readable))
    # Only a bot that wants NumPy is forked from a host that has it, which is slower to fork.
    if any(b"numpy" in text for text in sources.values()):
        command, allowed = python_host(host, "numpy.random"), _with_numpy(allowed)
    folder = str(Path(built[0], main).parent) if built else ""

    def sending(name: str, compiled: tuple[bytes, bytes] | None, policy: Policy) -> Launch:
        around = dict(modules), list(path), folder, policy.trusted
        bot = marshal.dumps((name, files[name], compiled, *around))
        return Launch(command, policy, b"%d" % len(bot), built, greeting=bot)

    compiling = replace(allowed, seconds=COMPILE_SECONDS)
    compiled = {name: _compiled(sending(name, None, compiling)) for name in sources}
    return sending(main, compiled[main], allowed)


def _compiled(launch: Launch) -> tuple[bytes, bytes]:
    """The code, and the warnings. It is confined, since a source can exhaust the compiler."""
    process = Process(launch)
    try:
        code = process.ask_bytes(b"")
    except Forfeit as forfeit:
        raise CompileError(process.close()[1], forfeit.message) from None
    except BaseException:
        process.close()
        raise
    return code, process.close()[1]


def _with_numpy(allowed: Policy) -> Policy:
    if not ((found := find_spec("numpy")) and found.origin):
        raise MachineError("a bot imports NumPy, which isn't installed here: pip install numpy")
    package = Path(found.origin).parent
    folders = (folder for folder in (package, package.with_name("numpy.libs")) if folder.is_dir())
    return replace(
        allowed,
        readable=(*allowed.readable, *map(str, folders)),
        address_space=allowed.address_space and allowed.address_space + _NUMPY_SPACE,
    )
