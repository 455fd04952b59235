"""Letters as people send them."""

import base64
import quopri
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kletka.contest.entries.sources import Source
from kletka.contest.mail.form import read_form
from kletka.contest.mail.message import read_message, received_at
from tests.contests import letter

RUSSIAN = """ник (*): vasya
пароль (*): kD82mq
фамилия: Иванов
имя: Василий
e-mail: vasya@example.org
номер задачи (*): 1
компилятор (*): cl
"""
ENGLISH = """Nickname: vasya
PASSWORD: kD82mq
Last name: Иванов
First name: Василий
Email: vasya@example.org
Problem: 1
Compiler: cl
"""
VALUES = {
    "nick": "vasya",
    "password": "kD82mq",
    "last_name": "Иванов",
    "first_name": "Василий",
    "email": "vasya@example.org",
    "problem": "1",
    "compiler": "cl",
}
OLDER = RUSSIAN.replace("vasya", "petya").replace(": 1", ": 2")


def quoted(text):
    return "".join(f"> {line}\n" for line in text.splitlines())


def mime(*parts, top=b"From: vasya@example.org\n", kind=b"mixed"):
    body = b"".join(b"--%b\n%b\n" % (kind, part) for part in parts)
    return top + b"Content-Type: multipart/%b; boundary=%b\n\n%b--%b--\n" % (kind, kind, body, kind)


def attached(name):
    return b"Content-Type: text/plain\nContent-Disposition: attachment; %b\n\nint a;" % name


@pytest.mark.parametrize(
    "text",
    [
        RUSSIAN,
        ENGLISH,
        RUSSIAN.replace(" (*)", ""),
        RUSSIAN.replace(" (*): ", "(*):"),
        RUSSIAN.replace(" (*): ", " * : ").replace("\n", "  \r\n\r\n"),
        RUSSIAN.replace(": ", " = "),
        RUSSIAN.replace(": ", " - "),
        RUSSIAN.replace(": ", "\t"),
        RUSSIAN.replace(": ", "-"),
        RUSSIAN.replace(": ", ":\n"),
        RUSSIAN.replace(" (*)", "").replace(": ", " ").replace("номер задачи ", "Задача №"),
        RUSSIAN.replace(" (*): ", ": (*) "),
        RUSSIAN.replace("org", "org<mailto:vasya@example.org>").replace(
            "номер", "_" * 20 + "\nномер"
        ),
        f"{RUSSIAN}Задача - просто супер\n    pass  # пока",
        quoted(RUSSIAN).replace(">", "Pc>"),
        RUSSIAN.replace(" ", "\xa0"),
        RUSSIAN.replace("ник (*):", "*НИК (*):*").replace("номер задачи", "Задача №"),
        "\n".join(f"{n}. {line}" for n, line in enumerate(reversed(RUSSIAN.splitlines()), 1)),
        f"Привет!\nВот, имя файла любое.\n\n{RUSSIAN}\nС уважением,\ne-mail: job@firm.ru",
        f"{RUSSIAN}-- \nnick: vasya_in_chat\n",
        f"{RUSSIAN}\n1 мая Петя пишет:\n{quoted(OLDER)}",
        f"{quoted(OLDER)}\n{RUSSIAN}",
        f"{RUSSIAN}\n-----Original Message-----\n{OLDER}",
        f"{RUSSIAN}\nОт: Конкурс <contest@example.org>\n{OLDER}",
        f"Исправил.\n{quoted(RUSSIAN + quoted(OLDER))}",
        f"Исправил.\n-- \nВася\n\n-------- Пересылаемое сообщение --------\n{RUSSIAN}",
    ],
)
def test_the_form_is_found_however_it_is_typed(text):
    form = read_form(text)
    assert (form.values, form.repeats) == (VALUES, {})


def test_a_missing_line_is_never_filled_from_a_quotation():
    assert read_form(f"ник: vasya\n{quoted(OLDER)}").values == {"nick": "vasya"}


def test_a_signature_fills_no_line():
    text = RUSSIAN.replace("vasya@example.org", "").replace("kD82mq", "").replace(": cl", ":\nВася")
    values = read_form(f"{text}Школа 5\nE-mail: office@example.org").values
    assert values.keys() == {"nick", "last_name", "first_name", "problem"}


