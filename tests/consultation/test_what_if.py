"""Each batch of alternatives against the same cases, inferred one at a time."""

import random

import pytest

import oddsmith
from oddsmith.consultation.what_if import outcomes, still_needed, turning_points
from oddsmith.errors import ContradictionError
from tests.networks import random_answers, random_network, sure_answers


def inferred(kb, answers):
    try:
        return oddsmith.infer(kb, answers)
    except ContradictionError:
        return None


def decisions(result):
    return {goal: result[goal].decision for goal in result.kb.goals}


@pytest.fixture(params=range(25))
def case(request):
    kb, rng = random_network(request.param), random.Random(request.param)
    while (result := inferred(kb, answers := random_answers(rng, kb, share=0.5))) is None:
        pass
    return kb, answers, result


def test_outcomes_are_what_answering_gives(case):
    kb, answers, result = case
    for outcome in (outcome for name in kb.questions for outcome in outcomes(result, name)):
        after = inferred(kb, {**answers, outcome.question: outcome.answer.text})
        assert outcome.contradicts == (after is None)
        if after is not None:
            foreseen = {effect.goal: effect.decision for effect in outcome.effects}
            assert decisions(result) | foreseen == decisions(after)
            assert outcome.settles == all(after[goal].settled for goal in kb.goals)


def test_turning_points_miss_no_single_change(case):
    kb, answers, result = case
    expected = set()
    for name in answers:
        for other in sure_answers(kb, name):
            if (after := inferred(kb, {**answers, name: other})) is not None:
                expected |= {
                    (name, *d) for d in decisions(after).items() - decisions(result).items()
                }
    found = {(o.question, e.goal, e.decision) for o in turning_points(result) for e in o.effects}
    assert found == expected


def test_a_question_that_is_put_is_never_called_needless(case):
    _, _, result = case
    assert result.next in (still_needed(result) or [None])


def test_a_conflict_that_can_still_be_answered_hides_no_turning_point():
    kb = oddsmith.loads("""
evidence: {a: {}, b: {}, c: {}}
hypotheses: {m: {prior: 30%, ask: Is it so}, h: {prior: 30%}}
rules:
  - {if: a, then: m, ls: inf}
  - {if: b, then: m, ls: 0}
  - {if: m, then: h, ls: 1.1}
  - {if: c, then: h, ls: 9}
""")
    result = oddsmith.infer(kb, dict.fromkeys("abc", "yes"))
    assert result.conflicts == ["m"]
    assert [(o.question, o.answer.text) for o in turning_points(result)] == [
        ("c", "no"),
        ("c", "unknown"),
    ]
    assert [o.contradicts for o in outcomes(result, "m")] == [False, False, True]
