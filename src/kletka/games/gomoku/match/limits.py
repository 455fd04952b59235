"""What an engine is allowed. Per-engine options name the limits by their INFO keys."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from kletka.errors import InputError
from kletka.sandbox.policy import GB, MB

_OPTION = re.compile(r"(?:([^=]+):)?(\w{1,64})=([^\r\n]{1,200})", re.ASCII)
# The keys that the arena enforces: the field, its unit, and the least and greatest value.
_ENFORCED = {
    "timeout_turn": ("move_time", 1e-3, 0, 86_400_000),
    "timeout_match": ("match_time", 1e-3, 0, 86_400_000),
    "max_memory": ("memory", 1, 16 * MB, 1024 * GB),
    "thread_num": ("threads", 1, 1, 64),
}


@dataclass(frozen=True)
class EngineOption:
    """`[NAME:]KEY=VALUE`, sent as `INFO KEY VALUE` to one engine or to all."""

    bot: str | None
    key: str
    value: str

    @classmethod
    def parse(cls, text: str) -> "EngineOption":
        if not (parts := _OPTION.fullmatch(text)):
            raise InputError(f"--option {text}: write KEY=VALUE, or NAME:KEY=VALUE for one engine")
        bot, key, value = parts.groups()
        if key.lower() == "rule":
            raise InputError(f"--option {text}: both engines play by one rule; use --rule")
        if enforced := _ENFORCED.get(key.lower()):
            least, most = enforced[2:]
            if not (value.isdecimal() and least <= int(value) <= most):
                raise InputError(f"--option {text}: give a whole number from {least} to {most}")
        return cls(bot, key, value)

    def __str__(self) -> str:
        return f"{f'{self.bot}:' if self.bot else ''}{self.key}={self.value}"


@dataclass(frozen=True)
class Limits:
    move_time: float = math.inf
    match_time: float = 10.0
    increment: float = 0.0
    tolerance: float = 1.0  # past either time, before the game is lost
    memory: int = 350 * MB
    threads: int = 1
    extra: tuple[EngineOption, ...] = ()

    def with_options(self, options: Iterable[EngineOption]) -> "Limits":
        limits = self
        for option in options:
            if enforced := _ENFORCED.get(option.key.lower()):
                value = int(option.value) * enforced[1]
                if enforced[0] == "match_time":
                    value = value or math.inf
                limits = replace(limits, **{enforced[0]: value})  # type: ignore[arg-type]
            else:
                limits = replace(limits, extra=(*limits.extra, option))
        if min(limits.move_time, limits.match_time) == math.inf:
            raise InputError("an engine needs a limit for a move or for the match")
        return limits

    def info(self) -> dict[str, int | str]:
        return {
            "timeout_turn": round(1000 * min(self.move_time, self.match_time)),
            "timeout_match": round(1000 * self.match_time) if self.match_time < math.inf else 0,
            "max_memory": self.memory,
            # This key is an extension, so engines that have no use for it don't see it.
            **({"thread_num": self.threads} if self.threads > 1 else {}),
            **{option.key: option.value for option in self.extra},
        }
