"""`learn --base` on what interviews gather: some of the answers, and only some of the outcomes."""

import math
import warnings
from itertools import product

import pytest

import oddsmith
from tests.support import run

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


def calls(has_outcome):
    """Every way that an interview under the guess can go, with its true share of 100,000 calls."""
    yes = {"light": TRUTH[3:6], "restart": (TRUTH[6], 0, 0), "reseat": (0, TRUTH[7], 0)}

    def ends(place, answers, count):
        result = oddsmith.infer(GUESS, answers)
        if result.next is None:
            cause = CAUSES[place] if has_outcome(result.stopped) else None
            yield dict.fromkeys(yes) | answers | {"cause": cause, "n": count}
            return
        chance = yes[result.next][place]
        for answer, share in (("yes", chance), ("no", 1 - chance)):
            if share:
                yield from ends(place, answers | {result.next: answer}, count * share)

    return [call for place in range(3) for call in ends(place, {}, 100_000 * TRUTH[place])]


def updated(has_outcome):
    kb = oddsmith.learn(calls(has_outcome), "cause", base=GUESS, trust=10, weight_column="n")
    light, restart, reseat = (rule.weights.given for rule in kb.rules)
    return (*kb.hypotheses["cause"].priors, *light, restart[0], reseat[1])


@pytest.mark.parametrize("noted", [("fixed", "unfixed"), ("unfixed",)])
def test_the_truth_is_found_whichever_questions_were_put_and_whichever_causes_noted(noted):
    assert updated(noted.__contains__) == pytest.approx(TRUTH, abs=0.005)


def test_noting_the_cause_only_after_a_fix_does_not_make_repairs_look_sure():
    """These calls cannot tell a failed repair from a broken router, but they do fix the share
    of all calls that each repair mends.
    """
    hung, cable, *_, restart, reseat = updated("fixed".__eq__)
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
    assert "too narrow" in warned(calls("fixed".__eq__), "cause", **keywords)
    assert "too narrow" not in warned(calls(bool), "cause", **keywords)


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


def test_a_log_that_a_base_may_have_learned_from_already_gets_a_warning(tmp_path):
    old, new, log = tmp_path / "old.yaml", tmp_path / "new.yaml", tmp_path / "calls.jsonl"
    old.write_text(oddsmith.dumps(GUESS))

    def take_call(kb):
        run("consult", kb, "light=yes", "restart=yes", "--log", log, input="\nhung\n")

    def learn(kb, *flags):
        return run("learn", log, "--target", "cause", "--base", kb, "--trust", 20, *flags)

    take_call(old)
    take_call(old)
    first = learn(old, "-o", new)
    assert "count as 20 cases, and this adds 2 cases" in first.stdout
    assert "twice" not in first.stderr
    assert "rows 1 and 2: logged before this version" in learn(new).stderr
    log.write_text(log.read_text().replace('"log_time": "2', '"log_time": "1'))
    take_call(new)
    assert "rows 1 and 2: logged before this version" in learn(new).stderr
    assert "twice" not in learn(old).stderr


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
