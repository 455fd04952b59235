"""Runs kletka's commands in processes forked from one that has imported the libraries.

Django's settings are a process's own, so each contest command needs a new one, and starting it
would take longer than most of the commands do.
"""

import multiprocessing
import os
import pkgutil
import signal
import sys
import time
from types import SimpleNamespace

_LIBRARIES = """
    pytest argon2 django.contrib.admin django.contrib.sessions.backends.db django.core.management
    django.core.handlers.wsgi django.db.backends.sqlite3.base django.db.migrations.executor
    imapclient markdown_it smtplib waitress whitenoise.middleware
    kletka.arena.sparring kletka.battleship.game kletka.cli.contest_serve kletka.contest.config_file
    kletka.contest.mail.message kletka.gomoku.match.game kletka.judge.judging kletka.report.html
    kletka.report.tester kletka.web.site.startup tests.forked
"""


def start(words, streams, kill_after=None):
    """`streams` are three files. All of it is killed once the function `kill_after` returns."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(_LIBRARIES.split())
    arguments = [*map(str, words)], streams, dict(os.environ), kill_after
    (process := context.Process(target=_run, args=arguments)).start()
    return process


def _run(words, streams, environment, kill_after):
    from kletka.cli import main
    from kletka.web.site import startup

    os.setpgid(0, 0)
    os.environ.clear()
    os.environ.update(environment)
    for number, path in enumerate(streams):
        os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND if number else os.O_RDONLY), number)
    sys.stdin = os.fdopen(0)

    def start_django(config, start=startup.start):
        start(config)
        _hurry()
        if kill_after:
            _doom(kill_after)

    startup.start = start_django
    sys.exit(main(words))


def _hurry():
    from kletka.contest import hashing, services

    hashing.Hasher.memory_cost = 64
    services.time = SimpleNamespace(sleep=lambda seconds: time.sleep(min(seconds, 0.2)))


def _doom(function):
    owner, _, name = function.rpartition(".")
    owner = pkgutil.resolve_name(owner)
    original = getattr(owner, name)

    def doomed(*args, **options):
        original(*args, **options)
        os.killpg(0, signal.SIGKILL)

    setattr(owner, name, doomed)
