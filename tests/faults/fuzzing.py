"""Each parser, with samples to mangle. It must take a mangled one or refuse it in its own words.

The contest's parsers are fuzzed among its own tests.
"""

import io
import os
import signal
import time
import zipfile
from argparse import ArgumentTypeError
from collections import Counter
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random
from tempfile import NamedTemporaryFile, TemporaryDirectory
from types import SimpleNamespace

from kletka import options
from kletka.arena.cluster.connection import parse_address
from kletka.battleship.odds import Board
from kletka.cli.tournaments import run
from kletka.errors import InputError
from kletka.game import bots
from kletka.game.result import Result
from kletka.games.battleship import grid
from kletka.games.battleship.game import Battleship
from kletka.games.battleship.referee import referee
from kletka.games.battleship.rules import fleet_flaw
from kletka.games.battleship.transcript import Transcript
from kletka.games.gomoku.engine import weights
from kletka.games.gomoku.engine.levels import LEVELS
from kletka.games.gomoku.engine.protocol import Session
from kletka.games.gomoku.formats import sgf
from kletka.games.gomoku.formats.detect import read_record
from kletka.games.gomoku.formats.files import positions_in
from kletka.games.gomoku.match import referee as gomocup
from kletka.games.gomoku.match.gomocup import Brain
from kletka.games.gomoku.match.limits import EngineOption, Limits
from kletka.games.gomoku.match.openings import read_openings
from kletka.games.gomoku.rules import Rule, Rules
from kletka.games.gomoku.three import answer_cases
from kletka.gomoku import Position, Proof, ProofError, verify
from kletka.judge.comparison import Comparison
from kletka.judge.grading import best_score
from kletka.judge.package.reader import read_problem
from kletka.judge.package.submissions import read_submissions
from kletka.languages import commands
from kletka.languages.compile_error import CompileError
from kletka.languages.cpp import findings, hints, programs
from kletka.languages.old_cpp import old_programs, repairs
from kletka.languages.settings_file import read_languages
from kletka.languages.sources import read_source
from kletka.languages.table import language_named, language_of
from kletka.messages import verbatim
from kletka.sandbox import policy
from kletka.sandbox.faults import Forfeit
from kletka.sandbox.process import Process
from kletka.text import decode
from kletka.web.play.call import Call, MalformedCallError
from tests.gomoku.test_files import FILES as FILES_OF_GAMES
from tests.gomoku.test_proofs import VERSION_1
from tests.judge.packages import FILES, LIMITS, package
from tests.modules import FLEET, ROWS, cpp_source

REFUSALS = (InputError, ProofError, CompileError, ArgumentTypeError, MalformedCallError)
STALL_SECONDS = 5  # of CPU, for at most 40 KB
ODDITIES = [
    *(bytes([byte]) for byte in b"\0\xff\r\n\t ,;:=-+.()[]{}\"'\\/*#%~_0x"),
    *(text.encode() for text in ("\ufeff", "²", "٣", "İ", "х", "…", "\x85", "\u2028", "😀")),
    *(
        b"\xff\xfe",
        b"-1",
        b"99",
        b"1e999",
        b"nan",
        b"4294967296",
        b"9" * 5000,
        b"pass",
        b"~nobody9",
    ),
]
GAME = Position.parse("h8i9g7j10h9a1")
RULES = Rules(Rule.RENJU, 15)
OLD_CPP = cpp_source(
    '#include <IOSTREAM.H>\nconst N = 10; long far *p; /* ( */ char s[] = "%ld \\" {";\n'
    "int f() { for (int i = 0, *q = 0; i < N; i++) if (i) do {} while (0); else ; return i; }\n"
    "enum E; struct P { P(P &p) : e(p.e) {} bool operator<(P &); E e; }; enum E { A = ',' };\n"
    "int g(P &p) { P &q = P(p); switch (p.e) { case A: int z = 1, *y; default: return y > 0; } }\n"
    'void main() { unsigned long x = 1i64; printf("%lu %I64d", x, ::f()); }'
)
NEW_PROBLEM = (
    "problem_format_version: 2025-09\ntype: pass-fail\nname: {en: Sum, ru: Сумма}\n"
    f"{LIMITS}languages: [cpp, python3]\nconstants: {{k: {{value: 2, twice: 4}}}}\n"
)
DIAGNOSTICS = (
    b"module.cpp:2:7: error: 'N' does not name a type\n"
    b"module.cpp:3:80: error: 'i' was not declared in this scope\n"
    b"module.cpp:4:6: error: use of enum 'E' without previous declaration\n"
    b"module.cpp:4:9: note: candidate: 'bool P::operator<(P&)' (near match)\n"
    b"module.cpp:5:9: error: cannot bind non-const lvalue reference of type 'P&' to an rvalue\n"
    b"module.cpp:5:9: note:   crosses initialization of 'int z'\n"
    b"module.cpp:5:9: error: ordered comparison of pointer with integer zero\n"
)


