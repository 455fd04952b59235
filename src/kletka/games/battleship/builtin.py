"""The built-in bots. Each is an ordinary contest module in `bots/`."""

from pathlib import Path

from kletka.errors import InputError

_FOLDER = Path(__file__).with_name("bots")


def builtin_names() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.cpp"))


def builtin_source(name: str) -> bytes:
    if name not in builtin_names():
        raise InputError(f"no built-in bot {name!r}; there are {', '.join(builtin_names())}")
    return (_FOLDER / f"{name}.cpp").read_bytes()
