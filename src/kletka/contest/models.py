"""What a contest stores. Standings are computed from the entries, and never stored."""

import secrets

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from kletka.contest.accounts import nicks, passwords


def _new_seed() -> int:
    return secrets.randbits(63)


class SignUp(models.TextChoices):
    """Who may take a new nick."""

    OPEN = "open", _("Anyone")
    INVITED = "invited", _("Those who know the invitation code")
    CLOSED = "closed", _("Nobody: only those who already have a nick take part")


class State(models.Model):
    """The one row that says how far the contest has got, and who is let in."""

    created_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True)  # when entries stopped, stored by the close
    closed_deadline = models.DateTimeField(null=True)  # contest.toml's at that time
    closed_deadline_text = models.TextField(db_default="")  # the same, without its time zone
    is_reopened = models.BooleanField(db_default=False)
    results_at = models.DateTimeField(null=True)
    seed = models.BigIntegerField(default=_new_seed)
    site = models.TextField(default="")  # where it was last served
    mailbox = models.TextField(default="")  # the account, folder and UIDVALIDITY of `last_uid`
    last_uid = models.BigIntegerField(default=0)
    unread = models.JSONField(default=list)  # a UID and a reason for each letter not yet given
    time_limits = models.JSONField(default=dict)  # by problem, as last read or measured
    sign_up = models.CharField(max_length=8, choices=SignUp, db_default=SignUp.OPEN)
    invitation = models.TextField(db_default="")
    hides_standings = models.BooleanField(db_default=False)  # from those who aren't signed in

    @classmethod
    def load(cls) -> "State":
        return cls.objects.get(pk=1)


class JobFault(models.Model):
    """Why one of `serve`'s jobs is failing. It is deleted when the job works again."""

    job = models.CharField(max_length=64, unique=True)
    since = models.DateTimeField(default=timezone.now)
    message = models.TextField()


class CheckedPackage(models.Model):
    """What the last check of a problem's package found. Each finding is a line of text."""

    problem = models.CharField(max_length=200, unique=True)
    version = models.CharField(max_length=64)  # of the package's files
    errors = models.JSONField(default=list)
    warnings = models.JSONField(default=list)


class Entrant(AbstractUser):
    username = models.CharField(_("nick"), max_length=nicks.LENGTH_LIMIT, unique=True)
    key = models.TextField(unique=True, editable=False)
    language = models.CharField(
        _("language"), max_length=2, default="en", choices=[("en", "English"), ("ru", "Русский")]
    )
    disqualified = models.BooleanField(_("disqualified"), default=False)
    last_turn_at = models.DateTimeField(null=True, editable=False)  # with a judge
    try_seconds = models.FloatField(db_default=0, editable=False)  # that their last try took
    unconfirmed_email = models.TextField(db_default="", editable=False)
    has_weak_password = models.BooleanField(db_default=False, editable=False)
    is_listed = models.BooleanField(db_default=False, editable=False)  # in an imported class list
    group = models.CharField(_("class"), max_length=150, blank=True, default="", db_default="")
    # A digest of the ticket that the password was made from: see accounts/slips.py.
    slip = models.CharField(max_length=64, db_default="", editable=False)
    news_read_at = models.DateTimeField(null=True, editable=False)  # answers and announcements

    PASSWORD_FIELDS = ("password", "has_weak_password", "slip")  # all that `set_password` changes

    class Meta:
        verbose_name = _("entrant")
        verbose_name_plural = _("entrants")

    def set_nick(self, nick: str) -> None:
        self.username, self.key = nicks.tidy(nick), nicks.key(nick)

    # A letter can't tell spaces round a password from those round its line, so none count.
    def set_password(self, raw_password: str | None) -> None:
        super().set_password(raw_password and raw_password.strip())
        self.has_weak_password, self.slip = passwords.is_weak(raw_password or ""), ""

    def check_password(self, raw_password: str) -> bool:
        return super().check_password(raw_password.strip())


class Attempt(models.Model):
    """One use of something whose rate is limited."""

    key = models.CharField(max_length=64)
    at = models.DateTimeField(db_index=True)

    class Meta:
        indexes = (models.Index(fields=["key", "at"]),)


class Letter(models.Model):
    """A letter that came. Only a question's text is kept, since an entry's holds a password."""

    class Fate(models.TextChoices):
        ACCEPTED = "accepted", _("Taken as an entry")
        QUESTION = "question", _("Taken as a question")
        REFUSED = "refused", _("Refused")
        IGNORED = "ignored", _("Not answered")
        SET_ASIDE = "set aside", _("Set aside")

    fingerprint = models.CharField(max_length=64, unique=True, editable=False)
    received_at = models.DateTimeField(_("received"))
    sender = models.TextField(_("sender"))
    message_id = models.TextField(editable=False)
    language = models.CharField(max_length=2, editable=False)
    wants_answer = models.BooleanField(default=True, editable=False)
    fate = models.CharField(_("fate"), max_length=16, choices=Fate)
    note = models.TextField(_("note"))

    class Meta:
        verbose_name = _("incoming letter")
        verbose_name_plural = _("incoming letters")

    def __str__(self) -> str:
        return f"#{self.pk} {self.sender}"


