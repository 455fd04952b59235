"""What the editor opens with, and the draft that it saves."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from kletka.contest.models import Draft, Entrant, Entry
from kletka.contest.problems import Problem, all_problems
from kletka.languages.language import Language
from kletka.languages.sources import is_archive
from kletka.languages.table import find_language
from kletka.text import decode
from kletka.web.site.entries.forms import DraftForm, UploadForm, upload_limit


def context(entrant: Entrant, problem: Problem, refused: UploadForm | None) -> dict[str, object]:
    """For editor.html. A form that was refused comes back as it was sent."""
    draft = _opening_draft(entrant, problem)
    languages = {
        language.key: {"suffixes": language.suffixes, "starter": _starter(problem, language)}
        for language in problem.languages
    }
    return {
        "form": refused or UploadForm(problem, draft=draft),
        "editor_settings": {"languages": languages, "editedAt": draft.edited_at},
        # The cookie's name is this contest's own, and another may later have its address.
        "draft_key": f"{settings.SESSION_COOKIE_NAME} {entrant.pk} {problem.key}",
        "upload_limit": upload_limit(),
    }


def save_draft(request: HttpRequest, problem: Problem) -> HttpResponse:
    form = DraftForm(problem, request.POST)
    if not isinstance(request.user, Entrant):
        return HttpResponse(status=403)
    if not form.is_valid():
        return HttpResponse(status=400)
    Draft.objects.update_or_create(form.cleaned_data, entrant=request.user, problem=problem.key)
    return HttpResponse(status=204)


def _opening_draft(entrant: Entrant, problem: Problem) -> Draft:
    """The saved one, or else the last entry, or else a starter in the entrant's language."""
    if saved := Draft.objects.filter(entrant=entrant, problem=problem.key).first():
        return saved
    last = Entry.objects.filter(entrant=entrant, problem=problem.key).last()
    if last and not is_archive(source := bytes(last.source)):
        return Draft(compiler=last.compiler, text=decode(source))
    usual = find_language(_usual_compiler(entrant, problem))
    taken = [each for each in problem.languages if each == usual] or problem.languages
    return Draft(compiler=taken[0].key, text=_starter(problem, taken[0])) if taken else Draft()


def _starter(problem: Problem, language: Language) -> str:
    return decode(problem.starter(language)).replace("\r\n", "\n")  # as the editor will hold it


def _usual_compiler(entrant: Entrant, problem: Problem) -> str:
    """A solution's may not suit a bot, so between the two only its language carries over."""
    own = Entry.objects.filter(entrant=entrant).values_list("compiler", flat=True)
    alike = [each.key for each in all_problems() if each.is_game == problem.is_game]
    if compiler := own.filter(problem__in=alike).last():
        return compiler
    language = find_language(own.last() or "")
    return language.code if language else ""
