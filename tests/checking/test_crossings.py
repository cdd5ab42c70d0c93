"""Small bases that mix totals, gates, repairs, budgets, groups and intervals, against brute force.

What an interview can put is found by walking every path through the planner.
"""

import copy
import json
import random
import re
from collections import Counter
from functools import cache

import pytest

import oddsmith
from oddsmith.checking.importance import estimate
from tests.checking import brute_force
from tests.checking.bases import checked, codes_of, verdicts_of
from tests.checking.test_verdicts import assert_witnessed
from tests.comparing.edits import edited
from tests.comparing.test_decisions import differ, shortest_by_brute_force
from tests.networks import CAUSES, _belief_test, _test, loaded, random_document
from tests.reference import case_or_none, completions, sure_answers
from tests.support import run, seeds

BASES = 16


@pytest.fixture(autouse=True)
def no_replays(monkeypatch):
    monkeypatch.setattr(estimate, "interviews", lambda *_: None)


def crossed(seed):
    rng, has_repairs = random.Random(seed), seed % 3 == 0
    document = random_document(seed, 2 if has_repairs else 3, certain=False, published=True)
    evidence, hypotheses, rules = document.values()

    def test():
        name = rng.choice([*evidence, *hypotheses])
        if name in hypotheses:
            return _belief_test(rng, name, hypotheses[name])
        is_number = {"range", "points"} & evidence[name].keys()
        kind = "number" if is_number else "choice" if "values" in evidence[name] else "yes/no"
        return _test(rng, name, kind)

    if has_repairs:
        chances = {cause: rng.choice([0.3, 0.5]) for cause in CAUSES}
        rules.append({"if": test(), "then": "cause", "likelihood": chances})
        hypotheses["cause"] = {"prior": dict(zip(CAUSES, [0.8, 0.15, 0.05], strict=True))}
        for name in ("restart", "swap"):
            evidence[name] = {"cost": rng.choice([1, 3])}
            fixes = {cause: rng.choice([0.5, 0.5, 1]) for cause in rng.sample(CAUSES, 2)}
            rules.append({"if": name, "then": "cause", "fixes": fixes})
    elif rng.random() < 0.4:
        evidence["consent"] = {}
    asked = [name for name, entry in evidence.items() if "points" not in entry]
    for name in rng.sample(asked, rng.randint(1, 2)):
        evidence[name]["ask_when"] = " and ".join(test() for _ in range(rng.choice([1, 1, 2])))
    policy = {"first": rng.sample(asked, rng.randint(1, 3)), "budget": rng.choice([2, 4, 7])}
    document["interview"] = {key: own for key, own in policy.items() if rng.random() < 0.5}
    return document


@cache
def sound_cases(seed):
    kb = loaded(crossed(seed))
    cases = ((answers, case_or_none(kb, answers)) for answers in completions(kb, {}))
    return kb, [(answers, case) for answers, case in cases if case]


def ever_put(kb, answers):
    try:
        question = oddsmith.infer(kb, answers).next
    except oddsmith.ContradictionError:
        return set()
    options = sure_answers(kb, question) if question else ()
    paths = (ever_put(kb, answers | {question: answer}) for answer in options)
    return {question}.union(*paths) - {None}


def interview_needs(kb, cases):
    """Those put first, repairs, and those whose answer alone can move a gate or the cause."""

    def bearing(case, name):
        gates = [q.ask_when for q in kb.questions.values() if q.ask_when and q.name != name]
        cause = tuple(case.belief(kb.fault)) if kb.fault else ()
        return cause, *(case.certainty(gate) > 0 for gate in gates)

    needed = {*kb.interview.first, *kb.repairs}
    for name in kb.questions.keys() - kb.totals.keys():
        seen = {}
        for answers, case in cases:
            others = tuple(answer for other, answer in answers.items() if other != name)
            seen.setdefault(others, set()).add(bearing(case, name))
        if any(len(own) > 1 for own in seen.values()):
            needed.add(name)
    return needed