class EntryStatus(models.TextChoices):
    """The judge's verdicts, the tester's, and the reasons for having none."""

    WAITING = "", _("Waiting")
    ACCEPTED = "AC", _("Accepted")
    PARTIAL = "PART", _("Partly solved")
    WRONG = "WA", _("Wrong answer")
    TIME = "TLE", _("Time limit exceeded")
    MEMORY = "MLE", _("Memory limit exceeded")
    OUTPUT = "OLE", _("Output limit exceeded")
    CRASH = "RTE", _("Run-time error")
    VIOLATION = "RV", _("Rule violation")
    COMPILE = "CE", _("Compilation error")
    PLAYS = "OK", _("Passed the tester")
    FORFEITS = "FAIL", _("Compiles, but lost a test game by its own fault")
    REPLACED = "SKIP", _("Not tested, as a later entry replaced it")


PLAYABLE = (EntryStatus.PLAYS, EntryStatus.FORFEITS)


class Entry(models.Model):
    entrant = models.ForeignKey(Entrant, models.PROTECT, verbose_name=_("entrant"))
    problem = models.CharField(_("problem"), max_length=200, db_column="task")
    compiler = models.CharField(_("compiler"), max_length=32)
    file_name = models.TextField(_("file"))
    source = models.BinaryField()
    received_at = models.DateTimeField(_("received"))
    # The same for two deliveries of one letter or form.
    fingerprint = models.CharField(max_length=64, unique=True, editable=False)
    letter = models.OneToOneField(Letter, models.PROTECT, null=True, verbose_name=_("letter"))

    verdict = models.CharField(
        _("verdict"), max_length=4, choices=EntryStatus, default="", blank=True, db_index=True
    )
    is_set_by_hand = models.BooleanField(_("verdict set by hand"), db_default=False)
    # Counts the organiser's changes of verdict, each of which voids a judging under way.
    revision = models.IntegerField(db_default=0, editable=False)
    score = models.FloatField(_("score"), null=True, blank=True)  # in a scored problem
    failed_test = models.IntegerField(_("test"), null=True)
    # These two are messages: see judging/findings.py. The second is for the organiser alone.
    findings = models.TextField(_("findings"), default="")
    hidden_findings = models.TextField(db_default="")
    judging_fault = models.TextField(default="", db_column="detail")  # why we can't judge it
    # A password that the source itself holds, kept until it is struck out of the receipt.
    withheld = models.TextField(default="", editable=False)
    # Our own failures to judge it put it off for longer each time.
    tries = models.IntegerField(default=0, editable=False)
    due_at = models.DateTimeField(default=timezone.now, editable=False)
    chosen_at = models.DateTimeField(null=True, editable=False)  # by its author, as the one to play
    # Until then its receipt waits for its place on the ladder.
    receipt_due_at = models.DateTimeField(null=True, editable=False, db_index=True)

    class Meta:
        verbose_name = _("entry")
        verbose_name_plural = _("entries")
        ordering = ("received_at", "pk")

    def __str__(self) -> str:
        return f"#{self.pk}"


class Draft(models.Model):
    """What an entrant's editor holds for a problem."""

    entrant = models.ForeignKey(Entrant, models.CASCADE)
    problem = models.CharField(max_length=200)
    compiler = models.CharField(max_length=32)
    text = models.TextField()
    edited_at = models.BigIntegerField(default=0)  # milliseconds, by the browser's clock

    class Meta:
        constraints = (models.UniqueConstraint(fields=["entrant", "problem"], name="one_draft"),)


class Question(models.Model):
    """Only the organiser and whoever asked it see it, and its answer."""

    entrant = models.ForeignKey(Entrant, models.PROTECT, null=True)  # a stranger may ask by mail
    sender = models.TextField(default="")  # if it came by mail
    problem = models.CharField(max_length=200, default="")
    text = models.TextField()
    asked_at = models.DateTimeField()
    fingerprint = models.CharField(max_length=64, unique=True)  # its form's, or its letter's
    answer = models.TextField(default="")  # stays empty if it needs none
    answered_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ("-asked_at", "-pk")


class Announcement(models.Model):
    """The organiser's words to all."""

    problem = models.CharField(max_length=200, default="")
    question = models.TextField(default="")  # that it answers, as the organiser worded it
    text = models.TextField()
    made_at = models.DateTimeField(default=timezone.now)
    fingerprint = models.CharField(max_length=64, unique=True)

    class Meta:
        ordering = ("-made_at", "-pk")


