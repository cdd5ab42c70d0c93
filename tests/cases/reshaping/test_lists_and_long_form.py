"""`--list`, `--long` and `--no-header`, each against the same cases in a plain table."""

import json
import random
import re
import shlex

import pandas as pd
import polars as pl
import pytest

import oddsmith
from oddsmith import OddsmithError
from oddsmith.cases.options import ReadingOptions
from oddsmith.cases.readers import decoding
from oddsmith.cases.sources import open_cases
from tests.cases.readers.workbooks import workbook
from tests.cases.ward import belief, beliefs, csv_text, evaluated, saved
from tests.support import data_file, run

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

SIGNS = ["hot smell", "rumble", "slow", "squeal"]
_rng = random.Random(0)
CASES = [
    (
        "yes" if fault else "no",
        [s for n, s in enumerate(SIGNS) if _rng.random() < (0.3, 0.7)[fault ^ n % 2]],
    )
    for fault in (0, 1) * 20
]


def _answers(signs):
    return ["yes" if sign in signs else "no" for sign in SIGNS]


PLAIN = [["fault", *SIGNS], *([fault, *_answers(signs)] for fault, signs in CASES)]
SHAPES = {
    "slots": (
        [["fault", *(f"Sign {n}" for n in range(1, 5))]]
        + [
            [fault, *_rng.sample(signs, len(signs)), *[""] * (4 - len(signs))]
            for fault, signs in CASES
        ],
        {"list": "Sign *"},
    ),
    "ticked": (
        [["Which apply?", "fault"], *([", ".join(signs[::-1]), fault] for fault, signs in CASES)],
        {"list": "Which apply?"},
    ),
    "long": (
        [["ticket", "question", "answer", "fault"]]
        + [
            [f"t{n}", sign, _answers(signs)[place], fault]
            for place, sign in enumerate(SIGNS)
            for n, (fault, signs) in enumerate(CASES)
        ],
        {"long": "ticket,question,answer"},
    ),
    "long, with the outcome among the questions": (
        [["id", "name", "value"]]
        + [
            [f"t{n}", *pair]
            for n, row in enumerate(PLAIN[1:])
            for pair in zip(PLAIN[0], row, strict=True)
        ],
        {"long": "id,name,value"},
    ),
}
SOURCES = {
    "csv": lambda folder, rows: saved(folder, csv_text(rows)),
    "semicolons, under a title": lambda folder, rows: saved(
        folder, "Belts\n\n" + csv_text(rows, delimiter=";")
    ),
    "workbook": lambda folder, rows: workbook(folder, {"Notes": [["slow"]], "Cases": rows}),
    "pandas": lambda _, rows: pd.DataFrame(rows[1:], columns=rows[0]),
    "dicts": lambda _, rows: [dict(zip(rows[0], row, strict=True)) for row in rows[1:]],
}


def probabilities(kb, cases, **keywords):
    return oddsmith.evaluate(kb, cases, **keywords)[:, -3].to_list()


@pytest.fixture(scope="module")
def plain():
    cases = SOURCES["dicts"](None, PLAIN)
    kb = oddsmith.learn(cases, "fault")
    return kb, pytest.approx(probabilities(kb, cases))


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize("shape", SHAPES)
def test_a_shape_is_learned_and_evaluated_like_the_plain_table(tmp_path, plain, shape, source):
    rows, keywords = SHAPES[shape]
    cases = SOURCES[source](tmp_path, rows)
    kb = oddsmith.learn(cases, "fault", **keywords)
    assert list(kb.evidence) == list(plain[0].evidence)
    assert probabilities(kb, cases, **keywords) == plain[1]


@pytest.mark.parametrize("shape", SHAPES)
def test_the_advice_for_a_shape_works_in_every_command(tmp_path, plain, shape, monkeypatch):
    monkeypatch.setattr(decoding, "BLOCK_BYTES", 500)
    path = saved(tmp_path, csv_text(SHAPES[shape][0]))
    kb = saved(tmp_path, oddsmith.dumps(plain[0]), "kb.yaml")
    refused = run("evaluate", kb, path)
    assert refused.exit_code == 1
    flags = shlex.split(re.search("give (--.*)", refused.stderr)[1])
    wide = saved(tmp_path, csv_text(PLAIN), "plain.csv")
    for command in (
        ["evaluate", kb, "--truth", "fault", "--json"],
        ["check", kb, "--json", "--cases"],
        ["learn", "--target", "fault", "--folds", 3, "--json"],
        ["learn", "--target", "fault", "--base", kb],
        ["rank", "--target", "fault", "--json"],
    ):
        shaped, expected = run(*command, path, *flags), run(*command, wide)
        assert shaped.exit_code == 0, (flags, shaped.stderr)
        if command[0] == "check":
            assert (
                json.loads(shaped.stdout)["usefulness"] == json.loads(expected.stdout)["usefulness"]
            )
        else:
            assert shaped.stdout == expected.stdout, refused.stderr
    assert "hot_smell" in run("discover", path, *flags).stdout


