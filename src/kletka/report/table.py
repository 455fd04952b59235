"""Standings, cross-table and forfeits, for the terminal."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from functools import cache

import numpy as np
from rich.cells import cell_len

from kletka.arena.sprt import BOUND, StoredSprt
from kletka.arena.standings import Standings
from kletka.arena.store import Store
from kletka.game.outcome import Record, reason_word
from kletka.text import printable
from kletka.translation import gettext as _

CROSS_TABLE_LIMIT = 30
_FORFEITS_SHOWN = 20


def standings_table(standings: Standings) -> Iterator[str]:
    return aligned(standings_cells(standings), left={1})


def standings_cells(standings: Standings) -> list[list[str]]:
    shared = Counter(row.rank for row in standings.rows)
    drawn = any(row.draws for row in standings.rows)
    swiss, byes = standings.rows[0].buchholz is not None, any(row.byes for row in standings.rows)
    header = ["# ", _("Bot"), _("Points"), *[_("Buchholz")] * swiss, _("Games"), _("Won")]
    header += [*[_("Drawn")] * drawn, _("Lost"), *[_("Byes")] * byes, _("Forfeits"), _("Elo")]
    header += [_("95% interval")]
    rows = [
        [
            f"{row.rank}{'=' if shared[row.rank] > 1 else ' '}",
            row.bot,
            *map(str, (row.points, *[row.buchholz] * swiss, row.games, row.wins)),
            *map(str, (*[row.draws] * drawn, row.losses, *[row.byes] * byes, row.forfeits)),
            f"{row.elo:+}",
            f"{row.elo_low:+} .. {row.elo_high:+}",
        ]
        for row in standings.rows
    ]
    return [header, *rows]


def cross_table(standings: Standings) -> Iterator[str]:
    """What each row took from each column; a column's number is its bot's row.

    A dot stands for a pair that didn't meet.
    """
    places = [str(place) for place in range(1, len(standings.rows) + 1)]
    spelled = cache("{:.10g}".format)  # a million cells hold a handful of values
    rows = [["", _("Points against"), *places]]
    for i, row in enumerate(standings.rows):
        cells = list(map(spelled, standings.cross[i].tolist()))
        for stranger in np.flatnonzero(standings.met[i] == 0).tolist():
            cells[stranger] = "."
        cells[i] = "-"
        rows.append([places[i], row.bot, *cells])
    return aligned(rows, left={1})


def forfeit_list(store: Store) -> Iterator[str]:
    """One example of each bot's each kind of fault."""
    faults: dict[tuple[str, ...], Record] = {}
    counts: Counter[tuple[str, ...]] = Counter()
    for record in store.records(forfeits_only=True):
        kind = (record.outcome.reason, *(name for name in record.players if name != record.winner))
        faults.setdefault(kind, record)
        counts[kind] += 1
    # A game that both lost is shown only for a bot whose fault no other game shows.
    shown = {kind[1] for kind, record in faults.items() if record.winner is not None}
    examples = {}
    for kind, record in faults.items():
        if record.winner is not None or not shown.issuperset(record.players):
            examples[kind] = record
            shown.update(kind[1:])
    for kind, record in list(examples.items())[:_FORFEITS_SHOWN]:
        games = _("game {game} and {count} more") if counts[kind] > 1 else _("game {game}")
        where = games.format(game=record.number, count=counts[kind] - 1)
        yield f"{where}, {reason_word(kind[0])}: {printable(str(record.detail))}"
    if len(examples) > _FORFEITS_SHOWN:
        yield _("and others, which `kletka games` lists")


def sprt_summary(sprt: StoredSprt, store: Store) -> Iterator[str]:
    conclusion = {
        "H1": _("SPRT: H1 accepted. {first} leads {second} by more than {elo} Elo."),
        "H0": _("SPRT: H0 accepted. {first} leads {second} by less than {elo} Elo."),
        None: _("SPRT: stopped with no verdict, because the bots repeat their games.")
        if sprt.is_repeating
        else _("SPRT: undecided when the games ran out."),
    }[sprt.accepted]
    elo = sprt.elo0 if sprt.accepted == "H1" else sprt.elo1
    yield conclusion.format(first=store.names[0], second=store.names[1], elo=f"{elo:g}")
    yield _(
        "Log-likelihood ratio {ratio}, bounds ±{bound}. "
        "Pairs worth 0, ½, 1, 1½ and 2 points: {pairs}."
    ).format(
        ratio=f"{sprt.ratio:+.2f}", bound=f"{BOUND:.2f}", pairs=", ".join(map(str, sprt.pairs))
    )
    if sprt.repeats:
        yield _(
            "Not counted: {repeats} of the {pairs} pairs, as exact repeats of an earlier pair."
        ).format(repeats=sprt.repeats, pairs=sprt.games_read // 2)
    if sprt.repeats and not sprt.accepted:
        yield {
            "openings": _("To vary the games, give openings with --openings FILE."),
            "moreOpenings": _("To vary the games, give --openings a file with more openings."),
            "chance": _("To vary the games, let a bot make some of its choices at random."),
        }[cure_for_repeats(store)]


def cure_for_repeats(store: Store) -> str:
    if "openings" not in store.settings:
        return "chance"
    return "moreOpenings" if store.settings["openings"] else "openings"


def aligned(rows: Sequence[Sequence[str]], left: Container[int]) -> Iterator[str]:
    columns = []
    for index, column in enumerate(zip(*rows, strict=True)):
        width = max(map(cell_len, texts := set(column)))
        pads = {text: " " * (width - cell_len(text)) for text in texts}
        padded = {text: text + pad if index in left else pad + text for text, pad in pads.items()}
        columns.append(map(padded.__getitem__, column))
    return ("  ".join(cells).rstrip() for cells in zip(*columns, strict=True))
