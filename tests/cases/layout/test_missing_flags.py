"""Rows that are not what their place says: a case for a header, a header or a total for a case."""

import re
from itertools import product

import pandas as pd
import pytest

import oddsmith
from oddsmith import OddsmithError
from oddsmith.cases.readers import decoding
from oddsmith.cases.sources import open_cases
from tests.cases.ward import belief, beliefs, evaluated, saved
from tests.support import run

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

VOTES = "pass,y,n,y\npass,y,n,n\nfail,n,y,y\nfail,n,y,n\npass,y,y,y\nfail,n,n,n\npass,y,n,y\n"
FLOWERS = "5.1,3.5,red\n4.9,3.0,red\n6.4,3.2,blue\n6.9,3.1,blue\n5.0,3.6,red\n5.5,2.3,blue\n"
BITS = "1,0,1\n0,0,1\n1,1,0\n0,1,0\n1,1,1\n0,0,0\n"


@pytest.mark.parametrize(
    ("text", "target"),
    [
        (VOTES, "pass"),
        (VOTES, "fail"),
        (VOTES, "column_1"),
        (VOTES, "outcome"),
        (FLOWERS, "red"),
        (FLOWERS.replace(",", ";").replace(".", ","), "blue"),
        (BITS, "0"),
        ("".join(f"p{n},{line}\n" for n, line in enumerate(VOTES.split())), "pass"),
    ],
)
def test_a_case_is_not_taken_for_the_header(tmp_path, text, target):
    result = run("learn", saved(tmp_path, text), "--target", target)
    assert result.exit_code == 1
    assert "--no-header" in result.stderr


def test_nor_is_one_that_pandas_took_for_it(tmp_path):
    frame = pd.read_csv(saved(tmp_path, VOTES))
    for no_header in (False, True):
        with pytest.raises(OddsmithError, match="look like a case"):
            oddsmith.discover(frame, no_header=no_header)


@pytest.mark.parametrize(
    "text",
    [
        "0,1,2\n" + BITS,
        "x,t,y\n" + BITS,
        "1,2,class\n" + BITS,
        "2019,2021,red\n" + FLOWERS,
        "smoker,cough,fever,y\n" + VOTES.replace("pass", "smoker"),
        "Car,Bicycle,id\n" + "Car,,1\n,Bicycle,2\nCar,Bicycle,3\n,,4\n",
    ],
)
def test_headings_that_are_a_little_like_a_case(tmp_path, text):
    with open_cases(saved(tmp_path, text)) as table:
        assert table.headings == text.split()[0].split(",")
        assert table.notices == []


SURVEY = "Yes,Car,Yes\nYes,,Yes\nNo,Car,No\nYes,,No\nNo,Car,Yes\nNo,,No\n"


@pytest.mark.parametrize(
    ("rows", "named"),
    [
        ("Response,Car,Response\n", "row 2"),
        ('Do you commute?,Own a car?,Would you?\n{"Id":1},{"Id":2},{"Id":3}\n', "rows 2 and 3"),
    ],
)
def test_further_rows_of_headings_are_named(tmp_path, rows, named):
    result = run("learn", saved(tmp_path, "Q1,Q2,Q3\n" + rows + SURVEY), "--target", "Q3")
    assert result.exit_code == 1
    assert re.search(f"{named}: .*another row of headings", result.stderr)


def test_a_row_of_units_spoils_only_itself(tmp_path):
    results, notices = evaluated(saved(tmp_path, "age,level\nyears,mg\n" + "30,1\n41,5\n" * 2))
    assert results["flu_probability"].to_list() == [None, *[belief(9), belief(5)] * 2]
    assert "row 2: this looks like another row of headings: 'years' and 'mg'" in notices


def test_a_second_header_over_choices_gets_a_warning(tmp_path):
    text = "colour,size\nResponse,Response\n" + "red,big\nblue,small\nred,small\n" * 3
    assert "warning: row 2" in run("learn", saved(tmp_path, text), "--target", "size").stderr


@pytest.mark.parametrize("first", ["-,-", "70%,certainty 2", "skip,skip", "NA,unknown", "maybe,no"])
def test_a_first_case_with_odd_cells_is_no_header(tmp_path, first):
    text = f"fever,cough\n{first}\n" + "yes,no\nno,yes\n" * 3
    assert "headings" not in evaluated(saved(tmp_path, text), missing="skip")[1]


@pytest.mark.parametrize("label", ["Sum", "Mean", "Count", "Total", "Average"])
@pytest.mark.parametrize(
    ("column", "above", "cell", "ratio"),
    [
        ("fever", ["no", "no", "no"], "yes", 4),
        ("fever", [1, 1, 0, 0], 1, 4),
        ("colour", ["red", "green"], "red", 3),
        ("level", [20, 60, 70], 31, 5),
    ],
)
def test_a_row_with_answers_of_its_own_is_a_case(tmp_path, label, column, above, cell, ratio):
    text = f"name,{column}\n" + "".join(f"p{n},{c}\n" for n, c in enumerate(above))
    assert beliefs(saved(tmp_path, f"{text}{label},{cell}\n"))[len(above) :] == [belief(ratio)]


