"""One contest, run from `init` to `close` on .eml files."""

import re
import shutil
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from tests.contests import (
    HIDDEN,
    RIGHT,
    WRONG,
    form,
    left_in_outbox,
    letter,
    query,
    run,
    text_of,
    with_database,
    write_contest,
)
from tests.modules import cpp_source

START = datetime(2020, 5, 1, tzinfo=ZoneInfo("Europe/Moscow"))
END = START + timedelta(days=2)
RUSSIAN = "Ник: Маша\nПароль: секрет77\nфамилия: =1+1\nномер задачи: {}\nкомпилятор: Visual C++ 6\n"
NESTED = b"From: deep@example.org\n" + b"Content-Type: message/rfc822\n\n" * 5000
GUESSES = [f"guess{n}" for n in range(10)]

# Each is sent by NAME@example.org, the given number of minutes after the start.
LETTERS = {
    "early": (-5, form("early")),
    "wrong": (10, form(), WRONG),
    "broken": (20, form(compiler="python"), "password is kD82mq!\n"),
    "right": (30, form("VASYA", compiler="bcc") + "e-mail: home@example.org"),
    "again": (40, form(), WRONG),
    "thief": (50, form("vаsyа", "stolen1") + "e-mail: thief@example.org\nsurname: Thief"),
    "masha": (45, RUSSIAN.format("№ 1")),
    "console": (60, form("petya", compiler="python"), "print(3)"),
    "bot1": (70, form(problem=2), cpp_source(after="r = c = 0;")),
    "bot2": (71, form(problem=2), cpp_source()),
    "bot3": (72, form(problem=2), "int init("),
    "bot4": (73, RUSSIAN.format(2), cpp_source(after="r = c = 0;")),
    "many": (80, "ник: kolya\nпароль: 12345\nзадача: 9\nкомпилятор: cl или bcc", None),
    "bcc": (81, form("kolya", "12345", 2, "bcc")),
    "long": (82, form("kolya", "12345"), "//" + "x" * 40959),
    "zip": (83, form("kolya", "12345"), b"PK\3\4\0\0\0x"),
    "huge": (84, RUSSIAN.format(1), bytes(6 << 20)),
    "swapped": (85, form("kolya", "12345", "kD82mq", "kD82mq")),
    "title": (87, form("kolya", "12345", "морской бой, версия 1", "python")),
    "clash": (88, form("kolya", "12345", "1 (Battleship)")),
    "both": (89, form("kolya", "12345", "1 и 2")),
    "thanks": (90, "Спасибо!", None),
    "runon": (91, "nick: runon\npassword: pw problem: 1 compiler: cl"),
    "public": (92, form("public", "Public")),
    "comma": (93, form("kolya", "12345") + "e-mail: kolya@example,org", WRONG),
    "organiser": (86, form("Organiser")),
    **{name: (100 + n, form("petya", name)) for n, name in enumerate(GUESSES)},
    "last": (2 * 1440 - 1 / 60, form("lena")),
    "late": (2 * 1440, form("lena")),
}
SENDERS = dict.fromkeys([*GUESSES, "locked"], "guesser") | {"owner": "console"}
LETTERS |= {"locked": (110, form("petya")), "owner": (111, form("petya"), WRONG)}


@pytest.fixture(scope="module")
def contest(tmp_path_factory):
    folder = write_contest(
        tmp_path_factory.mktemp("contest"), "start = 2020-05-01\ndeadline = 2020-05-02"
    )
    with_database(folder)
    (box := folder / "in").mkdir()
    for name, (minutes, text, *source) in LETTERS.items():
        raw = letter(
            text, *source, sender=f"{SENDERS.get(name, name)}@example.org",
            name="a.py" if "compiler: python" in text else "a.cpp",
            at=START + timedelta(minutes=minutes), Subject=text.replace("\n", " "),
            Date="Fri, 01 May 2020 00:00:01 +0300",
        )  # fmt: skip
        (box / f"{name}.eml").write_bytes(raw)
    (box / "twice.eml").write_bytes(b"X-Copy: 2\r\n" + (box / "wrong.eml").read_bytes())
    (box / "bounce.eml").write_bytes(letter(form("ghost"), at=START, Return_Path="<>"))
    (box / "bulk.eml").write_bytes(
        letter(form("lena"), WRONG, at=END - timedelta(hours=1), Precedence="bulk")
    )
    (box / "nested.eml").write_bytes(NESTED)
    (box / "noise.eml").write_bytes(bytes(range(256)))
    taken = run("mail", folder, box)
    assert taken.returncode == 0, taken.stderr
    answers = left_in_outbox(folder)
    closed = run("close", folder)
    assert closed.returncode == 0, closed.stderr
    return folder, answers, closed.stdout, left_in_outbox(folder)[len(answers) :]


