"""CSV that a spreadsheet opens as it was meant: text stays text, and numbers stay numbers."""

import csv
import re
from collections.abc import Iterable, Sequence
from typing import TextIO

# Where the list separator is a semicolon, as in Russia, a cell may begin in the middle of ours.
_FORMULA_START = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=[\s"]*[=+\-@＝＋－＠])""")
# What a spreadsheet would respell as a number or a date: 007, 1e5, 3-4.
_RESPELLED = re.compile(r"(?![1-9]\d{0,10}$|0$)\s*[.,]?\d[\d\s.,:/%eE+-]*")


def write_csv(rows: Iterable[Sequence[object]], file: TextIO) -> None:
    """`file` is UTF-8, opened with `newline=""`. Only a `str` counts as text; `None` is blank.

    Text that a spreadsheet would run or respell gets an apostrophe before it.
    """
    file.write("\ufeff")  # without the mark, Excel reads the file in the system's code page
    csv.writer(file).writerows(map(_cell, row) for row in rows)


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    return f"'{value}" if _RESPELLED.fullmatch(value) else _FORMULA_START.sub("'", value)
