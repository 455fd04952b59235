"""The forms on which a program is sent: as an entry, or as the editor's draft."""

import secrets
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from kletka.contest.entries.sources import Source
from kletka.contest.models import Draft
from kletka.contest.problems import Problem, all_problems
from kletka.languages.language import Language
from kletka.languages.table import find_language
from kletka.sandbox.policy import MB
from kletka.web.site.fields import LinesField

_PLAIN_TYPING = {"spellcheck": "false", "autocapitalize": "off", "wrap": "off", "rows": 20}


class UploadForm(forms.Form):
    """A file, if one is chosen, and otherwise the editor's text."""

    text = LinesField(
        label=_("Your program"), strip=False, required=False, widget=forms.Textarea(_PLAIN_TYPING)
    )
    source = forms.FileField(label=_("Or a file, or a zip"), allow_empty_file=True, required=False)
    # Tells a form that is sent twice from the same program sent again.
    ticket = forms.CharField(widget=forms.HiddenInput, max_length=64, required=False)

    def __init__(self, problem: Problem, *data: Any, draft: Draft | None = None) -> None:
        super().__init__(*data)
        self._problem = problem
        self.initial = {"ticket": secrets.token_hex(16)}
        if draft:
            self.initial |= {"compiler": draft.compiler, "text": draft.text}
        self.fields["compiler"] = _compiler_field(problem)

    def clean(self) -> None:
        given = self.cleaned_data
        if not (self.errors or given["source"] or given["text"].strip()):
            raise forms.ValidationError(_("Write a program, or choose a file."))

    def sent(self) -> tuple[Source, Language | None]:
        """With the compiler that was asked for, if any."""
        named = find_language(self.cleaned_data["compiler"])
        if upload := self.cleaned_data["source"]:
            return Source(upload.name, upload.read()), named
        stem, suffix = "bot" if self._problem.is_game else "solution", named and named.suffixes[0]
        return Source(stem + (suffix or ""), self.cleaned_data["text"].encode()), named


class DraftForm(forms.Form):
    edited_at = forms.IntegerField(min_value=0, max_value=2**53)

    def __init__(self, problem: Problem, *data: Any) -> None:
        super().__init__(*data)
        # One that is somewhat too long to be sent is still worth keeping.
        self.fields["text"] = LinesField(
            max_length=2 * problem.source_limit, strip=False, required=False
        )
        self.fields["compiler"] = _compiler_field(problem)


def _compiler_field(problem: Problem) -> forms.ChoiceField:
    choices = [(language.key, _label(language)) for language in problem.languages]
    return forms.ChoiceField(label=_("Compiler"), choices=choices, required=False)


def _label(language: Language) -> str:
    is_plain = language.name.lower() == language.key
    return language.name if is_plain else f"{language.name} ({language.key})"


def upload_limit() -> int:
    """Far above a source's limit, so that a file that is merely too long gets the site's words."""
    return max(1 * MB, *(2 * problem.source_limit for problem in all_problems()))
