import json
from pathlib import Path

import pytest
from django.template import Context, Engine

from kletka import contest
from kletka.cache import cache_folder
from kletka.game.loading import find_game
from kletka.languages.cpp.precompiled import common_headers
from kletka.languages.sources import pack
from kletka.languages.table import language_of_file
from kletka.report.html.quoted_source import without_source
from tests.judge.packages import FILES, judged, package, summary
from tests.modules import detail_of, play, python

# Each would print the secret, which is 5. Each compiles where the compiler isn't confined.
THEFTS = {
    "rust": 'fn main() { print!("{}", include_str!("SECRET")) }',
    "pascal": "begin write(\n{$I 'SECRET'}\n) end.",
    "c": '#include <stdio.h>\nint main() { printf("%d",\n#include "SECRET"\n); }',
}


@pytest.mark.parametrize("language", THEFTS)
def test_a_compiler_reads_no_file_of_anothers(tmp_path, language):
    (secret := tmp_path / "secret.inc").write_text("5")
    problem, source = package(tmp_path / "p"), THEFTS[language].replace("SECRET", str(secret))
    assert judged(problem, source, language).verdict == "CE"
    assert summary(judged(problem, source, language, trusted=True)) == "AC"


@pytest.mark.parametrize(
    "top", ['import _ "embed"\n//go:embed five.txt\nvar five string', '// int five;\nimport "C"']
)
def test_go_neither_embeds_nor_compiles_c(tmp_path, top):
    files = {"a.go": f"package main\n{top}\nfunc main() {{}}".encode(), "five.txt": b"5"}
    assert judged(package(tmp_path), pack(files), "go").verdict == "CE"


def test_an_entrys_files_are_no_settings_for_its_compiler(tmp_path):
    files = {
        "a.pas": b"begin write({$IFDEF CHEAT} 6 {$ELSE} 5 {$ENDIF}) end.",
        "fpc.cfg": b"-dCHEAT",
    }
    assert summary(judged(package(tmp_path), pack(files), "pascal")) == "AC"
    java = b"class A { public static void main(String[] w) { System.out.print(5); } }"
    files = {"A.java": java, "META-INF/services/javax.annotation.processing.Processor": b"A"}
    assert summary(judged(package(tmp_path), pack(files), "java")) == "AC"


@pytest.mark.parametrize(
    ("language", "source", "place"),
    [
        ("java", "class A {\n int secret = none; }", "entry.src:2: error: cannot find symbol"),
        ("pascal", "begin\n none(secret) end.", "entry.src(2,2) Error: Identifier not found"),
        ("javascript", "\nlet secret = ;", "entry.src:2"),
        ("pypy", "\nsecret = ", 'entry.src", line 2'),
        ("go", "package main\nfunc main() { secret := none; _ = secret }", "entry.src:2:25: undefined: none"),
        ("rust", "fn main() {\n let secret = none; }", "--> entry.src:2:15"),
    ],
)  # fmt: skip
def test_a_compilers_message_names_the_entrants_file(tmp_path, language, source, place):
    message = summary(judged(package(tmp_path), source, language))
    assert message.startswith("CE")
    assert place in message
    assert str(cache_folder("")) not in message
    shown = without_source(message.removeprefix("CE "), from_compiler=True)
    assert "secret =" not in without_source(shown, from_compiler=False)


TURBO = """{$A+,B-,D+,E+,F-,G-,I+,L+,N+,O-,P-,Q-,R-,S+,T-,V+,X+}
{$M 16384,0,655360}
uses Crt; { Сумма }
var s: string; result: integer;
function depth(n: longint): longint;
var result: longint;
begin if n = 0 then result := 0 else result := depth(n - 1) + 1; depth := result end;
begin
  ClrScr; s := 'Ы5x'; s[0] := #2; result := depth(50000); writeln(s[2]); ReadKey
end.\x1a"""
DELPHI = """program Project1;
{$APPTYPE CONSOLE}
{$R *.res}
uses System.SysUtils, Windows;
function Sum(a, b: Integer): Integer; begin Result := a + b end;
var a, b: Integer;
begin
  {$IFNDEF ONLINE_JUDGE} Reset(Input, 'input.txt'); Rewrite(Output, 'output.txt'); {$ENDIF}
  ReadLn(a, b);
  WriteLn(IntToStr(Sum(a * 100000, b * 100000) div 100000));
end."""


