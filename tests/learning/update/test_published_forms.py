"""`learn --base` with intervals, counts, rows of likelihoods, points, repairs and interviews."""

import math
import re

import polars as pl
import pytest

from oddsmith import dumps, learn, loads
from tests.learning.tables import saved, two_by_two
from tests.support import run

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def base(weights, prior="0.2"):
    return loads(
        f"evidence: {{e: Seen}}\nhypotheses: {{h: {{prior: {prior}, cases: 1000}}}}\n"
        f"rules: [{{if: e, then: h, {weights}}}]"
    )


def ends(number):
    return number.low, number, number.high


CASES = two_by_two(160, 40, 100, 700)


def test_an_interval_becomes_that_of_all_the_cases():
    more = two_by_two(150, 50, 120, 680)
    new = learn(more, "h", base=learn(CASES, "h", intervals=True))
    factor = math.exp(1.96 * math.sqrt(1 / 310 - 1 / 400 + 1 / 220 - 1 / 1600))
    ls = (310 / 400) / (220 / 1600)
    assert ends(new.rules[0].weights.ls) == pytest.approx((ls / factor, ls, ls * factor), rel=0.01)
    # Wilson's interval for 400 of 2,000.
    assert ends(new.hypotheses["h"].prior) == pytest.approx((0.183, 0.2, 0.218), abs=0.001)


@pytest.mark.parametrize("intervals", [False, True])
def test_a_percentage_keeps_its_spelling_and_a_plain_number_stays_plain(intervals):
    old = base("sensitivity: 70% (50 to 90), specificity: 0.8", prior="1:4 (1:9 to 1:2)")
    new = learn(CASES, "h", base=old, trust=0, intervals=intervals)
    # Wilson's interval for 160 of 200.
    assert ends(new.rules[0].weights.sensitivity) == pytest.approx((0.739, 0.8, 0.85), abs=0.005)
    assert re.search(r"prior: 1:4 \(1:[\d.]+ to 1:[\d.]+\).*\n.*% \([\d.]+% to", dumps(new))
    assert bool(re.search(r"specificity: [\d.]+ \(", dumps(new))) == intervals


def test_a_joint_fit_warns_of_the_intervals_that_it_drops():
    with pytest.warns(UserWarning, match="intervals of rule 1 are gone"):
        learn(CASES, "h", base=base("ls: 3 (2 to 5), ln: 0.5"), method="joint")


@pytest.mark.parametrize("method", ["counts", "joint"])
@pytest.mark.parametrize(
    ("trust", "cells"), [(None, (178, 42, 108, 772)), (0, (160, 40, 100, 700))]
)
def test_counts_take_in_the_new_cases(method, trust, cells):
    counts = "counts: {true_positive: 18, false_negative: 2, false_positive: 8, true_negative: 72}"
    new = learn(CASES, "h", base=base(counts), trust=trust, method=method)
    assert new.rules[0].weights.cells == cells


ROUTER = """\
interview: {first: [light], budget: 9}
evidence:
  light: {ask: Light, values: [red, amber, green], titles: {red: It is red}}
  restart: Restart it. Does it work now?
hypotheses:
  cause: {prior: {hung: 0.4, lease: 0.3, cable: 0.3}, cases: 100, titles: {hung: It has hung}}
rules:
- {if: restart, then: cause, fixes: {hung: 90%, lease: 50%}}
- if: light
  then: cause
  likelihood:
    red: {hung: 0.5, lease: 0.2, cable: 0.2}
    amber: {hung: 0.3, lease: 0.4, cable: 0.4}
    green: {hung: 0.2, lease: 0.4, cable: 0.4}
"""
FAULTS = pl.DataFrame(
    [
        ("red", "yes", "hung", 20),
        ("red", "no", "hung", 20),
        ("amber", "yes", "lease", 30),
        ("green", "no", "cable", 30),
    ],
    ["light", "restart", "cause", "n"],
    orient="row",
)


@pytest.mark.parametrize("method", ["counts", "joint"])
def test_repairs_and_rows_of_likelihoods_pool_the_cases_and_all_else_stays(method):
    """There are as many new cases of each cause as old ones."""
    new = learn(FAULTS, "cause", base=loads(ROUTER), weight_column="n", method=method)
    fixes, light = (rule.weights for rule in new.rules)
    assert fixes.given == pytest.approx((0.7, 0.75, 0))
    assert light.numbers == pytest.approx([0.75, 0.1, 0.1, 0.15, 0.7, 0.2, 0.1, 0.2, 0.7])
    assert re.sub(r"[\d.]+", "N", dumps(new)) == re.sub(r"[\d.]+", "N", ROUTER)


def test_a_repair_that_worked_where_it_cannot_gets_a_warning():
    cases = FAULTS.with_columns(restart=pl.lit("yes"))
    with pytest.warns(
        UserWarning, match=r"rows? \d.*: cause is \w+, which rule 1 .restart"
    ) as said:
        learn(cases, "cause", base=loads(ROUTER), weight_column="n")
    advised = re.search("add `(.*?)`", str(said[0].message))[1]
    mended = loads(ROUTER.replace("fixes: {", f"fixes: {{{advised}, "))
    assert learn(cases, "cause", base=mended, weight_column="n").rules[0].weights.given[2] > 0.1


def test_rows_whose_numbers_are_shared_unevenly_are_left_with_a_note():
    old = ROUTER.replace("lease: 0.2, cable: 0.2", "otherwise: 0.2")
    cases = pl.concat([FAULTS, FAULTS[2].with_columns(light=pl.lit("red"))])
    with pytest.warns(UserWarning, match="rule 2 cannot follow the cases"):
        new = learn(cases, "cause", base=loads(old), weight_column="n")
    assert new.rules[1].weights == loads(old).rules[1].weights


SCORE = """\
evidence:
  a: A
  b: B
  score: {ask: Score, points: {a: 1, b: 2}}
hypotheses: {h: {prior: 0.5}}
rules: [{if: score, then: h, lr: {below 2: 0.5, otherwise: 2}}]
"""


@pytest.mark.parametrize("method", ["counts", "joint"])
def test_the_bands_of_a_total_are_updated_and_its_points_are_said_to_stay(tmp_path, method):
    (tmp_path / "base.yaml").write_text(SCORE)
    rows = [("no", "yes", "yes", 900), ("yes", "no", "yes", 100)]
    rows += [(None, "yes", "no", 300), ("no", "no", "no", 700)]
    cases = saved(tmp_path, pl.DataFrame(rows, ["a", "b", "h", "n"], orient="row"))
    flags = ["--base", tmp_path / "base.yaml", "--trust", 0, "--weight-column", "n"]
    result = run("learn", cases, "--target", "h", "--method", method, *flags)
    assert loads(result.stdout).rules[0].weights.rows == pytest.approx((1 / 7, 3), rel=0.02)
    assert "the points of score stay as they are" in result.stderr


def test_a_test_of_a_belief_is_counted_by_the_belief_and_not_by_the_label():
    old = loads(
        "evidence: {e: Seen}\nhypotheses: {middle: {prior: 0.3, fixed: true}, h: {prior: 0.2}}\n"
        "rules:\n- {if: e, then: middle, ls: 9, ln: 0.1, fixed: true}\n"
        "- {if: belief(middle) > 50%, then: h, ls: 2, ln: 0.5}"
    )
    cases = pl.DataFrame(CASES).with_columns(middle="h")
    assert learn(cases, "h", base=old, trust=0).rules[1].weights.ls == pytest.approx(6.4, rel=0.01)
