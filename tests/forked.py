"""Runs kletka's commands in processes forked from one that has imported the libraries.

A command needs a process of its own, and starting an interpreter would take longer than most of
the commands do.
"""

import multiprocessing
import os
import pkgutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from types import SimpleNamespace

_LIBRARIES = """
    pytest argon2 django.contrib.admin django.contrib.sessions.backends.db django.core.management
    django.core.handlers.wsgi django.db.backends.sqlite3.base django.db.migrations.executor
    imapclient markdown_it smtplib waitress whitenoise.middleware kletka.tester.bots
    kletka.games.battleship.game kletka.cli.contests.serve kletka.contest.settings.reader
    kletka.contest.mail.message kletka.games.gomoku.game kletka.judge.judging kletka.report.html
    kletka.web.site.startup tests.forked pyseccomp kletka.cli.check kletka.cli.tournaments.run
    kletka.games.gomoku.commands.solve kletka.report.table
"""


def run(*words, stdin="", cwd=None):
    """As `subprocess.run` would, and holds kletka to never showing a traceback of its own."""
    with tempfile.TemporaryDirectory() as folder:
        streams = [Path(folder, name) for name in ("in", "out", "errors")]
        streams[0].write_bytes(os.fsencode(stdin))
        for path in streams[1:]:
            path.touch()
        (process := start(words, streams, cwd=cwd)).join(300)
        process.kill()
        output, errors = (path.read_text() for path in streams[1:])
    assert "fault of kletka itself" not in errors, errors
    return subprocess.CompletedProcess(words, process.exitcode, output, errors)


def start(words, streams, kill_after=None, cwd=None):
    """`streams` are three files. All of it is killed once the function `kill_after` returns."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(_LIBRARIES.split())
    setting = dict(os.environ), cwd or Path.cwd(), os.sched_getaffinity(0)
    arguments = [*map(str, words)], streams, kill_after, *setting
    (process := context.Process(target=_run, args=arguments)).start()
    return process


def _run(words, streams, kill_after, environment, cwd, cores):
    from kletka.cli import main
    from kletka.web.site import startup

    os.setpgid(0, 0)
    os.environ.clear()
    os.environ.update(environment)
    for number, path in enumerate(streams):
        os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND if number else os.O_RDONLY), number)
    sys.stdin = os.fdopen(0)
    os.chdir(cwd)
    os.sched_setaffinity(0, cores)

    def start_django(config, start=startup.start):
        start(config)
        _hurry()
        if kill_after:
            _doom(kill_after)

    startup.start = start_django
    sys.exit(main(words))


def _hurry():
    from kletka.contest.accounts import hashing
    from kletka.contest.mail import inbox
    from kletka.contest.serving import supervisor

    hashing.Hasher.memory_cost = 64
    # Or a judge hardly runs beside other tests.
    os.nice = lambda steps, nice=os.nice: nice(min(steps, 1))
    supervisor.time = inbox.time = SimpleNamespace(
        sleep=lambda seconds: time.sleep(min(seconds, 0.2))
    )


def _doom(function):
    owner, _, name = function.rpartition(".")
    owner = pkgutil.resolve_name(owner)
    original = getattr(owner, name)

    def doomed(*args, **options):
        original(*args, **options)
        os.killpg(0, signal.SIGKILL)

    setattr(owner, name, doomed)