def test_verdicts_and_witnesses_equal_brute_force_and_nothing_needed_is_offered_up():
    seen = Counter()
    for seed in seeds(BASES):
        kb, cases = sound_cases(seed)
        report, needed = oddsmith.check(kb), interview_needs(kb, cases)
        assert verdicts_of(report) == brute_force.verdicts(kb), seed
        for item in (item for item in report.usefulness if item.witness):
            assert_witnessed(kb, item)
        assert needed.isdisjoint(report.estimates.spare if report.estimates else ()), seed
        assert needed <= report.interview_needs.keys(), seed
        for problem in report.problems:
            words = problem.message.split()
            if problem.code in ("useless-evidence", "irrelevant-evidence") and words[0] in needed:
                assert "keep it" in problem.help, seed
                seen["kept"] += 1
            if problem.code == "unused-evidence" and words[-1] in needed:
                assert "remove" not in problem.help, seed
    assert seen["kept"]


def test_what_can_never_happen_never_does():
    seen = Counter()
    for seed in seeds(BASES):
        kb, cases = sound_cases(seed)
        problems = oddsmith.check(kb).problems
        shut = {p.message.split()[0]: p.code for p in problems if "can never be put" in p.message}
        seen.update(shut.values())
        assert not shut or ever_put(kb, {}).isdisjoint(shut), seed
        for problem in problems:
            if silent := re.match(r"rule (\d+) can never fire.* never (\w+)$", problem.message):
                condition = kb.rules[int(silent[1]) - 1].condition
                sign = 1 if silent[2] == "true" else -1
                assert all(sign * case.certainty(condition) <= 0 for _, case in cases), seed
    assert seen.keys() == {"closed-gate", "over-budget"}


def test_the_advice_works():
    seen = Counter()
    for seed in seeds(BASES):
        report = checked(document := crossed(seed))
        for problem in report.problems:
            if problem.code == "over-budget":
                budget = re.search(r"budget to (\S+)", problem.help)[1]
                mended = document | {"interview": document["interview"] | {"budget": budget}}
                left = [p.message for p in checked(mended).problems if p.code == problem.code]
                assert problem.message.split()[:3] not in [text.split()[:3] for text in left], seed
                seen["budget"] += 1
            elif threshold := re.match(r"a threshold of (\S+)", problem.help):
                goal = problem.message.split()[3]
                again = checked(document, threshold={goal: threshold[1]})
                assert not again.goal_ranges[goal].is_fixed, seed
                seen["threshold"] += 1
        for item in report.usefulness:
            if item.is_idle and item.decisive_priors and not report.kb.goals[item.goal].exclusive:
                prior = {item.goal: sum(item.decisive_priors[0]) / 2}
                verdict = verdicts_of(checked(document, prior=prior))[item.evidence, item.goal]
                assert verdict == "decisive", seed
                seen["prior"] += 1
    assert seen.keys() == {"budget", "threshold", "prior"}


def test_an_interval_in_a_group_overturns_just_the_verdicts_that_are_marked():
    marks = 0
    for seed in seeds(BASES):
        document = crossed(seed)
        if not (rule := next((r for r in document["rules"] if "group" in r and "ls" in r), None)):
            continue
        now, centre, expected = brute_force.verdicts(loaded(document)), rule["ls"], set()
        for rule["ls"] in (0.1, 20):
            others = brute_force.verdicts(loaded(document)).items() - now.items()
            expected |= {(pair, rule["ls"], verdict) for pair, verdict in others}
        rule["ls"] = f"{centre} (0.1 to 20)"
        found = {
            ((item.evidence, item.goal), other.value, other.verdict)
            for item in checked(document).usefulness
            for other in item.other_verdicts
            if other.value in (0.1, 20)
        }
        assert found == expected, seed
        marks += len(found)
    assert marks


def test_diff_proves_the_same_decisions_just_where_brute_force_finds_them():
    seen = Counter()
    for seed in seeds(BASES):
        document = crossed(seed)
        new = edited(document, seed) if seed % 4 else copy.deepcopy(document)
        new["interview"]["budget"] = 9
        old, new = loaded(document), loaded(new)
        length, found = shortest_by_brute_force(old, new), oddsmith.diff(old, new)
        assert found.same_decisions is (length is None), seed
        assert length is None or (len(found.witness) == length and differ(old, new, found.witness))
        seen[found.same_decisions] += 1
    assert len(seen) == 2


