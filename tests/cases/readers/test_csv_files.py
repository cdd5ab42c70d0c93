"""CSV as people and spreadsheets save it."""

import codecs
import csv
import random

import pytest

import oddsmith
from oddsmith import OddsmithError
from oddsmith.cases.readers import csv_files, decoding
from oddsmith.cases.sources import open_cases
from tests.cases.ward import (
    BELIEFS,
    HEADER,
    KB_TEXT,
    ROWS,
    belief,
    beliefs,
    csv_text,
    evaluated,
    saved,
)
from tests.support import run, seeds

CLEAN = csv_text()
COMMAS = [[*row[:-1], row[-1].replace(".", ",")] for row in ROWS]

SAME_CELLS = {
    "clean": CLEAN,
    "semicolons": csv_text(delimiter=";"),
    "tabs": csv_text(delimiter="\t"),
    "bars": csv_text(delimiter="|"),
    "crlf": csv_text(lineterminator="\r\n"),
    "cr": csv_text(lineterminator="\r\n").replace("\r\n", "\r"),
    "no last line end": CLEAN.rstrip("\n"),
    "all quoted": csv_text(quoting=csv.QUOTE_ALL),
    "bom": codecs.BOM_UTF8 + CLEAN.encode(),
    "utf-16": csv_text(delimiter="\t").encode("utf-16"),
    "utf-16 big-endian": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "windows-1252": CLEAN.encode("cp1252"),
    "sep line": "sep=;\r\n" + csv_text(delimiter=";"),
    "titles": "Ward 5, by fever\n\nExported;today\n" + CLEAN,
    "a Markdown fence": f"```csv\n{CLEAN}```\n",
    "padded titles": csv_text([["fever", *[""] * 5], [""] * 6, HEADER, *ROWS]),
    "blank rows": csv_text([HEADER, [], *ROWS[:2], [""] * 6, ["  "], *ROWS[2:], [""] * 6, []]),
    "margins": csv_text([["", *row, ""] for row in (HEADER, *ROWS)]),
    "rows that end with a delimiter": csv_text([HEADER, *([*row, ""] for row in ROWS)]),
    "headings again": csv_text([HEADER, *ROWS[:2], HEADER, *ROWS[2:]]),
    "totals": csv_text([HEADER, *ROWS, ["Total", "", "", "", "", "1245"]]),
    "statistics and a footnote": csv_text(
        [HEADER, *ROWS, [], ["", "MEAN:", 0.5, 0.5, "", 311], ["Max", "", 1, 1, "", 9], ["By Al"]]
    ),
    "spaces before quotes": "\n".join(
        ", ".join('"' + cell.replace('"', '""') + '"' for cell in row) for row in (HEADER, *ROWS)
    ),
}
SAME_BELIEFS = {
    "decimal commas": csv_text([HEADER, *COMMAS], delimiter=";"),
    "quoted decimal commas": csv_text([HEADER, *COMMAS]),
    "capitals and spaces": csv_text([[f" {c.upper()} " for c in row] for row in (HEADER, *ROWS)]),
    "an alias": CLEAN.replace("cough", "toux?"),
    "units": CLEAN.replace("12.5", "12.5 mg").replace("-3", "−3mg"),
    "decomposed accents": CLEAN.replace("é", "e\u0301"),
    "empty and repeated headings": csv_text([["x", "", "x", *row] for row in (HEADER, *ROWS)]),
}


@pytest.fixture
def small_blocks(monkeypatch):
    monkeypatch.setattr(decoding, "BLOCK_BYTES", 200)


@pytest.mark.parametrize("name", SAME_CELLS)
def test_a_variant_gives_the_clean_files_cells_and_beliefs(tmp_path, name):
    results, _ = evaluated(saved(tmp_path, SAME_CELLS[name]))
    assert results["flu_probability"].to_list() == BELIEFS
    assert results.columns == [*HEADER, "flu_probability", "flu_decision", "case_error"]
    assert list(map(list, results[HEADER].fill_null("").rows())) == ROWS


@pytest.mark.parametrize("name", SAME_BELIEFS)
def test_a_variant_gives_the_clean_files_beliefs(tmp_path, name):
    assert beliefs(saved(tmp_path, SAME_BELIEFS[name])) == BELIEFS


@pytest.mark.parametrize(
    ("name", "notice"),
    [
        ("titles", "the headings are in row 4"),
        ("headings again", "row 4: the headings again"),
        ("totals", "row 7 begins with 'Total', so it is left out"),
    ],
)
def test_what_is_left_out_is_said(tmp_path, name, notice):
    assert notice in evaluated(saved(tmp_path, SAME_CELLS[name]))[1]


def test_a_clean_file_has_no_notice(tmp_path):
    assert evaluated(saved(tmp_path, CLEAN))[1] == ""


