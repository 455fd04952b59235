"""A class list gives the same pupils however a spreadsheet saved it, or says what is wrong."""

import io
import zipfile

import pytest
from openpyxl import Workbook

from kletka.contest.accounts.class_list import Pupil, read_class_list
from kletka.contest.refusal import Refusal

ROWS = [
    ["№ п/п", "Фамилия", "Имя", "Класс", "E-mail"],
    ["1", "Иванов", "Пётр", "7А", "petya@example.org"],
    ["2", "Римская-Корсакова", "Анна Мария", "7А", ""],
]
PUPILS = [
    Pupil("", "Иванов", "Пётр", "7А", "petya@example.org"),
    Pupil("", "Римская-Корсакова", "Анна Мария", "7А"),
]
NAMES = [("Иванов", "Пётр"), ("Ли", "Анна")]


def table(separator, rows=ROWS):
    return "".join(separator.join(row) + "\r\n" for row in rows)


def xlsx(**sheets):
    book = Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title.lstrip("_"))
        for row in rows:
            sheet.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


def zipped(content):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("content.xml", content)
    return file.getvalue()


SAVED = {
    "commas": table(",").encode(),
    "excel": table(";").encode("cp1251"),
    "marked": table(";").encode("utf-8-sig"),
    "unicode text": table("\t").encode("utf-16"),
    "old mac": table(",").replace("\r\n", "\r").encode(),
    "quoted": table(";", [[f'"{cell}"' for cell in row] for row in ROWS]).encode(),
    "typed": table(" , ").replace("Фамилия", "ФАМИЛИЯ:").replace("на М", "на\xa0 М").encode(),
    "title": f"sep=;\nСписок, 7А класс;;;;\n;;;;\n{table(';')}\n;Итого: 2;;;\n".encode("cp1251"),
    "reordered": table(",", [row[::-1] for row in ROWS]).encode(),
    "no headings": table("\t", ROWS[1:]).encode(),
    "workbook": xlsx(Лист1=[["Список класса"], [], *([None, *row] for row in ROWS)]),
    "a sheet for a class": xlsx(_7А=[row[:3] + row[4:] for row in ROWS]),
    "a sheet of notes": xlsx(Notes=[["Exported from the register"]], Лист1=ROWS),
    "a title for a class": f"7А класс\n{table(';', [row[:3] + row[4:] for row in ROWS])}".encode(),
    "spaces": "Иванов Пётр 7А <petya@example.org>\nРимская-Корсакова Анна Мария 7А".encode(),
    "online form": table(",")
    .replace("Имя", "Ваше имя")
    .replace("Фамилия", "Фамилия (без ошибок)")
    .encode(),
}


@pytest.mark.parametrize("way", SAVED)
def test_every_way_of_saving_gives_the_same_pupils(way):
    assert read_class_list(SAVED[way]).pupils == PUPILS


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Иванов Пётр\nЛи Анна", NAMES),
        ("Список 7А\n1. Иванов Пётр\n2) Ли Анна", NAMES),
        ("Ф.И.О. ученика;Оценка\nИванов Пётр;4,5\nЛи Анна;5", NAMES),
        ("Фамилия, имя\nИванов Пётр\nЛи Анна", NAMES),
        ("Фамилия, имя;Класс\nИванов Пётр;7\nЛи Анна;7", NAMES),
        ("ФИО\nИванов Пётр\n\nФИО\nЛи Анна", NAMES),
        ("Список класса\n• Иванов Пётр\n• Ли Анна\nВсего двое", NAMES),
        ("Группа;ФИО\nГруппа 1;Иванов Пётр\nГруппа 2;Ли Анна\nИтого;2", NAMES),
        ("Имя и фамилия\nПётр Иванов\nАнна Ли", NAMES),
        ("м;Иванов Пётр\nж;Ли Анна", NAMES),
        ("П. И. Иванов\nЛи А.", [("Иванов", "П. И."), ("Ли", "А.")]),
        ("Nick,Name\nann,Ann\x1b Lee\nTotal,", [("Lee", r"Ann\x1b")]),
        ("Name\nMary Ann O'Neil\nLee, Nick", [("O'Neil", "Mary Ann"), ("Lee", "Nick")]),
        ("Name,Surname\nNick,Lee\nAnn,Ray", [("Lee", "Nick"), ("Ray", "Ann")]),
    ],
)
def test_a_name_is_split_as_its_language_writes_it(text, names):
    assert [(p.last_name, p.first_name) for p in read_class_list(text.encode()).pupils] == names


def test_a_row_that_is_no_pupil_is_shown_with_its_line():
    assert read_class_list(SAVED["title"]).left_out == [
        "Line 1: sep=",
        "Line 2: Список, 7А класс",
        "Line 8: Итого: 2",
    ]


FAULTY = {
    "Line 2: “petya@example,org” is not": table(";").replace("example.", "example,").encode(),
    "Line 2: “pe tya@example.org” is not": table(";").replace("petya", "pe tya").encode(),
    "Line 3: “<b>” can't be a nick": b"nick,surname\nann,Ray\n<b>,Lee",
    "Line 2: there is an address, but no name": b"surname,e-mail\n,a@example.org",
    "Line 1: there are two names": b"Ann Lee, Bob Ray, Eve Fox",
    "Line 2: there are two names": b"Name;Mark;Name;Mark\nAnn Lee;5;Bob Ray;4",
    "Line 2: a cell has more": b"surname\n" + b"a" * 151,
    "Line 2 has a stray": b'surname,name\n"Lee,Ann\nRay,Bob',
    "No names were found": b"1;2\n3;4",
    "at most 500 pupils": b"Ann Lee\n" * 501,
    "table is too large": zipped(" " * 21_000_000),
    "Save it as .xlsx": zipped("an OpenDocument file"),
    "can't be read as a table": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500),
}


@pytest.mark.parametrize("words", FAULTY)
def test_a_fault_is_named(words):
    with pytest.raises(Refusal, match=words):
        read_class_list(FAULTY[words])
