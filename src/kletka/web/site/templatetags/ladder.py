"""What other pages show of the ladders."""

from django import template

from kletka.contest.ladder import status
from kletka.contest.ladder.table import ladder_problems
from kletka.web.site.ladder.playing import playing_context

register = template.Library()


@register.simple_tag
def has_ladder() -> bool:
    return bool(ladder_problems())


@register.simple_tag
def ladder_lines() -> list[tuple[int, str]]:
    """With their problems' numbers."""
    numbers = [problem.number for problem in ladder_problems()]
    return list(zip(numbers, status.ladder_lines(), strict=True))


@register.inclusion_tag("site/ladder/playing.html", takes_context=True)
def playing_entries(context: template.RequestContext) -> dict[str, object]:
    return playing_context(context.request)
