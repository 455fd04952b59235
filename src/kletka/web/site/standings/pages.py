"""The standings, the tournaments' reports, and the organiser's spreadsheet."""

from functools import lru_cache
from typing import Any

from django.contrib.admin.views.decorators import staff_member_required
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from kletka.contest.apps import config
from kletka.contest.models import Tournament
from kletka.contest.period import Period
from kletka.contest.problems import GameProblem, game_problems, package_problems
from kletka.contest.results import tables, tournaments
from kletka.contest.results.gradebook import gradebook_rows
from kletka.contest.results.standings import (
    PENALTY_MINUTES,
    Cell,
    Row,
    problem_standings,
    total_headings,
)
from kletka.errors import InputError
from kletka.web.site.accounts.access import hidden_from_strangers
from kletka.web.site.downloads import spreadsheet
from kletka.web.site.frames import frame_response, replay_page
from kletka.web.site.standings.reports import report_response


@hidden_from_strangers
def standings(request: HttpRequest) -> HttpResponse:
    nick, period = request.user.get_username(), Period.load()
    rows = [_row(row, row.nick == nick) for row in problem_standings(period)]
    played = [
        {
            "number": problem.number,
            "title": problem.heading,
            "table": _with_entries(problem, table),
            "players": [] if table else sorted(tournaments.players(problem), key=str.casefold),
        }
        for problem, table in tables.tournament_tables(period).items()
    ]
    judged = package_problems() if period.has_started else []
    context = {
        "problems": [(problem.number, problem.heading) for problem in judged],
        "rows": mark_safe("".join(rows)),
        "ranking": config().ranking,
        "totals": total_headings(),
        "penalty": PENALTY_MINUTES,
        "tournaments": played,
        "period": period,
        "has_ladder": config().has_ladder,
    }
    return render(request, "site/standings.html", context)


@hidden_from_strangers
def report(request: HttpRequest, number: int) -> HttpResponse:
    in_full = request.user.is_staff or tournaments.is_published()
    if not (path := tournaments.report_path(_played(number)[1], in_full=in_full)).is_file():
        raise Http404
    return report_response(path.read_bytes())


@login_required
def forfeit(request: HttpRequest, number: int, *, is_frame: bool = False) -> HttpResponse:
    """The report tells nobody what a bot printed, so its author is shown that here."""
    (problem, tournament), nick = _played(number), request.user.get_username()
    try:
        record = tournaments.first_forfeit(tournament, nick)
    except InputError as error:  # its folder is gone
        raise Http404 from error
    if record is None:
        raise Http404
    if is_frame:
        return frame_response(replay_page(problem, record, nick))
    return render(request, "site/forfeit.html")


def _played(number: int) -> tuple[GameProblem, Tournament]:
    problem = next((each for each in game_problems() if each.number == number), None)
    if problem is None or not Period.load().is_over:
        raise Http404
    return problem, get_object_or_404(Tournament, problem=problem.key)


def _with_entries(problem: GameProblem, table: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Once they are published, nicks lead to the sources."""
    played = Tournament.objects.filter(problem=problem.key)
    if not (tournaments.is_published() and (tournament := played.first())):
        return table
    return [row | {"entry": tournament.players.get(row["bot"])} for row in table]


@staff_member_required
def export(request: HttpRequest) -> HttpResponse:
    return spreadsheet("results.csv", gradebook_rows())


@lru_cache(maxsize=8192)
def _row(row: Row, is_own: bool) -> SafeString:
    """The busiest page has hundreds of rows, few of which change between two looks."""
    return format_html(
        '<tr{}><td class="number">{}</td><th scope="row" class="nick">{}</th>{}{}</tr>',
        mark_safe(' aria-current="true"') if is_own else "",
        row.rank,
        row.nick,
        format_html_join("", '<td class="number">{}</td>', zip(row.totals)),
        format_html_join(
            "", '<td class="score {}">{} <small>{}</small></td>', map(_cell, row.cells)
        ),
    )


def _cell(cell: Cell) -> tuple[str, str, str]:
    if cell.minute is None:
        return "partial" if cell.points else "tried" if cell.rejected else "", cell.mark, ""
    time = f"{cell.minute // 60}:{cell.minute % 60:02}" if config().ranking == "acm" else ""
    return "solved", cell.mark, time