@pytest.mark.parametrize(
    "cell",
    ["fever;Cough", " cough | fever |", "FEVER\ncough", "fever，cough", '["fever", "cough"]',
     "['fever', 'cough']", ["fever", "cough"], "fever, NA, pain (colour, level), Toux"],
)  # fmt: skip
def test_ways_to_write_a_list(cell):
    assert beliefs([{"signs": cell}], list="signs") == [belief(8)]


def test_a_case_gets_the_same_result_alone_as_among_others():
    cases = [{"signs": cell} for cell in ("fever", "cough", "", "itch", "None", "unknown", "?")]
    expected = [belief(ratio) for ratio in (2, 0.5, 0.125, 0.125, 0.125, 1, 1)]
    assert beliefs(cases, list="signs") == expected
    assert [beliefs([case], list="signs")[0] for case in cases] == expected
    assert "no row lists cough: no in every case" in evaluated(cases[:1], list="signs")[1]


def test_an_empty_list_can_be_unknown():
    cases = [{"signs": cell} for cell in ("", "none", "fever")]
    found = beliefs(cases, list="signs", missing="signs=", no="signs=none")
    assert found == [belief(1), belief(0.125), belief(2)]


def test_lists_come_back_as_typed_beside_other_columns(tmp_path):
    results, notices = evaluated(saved(tmp_path, "signs,level\nfever,1\na,b,c\n"), list="signs")
    assert results.row(0)[:3] == ("fever", "1", belief(4 * 0.5 * 9))
    assert "row 3: the row has 3 cells" in notices
    assert "no column for colour" in notices


def test_items_that_differ_in_punctuation_stay_apart():
    uses = {"C": "yes", "C++": "no", "C#; C": "yes", "C#": "no"}
    cases = [{"uses": cell, "old": old} for cell, old in uses.items()] * 5
    kb = oddsmith.learn(cases, "old", list="*")
    assert len(kb.evidence) == 3
    assert oddsmith.score(kb, cases, "old", list="*").goals["old"].accuracy == 1


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"list": "sign *"}, "no column like 'sign \\*'"),
        ({"list": "sings"}, "did you mean 'signs'"),
        ({"long": "a,b"}, "is not ID,QUESTION,ANSWER"),
        ({"long": "id,signs,id"}, "names one column twice"),
    ],
)
def test_a_flag_that_does_not_fit_the_table(keywords, message):
    with pytest.raises(OddsmithError, match=message):
        evaluated([{"id": 1, "signs": "fever"}], **keywords)


LONG = """id,at,q,a,colour
1,9:00,fever,yes,red
2,9:01,Fever,no,red
1,9:02,level,1,
1,9:03,fever,Yes,red
3,9:04,fever,yes,red
3,9:05,fever,no,red
4,9:06,cough,9,red
4,9:07,fever,no,green
,9:08,fever,no,red
5,9:09,,no,red
6,9:10,cough,9,
"""


def test_long_form_spoils_only_the_cases_that_are_at_fault(tmp_path):
    results, notices = evaluated(saved(tmp_path, LONG), long=["id", "q", "a"], missing="a=9")
    assert results.columns[:5] == ["id", "colour", "fever", "level", "cough"]
    assert results["flu_probability"].to_list() == [
        belief(4 * 9 * 3), belief(0.25 * 3), None, None, None, None, belief(1)
    ]  # fmt: skip
    for notice in (
        "fever, row 6: the case's rows disagree",
        "colour, row 8",
        "id, row 10",
        "q, row 11",
    ):
        assert notice in notices
    assert "left out 'at'" in notices


def test_a_question_with_several_answers_is_a_list():
    cases = pl.DataFrame({"id": [7, 7, 8], "q": ["signs"] * 3, "a": ["fever", "cough", "cough"]})
    assert beliefs(cases, long="id,q,a", list="signs") == [belief(8), belief(0.5)]


def test_true_numbers_in_long_form_ignore_the_decimal_mark():
    cases = pl.DataFrame({"id": [1, 1], "q": ["level", "fever"], "a": [1.234, 1.0]})
    assert beliefs(cases, long="id,q,a", decimal="comma") == [belief(36)]


def test_learning_from_long_form_without_the_flag_names_it(tmp_path):
    for shape, flag in (("long", "ticket,question,answer"), (list(SHAPES)[-1], "id,name,value")):
        path = saved(tmp_path, csv_text(SHAPES[shape][0]))
        assert f"--long {flag}" in run("learn", path, "--target", "fault").stderr


