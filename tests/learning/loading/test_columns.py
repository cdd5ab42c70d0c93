"""What is made of each column, and that the same file evaluates afterwards."""

import numpy as np
import polars as pl
import pytest

from oddsmith import OddsmithError, dumps, evaluate, learn, loads
from oddsmith.learning.data.discretisation import round_edge
from oddsmith.learning.loading.features import read_dataset
from tests.learning.tables import saved
from tests.support import run

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

ROWS = 60
OUTCOME = ["yes", "no", "no"] * 20


def repeated(*cells):
    return [cells[row % len(cells)] for row in range(ROWS)]


def read(cells, heading="x", **keywords):
    cases = pl.DataFrame({heading: cells, "other": repeated("a", "b"), "h": OUTCOME})
    dataset, notices = read_dataset(cases, "h", **keywords)
    question = dataset.features[0].question if len(dataset.features) == 2 else None
    return question, "\n".join(notice.text for notice in notices)


@pytest.mark.parametrize(
    ("cells", "kind"),
    [
        (repeated("Y", " no", "", "TRUE", "?"), "yes/no"),
        (repeated(0.0, 1.0, None), "yes/no"),
        (repeated("yes", "no", "certainty 3", "70%"), "yes/no"),
        (repeated("f", "m"), "choice"),
        (repeated("f", "n"), "choice"),
        (repeated(1, 2, 3), "choice"),
        (repeated(0.2, 0.7), "number"),
        (repeated(*range(20, 35)), "number"),
        ([f"{n},5" for n in range(ROWS)], "number"),
        ([f"{n} kg" for n in range(ROWS)], "number"),
        ([f"{n}%" for n in range(ROWS)], "number"),
    ],
)
def test_kinds_are_told_apart_and_reported(cells, kind):
    question, said = read(cells)
    assert question.kind == kind
    assert f"{kind} column" in said


def test_flags_override_the_kind():
    assert read(repeated(1, 2, 3), number="x")[0].kind == "number"
    assert len(read(repeated(*range(20)), choice=["X"])[0].values) == 20
    assert read(repeated(1, 2, 3), drop="x")[0] is None
    assert read(repeated("x", ""), yes="x", no="")[0].kind == "yes/no"
    assert read(repeated(0, 1, -9999), missing=-9999)[0].kind == "yes/no"


