"""What the tests of a cluster send to its workers, which must be able to import it."""

import errno
import os
import signal
import time

from kletka.arena.cluster.setup import Setup


class Needs(Setup):
    def __init__(self, cores):
        self.cores = cores


class NoTwoAlike(Setup):
    def check(self):
        return f"process {os.getppid()}"


def fail_on(worker, failure):
    """On any other, returns that worker's process number."""
    if os.getppid() != worker:
        time.sleep(0.05)
        return os.getppid()
    if failure == "killed":
        os.kill(os.getpid(), signal.SIGKILL)
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def hold(folder):
    (folder / str(os.getpid())).touch()
    signal.pause()