@pytest.mark.parametrize("source", ["csv", "workbook", "frame"])
def test_a_table_with_no_header(tmp_path, plain, source):
    cases = pd.DataFrame(PLAIN[1:]) if source == "frame" else SOURCES[source](tmp_path, PLAIN[1:])
    sheet = {"sheet": "Cases"} if source == "workbook" else {}
    kb = oddsmith.learn(cases, "column_1", no_header=True, **sheet)
    assert list(kb.evidence) == ["column_2", "column_3", "column_4", "column_5"]
    assert probabilities(kb, cases, no_header=True, **sheet) == plain[1]
    with pytest.raises(OddsmithError, match="--no-header"):
        oddsmith.evaluate(kb, cases, **sheet)


def test_rows_with_no_header_count_from_one(tmp_path):
    kb = oddsmith.loads(
        "evidence: {column_2: B?}\nhypotheses: {flu: {prior: 20%}}\n"
        "rules: [{if: column_2, then: flu, ls: 4, ln: 0.25}]"
    )
    results, notices = evaluated(
        saved(tmp_path, "a,maybe\nb,yes\nc,d,no\ne,no\n"), kb, no_header=True
    )
    assert results["flu_probability"].to_list() == [None, belief(4), None, belief(0.25)]
    assert "column_2, row 1: 'maybe'" in notices


@pytest.mark.parametrize("start", ["", "id,"])
def test_the_semicolons_of_a_list_are_not_taken_for_the_delimiter(tmp_path, plain, start):
    lines = (f"{start and f'{n},'}{'; '.join(signs)}\n" for n, (_, signs) in enumerate(CASES))
    path = saved(tmp_path, f"{start}signs\n" + "".join(lines))
    with pytest.raises(OddsmithError, match="give --list signs"):
        oddsmith.evaluate(plain[0], path)
    assert probabilities(plain[0], path, list="signs") == plain[1]


def test_the_advice_for_a_real_table_of_lists():
    path = data_file("cases/muzhi4.csv")
    kb = oddsmith.learn(path, "disease", list=["volunteered", "elicited"], drop="split")
    with pytest.raises(OddsmithError, match="give --list volunteered --list elicited"):
        oddsmith.evaluate(kb, path)


def test_a_misspelt_item_is_pointed_out():
    results, notices = evaluated([{"signs": "cough, Fever."}, {"signs": "fevr"}], list="signs")
    assert results["flu_probability"].to_list() == [belief(8), belief(0.125)]
    assert "'fevr' for fever" in notices


@pytest.mark.parametrize("top", ["", "Belts\n", "Belts,,,\n,,,\n", "Belts\nExported,today\n\n"])
def test_a_title_is_no_case_though_a_sparse_row_is(tmp_path, top):
    path = saved(tmp_path, top + "a,,,\nb,y,n,y\nc,n,n,y\n")
    with open_cases(path, options=ReadingOptions(no_header=True)) as table:
        assert table.whole().cells["column_1"].to_list() == ["a", "b", "c"]


def test_lists_of_different_lengths_with_no_header(tmp_path):
    path = saved(tmp_path, "fever\nitch,fever,cough\ncough\ncough\n")
    assert beliefs(path, no_header=True, list="*") == [belief(r) for r in (2, 8, 0.5, 0.5)]


@pytest.mark.parametrize(
    "cell",
    [
        "{fever,cough}",
        '{"a, b",fever,cough}',
        "('fever', 'cough')",
        ";#fever;#cough;#",
        "- fever\n- cough",
        "fever\tcough",
        '"hot, dry", fever, cough',
        "['hot, dry', 'fever', 'cough']",
    ],
)
def test_lists_as_programs_write_them(cell):
    with open_cases([{"signs": cell}], (), ReadingOptions.of(list="signs")) as table:
        assert set(table.items) - {"a, b", "hot, dry"} == {"fever", "cough"}


def test_a_repeated_heading_names_all_its_lists(tmp_path):
    path = saved(tmp_path, "Key,Labels,Labels\na,fever,cough\nb,cough,-\n")
    results, notices = evaluated(path, list="Labels")
    assert results["flu_probability"].to_list() == [belief(8), belief(0.5)]
    assert "listed, but" not in notices


@pytest.mark.parametrize("cell", ["#REF!", '=TEXTJOIN(",",1,A1:B1)'])
def test_a_failed_formula_is_not_an_empty_list(cell):
    cases = [{"signs": "fever"}, {"signs": cell}]
    assert beliefs(cases, list="signs") == [belief(2), None]
    assert beliefs(cases, list="signs", missing=cell) == [belief(2), belief(1)]


@pytest.mark.parametrize("cell", ["fever cough", "fever/cough", "fever and cough"])
def test_items_that_were_not_split_get_a_warning(cell):
    assert "between them" in evaluated([{"signs": cell}], list="signs")[1]


def test_a_columns_word_may_end_in_a_semicolon():
    cases = [{"signs": "fever;"}, {"signs": "Skipped;"}]
    assert beliefs(cases, list="signs", missing="signs=skipped") == [belief(2), belief(1)]
