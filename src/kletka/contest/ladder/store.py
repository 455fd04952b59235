"""One ladder in the database. Only the holder of the ladder's lock writes to it.

A pair's games are counted in one row, and only a few are kept to be watched. A batch is one
transaction, and a pair's count is the number of its next game, so none is lost or counted twice.
"""

from collections.abc import Sequence
from dataclasses import asdict

import numpy as np
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from kletka.contest import packed_games
from kletka.contest.ladder import history
from kletka.contest.ladder.field import Field
from kletka.contest.ladder.ranking import ranked
from kletka.contest.ladder.tally import Meeting, Tally
from kletka.contest.models import Ladder, LadderBot, LadderGame, LadderPair
from kletka.game.outcome import Outcome
from kletka.game.result import Result

# A bot is stopped once it has lost so many games on time, and they are this share of its games.
STOPPING_TIMEOUTS, STOPPING_SHARE = 3, 0.75
_KEPT_GAMES = 2  # a pair's first ones. Each bot's first forfeit in the pair is kept too.
_COUNTS = ("games", "draws", "one_wins", "other_wins", "one_forfeits", "other_forfeits", "seconds")


class LadderStore:
    def __init__(self, key: str, field: Field) -> None:
        """Brings the stored bots into line with `field`. One that has left takes its games away."""
        self.field = field
        with transaction.atomic():
            self._ladder = Ladder.objects.get_or_create(problem=key)[0]
            self._replace_bots()
        self.bots = list(LadderBot.objects.filter(ladder=self._ladder).order_by("pk"))
        self.numbers = {bot.pk: number for number, bot in enumerate(self.bots)}
        self.tally = self._read_tally()

    def _replace_bots(self) -> None:
        ladder, field = self._ladder, self.field
        bots = LadderBot.objects.filter(ladder=ladder)
        wanted = {f"#{pk}": (nick, pk) for nick, pk in field.entries.items()}
        new = {key: (name, None) for key, name in field.house.items()} | wanted
        kept = set(bots.values_list("key", flat=True)) if ladder.rules == field.rules else set()
        bots.exclude(key__in=kept & new.keys()).delete()
        LadderBot.objects.bulk_create(
            LadderBot(ladder=ladder, key=key, name=name, entry_id=entry)
            for key, (name, entry) in new.items()
            if key not in kept
        )
        changes = {"rules": field.rules, "settings": field.settings, "is_finished": False}
        Ladder.objects.filter(pk=ladder.pk).update(**changes, field=field.version)

    def _read_tally(self) -> Tally:
        tally, serials = Tally(list(self.numbers)), np.array(list(self.numbers))
        pairs = LadderPair.objects.filter(one__ladder=self._ladder)
        rows = np.array(list(pairs.values_list("one", "other", *_COUNTS))).reshape(-1, 9)
        one, other = np.searchsorted(serials, rows[:, :2].T)
        games, draws, one_wins, other_wins, one_forfeits, other_forfeits, seconds = rows[:, 2:].T
        for table, ones, others in (
            (tally.games, games, games),
            (tally.draws, draws, draws),
            (tally.wins, one_wins, other_wins),
            (tally.forfeits, one_forfeits, other_forfeits),
            (tally.seconds, seconds, seconds),
        ):
            table[one, other], table[other, one] = ones, others
        tally.is_stopped[:] = list(map(_is_stopped, self.bots))
        return tally

    def add(self, games: Sequence[tuple[Meeting, Outcome, float]]) -> None:
        """Each with its time. If this raises, the store is not to be used again."""
        kept = [self._count(*game) for game in games]
        pairs = {(meeting.one, meeting.other) for meeting, *_ in games}
        players = [self.bots[number] for number in {bot for pair in pairs for bot in pair}]
        with transaction.atomic():
            LadderPair.objects.bulk_create(
                [self._pair(*pair) for pair in pairs],
                update_conflicts=True,
                update_fields=_COUNTS,
                unique_fields=("one", "other"),
            )
            LadderGame.objects.bulk_create(filter(None, kept))
            LadderBot.objects.bulk_create(
                players,
                update_conflicts=True,
                update_fields=("games", "timeouts"),
                unique_fields=("id",),
            )

    def _count(self, meeting: Meeting, outcome: Outcome, seconds: float) -> LadderGame | None:
        """Returns the game, if it is one to keep."""
        tally, seats, is_kept = self.tally, seated(meeting), meeting.number < _KEPT_GAMES
        for seat, pair in enumerate((seats, seats[::-1])):
            bot, fault = self.bots[pair[0]], outcome.faults[seat]
            is_kept |= fault is not None and not tally.forfeits[pair]
            tally.games[pair] += 1
            tally.seconds[pair] += seconds
            tally.wins[pair] += outcome.result == seat
            tally.draws[pair] += outcome.result is Result.DRAW
            tally.forfeits[pair] += fault is not None
            bot.games += 1
            bot.timeouts += fault is not None and fault.reason == "time"
            tally.is_stopped[pair[0]] = _is_stopped(bot)
        if not is_kept:
            return None
        return LadderGame(
            first=self.bots[seats[0]],
            second=self.bots[seats[1]],
            number=meeting.number + 1,
            result=outcome.result,
            reason=outcome.reason,
            is_forfeit=outcome.forfeit,
            outcome=packed_games.pack([outcome]),
        )

    def _pair(self, one: int, other: int) -> LadderPair:
        tally, pair, back = self.tally, (one, other), (other, one)
        counts = (
            *(tally.games[pair], tally.draws[pair], tally.wins[pair], tally.wins[back]),
            *(tally.forfeits[pair], tally.forfeits[back], tally.seconds[pair]),
        )
        values = {name: count.item() for name, count in zip(_COUNTS, counts, strict=True)}
        return LadderPair(one_id=self.bots[one].pk, other_id=self.bots[other].pk, **values)

    def publish(self) -> None:
        """Stores the table that everyone reads."""
        rows, is_finished = ranked(self.tally, self.bots), not self.tally.waiting().any()
        with transaction.atomic():
            Ladder.objects.filter(pk=self._ladder.pk).update(
                table=list(map(asdict, rows)),
                is_finished=is_finished,
                version=F("version") + 1,
                updated_at=timezone.now(),
            )
            history.note(self._ladder, rows, is_final=is_finished)


def seated(meeting: Meeting) -> tuple[int, int]:
    return (meeting.other, meeting.one) if meeting.number % 2 else (meeting.one, meeting.other)


def _is_stopped(bot: LadderBot) -> bool:
    return bot.timeouts >= max(STOPPING_TIMEOUTS, STOPPING_SHARE * bot.games)
