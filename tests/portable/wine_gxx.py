"""Stands in for Windows's g++ under Wine, and hands its arguments to Linux's MinGW.

Wine can start a Linux program, but neither wait for it nor give it streams. So files are used.
"""

import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def for_linux(word):
    drives = {"Z": "", "C": os.environ["WINEPREFIX"] + "/drive_c"}
    return re.sub(r"([CZ]):(?=[\\/])", lambda drive: drives[drive[1]], str(word)).replace("\\", "/")


with tempfile.TemporaryDirectory(dir="Z:/tmp", ignore_cleanup_errors=True) as name:
    folder, own = Path(name), shlex.quote(for_linux(name))
    compiler = shlex.join(["x86_64-w64-mingw32-g++-posix", *map(for_linux, sys.argv[1:])])
    script = f"""export PATH=/usr/bin:/bin TMPDIR=/tmp; cd {shlex.quote(for_linux(Path.cwd()))}
        {compiler} >{own}/printed 2>&1; echo $? >{own}/draft; cd {own}; mv draft status"""
    (folder / "script").write_bytes(script.encode())
    subprocess.run(["start.exe", "/unix", "/bin/sh", for_linux(folder / "script")], check=False)
    deadline = time.monotonic() + 300
    while not (folder / "status").exists() and time.monotonic() < deadline:
        time.sleep(0.1)
    sys.stdout.buffer.write((folder / "printed").read_bytes())
    status = int((folder / "status").read_text())
sys.exit(status)
