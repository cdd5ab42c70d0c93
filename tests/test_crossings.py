"""The promises of an interview, held to the reference on bases in which the features meet."""

import itertools
import math
import random
import sqlite3
from contextlib import closing

import numpy as np
import pytest

import oddsmith
from oddsmith.errors import ContradictionError
from oddsmith.reports.case.stopping import stop_lines
from tests.crossings import crossed_document, random_policy, redrawn
from tests.exporting.test_sql import assert_agrees, random_rows
from tests.exporting.test_unrolling import follow, steps_of
from tests.networks import loaded, random_answers
from tests.reference import case_or_none, sure_answers
from tests.support import seeds

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def decisions(case):
    return [case.decision(goal) for goal in case.kb.goals]


def endings(case, names):
    """The case under every sure answer to these questions, or unknown."""
    rows = itertools.product(*(sure_answers(case.kb, name) for name in names))
    cases = (case.answers | dict(zip(names, row, strict=True)) for row in rows)
    return filter(None, (case_or_none(case.kb, answers) for answers in cases))


def assert_may_be_put(case, result, policy):
    kb, question = case.kb, case.kb.questions[result.next]
    spent = sum(kb.questions[name].cost for name in case.answers if name not in kb.totals)
    assert spent + question.cost <= policy.get("budget", math.inf)
    assert question.name not in {*case.answers, *kb.totals}
    assert not question.ask_when or case.certainty(question.ask_when) > 0
    assert not question.when or case.certainty(question.when) >= 0
    assert oddsmith.infer(kb, dict(reversed(case.answers.items())), **policy).next == result.next


def assert_stop_is_true(case, result, policy):
    kb, stopped = case.kb, result.stopped
    unasked = [q for name, q in kb.questions.items() if name not in {*case.answers, *kb.totals}]
    assert stopped in {"gated", *policy, *(["fixed", "unfixed"] if kb.repairs else ["settled"])}
    assert ("Settled" in stop_lines(result, stopped)[0].text) == (stopped == "settled")
    assert (stopped == "fixed") == any(case.answers.get(name) == "yes" for name in kb.repairs)
    if stopped == "settled":
        for ending in endings(case, [question.name for question in unasked]):
            assert decisions(ending) == decisions(case)
    elif stopped == "budget":
        assert result.cost + sum(question.cost for question in unasked) > policy["budget"]
    elif stopped == "gated":
        assert any(q.ask_when and case.certainty(q.ask_when) <= 0 for q in unasked)
    if kb.repairs and stopped != "fixed" and "mistake" not in policy:
        left = policy.get("budget", math.inf) - result.cost
        for q in (q for q in unasked if q.name in kb.repairs and q.cost <= left):
            is_held_back = any(case.certainty(c) <= 0 for c in (q.when, q.ask_when) if c)
            assert is_held_back or not any(
                np.multiply(case.belief(kb.fault), kb.repairs[q.name].weights.numbers)
            )


def checked_interview(kb, history, policy):
    """Its last result, or None if the answers come to contradict each other."""
    answers = {name: history[name] for name in kb.totals if name in history}
    while case := case_or_none(kb, dict(answers)):
        result = oddsmith.infer(kb, answers, **policy)
        for name in kb.hypotheses:
            assert result[name].probability == pytest.approx(case.probability(name), abs=1e-6)
            assert result[name].decision == case.decision(name)
        if result.stopped:
            assert_stop_is_true(case, result, policy)
            return result
        assert_may_be_put(case, result, policy)
        answers[result.next] = history[result.next]
    return None


@pytest.mark.parametrize("seed", seeds(36))
def test_an_interview_keeps_its_promises_alone_and_in_a_batch(seed):
    kb, rng = loaded(crossed_document(seed)), random.Random(seed)
    policy, histories = random_policy(rng), [random_answers(rng, kb, totals=True) for _ in "ab"]
    results = [checked_interview(kb, history, policy) for history in histories]
    rows = [{name: history.get(name) for name in kb.questions} for history in histories]
    table = oddsmith.evaluate(kb, rows, interview=True, **policy).to_dicts()
    for history, result, row in zip(histories, results, table, strict=True):
        if result and case_or_none(kb, history):
            assert row["questions_cost"] == result.cost
            assert row.get("stopped", "settled") == result.stopped
            assert all(row[f"{goal}_decision"] == result[goal].decision for goal in kb.goals)


@pytest.mark.parametrize("seed", seeds(9))
def test_the_exports_agree_with_the_live_interview_and_with_evaluate(seed):
    kb, rng = loaded(crossed_document(seed)), random.Random(seed)
    policy = random_policy(rng)
    first = steps_of(kb, **policy)[0]
    for _ in range(3):
        follow(kb, first, rng, **policy)
    with closing(sqlite3.connect(":memory:")) as database:
        assert_agrees(database, kb, random_rows(kb, seed, kb.questions, count=15))


@pytest.mark.parametrize("seed", seeds(3))
def test_an_interval_holds_all_but_the_tails_of_draws_made_one_at_a_time(seed):
    document, rng = crossed_document(seed), random.Random(seed)
    kb = loaded(document)
    answers = random_answers(rng, kb, unsure=False)
    try:
        result = oddsmith.infer(kb, answers)
    except ContradictionError:
        return
    draws = [case_or_none(loaded(redrawn(rng, document)), answers) for _ in range(150)]
    for name, hypothesis in kb.hypotheses.items() if all(draws) else ():
        found, beliefs = result[name], np.array([case.belief(name) for case in draws], float)
        if found.interval is None:
            assert np.ptp(beliefs, axis=0).max() < 1e-5
            continue
        ends = list(found.interval.values()) if hypothesis.exclusive else [found.interval]
        for (low, high), drawn in zip(ends, beliefs.T, strict=False):
            assert np.quantile(drawn, 0.1) >= low - 1e-5 >= drawn.min() - np.ptp(drawn) / 4 - 1e-4
            assert np.quantile(drawn, 0.9) <= high + 1e-5 <= drawn.max() + np.ptp(drawn) / 4 + 1e-4
        stands = np.mean([case.decision(name) == found.decision for case in draws])
        assert found.decision_holds == pytest.approx(stands, abs=0.14)
