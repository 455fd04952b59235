"""How far a stored tournament has got."""

from dataclasses import dataclass

from kletka.arena.sprt import StoredSprt
from kletka.arena.standings import planned_games
from kletka.arena.store import Store
from kletka.game.loading import stored_viewer
from kletka.translation import gettext as _


@dataclass(frozen=True)
class Progress:
    played: int
    planned: int
    sprt: StoredSprt | None

    @property
    def is_finished(self) -> bool:
        return self.played >= self.planned or (self.sprt is not None and self.sprt.is_over)

    def warning(self) -> str:
        if self.sprt:
            words = _("The tournament is unfinished: {n} of at most {planned} games are played.")
        else:
            words = _("The tournament is unfinished: {n} of {planned} games are played.")
        return words.format(n=self.played, planned=self.planned)


def read_progress(store: Store) -> Progress:
    sprt = None
    if store.settings.get("sprt"):
        sprt = StoredSprt(store, stored_viewer(store.settings).has_moves)
        sprt.read()
    return Progress(store.count(), planned_games(store), sprt)
