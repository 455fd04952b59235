"""The form on which an entry is sent."""

import secrets
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from kletka.contest.problems import Problem

_COMPILER_NAMES = {
    "cl": "cl (Visual C++ 6)",
    "bcc": "bcc (Borland C++ 3.1)",
    "g++": "g++ (C++20)",
    "python": "Python 3",
}


class UploadForm(forms.Form):
    source = forms.FileField(label=_("Source file"), allow_empty_file=True)
    # Tells a form that is sent twice from the same file sent again.
    ticket = forms.CharField(widget=forms.HiddenInput, max_length=64, required=False)

    def __init__(self, problem: Problem, *data: Any, compiler: str | None = None) -> None:
        super().__init__(*data)
        self.initial = {"ticket": secrets.token_hex(16), "compiler": compiler}
        choices = [(name, _COMPILER_NAMES[name]) for name in problem.compilers]
        self.fields["compiler"] = forms.ChoiceField(label=_("Compiler"), choices=choices)
