"""How often things may be done."""

import hashlib
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone

from kletka.contest.models import Attempt

# Far longer than any window, since letters may be read hours after they came.
_KEPT = timedelta(days=1)


@dataclass(frozen=True)
class Rate:
    name: str
    most: int
    minutes: int

    def allows(self, who: str, at: datetime) -> bool:
        """Counts this use, if it is allowed. It is noted first, so that a race can't slip by."""
        Attempt.objects.filter(at__lt=min(at, timezone.now()) - _KEPT).delete()
        attempt = Attempt.objects.create(key=self._key(who), at=at)
        window = timedelta(minutes=self.minutes)
        near = Attempt.objects.filter(key=attempt.key, at__range=(at - window, at + window))
        if near.count() > self.most:
            attempt.delete()
            return False
        return True

    def take_back(self, who: str, at: datetime) -> None:
        Attempt.objects.filter(key=self._key(who), at=at).delete()

    def _key(self, who: str) -> str:
        return hashlib.sha256(f"{self.name} {who}".encode(errors="replace")).hexdigest()


GUESSES_FROM_ONE_PLACE = Rate("guess", 10, 15)
GUESSES_AT_ONE_NICK = Rate("guesses", 30, 60)
SIGN_UPS = Rate("sign-up", 500, 60)
INVITATIONS = Rate("invitation", 100, 60)  # wrong codes; a class may share one address
CONFIRMATIONS = Rate("confirmation", 3, 60)
RESETS = Rate("reset", 3, 60)
ENTRIES = Rate("entry", 120, 60)
QUESTIONS = Rate("question", 20, 60)
TRIES = Rate("try", 100, 10)
REFUSALS = Rate("refusal", 100, 60)  # ends a loop with a robot that doesn't say it is one
