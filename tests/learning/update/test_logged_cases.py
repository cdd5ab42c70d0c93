"""`learn --base` on what interviews gather: some of the answers, and only some of the outcomes."""

import math
import warnings
from itertools import product

import pytest

import oddsmith

DESK = """
interview: {{first: [light]}}
evidence:
  light: Is the light on?
  restart: Restart it. Does it work now?
  reseat: Push the cable in. Does it work now?
hypotheses:
  cause: {{prior: {{hung: {}, cable: {}, broken: {}}}}}
rules:
- {{if: light, then: cause, likelihood: {{hung: {}, cable: {}, broken: {}}}}}
- {{if: restart, then: cause, fixes: {{hung: {}}}}}
- {{if: reseat, then: cause, fixes: {{cable: {}}}}}
"""
GUESS = oddsmith.loads(DESK.format(0.6, 0.3, 0.1, 0.8, 0.3, 0.5, 0.95, 0.9))
TRUTH = (0.3, 0.45, 0.25, 0.9, 0.1, 0.4, 0.6, 0.7)
CAUSES = ("hung", "cable", "broken")


def calls(*noted):
    """Every way that an interview under the guess can go, with its true share of 100,000 calls.

    Only the endings and causes that are `noted` get an outcome.
    """
    yes = {"light": TRUTH[3:6], "restart": (TRUTH[6], 0, 0), "reseat": (0, TRUTH[7], 0)}

    def ends(place, answers, count):
        result = oddsmith.infer(GUESS, answers)
        if result.next is None:
            cause = CAUSES[place] if {result.stopped, CAUSES[place]} & {*noted} else None
            yield dict.fromkeys(yes) | answers | {"cause": cause, "n": count}
            return
        chance = yes[result.next][place]
        for answer, share in (("yes", chance), ("no", 1 - chance)):
            if share:
                yield from ends(place, answers | {result.next: answer}, count * share)

    return [call for place in range(3) for call in ends(place, {}, 100_000 * TRUTH[place])]


def updated(*noted):
    kb = oddsmith.learn(calls(*noted), "cause", base=GUESS, trust=10, weight_column="n")
    light, restart, reseat = (rule.weights.given for rule in kb.rules)
    return (*kb.hypotheses["cause"].priors, *light, restart[0], reseat[1])


@pytest.mark.parametrize("noted", [("fixed", "unfixed"), ("unfixed",)])
def test_the_truth_is_found_whichever_questions_were_put_and_whichever_causes_noted(noted):
    assert updated(*noted) == pytest.approx(TRUTH, abs=0.005)


def test_a_cause_that_alone_is_noted_does_not_take_the_blank_cases_too():
    """Of 10,000 routers 2,000 are broken, and a restart fixes 60% of those that have hung. The
    light is on in 90% of the hung and 10% of the broken, and only the broken are noted.
    """
    old = oddsmith.loads(
        "evidence: {light: Light, restart: Restart}\n"
        "hypotheses: {cause: {prior: {hung: 0.9, broken: 0.1}}}\n"
        "rules:\n- {if: light, then: cause, likelihood: {hung: 0.8, broken: 0.3}}\n"
        "- {if: restart, then: cause, fixes: {hung: 0.9}}"
    )
    kinds = [("yes", None, 4800, 0.9), ("no", None, 3200, 0.9), ("no", "broken", 2000, 0.1)]
    cases = [
        {"light": light, "restart": restart, "cause": cause, "n": n * chance(lit, light)}
        for restart, cause, n, lit in kinds
        for light in (True, False)
    ]
    with pytest.warns(UserWarning, match="of those due to broken, but in 0% of those due to hung"):
        new = oddsmith.learn(cases, "cause", base=old, trust=10, weight_column="n")
    found = new.hypotheses["cause"].priors[1], new.rules[1].weights.given[0]
    assert found == pytest.approx((0.2, 0.6), abs=0.02)


@pytest.mark.parametrize("noted", [("fixed",), ()])
def test_with_no_cause_of_an_unfixed_call_repairs_do_not_look_sure(noted):
    """These calls cannot tell a failed repair from a broken router, but they do fix the share
    of all calls that each repair mends.
    """
    with pytest.warns(UserWarning, match="no case that was left unfixed has a cause"):
        hung, cable, *_, restart, reseat = updated(*noted)
    assert (hung * restart, cable * reseat) == pytest.approx((0.3 * 0.6, 0.45 * 0.7), abs=0.005)


def test_cases_that_agree_with_the_base_move_no_weight_however_they_were_selected():
    """The test is ordered where h is likely, so half of the tested have it, and 5% of all."""
    old = oddsmith.loads(
        "evidence: {test: Positive}\nhypotheses: {h: {prior: 0.05}}\n"
        "rules: [{if: test, then: h, sensitivity: 0.8, specificity: 0.995}]"
    )
    rows = [("yes", "yes", 8), ("no", "yes", 2), ("yes", "no", 0.05), ("no", "no", 9.95)]
    cases = [{"test": a, "h": h, "n": n} for a, h, n in [*rows, (None, "no", 180)]]
    new = oddsmith.learn(cases, "h", base=old, trust=20, weight_column="n")
    assert new.rules[0].weights.numbers == pytest.approx([0.8, 0.995], abs=1e-5)


