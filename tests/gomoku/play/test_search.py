import threading

from kletka.games.gomoku.play import search as module
from kletka.games.gomoku.play.search import Search


def test_the_first_progress_is_shown_without_the_usual_wait(monkeypatch):
    monkeypatch.setattr(module, "WATCH_SECONDS", 60)
    may_end = threading.Event()

    def work(search):
        search.report({"depth": 1})
        return {"was_seen": may_end.wait(30)}

    search = Search(work)
    assert search.watch() == {"progress": {"depth": 1}, "result": None}
    may_end.set()
    assert search.watch()["result"] == {"was_seen": True}
