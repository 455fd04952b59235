import csv
import io

import pytest

from kletka.report.spreadsheet import write_csv


def written(*rows):
    file = io.StringIO(newline="")
    write_csv(rows, file)
    return file.getvalue()


def test_numbers_stay_numbers_and_russian_is_marked_as_utf8():
    text = written(["Вася", -202, 1.5, None], ['a,"b"', "3dbot", "12", "x-wing"])
    assert text == '\ufeffВася,-202,1.5,\r\n"a,""b""",3dbot,12,x-wing\r\n'


@pytest.mark.parametrize(
    "text", ["=1+1", "+1", "-2+3", "@SUM(A1)", " =1", "\t=1", "\r=1", "＝1", "007", "1e5", "3-4"]
)
def test_text_that_a_spreadsheet_would_run_or_respell_gets_an_apostrophe(text):
    ((cell,),) = csv.reader(io.StringIO(written([text])[1:], newline=""))
    assert cell.startswith("'")
    assert cell.replace("'", "") == text


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_no_cell_is_a_formula_whichever_separator_the_spreadsheet_expects(separator):
    text = written([1, "a;=1+1", "b\t=2", "c\n=3", 'd;"=4', "e,=5"])
    rows = csv.reader(io.StringIO(text[1:], newline=""), delimiter=separator)
    assert [cell for row in rows for cell in row if cell.startswith("=")] == []
