import csv
import math
import random
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

import oddsmith
from oddsmith.checking.search import strategy
from oddsmith.checking.search.subset_sum import components
from oddsmith.formats.loading import bundled
from tests.checking import brute_force
from tests.checking.bases import (
    chain,
    checked,
    codes_of,
    flat,
    lattice,
    many_goals,
    verdicts_of,
    weak,
)
from tests.networks import flat_document, random_answers, random_network
from tests.reference import Case, case_or_none
from tests.support import data_file, seeds

pytestmark = pytest.mark.usefixtures("verdicts_only")

SEARCHES = ["sums", "sums over bounded parts", "branching", "all but enumeration"]


def keep_to(patch, name):
    """Small networks are enumerated, so the other searches have to be forced on them."""
    patch.setattr(strategy, "enumeration_cost", lambda space: math.inf)
    if name != "all but enumeration":
        patch.setattr(strategy.HillClimber, "search", lambda *_: None)
    if name == "sums over bounded parts":
        patch.setattr(components, "_MOST_CASES", 5)
    if name == "branching":
        patch.setattr(strategy, "search_sums", lambda *_: None)
        patch.setattr(strategy, "record_movement", lambda *_: None)


def assert_witnessed(kb, item):
    """The two cases differ in this answer and in their decisions, and no answer can be spared."""
    one, other = item.witness
    assert one.keys() == other.keys()
    assert [name for name in one if one[name] != other[name]] == [item.evidence]
    assert Case(kb, one).decision(item.goal) != Case(kb, other).decision(item.goal)
    for spared in one.keys() - {item.evidence}:
        cases = [case_or_none(kb, {**case, spared: "unknown"}) for case in item.witness]
        assert len({case.decision(item.goal) for case in cases if case}) < 2


@pytest.mark.parametrize("threshold", [Fraction(1, 2), Fraction(1, 5)])
def test_decisive_means_that_the_expected_error_falls(threshold):
    def least_loss(true, false):
        return min(true * (1 - threshold), false * threshold) * 2

    chances = [Fraction(n, 20) for n in (0, 1, 4, 5, 8, 10, 12, 15, 16, 19, 20)]
    pairs = [(a, b) for a, b in product(chances, repeat=2) if a != b or 0 < a < 1]
    ties = 0
    for prior in map(Fraction, ("1/10", "1/5", "1/4", "1/2", "2/3", "4/5")):
        document = flat(pairs, str(prior), threshold=str(threshold))
        document["rules"] = [
            {"if": f"e{n}", "then": "h", "likelihood": {"yes": str(a), "no": str(b)}}
            for n, (a, b) in enumerate(pairs)
        ]
        before = least_loss(prior, 1 - prior)
        for (a, b), item in zip(pairs, checked(document).usefulness, strict=True):
            sides = [(prior * a, (1 - prior) * b), (prior * (1 - a), (1 - prior) * (1 - b))]
            after = sum(least_loss(*side) for side in sides)
            ties += any(true and true / (true + false) == threshold for true, false in sides)
            assert (item.verdict == "decisive") == (after < before), (prior, a, b)
            assert item.worth.loss_before == pytest.approx(before)
            assert item.worth.loss_after == pytest.approx(after)
            if (bar := item.worth.information_threshold) is not None:
                assert item.worth.information_gain <= bar + 1e-12 or item.verdict == "decisive"
    assert ties > 20


def test_every_verdict_equals_brute_force(monkeypatch):
    seen = Counter()
    for seed in seeds(200):
        kb = random_network(seed, questions=3)
        expected = brute_force.verdicts(kb)
        seen.update(expected.values())
        assert verdicts_of(oddsmith.check(kb)) == expected, seed
        if seed < 60:
            with monkeypatch.context() as patch:
                keep_to(patch, SEARCHES[seed % len(SEARCHES)])
                assert verdicts_of(oddsmith.check(kb)) == expected, seed
    assert min(seen[v] for v in ("decisive", "supporting", "useless", "irrelevant")) > 30


@pytest.mark.parametrize("name", SEARCHES)
def test_each_search_agrees_with_trying_every_case(monkeypatch, name):
    for seed in range(SEARCHES.index(name), 80, len(SEARCHES)):
        kb = random_network(seed, questions=6)
        with monkeypatch.context() as patch:
            patch.setattr(strategy, "_SMALL", math.inf)
            expected = verdicts_of(oddsmith.check(kb))
        with monkeypatch.context() as patch:
            keep_to(patch, name)
            report = oddsmith.check(kb)
        assert verdicts_of(report) == expected, seed
        for item in report.usefulness:
            assert (item.witness is not None) == (item.verdict == "supporting")
            if item.witness:
                assert_witnessed(kb, item)


def test_unsure_answers_matter_only_where_the_verdict_allows_it():
    rng, tried = random.Random(0), 0
    for seed in seeds(45):
        kb = random_network(seed)
        for item in oddsmith.check(kb).usefulness:
            if item.verdict != "useless" or item.unsure_may_matter:
                continue
            tried += 1
            answers = [end.answer for end in item.alone]
            for others in (random_answers(rng, kb) for _ in range(4)):
                cases = (case_or_none(kb, {**others, item.evidence: a}) for a in answers)
                assert len({case.decision(item.goal) for case in cases if case}) < 2, seed
    assert tried > 10


