"""`serve --cluster`, with a worker that has a cache of its own, as another machine would."""

from contextlib import closing

from tests.clusters import Loopback
from tests.contests import RIGHT, WRONG, log_has, query, run, serving, with_database, write_contest
from tests.servers import until

FIRST_MOVE = "def makemove(view, moves):\n    return moves[0]\n"


def test_verdicts_the_ladder_and_the_tournament_come_from_the_worker(tmp_path, visitor):
    folder = tmp_path / "contest"
    top, game = "format = 2\ndeadline = 2100-01-01", 'game = "connect-four"'
    with_database(write_contest(folder, top, game=game))
    assert run("serve", folder, "--cluster=nowhere").returncode == 2
    with closing(Loopback(tmp_path)) as dask:
        worker = dask.await_joining(dask.worker())
        with serving(folder, options=[f"--cluster={dask.address}"]) as server:
            for nick, solution in (("anna", RIGHT), ("boris", WRONG)):
                (guest := visitor(server)).sign_up(nick)
                guest.upload(1, solution)
                bot = {"name": "a.py", "mimeType": "text/plain", "buffer": FIRST_MOVE.encode()}
                guest.post("/problems/2/", source=bot)
            until(lambda: query(folder, "SELECT 1 FROM contest_ladderpair"), 300)
            until(lambda: not query(folder, "SELECT 1 FROM contest_entry WHERE verdict = ''"))
            verdicts = query(folder, "SELECT verdict FROM contest_entry ORDER BY id")
            assert verdicts == [("AC",), ("OK",), ("WA",), ("OK",)]
            assert len(list(worker.home.glob("kletka/problems/*/*/package"))) == 1

            query(folder, "UPDATE contest_state SET closed_at = '2020-01-01'")
            until(log_has(folder, "the contest is closed"), 300)
            assert "Watch the games" in guest.get("/standings/").text()
            dask.kill(worker)
            until(log_has(folder, "has left"))
