"""The form on which an entry is sent."""

import secrets
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from kletka.contest.entries.sources import Source
from kletka.contest.problems import Problem, all_problems
from kletka.languages.language import Language
from kletka.languages.table import find_language
from kletka.sandbox.policy import MB


class UploadForm(forms.Form):
    source = forms.FileField(
        label=_("Source file"), help_text=_("Or a zip of several."), allow_empty_file=True
    )
    # Tells a form that is sent twice from the same file sent again.
    ticket = forms.CharField(widget=forms.HiddenInput, max_length=64, required=False)

    def __init__(self, problem: Problem, *data: Any, compiler: str | None = None) -> None:
        super().__init__(*data)
        self.initial = {"ticket": secrets.token_hex(16), "compiler": compiler}
        choices = [
            ("", _("By the file's suffix")),
            *((it.key, _label(it)) for it in problem.languages),
        ]
        self.fields["compiler"] = forms.ChoiceField(
            label=_("Compiler"), choices=choices, required=False
        )

    def sent(self) -> tuple[Source, Language | None]:
        """With the compiler that was asked for, if any."""
        upload = self.cleaned_data["source"]
        return Source(upload.name, upload.read()), find_language(self.cleaned_data["compiler"])


def _label(language: Language) -> str:
    is_plain = language.name.lower() == language.key
    return language.name if is_plain else f"{language.key} ({language.name})"


def upload_limit() -> int:
    """Far above a source's limit, so that a file that is merely too long gets the site's words."""
    return max(1 * MB, *(2 * problem.source_limit for problem in all_problems()))
