import numpy as np
import polars as pl
import pytest

from oddsmith import check, dumps, infer, learn, loads
from tests.learning.concepts import accuracy, concept, results, some
from tests.learning.tables import saved, two_by_two
from tests.support import run

# The concept of Quinlan's Saturday mornings (1986).
MORNINGS = [
    {
        "outlook": outlook,
        "temperature": temperature,
        "humidity": humidity,
        "windy": windy,
        "h": {"sunny": humidity == "normal", "overcast": True, "rain": not windy}[outlook],
    }
    for outlook in ("sunny", "overcast", "rain")
    for temperature in ("hot", "mild", "cool")
    for humidity in ("high", "normal")
    for windy in (True, False)
]


def tree(cases, **keywords):
    return loads(dumps(learn(cases, "h", method="tree", **keywords)))


def test_quinlans_tree_is_printed_and_has_a_rule_for_each_leaf(tmp_path):
    path, output = saved(tmp_path, MORNINGS * 2), tmp_path / "kb.yaml"
    result = run("learn", path, "--target", "h", "--method", "tree", "-o", output)
    assert result.stdout.splitlines() == [
        "h: yes in 48 of 72 (66.7%)",
        "├─ outlook = overcast → yes in 24 of 24 (100%)",
        "├─ outlook = rain",
        "│  ├─ windy → no in 12 of 12 (100%)",
        "│  └─ not windy → yes in 12 of 12 (100%)",
        "└─ outlook = sunny",
        "   ├─ humidity = high → no in 12 of 12 (100%)",
        "   └─ humidity = normal → yes in 12 of 12 (100%)",
    ]
    kb = loads(output.read_text(encoding="utf-8"))
    assert sum(rule.why.startswith("A leaf") for rule in kb.rules) == 5
    assert "temperature" not in kb.questions
    assert check(kb).passes()


@pytest.mark.parametrize("smoothing", [0.5, 2])
def test_a_leaf_gives_its_smoothed_frequency(smoothing):
    kb = tree(two_by_two(56, 24, 4, 36), smoothing=smoothing)
    for answer, true, cases in (("yes", 56, 60), ("no", 24, 60)):
        expected = (true + smoothing) / (cases + 2 * smoothing)
        assert infer(kb, {"e": answer})["h"].probability == pytest.approx(expected, rel=1e-3)


def test_a_case_with_a_blank_gets_the_frequency_of_the_fork_that_it_reaches():
    kb = tree(MORNINGS * 10)
    assert infer(kb, {"outlook": "rain"})["h"].probability == pytest.approx(0.5, abs=2e-3)
    assert infer(kb, {})["h"].probability == pytest.approx(2 / 3, abs=1e-3)


def test_an_exclusive_or_is_found_though_its_first_split_gains_nothing():
    cases = pl.DataFrame(
        [{"a": a, "b": b, "h": a != b} for a in (True, False) for b in (True, False)] * 20
    )
    assert accuracy(tree(cases), cases) == 1


def test_noise_does_not_grow_the_tree():
    whole = concept("two conjunctions", 0)
    clean, noisy = (tree(some(whole, 2000, noise=noise)) for noise in (0, 0.15))
    assert accuracy(noisy, whole) >= 0.97
    assert len(noisy.rules) <= len(clean.rules) + 2
    with pytest.warns(UserWarning, match="no rule does better than the prior"):
        assert not tree(some(whole, 2000, noise=0.5)).rules


@pytest.mark.filterwarnings("ignore:depth gives the outcome away")
def test_numbers_and_many_classes():
    depth = np.random.default_rng(0).uniform(0, 90, 600)
    cases = pl.DataFrame(
        {"depth": depth, "h": np.array(["soil", "clay", "rock"])[(depth // 30).astype(int)]}
    )
    kb = tree(cases)
    leaves = {str(rule.condition) for rule in kb.rules if rule.why.startswith("A leaf")}
    assert leaves == {"depth < 30", "30 <= depth < 60", "depth >= 60"}
    assert (results(kb, cases, "decision") == cases["h"].to_numpy()).all()


def test_neither_row_order_nor_weights_in_place_of_repeats_change_it():
    cases = some(concept("xor", 1), 600, noise=0.05)
    expected = dumps(tree(cases))
    assert dumps(tree(cases.reverse())) == expected
    assert dumps(tree(cases.group_by(pl.all()).len("n"), weight_column="n")) == expected
