"""What a cell means, and which column answers which question."""

import math

import polars as pl
import pytest

import oddsmith
from oddsmith import OddsmithError
from oddsmith.cases.columns.answers import read_numbers
from oddsmith.cases.options import ReadingOptions
from oddsmith.cases.sources import open_cases
from oddsmith.model.questions import Question
from tests.cases.ward import KB, KB_TEXT, belief, beliefs, csv_text, evaluated, saved


def numbers(folder, texts, delimiter=",", other="x", **reading):
    """Each text's number, or else its error."""
    text = csv_text([["other", "level"], *([other, text] for text in texts)], delimiter=delimiter)
    with open_cases(saved(folder, text), ["level"], ReadingOptions.of(**reading)) as table:
        read = read_numbers(table, table.head.cells["level"])
    errors = read.faults[0].messages() if read.faults else [None] * len(texts)
    return [error or number for error, number in zip(errors, read.values, strict=True)]


@pytest.mark.parametrize(
    ("texts", "keywords", "expected"),
    [
        (["1.234"], {}, [1.234]),
        (["1,234", "12,5"], {}, [1.234, 12.5]),
        (["1,234", "1,234.5"], {}, [1234, 1234.5]),
        (["1.234", "1.234,5"], {"delimiter": ";"}, [1234, 1234.5]),
        (["1,234"], {"delimiter": ";", "other": "2,5"}, [1.234]),
        (["0,125", "1234,567", "1,234,567", "12,34,567"], {}, [0.125, 1234.567, 1234567, 1234567]),
        (["1\u00a0234,5", "1'234.5", "1 234"], {}, [1234.5, 1234.5, 1234]),
        (["1,234e3", "1.5E-2", " +3 ", "−2", ".5"], {}, [1234, 0.015, 3, -2, 0.5]),
        (["1,234", "1.234"], {"decimal": "comma"}, [1.234, 1234]),
        (["1,234", "1.234"], {"decimal": "point"}, [1234, 1.234]),
    ],
)
def test_numbers_that_can_be_read_one_way(tmp_path, texts, keywords, expected):
    assert numbers(tmp_path, texts, **keywords) == expected


@pytest.mark.parametrize(
    ("texts", "keywords", "message"),
    [
        (["1,234"], {}, "could be 1.234 or 1234 (say which with --decimal"),
        (["-1,234", "12.5"], {}, "could be -1.234 or -1234"),
        (["1.234", "12,5"], {}, "could be 1.234 or 1234"),
        (["1.234"], {"delimiter": ";"}, "could be 1.234 or 1234"),
        (["1,234"], {"other": "2,5"}, "could be 1.234 or 1234"),
        (["12.5"], {"decimal": "comma"}, "is not a number with a decimal comma"),
        (["<5"], {}, "is a limit, not a measurement"),
        (["≥ 200"], {}, "is a limit, not a measurement"),
        (["-"], {}, "could mean zero or unknown"),
        (["inf"], {}, "is not a number"),
        (["1e999"], {}, "too large"),
        (["02.01.2024"], {}, "is not a number"),
        (["1,2,3"], {}, "1,2,3"),
        (["45%"], {}, "is not a number"),
    ],
)
def test_a_number_in_doubt_is_never_guessed(tmp_path, texts, keywords, message):
    assert message in numbers(tmp_path, texts, **keywords)[0]


@pytest.mark.parametrize(
    ("column", "cell", "words"),
    [
        ("colour", "purple", ["colour", "'purple'", "red, green, café, NA or None"]),
        ("colour", "gren", ["did you mean 'green'?"]),
        ("fever", "-", ["--no=-", "--missing=-"]),
        ("fever", "3", ["--certainty"]),
        ("fever", "-1", ["--certainty"]),
        ("fever", "x", ["--yes"]),
        ("level", "-9999", ["outside the range"]),
        ("level", "5 kg", ["units are not converted"]),
    ],
)
def test_a_bad_cell_spoils_only_its_row(column, cell, words):
    results, _ = evaluated([{"cough": "yes"}, {"cough": "yes", column: cell}, {"cough": "no"}])
    assert results["flu_probability"].to_list() == [belief(2), None, belief(0.5)]
    assert results["flu_decision"].to_list() == ["yes", None, "no"]
    assert results["case_error"].is_null().to_list() == [True, False, True]
    assert all(word in results["case_error"][1] for word in words)


def test_a_files_own_words():
    cases = [{"fever": cell} for cell in ("X", "", None, "-", "yes")]
    expected = [belief(ratio) for ratio in (4, 0.25, 0.25, 1, 4)]
    assert beliefs(cases, yes="x", no="", missing=["-"]) == expected


@pytest.mark.parametrize("cell", ["999", "999.0", "999,0", " 999 ", 999, 999.0])
def test_a_code_for_missing_is_known_however_it_is_written(cell):
    assert beliefs([{"level": cell, "fever": cell}], missing=999) == [belief(1)]


def test_one_word_cannot_have_two_meanings():
    with pytest.raises(OddsmithError, match="both --yes and --missing"):
        evaluated([{"fever": "x"}], yes="x", missing="X")


