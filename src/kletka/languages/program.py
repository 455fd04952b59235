"""A whole program that has been built, in any language, and what it is built for."""

from dataclasses import dataclass, field, replace

from kletka.languages.builds import CompileLimits
from kletka.languages.language import Builder, Language
from kletka.sandbox import policy
from kletka.sandbox.policy import Policy

ONLINE_JUDGE = "ONLINE_JUDGE"


@dataclass(frozen=True)
class Setup:
    memory: int
    trusted: bool
    threads: int = 1
    define: str = "KLETKA"  # a name that the source can test for
    limits: CompileLimits = field(default_factory=CompileLimits)


@dataclass(frozen=True)
class Program:
    language: Language
    command: tuple[str, ...]
    built: tuple[str, ...]  # what it has in the cache; the first is its own file or folder
    installation: tuple[str, ...] = ()  # what else it may read, beyond the system's libraries
    memory: int = 0
    variables: tuple[str, ...] = ()  # each is NAME=VALUE

    @property
    def readable(self) -> tuple[str, ...]:
        return *self.built, *self.installation

    def confined(self, allowed: Policy) -> Policy:
        """A bot's, a solution's or a validator's policy, with what this program needs."""
        allowed = replace(allowed, readable=(*self.readable, *allowed.readable))
        if self.language.builder is not Builder.COMMANDS:
            return allowed
        return policy.on_runtime(allowed, self.language.runtime, self.memory)