def warned(cases, target, **keywords):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        oddsmith.learn(cases, target, **keywords)
    return " ".join(str(warning.message) for warning in caught)


def test_intervals_that_rest_on_shared_out_cases_are_said_to_be_narrow():
    keywords = {"base": GUESS, "trust": 10, "weight_column": "n", "intervals": True}
    assert "too narrow" in warned(calls("unfixed"), "cause", **keywords)
    assert "too narrow" not in warned(calls(*CAUSES), "cause", **keywords)


@pytest.mark.parametrize(("followed_up", "is_warned"), [(10, True), (80, False)])
def test_outcomes_that_follow_the_decision_get_a_warning(followed_up, is_warned):
    kb = oddsmith.loads(
        "evidence: {e: Seen}\nhypotheses: {h: {prior: 0.4, cases: 50}}\n"
        "rules: [{if: e, then: h, ls: 4, ln: 0.25}]"
    )
    cases = [{"e": "yes", "h": n % 4 > 0 if n < 90 else None} for n in range(100)]
    cases += [{"e": "no", "h": n % 5 == 0 if n < followed_up else None} for n in range(100)]
    message = "known in 90% of the cases decided as yes, but in 10% of the cases decided as no"
    said = warned(cases, "h", base=kb)
    assert (message in said, "biased" in said) == (is_warned, is_warned)


def logged(month):
    times = (f"2026-{month}-{day}T09:00:00+00:00" for day in (10, 20))
    call = {"light": "yes", "restart": "yes", "reseat": None, "cause": "hung"}
    return [call | {"log_time": time} for time in times]


def test_only_calls_that_a_base_has_learned_from_are_said_to_count_twice():
    text = oddsmith.dumps(GUESS).replace("{prior:", "{cases: 20, prior:")
    march = oddsmith.learn(logged("03"), "cause", base=oddsmith.loads(text))
    april = oddsmith.learn(logged("04"), "cause", base=march)
    assert april.hypotheses["cause"].cases == 24
    reworded = oddsmith.loads(oddsmith.dumps(april).replace("Restart it", "Restart"))
    again = warned(logged("03") + logged("05") + logged("04"), "cause", base=reworded)
    assert "rows 1, 2, 5 and 6: logged in a period" in again
    assert "twice" not in warned(logged("05"), "cause", base=reworded)
    assert "twice" not in warned(logged("03"), "cause", base=oddsmith.loads(f"{text}# Edited\n"))


def test_an_answer_that_no_case_gives_needs_smoothing():
    cases = [{"light": "yes", "cause": cause} for cause in CAUSES]
    with pytest.raises(oddsmith.OddsmithError, match="with --smoothing 0"):
        oddsmith.learn(cases, "cause", base=GUESS, trust=0, smoothing=0)


def test_folds_judge_the_new_prior_and_not_the_old():
    cases, keywords = calls(*CAUSES), {"base": GUESS, "trust": 10, "weight_column": "n"}
    scores = oddsmith.cross_validate(cases, "cause", folds=2, **keywords)
    assert not [warning for warning in scores.warnings if "its prior is" in warning]


def test_an_outcome_may_be_a_title_that_could_mean_nothing_else():
    def learn(titles, *causes):
        text = oddsmith.dumps(GUESS).replace("{prior:", f"{{titles: {{{titles}}}, prior:")
        cases = [{"light": "yes", "restart": "no", "reseat": "no", "cause": c} for c in causes]
        return oddsmith.learn(cases, "cause", base=oddsmith.loads(text), trust=8)

    new = learn("cable: Loose cable, broken: Hung", " loose CABLE", "Hung")
    assert new.hypotheses["cause"].priors == pytest.approx((0.58, 0.34, 0.08))
    with pytest.raises(oddsmith.OddsmithError, match="did you mean 'Loose cable'"):
        learn("cable: Loose cable", "Lose cable")
    with pytest.raises(oddsmith.OddsmithError, match="'Faulty' is not one of"):
        learn("cable: Faulty, broken: FAULTY", "Faulty")


def test_a_total_that_interviews_leave_half_done_gets_a_warning():
    """The second item is put only after a negative sign, so a full score is seen only there."""
    kb = oddsmith.loads(
        "evidence: {sign: Sign, a: A, b: B, score: {ask: Score, points: {a: 1, b: 1}}}\n"
        "hypotheses: {h: {prior: 0.5, cases: 1}}\n"
        "rules:\n- {if: sign, then: h, ls: 4, ln: 0.25}\n"
        "- {if: score, then: h, lr: {below 2: 0.5, otherwise: 2}}"
    )
    chances = {True: (0.8, 0.8, 0.75), False: (0.2, 0.4, 0.5)}
    whole = [
        {"h": h, "sign": sign, "a": a, "b": b, "n": 1e4 * math.prod(map(chance, own, (sign, a, b)))}
        for h, own in chances.items()
        for sign, a, b in product((True, False), repeat=3)
    ]
    logged = [case | {"b": None} if case["sign"] else case for case in whole]
    assert "only some" not in warned(whole, "h", base=kb, weight_column="n")
    assert "only some of the questions in rule 2" in warned(logged, "h", base=kb, weight_column="n")


def chance(of_yes, answer):
    return of_yes if answer else 1 - of_yes