@pytest.mark.parametrize(
    ("cell", "keywords", "answer"),
    [
        ("3", {"certainty": True}, "certainty 3"),
        ("1", {"certainty": True}, "certainty 1"),
        ("-2,5", {"certainty": True}, "certainty -2.5"),
        ("0,7", {}, "70%"),
        (0.7, {}, "70%"),
        (1.0, {}, "yes"),
    ],
)
def test_unsure_cells_are_what_infer_takes(cell, keywords, answer):
    expected = oddsmith.infer(KB, {"fever": answer})["flu"].probability
    assert beliefs([{"fever": cell}], **keywords) == [pytest.approx(expected, abs=1e-12)]


def test_a_question_with_no_column_is_reported_with_the_nearest_heading():
    _, notices = evaluated([{"ST dep": "yes", "diabetes": "no"}], oddsmith.load("chest_pain"))
    assert "did you mean 'ST dep' for st_depression" in notices
    assert "hypotension" in notices


def test_a_column_of_outcomes_never_leaks_into_the_result():
    assert beliefs([{"fever": "no", "flu": "yes"}]) == [belief(0.25)]


def test_faults_are_summed_up_by_column_and_kind():
    cases = [{"fever": cell, "colour": "red"} for cell in ["-"] * 8 + ["maybe", "yes"]]
    _, notices = evaluated(cases)
    assert "fever, rows 1, 2, 3, 4, 5 and 3 more: for example, '-' could mean" in notices
    assert "fever, row 9: 'maybe'" in notices


def test_a_value_that_the_knowledge_base_lacks_has_its_ways_out_named():
    _, notices = evaluated([{"fever": "no", "colour": "mauve"}])
    assert "add it to `values` and to their rules, or give --missing='mauve'" in notices


def test_one_fault_in_several_columns_is_reported_once_and_counts_each_row_once():
    cells = [("-", "-"), ("yes", "no"), ("no", "-"), ("-", "no")]
    cases = [{"diabetes": first, "hypotension": second} for first, second in cells]
    _, notices = evaluated(cases, oddsmith.load("chest_pain"))
    assert "columns diabetes and hypotension, rows 1, 3 and 4: for example, '-'" in notices
    assert notices.count("could mean") == 1


def amounts(folder, texts, unit, delimiter=",", **reading):
    text = csv_text([["id", "level"], *enumerate(texts)], delimiter=delimiter)
    with open_cases(saved(folder, text), ["level"], ReadingOptions.of(**reading)) as table:
        question = Question("level", "", "number", unit=unit)
        read = read_numbers(table, table.head.cells["level"], question)
    return [None if math.isnan(number) else number for number in read.values]


@pytest.mark.parametrize(
    ("texts", "unit", "keywords", "expected"),
    [
        (["$12,400", "$800", "900", " $ -   "], "$", {}, [12400, 800, 900, 0]),
        (
            ["($50.00)", "-$5", "$-5", "$(1,250)", "(7)", "$ 3.499"],
            "$",
            {},
            [-50, -5, -5, -1250, -7, 3.499],
        ),
        (["£1,234", "£12.50"], "£", {}, [1234, 12.5]),
        (["1.234 €", "(12,40 €)", "€ 1.234,5"], "€", {"delimiter": ";"}, [1234, -12.4, 1234.5]),
        (["1.234 €", "€ 1.234,5"], "€", {"delimiter": ";"}, [1234, 1234.5]),
        (["12.400 €", "€ 1,799"], "€", {}, [None, None]),
        (["12.400 €"], "€", {"decimal": "comma"}, [12400]),
        (["CHF 1'250.50", "12 CHF"], "CHF", {}, [1250.5, 12]),
        (["￥１，２００", "１２．５"], "￥", {"decimal": "point"}, [1200, 12.5]),
        (["€5", "$5-$9", "$", "(-$5)"], "$", {}, [None] * 4),
        (["(5)", "$5"], "mg", {}, [None, None]),
    ],
)
def test_money(tmp_path, texts, unit, keywords, expected):
    assert amounts(tmp_path, texts, unit, **keywords) == expected


def test_full_width_letters_and_digits():
    cases = [{"ｆｅｖｅｒ": "ＹＥＳ", "cough": "ｘ", "colour": "ｒｅｄ", "level": "１２．５　ｍｇ"}]
    cases.append({"ｆｅｖｅｒ": "０", "cough": "？", "colour": "ｕｎｋｎｏｗｎ", "level": "－９"})
    assert beliefs(cases, yes="x", missing=-9) == [belief(4 * 2 * 3 * 5), belief(0.25)]


def test_numbers_in_a_categorical_column():
    cases = pl.DataFrame({"level": pl.Series(["1.234", "5"], dtype=pl.Categorical)})
    assert beliefs(cases) == [belief(9), belief(5)]


def test_other_columns_settle_the_point_in_a_price(tmp_path):
    kb = oddsmith.loads(KB_TEXT.replace("unit: mg", "unit: EUR"))
    assert beliefs(saved(tmp_path, "level,litres\n1.659 EUR,40.5\n"), kb=kb) == [belief(9)]
