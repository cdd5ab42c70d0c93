"""Both claims, that some answers are decided differently and that none are, against brute force."""

import copy
import math
from collections import Counter
from itertools import product

import pytest

import oddsmith
from oddsmith.checking.search import totals
from oddsmith.comparing.search import strategy, sums
from tests.checking.bases import diseases, flat, lattice, score, weak
from tests.comparing.edits import edited
from tests.networks import loaded, random_document
from tests.reference import case_or_none, sure_answers
from tests.support import seeds


def decided(kb, answers, goals):
    case = case_or_none(kb, {name: a for name, a in answers.items() if name in kb.questions})
    return case and [case.decision(goal) for goal in goals]


def differ(old, new, answers):
    goals = [goal for goal in new.goals if goal in old.goals]
    return decided(old, answers, goals) != decided(new, answers, goals)


def shortest_by_brute_force(old, new):
    options = {}
    for kb in (old, new):
        for name in kb.questions.keys() - kb.totals.keys():
            options.setdefault(name, set()).update(sure_answers(kb, name))
    cases = (
        {name: answer for name, answer in zip(options, case, strict=True) if answer != "unknown"}
        for case in product(*options.values())
    )
    return next((len(c) for c in sorted(cases, key=len) if differ(old, new, c)), None)


def length_of(found):
    return sum(answer != "unknown" for answer in found.witness.values())


def keep_to(patch, search):
    """Small networks are enumerated, so the other searches have to be forced on them."""
    patch.setattr(strategy, "_enumeration_cost", lambda _: math.inf)
    patch.setattr(totals, "_FEW_CASES", 0)
    if search != "by length":
        patch.setattr(strategy, "breadth_first", lambda *_: (None, 0))
    if search in ("branching", "sums"):
        patch.setattr(strategy.HillClimber, "search", lambda *_: None)
    if search == "branching":
        patch.setattr(strategy, "search_sums", lambda *_: (None, False))
    if search == "sums":
        patch.setattr(sums, "_MOST_CASES", 30)


def test_witnesses_and_proofs_equal_brute_force(monkeypatch):
    seen = Counter()
    for seed in seeds(44):
        document = random_document(seed, questions=3, published=seed % 3 == 0)
        old, new = loaded(document), loaded(edited(document, seed))
        length, found = shortest_by_brute_force(old, new), oddsmith.diff(old, new)
        seen[length is None, bool(found.changes)] += 1
        assert found.same_decisions is (length is None), seed
        assert length is None or (length_of(found), found.witness_is_shortest) == (length, True)
        for search in ["by length", "climbing", "sums", "branching"][seed % 2 :: 2]:
            with monkeypatch.context() as patch:
                keep_to(patch, search)
                found = oddsmith.diff(old, new)
            assert found.same_decisions is (length is None), (seed, search)
            if length is not None:
                assert differ(old, new, found.witness), (seed, search)
                assert length_of(found) == length or not found.witness_is_shortest, (seed, search)
                is_tie = any(goal.exclusive for goal in new.hypotheses.values())
                assert found.disagreement.causes or is_tie, seed
    assert min(seen[True, True], seen[False, True]) > 5


@pytest.mark.parametrize("effort", [1e-9, 1e-4])
def test_a_search_cut_short_claims_nothing_false(effort):
    for seed in seeds(6):
        document = random_document(seed, questions=8)
        old, new = loaded(document), loaded(edited(document, seed))
        expected = oddsmith.diff(old, new).same_decisions
        assert oddsmith.diff(old, new, effort=effort).same_decisions in (expected, None), seed


def with_rule(document, place, **keys):
    new = copy.deepcopy(document)
    new["rules"][place] |= keys
    return loaded(document), loaded(new)


def test_a_change_that_no_sum_of_200_weights_can_show_is_proven_harmless():
    found = oddsmith.diff(*with_rule(lattice(200), -1, ls=1.2))
    assert (found.same_decisions, found.unsure_may_matter, len(found.changes)) == (True, True, 1)


