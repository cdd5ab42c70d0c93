"""Usefulness in degrees, against sums over the joint distribution."""

import math
import random
from itertools import product

import pytest

import oddsmith
from oddsmith.checking.importance import estimate
from tests.checking import brute_force
from tests.checking.bases import checked, diseases, flat, verdicts_of
from tests.networks import loaded, random_answers, random_document, random_network
from tests.reference import case_or_none, completions
from tests.support import run, seeds


def naive_bayes(seed, findings=6):
    """A document, each value's prior and loss of being missed, and the likelihoods."""
    rng = random.Random(seed)
    if seed % 2:
        priors, losses = {"a": 0.5, "b": 0.3, "c": 0.2}, {"a": 1, "b": 2.5, "c": 1}
        goal = {"prior": priors, "losses": losses}
    else:
        priors, losses = {"yes": 0.3, "no": 0.7}, {"yes": 1.2, "no": 0.8}
        goal = {"prior": 0.3, "threshold": 0.4}
    given = [{v: round(rng.uniform(0.05, 0.95), 3) for v in priors} for _ in range(findings)]
    rules = [{"if": f"e{n}", "then": "h", "likelihood": own} for n, own in enumerate(given)]
    document = {"evidence": {r["if"]: {} for r in rules}, "hypotheses": {"h": goal}, "rules": rules}
    return document, priors, losses, given


def joint(priors, given, case):
    chances = [
        [p[v] if yes else 1 - p[v] for p, yes in zip(given, case, strict=True)] for v in priors
    ]
    return {v: priors[v] * math.prod(own) for v, own in zip(priors, chances, strict=True)}


def bayes_risk(priors, losses, given):
    cases = product([True, False], repeat=len(given))
    at_risk = ([losses[v] * p for v, p in joint(priors, given, case).items()] for case in cases)
    return sum(sum(own) - max(own) for own in at_risk)


@pytest.mark.parametrize("seed", seeds(2))
@pytest.mark.parametrize(("source", "within"), [("exact", 1e-9), ("simulated", 0.01)])
def test_the_figures_agree_with_the_joint_distribution(monkeypatch, seed, source, within):
    if source == "simulated":
        monkeypatch.setattr(estimate, "_MOST_LISTED", 0)
    document, priors, losses, given = naive_bayes(seed)
    report, risk = checked(document), bayes_risk(priors, losses, given)
    assert report.estimates.source == source
    assert report.estimates.losses["h"].all_answers == pytest.approx(risk, abs=within)

    def decision(given, case):
        chances = joint(priors, given, case)
        return max(priors, key=lambda value: losses[value] * chances[value])

    changed, asked = [0] * 6, [0] * 6
    for case in product([True, False], repeat=6):
        chance, interview = sum(joint(priors, given, case).values()), {}
        while question := oddsmith.infer(report.kb, interview).next:
            interview[question] = case[int(question[1])]
        for n in range(6):
            without = decision(given[:n] + given[n + 1 :], case[:n] + case[n + 1 :])
            changed[n] += chance * (without != decision(given, case))
            asked[n] += chance * (f"e{n}" in interview)
    for n, item in enumerate(report.usefulness):
        rise = bayes_risk(priors, losses, given[:n] + given[n + 1 :]) - risk
        assert item.importance.loss_rise == pytest.approx(rise, abs=within / 2)
        assert item.importance.share_changed == pytest.approx(changed[n], abs=within)
        assert item.importance.share_asked == pytest.approx(asked[n], abs=8 * within)


def test_what_could_go_is_tried_together():
    """Each of the strong findings could go alone, but not all of them."""
    document, priors, losses, _ = naive_bayes(0, findings=12)
    given = [{"yes": 0.97, "no": 0.03}] * 10 + [{"yes": 0.51, "no": 0.5}] * 2
    for rule, own in zip(document["rules"], given, strict=True):
        rule["likelihood"] = own
    estimates = checked(document).estimates
    kept = [own for n, own in enumerate(given) if f"e{n}" not in estimates.spare]
    assert {"e10", "e11"} < set(estimates.spare)
    assert estimates.spare_cost == len(estimates.spare) < 10
    assert estimates.losses["h"].without_spare == pytest.approx(bayes_risk(priors, losses, kept))


def test_what_the_policy_needs_is_not_offered():
    document = flat([(20, 0.05), *[(1.01, 0.99)] * 3], prior=0.3) | {"interview": {"first": ["e1"]}}
    document["evidence"]["e0"] = {"ask_when": "e2"}
    assert checked(document).estimates.spare == ("e3",)


