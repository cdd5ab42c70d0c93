import itertools
import random

import pytest

import oddsmith
from tests.networks import loaded
from tests.planning.test_planner import interviewed
from tests.support import run

ORDERS = ["best", "information", "file"]

PATHWAY = """
    evidence:
      scan: {cost: 5, %s: belief(%s) >= 20%%}
      a:
      b:
      c:
    hypotheses: {likely: {prior: 0.3, goal: no}, ill: {prior: 0.3}}
    rules:
      - {if: scan, then: ill, ls: 500, ln: 0.002}
      - {if: likely, then: ill, ls: 4, ln: 0.25}
      - {if: a, then: likely, ls: 4, ln: 0.4}
      - {if: b, then: likely, ls: 3, ln: 0.5}
      - {if: c, then: likely, ls: 2, ln: 0.6}
"""


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize(("key", "subject"), [("ask_when", "ill"), ("when", "likely")])
def test_a_test_waits_until_no_other_answer_could_shut_it_out(key, subject, order):
    kb, endings = oddsmith.loads(PATHWAY % (key, subject)), set()
    for given in itertools.product(["yes", "no"], repeat=3):
        history = dict(zip("abc", given, strict=True))
        done = interviewed(kb, {**history, "scan": "no"}, order=order)
        asked = list(done.answers)
        assert ("scan" in asked) == (oddsmith.infer(kb, history)[subject].probability >= 0.2)
        if "scan" in asked:
            before = {name: history[name] for name in asked[: asked.index("scan")]}
            worst = dict.fromkeys("abc", "no") | before
            assert oddsmith.infer(kb, worst)[subject].probability >= 0.2
        endings.add(done.result().stopped)
    assert endings == ({"settled", "gated"} if key == "ask_when" else {"settled"})


def test_a_shut_gate_does_not_stop_an_answer_from_counting():
    kb, history = oddsmith.loads(PATHWAY % ("ask_when", "ill")), dict.fromkeys("abc", "no")
    assert oddsmith.infer(kb, history).remaining.gated == ("scan",)
    assert oddsmith.infer(kb, {**history, "scan": "yes"})["ill"].decision == "yes"


def test_a_gate_waits_only_for_questions_that_are_worth_putting():
    text = PATHWAY % ("ask_when", "ill")
    dear = oddsmith.loads(text.replace("a:", "a: {cost: 50}").replace("b:", "b: {cost: 50}"))
    assert oddsmith.infer(dear, {"c": "unknown"}, mistake=100).next == "scan"
    assert oddsmith.infer(dear, {"c": "unknown"}).next in ("a", "b")


@pytest.mark.parametrize("settings", [{}, {"mistake": 100}, {"budget": 3}])
def test_gates_open_one_another(settings):
    kb = oddsmith.loads("""
        evidence: {test: {ask_when: consent}, consent: {ask_when: awake}, awake: }
        hypotheses: {ill: {prior: 0.3}}
        rules: [{if: test, then: ill, ls: 9, ln: 0.1}]
    """)
    everything = dict.fromkeys(["awake", "consent", "test"], "yes")
    assert list(interviewed(kb, everything, **settings).answers) == list(everything)
    for refusal in ("no", "unknown"):
        done = interviewed(kb, {**everything, "consent": refusal}, **settings)
        assert (len(done.answers), done.result().stopped) == (2, "gated")


def test_a_dear_test_waits_for_a_cheaper_one_that_could_shut_its_gate():
    kb = oddsmith.load("pulmonary_embolism")
    case = dict.fromkeys(kb.interview.first, "no") | {"heart_rate": 80}
    done = interviewed(kb, case)
    assert next(iter(n for n in done.answers if n in ("d_dimer", "scan"))) == "d_dimer"


def score(points, edge, total=None, **keys):
    evidence = {f"i{n}": "" for n in range(len(points))}
    evidence |= {
        "adult": "",
        "total": {"points": dict(zip(evidence, points, strict=True)), **(total or {})},
    }
    rules = [{"if": f"total >= {edge}", "then": "h", "ls": 9, "ln": "1/9"}]
    return loaded(
        {"evidence": evidence, "hypotheses": {"h": {"prior": 0.4}}, "rules": rules, **keys}
    )


