"""A bot's process on Linux: forked from a warm host, and confined."""

import os
import signal
import time
from contextlib import suppress

from kletka.sandbox.hosts.host import Ending, Launch, warm_host
from kletka.sandbox.hosts.pipes import Pipes
from kletka.sandbox.kernel.vitals import Observed
from kletka.sandbox.streams import nameless_file


class Child(Observed):
    def __init__(self, launch: Launch) -> None:
        self._host, self.policy = warm_host(launch.host), launch.policy
        self._descriptors: list[int] = []
        try:
            self._fork(launch.payload)
        except BaseException:
            self.close()
            raise

    def _fork(self, payload: bytes) -> None:
        born = time.monotonic()
        self._descriptors += os.pipe()
        self._descriptors += os.pipe()
        self._descriptors.append(nameless_file())
        if (rules := self.policy.ruleset()) is not None:
            self._descriptors.append(rules)
        their_requests, requests, replies, their_replies, output, *rest = self._descriptors
        sent = [their_requests, their_replies, output, *rest]
        self.pid = self._host.fork(self.policy.packed + payload, sent)
        self._descriptors, self.output = [requests, replies, output], output
        for descriptor in (their_requests, their_replies, *rest):
            os.close(descriptor)
        self.channel = Pipes(requests, replies, self.pid, born)

    def pause(self) -> None:
        os.kill(self.pid, signal.SIGSTOP)

    def resume(self) -> None:
        os.kill(self.pid, signal.SIGCONT)

    def give_way(self) -> None:
        """Lets it run first, on the core that it shares with its referee."""
        os.sched_yield()

    def follow(self) -> None:
        """Moves it to the cores that its referee is on."""
        if (cores := os.sched_getaffinity(0)) != os.sched_getaffinity(self.pid):
            os.sched_setaffinity(self.pid, cores)  # first, so that new threads start there
            for thread in os.listdir(f"/proc/{self.pid}/task")[1:]:  # noqa: PTH208
                with suppress(ProcessLookupError):
                    os.sched_setaffinity(int(thread), cores)

    def stop(self) -> Ending:
        return self._host.reap(self.pid)

    def close(self) -> None:
        for descriptor in self._descriptors:
            os.close(descriptor)
