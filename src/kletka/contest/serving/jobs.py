"""The jobs that a running contest has beside its site."""

from functools import partial

from kletka.contest.apps import config
from kletka.contest.judging.queue import judge_next
from kletka.contest.ladder import receipts
from kletka.contest.ladder.steps import play_waiting
from kletka.contest.ladder.table import ladder_problems
from kletka.contest.mail import outbox
from kletka.contest.mail.inbox import Inbox
from kletka.contest.problems import game_problems, package_problems
from kletka.contest.problems.checks import check_packages, measure_packages
from kletka.contest.results.closing import close_when_due
from kletka.contest.serving.supervisor import Job
from kletka.contest.similarity.comparing import Comparer
from kletka.contest.tries.queue import examine_next, run_next


def background_jobs(judges: int) -> list[Job]:
    """Work that goes by CPU time gives way to pages, as that changes no verdict.

    Wall-timed games give way to nothing, and a process can't take its priority back. So they have
    judges of their own.
    """
    mail, jobs = config().mail, []
    wall_timed = [problem.key for problem in game_problems() if problem.game.is_timed_by_wall]
    cpu_timed = [key for key in config().keys if key not in wall_timed]
    for name, keys, niceness in (("judge", cpu_timed, 10), ("wall-time judge", wall_timed, 0)):
        if keys:
            step = partial(judge_next, keys)
            jobs += [Job(f"{name} {n}", step, 0.2, niceness) for n in range(1, judges + 1)]
    jobs += _try_jobs(judges)
    if ladder_problems():
        jobs.append(Job("ladder", partial(play_waiting, judges), 0.3, 14))
    if package_problems():
        jobs.append(Job("packages", measure_packages, 10, 10))
        jobs.append(Job("package checks", check_packages, 10, 15))
    if mail and mail.imap:
        jobs.append(Job("inbox", Inbox().fetch, mail.poll, 5))
    return [
        *jobs,
        Job("outbox", _send_letters, 0.5, 5),
        Job("similar entries", Comparer().step, 1, 10),
        Job("close", close_when_due, 2, 0 if wall_timed else 5),
    ]


def _try_jobs(judges: int) -> list[Job]:
    """At the judges' priority, so each process has an equal share of a core. Findings can wait."""
    jobs = [Job("quick tries", partial(run_next, only_quick=True), 0.15, 10)]
    jobs += [Job(f"tries {n}", run_next, 0.3, 10) for n in range(1, min(judges, 8) + 2)]
    return [*jobs, Job("findings", examine_next, 0.3, 14)] if game_problems() else jobs


def _send_letters() -> None:
    receipts.post_held()
    outbox.try_server()
    outbox.send_letters()
