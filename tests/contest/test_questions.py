"""Which letters are questions, and what is kept of them."""

import pytest

from tests.contests import (
    RIGHT,
    form,
    left_in_outbox,
    letter,
    query,
    run,
    text_of,
    with_database,
    write_contest,
)

QUOTED = "".join(f"> {line}\n" for line in form().splitlines())
# By its sender's name: the text, the file, the subject, and the question that is kept.
LETTERS = {
    "plain": ("Can ships touch?\n\n\n\nn>5\n-- \nVasya", None, "", "Can ships touch?\n\nn>5"),
    "subject": ("", None, "Когда конец", "Когда конец"),
    "reply": (f"Why WA\n{QUOTED}", None, "Re: entry 1", "Re: entry 1\n\nWhy WA"),
    "signed": (
        "ник: маша\nпароль: секрет77\nзадача: 2\nМожно ли на Питоне?", None, "маша секрет77",
        "маша ***\n\nник: маша\nпароль: ***\nзадача: 2\nМожно ли на Питоне?",
    ),
    "prose": ("My password is kD82mq, and it fails", None, "", "My password is *** and it fails"),
    "past": ("Мой пароль был kD82mq.", None, "", "Мой пароль был ***"),
    "forgot": ("Пароль забыл\nЧто делать", None, "", "Пароль забыл\nЧто делать"),
    "vasya": (form() + "Is it fast?", RIGHT, "", form(password="***") + "Is it fast?"),
    "help": ("Why doesn't it compile?", RIGHT, "", "Why doesn't it compile?"),
    "long": ("word " * 3000, None, "", "word " * 2000 + "…"),
    "control": ("a\0b\x1b", None, "", r"a\x00b\x1b"),
    "pasted": (form("p") + "int a = b ? c : d; // https://example.org/?a", None, "", None),
    "empty": ("", None, "", None),
}  # fmt: skip


@pytest.fixture(scope="module")
def contest(tmp_path_factory):
    with_database(folder := write_contest(tmp_path_factory.mktemp("questions")))
    (box := folder / "in").mkdir()
    for name, (text, source, subject, _) in LETTERS.items():
        raw = letter(text, source, sender=f"{name}@example.org", Subject=subject)
        (box / f"{name}.eml").write_bytes(raw)
    for number in range(21):
        (box / f"many{number}.eml").write_bytes(letter("Hm", None, sender="many@example.org"))
    (box / "robot.eml").write_bytes(letter("I am away", None, Auto_Submitted="auto-replied"))
    (box / "write again.eml").write_bytes(letter("And now?", None, sender="Vasya@example.org"))
    for words in ([box], [box / "plain.eml", "--again"]):
        assert run("mail", folder, *words).returncode == 0
    return folder


def answers(contest, name):
    return [text_of(m) for m in left_in_outbox(contest) if m["To"] == f"{name}@example.org"]


@pytest.mark.parametrize("name", LETTERS)
def test_the_senders_own_words_are_kept_once_and_without_a_password(contest, name):
    kept = query(contest, f"SELECT text FROM contest_question WHERE sender = '{name}@example.org'")
    assert kept == ([(LETTERS[name][3],)] if LETTERS[name][3] else [])
    assert len(answers(contest, name)) == 1


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("plain", "as a question"),
        ("signed", "как вопрос"),
        ("vasya", "AC, Accepted"),
        ("vasya", "The question in your letter has gone"),
        ("help", "The question in your letter has gone"),
        ("help", "“nick: …” is missing"),
        ("pasted", "don't paste it in"),
        ("empty", "not accepted"),
    ],
)
def test_the_answer_says_what_the_letter_was_taken_for(contest, name, words):
    assert words in answers(contest, name)[0]


def test_a_question_is_filed_under_its_problem_and_its_senders_nick(contest):
    nick = "SELECT username FROM contest_entrant WHERE id = entrant_id"
    filed = f"SELECT problem, ({nick}) FROM contest_question WHERE text LIKE '{{}}'"
    assert query(contest, filed.format("%Питоне?")) == [("battleship", None)]
    assert query(contest, filed.format("And now?")) == [("", "vasya")]
    assert query(contest, filed.format("I am away")) == []


def test_an_address_asks_twenty_an_hour(contest):
    assert query(contest, "SELECT count(*) FROM contest_question WHERE text = 'Hm'") == [(20,)]
    assert sum("At most 20 questions" in text for text in answers(contest, "many")) == 1
