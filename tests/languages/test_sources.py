"""Programs of several files."""

import io
import json
import stat
import zipfile

import pytest

from kletka.errors import InputError
from kletka.game.bots import find_bots
from kletka.games.battleship.game import Battleship
from kletka.judge.package.files import write_files
from kletka.languages.sources import pack, read_source, unpack
from tests.judge.packages import FILES, LIMITS, judged, package, summary
from tests.modules import cpp_source, detail_of, play, python, python_source

MODULE, JAVA = python_source(), "class Bot { public static void main(String[] words) {} }"


def zipped(*members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(content := io.BytesIO(), "w", method) as archive:
        for name, text in members:
            archive.writestr(name, text)
    return content.getvalue()


def link(name):
    member = zipfile.ZipInfo(name)
    member.external_attr = stat.S_IFLNK << 16
    return member


def encoded(files):
    return {name: text.encode() if isinstance(text, str) else text for name, text in files.items()}


def bots_in(folder, files, *specs):
    write_files(folder, encoded(files))
    return find_bots(specs or [str(folder)], Battleship().builtin)


def test_a_zip_as_people_make_it_is_the_same_as_its_folder(tmp_path):
    files = {"main.py": b"import m", "\u0434\u0430\u043d\u043d\u044b\u0435/w.txt": b"1"}
    write_files(tmp_path / "bot", files | {".git/HEAD": b"", "__pycache__/m.pyc": b""})
    members = [("my bot\\main.py", "import m"), ("my bot/xxxxxx/w.txt", "1"), ("my bot/", "")]
    members += [("__MACOSX/my bot/._main.py", ""), ("my bot/main.exe", bytes(1 << 20))]
    (tmp_path / "bot.zip").write_bytes(
        zipped(*members).replace(b"xxxxxx", "данные".encode("cp866"))
    )
    assert (
        read_source(tmp_path / "bot.zip", 100) == read_source(tmp_path / "bot", 100) == pack(files)
    )
    assert unpack(pack(files)) == files


@pytest.mark.parametrize(
    ("archive", "message"),
    [
        (zipped(("../a.py", "")), "the path ../a.py leads out"),
        (zipped(("/etc/a.py", "")), "the path /etc/a.py leads out"),
        (zipped(("C:\\a.py", "")), "leads out"),
        (zipped((link("a.py"), "b.py")), "a.py is a link"),
        (zipped(("a", ""), ("a/b.py", "")), "the name a/b.py is"),
        (zipped(("a" * 300, "")), "too long"),
        (zipped(("a.py", bytes(10 << 20))), "more than the limit of 40 KB"),
        (zipped(*((f"{n}.py", "") for n in range(1001))), "more than the limit of 1000 files"),
        (zipped(("a.py", "1"), method=zipfile.ZIP_BZIP2), "usual method"),
        (zipped(("a.py", "1"))[:-30], "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_archive_is_refused_by_name(tmp_path, archive, message):
    (tmp_path / "my.zip").write_bytes(archive)
    with pytest.raises(InputError, match=f"my.zip: .*{message}"):
        read_source(tmp_path / "my.zip", 40 << 10)


def test_a_link_in_a_folder_is_not_followed(tmp_path):
    write_files(tmp_path, {"bot/main.py": b"", "secret": b""})
    (tmp_path / "bot/data").symlink_to(tmp_path / "secret")
    with pytest.raises(InputError, match="data is a link"):
        read_source(tmp_path / "bot", 100)


@pytest.mark.parametrize(
    ("files", "names"),
    [
        ({"a.py": MODULE, "b.py": MODULE}, "a b"),
        ({"a.py": MODULE, "unfinished.py": ""}, "a unfinished"),
        ({"a.py": MODULE, "thief.py": "from a import *"}, "a thief"),
        ({"main.py": MODULE, "random.py": MODULE}, "main random"),
        ({"main.cpp": cpp_source(), "b.cpp": cpp_source(), "b.h": ""}, "b main"),
        ({"a.py": MODULE, "notes.txt": "", "old/a.py": MODULE}, "a"),
        ({"A.java": JAVA, "B.java": JAVA}, "A B"),
        ({"a.js": "", "b.js": ""}, "a b"),
        ({"a.py": MODULE, "b/Bot.java": JAVA, "c.zip": pack({"x.py": b""}), "d.zip": ""}, "a b c"),
        ({"a.py": f"import aim\n{MODULE}", "aim.py": "", "test_aim.py": "import aim"}, "folder"),
        ({"main.py": "from a import *", "a.py": MODULE}, "folder"),
        ({"a.py": f"open('w.npy')\n{MODULE}", "w.npy": ""}, "folder"),
        ({"a.cpp": cpp_source('#include "aim.h"'), "aim.h": "", "aim.cpp": ""}, "folder"),
        ({"src/Bot.java": JAVA, "src/Aim.java": "class Aim {}"}, "folder"),
        ({"a.js": "require('./aim')", "aim.js": ""}, "folder"),
    ],
)
def test_a_folder_is_one_bot_only_if_its_files_make_one_program(tmp_path, files, names):
    assert [bot.name for bot in bots_in(tmp_path / "folder", files)] == names.split()


def test_a_language_before_a_path_makes_it_one_bot(tmp_path):
    (bot,) = bots_in(tmp_path / "two", {"main.py": "", "b.py": ""}, f"pypy:{tmp_path}/two")
    assert (bot.name, bot.language.key) == ("two", "pypy")


def test_a_python_bot_has_its_modules_and_data_and_no_neighbours(tmp_path):
    top = "from lib.aim import SEVEN\nassert SEVEN == int(open('seven.txt').read())"
    files = {"bot.py": python_source(top), "lib/aim.py": "SEVEN = 7", "seven.txt": "7"}
    assert play(*bots_in(tmp_path / "good", files), python(name="b")).reason == "sunk"
    files["lib/aim.py"] = "import os\nos.listdir('..')"
    outcome = play(*bots_in(tmp_path / "nosy", files), python(name="b"))
    assert outcome.reason == "violation"
    assert "lib/aim.py: PermissionError" in detail_of(outcome)
    files["lib/aim.py"] = "\nSEVEN ="
    assert "lib/aim.py:2" in str(Battleship().prepare(*bots_in(tmp_path / "broken", files)))


def test_a_cpp_module_has_its_headers_and_sources(tmp_path):
    main = cpp_source('#include "Aim.h"', "if (seven() != 7) return;")
    files = {"bot.cpp": main, "Aim.h": "int seven();", "lib/aim.cpp": "int seven() { return 7; }"}
    assert play(*bots_in(tmp_path, files), python(name="b")).reason == "sunk"


@pytest.mark.parametrize(
    ("language", "files"),
    [
        ("python", {"go.py": "import sums\nprint(sums.FIVE, file=open('output.txt', 'w'))", "sums.py": "FIVE = 5"}),
        ("c", {"a.c": '#include <stdio.h>\nint five(); int main() { fprintf(fopen("output.txt", "w"), "%d", five()); }', "b.c": "int five() { return 5; }"}),
        ("java", {"Go.java": 'package a; public class Go { public static void main(String[] w) throws Exception { try (var out = new java.io.PrintStream("output.txt")) { out.print(b.Sums.five); } } }', "Sums.java": "package b; public class Sums { public static int five = 5; }"}),
        ("pascal", {"GO.PAS": "uses Sums; begin assign(output, 'output.txt'); rewrite(output); write(Five); close(output) end.", "SUMS.PAS": "unit Sums; interface const Five = 5;\nimplementation end."}),
        ("javascript", {"go.js": "require('fs').writeFileSync('output.txt', require('./sums'))", "sums.js": "module.exports = '5'"}),
        ("go", {"a.go": 'package main\nimport "os"\nfunc main() { os.WriteFile("output.txt", five, 0600) }', "b.go": 'package main\nvar five = []byte("5")'}),
        ("rust", {"go.rs": 'mod sums; fn main() { std::fs::write("output.txt", sums::FIVE).unwrap() }', "sums.rs": 'pub const FIVE: &str = include_str!("five.txt");', "five.txt": "5"}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)  # fmt: skip
def test_a_solution_may_have_several_files(tmp_path, language, files):
    assert summary(judged(package(tmp_path, FILES), pack(encoded(files)), language)) == "AC"


def test_a_zip_in_a_solutions_folder_is_only_a_file(tmp_path, kletka):
    write_files(tmp_path / "mine", {"a.zip": b"PK\3\4"})
    done = kletka("judge", package(tmp_path / "problem"), tmp_path / "mine")
    assert (done.returncode, "not in one language" in done.stderr) == (2, True)


def test_an_output_from_a_trial_at_home_is_no_answer(tmp_path):
    source = pack({"a.py": b"", "OUTPUT.TXT": b"5", "output.txt": b"5"})
    assert summary(judged(package(tmp_path, FILES), source)) == "WA did not create output.txt"


def test_a_folder_in_the_place_of_a_problems_file_gives_way(tmp_path):
    files = {"a.py": b"open('output.txt', 'w').write(open('given/five').read())"}
    files |= dict.fromkeys(("input.txt/a", "given", "other/a"), b"")
    included = {"include/default/given/five": "5", "include/default/other": ""}
    assert summary(judged(package(tmp_path, FILES | included), pack(files))) == "AC"


def test_what_is_written_in_a_solutions_own_folders_counts_as_output(tmp_path):
    problem = package(tmp_path, {"problem.yaml": LIMITS + "allow_file_writing: true"})
    source = b"for name in 'abc': open('own/' + name, 'w').write('x' * 500_000)\nprint(5)"
    assert judged(problem, pack({"a.py": source, "own/a": b""})).verdict == "OLE"


def test_the_limit_on_size_can_be_raised_and_is_then_stored(tmp_path, kletka):
    (bot := tmp_path / "big.py").write_text(python_source("#" * 50_000))
    words = ("tournament", "battleship", bot, python_bot(tmp_path), "--json", "--out")
    for out, raised, forfeits in (("a", (), 2), ("b", ("--source-size", 60), 0)):
        standings = json.loads(kletka(*words, tmp_path / out, *raised).stdout)["standings"]
        assert sum(row["forfeits"] for row in standings) == forfeits
    assert "--source-size was 60" in kletka(*words, tmp_path / "b").stderr


def python_bot(folder):
    (path := folder / "plain.py").write_text(MODULE)
    return path