def test_html_is_believed_over_its_plain_twin_with_stars_for_bold():
    plain = RUSSIAN.replace("kD82mq", "*kD82mq*")
    html = RUSSIAN.replace("kD82mq", "<b>kD82mq</b>").replace("\n", "<br>")
    parts = f"\n{plain}".encode(), f"Content-Type: text/html\n\n{html}".encode()
    assert read_message(mime(*parts, kind=b"alternative")).form.values == VALUES


@pytest.mark.parametrize("encoding", ["koi8-r", "cp1251", "utf-8"])
def test_an_unnamed_encoding_is_found_under_english_labels_and_a_foreign_footer(encoding):
    footer = "\nОтправлено с телефона".encode("cp1251")
    assert read_message(mime(f"\n{ENGLISH}".encode(encoding), footer)).form.values == VALUES


def test_own_lines_beat_a_fuller_form_that_is_quoted_or_attached():
    own = "\nник: a\nзадача: 2\n"
    for parts in ([own + quoted(ENGLISH)], [own, f"Content-Type: message/rfc822\n\n\n{ENGLISH}"]):
        message = read_message(mime(*(part.encode("cp1251") for part in parts)))
        assert message.form.values == {"nick": "a", "problem": "2"}


def test_two_values_for_a_required_line_are_noticed():
    assert read_form(RUSSIAN + "задача: 2\nник: vasya").repeats == {"problem": ["2"]}


@given(
    st.text(
        st.characters(min_codepoint=33, max_codepoint=0x44F, categories=["L", "N", "P", "S"]),
        min_size=1,
    )
)
def test_any_password_is_read_as_typed(password):
    assert read_form(RUSSIAN.replace("kD82mq", password)).values["password"] == password


@pytest.mark.parametrize("encoding", ["koi8-r", "cp1251", "utf-8"])
@pytest.mark.parametrize(
    "named", ["; charset={}", "", "; charset=iso-8859-1", "; charset=x-unknown"]
)
@pytest.mark.parametrize("transfer", ["8bit", "base64", "quoted-printable"])
def test_each_encoding_is_read_whether_or_not_it_is_named(encoding, named, transfer):
    pack = {"8bit": bytes, "base64": base64.encodebytes, "quoted-printable": quopri.encodestring}
    head = f"Content-Type: text/plain{named.format(encoding)}\n"
    head += f"Content-Transfer-Encoding: {transfer}\n\n"
    message = read_message(mime(head.encode() + pack[transfer](RUSSIAN.encode(encoding))))
    assert (message.form.values, message.language) == (VALUES, "ru")


@pytest.mark.parametrize(
    "markup",
    [
        RUSSIAN.replace("\n", "<br>"),
        "<html><head><style>p {margin: 0}</style></head><body>"
        + "".join(
            f"<p><b>{line.replace(': ', ':</b>&nbsp;')}</p>" for line in RUSSIAN.splitlines()
        ),
        "<table>"
        + "".join(f"<tr><td>{line.replace(': ', '<td>')}" for line in RUSSIAN.splitlines()),
        f"<blockquote><pre>{OLDER}</pre></blockquote><div>" + RUSSIAN.replace("\n", "</div><div>"),
        f"<div>Вот</div><blockquote><pre>{RUSSIAN}</pre><blockquote><pre>{OLDER}",
        '<?xml version="1.0" encoding="koi8-r"?>' + RUSSIAN.replace("\n", "<br/>\n"),
    ],
)
def test_a_letter_in_html_alone_is_read(markup):
    part = b"Content-Type: text/html; charset=windows-1251\n\n" + markup.encode("cp1251")
    assert read_message(mime(part)).form.values == VALUES


@pytest.mark.parametrize(
    "name",
    [
        b'filename="=?koi8-r?B?%b?="' % base64.b64encode("бой.cpp".encode("koi8-r")),
        b"filename*=windows-1251''%E1%EE%E9.cpp",
        b"filename*0*=utf-8''%D0%B1%D0%BE; filename*1*=%D0%B9.cpp",
        'filename="бой.cpp"'.encode(),
    ],
)
def test_an_encoded_file_name_is_read(name):
    assert read_message(mime(b"\nhello", attached(name))).files == (Source("бой.cpp", b"int a;"),)