def mangle(samples, random):
    content = random.choice(samples)
    for _ in range(random.choice([1, 1, 2, 3, 6])):
        start = random.randint(0, len(content))
        end = start + random.choice([0, 0, 1, 1, 2, 5, 20, 1000])
        donor = random.choice(samples)
        offset = random.randint(0, len(donor))
        piece = random.choice(
            [b"", random.randbytes(1), donor[offset:][: random.randint(1, 30)]]
            + [random.choice(ODDITIES)] * 2
        )
        piece *= random.choice([1] * 20 + [2, 40, 9000])
        if random.random() < 0.3:
            end = start + len(piece)  # a binary format's offsets stay true
        content = (content[:start] + piece[:39_000] + content[end:])[: policy.SOURCE_LIMIT]
    return content


def as_text(parse):
    return lambda content: parse(decode(content))


def as_argument(parse):
    return lambda content: parse(os.fsdecode(content.replace(b"\0", b"")))


@contextmanager
def saved(content, suffix=None):
    with NamedTemporaryFile(suffix=suffix) as file:
        file.write(content)
        file.flush()
        yield file.name


def positions(content):
    for _, one in positions_in(content):
        position = Position.parse(one)
        assert Position.parse(position.sgf()) == position
        if tree := read_record(one, None).tree:
            assert Position.parse(sgf.write(tree)) == position


def fleet(text):
    fleet_flaw(grid.parse_grid(text, {".": ".", "#": "#"}, "file"))


def openings(content):
    with saved(content) as path:
        read_openings(path, RULES)


def network(content):
    with saved(content) as path:
        weights.read(Path(path))


def engine_commands(text):
    lines = text.splitlines()[:40]
    Session(lines, str.encode, weights.shipped(), LEVELS[1]).run()


def battleship_replies(content):
    lines = iter(content.splitlines())

    def ask(request):
        if (line := next(lines, None)) is None:
            raise Forfeit("crash", verbatim("ended"))
        return line

    verdict = referee([SimpleNamespace(ask=ask)] * 2, (1, 2))
    list(Transcript.unpack(verdict.transcript).shots())


def started(side, process):
    (brain := Brain(process, Limits())).start(RULES)
    return brain


def gomocup_replies(content):
    """Through real pipes, from two engines that print it and leave."""
    with saved(content) as path:
        command = commands.resolve(["cat", path])
        launch = commands.launch(command, policy.program(commands.named_files(command), 10))
        with closing(Process(launch)) as one, closing(Process(launch)) as other:
            verdict = gomocup.referee([one, other], started, RULES, (), 225)
    assert verdict.result in Result


def old_source(content):
    source = repairs.tidy(
        bots.Bot("bot", bots.Kind.CPP, content).files(policy.SOURCE_LIMIT)[0]["bot.cpp"]
    )
    mended = repairs.repair(repairs.for_namespace(source), DIAGNOSTICS)
    assert mended.count(b"\n") == source.count(b"\n")  # messages must keep their line numbers
    list(repairs.doubtful_loops(source))


def old_program(content):
    list(programs._attempts(repairs.tidy(content), programs.Builder.OLD_CPP))
    old_programs.is_old(content)


def tool_messages(content):
    CompileError(content).headline()
    repairs.repair(OLD_CPP.encode(), content)
    hints.hints(content, OLD_CPP.encode())
    list(findings._errors(content))


def in_a_package(name, settings=NEW_PROBLEM):
    def parse(content):
        with TemporaryDirectory() as folder:
            files = {"problem.yaml": settings, "submissions/accepted/a.py": "", name: content}
            problem = read_problem(package(Path(folder), files))
            problem.title("en")
            best_score(problem)
            [rule.covers("secret/1") for rule in read_submissions(problem)[0].rules]

    return parse


