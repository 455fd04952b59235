"""When entries are taken."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import formats, timezone
from django.utils.translation import gettext as _

from kletka.contest.apps import config
from kletka.contest.models import State
from kletka.contest.refusal import Refusal


@dataclass(frozen=True)
class Period:
    """Loaded once for a page, a letter or a job's step, which then sees one state throughout."""

    now: datetime
    created: datetime
    end: datetime  # the first moment that is too late
    is_closed: bool = False
    has_results: bool = False

    @classmethod
    def load(cls) -> "Period":
        state, now = State.load(), timezone.now()
        if state.closed_at is None or state.is_reopened:
            return cls(now, state.created_at, config().deadline)
        now = max(now, state.closed_at)  # a clock that is set back reopens nothing
        has_results = state.results_at is not None
        return cls(now, state.created_at, state.closed_at, is_closed=True, has_results=has_results)

    @property
    def start(self) -> datetime:
        """Penalty time counts from here."""
        return config().start or self.created

    @property
    def has_started(self) -> bool:
        return not _is_early(self.now)

    @property
    def is_over(self) -> bool:
        return self.now >= self.end

    @property
    def is_open(self) -> bool:
        return self.has_started and not self.is_over

    @property
    def spelled_start(self) -> str:
        return spell(self.start)

    @property
    def spelled_end(self) -> str:
        """A whole day ends at 23:59:59 of that day, which can't be taken for its start."""
        moment = timezone.localtime(self.end)
        is_midnight = moment.time() == datetime.min.time()
        return spell(moment - timedelta(seconds=is_midnight))

    def summary(self) -> str:
        if self.is_over:
            return _("The contest ended on %(end)s.") % {"end": self.spelled_end}
        return _("Entries are taken until %(end)s.") % {"end": self.spelled_end}

    def require_open(self, at: datetime) -> None:
        if _is_early(at):
            raise Refusal(_("The contest starts on %(start)s.") % {"start": self.spelled_start})
        if at >= self.end:
            raise Refusal(
                _("It came on %(at)s, and entries were taken until %(end)s.")
                % {"at": spell(at), "end": self.spelled_end}
            )


def store_close(period: Period) -> None:
    """From now on every process takes the contest for closed, whatever settings it started with."""
    if not period.is_closed:
        State.objects.update(
            closed_at=min(period.now, period.end),
            closed_deadline=config().deadline,
            closed_deadline_text=_deadline_text(),
            is_reopened=False,
            results_at=None,
        )


def reopen_if_extended() -> bool:
    """For a command that has just read contest.toml. Returns whether it reopened the contest.

    Only a new `deadline` does that. A new `time_zone` moves the moment, but not what is written.
    """
    state, deadline = State.load(), config().deadline
    is_extended = (
        state.closed_at is not None
        and deadline > state.closed_at
        and deadline != state.closed_deadline
        and _deadline_text() != state.closed_deadline_text
    )
    if is_extended == state.is_reopened:
        return False
    State.objects.filter(closed_at=state.closed_at).update(is_reopened=is_extended)
    return is_extended


def _deadline_text() -> str:
    return config().deadline.replace(tzinfo=None).isoformat()


def spell(moment: datetime) -> str:
    return formats.date_format(timezone.localtime(moment), _("j E Y, H:i:s T"))


def _is_early(at: datetime) -> bool:
    return at < (config().start or at)
