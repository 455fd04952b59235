"""The organiser's pages."""

from email import message_from_bytes, policy
from typing import TYPE_CHECKING, Any

from django.contrib import admin
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import lazy
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from kletka.contest import waiting
from kletka.contest.apps import config
from kletka.contest.models import Entrant, Entry, Letter, Outgoing
from kletka.web.site.downloads import spreadsheet

admin.site.site_header = admin.site.site_title = lazy(lambda: config().title, str)()
admin.site.unregister(Group)

if TYPE_CHECKING:
    _Admin = admin.ModelAdmin[Any]
else:
    _Admin = admin.ModelAdmin


class _Kept(_Admin):
    """What came in is the contest's record: nobody adds to it or deletes from it here."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


@admin.register(Entrant)
class EntrantAdmin(_Kept):
    list_display = ("username", "last_name", "first_name", "email", "date_joined", "disqualified")
    list_filter = ("disqualified",)
    search_fields = ("username", "last_name", "first_name", "email")
    fields = (
        "username",
        "last_name",
        "first_name",
        "email",
        "language",
        "disqualified",
        "is_superuser",
    )
    readonly_fields = ("username",)
    actions = ("disqualify", "reinstate")

    def save_model(self, request: HttpRequest, obj: Entrant, form: object, change: bool) -> None:
        obj.is_staff = obj.is_superuser
        obj.save()

    @admin.action(description=_("Disqualify"))
    def disqualify(self, request: HttpRequest, entrants: QuerySet[Entrant]) -> None:
        self.message_user(request, _("Changed: %d.") % entrants.update(disqualified=True))

    @admin.action(description=_("Reinstate"))
    def reinstate(self, request: HttpRequest, entrants: QuerySet[Entrant]) -> None:
        self.message_user(request, _("Changed: %d.") % entrants.update(disqualified=False))


@admin.register(Entry)
class EntryAdmin(_Kept):
    list_display = ("id", "received_at", "entrant", "task", "compiler", "verdict", "failed_test")
    list_filter = ("task", "verdict", "compiler")
    list_select_related = ("entrant",)
    search_fields = ("entrant__username",)
    ordering = ("-pk",)
    readonly_fields = (
        *("entrant", "task", "compiler", "received_at", "letter", "file"),
        *("failed_test", "findings", "detail"),
    )
    fields = ("verdict", *readonly_fields)
    actions = ("rejudge", "export")

    def save_model(self, request: HttpRequest, obj: Entry, form: object, change: bool) -> None:
        """The organiser has the last word, also on an entry that can't be judged."""
        waiting.overrule(obj.pk, obj.verdict)

    @admin.display(description=_("file"))
    def file(self, entry: Entry) -> str:
        return format_html(
            '<a href="{}">{}</a>', reverse("entry", args=[entry.pk]), entry.file_name
        )

    @admin.action(description=_("Rejudge"))
    def rejudge(self, request: HttpRequest, entries: QuerySet[Entry]) -> None:
        self.message_user(request, _("Changed: %d.") % waiting.rejudge(entries))

    @admin.action(description=_("Export as CSV"))
    def export(self, request: HttpRequest, entries: QuerySet[Entry]) -> HttpResponse:
        header = [
            "#",
            _("received"),
            _("nick"),
            _("problem"),
            _("compiler"),
            _("verdict"),
            _("test"),
        ]
        rows = entries.order_by("pk").values_list(
            "pk", "received_at", "entrant__username", "task", "compiler", "verdict", "failed_test"
        )
        local = (
            [pk, f"{timezone.localtime(at):%Y-%m-%d %H:%M:%S}", *rest] for pk, at, *rest in rows
        )
        return spreadsheet("entries.csv", [list(map(str, header)), *local])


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
