"""The tables of phrases."""

import ast
import re
from pathlib import Path

import kletka

SCRIPTS = [path for path in Path(kletka.__file__).parent.rglob("*.js") if "site" not in path.parts]


def table(path):
    rows = (Path(kletka.__file__).parent / path).read_text()
    found = re.findall(r'(?ms)^  "?([\w.-]+)"?: (\[.*?\]),$', rows)
    assert len(found) == len(re.findall(r"(?m)^  [^ /\]]", rows))
    return {key: ast.literal_eval(phrases) for key, phrases in found}


def test_every_phrase_is_used_and_has_both_languages_with_the_same_values():
    shared, own = table("report/static/words.js"), table("web/play/static/words.js")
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
