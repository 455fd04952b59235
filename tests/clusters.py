"""A real Dask scheduler and workers on loopback, each a process in a session of its own."""

import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from kletka.sandbox.kernel.confinement import die_with
from tests.processes import session_members, signal_all, wait_until


class Loopback:
    def __init__(self, folder, protocol="tcp", environment=None):
        self.folder, self._protocol, self._processes = Path(folder), protocol, []
        self._environment, record = environment or {}, self.folder / "scheduler.json"
        self.scheduler = self._start(
            "scheduler", "--port=0", "--dashboard-address=127.0.0.1:0", f"--scheduler-file={record}"
        )
        wait_until(lambda: record.exists() and record.read_text().rstrip().endswith("}"))
        self.address = json.loads(record.read_text())["address"]

    def worker(self, *options, threads=1, **environment):
        """It has a working folder and a cache of its own, like another machine."""
        options += (f"--nthreads={threads}", "--no-nanny", "--dashboard-address=127.0.0.1:0")
        return self._start("worker", self.address, *options, **environment)

    def await_joining(self, worker):
        wait_until(lambda: "Registered to" in (worker.home / "log").read_text())
        return worker

    def kill(self, process, number=signal.SIGKILL):
        signal_all(reversed(session_members(process.pid)), number)
        process.wait()

    @contextmanager
    def suspended(self):
        """Even an idle cluster takes a few per cent of a core."""
        leaders = [process.pid for process in self._processes if process.returncode is None]
        signal_all(leaders, signal.SIGSTOP)
        try:
            yield
        finally:
            signal_all(leaders, signal.SIGCONT)

    def close(self):
        for process in self._processes:
            if process.returncode is None:
                self.kill(process)

    def _start(self, role, *words, **environment):
        home = self.folder / f"{role}{len(self._processes)}"
        home.mkdir()
        own = {"XDG_CACHE_HOME": str(home), "TMPDIR": str(home), **self._environment, **environment}
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *words, "--no-dashboard"]
        with (home / "log").open("w") as log:
            process = subprocess.Popen(
                [*command, "--host=127.0.0.1", f"--protocol={self._protocol}"],
                cwd=home,
                env={**os.environ, **own},
                stdout=log,
                stderr=log,
                start_new_session=True,
                preexec_fn=partial(die_with, os.getpid()),
            )
        process.home = home
        self._processes.append(process)
        return process
