import numpy as np
import polars as pl
import pytest

from oddsmith import OddsmithError, Stagger, check, dumps, infer, learn, loads
from tests.learning.concepts import BLOCKS, DRIFT, accuracy, concept, drifting, some
from tests.learning.tables import saved
from tests.support import run


def blocks(holds, rows, seed=0):
    return some(pl.DataFrame([{**block, "h": holds(block)} for block in BLOCKS]), rows, seed)


def trained(cases, **keywords):
    learner = Stagger("h", **keywords)
    for case, outcome in cases:
        learner.learn_one(case, outcome)
    return learner


def share_right(learner, holds):
    return np.mean([learner.predict_proba_one(block)[holds(block)] > 0.5 for block in BLOCKS])


def test_a_conjunction_becomes_one_rule_with_its_counts():
    cases = blocks(DRIFT[0], 200)
    (rule,) = learn(cases, "h", method="stagger").rules
    assert str(rule.condition) == "size = small and colour = red"
    true = cases["h"].sum()
    assert rule.meta["counts"] == {
        "yes": {"h": true, "not h": 0},
        "no": {"h": 0, "not h": 200 - true},
    }


def test_a_disjunction_becomes_one_rule():
    (rule,) = learn(blocks(DRIFT[1], 200), "h", method="stagger").rules
    assert str(rule.condition) == "colour = green or shape = circle"


@pytest.mark.filterwarnings("ignore:size gives the outcome away")
def test_a_feature_that_predicts_the_opposite_is_negated():
    (rule,) = learn(blocks(lambda b: b["size"] != "small", 200), "h", method="stagger").rules
    assert str(rule.condition) == "size != small"
    assert rule.weights.ln < 1 < rule.weights.ls


@pytest.mark.parametrize("kind", ["xor", "two conjunctions"])
def test_concepts_that_weights_cannot_express(kind):
    whole = concept(kind, seed=20)
    kb = loads(dumps(learn(some(whole, 300, noise=0.05), "h", method="stagger")))
    assert accuracy(kb, whole) >= 0.95
    assert len(kb.rules) <= 3
    assert check(kb).passes()


def test_a_number_is_cut_where_the_outcome_changes():
    random = np.random.default_rng(0)
    cases = pl.DataFrame({"age": random.uniform(0, 100, 300), "fever": random.random(300) < 0.5})
    cases = cases.with_columns(h=(pl.col("age") >= 60) & pl.col("fever"))
    (rule,) = learn(cases, "h", method="stagger").rules
    assert str(rule.condition) == "age >= 60 and fever"


def test_noise_gives_no_rules_and_a_warning():
    with pytest.warns(UserWarning, match="no rule does better than the prior"):
        kb = learn(some(concept("xor", 0), 200, noise=0.5), "h", method="stagger")
    assert not kb.rules


def test_a_table_whose_concept_changes_gives_the_last_concept():
    cases = pl.concat([blocks(DRIFT[0], 150), blocks(DRIFT[1], 150, seed=1)])
    with pytest.warns(UserWarning, match=r"seems to change after 1[45]\d cases"):
        (rule,) = learn(cases, "h", method="stagger").rules
    assert str(rule.condition) == "colour = green or shape = circle"


def test_a_table_sorted_by_its_outcome_is_no_drift():
    (rule,) = learn(blocks(DRIFT[1], 200).sort("h"), "h", method="stagger").rules
    assert str(rule.condition) == "colour = green or shape = circle"


def test_more_than_two_classes_are_refused(tmp_path):
    path = saved(tmp_path, BLOCKS)
    result = run("learn", path, "--target", "size", "--method", "stagger")
    assert result.exit_code == 1
    assert "learns two classes, and size has 3" in result.stderr
    assert "--positive" in result.stderr


def test_the_online_learner_follows_each_change():
    shares = np.zeros((5, 3))
    for seed in range(5):
        learner = Stagger()
        for place, (block, outcome) in enumerate(drifting(50, seed)):
            learner.learn_one(block, outcome)
            if place % 50 == 49:
                shares[seed, place // 50] = share_right(learner, DRIFT[place // 50])
    assert (shares.mean(axis=0) > 0.9).all()


def test_predictions_are_those_of_its_knowledge_base():
    learner = trained(drifting(30, 0))
    kb = loads(dumps(learner.knowledge_base()))
    for block in BLOCKS:
        answers = {name: value for name, value in block.items() if name in kb.questions}
        belief = infer(kb, answers)["h"].probability
        assert learner.predict_proba_one(block) == pytest.approx({True: belief, False: 1 - belief})


def test_before_any_case_it_is_undecided():
    assert Stagger().predict_proba_one(BLOCKS[0]) == pytest.approx({True: 0.5, False: 0.5})


def test_blanks_and_new_values_are_unknown():
    learner = trained((block, DRIFT[2](block)) for block in BLOCKS * 2)
    prior = learner.predict_proba_one({})
    assert learner.predict_proba_one({"size": None}) == prior
    assert learner.predict_proba_one({"size": "vast"}) == prior
    assert learner.predict_proba_one({"size": " LARGE "})[True] > 0.95


def test_outcomes_keep_their_labels_and_a_third_is_refused():
    learner = trained((b, "keep" if DRIFT[2](b) else "toss") for b in BLOCKS * 2)
    assert learner.predict_proba_one({"size": "small"})["toss"] > 0.9
    before = dumps(learner.knowledge_base())
    with pytest.raises(OddsmithError, match="third class"):
        learner.learn_one(BLOCKS[0], "sell")
    assert dumps(learner.knowledge_base()) == before


def test_old_counts_fade():
    learner = trained(((block, DRIFT[2](block)) for block in BLOCKS * 4), memory=10)
    weight = sum(0.9**age for age in range(30))
    assert learner.knowledge_base().hypotheses["h"].cases == pytest.approx(weight, rel=1e-3)


def test_online_columns_have_the_types_that_learn_gives_them():
    cases = [{"dose": f"{n * 7 % 200} mg", "ill": n * 7 % 200 > 100} for n in range(200)]
    learner = Stagger("ill")
    for case in cases:
        learner.learn_one(case, case["ill"])
    for kb in (learner.knowledge_base(), learn(cases, "ill")):
        assert (kb.questions["dose"].kind, kb.questions["dose"].unit) == ("number", "mg")
    assert learner.predict_proba_one({"dose": "180 mg"})[True] > 0.9
