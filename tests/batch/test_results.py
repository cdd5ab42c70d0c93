"""The rows that `evaluate` gives."""

import random

import polars as pl
import pytest

import oddsmith
from oddsmith import OddsmithError
from oddsmith.batch import chunk_evaluator
from tests.cases.ward import BELIEFS, KB, belief, csv_text, evaluated, saved
from tests.networks import random_answers, random_network
from tests.reference import case_or_none
from tests.support import WORKED, data_file, seeds

GOALS = oddsmith.loads("""
    evidence: {a: A?, b: B?}
    hypotheses:
      x: {prior: 10%}
      y: {prior: 20%}
      z: {prior: 30%}
      kind: {prior: {p: 0.5, q: 0.3, r: 0.2}}
    rules:
      - {if: a, then: x, ls: 81}
      - {if: b, then: y, ls: 4}
      - {if: a, then: kind, likelihood: {p: 0.1, q: 0.5, r: 1}}
""")


def random_batch(seed):
    rng, kb = random.Random(seed), random_network(seed)
    cases = [random_answers(rng, kb, share=0.7) for _ in range(12)]
    return kb, cases, [dict.fromkeys(kb.questions) | case for case in cases]


@pytest.mark.parametrize("seed", seeds(15))
def test_each_row_matches_the_reference(seed):
    kb, cases, rows = random_batch(seed)
    for answers, row in zip(cases, evaluated(rows, kb)[0].to_dicts(), strict=True):
        case = case_or_none(kb, answers)
        assert (row["case_error"] is None) == (case is not None)
        for name, goal in kb.goals.items() if case else ():
            ours = row.get(f"{name}_probability")
            if goal.exclusive:
                ours = {value: row[f"{name}_probability_{value}"] for value in goal.values}
            assert ours == pytest.approx(case.probability(name), abs=1e-9)
            assert row[f"{name}_decision"] == case.decision(name)


@pytest.mark.parametrize("seed", seeds(8))
def test_explain_agrees_with_infer(seed):
    kb, cases, rows = random_batch(seed)
    for answers, row in zip(cases, evaluated(rows, kb, explain=True)[0].to_dicts(), strict=True):
        if row["case_error"] is None:
            result = oddsmith.infer(kb, answers)
            assert row["next_question"] == result.next
            assert all(row[f"{name}_settled"] == result[name].settled for name in kb.goals)


@pytest.mark.parametrize("seed", seeds(8))
def test_an_interview_is_the_consultation_and_ends_in_the_plain_decisions(seed):
    kb, cases, rows = random_batch(seed)
    replayed, plain = evaluated(rows, kb, interview=True)[0], evaluated(rows, kb)[0]
    decisions = [f"{name}_decision" for name in kb.goals]
    assert replayed[decisions].equals(plain[decisions])
    for answers, row in zip(cases[:4], replayed.to_dicts(), strict=False):
        if row["case_error"] is None:
            consultation, costs = oddsmith.Consultation(kb), []
            while question := consultation.next_question():
                consultation.answer(question.name, answers.get(question.name, "unknown"))
                costs.append(kb.questions[question.name].cost)
            assert (row["questions_asked"], row["questions_cost"]) == (len(costs), sum(costs))


def test_reasons_are_the_strongest_three_each_way_and_one_of_a_group():
    case = {"st_depression": 1, "ischemic_ecg": 1, "hypotension": 1, "typical_pain": 0}
    case |= {"lung_rales": 1, "diabetes": 1, "pain_on_palpation": 1}
    results, _ = evaluated([case], oddsmith.load("chest_pain"), explain=True)
    assert results["acs_reasons"][0] == (
        "for: st_depression ×5.3, hypotension ×3.9, lung_rales ×2; "
        "against: pain_on_palpation ×0.28, not typical_pain ×0.52"
    )


def test_reasons_give_a_choice_or_a_number():
    results, _ = evaluated([{"colour": "GREEN", "level": 1.5}, {}], explain=True)
    expected = ["for: level = 1.5 ×9; against: colour = green ×0.4", None]
    assert results["flu_reasons"].to_list() == expected


def test_a_contradiction_names_its_rules_and_spoils_only_its_row():
    kb = oddsmith.loads("""
        evidence: {a: A?, b: B?}
        hypotheses: {flu: {prior: 20%}}
        rules: [{id: proof, if: a, then: flu, ls: inf}, {id: veto, if: b, then: flu, ln: 0}]
    """)
    results, _ = evaluated([{"a": 1}, {"a": 1, "b": 0}, {"b": 0}], kb)
    assert results["flu_probability"].to_list() == [1, None, 0]
    assert all(rule in results["case_error"][1] for rule in ("proof", "veto"))


def test_the_columns_of_several_goals():
    assert evaluated([{"a": 1, "b": 1}], GOALS)[0].columns == [
        *("a", "b", "x_probability", "x_decision", "y_probability", "y_decision"),
        *("z_probability", "z_decision", "kind_probability_p", "kind_probability_q"),
        *("kind_probability_r", "kind_decision", "case_error"),
    ]


def test_top_gives_the_leading_goals_and_values():
    (row,) = evaluated([{"a": 1, "b": 1}], GOALS, top=2)[0].to_dicts()
    assert row == pytest.approx(
        {"a": 1, "b": 1, "kind_decision": "r", "case_error": None}
        | {"top_1": "x", "top_1_probability": 0.9, "top_1_decision": "yes"}
        | {"top_2": "y", "top_2_probability": 0.5, "top_2_decision": "no"}
        | {"kind_top_1": "r", "kind_top_1_probability": 0.5}
        | {"kind_top_2": "q", "kind_top_2_probability": 0.375}
    )


