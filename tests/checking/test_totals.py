"""Verdicts where there are totals of points and tests of beliefs."""

import math
import random
from collections import Counter

import pytest

import oddsmith
from oddsmith.checking.search import strategy, totals
from tests.checking import brute_force
from tests.checking.bases import checked, codes_of, score, verdicts_of
from tests.checking.test_verdicts import SEARCHES, assert_witnessed, keep_to
from tests.networks import loaded, random_network
from tests.reference import Case
from tests.support import run, seeds

pytestmark = pytest.mark.usefixtures("verdicts_only")


def test_every_verdict_equals_brute_force(monkeypatch):
    seen = Counter()
    for seed in seeds(36):
        kb = random_network(seed, questions=3, published=True)
        expected = brute_force.verdicts(kb)
        seen.update(expected.values())
        assert verdicts_of(oddsmith.check(kb)) == expected, seed
        with monkeypatch.context() as patch:
            keep_to(patch, SEARCHES[seed % len(SEARCHES)])
            assert verdicts_of(oddsmith.check(kb)) == expected, seed
    assert min(seen[v] for v in ("decisive", "supporting", "useless", "irrelevant")) > 2


def random_scores(seed):
    """One or two totals of seven items, which other rules and contexts may use too."""
    rng = random.Random(seed)
    tests = [rng.choice([f"e{n}", f"e{n}", f"not e{n}"]) for n in range(5)]
    tests += ["e3 and e4", "age > 60", "age > 75", "colour = red"]
    evidence = {f"e{n}": {} for n in range(5)}
    evidence |= {"age": {"type": "number"}, "colour": {"values": ["red", "blue"]}}
    rules = [{"if": "e0", "then": "h", "ls": 2, "ln": 0.8}] * (rng.random() < 0.4)
    if rng.random() < 0.2:
        evidence["e1"] = {"when": "e2"}
    for name in ["t", "u"][: rng.randint(1, 2)]:
        items = rng.sample(tests, rng.randint(6, 9))
        evidence[name] = {"points": {t: rng.choice([1, 1, 2, 3, 0.1, 0.5, -1]) for t in items}}
        low, high = rng.choice([1, 1.5, 2]), rng.choice([3, 4, 4.1])
        ratios = [rng.choice([0.2, 0.5, 1, 2, 5]) for _ in range(3)]
        table = dict(zip([f"below {low}", f"up to {high}", "otherwise"], ratios, strict=True))
        test = {"if": f"{name} {rng.choice(['>=', '>', '='])} {high}", "ls": 3, "ln": ratios[0]}
        rules.append({"then": "h", **rng.choice([{"if": name, "lr": table}, test])})
    return loaded({"evidence": evidence, "hypotheses": {"h": {"prior": 0.3}}, "rules": rules})


@pytest.mark.parametrize("search", ["enumeration", "sums"])
def test_a_few_cases_stand_for_every_way_to_answer_the_items(monkeypatch, search):
    seen = Counter()
    for seed in seeds(10):
        with monkeypatch.context() as patch:
            patch.setattr(strategy, "_SMALL", math.inf)
            patch.setattr(totals, "_FEW_CASES", math.inf)
            expected = verdicts_of(oddsmith.check(random_scores(seed)))
            patch.setattr(totals, "_FEW_CASES", 0)
            if search == "sums":
                keep_to(patch, search)
            report = oddsmith.check(random_scores(seed))
        seen.update(expected.values())
        assert verdicts_of(report) == expected, seed
    assert seen["supporting"] > 10
    assert seen["useless"] + seen["irrelevant"] > 1


def test_a_total_of_30_items_is_proven_without_trying_every_case():
    """Whole points never come within the last item's 0.25 of 40.5."""
    report = checked(score([1 + n % 3 for n in range(29)] + [0.25], edge=40.5))
    assert Counter(verdicts_of(report).values()) == {"supporting": 29, "irrelevant": 1}
    assert codes_of(report) == ["irrelevant-evidence"]
    assert_witnessed(report.kb, report.usefulness[0])


def test_a_total_of_unlike_points_still_gets_its_witnesses(monkeypatch):
    monkeypatch.setattr(totals, "_MOST_SUMS", 0)
    rng = random.Random(0)
    points = [round(rng.uniform(-1, 3), 4) for _ in range(30)]
    report = checked(score(points, edge=0.9 * sum(p for p in points if p > 0)))
    assert set(verdicts_of(report).values()) == {"supporting"}
    assert len({Case(report.kb, c).decision("h") for c in report.usefulness[0].witness}) == 2


def test_a_rule_that_fires_with_no_answers_moves_the_start():
    report = checked("""
        evidence: {sign: {}, weak: {}}
        hypotheses: {first: {prior: 10%}, h: {prior: 20%}}
        rules:
          - {if: sign, then: first, ls: 20}
          - {if: belief(first) < 50%, then: h, ls: 8}
          - {if: weak, then: h, ls: 1.5, ln: 0.8}
    """)
    assert report.goal_ranges["h"].prior == pytest.approx(2 / 3)
    assert verdicts_of(report) == {("sign", "h"): "decisive", ("weak", "h"): "useless"}
    # With no answers the odds are multiplied by 8, and with weak by 12 or 6.4.
    assert report.usefulness[1].decisive_priors == (pytest.approx((1 / 13, 1 / 7.4)),)


def test_a_total_is_explained_by_its_items():
    result = run("check", "pulmonary_embolism", "--evidence", "wells")
    assert "haemoptysis" in result.stdout
    assert "decides most" not in result.stdout
    assert "d_dimer " not in result.stdout.partition("Question")[2]
