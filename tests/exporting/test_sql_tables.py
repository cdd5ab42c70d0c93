"""The query on tables as people keep them, with the flags that `evaluate` takes."""

import csv
import random

import openpyxl
import pytest

import oddsmith
from tests.exporting.databases import DATABASES, connect, scored
from tests.support import run

pytestmark = pytest.mark.filterwarnings("ignore")

LOANS = oddsmith.loads("""
evidence:
  term: {type: number, unit: m}
  amount: {type: number, unit: $}
  income: {type: number}
  income_is_blank: No income given?
  income_is_refused: Income refused?
  foreign: Foreign?
  phone: Phone?
  grade: {values: [1, 2, none]}
  renting: Renting?
  other_loans: Other loans?
  radio_tv: Radio?
  été: Summer?
hypotheses: {bad: {prior: 0.3}}
rules:
  - {if: term > 20, then: bad, ls: 2, ln: 0.7}
  - {if: amount, then: bad, lr: {below 0: 9, below 1000: 0.6, below 1e6: 1.4, otherwise: 3}}
  - {if: income, then: bad, lr: {below 0: 4, below 50: 1.3, otherwise: 0.8}}
  - {if: income_is_blank, then: bad, ls: 1.7, ln: 0.93}
  - {if: income_is_refused, then: bad, ls: 2.9, ln: 0.97}
  - {if: foreign, then: bad, ls: 1.1, ln: 0.5}
  - {if: phone, then: bad, ls: 0.83, ln: 1.15}
  - {if: grade, then: bad, lr: {1: 0.4, 2: 2.2, none: 1.23}}
  - {if: renting, then: bad, ls: 1.31, ln: 0.91}
  - {if: other_loans, then: bad, ls: 1.57, ln: 0.87}
  - {if: radio_tv, then: bad, ls: 0.61, ln: 1.07}
  - {if: été, then: bad, ls: 0.73, ln: 1.03}
""")
CELLS = {
    "Term": ["6", "48 m", "12M", "-999", "-999.0", "", "n/a"],
    "Amount": ["$1,169", "$950.50", "-$2,000", "$ 1,200,000.25", "300 $", "70", ""],
    "Income": ["20", "75.5", "", "NA", "Refused", "0", "-999", "-9"],
    "Foreign": ["✓", "", "?"],
    "Phone": ["Ja", "nein", "Y", "9", "9.00", ""],
    "Grade": ["1", "2", "none", "-999", ""],
    "Flag 1": ["", "NA", "None", "-", "Renting", "other loans; Radio/TV.", "not renting", "Été"],
    "Flag 2": ["", "?", "guarantor", '["renting", "other_loans"]', "renting|guarantor"],
}
FLAGS = {
    "yes": ["Foreign=✓", "ja"],
    "no": ["Foreign=", "nein", "None"],
    "missing": ["-999", "Income=0", "Phone=9"],
    "special": ["Income=", "Income=refused", "Income=-9"],
    "list": "Flag *",
}


@pytest.fixture(scope="module", params=DATABASES)
def database(request):
    connection = connect(request.param)
    yield connection
    connection.close()


def saved(rows, path):
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    return path


def exported(tmp_path, rows, *flags, kb=LOANS):
    """What the command says."""
    (tmp_path / "kb.yaml").write_text(oddsmith.dumps(kb), encoding="utf-8")
    file = saved(rows, tmp_path / "t.csv") if isinstance(rows, list) else rows
    result = run(
        "export", tmp_path / "kb.yaml", "-o", tmp_path / "q.sql", "--columns", file, *flags
    )
    assert result.exit_code == 0, result.output
    return " ".join(result.stderr.split())


def test_own_words_codes_money_and_lists_are_read_as_evaluate_reads_them(database, tmp_path):
    rng = random.Random(0)
    rows = [{heading: rng.choice(cells) for heading, cells in CELLS.items()} for _ in range(200)]
    file = saved(rows, tmp_path / "t.csv")
    oddsmith.export(LOANS, tmp_path / "q.sql", columns=file, **FLAGS)
    text = (tmp_path / "q.sql").read_text("utf-8")
    found = scored(database, text, rows, dict.fromkeys(CELLS, "TEXT"))
    expected = oddsmith.evaluate(LOANS, file, **FLAGS)
    assert "Warning: the query" not in text
    assert not expected["case_error"].drop_nulls().len()
    probabilities = [row["bad_probability"] for row in found]
    assert probabilities == pytest.approx(expected["bad_probability"].to_list(), abs=1e-12)


