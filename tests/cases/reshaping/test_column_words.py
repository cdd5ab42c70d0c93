"""`--yes`, `--no`, `--missing` and `--special` for one column."""

import csv
import io

import polars as pl
import pytest

import oddsmith
from oddsmith import OddsmithError
from oddsmith.cases.readers import decoding
from tests.cases.ward import KB_TEXT, belief, beliefs, evaluated, saved
from tests.support import run

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.mark.parametrize("zero", ["0", "0.0", " 0 ", "0,0", "０", "0 mg", 0, 0.0])
@pytest.mark.parametrize("missing", ["level=0", "Level =0.0", {"level": 0}, {"level": [0, 99]}])
def test_zero_is_blank_in_one_column_alone(zero, missing):
    cases = [{"level": zero, "fever": 0}]
    assert beliefs(cases) == [belief(9 * 0.25)]
    assert beliefs(cases, missing=missing) == [belief(0.25)]


def test_a_code_means_yes_in_one_column_and_no_in_another():
    cases = pl.DataFrame({"fever": [1, 2, None], "cough": [1, 2, 2]})
    results, _ = evaluated(cases, yes=["fever=1", "cough=2"], no=["fever=2", "cough=1"])
    assert results["flu_probability"].to_list() == [belief(2), belief(0.5), belief(2)]
    assert results[:, :2].equals(cases)


def test_a_columns_word_overrides_the_files_and_a_declared_value():
    cases = [{"fever": "x", "cough": "x", "colour": "red"}, {"fever": "9", "cough": ""}]
    words = {"yes": "x", "no": ["", "cough=x"], "missing": ["colour=red", "fever=9"]}
    assert beliefs(cases, **words) == [belief(4 * 0.5), belief(0.5)]


def test_blanks_mean_no_in_one_column_alone():
    assert beliefs([{"fever": None, "cough": None}], no="fever=") == [belief(0.25)]


def test_text_whose_left_side_is_no_heading_is_one_word():
    assert beliefs([{"level": "<=5", "fever": "a=b"}], missing="<=5", yes="a=b") == [belief(4)]


def test_a_heading_may_hold_an_equals_sign():
    kb = oddsmith.loads(KB_TEXT.replace("[Toux]", "['cough (1=yes)']"))
    assert beliefs([{"cough (1=yes)": 2}], kb=kb, no="cough (1=yes)=2") == [belief(0.5)]


def test_one_columns_word_cannot_have_two_meanings():
    with pytest.raises(OddsmithError, match="both --yes and --missing"):
        evaluated([{"fever": "9"}], yes="fever=9", missing="Fever=9.0")


def test_a_word_that_matches_no_cell_gets_a_warning(tmp_path, monkeypatch):
    monkeypatch.setattr(decoding, "BLOCK_BYTES", 100)
    path = saved(tmp_path, "fever,level\n" + "yes,1\n" * 99 + "X,-9.0\n")
    _, notices = evaluated(path, yes="x", no="level=x", missing=[-9, "levle=1", 7])
    assert notices.count("matches no cell") == 3
    assert "--no 'level=x' matches no cell" in notices
    assert "did you mean --missing level=1?" in notices


def test_cells_come_back_as_typed_and_guarded(tmp_path):
    kb, cases = saved(tmp_path, KB_TEXT, "kb.yaml"), "fever,level\n=x+1,0\n"
    result = run("evaluate", kb, "-", "--yes", "fever==x+1", "--missing", "level=0", input=cases)
    assert list(csv.reader(io.StringIO(result.stdout)))[1][:3] == ["'=x+1", "0", "0.5"]


@pytest.mark.parametrize(
    ("cell", "special"),
    [(None, "x="), ("<5", "x=<5"), ("NA", "x="), ("NA", "x=NA"), ("not done", "x=Not done")],
)
@pytest.mark.parametrize(("high", "low"), [("high", "low"), ("yes", "no"), ("9.5", "1.5")])
def test_a_special_cell_is_learned_and_evaluated_as_its_share_of_cases(cell, special, high, low):
    counts = {(high, 1): 30, (high, 0): 20, (low, 1): 10, (low, 0): 40, (cell, 1): 5, (cell, 0): 95}
    cases = [{"x": x, "ill": ill} for (x, ill), count in counts.items() for _ in range(count)]
    kb = oddsmith.learn(cases, "ill", special=special, smoothing=0)
    results = oddsmith.evaluate(kb, cases, special=special).unique("x", maintain_order=True)
    assert results["ill_probability"].to_list() == pytest.approx([0.6, 0.2, 0.05], abs=1e-3)
    assert results.columns[:3] == ["x", "ill", "ill_probability"]
    advice = evaluated(cases, kb)[1]
    assert special.lower() in advice.lower()
    assert "--special" in advice


@pytest.mark.parametrize(
    ("special", "message"), [("level", "is not COLUMN=TEXT"), ("levle=", "did you mean 'level'")]
)
def test_special_needs_a_column(special, message):
    with pytest.raises(OddsmithError, match=message):
        evaluated([{"level": 1}], special=special)


@pytest.mark.parametrize(
    ("word", "same", "other"),
    [
        ("level=0", ["0mg", "0.000 mg", "-0"], ["10", "0.5mg"]),
        ("level=9999", ["9,999", "9,999.00", "9 999", "9,999 mg"], ["9.999", "1,234.5"]),
        ("level=9999", ["9.999", "9.999,0", "9999,000"], ["9,999", "1,5"]),
        ("level=1,000", ["1,000", "1000"], ["1", "1,234.5"]),
        ("level=1,5", ["1,5", "1,50"], ["15"]),
        ("1,000", ["1,000"], ["1", "1,234.5"]),
    ],
)
def test_a_number_is_matched_as_its_column_is_read(tmp_path, word, same, other):
    cases = saved(tmp_path, "\n".join(f"{cell}\tx" for cell in ("level", *same, *other)))
    expected = [belief(1)] * len(same) + beliefs(cases)[len(same) :]
    assert belief(1) not in expected[len(same) :]
    assert beliefs(cases, missing=word) == expected


def test_a_number_does_not_match_a_code_that_starts_with_it():
    kb = oddsmith.loads(KB_TEXT.replace("red", "1a"))
    assert beliefs([{"colour": "1a"}], kb=kb, missing="colour=1") == [belief(3)]


@pytest.mark.parametrize("column", ["", "fever="])
def test_naming_2_as_yes_and_leaving_1_is_warned_of(column, recwarn):
    kb, cases = oddsmith.loads(KB_TEXT), [{"fever": 1}, {"fever": 2}, {"fever": None}]
    with pytest.warns(UserWarning, match=f"if 1 means no, add --no {column}1"):
        oddsmith.evaluate(kb, cases, yes=f"{column}2")
    recwarn.clear()
    assert beliefs(cases[:2], yes=f"{column}2", no=f"{column}1") == [belief(0.25), belief(4)]
    oddsmith.evaluate(kb, [*cases, {"fever": 0}], yes=f"{column}2")
    assert not [warning for warning in recwarn if "as well as" in str(warning.message)]