def test_pascal_takes_turbo_and_delphi_code(tmp_path):
    turbo = TURBO.replace("\n", "\r\n").encode("cp866")
    assert summary(judged(package(tmp_path / "a"), turbo, "pascal")) == "AC"
    assert summary(judged(package(tmp_path / "a"), DELPHI, "pascal")) == "AC"
    assert summary(judged(package(tmp_path / "b", FILES), turbo, "pascal")) == "RV used the console"
    assert summary(judged(package(tmp_path / "b", FILES), DELPHI, "pascal")) == "AC"


def test_pypy_may_recurse_on_a_thread_with_a_large_stack(tmp_path):
    source = """import sys, threading
sys.setrecursionlimit(10 ** 6)
threading.stack_size(1 << 28)
depth = lambda n: n and depth(n - 1) + 1
threading.Thread(target=lambda: print(depth(50000) // 10000)).start()"""
    assert summary(judged(package(tmp_path), source, "pypy")) == "AC"


def test_a_java_heap_that_runs_out_in_a_pool_of_threads_is_too_much_memory(tmp_path):
    source = """class A { public static void main(String[] words) throws Exception {
      java.util.concurrent.Executors.newCachedThreadPool().submit(() -> new long[1 << 28]).get(); } }"""
    assert judged(package(tmp_path), source, "java").verdict == "MLE"


# Each takes the answer with either sign.
VALIDATORS = {
    "java": """public class Check { public static void main(String[] paths) throws Exception {
      int right = new java.util.Scanner(java.nio.file.Paths.get(paths[1])).nextInt();
      System.exit(Math.abs(new java.util.Scanner(System.in).nextInt()) == right ? 42 : 43); } }""",
    "js": """const read = path => Number(require("fs").readFileSync(path, "utf8"));
      process.exit(Math.abs(read(0)) == read(process.argv[3]) ? 42 : 43);""",
    "pas": """var answer: text; right, found: integer;
      begin reset(answer, paramstr(2)); read(answer, right); read(found);
      halt(43 - ord(abs(found) = right)) end.""",
    "c": """#include <math.h>\n#include <stdio.h>
      int main(int count, char **paths) { double right, found;
      fscanf(fopen(paths[2], "r"), "%lf", &right); scanf("%lf", &found);
      return hypot(found, 1) == hypot(right, 1) ? 42 : 43; }""",
    "go": """package main\nimport ("fmt"; "os")
      func main() { var right, found int; answer, _ := os.Open(os.Args[2])
      fmt.Fscan(answer, &right); fmt.Scan(&found)
      if found*found == right*right { os.Exit(42) }; os.Exit(43) }""",
    "rs": """fn main() { let right = std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap();
      let mut found = String::new(); std::io::stdin().read_line(&mut found).unwrap();
      std::process::exit(if found.replace('-', "") == right { 42 } else { 43 }) }""",
}


@pytest.mark.parametrize("suffix", VALIDATORS)
def test_a_validator_may_be_in_any_language(tmp_path, suffix):
    settings = "problem_format_version: 2025-09\nlimits: {time_limit: 5}"
    files = {"problem.yaml": settings, f"output_validator/v.{suffix}": VALIDATORS[suffix]}
    problem = package(tmp_path, files)
    assert [judged(problem, f"print({n})").verdict for n in (-5, 4)] == ["AC", "WA"]


