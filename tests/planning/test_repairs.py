import random
from textwrap import dedent

import pytest

import oddsmith
from oddsmith.errors import ContradictionError
from oddsmith.planning import troubleshooting
from tests.networks import loaded
from tests.planning.test_planner import interviewed
from tests.planning.troubleshooting import Faults
from tests.support import run, seeds

ROUTER = """
    evidence:
      replace: {cost: 50}
      restart: {cost: 2}
      lit: {cost: 1}
    hypotheses: {cause: {prior: {hung: 60%, broken: 30%, other: 10%}}}
    rules:
      - {if: replace, then: cause, fixes: {hung: 1, broken: 1}}
      - {if: restart, then: cause, fixes: {hung: 90%}}
      - {if: lit, then: cause, likelihood: {broken: 0, otherwise: 1}}
"""


def ending(answers, text=ROUTER, **settings):
    done = interviewed(oddsmith.loads(text), answers, **settings)
    return list(done.answers), done.result().stopped


@pytest.mark.parametrize("mistake", [None, 40])
def test_a_few_repairs_cost_the_least_possible(mistake):
    for faults in (Faults(seed, 5, 4, 3) for seed in range(4)):
        assert faults.played_cost(mistake) == pytest.approx(faults.optimal_cost(mistake))


def test_a_shortlist_comes_close(monkeypatch):
    monkeypatch.setattr(troubleshooting, "_MOST_CELLS_SOLVED", 40)
    monkeypatch.setattr(troubleshooting, "_MOST_CELLS_SHORTLISTED", 40)
    for faults, mistake in ((Faults(0), None), (Faults(1), 60)):
        assert faults.played_cost(mistake) <= 1.03 * faults.optimal_cost(mistake)


def test_the_cheap_repair_is_first_and_a_yes_ends_it():
    assert ending({"restart": "yes"}) == (["restart"], "fixed")
    result = oddsmith.infer(oddsmith.loads(ROUTER), {"restart": "yes"})
    assert (result.fixed_by, result.remaining.questions) == ("restart", ())


def test_an_unsure_yes_is_no_fix():
    assert oddsmith.infer(oddsmith.loads(ROUTER), {"restart": "certainty 3"}).next


def test_knowing_the_cause_is_no_reason_to_stop_and_a_useless_repair_is_not_tried():
    result = oddsmith.infer(oddsmith.loads(ROUTER), {"lit": "no"}, stop_at=0.5)
    assert (result["cause"].settled, result.next) == (True, "replace")
    assert oddsmith.infer(oddsmith.loads(ROUTER), {"lit": "no"}, order="file").next == "replace"


def test_it_is_unfixed_only_when_no_repair_could_work():
    failures = {"restart": "no", "replace": "no", "lit": "yes"}
    assert ending(failures) == (["restart", "replace"], "unfixed")


def test_giving_up_costs_a_mistake():
    # After a failed restart, a new router works in 36 of 46 cases.
    kb, tried = oddsmith.loads(ROUTER), {"restart": "no", "lit": "unknown"}
    given_up, going_on = (oddsmith.infer(kb, tried, mistake=50 * 46 / 36 + d) for d in (-0.1, 0.1))
    assert (given_up.stopped, going_on.next) == ("unfixed", "replace")
    assert given_up.remaining.chance_of_fix == pytest.approx(36 / 46)


def test_a_budget_or_a_gate_can_hold_back_the_last_repair():
    failures = {"restart": "no", "lit": "yes"}
    assert ending(failures, budget=10) == (["restart"], "budget")
    gated = ROUTER.replace("cost: 50", "cost: 50, ask_when: not lit")
    assert ending(failures, gated) == (["lit", "restart"], "gated")
    assert ending({"restart": "no", "lit": "no", "replace": "yes"}, gated)[1] == "fixed"


@pytest.mark.parametrize("mistake", [None, 500])
def test_a_dear_repair_is_not_hurried_through_a_gate_that_may_shut(mistake):
    gated = ROUTER.replace("cost: 50", "cost: 50, ask_when: belief(cause = hung) > 50%")
    assert oddsmith.infer(oddsmith.loads(gated), mistake=mistake).next == "restart"


def test_a_repair_that_cannot_work_is_still_put_if_a_gate_asks_for_it():
    kb = oddsmith.loads(ROUTER.replace("cost: 50", "cost: 50, ask_when: not restart"))
    assert oddsmith.infer(kb, {"lit": "no"}).next == "restart"


