"""All that is to work on Windows can be imported there."""

from tests.portable import system

CODE = """
import importlib, os, pathlib, select, signal, socket, sys
import asyncio, django.http, multiprocessing.connection, numpy, psutil, subprocess, waitress
import kletka.arena.folder_lock  # it asks for the system itself, and not for the back end

lacking = {
    os: "fork getuid memfd_create pread register_at_fork sched_getaffinity sysconf",
    signal: "SIGALRM SIGHUP SIGKILL SIGSYS SIGXCPU SIGXFSZ",
    socket: "AF_UNIX",
}
import concurrent.futures.process, concurrent.futures.thread, logging, random, uuid
for module, names in lacking.items():
    for name in names.split():
        vars(module).pop(name, None)
compiled = ["hosts.forkserver", "hosts.pipes", "kernel.known_calls", "kernel.confinement"]
for name in ("fcntl", "resource", "pyseccomp", *(f"kletka.sandbox.{n}" for n in compiled)):
    sys.modules[name] = None

for_linux = (
    "contest", "web/site", "arena/cluster", "cli/contests",
    "sandbox/", "batch_host", "file_rules", "runtime_files", "remote",
)
not_modules = ("/problems/", "/starters/", "/bots/", "__main__", "/training")
package = pathlib.Path(kletka.__file__).parent
for path in sorted(package.rglob("*.py")):
    name = path.relative_to(package.parent).with_suffix("").as_posix()
    if not any(part in name for part in (*for_linux, *not_modules)):
        importlib.import_module(name.removesuffix("/__init__").replace("/", "."))
print("imported")
"""


def test_only_the_contest_and_the_cluster_need_what_is_linuxs_alone():
    done = system.run("-", stdin=CODE, program="python")
    assert done.stdout == "imported\n", done.stderr
