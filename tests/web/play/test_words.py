"""The tables of phrases, as the browser reads them."""

import re
from pathlib import Path

import kletka

SCRIPTS = [*Path(kletka.__file__).parent.glob("report/static/**/*.js")]
SCRIPTS += Path(kletka.__file__).parent.glob("web/play/static/*.js")


def test_every_phrase_is_used_and_has_both_languages_with_the_same_values(site, new_page):
    page = new_page()
    page.goto(f"{site}#/analysis")
    shared, own = (
        page.evaluate("async (path) => (await import(path)).WORDS", f"{site}static/{name}")
        for name in ("words.js", "play/words.js")
    )
    assert not shared.keys() & own.keys()
    words = shared | own
    for key, (english, russian) in words.items():
        assert {*re.findall(r"\{(\w+)", english)} == {*re.findall(r"\{(\w+)", russian)}, key
        for phrase, count in ((english, 2), (russian, 3)):
            assert {noun.count("|") for noun in re.findall(r"\{.*?\}", phrase)} <= {0, count}, key
    code = "".join(path.read_text() for path in SCRIPTS if path.name != "words.js")
    assert {*re.findall(r'\b(?:t|heading|actions\.button)\(\s*"([\w.]+)"', code)} <= words.keys()
    families = tuple(re.findall(r"`(\w+\.)\$\{", code))
    assert [key for key in words if f'"{key}"' not in code and not key.startswith(families)] == []