def test_prior_threshold_and_goal():
    results, _ = evaluated(
        [{"a": 0, "b": 1}], GOALS, goal="y", prior={"y": "50%"}, threshold={"y": 0.9}
    )
    assert results.rows() == [(0, 1, pytest.approx(0.8), "no", None)]


def test_earlier_results_are_replaced_or_pointed_out():
    first, _ = evaluated([{"a": 1, "b": 1}], GOALS, explain=True)
    again, notices = evaluated(first.with_columns(a=0), GOALS, goal="x")
    assert again.columns[-3:] == ["x_probability", "x_decision", "case_error"]
    assert again["x_probability"][0] == pytest.approx(0.1)
    assert "replaced the earlier 'x_probability', 'x_decision' and 'case_error'" in notices
    assert "kept the earlier 'x_settled', 'x_reasons', 'y_probability'" in notices


def test_an_answer_that_is_set_aside_is_pointed_out():
    cases = [{"cranks": "no", "sound": "click"}, {"cranks": "yes", "sound": "click"}]
    _, notices = evaluated(cases, oddsmith.load(WORKED / "car.yaml"))
    assert "row 2: an answer is set aside" in notices


def test_chunks_that_are_cut_down_keep_their_order_and_their_faults(tmp_path, monkeypatch):
    monkeypatch.setattr(chunk_evaluator, "_MOST_ROWS", 2)
    results, notices = evaluated(saved(tmp_path, csv_text() + "1,2,3,4,5,6,7\n012,,yes,,,\n"))
    assert results["flu_probability"].to_list() == [*BELIEFS, None, belief(4)]
    assert "row 7: the row has 7 cells" in notices


@pytest.mark.parametrize(
    "keywords", [{"top": 0}, {"order": "worst"}, {"stop_at": 0.9}, {"decimal": ","}]
)
def test_a_bad_keyword(keywords):
    with pytest.raises(OddsmithError):
        oddsmith.evaluate(KB, [{"fever": "yes"}], **keywords)


def test_the_published_posteriors_of_cloncurry():
    kb = oddsmith.load("cloncurry")
    results = oddsmith.evaluate(kb, data_file("cases/cloncurry.csv"))
    published = pl.read_csv(data_file("published/cloncurry_posteriors.csv"))
    joined = results.join(published, on=list(kb.questions))
    assert len(joined) == 31_312
    assert joined["published_posterior"].n_unique() == 16
    assert (joined["deposit_probability"] - joined["published_posterior"]).abs().max() < 1e-6


@pytest.mark.parametrize(
    ("bands", "keywords", "is_warned"),
    [
        ("below 5: 2", {}, True),
        ("below 5: 2", {"missing": {"level": -999}}, False),
        ("up to -999: 2", {}, False),
    ],
)
def test_a_code_is_not_taken_for_a_measurement_in_silence(bands, keywords, is_warned):
    kb = oddsmith.loads(
        "evidence: {level: {type: number}}\nhypotheses: {h: {prior: 0.5}}\n"
        f"rules: [{{if: level, then: h, lr: {{{bands}, otherwise: 0.5}}}}]"
    )
    _, notices = evaluated([{"level": n} for n in (3, -999, 8, 20)], kb, **keywords)
    assert ("row 2: -999 in level looks like a code" in notices) == is_warned
    assert ("--missing level=-999" in notices) == is_warned


@pytest.mark.parametrize(
    ("cut", "cells", "is_warned"),
    [
        (3, [0.04, None, 0.02], True),
        (3, ["0.04", "1"], True),
        (3, ["0.04%", "0.02%"], False),
        (3, [0.4, 2.0], False),
        (3, [0, 1], False),
        (0.5, [0.04, 0.7], False),
    ],
)
def test_fractions_are_not_taken_for_percentages_in_silence(cut, cells, is_warned):
    kb = oddsmith.loads(
        "evidence: {share: {type: number, unit: '%'}}\nhypotheses: {h: {prior: 0.5}}\n"
        f"rules: [{{if: share, then: h, lr: {{below {cut}: 2, otherwise: 0.5}}}}]"
    )
    _, notices = evaluated([{"share": cell} for cell in cells], kb)
    assert ("share is in %, but has no number above 1" in notices) == is_warned


@pytest.mark.parametrize(("goal", "is_noted"), [("g", False), ("h", True)])
def test_a_total_is_noted_only_if_it_bears_on_a_goal(goal, is_noted):
    kb = oddsmith.loads(
        "evidence: {a: A?, b: B?, sum: {points: {a: 1, b: 1}}}\n"
        "hypotheses: {g: {prior: 0.5}, h: {prior: 0.5}}\n"
        "rules: [{if: a, then: g, ls: 2, ln: 0.5}, {if: sum >= 2, then: h, ls: 2, ln: 0.5}]"
    )
    _, notices = evaluated([{"a": "yes", "b": None}], kb, goal=goal)
    assert ("sum is taken as unknown" in notices) == is_noted


@pytest.mark.parametrize(("agreeing", "is_warned"), [(40, True), (80, False)])
def test_a_score_below_the_priors_is_said_in_words(agreeing, is_warned):
    kb = oddsmith.loads(
        "evidence: {a: A?}\nhypotheses: {h: {prior: 0.5}}\n"
        "rules: [{if: a, then: h, ls: 4, ln: 0.25}]"
    )
    cases = [{"a": n % 2 == 0, "h": (n % 2 == 0) == (n < agreeing)} for n in range(100)]
    warnings = " ".join(oddsmith.score(kb, cases, "h").goals["h"].warnings)
    # The log loss is -0.4 ln 0.8 - 0.6 ln 0.2, and the prior's is ln 2.
    assert ("than its prior alone, with a log loss of 1.05 against 0.693" in warnings) == is_warned
