"""Workbooks and DataFrames read as their CSV does."""

import datetime
import io
import sys
import zipfile
from decimal import Decimal

import pytest

from pushluck import Symbol, TooLargeError, read_deck, read_symbols
from pushluck._read import source
from pushluck.cli import main

ROWS = [["Name", "Qty", "Points"], ["Rat", 2, 1], ['"Ox", big', 3, 4]]
READ = {"Rat": 2, '"Ox", big': 3}, {"Rat": 1, '"Ox", big': 4}
SYMBOLS = [["symbol", "count", "need", "prize"], ["a", 3, 2, 1.125], ["b", 4, 2, 0.1 + 0.2]]
PRIZES = {"a": Symbol(3, 2, Decimal("1.125")), "b": Symbol(4, 2, Decimal("0.3"))}


def book_of(**sheets):
    book = pytest.importorskip("openpyxl").Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def saved(book, *changes):
    """The file, with some of its XML replaced, as another program would have written it."""
    book.save(file := io.BytesIO())
    with zipfile.ZipFile(file) as old, zipfile.ZipFile(changed := io.BytesIO(), "w") as new:
        for name in old.namelist():
            data = old.read(name)
            for before, after in changes:
                data = data.replace(before, after)
            new.writestr(name, data, zipfile.ZIP_DEFLATED)
    return io.BytesIO(changed.getvalue())


def test_a_workbook_in_python_and_the_command(tmp_path, capsys):
    path = tmp_path / "Deck.XLSX"
    book_of(Notes=[["Made in 2026"]], Cards=[[], *([None, *row] for row in ROWS)]).save(path)
    assert read_deck(path) == READ
    assert main(["score", "--deck", str(path), "--exact"]) == 0
    out, err = capsys.readouterr()
    assert (out, "of the sheet 'Cards'" in err) == ("39/10\n", True)
    assert main(["score", "--file", str(path)]) == 2
    assert "is a workbook" in capsys.readouterr().err
    assert read_symbols(saved(book_of(Cards=ROWS, Prizes=SYMBOLS))) == PRIZES


def test_one_of_several_lists_must_be_named():
    book = book_of(Old=ROWS[:2], New=ROWS)
    with pytest.raises(ValueError, match=r"\['Old', 'New'\] could each be the list.*sheet="):
        read_deck(saved(book))
    with pytest.raises(ValueError, match="no sheet is named 'Next'"):
        read_deck(saved(book), sheet="Next")
    assert read_deck(saved(book), sheet="new") == READ
    book["Old"].sheet_state, book.active = "hidden", 1
    assert read_deck(saved(book)) == READ


def test_lines_are_the_rows_of_the_sheet_and_hidden_ones_count():
    book = book_of(Cards=[[], ROWS[0], [], *ROWS[1:]])
    book["Cards"].row_dimensions[4].hidden = True
    assert read_deck(saved(book)) == READ
    book["Cards"]["B5"] = "many"
    with pytest.raises(ValueError, match="line 5, column 'Qty'"):
        read_deck(saved(book))


def test_a_formula_needs_its_saved_value():
    book = book_of(Cards=[*ROWS[:2], [ROWS[2][0], "=B2+1", 4], ["Total", "=SUM(B2:B3)"]])
    for value in (b"<v />", b"<v>0</v>"):
        with pytest.raises(ValueError, match=r"line 3, column 'Qty'.* has no saved value"):
            read_deck(saved(book, (b"+1</f><v />", b"+1</f>" + value)))
    assert read_deck(saved(book, (b"+1</f><v />", b"+1</f><v>3</v>"))) == READ


def test_cells_read_as_they_show():
    book = book_of(Cards=[["Card", "Qty", "Text"], [4, 1, "two\nlines"], [4, 2.0], [5, True]])
    book["Cards"]["A2"].number_format = "+0"
    for count in (True, datetime.date(2026, 1, 2), "#REF!", 2.5):
        book["Cards"]["B4"] = count
        with pytest.raises(ValueError, match="line 4, column 'Qty'"):
            read_deck(saved(book))
    book["Cards"].delete_rows(4)
    wrong_size = b'<dimension ref="A1:C3"', b'<dimension ref="A1"'
    assert read_deck(saved(book, wrong_size))[0] == {"+4": 1, 4: 2}
    assert read_deck(saved(book_of(List=[["2x Ygg, the Old"]])))[0] == {"Ygg, the Old": 2}


def test_a_prize_keeps_the_sign_that_it_shows():
    book = book_of(Prizes=SYMBOLS)
    first, second = book["Prizes"]["D2"], book["Prizes"]["D3"]
    first.number_format = second.number_format = "#,##0.00 [$€-407]"
    assert read_symbols(saved(book)) == PRIZES
    for form, fault in [("0%", "'30%' is not a number"), ('"$"0.00', "is not in €")]:
        second.number_format = form
        with pytest.raises(ValueError, match=fault):
            read_symbols(saved(book))


def test_a_huge_workbook_is_refused(monkeypatch):
    book = book_of(Cards=ROWS)
    monkeypatch.setattr(source, "MAX_CELLS", 10_000)
    monkeypatch.setattr(source, "MAX_UNPACKED", 100_000)
    for change in [(b'row r="3"', b'row r="999999999"'), (b'"C3"', b'"XFD3"')]:
        with pytest.raises(TooLargeError, match="10,000 cells"):
            read_deck(saved(book, change))
    with pytest.raises(TooLargeError, match="unpacks past"):
        read_deck(saved(book, (b"Rat", b"a" * 100_000)))
    with pytest.raises(ValueError, match="damaged"):
        read_deck(saved(book, (b"</sheetData>", b"")))


@pytest.mark.parametrize(
    ("part", "message"),
    [
        ("content.xml", r"an \.ods workbook; save it as"),
        ("xl/workbook.bin", r"an \.xlsb workbook"),
        ("Index/Document.iwa", "a Numbers workbook"),
        ("deck.csv", "a zip"),
        ("xl/workbook.xml", r"pip install 'pushluck\[excel\]'"),
    ],
)
def test_a_workbook_that_cannot_be_read_is_named(monkeypatch, part, message):
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(part, "")
    with pytest.raises(ValueError, match=message):
        read_deck(io.BytesIO(file.getvalue()))
    with pytest.raises(ValueError, match=r"an \.xls or password-protected workbook"):
        read_symbols(io.BytesIO(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"))


def test_dataframes():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame(ROWS[1:], columns=ROWS[0])
    by_name = frame.set_index("Name")
    for form in (frame, frame[::-1], frame.convert_dtypes(), by_name, by_name.rename_axis(None)):
        assert read_deck(form) == READ
    assert read_deck(pandas.DataFrame([[4, "Rat"], [3, "Ox"]]))[0] == {"Rat": 4, "Ox": 3}
    assert read_deck(pandas.DataFrame({"card": [5, "+4"], "qty": [2.0, 1], "vp": [5, None]})) == (
        {5: 2, "+4": 1},
        {},
    )
    summed = pandas.DataFrame({"Value": [1, 2, 5], "Count": [4, 3, 2]})
    summed.loc["Total"] = summed.sum()
    assert read_deck(summed)[0] == {1: 4, 2: 3, 5: 2}
    assert read_symbols(pandas.DataFrame(SYMBOLS[1:], columns=SYMBOLS[0])) == PRIZES
    with pytest.raises(ValueError, match="line 3, column 'Qty': the cell is empty"):
        read_deck(frame.assign(Qty=pandas.array([2, None])))
