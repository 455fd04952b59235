import os
import subprocess
import sys

import pytest
from hypothesis import settings

pytest_plugins = ["tests.browser"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _private_cache(tmp_path_factory):
    os.environ["XDG_CACHE_HOME"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def kletka():
    """Runs the real command, and holds it to never showing a traceback of its own."""

    def run(*words, stdin="", cwd=None):
        command = [sys.executable, "-m", "kletka", *map(str, words)]
        done = subprocess.run(
            command, input=stdin, cwd=cwd, capture_output=True, text=True, timeout=300
        )
        assert "fault of kletka itself" not in done.stderr, done.stderr
        return done

    return run