@pytest.mark.parametrize(
    ("heading", "cells", "reason"),
    [
        ("name", [f"p{n}" for n in range(ROWS)], "identifier"),
        ("n", list(range(1, ROWS + 1)), "identifier"),
        ("code", [f"{7 * n:04}" for n in range(ROWS)], "identifier"),
        ("Patient ID", [1000 + 37 * (n // 2) for n in range(ROWS)], "identifier"),
        ("notes", [f"seen on day {n} and sent home" for n in range(ROWS)], "free text"),
        ("site", repeated("north"), "always 'north'"),
        ("tick", repeated("x", ""), "if a blank is no"),
        ("nothing", repeated("", "NA"), "empty"),
        ("crp", repeated("<5", *map(str, range(6, 25))), "limit, not a measurement"),
    ],
)
def test_what_is_no_evidence_is_left_out_with_its_reason(heading, cells, reason):
    question, said = read(cells, heading)
    assert question is None
    assert f"left out '{heading}'" in said
    assert reason in said


def test_a_dash_among_yes_and_no_is_pointed_out():
    assert "--missing" in read(repeated("yes", "no", "-"))[1]


def test_text_in_a_column_said_to_be_a_number_is_an_error():
    with pytest.raises(OddsmithError, match="'high' is not a number"):
        read(repeated("1", "2", "high"), number="x")


def test_one_spelling_is_declared_for_each_value():
    question, _ = read(repeated("Red", "red ", "2", "2.0", "NA", "None", "unknown", "otherwise"))
    assert question.values == ("2", "None", "other", "Red")


HEADINGS = [
    "ST dep (mm)",
    "2nd visit",
    "in",
    "a b",
    "a-b",
    "a_b",
    "%",
    "m²",
    "Größe",
    "x: #1",
    "<<",
]
HEADINGS += ["otherwise", "Yes", "[b]x[/]", "line\nbreak", "ill", "体温", "class_1", "_", "İl"]
VALUES = ["otherwise", "NA", "None", "unknown", "Red", "RED", "2", "2.0", "a, b", "x: y", "<<", "~"]
VALUES += ["010", '"q"', "#", "*a", "é", "e\u0301", "two\nlines", "\x1b[1m", "not", "1/2", "- x"]


@pytest.mark.parametrize("method", ["counts", "joint"])
@pytest.mark.parametrize(
    ("target", "labels", "positive", "name"),
    [
        ("Final Diagnosis", ["Y", "n", ""], None, "final_diagnosis"),
        ("not", ["otherwise", "None", "1", "1.0", "a: b", "NA"], None, "outcome_not"),
        ("state", ["ill", "well", "ILL"], "Ill", "ill"),
        ("class", ["1", "2", "3"], 1, "class_1"),
    ],
)
def test_a_learned_file_evaluates_its_own_cases(tmp_path, method, target, labels, positive, name):
    random = np.random.default_rng(0)
    columns = {heading: random.choice(random.choice(VALUES, 6), 50) for heading in HEADINGS}
    path = saved(tmp_path, {**columns, target: random.choice(labels, 50)})
    kb = learn(path, target, positive=positive, method=method)
    assert list(kb.hypotheses) == [name]
    assert len(kb.evidence) == len(HEADINGS)
    results = evaluate(kb, path)
    assert not any(results["case_error"])
    assert results.equals(evaluate(loads(dumps(kb)), path))


def test_a_value_seen_only_without_an_outcome_is_declared_and_says_nothing():
    cases = [{"x": x, "h": h} for x, h in zip(repeated("a", "b"), OUTCOME, strict=True)]
    cases.append({"x": "c", "h": None})
    assert evaluate(learn(cases, "h"), cases)["h_probability"][-1] == pytest.approx(1 / 3, abs=1e-6)


def test_columns_that_evaluate_could_not_tell_apart_are_left_out(tmp_path):
    (path := tmp_path / "cases.csv").write_text(
        ",x,x,z,h\n" + "a,y,n,y,y\nb,n,y,y,n\nb,n,y,n,n\n" * 3
    )
    result = run("learn", path, "--target", "h")
    assert list(loads(result.stdout).evidence) == ["z"]
    assert "no heading" in result.stderr
    assert "too like it" in result.stderr


@pytest.mark.parametrize("leak", [["dead", "alive", "alive"] * 20, ["a", "", "", "b", "", ""] * 10])
def test_a_column_that_gives_the_outcome_away_is_warned_of(leak):
    with pytest.warns(UserWarning, match="leak gives the outcome away"):
        learn(pl.DataFrame({"leak": leak, "h": OUTCOME}), "h")


@pytest.mark.parametrize(
    ("text", "flags", "message"),
    [
        ("x,h\n", [], "has no cases"),
        ("x,h\ny,y\nn,n\n", [], "too few cases"),
        ("x,h\n" + "y,y\nn,y\n" * 5, [], "only one class"),
        ("x,h\n" + "y,\nn,\n" * 5, [], "is empty"),
        ("x,hh\n" + "y,y\nn,n\n" * 5, [], "did you mean 'hh'"),
        ("x,h\n" + "y,y\ny,n\n" * 5, [], "no column to learn from"),
        ("x,h\n" + "".join(f"{n % 2},{n}.5\n" for n in range(30)), [], "too many to be classes"),
        ("x,h\n" + "y,ill\nn,well\n" * 5, ["--positive", "il"], "did you mean 'ill'"),
        ("x,h\n" + "y,y\nn,n\n" * 5, ["--drop", "h"], "both --target and --drop"),
        ("x,w,h\n" + "y,1,y\nn,-1,n\n" * 5, ["--weight-column", "w"], "negative"),
        ("x,w,h\n" + "y,1,y\nn,0,n\n" * 5, ["--weight-column", "w"], "only one class"),
        ("x,h\n" + "y,y\nn,n\n" * 5, ["--smoothing", "nan"], "smoothing cannot be"),
        ("x,h\n" + "y,y\nn,n\n" * 5, ["--folds", "11"], "too few cases for 11 folds"),
        ("x,h\ny,y\n" + "y,n\nn,n\n" * 5, ["--folds", "2"], "without fold"),
    ],
)
def test_cases_that_cannot_be_learned_from_get_a_clear_error(tmp_path, text, flags, message):
    (path := tmp_path / "cases.csv").write_text(text)
    result = run("learn", path, "--target", "h", *flags)
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr


@pytest.mark.parametrize(
    ("low", "high", "edge"),
    [
        (37.2, 38.4, 38),
        (0, 0.1, 0.1),
        (-3, 2, 0),
        (118, 131, 120),
        (-0.27, -0.24, -0.25),
        (4, 5, 5),
    ],
)
def test_edges_are_round(low, high, edge):
    assert round_edge(low, high) == edge


def test_bands_fall_where_the_outcome_changes():
    random = np.random.default_rng(0)
    x = random.uniform(0, 100, 2000)
    h = random.random(2000) < np.where((x >= 30) & (x < 75), 0.8, 0.1)
    (rule,) = learn(pl.DataFrame({"x": x, "h": h}), "h").rules
    assert [band.edge for band in rule.weights.bands] == [30, 75]


@pytest.mark.parametrize("method", ["counts", "joint"])
def test_extreme_numbers_are_banded(method):
    cells = repeated(-1e308, -1e-310, 0.0, 5e-324, 1.0, 1.0000000000000002, 1e308)
    kb = learn(cases := pl.DataFrame({"x": cells, "h": OUTCOME}), "h", method=method)
    assert evaluate(loads(dumps(kb)), cases)["h_probability"].is_finite().all()


def test_a_value_takes_its_commonest_spelling():
    question, _ = read(repeated("CAR", "Car", "boat", "Car", "Boat", "Boat"))
    assert question.values == ("Boat", "Car")
