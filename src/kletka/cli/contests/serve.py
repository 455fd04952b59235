"""Run a contest: its site, judging and mail and, after the deadline, its tournament and results.

It can be stopped at any moment, and goes on where it was.
"""

import logging
import socket
from argparse import ArgumentParser, Namespace

from kletka.cli.contests import opening
from kletka.errors import InputError
from kletka.options import whole_number
from kletka.sandbox.kernel.cores import core_count
from kletka.translation import gettext as _


def configure(parser: ArgumentParser) -> None:
    opening.add_folder(parser)
    add = parser.add_argument
    add(
        "--host",
        default="127.0.0.1",
        help=_("0.0.0.0 lets other machines in (default: %(default)s)"),
    )
    add("--port", type=int, default=8000, help=_("0 is any free one (default: %(default)s)"))
    add(
        "--jobs",
        type=whole_number(64),
        default=min(max(core_count() - 1, 1), 8),
        metavar="N",
        help=_("entries judged at once (default: one fewer than the cores, and at most 8)"),
    )
    add(
        "--cluster",
        metavar="ADDRESS",
        help=_("judge, and play the ladder and the tournament, on this Dask scheduler's workers"),
    )


def run(args: Namespace) -> int:
    with opening.opened(args.folder):
        from kletka.contest import cluster
        from kletka.contest.judging.queue import retry_stuck
        from kletka.contest.locks import lock
        from kletka.contest.models import JobFault, State
        from kletka.contest.problems import checks
        from kletka.contest.serving.jobs import background_jobs
        from kletka.contest.serving.status import status_lines
        from kletka.contest.serving.supervisor import supervise
        from kletka.web import server
        from kletka.web.site.job import site_job

        with lock("serve", wait=False) as is_held:
            if not is_held:
                raise InputError(_("{folder} is already being served").format(folder=args.folder))
            cluster.use(args.cluster)
            checks.require_ready()
            with server.listen(args.host, args.port) as listener:
                is_everywhere = args.host in ("0.0.0.0", "::", "")
                site = server.address(
                    socket.gethostname() if is_everywhere else args.host, listener
                )
                State.objects.update(site=site)
                JobFault.objects.all().delete()
                retry_stuck()
                jobs = [site_job(listener), *background_jobs(args.jobs)]
                logging.getLogger("kletka").setLevel(logging.INFO)
                print(f"Serving at {site} until Ctrl-C", flush=True)
                opening.say("\n".join(status_lines()))
                supervise(jobs)
    return 0