def zipped():
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as packed:
        for name in ("problem.yaml", "data/secret/1.in", "data/secret/1.ans"):
            packed.writestr(zipfile.ZipInfo(f"sum/{name}"), NEW_PROBLEM, zipfile.ZIP_DEFLATED)
    return archive.getvalue()


def archive(content):
    with saved(content, ".zip") as path:
        read_problem(path)


def program_archive(content):
    with saved(content, ".zip") as path:
        read_source(Path(path), policy.SOURCE_LIMIT)


def language_settings(content):
    with saved(content, ".toml") as path:
        read_languages(Path(path), {"c": language_named("c")})


def solutions_output(content):
    for flags in ([], ["float_tolerance", "1e-6", "space_change_sensitive"]):
        Comparison.from_flags(flags).difference(content, b"Yes 1.5\n-2e3 inf\n")


def page_call(content):
    call = Call(content)
    return call.get("text", str), call.number("size", 5, 22), call.file("file")


def bot_name(text):
    # Only under a label, so that no mangled path is ever read.
    bots.find_bots([f"{text.replace('/', '')}=builtin:sample"], Battleship().builtin)


def bot_command(text):
    bots.find_bots([f"cmd:{text.replace('/', '').replace('.', '')}"], Battleship().builtin)


def engine_option(text):
    Limits().with_options([EngineOption.parse(text)]).info()