GATED = """
evidence:
  consent: {}
  name_band: {}
  ache: {cost: 2}
  itch: {}
  scan: {cost: 20, ask_when: consent and belief(ill) >= 11%}
hypotheses: {ill: {prior: 10%}}
interview: {first: [name_band]}
rules: [{if: ache, then: ill, ls: 1.5, ln: 0.5}, {if: scan, then: ill, ls: 90, ln: 0.05}]
"""


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ([], "Keep ache in spite of the verdict"),
        (["--evidence", "ache"], "But keep it, as it may open or shut the gate of scan."),
        (["--evidence", "consent"], "But keep it, as it may open or shut the gate of scan."),
        (["--evidence", "name_band"], "But keep it, as the interview puts it first."),
        (["--evidence", "itch"], "so it cannot change a decision"),
    ],
)
def test_a_weak_finding_that_alone_opens_a_gate_is_to_be_kept(tmp_path, flags, words):
    (path := tmp_path / "kb.yaml").write_text(GATED)
    assert "scan" not in ever_put(oddsmith.load(path), {"ache": "unknown"})
    assert words in " ".join(run("check", path, *flags).stdout.split())


def test_a_repair_that_says_nothing_of_the_cause_is_to_be_kept(tmp_path):
    document = {
        "evidence": {"wait": {}, "swap": {}},
        "hypotheses": {"cause": {"prior": {"hung": 0.9, "dead": 0.1}}},
        "rules": [
            {"if": "wait", "then": "cause", "fixes": {"hung": 0.3, "dead": 0.3}},
            {"if": "swap", "then": "cause", "fixes": {"dead": 0.9}},
        ],
    }
    (path := tmp_path / "kb.yaml").write_text(json.dumps(document))
    assert "Keep wait in spite of the verdict" in run("check", path).stdout
    assert "But keep it, as it is a repair." in run("check", path, "--evidence", "wait").stdout


def test_an_observation_that_says_nothing_of_the_cause_is_kept_only_for_a_repair_it_allows():
    report = checked("""
        evidence: {grey: {}, owner: {}, restart: {}, wait: {when: owner}}
        hypotheses: {cause: {prior: {hung: 90%, dead: 10%}}}
        rules:
          - {if: grey, then: cause, likelihood: {hung: 0.5, dead: 0.5}}
          - {if: restart, then: cause, fixes: {hung: 0.9}}
          - {if: wait, then: cause, fixes: {hung: 0.3, dead: 0.3}}
    """)
    helps = {p.message.split()[0]: p.help for p in report.problems}
    assert "keep it" not in helps["grey"]
    assert "keep it" in helps["owner"]


@pytest.mark.parametrize(
    ("first", "budget", "warned"),
    [("male, psa, smear", 4, False), ("male, psa, smear", 3, True), ("psa, weight", 4.5, True)],
)
def test_questions_of_first_that_exclude_each_other_share_the_budget(first, budget, warned):
    report = checked(f"""
        evidence:
          male: {{}}
          psa: {{when: male, cost: 3}}
          smear: {{when: not male, cost: 3}}
          weight: {{cost: {2 if "weight" in first else 0}}}
        hypotheses: {{ill: {{prior: 30%}}}}
        interview: {{first: [{first}], budget: {budget}}}
    """)
    assert ("over-budget" in codes_of(report)) == warned


def test_what_first_waits_for_is_put_ahead_of_the_rest_of_first():
    report = checked("""
        evidence: {male: {cost: 2}, psa: {when: male, cost: 0}, weight: {cost: 3}}
        hypotheses: {ill: {prior: 30%}}
        interview: {first: [psa, weight], budget: 4}
    """)
    assert oddsmith.infer(report.kb, {}).next == "male"
    assert "over-budget" not in codes_of(report)


def test_a_gate_on_a_large_total_and_its_items_is_not_taken_for_closed():
    items = {f"e{n}": 1 for n in range(9)}
    gate = "total >= 5 and not e0 and not e1 and not e2 and not e8"
    evidence = {**{name: {} for name in items}, "total": {"points": items}}
    document = {
        "evidence": evidence | {"scan": {"ask_when": gate}},
        "hypotheses": {"ill": {"prior": 0.3}},
    }
    assert "closed-gate" not in codes_of(checked(document))