@pytest.mark.parametrize("kind", ["INTEGER", "DOUBLE PRECISION", "NUMERIC(8, 2)"])
def test_a_code_is_matched_in_a_column_of_any_type(database, tmp_path, kind):
    rows = [{"term": -999, "grade": -999, "phone": True}]
    exported(tmp_path, rows, "--missing=-999")
    types = {"term": kind, "grade": kind, "phone": "BOOLEAN"}
    (row,) = scored(database, (tmp_path / "q.sql").read_text("utf-8"), rows, types)
    assert row["bad_probability"] == pytest.approx(0.3 * 0.83 / (0.3 * 0.83 + 0.7))


def test_a_wrong_unit_or_a_doubtful_comma_is_never_guessed(database, tmp_path):
    amounts = ["$12,50", "$1,2345", "$1234,567", "$0,123", "$1.5,000", "1,169", "$", "1$2", "£5"]
    rows = [{"term": None, "amount": amount} for amount in amounts]
    rows += [{"term": term, "amount": None} for term in ("5mm", "1m5", "m", "5 km")]
    exported(tmp_path, rows)
    types = dict.fromkeys(rows[0], "TEXT")
    found = scored(database, (tmp_path / "q.sql").read_text("utf-8"), rows, types)
    assert all(row["case_error"] and row["bad_probability"] is None for row in found)


def test_cells_that_the_query_cannot_read_are_named_beforehand(tmp_path):
    said = exported(
        tmp_path, [{"amount": "$5", "phone": "yes"}, {"amount": "($50)", "phone": "70%"}]
    )
    assert "cannot read amount in row 3, such as '($50)', and would give a case_error" in said
    assert "cannot read phone in row 3, such as '70%'" in said
    assert "-- Warning: the query cannot read amount" in (tmp_path / "q.sql").read_text("utf-8")


def test_cells_that_the_query_would_misread_are_named_beforehand(tmp_path):
    rows = [{"income": "1.234", "Flags": "a (x, renting, y)"}, {"income": "7", "Flags": "renting"}]
    said = exported(tmp_path, rows, "--decimal", "comma", "--list", "Flags")
    assert "would read income in row 2, such as '1.234', otherwise than" in said
    assert "would read renting in row 2, such as 'a (x, renting, y)', otherwise than" in said


def test_a_forgotten_flag_is_named_and_agreement_is_said(tmp_path):
    rows = [{"foreign": "✓"}, {"foreign": "no"}]
    assert "name them with --yes" in exported(tmp_path, rows)
    assert "the query reads each cell as `evaluate` does" in exported(tmp_path, rows, "--yes", "✓")


def test_a_code_that_no_flag_names_gets_a_warning(tmp_path):
    rows = [{"income": income} for income in (20, 35, -999, 80)]
    assert "give --missing income=-999" in exported(tmp_path, rows)
    assert "-999" not in exported(tmp_path, rows, "--missing", "income=-999")


def test_a_workbooks_percentages_get_a_warning(tmp_path):
    kb = oddsmith.loads("""
evidence: {rate: {type: number, unit: "%"}}
hypotheses: {bad: {prior: 0.3}}
rules: [{if: rate > 20, then: bad, ls: 2}]
""")
    book = openpyxl.Workbook()
    book.active["A1"], book.active["A2"] = "rate", 0.45
    book.active["A2"].number_format = "0%"
    book.save(tmp_path / "t.xlsx")
    said = exported(tmp_path, tmp_path / "t.xlsx", kb=kb)
    assert "needs 45 for 45% in 'rate'" in said
    assert "reads each cell" not in said


def test_the_flags_need_a_file(tmp_path):
    with pytest.raises(oddsmith.OddsmithError, match="--columns"):
        oddsmith.export(LOANS, tmp_path / "q.sql", missing=-999)
