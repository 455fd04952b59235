"""Reads the pupils from a teacher's list. The organiser sees what was read before it is stored."""

import re
from collections import Counter
from dataclasses import astuple, dataclass, field

from kletka.contest.accounts import nicks
from kletka.contest.accounts.sheets import Row, Sheet, read_sheets
from kletka.contest.mail.headers import address_in
from kletka.contest.refusal import Refusal
from kletka.text import printable
from kletka.translation import gettext as _

PUPIL_LIMIT = 500  # at once, since each password takes a slow hash

_PERSON = r"(?: (?:ученика|учащегося|обучающегося|студента|участника|ребенка))?"
# Matched with a heading's words, in lower case.
_HEADINGS = {
    "nick": r"ник(?:нейм)?|логин|имя пользователя|nick ?(?:name)?|login|user ?name",
    "last_name": rf"фамилия{_PERSON}|surname|(?:last|family) ?name",
    "first_name": rf"имя(?: отчество)?{_PERSON}|(?:first|given) ?names?|forename",
    "full_name": (
        rf"(?:ф ?и(?: ?о)?|фамилия (?:и )?имя(?: (?:и )?отчество)?|полное имя){_PERSON}"
        r"(?: полностью)?|ученик|учащийся|обучающийся|студент|участник"
        r"|(?:full |student |pupil )?name|student|pupil"
    ),
    "name_then_surname": rf"имя (?:и )?фамилия{_PERSON}",
    "email": (
        rf"(?:[eе] ?mail(?: address)?|mail|(?:эл |электронная )?почта|е ?м[еэа]йл){_PERSON}"
        r"|адрес (?:эл|электронной) почты"
    ),
    "group": r"класс|группа|class|group|form",
}
# An online form's questions, and remarks in brackets.
_AROUND_HEADING = re.compile(r"^\W*(?:ваш[аеи]?|тво[еия]|your) |(?<=\w\s)[(\[].*")
_NAMING = {"nick", "last_name", "first_name", "full_name", "name_then_surname"}
_TITLE = re.compile(r"(?i)(?:список|итого|всего|класс|группа|list|total|class|group)\b(?!_)")
_NAME = re.compile(r"[^\W\d_]+(?:[-–'’`ʼ., ()]+[^\W\d_]+)*[.)]?")
_NUMBERING = re.compile(r"^\d+[.)]?(?: |$)|^\d+[.)]|^[-–—•·*] ")
_INITIALS = re.compile(r"((?:\w\. ?)+)(.{2,})")
_GROUP = re.compile(r"\d{1,2}[- ]?[\"«]?[^\W\d_][\"»]?")
_CLASS_TITLE = re.compile(
    rf"(?i)(?:список\D*)?({_GROUP.pattern})(?: класса?)?:?|(?:класс|class):? ({_GROUP.pattern}):?"
)
# A line that was typed with only spaces between its name, class and address.
_TYPED = re.compile(rf"([^\t;,|@]+?)(?: ({_GROUP.pattern}))?(?: <?([^\s;,|<>]+@[^\s;,|<>]+)>?)?")
_CELL_LIMIT = 150

Columns = dict[str, int]


@dataclass(frozen=True)
class Pupil:
    nick: str = ""
    last_name: str = ""
    first_name: str = ""
    group: str = ""
    email: str = ""


@dataclass
class ClassList:
    pupils: list[Pupil] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)  # each row that is no pupil, with its place
    faults: list[str] = field(default_factory=list)


def read_class_list(content: bytes) -> ClassList:
    """Raises `Refusal` with each line that must be mended."""
    found = _read(read_sheets(content, _merit))
    if found.faults:
        raise Refusal(*found.faults[:10])
    if not found.pupils:
        raise Refusal(_("No names were found. Head the columns “Surname” and “First name”."))
    if len(found.pupils) > PUPIL_LIMIT:
        raise Refusal(_("A list has at most {limit} pupils. Split it.").format(limit=PUPIL_LIMIT))
    return found


def _read(sheets: list[Sheet]) -> ClassList:
    found = ClassList()
    headed = [any(map(_headings, sheet.rows)) for sheet in sheets]
    for sheet, is_headed in zip(sheets, headed, strict=True):
        group = sheet.title if _GROUP.fullmatch(sheet.title) else ""
        rows, columns = sheet.rows, {}
        if not is_headed and (group or not any(headed)):  # or it is a sheet of notes
            columns = _guessed_columns(rows := [*map(_split_if_typed, rows)])
        for row in rows:
            if headings := _headings(row):  # each class may have headings of its own
                columns = headings
                continue
            words = " ".join(filter(None, map(_tidy, row.cells)))[:_CELL_LIMIT]
            if title := _CLASS_TITLE.fullmatch(words):
                group = title[1] or title[2]
            try:
                is_title = title or _begins_like_title(row, columns)
                if not is_title and (pupil := _pupil(row, columns, group)):
                    found.pupils.append(pupil)
                else:
                    found.left_out.append(f"{_place(sheet, row)}: {words}")
            except Refusal as fault:
                found.faults.append(f"{_place(sheet, row)}: {fault}")
    return found


def _tidy(cell: str) -> str:
    return printable(nicks.tidy(cell))


def _begins_like_title(row: Row, columns: Columns) -> bool:
    """A pupil's own class may be written as "Group 2", so that cell doesn't count."""
    cells = (_tidy(cell) for at, cell in enumerate(row.cells) if at != columns.get("group"))
    return bool(_TITLE.match(next(filter(None, cells), "")))


