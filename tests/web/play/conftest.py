import signal
import subprocess
import sys

import pytest

from tests.modules import python_source


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The address of a real `kletka play`, with one named opponent. It must log no fault."""
    folder = tmp_path_factory.mktemp("play")
    (folder / "plain.py").write_text(python_source())
    command = [sys.executable, "-m", "kletka", "play", "plain.py", "--port=0", "--no-browser"]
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