@pytest.mark.parametrize("labels", [["total", "partial", "total"], ["Al", "Bo", "Max"]])
def test_a_value_or_a_name_is_no_total(tmp_path, labels):
    text = csv_text([["kind", "fever"], *([label, "yes"] for label in labels)])
    assert beliefs(saved(tmp_path, text)) == [belief(4)] * 3


def test_subtotals_and_footnotes_among_the_cases_are_pointed_out(tmp_path):
    _, notices = evaluated(saved(tmp_path, "ward,level\nA,1\nA Total,1\nB,3\nSource: us,\n"))
    assert "row 3: perhaps totals" in notices
    assert "row 5: no answers at all" in notices


def test_a_blank_between_yes_and_no_is_unknown(tmp_path):
    expected = [belief(4), belief(1), belief(0.25)]
    assert beliefs(saved(tmp_path, "fever\nyes\n\nno\n")) == expected
    results, notices = evaluated(saved(tmp_path, "fever,cough\nyes,\n,\nno,\n,\n"))
    assert results["flu_probability"].to_list() == expected
    assert "row 5: blank and at the end" in notices


def test_a_row_with_too_many_cells_is_an_error_that_loses_nothing(tmp_path):
    results, notices = evaluated(saved(tmp_path, "name,fever\nAl,yes\nSmith, Ann,no\nBo,no\n"))
    assert results["flu_probability"].to_list() == [belief(4), None, belief(0.25)]
    assert results.row(1)[:2] == ("Smith", " Ann,no")
    assert "row 3: the row has 3 cells, but the header has 2 headings" in notices
    assert "yes/no" not in notices


def test_a_long_row_and_a_short_one_do_not_hide_each_other(tmp_path):
    results, notices = evaluated(saved(tmp_path, "id,fever,level\n1,yes,1,\n2,no\n3,no,5\n"))
    assert results["case_error"].is_null().to_list() == [False, True, True]
    assert "row 3: fewer cells than headings" in notices


def test_a_quote_within_a_cell_is_text(tmp_path):
    results, _ = evaluated(saved(tmp_path, 'note,fever\n5" scar,yes\n6" scar,no\n'))
    assert results["note"].to_list() == ['5" scar', '6" scar']


@pytest.mark.parametrize("later", ["plain", '"late', '"Smith, Ann"'])
def test_a_stray_quote_never_swallows_rows(tmp_path, later):
    text = f'note,fever\nok,no\n"urgent,yes\nok,no\n{later},no\n'
    with pytest.raises(OddsmithError, match=r"quote .* in row 3 .* is never closed"):
        evaluated(saved(tmp_path, text))


def test_a_stray_quote_in_a_title_is_named(tmp_path):
    with pytest.raises(OddsmithError, match=r"quote .* in row 1 "):
        evaluated(saved(tmp_path, '"Ward 5\nid,fever\n1,yes\n'))


