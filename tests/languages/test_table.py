import json
import re

import pytest

from kletka.errors import InputError, MachineError
from kletka.languages.table import find_language, language_of, use_settings_file
from tests.judge.packages import FILES, judged, package, summary

PERL = """format = 1
[perl]
suffixes = [".pl"]
run = "perl {main}"
reads = ["/usr/share/perl", "/usr/share/perl5", "/etc/perl"]
"""
BOT = """use strict; use List::Util 'shuffle';
$| = 1;
my @cells = shuffle 0 .. 99;
while (<STDIN>) {
    if (/^init/) { print "####.###..", "." x 10, "###.##.##.", "." x 10, "##........", "." x 10, "#.#.#.#...", "." x 30, "\\n" }
    else { my $cell = pop @cells; printf "%d %d\\n", $cell / 10, $cell % 10 }
}"""


@pytest.fixture
def settings(tmp_path, monkeypatch):
    def use(text, encoding="utf-8"):
        (path := tmp_path / "languages.toml").write_bytes(text.encode(encoding))
        monkeypatch.setenv("KLETKA_LANGUAGES", "")  # so that it is put back
        use_settings_file(path)

    return use


@pytest.mark.parametrize(
    ("name", "first_line", "key"),
    [
        ("a.cpp", "", "g++"),
        ("a.C", "", "g++"),
        ("A.C", "", "c"),
        ("TASK.PAS", "", "pascal"),
        ("Project1.dpr", "", "pascal"),
        ("a.py", "#!/usr/bin/env python3", "python"),
        ("a.py", "#!/usr/bin/env pypy3", "pypy"),
        ("a.py", "#!/usr/bin/python2", None),
        ("a.kt", "", None),
    ],
)
def test_a_files_name_and_first_line_give_its_language(name, first_line, key):
    language = language_of(name, first_line.encode())
    assert (language and language.key) == key


def test_the_names_that_were_released_keep_their_meaning():
    found = [find_language(name) for name in ("cl", "bcc", "g++", "cpp", "C++", "c", "python")]
    assert [it.key for it in found] == ["cl", "bcc", "g++", "g++", "g++", "c", "python"]


def test_an_added_language_serves_for_solutions_validators_and_bots(settings, tmp_path, kletka):
    settings(PERL.replace("\n", "\r\n"), "utf-8-sig")
    validator = {"output_validator/check.pl": "exit(<STDIN> % 5 ? 43 : 42);"}
    validator["problem.yaml"] = "problem_format_version: 2025-09\nlimits: {time_limit: 5}"
    problem = package(tmp_path / "any", validator)
    assert [judged(problem, f"print {n}", "perl").verdict for n in (10, 11)] == ["AC", "WA"]
    named = package(tmp_path / "named", FILES)
    source = 'use strict; open(my $out, ">", "output.txt"); print $out 5;'
    assert summary(judged(named, source, "perl")) == "AC"
    assert judged(named, source + f'open(F, "{named}/data/secret/1.ans");', "perl").verdict == "RV"
    (bot := tmp_path / "camel.pl").write_text(BOT)
    assert "PASSED" in kletka("check", bot, "--games", "2").stdout


def test_the_time_of_a_runtimes_own_thread_is_free_and_a_namesakes_is_not(settings, tmp_path):
    settings("""format = 1
        [vm]
        suffixes = ".vm"
        build = "g++ -x c++ -pthread -o {program} {main}"
        run = "{program}"
        runtime_threads = "helper"
        example = "int main() {}" """)
    source = """#include <pthread.h>
    #include <stdio.h>
    #include <time.h>
    #include <unistd.h>
    int busy;
    void *work(void *number) {
      pthread_setname_np(pthread_self(), "helper");
      if ((long)number != busy) pause();
      while (clock() < CLOCKS_PER_SEC * 0.8);
      puts("5"), fflush(stdout), _exit(0);
    }
    int main() {
      pthread_t thread;
      scanf("%d", &busy);
      pthread_create(&thread, 0, work, (void *)1);
      if (busy == 2) usleep(300000), pthread_create(&thread, 0, work, (void *)2);
      pause();
    }"""
    problems = (package(tmp_path / given, given=given) for given in "12")
    assert [judged(it, source, "vm", seconds=0.6).verdict for it in problems] == ["AC", "TLE"]


def test_a_missing_compiler_is_listed_and_is_nobodys_verdict(settings, tmp_path, kletka):
    settings('format = 1\n[java]\nprepare = "no-such-javac"')
    listed = {it["key"]: it for it in json.loads(kletka("languages", "--json").stdout)["languages"]}
    assert (listed["java"]["installed"], listed["pascal"]["installed"]) == (False, True)
    assert re.search(r"Java .* not installed: .* default-jdk-headless", kletka("languages").stdout)
    (source := tmp_path / "Bot.java").write_text("class Bot {}")
    for words in (["check"], ["judge", "fleet"], ["tournament", "battleship", "builtin:random"]):
        done = kletka(*words, source)
        assert (done.returncode, done.stdout) == (3, "")
        assert "apt-get install default-jdk-headless" in done.stderr


@pytest.mark.parametrize("row", ['build = "false"\nrun = "true"', 'run = "perl -MNoSuch {main}"'])
def test_a_broken_language_is_nobodys_verdict(settings, tmp_path, row):
    settings(f'format = 1\n[broken]\nsuffixes = ".b"\n{row}')
    with pytest.raises(MachineError, match=r"Broken can't (compile anything|run even)"):
        judged(package(tmp_path), "print 5", "broken")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[perl]", "must be `format = 1`"),
        ("format = 2", "from a newer kletka"),
        ("format = 1\n[perl\n", "line 2"),
        ("format = 1\nperl = 1", "expected a language"),
        ("format = 1\n[cmd]", "choose another key"),
        ('format = 1\n[perl]\nrun = "perl"', "needs its files' suffixes"),
        ('format = 1\n[perl]\nsuffixes = "pl"', "needs a command"),
        (PERL + "start = 1", "no key start; there are name"),
        (PERL + 'build = "perl {file}"', "build can't have {file}; it may have {define}"),
        (PERL + 'build = "a && b"', "no shell runs it"),
        (PERL + 'build = "a \'b"', "build: No closing quotation"),
        (PERL + "error = '('", "error: missing )"),
        (PERL + 'runtime_memory = "64"', "expected a number of megabytes"),
        ('format = 1\n[python]\nrun = "python2 {main}"', "give yours another key"),
    ],
)
def test_a_mistake_in_the_settings_is_named(settings, text, message):
    with pytest.raises(InputError, match=f"languages.toml.*{re.escape(message)}"):
        settings(text)