def test_a_slight_change_among_200_weak_findings_is_found():
    old, new = with_rule(weak(200), 7, ln=weak(200)["rules"][7]["ln"] + 1e-4)
    found = oddsmith.diff(old, new)
    assert differ(old, new, found.witness)
    assert len(found.witness) < 20
    assert [cause.change.subject for cause in found.disagreement.causes] == ["if e7 then h"]


def test_a_search_that_runs_out_says_so():
    assert oddsmith.diff(*with_rule(weak(40), 7, ls=2), effort=1e-9).same_decisions is None


def test_a_total_of_30_items():
    document = score([1 + n % 3 for n in range(30)], edge=50.2)
    old, new = with_rule(document, 0, lr={"below 50.8": 0.5, "otherwise": 7})
    assert oddsmith.diff(old, new).same_decisions is True
    old, new = with_rule(document, 0, lr={"below 51.5": 0.5, "otherwise": 9})
    found = oddsmith.diff(old, new)
    # Ten items of 3 and ten of 2 make 50, and one more makes 51.
    assert (len(found.witness), found.witness_is_shortest, differ(old, new, found.witness)) == (
        21,
        True,
        True,
    )


def test_one_likelihood_among_many_values():
    document = diseases(100, 60, each=6)
    value, chance = next(iter(document["rules"][5]["likelihood"].items()))
    old, new = with_rule(
        document, 5, likelihood=document["rules"][5]["likelihood"] | {value: chance / 2}
    )
    found = oddsmith.diff(old, new)
    assert differ(old, new, found.witness)
    assert [detail.what for detail in found.changes[0].details] == [f"likelihood under {value}"]


def test_only_the_rules_that_act_on_the_witness_are_blamed():
    old, new = flat([(3, 0.5), (2, 0.9)], 0.2), flat([(5, 0.5), (2, 0.8)], 0.2, threshold=0.51)
    found = oddsmith.diff(loaded(old), loaded(new))
    assert found.witness == {"e0": "yes"}
    assert found.disagreement.decisions == ("no", "yes")
    assert found.disagreement.probabilities == pytest.approx((3 / 7, 5 / 9))
    assert [cause.ratios for cause in found.disagreement.causes] == [(3, 5)]


def test_a_case_that_only_one_version_refuses_is_a_difference():
    old, new = flat([("inf", 1), (1e-9, 1)], prior=0.2), flat([("inf", 1), (0, 1)], prior=0.2)
    found = oddsmith.diff(loaded(old), loaded(new))
    assert (found.witness, found.disagreement.decisions) == (
        {"e0": "yes", "e1": "yes"},
        ("yes", None),
    )


@pytest.mark.parametrize(
    ("name", "keys"), [("pain", {"values": ["none", "mild", "bad"]}), ("age", {"range": [0, 99]})]
)
def test_the_answers_that_an_item_could_have_bear_on_its_total(name, keys):
    document = {
        "evidence": {
            "pain": {"values": ["mild", "bad"]},
            "age": {"type": "number", "range": [70, 99]},
            "s": {"points": {"pain = mild": 1, "pain = bad": 2, "age >= 65": 1, "age >= 75": 1}},
        },
        "hypotheses": {"h": {"prior": 0.2}},
        "rules": [{"if": "s >= 2", "then": "h", "ls": 9}],
    }
    new = copy.deepcopy(document)
    new["evidence"][name] |= keys
    found = oddsmith.diff(loaded(document), loaded(new))
    assert differ(loaded(document), loaded(new), found.witness)
    assert [cause.change.subject for cause in found.disagreement.causes] == [name]


def test_a_total_that_becomes_a_plain_number_can_be_given_what_no_items_make(monkeypatch):
    """Items of 3 and 1 never make 2, which is the only total that decides yes."""
    old = score([3, 1], edge=2.5)
    old["rules"][0]["lr"] = {"below 1.5": 0.5, "below 2.5": 9, "otherwise": 0.5}
    new = copy.deepcopy(old)
    new["evidence"]["total"], new["rules"][0]["lr"]["below 2.5"] = {"type": "number"}, 0.5
    keep_to(monkeypatch, "branching")
    found = oddsmith.diff(loaded(old), loaded(new))
    assert (found.same_decisions, list(found.witness)) == (False, ["total"])