@pytest.mark.parametrize("settings", [{}, {"order": "information"}, {"mistake": 1000}])
def test_the_items_of_a_long_total_are_put_only_until_its_side_is_known(settings):
    points = [1] * 27 + [5] * 3
    rng, kb = random.Random(0), score(points, 21)
    answers = {f"i{n}": n >= 27 or rng.random() < 0.6 for n in range(30)}
    done = interviewed(kb, answers, **settings)
    asked = [int(name[1:]) for name in done.answers]
    assert set(asked[:3]) == {27, 28, 29}
    scored = list(itertools.accumulate(points[n] * answers[f"i{n}"] for n in asked))
    assert (scored[-2:], done.result().stopped) == ([20, 21], "settled")


def test_a_total_that_is_given_replaces_its_items_and_costs_nothing():
    result = oddsmith.infer(score([1, 1], 1, interview={"first": ["i0"]}), {"total": 2})
    assert (result.stopped, result.cost) == ("settled", 0)


@pytest.mark.parametrize("settings", [{"order": order} for order in ORDERS] + [{"mistake": 500}])
def test_items_wait_for_the_context_of_their_total(settings):
    kb = score([1, 1, 1], 2, total={"when": "adult"})
    assert list(interviewed(kb, {"adult": "no"}, **settings).answers) == ["adult"]


@pytest.mark.parametrize("settings", [{}, {"mistake": 3}])
def test_a_hypothesis_whose_rules_contradict_is_put_and_not_refused(settings):
    kb = oddsmith.loads("""
        evidence: {proof: , alibi: }
        hypotheses: {there: {prior: 0.5, ask: "Was he there?", cost: 9}, guilty: {prior: 0.4}}
        rules:
          - {if: proof, then: there, ls: inf}
          - {if: alibi, then: there, ls: 0}
          - {if: there, then: guilty, ls: 9, ln: 0.1}
    """)
    result = oddsmith.infer(kb, {"proof": "yes", "alibi": "yes"}, **settings)
    assert (result.next, result.to_dict()["conflicts"]) == ("there", ["there"])


@pytest.mark.parametrize("key", ["when", "ask_when"])
@pytest.mark.parametrize(
    ("condition", "answer", "put"),
    [
        ("total >= 1", "yes", "a f sign"),
        ("total >= 1", "no", "a b sign"),
        ("risk", "yes", "b f sign"),
        ("a and b", "yes", "a b f sign"),
        ("a and b", "no", "a sign"),
    ],
)
def test_what_a_first_question_waits_for_is_put_first_too(key, condition, answer, put):
    evidence = dict.fromkeys(["sign", "a", "b"], "") | {"total": {"points": {"a": 1, "b": 1}}}
    kb = loaded(
        {
            "evidence": evidence | {"f": {key: condition}},
            "hypotheses": {"h": {"prior": 0.5}, "risk": {"prior": 0.5, "goal": False}},
            "rules": [
                {"if": name, "then": then, "ls": 9, "ln": "1/9"}
                for name, then in (("sign", "h"), ("b", "risk"))
            ],
            "interview": {"first": ["f"]},
        }
    )
    assert list(interviewed(kb, dict.fromkeys(kb.questions, answer)).answers) == put.split()


@pytest.mark.parametrize("mistake", [5_000, 1_000_000])
def test_with_a_mistake_too_the_cheap_gated_test_comes_before_the_dear_one(mistake):
    tests = {"blood": (5, 0.97, 0.6), "scan": (200, 0.94, 0.02)}
    gate = "belief(clot) >= 3%"
    kb = loaded(
        {
            "evidence": {n: {"cost": cost, "ask_when": gate} for n, (cost, *_) in tests.items()},
            "hypotheses": {"clot": {"prior": 0.25}},
            "rules": [
                {"if": name, "then": "clot", "likelihood": {"yes": yes, "no": no}}
                for name, (_, yes, no) in tests.items()
            ],
        }
    )
    assert oddsmith.infer(kb, mistake=mistake).next == "blood"