class Try(models.Model):
    """An entrant's latest try at a problem. It is deleted by the next."""

    class Stage(models.TextChoices):
        WAITING = "waiting"
        PLAYED = "played"  # a bot's games are ready, and the tester's findings are not
        DONE = "done"

    entrant = models.ForeignKey(Entrant, models.CASCADE)
    problem = models.CharField(max_length=200)
    compiler = models.CharField(max_length=32)
    file_name = models.TextField()
    source = models.BinaryField()
    own_input = models.BinaryField(null=True)
    is_on_all_tests = models.BooleanField(db_default=False)  # as an entry is judged
    opponent = models.TextField(default="")  # its name
    opponent_entry = models.ForeignKey(Entry, models.CASCADE, null=True)
    seed = models.BigIntegerField(default=_new_seed)
    created_at = models.DateTimeField(default=timezone.now)

    stage = models.CharField(max_length=8, choices=Stage, default=Stage.WAITING, db_index=True)
    starts = models.IntegerField(default=0)  # of this stage
    result = models.JSONField(default=dict)  # a bot's score, or a solution's cases
    findings = models.TextField(default="")  # see judging/findings.py
    games = models.BinaryField(default=b"")  # see packed_games.py
    page = models.BinaryField(default=b"")  # the replays, compressed
    our_fault = models.TextField(default="")


class Ladder(models.Model):
    """A game's ladder, with a copy of its table."""

    problem = models.CharField(max_length=200, unique=True)
    # Digests, of the game's rules; of those and the house bots; and of those and the entries.
    rules = models.CharField(max_length=32)
    settings = models.CharField(max_length=32)
    field = models.CharField(max_length=32)
    is_finished = models.BooleanField(default=False)  # no game waits
    table = models.JSONField(default=list)
    version = models.BigIntegerField(default=0)  # of the table
    updated_at = models.DateTimeField(default=timezone.now)


class LadderBot(models.Model):
    """An entry that plays now, or a house bot. It is deleted, with its games, when it leaves."""

    ladder = models.ForeignKey(Ladder, models.CASCADE)
    key = models.CharField(max_length=32)
    name = models.TextField()
    entry = models.ForeignKey(Entry, models.CASCADE, null=True)
    # These two include its games with bots that have left.
    games = models.IntegerField(default=0)
    timeouts = models.IntegerField(default=0)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["ladder", "key"], name="one_ladder_bot"),)


class LadderPair(models.Model):
    """All the games of two bots, of which `one` came first."""

    one = models.ForeignKey(LadderBot, models.CASCADE, related_name="+", db_index=False)
    other = models.ForeignKey(LadderBot, models.CASCADE, related_name="+")
    games = models.IntegerField()
    draws = models.IntegerField()
    one_wins = models.IntegerField()
    other_wins = models.IntegerField()
    one_forfeits = models.IntegerField()
    other_forfeits = models.IntegerField()
    seconds = models.FloatField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["one", "other"], name="one_ladder_pair"),)


class LadderGame(models.Model):
    """One of the few games of a pair that are kept to be watched."""

    first = models.ForeignKey(LadderBot, models.CASCADE, related_name="+")
    second = models.ForeignKey(LadderBot, models.CASCADE, related_name="+")
    number = models.IntegerField()  # among the pair's games
    result = models.SmallIntegerField()
    reason = models.CharField(max_length=16)
    is_forfeit = models.BooleanField()
    outcome = models.BinaryField()  # see packed_games.py


class LadderMoment(models.Model):
    ladder = models.ForeignKey(Ladder, models.CASCADE)
    at = models.DateTimeField()
    ratings = models.JSONField()  # by name


class Outgoing(models.Model):
    """A letter to be sent. It is stored in the same transaction as what it tells of."""

    key = models.CharField(max_length=200, unique=True, editable=False)
    recipient = models.TextField(_("recipient"))
    subject = models.TextField(_("subject"))
    message = models.BinaryField()
    due_at = models.DateTimeField(default=timezone.now, null=True, db_index=True)  # None once done
    tries = models.IntegerField(default=0, editable=False)
    sent_at = models.DateTimeField(_("sent"), null=True)
    error = models.TextField(_("error"), default="")

    class Meta:
        verbose_name = _("outgoing letter")
        verbose_name_plural = _("outgoing letters")

    def __str__(self) -> str:
        return f"#{self.pk} {self.recipient}"


class Tournament(models.Model):
    """Where a game's latest finished tournament is stored, with a copy of its table."""

    problem = models.CharField(max_length=200, unique=True, db_column="task")
    folder = models.TextField()  # within the contest's
    table = models.JSONField()
    players = models.JSONField(default=dict)  # each nick's entry
    settings = models.JSONField(null=True)  # from contest.toml; the first release kept none

    class Meta:
        db_table = "contest_cup"
