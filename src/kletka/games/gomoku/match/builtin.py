"""The built-in Gomoku players."""

import hashlib
import sys
from pathlib import Path

from kletka.game.bots import Bot, Kind
from kletka.games.gomoku.engine import levels

_MODULES = Path(__file__).with_name("bots")
_ENGINES = {f"level{level}": f"--level={level}" for level in levels.LEVELS}
_ENGINES |= {"engine": f"--level={levels.STRONGEST}", "perfect": "--perfect"}
_START = (
    "import sys; sys.path.append(sys.argv.pop(1));"
    " from kletka.games.gomoku.engine.__main__ import main; sys.exit(main())"
)


def builtin_names() -> list[str]:
    return [*sorted(path.stem for path in _MODULES.glob("[a-z]*.py")), *_ENGINES]


def builtin(name: str) -> Bot:
    if name in _ENGINES:
        return _engine(name)
    return Bot(name, Kind.PYTHON, (_MODULES / f"{name}.py").read_bytes(), f"{name}.py")


def _engine(name: str) -> Bot:
    """Known by its code and weights, so that a resumed tournament notices a new engine."""
    folder = Path(levels.__file__).parent
    files = sorted([*folder.glob("*.py"), *folder.glob("*.bin")])
    if name == "perfect":
        files += folder.with_name("solver").glob("*.proof.xz")
    digest = hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()
    option = _ENGINES[name]
    command = (sys.executable, "-I", "-c", _START, str(folder.parents[3]), option)
    source = f"{option} {digest}".encode()
    return Bot(name, Kind.COMMAND, source, command=command, origin=f"builtin:{name}")
