"""A long search in a thread of its own, which a page watches and can stop."""

import contextvars
import threading
import time
from collections.abc import Callable

from kletka.games.gomoku.proof import Proof
from kletka.web.play.call import Answer

WATCH_SECONDS = 0.2
ABANDONED_SECONDS = 15  # without a look from its page, which has been closed


class Search:
    def __init__(self, work: Callable[["Search"], Answer]) -> None:
        self.progress: Answer = {}
        self.proof: Proof | None = None
        self._result: Answer | Exception | None = None
        self._is_stopped = self._is_shown = False
        self._has_news, self._done = threading.Event(), threading.Event()
        self._watched = time.monotonic()
        in_same_language = contextvars.copy_context().run
        threading.Thread(target=in_same_language, args=(self._run, work), daemon=True).start()

    def watch(self) -> Answer:
        """Waits a moment for the first progress or the result, so that the page needs no timer."""
        self._watched = time.monotonic()
        (self._done if self._is_shown else self._has_news).wait(WATCH_SECONDS)
        self._is_shown = self._has_news.is_set()
        if isinstance(self._result, Exception):
            raise self._result
        return {"progress": self.progress, "result": self._result}

    def report(self, progress: Answer) -> None:
        self.progress = progress
        self._has_news.set()

    def stop(self) -> None:
        self._is_stopped = True

    def should_stop(self) -> bool:
        if time.monotonic() - self._watched > ABANDONED_SECONDS:
            self.stop()
        return self._is_stopped

    def _run(self, work: Callable[["Search"], Answer]) -> None:
        try:
            self._result = work(self)
        except Exception as error:  # raised again for the page that is watching
            self._result = error
        self._done.set()
        self._has_news.set()
