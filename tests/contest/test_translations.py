import io
from pathlib import Path

from babel.messages import extract, pofile
from django.utils.translation.template import templatize

import kletka

PACKAGE = Path(kletka.__file__).parent
KEYWORDS = dict.fromkeys(["_", "gettext", "gettext_lazy"])


def used_messages():
    paths = [*(PACKAGE / "contest").rglob("*"), *(PACKAGE / "web/site").rglob("*")]
    for path in sorted(paths):
        if path.suffix == ".html":
            lines = templatize(path.read_text()).splitlines()
            code = "\n".join(line.strip() for line in lines)
        elif path.suffix == ".py":
            code = path.read_text()
        else:
            continue
        yield from (
            found[1] for found in extract.extract("python", io.BytesIO(code.encode()), KEYWORDS)
        )


def test_every_message_has_its_russian_and_none_is_left_over():
    with (PACKAGE / "contest/locale/ru/LC_MESSAGES/django.po").open("rb") as file:
        catalog = pofile.read_po(file)
    assert {message.id for message in catalog if message.id and message.string} == set(
        used_messages()
    )
    assert list(catalog.check()) == []  # the same placeholders in both