@pytest.mark.parametrize(
    "footer",
    [
        "Sum,2,151,",
        "Count,3,3,3",
        "Mean,0.67,50.3,",
        "Average,0.666667,50,",
        "Total,1,140,",
        "Sum,,,",
    ],
)
def test_a_row_of_statistics_is_left_out(tmp_path, footer):
    text = f"name,fever,level,cough\nA,1,20,no\nB,1,60,no\nC,0,71,yes\n{footer}\n"
    results, notices = evaluated(saved(tmp_path, text))
    assert len(results) == 3
    assert "row 5 begins with" in notices


@pytest.mark.parametrize(("last", "cases"), [("Sum,900", 200), ("Mean,4.5", 200), ("Sum,3", 201)])
def test_the_foot_of_a_long_file(tmp_path, monkeypatch, last, cases):
    monkeypatch.setattr(decoding, "BLOCK_BYTES", 300)
    text = "name,level\n" + "".join(f"p{n},{n % 2 * 9}\n" for n in range(200))
    assert len(beliefs(saved(tmp_path, text + last))) == cases


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("header", ["fever,cough", '"fever","cough"', "Fever,COUGH"])
def test_the_second_header_of_joined_files_is_left_out(tmp_path, encoding, header):
    content = "fever,cough\nyes,no\n".encode(encoding) + f"{header}\nno,no\n".encode(encoding)
    results, notices = evaluated(saved(tmp_path, content))
    assert results["flu_probability"].to_list() == [belief(2), belief(0.125)]
    assert "row 3: the headings again" in notices


def test_joined_files_whose_columns_differ_in_order_are_refused(tmp_path):
    with pytest.raises(OddsmithError, match=r"row 3 .* has the headings in another order"):
        evaluated(saved(tmp_path, "fever,cough\nyes,no\ncough,fever\nyes,no\n"))


def test_no_header_on_a_table_that_has_one(tmp_path):
    result = run("discover", saved(tmp_path, "Q1,Q2,Q3\n" + SURVEY), "--no-header")
    assert result.exit_code == 1
    assert "leave out --no-header" in result.stderr


def _table(header, *columns):
    return "\n".join([header, *map(",".join, product(*map(str.split, columns)))])


@pytest.mark.parametrize(
    "text",
    [
        _table("smoker,male,sick", "smoker non-smoker", "male female", "sick well"),
        _table("Car,Bus,Left", "Car 0", "Bus 0", "Left Stayed"),
        _table("a,b,c", "a b c", "a b c", "a b c"),
        _table("1,2,4,ok", "1 3 5", "2 5", "1 4", "ok bad"),
        _table("1990,2000,2015,ok", "500 4000", "700 3000", "900 2500", "ok bad"),
    ],
)
def test_headings_that_are_values_of_their_columns_lose_no_case(tmp_path, text):
    header, *rows = (line.split(",") for line in text.split())
    for expected in ([], header[-1:], header):
        with open_cases(saved(tmp_path, text), expected) as table:
            assert list(map(list, table.whole().cells.rows())) == rows
    assert table.notices == []


def test_a_first_case_of_words_alone_is_pointed_out(tmp_path):
    path = saved(tmp_path, _table("red,big,apple", "red green", "big small", "apple pear"))
    for target, level in (("apple", "warning"), ("fruit", "error")):
        stderr = run("learn", path, "--target", target).stderr
        assert re.search(f"{level}: .* look like a case.*\n.*--no-header", stderr)


def test_a_case_with_every_box_ticked_is_not_the_headings_again(tmp_path):
    path = saved(tmp_path, "fever,cough\nfever,\nfever,cough\n,cough\n")
    assert beliefs(path, yes=["fever", "cough"], no="") == [belief(2), belief(8), belief(0.5)]


def test_words_in_unused_columns_do_not_spoil_the_first_case(tmp_path):
    text = "level,hours,score\n1,Pending,Pending\n" + "90,4,5\n95,7,3\n" * 2
    assert beliefs(saved(tmp_path, text))[0] == belief(9)


def test_a_key_to_the_columns_above_the_header(tmp_path):
    key = "Key,Meaning,Note\nid,number,a\nfever,hot,b\ncough,dry,c\nward,place,d\n\n"
    assert beliefs(saved(tmp_path, key + "id,fever,cough\n1,yes,no\n")) == [belief(2)]


def test_a_total_that_is_a_mean_is_left_out_and_a_doubtful_average_is_named(tmp_path):
    text = "name,level\nA,10\nB,30\nC,50\n"
    assert len(beliefs(saved(tmp_path, text + "Total,30\nNo filters applied,\n"))) == 3
    assert "row 5: perhaps totals" in evaluated(saved(tmp_path, text + "Average,35\n"))[1]


def test_two_missing_flags_are_both_named():
    kb = oddsmith.loads(
        "evidence: {fever: , cough: , rash: , level_is_blank: }\nhypotheses: {h: {prior: 0.5}}\n"
        "rules: [{if: fever and cough and rash and level_is_blank, then: h, ls: 2, ln: 0.5}]"
    )
    _, notices = evaluated([{"fever": "yes", "level": "", "signs": "cough; rash"}], kb)
    assert "--special level=" in notices
    assert "--list signs" in notices
