"""The standings, the tournaments' reports, and the organiser's spreadsheet."""

from functools import lru_cache

from django.contrib.admin.views.decorators import staff_member_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from kletka.contest.apps import config
from kletka.contest.models import Tournament
from kletka.contest.period import Period
from kletka.contest.problems import all_problems, package_problems
from kletka.contest.results import tables, tournaments
from kletka.contest.results.gradebook import gradebook_rows
from kletka.contest.results.standings import (
    PENALTY_MINUTES,
    Cell,
    Row,
    problem_standings,
    total_headings,
)
from kletka.web.site.accounts.access import hidden_from_strangers
from kletka.web.site.downloads import spreadsheet
from kletka.web.site.standings.reports import report_response


@hidden_from_strangers
def standings(request: HttpRequest) -> HttpResponse:
    nick, period = request.user.get_username(), Period.load()
    rows = [_row(row, row.nick == nick) for row in problem_standings(period)]
    played = [
        {
            "number": problem.number,
            "title": problem.heading,
            "table": table,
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
    }
    return render(request, "site/standings.html", context)


@hidden_from_strangers
def report(request: HttpRequest, number: int) -> HttpResponse:
    if not (1 <= number <= len(all_problems()) and Period.load().is_over):
        raise Http404
    tournament = get_object_or_404(Tournament, problem=all_problems()[number - 1].key)
    if not (path := config().path(tournament.folder) / tournaments.REPORT_NAME).is_file():
        raise Http404
    return report_response(path.read_bytes())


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
