"""Django's admin, in which the organiser finds and changes single records."""

from email import message_from_bytes, policy
from typing import TYPE_CHECKING, Any

from django.contrib import admin, messages
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import lazy
from django.utils.html import format_html
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from kletka.contest.accounts import accounts
from kletka.contest.apps import config
from kletka.contest.exports.tables import local
from kletka.contest.judging import findings, queue
from kletka.contest.models import PLAYABLE, Entrant, Entry, EntryStatus, Letter, Outgoing
from kletka.contest.problems import PackageProblem, find_problem, game_problems
from kletka.web.site.downloads import spreadsheet

admin.site.site_header = admin.site.site_title = lazy(lambda: config().title, str)()
admin.site.index_title = _("All records")
admin.site.site_url = "/organiser/"
admin.site.index_template = "site/organiser.html"
admin.site.enable_nav_sidebar = False
admin.site.unregister(Group)

if TYPE_CHECKING:
    _Admin = admin.ModelAdmin[Any]
else:
    _Admin = admin.ModelAdmin


class _Kept(_Admin):
    """What came in is the contest's record: nobody adds to it or deletes from it here."""

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        """Django's own title doesn't decline the noun in Russian."""
        return super().change_view(
            request, object_id, form_url, {"title": capfirst(self.opts.verbose_name)}
        )

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


@admin.register(Entrant)
class EntrantAdmin(_Kept):
    list_display = ("username", "last_name", "first_name", "group", "email", "disqualified")
    list_filter = ("disqualified", "group")
    search_fields = ("username", "last_name", "first_name", "email")
    fields = (*search_fields, "group", "language", "disqualified", "is_superuser")
    actions = ("disqualify", "reinstate", "new_password")

    def get_readonly_fields(self, request: HttpRequest, obj: object = None) -> tuple[str, ...]:
        return ("username", "is_superuser") if obj == request.user else ("username",)

    def save_model(self, request: HttpRequest, obj: Entrant, form: object, change: bool) -> None:
        obj.is_staff = obj.is_superuser
        obj.save()

    @admin.action(description=_("Disqualify"))
    def disqualify(self, request: HttpRequest, entrants: QuerySet[Entrant]) -> None:
        self.message_user(request, _("Changed: %d.") % entrants.update(disqualified=True))

    @admin.action(description=_("Reinstate"))
    def reinstate(self, request: HttpRequest, entrants: QuerySet[Entrant]) -> None:
        self.message_user(request, _("Changed: %d.") % entrants.update(disqualified=False))

    @admin.action(description=_("Give a new password"))
    def new_password(self, request: HttpRequest, entrants: QuerySet[Entrant]) -> None:
        for entrant in entrants.filter(is_staff=False):
            self.message_user(request, f"{entrant}: {accounts.new_password(entrant.username)}")


def _is_scored(entry: Entry | None) -> bool:
    problem = entry and find_problem(entry.problem)
    return isinstance(problem, PackageProblem) and problem.scoring().is_scored


class _ProblemFilter(admin.SimpleListFilter):
    title = _("problem")
    parameter_name = "task"  # as in the first release's addresses

    def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, str]]:
        keys = Entry.objects.order_by("problem").values_list("problem", flat=True).distinct()
        return [(key, key) for key in keys]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Entry]) -> QuerySet[Entry]:
        return queryset.filter(problem=self.value()) if self.value() else queryset


@admin.register(Entry)
class EntryAdmin(_Kept):
    list_display = ("id", "verdict", "failed_test", "problem", "entrant", "compiler", "received_at")
    list_filter = (_ProblemFilter, "verdict", "is_set_by_hand", "compiler")
    list_select_related = ("entrant",)
    search_fields = ("entrant__username",)
    ordering = ("-pk",)
    readonly_fields = (
        *("is_set_by_hand", "entrant", "problem", "compiler", "received_at", "letter", "file"),
        *("failed_test", "words"),
    )
    actions = ("rejudge", "export")

    def get_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        return ("verdict", *(["score"] if _is_scored(obj) else []), *self.readonly_fields)

    def save_model(self, request: HttpRequest, obj: Entry, form: Any, change: bool) -> None:
        """The organiser has the last word, also on an entry that can't be judged."""
        is_old_score = form.changed_data == ["verdict"]
        queue.overrule(obj.pk, obj.verdict, None if is_old_score else obj.score)

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **options: Any
    ) -> Any:
        form: Any = super().get_form(request, obj, change, **options)
        is_game = obj is not None and any(obj.problem == game.key for game in game_problems())
        offered = {*PLAYABLE} if is_game else {*EntryStatus} - {*PLAYABLE, EntryStatus.REPLACED}
        offered -= set() if _is_scored(obj) else {EntryStatus.PARTIAL}
        offered |= {EntryStatus.WAITING, EntryStatus.COMPILE}
        form.base_fields["verdict"].choices = [
            (verdict.value, verdict.label)
            for verdict in EntryStatus
            if verdict in offered or (obj and verdict == obj.verdict)
        ]
        return form

    @admin.display(description=_("findings"))
    def words(self, entry: Entry) -> str:
        found = "\n".join(map(findings.shown, (entry.hidden_findings, entry.findings))).strip()
        return format_html("<pre>{}</pre>", entry.judging_fault or found)

    @admin.display(description=_("file"))
    def file(self, entry: Entry) -> str:
        return format_html(
            '<a href="{}">{}</a>', reverse("entry", args=[entry.pk]), entry.file_name
        )

    @admin.action(description=_("Rejudge"))
    def rejudge(self, request: HttpRequest, entries: QuerySet[Entry]) -> None:
        kept = entries.filter(is_set_by_hand=True).count()
        self.message_user(request, _("Changed: %d.") % queue.rejudge(entries))
        if kept:
            words = _(
                "Verdicts that were set by hand, and stay: %d. "
                "To rejudge such an entry, open it and set its verdict to “Waiting”."
            )
            self.message_user(request, words % kept, messages.WARNING)

    @admin.action(description=_("Export as CSV"))
    def export(self, request: HttpRequest, entries: QuerySet[Entry]) -> HttpResponse:
        header = (_("received"), _("nick"), _("problem"), _("compiler"), _("verdict"), _("test"))
        rows = entries.order_by("pk").values_list(
            "pk",
            "received_at",
            "entrant__username",
            "problem",
            "compiler",
            "verdict",
            "failed_test",
        )
        dated = ([pk, local(at), *rest] for pk, at, *rest in rows)
        return spreadsheet("entries.csv", [["#", *map(str, header)], *dated])


@admin.register(Letter)
class LetterAdmin(_Kept):
    list_display = fields = readonly_fields = ("received_at", "sender", "fate", "note")
    list_filter = ("fate",)
    search_fields = ("sender",)


@admin.register(Outgoing)
class OutgoingAdmin(_Kept):
    list_display = ("recipient", "subject", "sent_at", "error")
    fields = readonly_fields = (*list_display, "text")
    list_filter = (("sent_at", admin.EmptyFieldListFilter),)
    search_fields = ("recipient",)
    actions = ("send_again",)

    @admin.display(description=_("text"))
    def text(self, letter: Outgoing) -> str:
        body = message_from_bytes(bytes(letter.message), policy=policy.default).get_body()
        return format_html("<pre>{}</pre>", body.get_content() if body else "")

    @admin.action(description=_("Send again"))
    def send_again(self, request: HttpRequest, letters: QuerySet[Outgoing]) -> None:
        self.message_user(
            request, _("Changed: %d.") % letters.update(due_at=timezone.now(), tries=0)
        )
