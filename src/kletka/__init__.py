"""Contests of game-playing programs."""

TYPE_CHECKING = False  # `typing` is slow to import, and every command and host comes through here
if TYPE_CHECKING:
    from kletka.api.playing import tournament

__all__ = ["tournament"]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(__import__("kletka.api.playing", fromlist=[name]), name)
