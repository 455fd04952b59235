"""Entries that look alike, and two of them side by side."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from kletka.contest.models import Entry
from kletka.contest.problems import all_problems, find_problem
from kletka.contest.similarity import comparing, sources
from kletka.contest.similarity.matching import Piece, side_by_side
from kletka.contest.similarity.pairs import given_to_all
from kletka.web.site.accounts.access import organiser_only

_PAGE = 50


@organiser_only
def pair_list(request: HttpRequest) -> HttpResponse:
    # In this order, or a comparison that ends between the two would be shown as the old one.
    is_waiting, last = comparing.is_asked(), comparing.latest()
    if request.method == "POST":
        comparing.ask()
        return redirect("similar")
    if not (last or is_waiting):
        comparing.ask()
    chosen = request.GET.get("problem", "")
    pairs = [pair for pair in last.pairs if chosen in ("", pair.problem)] if last else []
    context = {
        "comparison": last,
        "is_waiting": is_waiting or not last,
        "page": Paginator(pairs, _PAGE).get_page(request.GET.get("page")),
        "problems": all_problems(),
        "chosen": chosen,
    }
    return render(request, "organiser/similar.html", context)


@organiser_only
def two_sources(request: HttpRequest, pk: int, other: str) -> HttpResponse:
    """`other` is an entry's number, or the name of one of the organiser's programs."""
    entry = get_object_or_404(Entry, pk=pk)
    if (problem := find_problem(entry.problem)) is None:
        raise Http404
    second = get_object_or_404(Entry, pk=other) if other.isdecimal() else None
    program = sources.entry_program(second) if second else sources.references(problem).get(other)
    if program is None:
        raise Http404
    left, right = side_by_side(sources.entry_program(entry), program, given_to_all(problem))
    sides = [(entry, _marked(left, "a", "b")), (second, _marked(right, "b", "a"))]
    context = {"problem": problem, "sides": sides, "other": other}
    return render(request, "organiser/two_sources.html", context)


def _marked(pieces: list[Piece], side: str, other: str) -> SafeString:
    """A matched statement is a link to its match."""

    def marked(piece: Piece) -> str:
        if piece.match is not None:
            link = '<a id="{0}{2}" href="#{1}{2}">{3}</a>'
            return format_html(link, side, other, piece.match, piece.text)
        return format_html("<span>{}</span>", piece.text) if piece.is_given else escape(piece.text)

    return mark_safe("".join(map(marked, pieces)))
