"""Form fields that several pages share."""

from django import forms


class LinesField(forms.CharField):
    """A browser sends each line's end as two characters, but counts it as one."""

    def to_python(self, value: object) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")