def test_the_message_says_when_unsure_answers_could_matter():
    document = lattice(4)
    assert "unsure answers" in checked(document).problems[0].message
    kb = checked(document).kb
    decisions = {Case(kb, {"e0": "certainty 2.5", "e3": a}).decision("h") for a in ("yes", "no")}
    assert decisions == {"yes", "no"}

    document = flat([(1.05, 0.95)] * 2, prior=0.3)
    document["evidence"]["test"] = {"values": ["high", "low"]}
    document["rules"].append({"if": "test", "then": "h", "lr": {"high": 50, "low": 0.1}})
    report = checked(document)
    assert codes_of(report) == ["useless-evidence"] * 2
    assert "unsure" not in report.problems[0].message


def test_useless_alone_is_not_useless_together():
    report = checked(flat([(3.5, 0.375)] * 2, prior=0.8))
    assert [item.verdict for item in report.usefulness] == ["supporting"] * 2
    assert report.usefulness[0].witness == [{"e1": "no", "e0": "yes"}, {"e1": "no", "e0": "no"}]
    assert codes_of(report) == ["supporting-evidence"]
    assert "e0 and e1" in report.problems[0].message
    assert "in combination" in report.problems[0].message


def test_the_published_chest_pain_findings_decide_only_together():
    with data_file("published/chest_pain.csv").open() as file:
        ratios = [(row["ls"], row["ln"]) for row in csv.DictReader(file)]
    report = checked(flat(ratios, prior=0.1))
    assert Counter(verdicts_of(report).values()) == {"supporting": 34}
    assert codes_of(report).count("supporting-evidence") == 1


def test_a_contradiction_is_no_witness():
    """Only when `veto` is yes could `slight` matter, and that contradicts what brings it near."""
    text = """
        evidence: {near: {}, veto: {}, slight: {}}
        hypotheses: {h: {prior: 0.2}, other: {prior: 0.5}}
        rules:
          - {if: near and veto, then: h, ls: 3.9}
          - {if: slight, then: h, ls: 1.1}
          - {if: near, then: other, ls: inf}
          - {if: veto, then: other, ls: %s}
    """
    assert verdicts_of(checked(text % "0.1"))["slight", "h"] == "supporting"
    assert verdicts_of(checked(text % "0"))["slight", "h"] == "useless"


@pytest.mark.parametrize("name", bundled())
def test_a_bundled_file_has_no_error_and_leaves_nothing_undecided(name):
    report = oddsmith.check(name)
    assert report.passes()
    assert report.usefulness
    assert "undecided" not in verdicts_of(report).values()


@pytest.mark.parametrize("document", [flat_document(0, 200), weak(200)], ids=["strong", "weak"])
def test_a_flat_base_of_200_leaves_nothing_undecided(document):
    report = checked(document)
    assert set(verdicts_of(report).values()) <= {"decisive", "supporting"}
    witnessed = [item for item in report.usefulness if item.witness]
    assert max(len(item.witness[0]) for item in witnessed) < 20
    one, other = (Case(report.kb, case).decision("h") for case in witnessed[-1].witness)
    assert one != other
    assert checked(document).to_dict() == report.to_dict()


def test_weights_on_a_lattice_are_proven_to_miss_the_window():
    assert Counter(verdicts_of(checked(lattice(200))).values()) == {"decisive": 198, "useless": 2}


def test_a_narrow_window_is_found_among_round_weights():
    ratios = [(2, 0.5), (3, "1/3"), (5, 0.2), (10, 0.1)] * 50 + [(1.0001, 0.9999)]
    report = checked(flat(ratios, prior=0.13))
    assert {Case(report.kb, c).decision("h") for c in report.usefulness[-1].witness} == {
        "yes",
        "no",
    }


def test_many_goals_share_the_search():
    verdicts = verdicts_of(checked(many_goals(90, findings=40, each=4)))
    assert len(verdicts) == 360
    assert "undecided" not in verdicts.values()


def test_a_chain_deeper_than_the_stack():
    verdicts = verdicts_of(checked(chain(1100)))
    assert verdicts == {("strong", "h1099"): "decisive", ("slight", "h1099"): "supporting"}


def test_a_search_cut_short_is_undecided_and_names_the_flag():
    report = checked(weak(30), effort=1e-9)
    assert set(verdicts_of(report).values()) == {"undecided"}
    assert codes_of(report) == ["undecided-evidence"]
    assert "--effort" in report.problems[0].help


@pytest.mark.parametrize("effort", [0.0003, 0.001, 0.003])
def test_a_search_cut_short_claims_nothing_false(effort):
    for seed in range(6):
        kb = random_network(seed, questions=9)
        expected = verdicts_of(oddsmith.check(kb))
        for pair, verdict in verdicts_of(oddsmith.check(kb, effort=effort)).items():
            weaker = "useless" if expected[pair] == "irrelevant" else None
            assert verdict in (expected[pair], weaker, "undecided"), seed


@pytest.mark.parametrize("effort", [0, -1, math.nan, math.inf, "10"])
def test_effort_must_be_a_positive_number(effort):
    with pytest.raises(oddsmith.OddsmithError, match="effort"):
        oddsmith.check("useless_evidence", effort=effort)


def test_rounding_does_not_make_an_independent_finding_relevant():
    document = weak(30, prior=0.3)
    document["rules"][0] = {"if": "e0", "then": "h", "sensitivity": 0.8, "specificity": 0.2}
    assert verdicts_of(checked(document, effort=1e-9))["e0", "h"] == "irrelevant"
