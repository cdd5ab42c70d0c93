"""Frames, lists of dicts, Parquet and JSON Lines."""

import json

import numpy as np
import pandas as pd
import polars as pl
import pytest

import oddsmith
from oddsmith import OddsmithError
from oddsmith.cases.readers import frames
from tests.cases.ward import BELIEFS, KB, belief, beliefs, evaluated, saved

COLUMNS = {
    "id": ["007", "008", "009", "010", "011"],
    "fever": [True, False, None, True, False],
    "cough": [0, None, 1, 1, 0],
    "colour": ["red", "café", "NA", "None", None],
    "level": [12.5, 1234, 1.234, -3, None],
}
FRAME = pl.DataFrame(COLUMNS)

IN_MEMORY = {
    "polars": lambda: FRAME,
    "lazy": FRAME.lazy,
    "categories": lambda: FRAME.cast({"colour": pl.Categorical, "level": pl.Float32}),
    "pandas": lambda: pd.DataFrame(COLUMNS),
    "pandas with nullable types": lambda: pd.DataFrame(COLUMNS).convert_dtypes(),
    "pandas with categories": lambda: pd.DataFrame(COLUMNS).astype("category"),
    "pandas with an index": lambda: pd.DataFrame(COLUMNS).set_index("id"),
    "dicts": FRAME.to_dicts,
    "sparse dicts": lambda: [
        {k: v for k, v in r.items() if v is not None} for r in FRAME.to_dicts()
    ],
}


@pytest.mark.parametrize("name", IN_MEMORY)
def test_cases_in_memory(name):
    results, _ = evaluated(IN_MEMORY[name]())
    assert results["flu_probability"].to_list() == BELIEFS
    assert results["id"].to_list() == COLUMNS["id"]


def test_a_frames_own_columns_keep_their_types():
    assert evaluated(FRAME)[0][list(COLUMNS)].equals(FRAME)


def test_a_column_of_mixed_types():
    cases = [{"fever": cell} for cell in (True, "no", 1, np.False_, float("nan"), 0.0)]
    assert beliefs(cases) == [belief(ratio) for ratio in (4, 0.25, 4, 0.25, 1, 0.25)]


def test_a_short_float_stays_on_its_side_of_an_edge():
    kb = oddsmith.loads("""
        evidence: {x: {type: number}}
        hypotheses: {flu: {prior: 20%}}
        rules: [{if: x < 12.4, then: flu, ls: 4, ln: 0.25}]
    """)
    assert beliefs(pl.DataFrame({"x": [12.4]}, {"x": pl.Float32}), kb=kb) == [belief(0.25)]


def test_parquet_is_read_in_chunks(tmp_path, monkeypatch):
    monkeypatch.setattr(frames, "CHUNK_CELLS", 1)
    bad = FRAME.head(1).with_columns(colour=pl.lit("purple"))
    pl.concat([FRAME] * 500 + [bad]).write_parquet(tmp_path / "cases[1].parquet")
    results, notices = evaluated(tmp_path / "cases[1].parquet")
    assert results["flu_probability"].to_list() == [*BELIEFS * 500, None]
    assert "colour, row 2501" in notices


def test_json_lines(tmp_path):
    lines = map(json.dumps, IN_MEMORY["sparse dicts"]()[::-1])
    assert beliefs(saved(tmp_path, "\r\n\r\n".join(lines), "cases.jsonl")) == BELIEFS[::-1]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("{fever: yes}", "cannot be read as JSON"),
        ("[1]", "is not a JSON object"),
        ('{"fever": 1, "fever": 0}', "'fever' twice"),
        ("[" * 100_000, "cannot be read as JSON"),
    ],
    ids=["syntax", "list", "repeat", "depth"],
)
def test_a_bad_json_line_is_named(tmp_path, line, message):
    with pytest.raises(OddsmithError, match=f"line 2 .*{message}"):
        evaluated(saved(tmp_path, '{"fever": true}\n' + line, "cases.jsonl"))


@pytest.mark.parametrize("cases", [5, {"fever": "yes"}, [["yes"]], "absent.csv", "."])
def test_what_holds_no_cases_is_an_error(cases):
    with pytest.raises(OddsmithError):
        evaluated(cases)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_dask_frame_is_read_as_pandas_is():
    dd = pytest.importorskip("dask.dataframe")
    frame = pd.DataFrame({"level": [0, 1, 5, 2000], "signs": ["fever", "", "cough", "cough"]})
    cases = dd.from_pandas(frame.set_index("level"), npartitions=2)
    lazy = oddsmith.evaluate(KB, cases, list="signs", missing="level=0")
    results = lazy.compute(scheduler="sync")
    assert results["flu_probability"].tolist() == [belief(r) for r in (2, 9 / 8, 2.5, 0.05)]
    assert (results.index.name, results.columns[0]) == ("level", "signs")
    with pytest.raises(OddsmithError, match="span partitions"):
        oddsmith.evaluate(KB, cases, long="a,b,c")


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_categories_of_words_are_learned_from():
    cases = pl.DataFrame({"w": ["east", "west", None] * 9, "h": [True, False, False] * 9})
    kb = oddsmith.learn(cases.cast({"w": pl.Categorical}), "h")
    assert kb.questions["w"].values == ("east", "west")


def test_a_log_whose_last_line_is_still_being_written(tmp_path):
    path = saved(tmp_path, '{"log_id": "a", "fever": "yes"}\n{"log_id": "b", "fev', "log.jsonl")
    results, notices = evaluated(path)
    assert results["flu_probability"].to_list() == [belief(4)]
    assert "line 2 is a consultation that is not fully written" in notices


def test_each_nan_of_a_column_with_few_values_is_unknown():
    kb = oddsmith.loads("""
evidence: {a: A?}
hypotheses: {h: {prior: 0.5}}
rules: [{if: a, then: h, ls: 9, ln: 0.25}]
""")
    with pytest.warns(UserWarning, match="no answers at all"):
        results = oddsmith.evaluate(kb, pl.DataFrame({"a": [np.nan, np.nan, 1.0, 0.0]}))
    assert results["h_probability"].to_list() == pytest.approx([0.5, 0.5, 0.9, 0.2])
