"""Workbooks, as Excel and other programs write them."""

import datetime

import pytest
import xlsxwriter

from oddsmith import OddsmithError
from oddsmith.cases.sources import open_cases
from tests.cases.readers.workbooks import edited, workbook
from tests.cases.ward import BELIEFS, HEADER, ROWS, belief, beliefs, csv_text, evaluated, saved

TYPED = [[*(c or None for c in row[:-1]), float(row[-1]) if row[-1] else None] for row in ROWS]


def test_an_export_with_a_merged_title_margins_and_totals(tmp_path):
    rows = [["Fever audit"], [], HEADER, *TYPED[:2], [], *TYPED[2:], ["Total", *[None] * 4, "=1+1"]]
    path = workbook(
        tmp_path, {"Q3": [[None, *row] for row in rows]}, lambda sheet: sheet.merge_cells("B1:G1")
    )
    results, notices = evaluated(path)
    assert results["flu_probability"].to_list() == BELIEFS
    assert list(map(list, results[HEADER].fill_null("").rows())) == ROWS
    assert "row 10 begins with 'Total'" in notices


def test_the_sheet_that_names_the_questions_is_read_unless_another_is_chosen(tmp_path):
    sheets = {"Notes": [["Read me"]], "Old": [["fever"], ["no"]], "New": [HEADER, *TYPED]}
    path = workbook(tmp_path, sheets)
    results, notices = evaluated(path)
    assert len(results) == len(ROWS)
    assert "read the sheet 'New', not 'Notes' or 'Old'" in notices
    assert beliefs(path, sheet="old") == beliefs(path, sheet=2) == [belief(0.25)]
    with pytest.raises(OddsmithError, match="did you mean 'New'"):
        evaluated(path, sheet="Neww")
    with pytest.raises(OddsmithError, match="has no sheets"):
        evaluated(saved(tmp_path, csv_text()), sheet="New")


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (0.45, "0%", "45%"),
        (0.07, "0.0%", "7%"),
        (45, '0"%"', "45"),
        (7, "000", "007"),
        (1e-12, "General", "1e-12"),
        (140.123456789012, "General", "140.123456789012"),
        (0.1 + 0.2, "General", "0.3"),
        (123456789012345, "General", "123456789012345"),
        (1234.5, "#,##0.00", "1234.5"),
        (True, "General", "TRUE"),
        ("#DIV/0!", "General", "#DIV/0!"),
        ("=A1", "General", "=A1"),
        (datetime.date(2024, 1, 31), "dd/mm/yyyy", "2024-01-31"),
        (datetime.datetime(2024, 1, 31, 9, 7), "m/d/yy h:mm", "2024-01-31 09:07:00"),
        (datetime.time(0, 1), "h:mm", "00:01:00"),
        (0.45, "[<1]0%;0", "45%"),
        (45, "[<1]0%;0", "45"),
        (45, "[Red][>=100]0;[<1]0%;General", "45"),
        (-0.5, "0;-0%", "-50%"),
        (-0.5, "0%", "-50%"),
        (1.5, "[h]:mm:ss", "36:00:00"),
        (1.5, "[h]:mm", "36:00"),
        (0.0625, "[mm]:ss", "90:00"),
        (0.001, "[ss].00", "86.40"),
        (0.0625, '[m] "min"', "90"),
        (12.5, '[$€-407] #,##0.00;[Red]"minus" 0', "12.5"),
        (12.5, "0.00E+00", "12.5"),
        (59, "d-mmm-yy", "1900-02-28"),
        ("a_x000D_b", "General", "a\rb"),
    ],
)
def test_a_cell_is_read_as_what_it_holds(tmp_path, value, number_format, shown):
    def formatted(sheet):
        sheet["B2"].number_format = number_format

    path = workbook(tmp_path, {"A": [["fever", "x"], ["yes", value], ["no", "text"]]}, formatted)
    assert evaluated(path)[0]["x"][0] == shown


