"""Gives the pupils of a class list their accounts. One who has an account keeps it."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from itertools import count

from django.db import IntegrityError, transaction

from kletka.contest.accounts import accounts, nicks, slips
from kletka.contest.accounts.class_list import Pupil
from kletka.contest.apps import config
from kletka.contest.models import Entrant


@dataclass(frozen=True)
class Enrolment:
    pupil: Pupil  # with the nick that they have, or will get
    is_new: bool


def plan(pupils: Sequence[Pupil]) -> list[Enrolment]:
    """Changes nothing."""
    everyone = list(Entrant.objects.order_by("pk"))
    taken = {entrant.key for entrant in everyone}
    asked_for = {nicks.key(pupil.nick) for pupil in pupils}
    unmatched = {entrant: _details(entrant) for entrant in everyone if not entrant.is_staff}
    planned = []
    for pupil in pupils:
        wanted = _keys(pupil)
        if own := next((each for each, has in unmatched.items() if _is_same(wanted, has)), None):
            del unmatched[own]
            nick = own.username
        else:
            nick = _free_nick(pupil, taken if pupil.nick else taken | asked_for)
            taken.add(nicks.key(nick))
        planned.append(Enrolment(replace(pupil, nick=nick), is_new=own is None))
    return planned


def enrol(planned: Iterable[Enrolment], ticket: str) -> list[str]:
    """Safe to repeat. Returns the new nicks that someone else has taken since the plan."""
    lost = []
    for enrolment in planned:
        details = {name: value for name, value in asdict(enrolment.pupil).items() if value}
        nick = details.pop("nick")
        if not enrolment.is_new:
            Entrant.objects.filter(key=nicks.key(nick)).update(**details, is_listed=True)
            continue
        if accounts.find(nick) is None:
            entrant = Entrant(**details, is_listed=True, language=config().language)
            entrant.set_nick(nick)
            slips.set_password(entrant, ticket)
            with suppress(IntegrityError), transaction.atomic():
                entrant.save()
        if not ((holder := accounts.find(nick)) and slips.is_issued(holder, ticket)):
            lost.append(nick)
    return lost


def _details(entrant: Entrant) -> Pupil:
    names = entrant.last_name, entrant.first_name
    return _keys(Pupil(entrant.username, *names, entrant.group, entrant.email))


def _keys(pupil: Pupil) -> Pupil:
    """Each detail in the form that is compared. A patronymic doesn't count."""
    return Pupil(
        nicks.key(pupil.nick),
        nicks.key(pupil.last_name),
        nicks.key(pupil.first_name.partition(" ")[0]),
        nicks.key("".join(filter(str.isalnum, pupil.group))),
        pupil.email.lower(),
    )


def _is_same(pupil: Pupil, entrant: Pupil) -> bool:
    """A nick or an address decides unless the names differ; names decide unless the rest does."""

    def differ(*details: str) -> bool:
        pairs = ((getattr(pupil, name), getattr(entrant, name)) for name in details)
        return any(one and other and one != other for one, other in pairs)

    if pupil.nick == entrant.nick or (pupil.email and pupil.email == entrant.email):
        return not differ("last_name", "first_name")
    names = pupil.last_name, pupil.first_name
    return any(names) and names == (entrant.last_name, entrant.first_name) and not differ("group")


def _free_nick(pupil: Pupil, taken: set[str]) -> str:
    name = f"{pupil.last_name} {pupil.first_name.partition(' ')[0]}"
    usable = "".join(letter for letter in name if nicks.is_valid(f"a{letter}")).strip(" .-")
    stem = pupil.nick or (usable if nicks.is_valid(usable[: nicks.LENGTH_LIMIT]) else "entrant")
    endings = (f" {number}" if number > 1 else "" for number in count(1))
    tried = (stem[: nicks.LENGTH_LIMIT - len(ending)].rstrip() + ending for ending in endings)
    return next(nick for nick in tried if nicks.key(nick) not in taken)