PARSERS = {
    "move list": (positions, [GAME.pos(), "1. h8 i9 2. G7, J10\nh8 pass a1"]),
    "offsets": (positions, ["0,0, 1,-1, 2,2\n-3,4, 0,1"]),
    "SGF": (positions, [GAME.sgf(), "(;GM[4]SZ[9]AB[aa:bb]AW[cc]PL[W](;W[dd]C[\\]])(;W[]))"]),
    "SGF in GBK": (positions, [FILES_OF_GAMES["gbk.sgf"][0]]),
    "RIF": (positions, [FILES_OF_GAMES["games.rif"][0]]),
    "lib": (positions, [FILES_OF_GAMES["book.lib"][0], b"\x78\x20ol\xe4\0\x69\x40"]),
    "pos": (positions, [FILES_OF_GAMES["game.pos"][0], b"\n" + bytes(range(96, 106))]),
    "rec": (positions, [FILES_OF_GAMES["game.rec"][0]]),
    "psq": (positions, [GAME.psq()]),
    "diagram": (positions, [GAME.diagram() + "\nBlack: Ann, O is white. Ход белых", "..X..\n.O...\n..X..\n...O.\n....."]),
    "openings": (openings, ["h8i9\n0,0, 1,1\n", GAME.sgf() * 2]),
    "proof": (as_text(lambda text: verify(Proof.parse(text))), [VERSION_1]),
    "three": (lambda content: answer_cases(content, str), ["2\n7 7 1\n7 8 0\n1\n14 14 1\n0\n"]),
    "fleet": (as_text(fleet), ["\n".join(ROWS), FLEET, "\n".join(f"{n} {' '.join(row)}" for n, row in zip("abcdefghij", ROWS, strict=True))]),
    "board": (as_text(Board.parse), ["\n".join(ROWS).replace("###", "xo#"), " 0123456789\n" + "o…x…..\n" * 10]),
    "weights": (network, [weights.SHIPPED.read_bytes()]),
    "engine's commands": (as_text(engine_commands), ["START 9\nINFO timeout_turn 1\nINFO rule 4\nINFO max_memory 0\nBEGIN\nTURN 0,0\nTAKEBACK 0,0\nPLAY 1,1\nRESTART\nBOARD\n1,1,1\n2,2,2\nDONE\nRECTSTART 7,7\nSWAP2BOARD\nDONE\nABOUT\nEND\n"]),
    "Battleship replies": (battleship_replies, [f"{FLEET}\n{FLEET.replace('#', '%23')}\n0 0\n0, 4\n+9 9\n0 1\n1 1\n"]),
    "Gomocup replies": (gomocup_replies, ["hi\r\nOK\nMESSAGE x\n7,7\nSUGGEST 1, 1\n1,1\n!crash oops\nERROR no\n"]),
    "old C++ module": (old_source, [OLD_CPP]),
    "old C++ program": (old_program, [OLD_CPP]),
    "tools' messages": (tool_messages, [DIAGNOSTICS, b"module.cpp:7:3: runtime error: index 10\nERROR: AddressSanitizer: global-buffer-overflow on\n    #0 0x1 in init module.cpp:9\n"]),
    "problem.yaml": (in_a_package("problem.yaml"), [NEW_PROBLEM, LIMITS + "name: &a Sum\nvalidator_flags: float_tolerance 1e-6\n"]),
    "a group's grading": (in_a_package("data/secret/testdata.yaml", "type: scoring"), ["on_reject: continue\ngrader_flags: min\naccept_score: 2.5\nrange: 0 inf\ninput_validator_flags: {name: a, flags: b}\n"]),
    "a group's points": (in_a_package("data/secret/test_group.yaml", NEW_PROBLEM.replace("pass-fail", "scoring")), ["max_score: 50\nscore_aggregation: min\nrequire_pass: []\n", "scoring: {score: unbounded}\n"]),
    "submissions.yaml": (in_a_package("submissions/submissions.yaml"), ["accepted/*.{py,c}:\n  score: [1, 2]\n  secret/{1,2}*: {permitted: [AC], use_for_time_limit: lower}\n"]),
    "DOMjudge's settings": (in_a_package("domjudge-problem.ini", ""), ["name = 'Sum'\ntimelimit=2.5\nspecial_compare = \"float\"\n"]),
    "kletka.yaml": (in_a_package("kletka.yaml"), [FILES["kletka.yaml"]]),
    "a test's yaml": (in_a_package("data/secret/1.yaml"), ["args: [1, '{{k}}']\noutput_validator_args: [case_sensitive]\n"]),
    "problem's archive": (archive, [zipped()]),
    "program's archive": (program_archive, [zipped()]),
    "languages.toml": (language_settings, ["format = 1\n[a]\nsuffixes = ['.a']\nrun = 'a {main}'\nbuild = ['b \"{each}\"']\nerror = '^E.*'\nreplace = { '(a)' = '\\1' }\nruntime_memory = 9\n"]),
    "solution's output": (solutions_output, ["yes 1.50\r\n-2000 inf\n"]),
    "solution's language": (lambda content: language_of("a.py", content), ["#!/usr/bin/python2\nprint 1"]),
    "page's call": (page_call, ['{"text": "h8", "size": 15, "file": "aDg="}']),
    "bot's label": (as_argument(bot_name), ["Вася 2"]),
    "bot's command": (as_argument(bot_command), ["cat 'a b' \"c\" -n d\\ e"]),
    "engine's option": (as_argument(engine_option), ["two:timeout_turn=250", "max_memory=99999999", "thread_num=2"]),
    "seconds": (as_argument(options.seconds), ["0,5", "10"]),
    "whole number": (as_argument(options.whole_number(1000)), ["100"]),
    "--sprt": (as_argument(run._hypotheses), ["-5,5.5"]),
    "--cluster": (as_argument(parse_address), ["127.0.0.1:8786", "tcp://[::1]:1"]),
}  # fmt: skip


def mangled(name, random):
    return mangle([s.encode() if isinstance(s, str) else s for s in PARSERS[name][1]], random)


def is_taken(name, content):
    def stall(*_):
        raise TimeoutError(f"{name} stalls")

    signal.signal(signal.SIGVTALRM, stall)
    signal.setitimer(signal.ITIMER_VIRTUAL, STALL_SECONDS)
    try:
        PARSERS[name][0](content)
    except REFUSALS as refusal:
        assert str(refusal)  # noqa: PT017
        return False
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return True


def fuzz(name, seconds, seed):
    """For so much CPU time. Returns the counts, and the shortest input for each kind of failure."""
    random, counts, failures = Random(seed), Counter(), {}
    deadline = time.process_time() + seconds
    while time.process_time() < deadline:
        content = mangled(name, random)
        try:
            counts["taken" if is_taken(name, content) else "refused"] += 1
        except Exception as error:
            counts["failed"] += 1
            kind = repr(error)[:60]
            failures[kind] = min(failures.get(kind, content), content, key=len)
    return counts, failures