@pytest.mark.parametrize("value", [datetime.date(2024, 1, 2), "#VALUE!", "=B1"])
def test_what_is_no_number_is_not_taken_for_one_or_for_a_blank(tmp_path, value):
    path = workbook(tmp_path, {"A": [["Title"], [], ["id", "level"], [1, 5], [2, value]]})
    results, notices = evaluated(path)
    assert results["flu_probability"].to_list() == [belief(5), None]
    assert "level, row 5" in notices


def test_a_true_number_is_never_taken_for_thousands(tmp_path):
    path = workbook(tmp_path, {"A": [["level"], [1.234], ["1.234,5"], ["1,234"]]})
    assert beliefs(path)[0] is None
    assert beliefs(path, decimal="comma") == [belief(9), belief(0.1), belief(9)]
    assert beliefs([{"level": 1.234}, {"level": "1,5"}], decimal="comma") == [belief(9)] * 2


def test_a_merged_cell_counts_in_each_row_that_it_covers(tmp_path):
    def merged(sheet):
        for cells in ("A1:A2", "B1:C1", "A3:A4"):
            sheet.merge_cells(cells)

    rows = [["fever", "Signs"], [None, "cough", "colour"], ["yes", "yes"], [None, "no"]]
    results, notices = evaluated(workbook(tmp_path, {"A": rows}, merged))
    assert results["flu_probability"].to_list() == [belief(8), belief(2)]
    assert "row 3 has merged cells" in notices


def test_a_stray_cell_far_away_adds_one_row_and_one_column(tmp_path):
    rows = {"A": [["fever"], ["yes"]]}
    path = workbook(tmp_path, rows, lambda sheet: sheet.cell(1_000_000, 16_000, "x"))
    with open_cases(path, ["fever"]) as table:
        assert table.head.cells.rows() == [("yes", None), (None, "x")]
        assert table.head.rows.tolist() == [2, 1_000_000]


def test_a_table_away_from_the_corner_keeps_its_places(tmp_path):
    def filled(sheet):
        for place, value in {"C4": "id", "D4": "fever", "D5": 0.45, "D6": "purple"}.items():
            sheet[place] = value
        sheet["D5"].number_format = "0%"

    results, notices = evaluated(workbook(tmp_path, {"A": []}, filled))
    assert results["fever"].to_list() == ["45%", "purple"]
    assert "fever, row 6" in notices


MIXED = [["id", "fever", "level"], ["a", False, 0.45], ["b", True, "#DIV/0!"]]


@pytest.mark.parametrize(
    ("pattern", "replacement"),
    [
        (r' r="[A-Z]*[0-9]+"', ""),
        (r'(t="b"><v>)0(.*t="b"><v>)1', r"\1false\2true"),
        (r'<c (r="C2") (s="1")', r"<c\n\2 \1"),
        (r'r="(\w+)"', r"r='\1'"),
        (
            r'<c r="A2".*?</c>',
            '<c r="A2" t="inlineStr"><is><r><t>a</t></r><rPh><t>ア</t></rPh></is></c>',
        ),
        (
            "http://schemas.openxmlformats.org/spreadsheetml/2006",
            "http://purl.oclc.org/ooxml/spreadsheetml",
        ),
    ],
    ids=["no references", "spelt Booleans", "spacing", "quotes", "inline", "strict"],
)
def test_other_writers_xml(tmp_path, pattern, replacement):
    path = workbook(
        tmp_path, {"A": MIXED}, lambda sheet: setattr(sheet["C2"], "number_format", "0%")
    )
    results, notices = evaluated(edited(path, pattern, replacement))
    assert results[:, :3].rows() == [("a", "FALSE", "45%"), ("b", "TRUE", "#DIV/0!")]
    assert "row 3: '#DIV/0!' is a spreadsheet's error" in notices


def test_a_new_kind_of_error_damages_nothing(tmp_path):
    path = edited(workbook(tmp_path, {"A": MIXED, "B": [["fever"], ["yes"]]}), "#DIV/0!", "#SPILL!")
    assert "'#SPILL!' is a spreadsheet's error" in evaluated(path)[1]
    assert beliefs(path, sheet="B") == [belief(4)]


