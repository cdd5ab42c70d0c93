"""`--rules N` on simulated cases whose true rules are known."""

import json

import numpy as np
import polars as pl
import pytest
from sklearn.linear_model import LogisticRegression

from oddsmith import OddsmithError, cross_validate, dumps, evaluate, infer, learn, loads
from oddsmith.learning.rule_ensemble import model_selection
from oddsmith.model.conditions import names_in
from tests.learning.rule_ensemble.simulated import drawn, mixed_effects
from tests.learning.tables import saved
from tests.support import run

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def planted(rows=6000):
    """Odds of 30 for age 60 or more with a cough, and 3 for smoking. The rest is idle."""
    random = np.random.default_rng(0)
    age = random.integers(20, 90, rows)
    cough, smoker, idle = random.random((3, rows)) < 0.4
    logs = np.log(30) * ((age >= 60) & cough) + np.log(3) * smoker - 2
    columns = {"idle": idle, "smoker": smoker, "noise": random.normal(size=rows).round(2)}
    return pl.DataFrame({**columns, "age": age, "cough": cough, "h": drawn(logs, random)})


def test_it_finds_the_true_rules_strongest_first_and_stops():
    kb = learn(planted(), "h", rules=10)
    assert [str(rule.condition) for rule in kb.rules] == ["age >= 60 and cough", "smoker"]
    assert [r.weights.ls / r.weights.ln for r in kb.rules] == pytest.approx([30, 3], rel=0.25)
    assert list(kb.evidence) == ["smoker", "age", "cough"]
    assert all(rule.weights.ls > 1 > rule.weights.ln for rule in kb.rules)


def test_its_beliefs_are_those_of_logistic_regression_on_its_rules():
    cases = planted()
    tests = cases.select((pl.col("age") >= 60) & pl.col("cough"), "smoker").to_numpy()
    peer = LogisticRegression(C=1e6).fit(tests, cases["h"]).predict_proba(tests)[:, 1]
    kb = loads(dumps(learn(cases, "h", rules=2)))
    assert evaluate(kb, cases)["h_probability"].to_numpy() == pytest.approx(peer, abs=0.005)
    assert infer(kb, {})["h"].probability == pytest.approx(cases["h"].mean(), abs=1e-5)


def test_a_sample_of_many_rows_finds_the_same(monkeypatch):
    whole = dumps(learn(planted(), "h", rules=2))
    monkeypatch.setattr(model_selection, "_MOST_ROWS", 1500)
    beliefs = [
        evaluate(kb, planted())["h_probability"].to_numpy()
        for kb in (loads(whole), learn(planted(), "h", rules=2))
    ]
    assert beliefs[0] == pytest.approx(beliefs[1], abs=0.002)


def test_it_finds_two_columns_that_say_nothing_alone():
    random = np.random.default_rng(0)
    table = random.random((12, 600)) < 0.5
    cases = pl.DataFrame({f"f{n}": column for n, column in enumerate(table)})
    kb = learn(cases.with_columns(h=drawn(4.0 * (table[3] ^ table[8]) - 2, random)), "h", rules=2)
    assert list(kb.evidence) == ["f3", "f8"]
    chances = [infer(kb, {"f3": a, "f8": b})["h"].probability for a in (0, 1) for b in (0, 1)]
    assert chances == pytest.approx([0.12, 0.88, 0.88, 0.12], abs=0.07)


def test_effects_that_merely_add_up_are_not_written_as_pairs():
    random = np.random.default_rng(0)
    table = random.random((5, 3000)) < 0.6
    cases = pl.DataFrame({f"f{n}": column for n, column in enumerate(table)})
    kb = learn(cases.with_columns(h=drawn(1.5 * table[:4].sum(axis=0) - 4, random)), "h", rules=4)
    assert sorted(str(rule.condition) for rule in kb.rules) == ["f0", "f1", "f2", "f3"]


def test_noise_gets_no_rule():
    cases = planted(500).select("idle", "noise", "h")
    with pytest.warns(UserWarning, match="no rule does better than the prior"):
        assert not learn(cases, "h", rules=5).rules


def test_rules_are_short():
    cases = mixed_effects(6000, 8, seed=0)
    kb = loads(dumps(learn(cases, "outcome", rules=7)))
    assert len(kb.rules) == 7
    tables = [rule.weights.spelt(kb.link(rule)).get("lr", {}) for rule in kb.rules]
    assert max(map(len, tables)) == 4
    assert max(len(names_in(rule.condition)) for rule in kb.rules) == 2


def test_an_exclusive_target_lists_only_the_values_that_a_rule_moves():
    random = np.random.default_rng(0)
    classes = random.integers(0, 7, 2500)
    signs = {f"sign_{k}": random.random(2500) < np.where(classes == k, 0.8, 0.1) for k in (1, 4)}
    kb = learn(pl.DataFrame({**signs, "h": [f"c{k}" for k in classes]}), "h", rules=4)
    assert len(kb.rules) == 2
    for rule in kb.rules:
        rows, moved = rule.weights.spelt(kb.link(rule))["lr"], f"c{str(rule.condition)[-1]}"
        assert rows["yes"] == {moved: pytest.approx(8, rel=0.3), "otherwise": 1}
        assert rows["no"] == {moved: pytest.approx(0.2 / 0.9, rel=0.3), "otherwise": 1}


def test_blanks_leave_the_beliefs_calibrated():
    cases = planted()
    blanks = np.random.default_rng(1).random((2, len(cases))) < 0.5
    cases = cases.with_columns(
        pl.when(pl.Series(~blank)).then(name)
        for name, blank in zip(["age", "smoker"], blanks, strict=True)
    )
    beliefs = evaluate(learn(cases, "h", rules=2), cases)["h_probability"]
    assert beliefs.mean() == pytest.approx(cases["h"].mean(), abs=0.015)


def test_a_special_value_gets_a_row_of_its_own():
    random = np.random.default_rng(0)
    level = np.where(random.random(6000) < 0.2, -9, random.integers(0, 50, 6000))
    outcomes = drawn(np.where(level < 0, 2, 2.0 * (level >= 30) - 2), random)
    kb = learn(pl.DataFrame({"level": level, "h": outcomes}), "h", rules=1, special="level=-9")
    chances = [infer(kb, {"level": level})["h"].probability for level in (-9, 0, 29, 30)]
    assert chances == pytest.approx([0.88, 0.12, 0.12, 0.5], abs=0.03)


def test_folds_show_what_each_number_of_rules_would_score(tmp_path):
    cases = planted(300).drop("noise", "idle")
    words = ("learn", saved(tmp_path, cases), "--target", "h", "--rules", 2, "--folds", 2)
    document = json.loads(run(*words, "--json").stdout)
    one, two = document["by_rules"]
    assert one["log_loss"] == pytest.approx(cross_validate(cases, "h", rules=1, folds=2).log_loss)
    assert two["log_loss"] == pytest.approx(document["goals"]["h"]["log_loss"])
    shown = run(*words).stderr.partition("What each further rule buys")[2]
    assert f"{one['log_loss']:.4f}" in shown


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"rules": 0}, "rules cannot be '0'"),
        ({"rules": 2.5}, "rules cannot be '2.5'"),
        ({"rules": 3, "method": "counts"}, "--rules needs --method joint or points"),
        ({"rules": 3, "base": "chest_pain"}, "takes no --rules"),
        ({"rules": 3, "intervals": True}, "--intervals needs"),
    ],
)
def test_what_cannot_be_done_is_refused(keywords, message):
    with pytest.raises(OddsmithError, match=message):
        learn(planted(50), "h", **keywords)