def test_a_space_after_the_transfer_encoding_changes_nothing():
    raw = letter()
    assert read_message(raw.replace(b"base64", b"BASE64 ")).files == read_message(raw).files


def test_logos_signatures_and_other_files_beside_the_source_are_passed_over():
    others = [b"Content-Type: image/png\n\nx", b"Content-Type: application/pgp-signature\n\nx"]
    files = read_message(
        mime(*others, attached(b"filename=a.exe"), attached(b"filename=A.CPP"))
    ).files
    assert [file.name for file in files] == ["A.CPP"]
    assert read_message(mime(*others)).files == ()


def test_a_form_that_an_attachment_splits_is_read_whole():
    top, bottom = (f"\n{half}".encode() for half in RUSSIAN.split("имя: Василий\n"))
    values = read_message(mime(top, attached(b"filename=a.cpp"), bottom)).form.values
    assert values.keys() == VALUES.keys() - {"first_name"}


@pytest.mark.parametrize(
    ("headers", "is_automatic"),
    [
        ({"Auto_Submitted": "auto-replied"}, True),
        ({"Auto_Submitted": "No"}, False),
        ({"Return_Path": "<>"}, True),
        ({"Precedence": "bulk", "source": None}, True),
        ({"List_Id": "<news.example.org>", "source": None}, True),
        ({"Subject": "Re: конкурс [Автоответ]"}, True),
        ({"sender": "account-noreply@example.org"}, True),
        ({"Precedence": "list"}, False),  # the contest's address may be a list's
        ({"X_Autoreply": "yes"}, True),
        ({"Subject": "Автоответ: конкурс"}, True),
        ({"Subject": "Out of Office: contest"}, True),
        ({"Subject": "Automaton, problem 1"}, False),
        ({"sender": "Mail Delivery System <MAILER-DAEMON@example.org>"}, True),
    ],
)
def test_robots_are_told_from_people(headers, is_automatic):
    assert read_message(letter(**headers)).is_automatic is is_automatic


@pytest.mark.parametrize(
    ("header", "address"),
    [
        ("From: Иванов, Василий <v@example.org>".encode("koi8-r"), "v@example.org"),
        (b'From: "a@b.c" <v@example.org>', "v@example.org"),
        (b"From: v@example.org (Vasya)\nReply-To: home@example.org", "home@example.org"),
        ("From: v@пример.рф".encode(), "v@xn--e1afmkfd.xn--p1ai"),
        (b"From: nobody", ""),
        ("From: v@example.сom".encode(), ""),  # Cyrillic с
    ],
)
def test_the_address_to_answer_is_found(header, address):
    assert read_message(header + b"\n\nhello").sender == address


def test_what_servers_add_on_the_way_leaves_it_the_same_letter():
    raw = letter()
    again = b"Received: by another; Mon, 1 Jan 2024 00:00:00 +0000\n" + raw.replace(b"\r\n", b"\n")
    assert read_message(raw).identity == read_message(again).identity
    assert read_message(raw).identity != read_message(raw.replace(b"kD82", b"xxxx")).identity


def test_only_the_topmost_received_line_gives_the_time():
    forged = b"Received: by me; 1 Jan 2004 00:00:00 +0000\nDate: 1 Jan 2004 00:00:00 +0000\n\n"
    ours = b"Received: from a (b; c)\n by mx; Thu, 31 Jan 2030 23:59:59 +0300 (MSK)\n"
    assert received_at(ours + forged) == datetime(2030, 1, 31, 20, 59, 59, tzinfo=UTC)
    assert received_at(b"Received: by mx\n" + forged) is None


@given(st.lists(st.sampled_from([*RUSSIAN.split(), *">*:=-\n\t \0", "--", "\n> "])).map("".join))
def test_any_text_gives_values_that_stand_in_it(text):
    assert all(value and value in text for value in read_form(text).values.values())
