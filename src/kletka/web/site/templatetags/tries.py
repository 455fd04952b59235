"""The parts of a problem's page with which a program is tried."""

from django import template

from kletka.contest.problems import Problem
from kletka.web.site.tries.panel import controls_context, panel_context

register = template.Library()


@register.inclusion_tag("site/tries/controls.html", takes_context=True)
def try_controls(context: template.RequestContext, problem: Problem) -> dict[str, object]:
    """Inside the form that sends an entry."""
    return controls_context(context.request, problem)


@register.inclusion_tag("site/tries/panel.html", takes_context=True)
def try_panel(context: template.RequestContext, problem: Problem) -> dict[str, object]:
    return panel_context(context.request, problem)
