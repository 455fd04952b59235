"""What the judge and the tester found, in the language of whoever reads it."""

import html
import re
import subprocess
import sys
from pathlib import Path

import kletka
from tests.contests import (
    RIGHT,
    left_in_outbox,
    letter,
    run,
    serving,
    text_of,
    with_database,
    write_contest,
)
from tests.modules import cpp_source

RUSSIAN = "ник: Маша\nпароль: секрет77\nномер задачи: {}\nкомпилятор: cl\n"
ENTRIES = [
    (1, RIGHT.replace("a + b", "7L"), "expected '3', found '7'", "строка 1"),
    (1, "int f();", "needs a function main", "нужна функция main"),
    (2, cpp_source(after="r = c = 0;"), "shot 2 repeats a0", "выстрел 2 повторяет a0"),
]


def test_one_entry_reads_in_either_language(tmp_path, visitor):
    with_database(write_contest(tmp_path))
    for number, (problem, source, *_) in enumerate(ENTRIES):
        (tmp_path / f"{number}.eml").write_bytes(letter(RUSSIAN.format(problem), source))
    run("mail", tmp_path, tmp_path)
    receipts = list(map(text_of, left_in_outbox(tmp_path)))
    with serving(tmp_path) as server:
        (masha := visitor(server)).sign_in("Маша", "секрет77")
        for number, (*_, english, russian) in enumerate(ENTRIES, 1):
            url = f"{server.url}/entries/{number}/"
            shown = [
                html.unescape(masha.requests.get(url, headers={"Accept-Language": code}).text())
                for code in ("en", "ru")
            ]
            texts = [*shown, receipts[number - 1]]
            assert [english in text for text in texts] == [True, False, False], texts
            assert [russian in text for text in texts] == [False, True, True], texts


def test_the_site_knows_every_phrase_that_a_judge_may_store(tmp_path):
    """A phrase is known once its module is imported, and the site's process judges nothing."""
    more = '[[problem]]\ngame = "gomoku"\n[[problem]]\ngame = "reversi"'
    with_database(write_contest(tmp_path, rest=more))
    listing = f"""
import sys
from pathlib import Path
from kletka.cli.contests.opening import opened
with opened(Path("{tmp_path}")):
    import kletka.contest.serving.jobs
    print(*(getattr(module, "__file__", "") for module in sys.modules.values()), sep="\\n")
"""
    imported = subprocess.check_output([sys.executable, "-c", listing], text=True).splitlines()
    package = Path(kletka.__file__).parent
    with_phrases = [
        path
        for path in package.rglob("*.py")
        if re.search(r"\bPhrase\(\s*\"", path.read_text())
        and not {"cli", "report", "play", "commands"} & {*path.relative_to(package).parts}
    ]
    assert len(with_phrases) > 10
    stems = {name.partition(".cpython")[0].removesuffix(".py") for name in imported}
    assert [path for path in with_phrases if str(path.with_suffix("")) not in stems] == []
