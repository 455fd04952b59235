"""Which of one's entries plays: a line on every page, and the button that chooses another."""

from dataclasses import dataclass

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from kletka.contest.apps import config
from kletka.contest.entries.playing import choose, playing
from kletka.contest.ladder.table import LadderRow, place_of, table_of
from kletka.contest.models import Entry, EntryStatus
from kletka.contest.problems import GameProblem, game_problems
from kletka.contest.refusal import Refusal
from kletka.contest.results.standings import counted_entries

_SOON, _LATER = 1000, 15_000  # ms between two looks; a place changes with others' entries too


@dataclass(frozen=True)
class Line:
    problem: GameProblem
    plays: int | None
    last: int
    last_verdict: str
    place: LadderRow | None
    bots: int

    @property
    def is_tested(self) -> bool:
        return self.last_verdict != EntryStatus.WAITING

    @property
    def has_failed(self) -> bool:
        return self.last_verdict in (EntryStatus.COMPILE, EntryStatus.FORFEITS)

    @property
    def awaits_place(self) -> bool:
        return config().has_ladder and self.plays is not None and self.place is None

    @property
    def will_change(self) -> bool:
        is_settling = self.place is not None and not self.place.has_met_all
        return not self.is_tested or self.awaits_place or is_settling


def playing_context(request: HttpRequest) -> dict[str, object]:
    lines, games = [], game_problems() if request.user.is_authenticated else []
    own = counted_entries().filter(entrant=request.user.pk, problem__in=[g.key for g in games])
    last = {key: (pk, verdict) for key, pk, verdict in own.values_list("problem", "pk", "verdict")}
    plays = {key: pk for (_nick, key), pk in playing(own).items()} if last else {}
    for game in games:
        if game.key in last:
            table, (pk, verdict) = table_of(game.key), last[game.key]
            place = place_of(plays.get(game.key), table)
            lines.append(Line(game, plays.get(game.key), pk, verdict, place, len(table)))
    soon, later = any(line.will_change for line in lines), any(line.place for line in lines)
    return {"lines": lines, "every": _SOON if soon else _LATER if later else None}


def playing_lines(request: HttpRequest) -> HttpResponse:
    return render(request, "site/ladder/playing.html", playing_context(request))


@login_required
@require_POST
def choose_entry(request: HttpRequest, pk: int) -> HttpResponse:
    try:
        choose(get_object_or_404(Entry.objects.only("pk"), pk=pk, entrant=request.user.pk))
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, _("Entry %(number)d plays.") % {"number": pk})
    return redirect("entry", pk)