@pytest.mark.parametrize("game", ["battleship", "gomoku", "connect-four"])
def test_the_starters_of_every_language_play(tmp_path, kletka, game):
    starters = find_game(game).starters()
    assert {".py", ".cpp", ".java", ".pas"} <= {Path(name).suffix for name in starters}
    for language in ("java", "pas"):
        bot = tmp_path / f"my-{language}.{language}"
        bot.write_text(kletka("starter", game, language).stdout)
        named = ["--game", game] if game == "connect-four" else []
        done = kletka("check", bot, "--games", 2, *named)
        assert "PASSED" in done.stdout, done
        assert "warning" not in done.stdout
    words = ("tournament", game, tmp_path, "--json", "--out", tmp_path / ".out")
    standings = json.loads(kletka(*words).stdout)["standings"]
    assert [(row["games"], row["forfeits"]) for row in standings] == [(2, 0), (2, 0)]
    assert json.loads(kletka(*words).stdout)["standings"] == standings  # from the store


@pytest.mark.parametrize("game", ["battleship", "gomoku", "connect-four"])
def test_the_starters_of_the_rarer_languages_play_each_other(tmp_path, kletka, game):
    for suffix in ("c", "js", "go", "rs"):
        source = find_game(game).starters()[f"starter.{suffix}"]
        (tmp_path / f"{suffix}.{suffix}").write_bytes(source)
    done = kletka("tournament", game, tmp_path, "--games=1", "--json", "--out", tmp_path / ".out")
    standings = json.loads(done.stdout)["standings"]
    assert [(row["games"], row["forfeits"]) for row in standings] == [(3, 0)] * 4


@pytest.mark.parametrize("suffix", ["c", "cpp", "go", "java", "js", "pas", "py", "rs"])
def test_a_packages_starter_copies_the_first_number(tmp_path, suffix):
    template = Path(contest.__file__).with_name("templates") / f"starters/{suffix}.txt"
    files = Context({"input": "input.txt", "output": "output.txt"})
    source = Engine().from_string(template.read_text()).render(files)
    problem, language = package(tmp_path, FILES, answer="2"), language_of_file(f"a.{suffix}")
    assert summary(judged(problem, source, language.key)) == "AC"


def test_numpy_follows_the_games_seed_and_brings_no_solver():
    top = """import numpy as np, numpy.fft
big = np.ones(150 << 20, np.uint8), np.linalg.inv(np.eye(300)) @ np.ones((300, 300))
print(np.random.rand(), np.random.default_rng().random())"""
    first, again, other = (play(python(top), python(name="b"), seeds=(s, 1)) for s in (1, 1, 2))
    assert first.reason == "sunk", detail_of(first)
    assert first.output[0] == again.output[0]
    assert {*first.output[0].split()}.isdisjoint(other.output[0].split())
    thief = play(python("import numpy\nimport kletka.battleship.odds"), python(name="b"))
    assert thief.faults[0]


@pytest.mark.parametrize(
    ("opening", "headers"),
    [
        ("// a\n/* b */\n#include <map>\n#include<vector>\n#include <iostream>", "iostream vector"),
        ("#define ll long long\n#include <string>\n#include <bits/stdc++.h>", "bits/stdc++.h"),
        ("#include <vector>\n#define _GLIBCXX_DEBUG\n#include <algorithm>", "vector"),
        ("#define NDEBUG\n#include <bits/stdc++.h>", ""),
        ("#if 0\n#include <vector>\n#endif", ""),
        ("// a \\\n#include <vector>", ""),
        ("#define A /*\n#include <vector>\n*/", ""),
    ],
)
def test_only_headers_that_nothing_can_have_changed_are_precompiled(opening, headers):
    assert common_headers(opening.encode()) == headers.split()


@pytest.mark.parametrize("language", ["cpp", "cl"])
def test_the_compiler_takes_the_precompiled_header(tmp_path, language):
    source = '#include <vector>\n#include <stdio.h>\nint main() { puts("5"); } // '
    assert summary(judged(package(tmp_path), source, language)) == "AC"
    # A header's text is read only if its compiled form is refused.
    texts = {path: path.read_bytes() for path in cache_folder("shared").glob("*/prelude.h")}
    texts = {path: text for path, text in texts.items() if text.endswith(b"<vector>\n")}
    assert texts
    try:
        for path in texts:
            path.write_text("#error not precompiled")
        assert summary(judged(package(tmp_path), source + "again", language)) == "AC"
    finally:
        for path, text in texts.items():
            path.write_bytes(text)