@pytest.mark.parametrize("seed", seeds(12))
def test_real_cases_are_counted_with_totals_and_tests_of_beliefs(seed):
    kb, rng = random_network(seed, published=True), random.Random(seed)
    rows = [random_answers(rng, kb, share=0.8, totals=True) for _ in range(20)]
    if not (sound := [(row, case) for row in rows if (case := case_or_none(kb, row))]):
        return
    for item in oddsmith.check(kb, cases=rows).usefulness:
        pairs = [(case, case_or_none(kb, {**r, item.evidence: "unknown"})) for r, case in sound]
        changed = sum(a.decision(item.goal) != b.decision(item.goal) for a, b in pairs if b)
        assert item.cases.changed == changed


def test_the_table_leads_with_what_decides_most(tmp_path):
    (path := tmp_path / "kb.yaml").write_text(
        oddsmith.dumps(loaded(flat([(1.5, 0.9), (9, 0.1)], 0.3)))
    )
    text = run("check", path).stdout
    assert (
        text.index("e1 decides most")
        < text.index("  e1 ", text.index("Question"))
        < text.index("  e0 ", text.index("Question"))
    )
    assert "exact sums" in text


@pytest.mark.usefixtures("verdicts_only")
def test_twins_are_named_among_many_values():
    values = checked(diseases(60, 40, each=4)).goal_values["disease"]
    assert values.alike == (("d7", "twin"),)
    assert {"d7", "twin"} in [{never.value, never.behind} for never in values.never_decided]


def test_twins_are_found_when_each_has_a_rule_of_its_own():
    rules = [{"if": "e", "then": f"h = {value}", "ls": 9, "ln": 0.5} for value in "ab"]
    goal = {"prior": {"a": 0.3, "b": 0.2, "c": 0.5}}
    values = checked(
        {"evidence": {"e": {}}, "hypotheses": {"h": goal}, "rules": rules}
    ).goal_values["h"]
    assert values.alike == (("a", "b"),)
    assert [(never.value, never.behind) for never in values.never_decided] == [("b", "a")]


def test_the_most_confused_pair_has_its_exact_share():
    document, priors, losses, given = naive_bayes(1)
    mistakes = {}
    for case in product([True, False], repeat=6):
        chances = joint(priors, given, case)
        made = max(priors, key=lambda value: losses[value] * chances[value])
        for value in priors.keys() - {made}:
            pair = tuple(sorted((made, value)))
            mistakes[pair] = mistakes.get(pair, 0) + chances[value]
    worst, found = max(mistakes, key=mistakes.get), checked(document).goal_values["h"].confused[0]
    assert found.values == worst
    assert found.share == pytest.approx(mistakes[worst] / sum(map(priors.get, worst)))


@pytest.mark.usefixtures("verdicts_only")
def test_never_is_claimed_exactly_where_no_case_decides_it():
    claims, rng = 0, random.Random(0)
    for seed in seeds(80):
        kb = random_network(seed, questions=3, published=bool(seed % 2))
        if not any(goal.exclusive for goal in kb.goals.values()):
            continue
        sure = list(filter(None, (case_or_none(kb, answers) for answers in completions(kb, {}))))
        unsure = list(filter(None, (case_or_none(kb, random_answers(rng, kb)) for _ in range(9))))
        for goal, values in oddsmith.check(kb).goal_values.items():
            never = set(kb.goals[goal].values) - {case.decision(goal) for case in sure}
            assert {own.value for own in values.never_decided} == never, seed
            always = {own.value for own in values.never_decided if not own.unsure_may_matter}
            assert always.isdisjoint(case.decision(goal) for case in unsure), seed
            claims += len(never)
    assert claims > 5


@pytest.mark.parametrize("seed", seeds(10))
def test_a_verdict_is_marked_where_an_end_of_an_interval_overturns_it(monkeypatch, seed):
    monkeypatch.setattr(estimate, "interviews", lambda *_: None)
    document = random_document(seed, questions=3, certain=False)
    places = [(rule, "ls", 0.1, 20) for rule in document["rules"] if "ls" in rule][:1]
    places += [(h, "prior", 0.05, 0.9) for h in document["hypotheses"].values()][-1:]
    places = [place for place in places if isinstance(place[0][place[1]], str)]
    now, expected = brute_force.verdicts(loaded(document)), set()
    for entry, key, *ends in places:
        centre = entry[key]
        for end in ends:
            entry[key] = end
            others = brute_force.verdicts(loaded(document)).items() - now.items()
            expected |= {(pair, end, verdict) for pair, verdict in others}
        entry[key] = f"{centre} (0.1 to 20)" if key == "ls" else f"{centre} (0.05 to 0.9)"
    report = checked(document)
    assert verdicts_of(report) == now
    marks = {
        ((u.evidence, u.goal), e.value, e.verdict)
        for u in report.usefulness
        for e in u.other_verdicts
    }
    assert marks == expected