@pytest.mark.parametrize(
    ("results", "expected"), [([0, 0], [None, None]), ([0, 1], [belief(0.25), belief(4)])]
)
def test_a_placeholder_is_not_taken_for_a_formulas_result(tmp_path, results, expected):
    with xlsxwriter.Workbook(tmp_path / "cases.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["fever", "cough"])
        for row, result in enumerate(results, start=1):
            sheet.write_formula(row, 0, "=IF(C1>38,1,0)", value=result)
    assert beliefs(tmp_path / "cases.xlsx") == expected
    saved_by_excel = edited(tmp_path / "cases.xlsx", 'fullCalcOnLoad="1"', "", "xl/workbook.xml")
    assert beliefs(saved_by_excel)[0] == belief(0.25)


def test_zeros_stand_with_a_warning_where_other_formulas_have_results(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "cases.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["fever", "cough"])
        sheet.write_formula(1, 0, "=IF(C2>38,1,0)", value=0)
        sheet.write_formula(1, 1, "=IF(D2>0,1,0)", value=1)
    results, notices = evaluated(tmp_path / "cases.xlsx")
    assert results["flu_probability"].to_list() == [belief(0.25 * 2)]
    assert "row 2: a column of formulas is all 0" in notices


def test_the_1904_system(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "cases.xlsx", {"date_1904": True}) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["day", "time", "fever"])
        sheet.write(1, 0, datetime.date(2024, 1, 31), book.add_format({"num_format": 14}))
        sheet.write(1, 1, datetime.time(9, 7), book.add_format({"num_format": "h:mm"}))
    assert evaluated(tmp_path / "cases.xlsx")[0].row(0)[:2] == ("2024-01-31", "09:07:00")


SHEET, STRINGS = "xl/worksheets/sheet1.xml", "xl/sharedStrings.xml"
LINKS = "xl/_rels/workbook.xml.rels"


def with_shared_strings(folder):
    with xlsxwriter.Workbook(folder / "cases.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.merge_range("B2:B3", "yes")
        sheet.write_row(0, 0, ["id", "fever", "share"])
        sheet.write_column(1, 0, ["a", "b"])
        sheet.write(1, 2, 0.45, book.add_format({"num_format": "0%"}))
    return folder / "cases.xlsx"


@pytest.mark.parametrize(
    ("part", "pattern", "replacement", "first"),
    [
        (SHEET, "^", "\n ", "a"),
        (SHEET, r"\Z", "\0\0", "a"),
        (SHEET, "UTF-8", "utf-16", "a"),
        (SHEET, "</worksheet>", "<oddFooter>&P</oddFooter></worksheet>", "a"),
        (SHEET, '<row r="2"', '<row x14ac:dyDescent="0.25" r="2"', "a"),
        (SHEET, '<row r="3"', '<row r="2"', "a"),
        (STRINGS, ">a<", ">a\x0b<", "a\x0b"),
        (STRINGS, ">a<", ">&#x1F;&#97;<", "\x1fa"),
        (STRINGS, "(<sst[^>]*>)", r"\1<extLst/>", "a"),
        (LINKS, "<Relationship [^>]*(?:styles|sharedStrings)[^>]*>", "", "a"),
        ("_rels/.rels", "^", " ", "a"),
    ],
)
def test_a_malformed_workbook_is_read_if_its_cells_are_beyond_doubt(
    tmp_path, part, pattern, replacement, first
):
    results, _ = evaluated(edited(with_shared_strings(tmp_path), pattern, replacement, part))
    assert results[:, :3].rows() == [(first, "yes", "45%"), ("b", "yes", None)]


@pytest.mark.parametrize(("part", "pattern"), [(SHEET, '<row r="3".*'), (STRINGS, "</si></sst>")])
def test_a_workbook_that_is_cut_short_within_its_cells_is_refused(tmp_path, part, pattern):
    with pytest.raises(OddsmithError, match="damaged"):
        evaluated(edited(with_shared_strings(tmp_path), pattern, "", part))
