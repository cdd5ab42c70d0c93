"""`learn --base` on what `learn` itself wrote."""

import polars as pl
import pytest

from oddsmith import OddsmithError, dumps, evaluate, learn, loads
from tests.learning.tables import findings, saved, two_by_two
from tests.support import run


def with_a_copy(seed):
    cases = findings(600, {"a": (0.8, 0.3), "b": (0.6, 0.4)}, seed=seed)
    return cases.with_columns(copy=pl.col("a"))


def beliefs(kb):
    return evaluate(kb, with_a_copy(0))["h_probability"].to_numpy()


@pytest.mark.parametrize("trust", [None, 0])
def test_a_joint_base_stays_joint(trust):
    old, new = with_a_copy(0), with_a_copy(1)
    updated = learn(new, "h", base=loads(dumps(learn(old, "h", method="joint"))), trust=trust)
    cases = new if trust == 0 else pl.concat([old, new])
    assert beliefs(updated) == pytest.approx(beliefs(learn(cases, "h", method="joint")), abs=0.03)
    assert updated.description == f"Learned from {len(cases):,} cases by the joint method."


def test_a_learned_weight_may_change_sides():
    base = learn(two_by_two(11, 9, 10, 10), "h", method="joint")
    (rule,) = learn(two_by_two(200, 800, 800, 200), "h", base=base).rules
    assert (rule.weights.ls, rule.weights.ln) == pytest.approx((0.26, 3.9), rel=0.05)


@pytest.mark.filterwarnings("ignore:the log loss")
def test_counting_a_joint_base_is_said_in_a_warning_and_in_the_file():
    base = learn(with_a_copy(0), "h", method="joint")
    with pytest.warns(UserWarning, match="each is now counted alone"):
        assert "counts method" in learn(with_a_copy(1), "h", base=base, method="counts").description


def test_a_tree_is_refused_with_a_way_out():
    tree = learn(with_a_copy(0), "h", method="tree")
    with pytest.raises(OddsmithError, match="--method joint"):
        learn(with_a_copy(0), "h", base=tree)
    again = learn(with_a_copy(0), "h", base=tree, method="joint")
    assert beliefs(again) == pytest.approx(beliefs(tree), abs=0.03)


def test_bands_that_no_longer_run_one_way_are_pointed_out(tmp_path):
    (base := tmp_path / "base.yaml").write_text(
        "evidence: {x: {ask: X, type: number}}\nhypotheses: {h: {prior: 0.5, cases: 4}}\n"
        "rules: [{if: x, then: h, lr: {below 1: 0.5, below 2: 1, otherwise: 2}}]"
    )
    cases = saved(tmp_path, {"x": [0.5, 1.5, 2.5] * 9, "h": [False, True, False] * 9})
    assert "no longer run one way" in run("learn", cases, "--target", "h", "--base", base).stderr


def test_the_command_ends_with_the_decisions_that_changed(tmp_path):
    base = tmp_path / "base.yaml"
    base.write_text(dumps(learn(two_by_two(5, 5, 6, 14), "h")))
    cases = saved(tmp_path, two_by_two(90, 10, 20, 180))
    said = run("learn", cases, "--target", "h", "--base", base).stderr
    assert said.endswith("on h changed in 110 of 300 cases: 110 from no to yes.\n")