def answer(contest, name, index=0):
    return text_of([m for m in contest[1] if m["To"] == f"{name}@example.org"][index])


def test_each_letter_from_a_person_gets_one_answer(contest):
    senders = sorted(
        f"{SENDERS.get(name, name)}@example.org" for name in LETTERS if name != "early"
    )
    assert sorted(message["To"] for message in contest[1]) == senders
    assert all(m["In-Reply-To"] and m["Auto-Submitted"] == "auto-replied" for m in contest[1])


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("wrong", ["WA, Wrong answer on test 2", "1. Sum (a.cpp, cl)", "1 May 2020, 00:10:00 MSK"]),
        ("broken", ["CE", '"a.py", line 1', "password is ***"]),
        ("right", ["from vasya", "AC, Accepted", "home@example.org"]),
        ("masha", ["Маша", "1. Сумма", "AC, Зачтено"]),
        ("console", ["RV, Rule violation on test 1"]),
        ("thief", ["is taken"]),
        ("organiser", ["is taken"]),
        ("bot1", ["FAIL", "shot 2 repeats a0"]),
        ("bot2", ["OK, Passed the tester", "10 games"]),
        ("bot3", ["CE", "this one will not play"]),
        (
            "many",
            ["от 1 до 2", "Ник теперь ваш", "Файл не приложен", "ник (*):"],
        ),
        ("bcc", ["Problem 2 takes only these compilers: cl."]),
        ("long", ["40961 bytes"]),
        ("zip", ["archive is damaged"]),
        ("huge", ["больше 5 МБ"]),
        ("swapped", ["from 1 to 2"]),
        ("title", ["Problem 2 takes only"]),
        ("clash", ["one number"]),
        ("both", ["one number"]),
        ("thanks", ["1 мая 2020 г., 01:30:00", "как вопрос", "остаются в силе", "ник (*):"]),
        ("runon", ["“problem number: …” is missing", "“compiler: …” is missing"]),
        ("public", ["must differ"]),
        ("comma", ["WA", "Results will go to many@example.org."]),
        ("last", ["AC"]),
        ("late", ["It came on 3 May 2020, 00:00:00 MSK", "until 2 May 2020, 23:59:59 MSK"]),
    ],
)
def test_the_answer_says_what_happened_or_what_to_fix(contest, name, words):
    assert [word for word in words if word not in answer(contest, name)] == []


def test_guessing_shuts_out_the_guesser_and_not_the_owner(contest):
    assert "is taken" in answer(contest, "guesser", 9)
    assert "Too many wrong passwords" in answer(contest, "guesser", 10)
    assert "WA" in answer(contest, "console", 1)


def test_no_letter_quotes_a_password_or_a_hidden_test(contest):
    texts = [f"{m['Subject']} {text_of(m)}" for m in contest[1] + contest[3]]
    secrets = ["kD82mq", "секрет77", "stolen1", "guess1", *HIDDEN.split(), "455579"]
    assert [secret for secret in secrets if any(secret in text for text in texts)] == []


def test_passwords_are_stored_only_as_hashes(contest):
    assert {p[:15] for (p,) in query(contest[0], "SELECT password FROM contest_entrant")} == {
        "argon2$argon2id"
    }
    assert "секрет77".encode() not in (contest[0] / "contest.sqlite").read_bytes()
    assert query(contest[0], "SELECT DISTINCT withheld FROM contest_entry") == [("",)]