FOLLOW_UP = """
    evidence:
      female:
      pregnant: {%s}
      late: {when: pregnant}
      item:
      score: {points: {item: 1}, when: pregnant}
    hypotheses: {h: {prior: 0.4}}
    rules: [{if: late, then: h, ls: 5, ln: 0.3}, {if: score >= 1, then: h, ls: 3, ln: 0.3}]
"""


@pytest.mark.parametrize(
    ("key", "settings", "stopped"),
    [
        ("ask_when: female", {}, "gated"),
        ("ask_when: female", {"mistake": 100}, "gated"),
        ("cost: 200", {"budget": 10}, "budget"),
    ],
)
def test_what_follows_from_a_question_that_is_not_put_is_not_put(key, settings, stopped):
    kb = oddsmith.loads(FOLLOW_UP % key)
    assert oddsmith.infer(kb, {"female": "no"}, **settings).stopped == stopped
    assert oddsmith.infer(kb, {"pregnant": "unknown"}).next in ("late", "item")


@pytest.mark.parametrize("gate", ["female", "belief(h) > 50%"])
def test_what_needs_only_the_absence_of_a_gated_finding_is_still_put(gate):
    kb = oddsmith.loads(f"""
        evidence: {{female: , pregnant: {{ask_when: {gate}}}, scan: {{when: not pregnant}}}}
        hypotheses: {{h: {{prior: 0.4}}}}
        rules: [{{if: scan, then: h, ls: 5, ln: 0.3}}]
    """)
    assert oddsmith.infer(kb, {"female": "no"}).next == "scan"


@pytest.mark.parametrize("order", ORDERS)
def test_a_budget_goes_on_no_total_that_it_cannot_finish(order):
    # It takes six answers of no, or seven of yes, to put the total on one side of 7.
    kb, answers = score([1] * 12, 7), {f"i{n}": "yes" for n in range(12)}
    for budget, asked in ((5, 0), (6, 1), (7, 7)):
        assert len(interviewed(kb, answers, budget=budget, order=order).answers) == asked


@pytest.mark.parametrize(
    "rule",
    [
        {"if": "t", "lr": {"below 2": 0.1, "up to 6": 0.2, "otherwise": 1}},
        {"if": "2 <= t <= 6", "ls": 0.2},
    ],
)
def test_no_item_is_put_for_a_band_that_is_narrower_than_what_is_unknown(rule):
    kb = loaded(
        {
            "evidence": dict.fromkeys("abc", "") | {"t": {"points": {"a": 4.5, "b": 1, "c": 1}}},
            "hypotheses": {"h": {"prior": 0.6}},
            "rules": [{**rule, "then": "h"}],
        }
    )
    # The total will be 1 to 5.5 or 2 to 6.5, and neither lies in one band.
    assert oddsmith.infer(kb, {"a": "unknown", "b": "yes"}).stopped == "settled"


def test_a_total_whose_context_is_false_is_said_to_be_set_aside(tmp_path):
    kb = score([1, 1], 1, total={"when": "adult"})
    assert oddsmith.infer(kb, {"adult": "no"}).set_aside == []
    assert oddsmith.infer(kb, {"adult": "no", "i0": "yes"}).set_aside == ["total"]
    (tmp_path / "kb.yaml").write_text(oddsmith.dumps(kb), "utf-8")
    printed = run("infer", tmp_path / "kb.yaml", "adult=no", "i0=yes").stdout
    assert "Set aside: total, which counts only when adult is yes." in printed


def test_a_total_cannot_be_given_as_more_than_any_answers_could_score():
    kb = oddsmith.loads("""
        evidence:
          age: {type: number}
          pain: {values: [none, mild, bad]}
          t:
            points: {65 <= age < 75: 1, age >= 75: 2, age < 15: -1, pain = mild: 1, pain = bad: 2}
        hypotheses: {h: {prior: 0.4}}
        rules: [{if: t >= 2, then: h, ls: 9}]
    """)
    assert [oddsmith.infer(kb, {"t": t})["h"].decision for t in (-1, 4)] == ["no", "yes"]
    with pytest.raises(oddsmith.OddsmithError, match="-1 to 4"):
        oddsmith.infer(kb, {"t": 5})
