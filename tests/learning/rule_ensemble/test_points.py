"""`--method points` on simulated cases whose true score is known."""

import numpy as np
import polars as pl
import pytest

from oddsmith import OddsmithError, dumps, evaluate, learn, loads
from tests.learning.rule_ensemble.simulated import drawn
from tests.learning.tables import saved
from tests.support import run

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def scored(rows=12_000):
    """Cases, and their true risks. A point is worth 0.8 in log odds, and `score` is idle."""
    random = np.random.default_rng(0)
    age, (fever, jab, idle) = random.integers(30, 90, rows), random.random((3, rows)) < 0.4
    logs = 0.8 * (3 * (age >= 65) + 2 * fever + ~jab) - 3
    columns = {"jab": jab, "fever": fever, "score": idle, "age": age, "h": drawn(logs, random)}
    return pl.DataFrame(columns), 1 / (1 + np.exp(-logs))


def items(kb):
    (total,) = kb.totals.values()
    return [(str(item), points) for item, points in total.points]


def test_it_finds_the_true_points_and_risks():
    cases, risks = scored()
    kb = loads(dumps(learn(cases, "h", method="points")))
    assert items(kb) == [("age >= 65", 3), ("fever", 2), ("not jab", 1)]
    assert [str(rule.condition) for rule in kb.rules] == ["score_2"]
    assert evaluate(kb, cases)["h_probability"].to_numpy() == pytest.approx(risks, abs=0.025)


def test_points_count_towards_the_rarer_of_two_labels():
    cases = scored()[0].with_columns(h=pl.when("h").then(pl.lit("ill")).otherwise(pl.lit("fine")))
    assert items(learn(cases, "h", method="points", rules=1))[0][1] == 1
    assert items(learn(cases, "h", method="points"))[0] == ("age >= 65", 3)


def test_the_command_prints_the_card(tmp_path):
    cases, _ = scored()
    words = ("--target", "h", "--method", "points", "-o", tmp_path / "kb.yaml")
    result = run("learn", saved(tmp_path, cases), *words)
    assert "wrote 1 rule, with 3 items of points, to" in result.stderr
    lines = [line.split() for line in result.stdout.splitlines()]
    assert ["2", "fever"] in lines
    top = cases.filter("fever", ~pl.col("jab"), pl.col("age") >= 65)
    assert " ".join(lines[-1]).startswith("If an unknown item leaves the total across two bands")
    total, risk, *seen = lines[-3]
    assert (total, seen) == ("6", [f"{top['h'].sum():,}", "of", f"{len(top):,}"])
    assert float(risk.rstrip("%")) == pytest.approx(100 / (1 + np.exp(-1.8)), abs=2)


def test_a_weak_item_that_is_often_blank_is_left_out():
    cases = scored()[0].with_columns(jab=pl.when(pl.int_range(pl.len()) % 2 == 0).then("jab"))
    assert "jab" not in learn(cases, "h", method="points", rules=3).evidence


def test_more_than_two_classes_are_refused():
    cases = scored(200)[0].with_columns(h=pl.col("age") % 3)
    with pytest.raises(OddsmithError, match="--positive"):
        learn(cases, "h", method="points")
