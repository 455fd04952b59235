import signal
import subprocess
import sys

import pytest

from tests.game.games import dice, nim
from tests.modules import python_source


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("play")


@pytest.fixture(scope="session")
def site(site_folder):
    """The address of a real `kletka play`, with named games and opponents. It must log no fault."""
    folder, bots = site_folder, ["plain.py", "spare.py"]
    for name in bots:
        (folder / name).write_text(python_source())
    (folder / "one.py").write_text("def makemove(view, moves):\n    return moves[0]\n")
    bots += [nim(folder).name, "one.py", dice(folder).name, "reversi", "one.py"]
    command = [sys.executable, "-m", "kletka", "play", *bots, "--port=0", "--no-browser"]
    with (folder / "log").open("w") as log:
        server = subprocess.Popen(
            command, cwd=folder, stdout=subprocess.PIPE, stderr=log, text=True,
            # A shell's background job would pass on its deafness to Ctrl-C.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )  # fmt: skip
    with server:
        try:
            yield server.stdout.readline().strip()
            server.send_signal(signal.SIGINT)
            assert server.wait(30) == 0
        finally:
            server.kill()
    assert "Traceback" not in (folder / "log").read_text()