def test_ditto_marks_are_pointed_out(tmp_path):
    _, notices = evaluated(saved(tmp_path, 'id,ward,fever\n1,A,yes\n2,",no\n3,",yes\n'))
    assert "row 3: a cell holds lines that look like other rows" in notices


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"\n \n", "is empty"),
        (b"a,b\n1,2\n", "no column of .* matches a question"),
        (b"fever,Fever\nyes,no\n", "two columns answer fever"),
        (b"cough,Toux\nyes,no\n", "two columns answer cough"),
        (b"id,fever\na\0,yes\n", "NUL"),
        (b"\x89PNG\r\n\x1a\n\0\0\x81\x8d", "is not text"),
        (b"II*\0\x08\0\0\0", "is a TIFF image(?s:.*)give the folder"),
        (b"\0\0\x27\x0a\0\0", "is a Shapefile(?s:.*)attribute table as CSV"),
        (b"\xd0\xcf\x11\xe0\xa1", "is an old .xls workbook"),
        (b"PAR1 cut short", "is not Parquet"),
        (b"PK\x03\x04 cut short", "is not an .xlsx workbook"),
        (b"," * 30_000 + b"fever\n", "more columns than the limit"),
        (b'"' + b"x" * 1_100_000 + b'",fever\n', "do not end within"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_says_why(tmp_path, content, message):
    with pytest.raises(OddsmithError, match=message):
        evaluated(saved(tmp_path, content))


def test_a_header_alone_gives_no_rows(tmp_path):
    assert evaluated(saved(tmp_path, csv_text([HEADER])))[0].shape == (0, 9)


def test_another_encoding_can_be_named(tmp_path):
    path = saved(tmp_path, "name,fever\nИван,yes\n".encode("cp1251"))
    assert evaluated(path, encoding="cp1251")[0]["name"].to_list() == ["Иван"]
    with pytest.raises(OddsmithError, match="there is no encoding"):
        evaluated(path, encoding="klingon")


@pytest.mark.usefixtures("small_blocks")
class TestAcrossBlocks:
    @pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
    def test_an_encoding_that_shows_late(self, tmp_path, encoding):
        text = "id,colour\n" + "1,red\n" * 60 + "2,café\n"
        assert beliefs(saved(tmp_path, text.encode(encoding)))[-1] == belief(1.5)

    def test_two_encodings_in_one_file(self, tmp_path):
        content = ("id,colour\n" + "1,café\n" * 60).encode() + "2,café\n".encode("cp1252")
        with pytest.raises(OddsmithError, match=r"line 62 .* after '2,caf'"):
            evaluated(saved(tmp_path, content))

    @pytest.mark.parametrize(
        ("early", "late"), [("1.234", "12,5"), ("1.234", "1.234.567"), ("12,5\n1\t1,234", "12.5")]
    )
    def test_a_decimal_mark_that_shows_late(self, tmp_path, early, late):
        text = f"id\tlevel\n1\t{early}\n" + "2\t7\n" * 150 + f"3\t{late}\n"
        with pytest.raises(OddsmithError, match=r"was read as 1\.234(?s:.*)--decimal"):
            evaluated(saved(tmp_path, text))

    def test_a_decimal_mark_that_showed_early_still_holds(self, tmp_path):
        text = "id;level\n1;12,5\n" + "2;7\n" * 150 + "3;1,234\n"
        assert beliefs(saved(tmp_path, text))[-1] == belief(9)

    def test_rows_keep_their_spreadsheet_numbers(self, tmp_path):
        text = "Title\n\nid,fever\n" + '"a\nb",yes\n\n' * 50 + "c,purple\nTotal,\n"
        results, notices = evaluated(saved(tmp_path, text))
        assert len(results) == 51
        assert "fever, row 104: 'purple'" in notices

    def test_a_quote_that_runs_on_is_refused_at_the_limit(self, tmp_path, monkeypatch):
        monkeypatch.setattr(csv_files, "MAX_ROW_BYTES", 500)
        with pytest.raises(OddsmithError, match=r"row 3 .* is longer than the limit"):
            evaluated(saved(tmp_path, 'id,fever\n1,no\n"2,yes\n' + "3,no\n" * 500))

    @pytest.mark.parametrize("seed", seeds(20))
    def test_what_the_csv_module_writes_is_read_back(self, tmp_path, seed):
        rng = random.Random(seed)
        pieces = ["a", "é", "日", " ", ",", ";", '"', "\n", "\r\n", "\t", "|", "#", "'"]
        rows = [
            [str(n), *("".join(rng.choices(pieces, k=rng.randrange(4))) for _ in "bc")]
            for n in range(40)
        ]
        text = csv_text(
            [list("abc"), *rows],
            delimiter=rng.choice(",;\t|"),
            lineterminator=rng.choice(["\n", "\r\n"]),
            quoting=rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
        )
        content = text.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"]))
        with open_cases(saved(tmp_path, content), "abc") as table:
            whole = table.whole()
        assert list(map(list, whole.cells.fill_null("").rows())) == rows
        assert whole.rows.tolist() == list(range(2, 42))


def test_windows_1252_may_have_bytes_that_are_utf_8_by_chance(tmp_path):
    path = saved(tmp_path, "name,fever\nCAFÉ’s é,yes\n".encode("cp1252"))
    assert evaluated(path)[0]["name"].to_list() == ["CAFÉ’s é"]


@pytest.mark.parametrize("start", ["\ufeffcolour\nred", "\ufeffcolour\ncafé"])
def test_a_stray_byte_after_a_bom_is_named_and_garbles_nothing(tmp_path, start):
    content = f"{start}\nred\n".encode() + "café\n".encode("cp1252")
    with pytest.raises(OddsmithError, match=r"line 4 .* after 'caf'"):
        evaluated(saved(tmp_path, content))
    with pytest.raises(OddsmithError, match=r"line 4 .* after 'caf'"):
        oddsmith.load(saved(tmp_path, content, "kb.yaml"))


@pytest.mark.parametrize("first", ["x^2", "x\x01", "xڜ"])
def test_a_first_cell_that_looks_compressed(tmp_path, first):
    kb = saved(tmp_path, KB_TEXT, "kb.yaml")
    result = run("evaluate", kb, "-", input=f"id,fever\n{first},yes\n".encode())
    assert result.stdout.split("\n")[1] == f"{first},yes,0.5,yes,"


@pytest.mark.parametrize("rows", [1, 20])
def test_decimal_commas_that_outnumber_the_semicolons(tmp_path, rows):
    text = "Befund;LR+;LR-\n" + 'ST;5,3 (2,1-8,6);"0,79 (0,71; 0,87)"\n' * rows
    with open_cases(saved(tmp_path, text)) as table:
        assert table.headings == ["Befund", "LR+", "LR-"]