def test_the_interval_that_reaches_past_the_threshold_is_the_study_to_do():
    report = checked(flat([("1.2 (1.1 to 1.3)", 0.9), ("6 (2 to 18)", 0.5)], prior=0.2))
    first, second = report.intervals
    # e1 is present in 0.2 x 6/11 + 0.8 x 1/11 of the cases, and at an LS of 2 none is a yes.
    assert (first.parameter, first.share_changed) == ("LS of e1", pytest.approx(2 / 11))
    # Their odds are then 0.6 with e0, which 40% and a third of the two classes have, or else 0.45.
    with_e0, without = (1.2 * 0.4 + 0.8 / 3) / 11, (1.2 * 0.6 + 1.6 / 3) / 11
    assert first.loss_at_stake == pytest.approx((with_e0 * 0.4 / 1.6 + without * 0.55 / 1.45) / 2)
    assert (second.loss_at_stake, second.share_changed) == (0, 0)
    assert [(end.value, end.verdict) for end in report.usefulness[1].other_verdicts] == [
        (2, "useless")
    ]


def test_a_gate_and_another_goal_may_test_what_a_goals_own_part_does_not():
    report = checked("""
        evidence:
          age: {type: number}
          sign: {ask_when: points >= 1}
          points: {points: {age > 30: 1}}
        hypotheses: {h: {prior: 20%}, other: {prior: 50%}}
        rules:
          - {if: age > 60, then: h, ls: 3 (1.5 to 3.5)}
          - {if: sign, then: h, ls: 2, ln: 0.5}
          - {if: age > 61, then: other, ls: 3}
    """)
    assert [(end.value, end.verdict) for end in report.usefulness[1].other_verdicts] == [
        (1.5, "useless")
    ]


def test_a_goal_with_no_rules_keeps_its_likeliest_value():
    values = checked("hypotheses: {h: {prior: {a: 0.2, b: 0.5, c: 0.3}}}").goal_values["h"]
    assert [(n.value, n.behind) for n in values.never_decided] == [("a", "c"), ("c", "b")]


def test_answers_never_seem_to_raise_the_loss():
    """Under a group, the beliefs of the cases do not average out to the prior."""
    document = flat([(3, 0.7)] * 4, prior=0.1)
    for rule in document["rules"]:
        rule["group"] = "signs"
    estimates = oddsmith.check(loaded(document)).estimates
    assert estimates.is_off_prior
    (loss,) = estimates.losses.values()
    assert loss.all_answers == pytest.approx(loss.no_answers)


def test_a_guide_with_repairs_leads_with_what_its_interviews_cost_and_fix(tmp_path):
    (path := tmp_path / "kb.yaml").write_text("""
        interview: {budget: 10}
        evidence: {restart: {cost: 2}, reseat: {cost: 4}, swap: {cost: 40}}
        hypotheses: {cause: {prior: {hung: 60%, loose: 30%, dead: 10%}}}
        rules:
          - {if: restart, then: cause, fixes: {hung: 50%}}
          - {if: reseat, then: cause, fixes: {loose: 50%}}
          - {if: swap, then: cause, fixes: {dead: 90%}}
    """)
    text = " ".join(run("check", path).stdout.split())
    # A restart fixes 30%. The other 70% are reseated at a cost of 4, which fixes 15% more.
    said = "puts 1.7 of the questions, at a cost of 4.8, and 45% end with the fault fixed."
    assert text.index(f"{said} None of them tried swap.") < text.index("decides most")


def test_figures_that_rest_on_a_guess_say_so_first_until_cases_are_given(tmp_path):
    (path := tmp_path / "kb.yaml").write_text("""
        evidence:
          {plain: {}, joined: {}, stated: {prior: 30%}, item: {}, total: {points: {item: 1}},
           two: {values: [a, b]}, three: {values: [a, b, c]}, given: {values: [a, b, c]}}
        hypotheses: {h: {prior: 30%}}
        rules:
          - {if: plain, then: h, ls: 3, ln: 0.5}
          - {if: joined and stated, then: h, ls: 3, ln: 0.5}
          - {if: total >= 1, then: h, ls: 3, ln: 0.5}
          - {if: two, then: h, lr: {a: 3, b: 0.5}}
          - {if: three, then: h, lr: {a: 3, b: 1.1, c: 0.5}}
          - if: given
            then: h
            likelihood: {a: {yes: 0.6, no: 0.1}, b: {yes: 0.3, no: 0.2}, c: {yes: 0.1, no: 0.7}}
    """)
    assert oddsmith.check(path).estimates.guessed == ("joined", "item", "three")
    text = run("check", path).stdout
    assert text.index("rest on a guess") < text.index("decides most")
    (cases := tmp_path / "cases.csv").write_text("plain,joined\nyes,no\nno,no\n")
    assert "guess" not in run("check", path, "--cases", cases).stdout