@pytest.mark.parametrize("seed", seeds(24))
def test_with_any_gates_and_limits_the_stop_is_true(seed):
    rng, faults = random.Random(seed), Faults(seed, 4, 4, 3)
    gates = ["o0", "not o1", "not r0", "belief(cause = c1) > 30%", "decision(cause) != c2"]
    keys = {name: {"ask_when": rng.choice(gates)} for name in rng.sample(faults.names, seed % 3)}
    keys.setdefault("r3", {"when": "o2"})
    settings = rng.choice([{}, {"mistake": 60}, {"budget": 25}, {"mistake": 99, "budget": 30}])
    order = rng.choice(["best", "best", "information", "file"])
    consultation = oddsmith.Consultation(faults.kb(**keys), order=order, **settings)
    chances = dict(zip(faults.names, faults.yes[:, rng.randrange(4)], strict=True))
    while question := consultation.next_question():
        result = consultation.result()
        assert not result.fixed_by
        assert not question.ask_when or result.certainty(question.ask_when) > 0
        assert result.cost + question.cost <= settings.get("budget", 1e9)
        consultation.answer(question, bool(rng.random() < chances[question.name]))
    result = consultation.result()
    assert (result.stopped == "fixed") == bool(result.fixed_by)
    if not (result.fixed_by or settings):
        left = {name for name in result.remaining.questions if name[0] == "r"}
        assert (result.stopped == "unfixed") == (result.remaining.chance_of_fix == 0)
        assert result.stopped == "unfixed" or left & set(result.remaining.gated)


def test_many_repairs_beat_the_order_of_the_file():
    faults = Faults(0, causes=30, repairs=30, observations=15)
    kb = faults.kb()
    spent = dict.fromkeys(("best", "file"), 0)
    for cause in (3, 14, 25):
        answers = dict(zip(faults.names, faults.yes[:, cause] > 0.5, strict=True))
        for order in spent:
            result = interviewed(kb, answers, order=order).result()
            assert result.stopped == "fixed"
            spent[order] += result.cost
    assert spent["best"] < spent["file"] / 2


def test_sure_repairs_that_all_fail_end_unfixed_and_name_no_cause(tmp_path):
    sure = ROUTER.replace("{hung: 90%}", "{hung: 90%, other: 1}")
    assert ending({"restart": "no", "replace": "no"}, sure) == (["restart", "replace"], "unfixed")
    result = oddsmith.infer(oddsmith.loads(sure), {"replace": "no", "restart": "no"})
    assert (result.stopped, result.conflicts) == ("unfixed", ["cause"])
    assert result.to_dict()["hypotheses"]["cause"]["decision"] is None
    (path := tmp_path / "sure.yaml").write_text(dedent(sure))
    for command in (("infer", path, "replace=no", "restart=no"), ("consult", path)):
        text = run(*command, input="no\nno\nhow cause\n").stdout.partition("Not fixed")[2]
        assert "has been ruled out" in text
        assert "hung" not in text
    with pytest.raises(ContradictionError):
        oddsmith.infer(oddsmith.loads(sure), {"replace": "no", "restart": "yes", "lit": "no"})


@pytest.mark.parametrize(("mistake", "expected"), [(34, None), (35.5, "r0")])
def test_a_long_ladder_of_repairs_is_climbed_when_the_whole_of_it_pays(mistake, expected):
    # Trying all costs 3 * sum(1 - 0.95 * n / 20 for n in range(20)) = 32.925 and fails one time in
    # twenty, so it pays from a mistake of 32.925 / 0.95 = 34.66.
    evidence = {f"r{n}": {"cost": 3, "ask_when": f"not r{n - 1}"} for n in range(20)}
    kb = loaded(
        {
            "evidence": evidence | {"r0": {"cost": 3}},
            "hypotheses": {"cause": {"prior": {f"c{n}": 0.05 for n in range(20)}}},
            "rules": [
                {"if": f"r{n}", "then": "cause", "fixes": {f"c{n}": 0.95}} for n in range(20)
            ],
        }
    )
    assert oddsmith.infer(kb, mistake=mistake).next == expected


@pytest.mark.parametrize(("mistake", "stopped"), [(1000, "fixed"), (3, "unfixed")])
def test_a_repair_behind_a_long_total_is_not_given_up_unseen(mistake, stopped):
    points = {f"i{n}": 1 for n in range(8)}
    kb = loaded(
        {
            "evidence": dict.fromkeys(points, "")
            | {"total": {"points": points}, "swap": {"ask_when": "total >= 6"}},
            "hypotheses": {"cause": {"prior": {"worn": 0.8, "other": 0.2}}},
            "rules": [{"if": "swap", "then": "cause", "fixes": {"worn": 0.9}}],
        }
    )
    done = interviewed(kb, dict.fromkeys(kb.questions, "yes"), mistake=mistake)
    assert done.result().stopped == stopped
