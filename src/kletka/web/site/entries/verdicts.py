"""How a verdict looks on a page."""

from kletka.contest.models import Entry, EntryStatus

_TONES = {
    EntryStatus.WAITING: "",
    EntryStatus.REPLACED: "",
    EntryStatus.ACCEPTED: "success",
    EntryStatus.PARTIAL: "warning",
    EntryStatus.PLAYS: "success",
}


def tone(entry: Entry) -> str:
    """The class of its badge or notice."""
    return _TONES.get(EntryStatus(entry.verdict), "error")
