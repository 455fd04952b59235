"""Entries in every language, in zips, and with a compiler that their suffix picks."""

import io
import os
import re
import zipfile

from tests.contests import (
    form,
    left_in_outbox,
    letter,
    query,
    run,
    serving,
    text_of,
    with_database,
)
from tests.game.games import nim
from tests.judge.packages import package

PERL = '[perl]\nsuffixes = [".pl"]\nrun = "perl {main}"\n'
ABSENT = '[forth]\nsuffixes = [".fth"]\nrun = "no-such-forth {main}"\n'
# Each is right in its own language alone.
C = '#include <stdio.h>\nint main() { int new = 5; printf("%d", new); }'
OLD_CPP = "#include <iostream.h>\nvoid main() { cout << 5; }"
CPP = '#include <cstdio>\nint main() { auto five = [] { return 5; }; printf("%d", five()); }'
PASCAL = "begin writeln(5) end."


def zipped(**files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name.replace("_", "."), text)
    return packed.getvalue()


def write(folder, top="format = 2", first="", second=""):
    package(folder / "five")
    nim(folder)
    (folder / "languages.toml").write_text(f"format = 1\n{PERL}{ABSENT}")
    (folder / "contest.toml").write_text(
        f'{top}\ndeadline = 2100-01-01\n[[problem]]\npackage = "five"\n{first}\n'
        f'[[problem]]\ngame = "nim.py"\n{second}\n'
    )
    return with_database(folder)


def send(folder, *entries, problem=1):
    """Each is the compiler's line, a file's name and its content. Returns the answers' essence."""
    for number, (line, name, source) in enumerate(entries):
        text = form(problem=problem).replace("compiler: cl", line)
        (folder / f"{number:02}.eml").write_bytes(letter(text, source, name=name))
    run("mail", folder, folder)
    found = (
        re.search(r"\(\S+, (\S+)\)\nVerdict: (\w+)|\n- (.*)", text_of(answer))
        for answer in left_in_outbox(folder)
    )
    return [" ".join(filter(None, each.groups())) for each in found]


def test_a_new_contest_takes_every_language_by_its_name_or_its_suffix(tmp_path):
    write(tmp_path)
    two_files = zipped(main_py="from five import N\nprint(N)", five_py="N = 5")
    cases = {
        ("", "a.cpp", CPP): "g++ AC",
        ("compiler (*): bcc", "a.cpp", OLD_CPP): "bcc AC",
        ("compiler: g++", "A.C", C): "c AC",
        ("compiler: cl", "a.py.txt", "print(5)"): "python AC",
        ("compiler: Turbo Pascal 7", "a.txt", PASCAL): "pascal AC",
        ("compiler: Node 18", "a", "console.log(5)"): "javascript AC",
        ("compiler: whatever", "a.pl", "print 5;"): "perl AC",
        ("", "мой.zip", two_files): "python AC",
        ("", "a.txt", "print(5)"): "The file's name doesn't tell its language",
        ("", "a.zip", zipped(a_py="", b_js="")): "The file's name doesn't tell its language",
        ("", "a.fth", "5 ."): "Problem 1 takes only these compilers: g++, c, cl, bcc, python",
        ("", "a.docx", zipped(document_xml="5")): "Send the source itself",
        ("", "a.zip", zipped(a_py="#" * 50_000)): "The archive can't be taken: its files come to",
        ("", "a.zip", zipped(**{"../a_py": ""})): "The archive can't be taken: the path ../a.py",
    }
    answers = send(tmp_path, *cases)
    expected = list(cases.values())
    assert [
        answer[: len(start)] for answer, start in zip(answers, expected, strict=True)
    ] == expected


def test_a_released_contest_keeps_its_four_compilers_with_cl_first(tmp_path):
    write(tmp_path, top="")
    assert send(
        tmp_path,
        ("", "a.cpp", OLD_CPP),
        ("compiler: gcc", "a.c", CPP),
        ("compiler: pascal", "a.pas", PASCAL),
    ) == ["cl AC", "g++ AC", "Problem 1 takes only these compilers: cl, bcc, g++, python."]


def test_a_password_inside_a_zip_is_struck_out(tmp_path):
    write(tmp_path)
    assert send(tmp_path, ("", "a.zip", zipped(a_py="password is kD82mq!"))) == ["python CE"]
    assert "password is ***" in text_of(left_in_outbox(tmp_path)[0])


def test_bots_in_several_languages_meet_in_a_tournament(tmp_path, kletka):
    write(tmp_path)
    starter = kletka("starter", tmp_path / "nim.py", "pas").stdout
    python = zipped(bot_py="from best import makemove", best_py="def makemove(v, m): return m[0]")
    for nick, name, source in (("anna", "a.pas", starter), ("boris", "b.zip", python)):
        raw = letter(form(nick, problem=2).replace("compiler: cl", ""), source, name=name)
        assert run("mail", tmp_path, stdin=raw).stdout.endswith(": OK\n")
    rows = run("close", tmp_path).stdout.splitlines()[-2:]
    assert [row.split()[-2:] for row in rows] == [["2", "0"]] * 2


def test_a_compiler_that_has_gone_gives_no_verdict(tmp_path):
    write(tmp_path, first='compilers = ["perl", "forth"]')
    assert send(tmp_path, ("", "a.pl", "print 5;")) == ["perl AC"]
    query(tmp_path, "UPDATE contest_entry SET verdict = '', compiler = 'forth'")
    done = run("close", tmp_path)
    assert (done.returncode, "needs no-such-forth" in done.stderr) == (3, True)
    assert query(tmp_path, "SELECT verdict FROM contest_entry") == [("",)]
    assert "Forth isn't offered" in run("init", tmp_path).stderr
    write(tmp_path / "none", first='compilers = ["forth"]')
    assert "takes no language that is installed" in run("serve", tmp_path / "none").stderr


def test_the_site_takes_a_zip_up_to_raised_limits(tmp_path, visitor):
    def upload(problem, name, content):
        file = {"name": name, "mimeType": "application/zip", "buffer": content}
        return vera.post(f"/problems/{problem}/", source=file).text()

    write(tmp_path, first="source_size = 2000", second="source_size = 100\nmemory = 700")
    with serving(tmp_path) as server:
        (vera := visitor(server)).sign_up("vera")
        shown = vera.get("/problems/2/").text()
        assert re.findall(r'href="starter\.(\w+)"', shown) == [
            "c",
            "cpp",
            "go",
            "java",
            "js",
            "pas",
            "py",
            "rs",
        ]
        assert ('value="perl"' in shown, 'value="forth"' in shown) == (True, False)
        assert ("at most 100 KB" in shown, "<dd>700</dd>" in shown) == (True, True)
        data = os.urandom(1_500_000)
        upload(1, "a.zip", zipped(a_py="print(open('five.txt').read())", five_txt="5", a_bin=data))
        vera.sees("/entries/1/", "<strong>AC</strong>")
        assert "<h3>five.txt</h3>" in vera.get("/entries/1/").text()
        hungry = b"table = bytes(400 << 20)\ndef makemove(view, moves): return moves[0]\n"
        assert "the limit is 100 KB" in upload(2, "a.py", hungry + b"#" * 110_000)
        upload(2, "a.py", hungry + b"#" * 90_000)
        vera.sees("/entries/2/", "<strong>OK</strong>")
