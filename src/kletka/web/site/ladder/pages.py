"""A ladder's table and plot: on the site, and for a projector."""

from collections.abc import Sequence
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from kletka.contest.ladder.table import LadderRow, ladder_problems, rows_of
from kletka.contest.mail.replies import site_address
from kletka.contest.models import Ladder
from kletka.contest.period import Period
from kletka.contest.problems import GameProblem
from kletka.web.site.accounts.access import hidden_from_strangers
from kletka.web.site.ladder.plot import plot

_LINES, _LINES_ON_SCREEN, _ROWS_ON_SCREEN = 5, 6, 30
_ROW = (
    '<tr{}><td class="number">{}</td><th scope="row" class="nick">{}</th>'
    '<td class="number"><b>{}</b> <small>{}</small></td><td class="interval wide-only">{}</td>'
    '<td class="number wide-only">{}</td><td class="number">{}</td>'
    '<td class="number wide-only">{}</td></tr>'
)
_INTERVAL = (
    '<svg aria-hidden="true"><line x1="{:.1f}%" x2="{:.1f}%" y1="50%" y2="50%"/>'
    '<circle cx="{:.1f}%" cy="50%" r="5"/></svg>'
)


def ladder_problem(request: HttpRequest, number: int) -> GameProblem:
    for problem in ladder_problems():
        if problem.number == number and (request.user.is_staff or Period.load().has_started):
            return problem
    raise Http404


@hidden_from_strangers
def first_ladder(request: HttpRequest) -> HttpResponse:
    if not ladder_problems():
        raise Http404
    if not (request.user.is_staff or Period.load().has_started):
        return redirect("home")
    return redirect("ladder", ladder_problems()[0].number)


@hidden_from_strangers
def ladder(request: HttpRequest, number: int, *, is_screen: bool = False) -> HttpResponse:
    """With `seen`, only the part that changes, and only if its version is another."""
    problem, seen = ladder_problem(request, number), request.GET.get("seen")
    stored = Ladder.objects.filter(problem=problem.key)
    if seen == str(stored.values_list("version", flat=True).first() or 0):
        return HttpResponse(status=204)
    current, nick = stored.first(), "" if is_screen else request.user.get_username()
    rows = rows_of(current)
    leaders = rows[: _LINES_ON_SCREEN if is_screen else _LINES]
    drawn = [row for row in rows if row in leaders or row.bot == nick]
    context: dict[str, object] = {
        "problem": problem,
        "ladder": current,
        "version": current.version if current else 0,
        "bots": len(rows),
        "games": sum(row.games for row in rows) // 2,
        "plot": current and plot(current, drawn, nick),
        "has_games": any(row.bot == nick for row in rows),
    }
    if is_screen:
        context |= {"rows": rows[:_ROWS_ON_SCREEN], "address": site_address()}
    else:
        context |= {"rows": _rows(rows, nick, request.user.is_staff), "problems": ladder_problems()}
        context |= {"warning": problem.game.ladder_warning(), "period": Period.load()}
    name = "screen" if is_screen else "ladder"
    return render(request, f"site/ladder/{name}{'' if seen is None else '_part'}.html", context)


def _rows(rows: Sequence[LadderRow], nick: str, has_links: bool) -> SafeString:
    """There may be hundreds, which a template would be slow over."""
    rated = [row for row in rows if row.rank and row.games]
    low = min((row.elo_low for row in rated), default=0)
    span = max((row.elo_high for row in rated), default=0) - low or 1
    new, stopped = _("playing its first games"), _("stopped: out of time")

    def line(row: LadderRow) -> str:
        name: str = row.bot
        if has_links:
            name = format_html('<a href="games/?{}">{}</a>', urlencode({"bot": name}), name)
        if note := stopped if row.is_stopped else "" if row.rank else new:
            name = format_html('{} <span class="badge">{}</span>', name, note)
        figures: tuple[str, ...] = ("",) * 6
        if row.rank and row.games:
            places = (100 * (elo - low) / span for elo in (row.elo_low, row.elo_high, row.elo))
            figures = (
                *(f"{row.elo:+}".replace("-", "−"), f"±{(row.elo_high - row.elo_low) // 2}"),
                mark_safe(_INTERVAL.format(*places)),
                *(str(row.games), f"{row.points / row.games:.0%}", str(row.forfeits or "")),
            )
        own = mark_safe(' aria-current="true"') if row.bot == nick else ""
        return format_html(_ROW, own, row.rank or "", name, *figures)

    return mark_safe("".join(map(line, rows)))
