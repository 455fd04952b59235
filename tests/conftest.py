import os

import pytest
from hypothesis import settings

from tests import forked

pytest_plugins = ["tests.browser", "tests.visitors"]

# Whole files are handed to the workers in this order, so that no long one is left for the end.
SLOW_FIRST = (
    *("contest/", "web/", "battleship/training/", "gomoku/", "report/", "judge/"),
    *("arena/test_cluster", "test_manual", "languages/", "sandbox/", "game/", "faults/", "cli/"),
)

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command does
os.environ["LANGUAGE"] = "en"
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: [not item.nodeid.startswith(f"tests/{s}") for s in SLOW_FIRST])


@pytest.fixture(scope="session", autouse=True)
def _private_cache(tmp_path_factory):
    """One for the whole run, so that its workers don't each build the same."""
    own = tmp_path_factory.getbasetemp()
    run = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
    os.environ["XDG_CACHE_HOME"] = str(run / "cache")


@pytest.fixture(scope="session")
def kletka():
    return forked.run
