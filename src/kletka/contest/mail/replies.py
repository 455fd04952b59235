"""What the contest writes to an entrant, in the active language."""

import secrets
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from django.utils.encoding import force_bytes
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext as _

from kletka.contest.accounts import admission
from kletka.contest.apps import config
from kletka.contest.entries import playing
from kletka.contest.judging import findings
from kletka.contest.ladder.table import place_of, table_of
from kletka.contest.mail import outbox
from kletka.contest.mail.form import REQUIRED
from kletka.contest.models import Entrant, Entry, Letter, Question, State
from kletka.contest.period import Period, spell
from kletka.contest.problems import all_problems, find_problem


def labels() -> dict[str, str]:
    return {
        "nick": _("nick"),
        "password": _("password"),
        "last_name": _("surname"),
        "first_name": _("first name"),
        "email": "e-mail",
        "problem": _("problem number"),
        "compiler": _("compiler"),
    }


def blank_form() -> list[str]:
    lines = [f"{label}{' (*)' * (name in REQUIRED)}:" for name, label in labels().items()]
    return [*lines, _("invitation code") + " (*):"] if admission.needs_invitation() else lines


def verdict_words(entry: Entry) -> str:
    words = entry.get_verdict_display()
    values = {"verdict": words, "test": entry.failed_test}
    if entry.failed_test and entry.hidden_findings:
        words = _("%(verdict)s on test %(test)d") % values
    elif entry.failed_test:
        words = _("%(verdict)s on test %(test)d, a sample from the statement") % values
    if entry.score is None:
        return words
    return _("%(verdict)s; score %(score)s") % {"verdict": words, "score": f"{entry.score:.10g}"}


def wrong_password(code: str | None) -> str:
    if code is None:
        return _(
            "This nick, or one that looks the same, is taken, and the password doesn't match. "
            "If the nick is not yours, choose another. If it is and you forgot the password, "
            "write from the address that you gave for it."
        )
    return _(
        "The password doesn't match. If you forgot it, send the letter again within a day, "
        "with a new password and this line under it:\n\nreset code: %(code)s"
    ) % {"code": code}


def refusal(letter: Letter, reasons: Sequence[str], period: Period) -> None:
    words = _("Your letter of %(at)s was not accepted as an entry. Any earlier entries stand.")
    lines = [words % {"at": spell(letter.received_at)}, ""]
    lines += [f"- {reason}" for reason in reasons]
    if words := _on_question(letter):
        lines += ["", words]
    if letter.received_at < period.end:
        lines += ["", _("Send a whole new letter, with one source file attached and these lines:")]
        lines += _how_to_enter(period)
    _answer(letter, _("your letter was not accepted"), [*lines, ""], "/")


def question_receipt(letter: Letter, period: Period) -> None:
    words = _("Your letter of %(at)s has gone to the organiser, as a question.")
    lines = [words % {"at": spell(letter.received_at)}, _("The answer will come to this address.")]
    lines += ["", _("It has no file attached, so it is not an entry. Any earlier entries stand.")]
    if period.has_started and letter.received_at < period.end:
        lines += [_("An entry is a letter with one source file attached and these lines:")]
        lines += _how_to_enter(period)
    _answer(letter, _("your question was received"), [*lines, ""], "/questions/")


def _on_question(letter: Letter) -> str:
    """For a letter with a file, which may have asked something too."""
    if not Question.objects.filter(fingerprint=letter.fingerprint).exists():
        return ""
    return _("The question in your letter has gone to the organiser, without the file.")


def _how_to_enter(period: Period) -> list[str]:
    lines = ["", *blank_form(), "", _("A star marks those required. The problems are:"), ""]
    lines += [f"{problem.heading} ({problem.compilers})" for problem in all_problems()]
    return [*lines, "", _("Entries are taken until %(end)s.") % {"end": period.spelled_end}]


def receipt(entry: Entry, letter: Letter) -> None:
    problem = find_problem(entry.problem)
    lines = [
        _("Entry %(number)d from %(nick)s was received on %(at)s.")
        % {
            "number": entry.pk,
            "nick": entry.entrant.username,
            "at": spell(entry.received_at),
        },
        "",
        f"{problem.heading if problem else entry.problem} ({entry.file_name}, {entry.compiler})",
        _("Verdict: %(code)s, %(words)s.") % {"code": entry.verdict, "words": verdict_words(entry)},
        "",
    ]
    if found := findings.shown(entry.findings):
        lines += [*(f"    {line}".rstrip() for line in found.splitlines()), ""]
    if words := _on_question(letter):
        lines += [words, ""]
    if problem and problem.is_game:
        lines += [*_on_playing(entry), ""]
    if not Period.load().has_results:
        lines += [_("Results will go to %(address)s.") % {"address": entry.entrant.email}, ""]
    if entry.entrant.has_weak_password:
        lines += [_("Your password is easy to guess. Change it on the site, under your nick."), ""]
    topic = _("entry %(number)d, %(code)s") % {"number": entry.pk, "code": entry.verdict}
    _answer(letter, topic, lines, f"/entries/{entry.pk}/")


def _on_playing(entry: Entry) -> Iterator[str]:
    yield playing.rule()
    if (number := playing.playing_instead(entry)) != entry.pk:
        yield _("So this one will not play.")
    elif entry.verdict not in playing.replacing_verdicts() and not entry.chosen_at:
        yield _("None of yours has passed yet, so the last one that compiles plays meanwhile.")
    if number:
        yield _("Entry %(number)d plays.") % {"number": number}
    if row := place_of(number, table := table_of(entry.problem)):
        words = _("On the ladder it is in place %(rank)d of %(bots)d so far, rated %(elo)+d.")
        yield words % {"rank": row.rank, "bots": len(table), "elo": row.elo}
        if row.is_stopped:
            yield _("It keeps running out of time, so it plays no more games on the ladder.")


def password_reset(entrant: Entrant, token: str) -> None:
    link = _link(f"/reset/{urlsafe_base64_encode(force_bytes(entrant.pk))}/{token}/")
    lines = [
        _("To choose a new password for %(nick)s, open this link within a day:")
        % {"nick": entrant.username},
        "",
        link,
        "",
        _("If you didn't ask for this, do nothing: your password stays as it is."),
        "",
    ]
    key = f"reset {entrant.pk} {secrets.token_hex(8)}"
    outbox.post(key, entrant.email, subject(_("a new password")), signed(lines, "/"))


def subject(topic: str) -> str:
    return f"{config().title}: {topic}"


def signed(lines: Iterable[str], page: str) -> str:
    return "\n".join([*lines, "-- ", config().title, _link(page)]).rstrip() + "\n"


def _answer(letter: Letter, topic: str, lines: list[str], page: str) -> None:
    """The letter's own subject and text are not repeated: either may hold the password."""
    if letter.wants_answer:
        text = signed(lines, page)
        outbox.post(f"answer {letter.pk}", letter.sender, subject(topic), text, answering=letter)


@cache
def site_address() -> str:
    """Empty if there has been no site. `serve` stores its own before anyone asks."""
    return (config().url or State.load().site).rstrip("/")


def _link(page: str) -> str:
    return site_address() and site_address() + page