def _split_if_typed(row: Row) -> Row:
    if len(row.cells) == 1 and len(line := _tidy(row.cells[0])) <= _CELL_LIMIT:
        typed = _TYPED.fullmatch(line)
        return Row(row.line, [*typed.groups("")]) if typed else row
    return row


def _merit(sheet: Sheet) -> tuple[int, ...]:
    """The right separator shows the headings, and then the most details of pupils."""
    found = _read([sheet])
    details = sum(bool(detail) for pupil in found.pupils for detail in astuple(pupil))
    cells = sum(len(row.cells) for row in sheet.rows)
    return any(map(_headings, sheet.rows)), details + 2 * len(found.faults), cells


def _headings(row: Row) -> Columns:
    columns: Columns = {}
    for place, cell in enumerate(row.cells):
        heading = _AROUND_HEADING.sub("", cell[:_CELL_LIMIT].lower().replace("ё", "е"))
        words = " ".join(re.findall(r"[^\W_]+", heading))
        for name, pattern in _HEADINGS.items():
            if re.fullmatch(pattern, words):
                first = columns.setdefault(name, place)
                if name in _NAMING and first != place and row.cells[first].strip() == cell.strip():
                    columns["second_list"] = place
    if "last_name" in columns and "full_name" in columns:  # as in "Surname, Name"
        columns.setdefault("first_name", columns.pop("full_name"))
    # In a longer row one such word may be a pupil's nick, or the name Nick.
    is_alone = sum(not _NUMBERING.match(cell) and bool(cell.strip()) for cell in row.cells) == 1
    is_sure = len(columns) > 1 or "nick" not in columns or is_alone
    return columns if columns.keys() & _NAMING and is_sure else {}


def _guessed_columns(rows: list[Row]) -> Columns:
    """With no headings, by what most of a column's cells look like."""
    counts: Counter[tuple[int, str]] = Counter()
    for row in rows:
        for place, cell in enumerate(map(nicks.tidy, row.cells)):
            if "@" in cell:
                counts[place, "email"] += len(rows)  # few pupils may have one
            elif _GROUP.fullmatch(cell):
                counts[place, "group"] += 1
            elif _NAME.fullmatch(name := _NUMBERING.sub("", cell[:_CELL_LIMIT])) and name[1:]:
                counts[place, "name"] += 1
                counts[place, "full_name"] += " " in name
    usual = sorted(key for key, count in counts.items() if 2 * count >= len(rows))
    columns = {kind: place for place, kind in reversed(usual)}
    names = [place for place, kind in usual if kind == "name"]
    if not names:
        return {}
    if len(full_names := [place for place, kind in usual if kind == "full_name"]) > 1:
        columns["second_list"] = full_names[1]
    if columns.get("full_name") == names[0] or len(names) == 1:
        return columns | {"full_name": names[0]}
    columns.pop("full_name", None)
    return columns | {"last_name": names[0], "first_name": names[1]}


def _pupil(row: Row, columns: Columns, group: str) -> Pupil | None:
    """Nothing for a row without a name. `group` is that of its sheet, or of a title above it."""
    cells = {name: _tidy(row.cells[at]) for name, at in columns.items() if at < len(row.cells)}
    if any(len(cell) > _CELL_LIMIT for cell in cells.values()):
        raise Refusal(_("a cell has more than {limit} characters.").format(limit=_CELL_LIMIT))
    if cells.get("second_list"):
        raise Refusal(_("there are two names. Give each pupil a row, and head one column “Name”."))
    last, first = _split(_NUMBERING.sub("", cells.get("full_name", "")))
    if turned := cells.get("name_then_surname"):
        first, _gap, last = turned.rpartition(" ")
    last, first = cells.get("last_name") or last, cells.get("first_name") or first
    nick, written = cells.get("nick", ""), cells.get("email", "").strip("-–—")
    email = address_in(written)
    names = [name for name in (last, first) if name]
    if not (nicks.is_valid(nick) or email or (names and all(map(_NAME.fullmatch, names)))):
        return None
    if not (names or nick):
        raise Refusal(_("there is an address, but no name or nick."))
    if nick and not nicks.is_valid(nick):
        raise Refusal(_("“{nick}” can't be a nick. Mend it, or leave it out.").format(nick=nick))
    if written and not ("." in email.partition("@")[2] and _local(email) == _local(written)):
        words = _("“{address}” is not a mail address. Mend it, or leave it out.")
        raise Refusal(words.format(address=written))
    return Pupil(nick, last, first, cells.get("group") or group, email)


def _split(full_name: str) -> tuple[str, str]:
    """Russian lists put the surname first, and English ones last, unless a comma follows it."""
    if initials := _INITIALS.fullmatch(full_name):
        first, last = initials.groups()
    elif "," in full_name or re.search("[а-яА-Я]", full_name):
        last, _gap, first = full_name.partition("," if "," in full_name else " ")
    else:
        first, _gap, last = full_name.rpartition(" ")
    return last.strip(), first.strip()


def _local(address: str) -> str:
    return address.partition("@")[0].rpartition("<")[2].removeprefix("mailto:")


def _place(sheet: Sheet, row: Row) -> str:
    line = _("Line {line}").format(line=row.line)
    return f"{sheet.title}, {line.lower()}" if sheet.title else line