def test_a_thief_and_a_bounce_change_nothing(contest):
    assert query(
        contest[0], "SELECT username, email, last_name FROM contest_entrant ORDER BY id"
    ) == [
        ("organiser", "", ""),
        ("vasya", "home@example.org", ""),
        ("Маша", "masha@example.org", "=1+1"),
        ("petya", "console@example.org", ""),
        ("kolya", "many@example.org", ""),
        ("lena", "vasya@example.org", ""),
    ]


def test_unreadable_letters_are_set_aside_whole(contest):
    kept = [path.read_bytes() for path in (contest[0] / "set-aside").iterdir()]
    assert sorted(raw.partition(b"\r\n")[2] for raw in kept) == [bytes(range(256)), NESTED]


def test_the_tables_count_penalty_time_and_play_the_last_entry_that_compiles(contest):
    assert [line.split() for line in contest[2].splitlines()] == [
        ["Problems"],
        ["#", "Nick", "Solved", "Penalty", "1"],
        ["1", "Маша", "1", "45", "+"],
        ["2", "vasya", "1", "50", "+1"],
        ["3", "lena", "1", "2899", "+1"],
        ["4", "kolya", "0", "0", "−1"],
        ["4", "petya", "0", "0", "−2"],
        [],
        ["2.", "Battleship"],
        ["#", "Nick", "Points", "Games", "Forfeits"],
        ["1", "vasya", "2", "2", "0"],
        ["2", "Маша", "0", "2", "2"],
    ]


def test_each_entrant_is_mailed_the_results_and_the_authors_solutions(contest):
    results = {message["To"].split("@")[0]: message for message in contest[3]}
    assert (len(contest[3]), results.keys()) == (5, {"home", "masha", "console", "many", "vasya"})
    assert "place 2, solved 1, penalty 50" in text_of(results["home"])
    assert "2. Морской бой: место 2" in text_of(results["masha"])
    files = {
        part.get_filename(): part.get_content() for part in results["vasya"].iter_attachments()
    }
    assert files.keys() == {"1-sum.cpp", "1-sum.vbs.txt", "2-champion.cpp"}
    assert files["1-sum.cpp"].endswith(RIGHT.encode())


def test_a_forgotten_password_is_reset_by_letters_from_the_owners_address(contest, tmp_path):
    folder = shutil.copytree(contest[0], tmp_path / "copy")

    def send(text):
        raw = letter(text, sender="home@example.org", at=END - timedelta(hours=1))
        assert run("mail", folder, stdin=raw).returncode == 0
        return text_of(left_in_outbox(folder)[-1])

    assert "reset code" not in answer(contest, "thief")
    line = re.search("reset code: .*", send(form(password="forgot") + "reset code: 1-2"))[0]
    assert "AC" in send(form(password="new") + line)
    assert "doesn't match" in send(form(password="newer") + line)


def test_taking_the_letters_and_closing_again_repeats_nothing(contest, tmp_path):
    folder = shutil.copytree(contest[0], tmp_path / "moved")
    lines = run("mail", folder, folder / "in").stdout.splitlines()
    assert len(lines) == len(LETTERS) + 5
    assert all("taken before" in line for line in lines)
    assert run("close", folder).stdout == contest[2]
    assert len(left_in_outbox(folder)) == len(contest[1] + contest[3])
    (config := folder / "contest.toml").write_text(config.read_text().replace("05-02", "05-03"))
    again = run("mail", folder, folder / "in/late.eml", folder / "in/last.eml", "--again")
    assert ["taken before" in line for line in again.stdout.splitlines()] == [True, False]
    assert again.stdout.endswith("from lena: AC\n")


def test_results_go_out_again_whenever_they_differ_from_the_last_ones(contest, tmp_path):
    folder, before = shutil.copytree(contest[0], tmp_path / "copy"), len(contest[1] + contest[3])
    for change in ("disqualified = 1", "disqualified = 0", "email = 'new@example.org'"):
        query(folder, f"UPDATE contest_entrant SET {change} WHERE username = 'lena'")
        assert run("close", folder).returncode == 0
    sent = left_in_outbox(folder)[before:]
    to_lena = [text_of(message) for message in sent if message["To"] == "vasya@example.org"]
    assert ["disqualified" in text for text in to_lena] == [True, False]
    assert [message["To"] for message in sent[10:]] == ["new@example.org"]
