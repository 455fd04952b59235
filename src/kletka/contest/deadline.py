"""When entries are taken."""

from datetime import datetime, timedelta

from django.utils import formats, timezone
from django.utils.translation import gettext as _

from kletka.contest.apps import config
from kletka.contest.models import State
from kletka.contest.refusal import Refusal


def start(state: State) -> datetime:
    """Penalty time counts from here."""
    return config().start or state.created_at


def end(state: State) -> datetime:
    """The first moment that is too late."""
    is_closed = state.closed_deadline == config().deadline  # a new deadline opens it again
    return state.closed_at if is_closed and state.closed_at else config().deadline


def has_started(at: datetime) -> bool:
    return at >= (config().start or at)


def is_over() -> bool:
    return timezone.now() >= end(State.load())


def has_results(state: State) -> bool:
    """Not if the deadline has been put back since."""
    return state.results_at is not None and state.results_at >= end(state)


def require_open(at: datetime) -> None:
    state = State.load()
    if not has_started(at):
        raise Refusal(_("The contest starts on %(start)s.") % {"start": spell(start(state))})
    if at >= end(state):
        raise Refusal(
            _("It came on %(at)s, and entries were taken until %(end)s.")
            % {"at": spell(at), "end": spell_end(state)}
        )


def spell(moment: datetime) -> str:
    return formats.date_format(timezone.localtime(moment), _("j E Y, H:i:s T"))


def spell_end(state: State) -> str:
    """A whole day ends at 23:59:59 of that day, which can't be taken for its start."""
    moment = timezone.localtime(end(state))
    is_midnight = moment.time() == datetime.min.time()
    return spell(moment - timedelta(seconds=is_midnight))
