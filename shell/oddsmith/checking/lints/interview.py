"""A policy for interviews that cannot be met, or does not do what it seems to."""

import math
from collections.abc import Iterator
from itertools import takewhile

import numpy as np

from oddsmith.checking.graph import Graph
from oddsmith.checking.lints.never_fires import possible_sides
from oddsmith.checking.search.work_limit import BOUNDS, WorkLimit, kernel_costs
from oddsmith.checking.warning_codes import diagnostic, entry_of
from oddsmith.diagnostics import Diagnostic
from oddsmith.inference.bounds import Bounds
from oddsmith.inference.columns import UNANSWERED
from oddsmith.inference.network import Network
from oddsmith.model.conditions import And, BeliefTest, DecisionTest, leaves, names_in
from oddsmith.model.numbers import written
from oddsmith.model.questions import Question
from oddsmith.model.weights.form import FALSE, TRUE
from oddsmith.planning.questions import questions_of
from oddsmith.text import listed, percent, quoted

_WORK = 500_000_000


def interview_lints(network: Network) -> Iterator[Diagnostic]:
    yield from _over_budget(network)
    yield from _closed_gates(network)
    yield from _repairs(network)


def _over_budget(network: Network) -> Iterator[Diagnostic]:
    kb, policy = network.kb, network.kb.interview
    if policy.budget is None:
        return
    budget, most = written(policy.budget), policy.budget * (1 + 1e-9)
    first = [kb.questions[name] for name in policy.first]
    waits = questions_of(network).conditions
    # A question that waits for a condition may never be put, and then costs nothing.
    certain = [q for q in first if not waits[q.name]]
    if conditions := tuple(condition for q in first for condition in waits[q.name]):
        bounds, work = Bounds(network, {}), WorkLimit(_WORK)
        if not possible_sides(Graph(network), bounds, And(conditions), work)[TRUE]:
            first = certain
    if (needed := math.fsum(q.cost for q in first)) > most:
        verb = "costs" if len(first) == 1 else "cost"
        yield diagnostic(
            "over-budget",
            f"{listed((q.name for q in first), most=3)} must be put first, "
            f"but {verb} {needed:.12g} and the budget is {budget}",
            policy.place_of("first"),
            f"raise the budget to {needed:.12g} or more, or put fewer first",
            (policy,),
            policy.first,
        )
        return
    leading = list(takewhile(certain.__contains__, map(kb.question, policy.first)))
    awaited = kb.upstream(*(name for own in waits.values() for c in own for name in names_in(c)))
    for name, question in kb.questions.items():
        # What a question of `first` waits for is put ahead of the rest of `first`.
        ahead = leading if name in awaited or name in policy.first else certain
        spent = math.fsum(q.cost for q in ahead)
        if question not in certain and not question.points and spent + question.cost > most:
            left = f", of which `first` takes {spent:.12g}" * bool(spent)
            yield diagnostic(
                "over-budget",
                f"{name} can never be put: it costs {written(question.cost)}, "
                f"and the budget is {budget}{left}",
                (entry := entry_of(kb, name)).place_of("cost"),
                f"raise the budget to {spent + question.cost:.12g} plus the cost of whatever else "
                "is asked before it; or lower this cost",
                (policy, entry),
                (name,),
            )


def _closed_gates(network: Network) -> Iterator[Diagnostic]:
    """Opens each gate that the questions so far could open, until no more can be."""
    graph, work = Graph(network), WorkLimit(_WORK)
    closed = {name: q.ask_when for name, q in network.kb.questions.items() if q.ask_when}
    while closed and work:
        work.spend(BOUNDS * kernel_costs(network)[0] / 2)
        bounds = Bounds(network, dict.fromkeys(closed, UNANSWERED))
        opened = [
            n for n, gate in closed.items() if possible_sides(graph, bounds, gate, work)[TRUE]
        ]
        if not opened:
            yield from (_closed_gate(bounds, network.kb.questions[n], set(closed)) for n in closed)
            return
        closed = {name: gate for name, gate in closed.items() if name not in opened}


def _closed_gate(bounds: Bounds, question: Question, closed: set[str]) -> Diagnostic:
    kb, gate = bounds.network.kb, question.ask_when
    assert gate
    help = "look at its logic, and at the ranges of what it names"
    upstream = kb.upstream(*names_in(gate))
    if waited_for := [name for name in kb.questions if name in closed & upstream]:
        help = (
            f"it must open without {listed(waited_for, most=3)}, which no interview puts till then"
        )
    for test in leaves(gate):
        if isinstance(test, BeliefTest | DecisionTest) and not kb.hypotheses[test.name].exclusive:
            low, high = (percent(float(end[0])) for end in bounds.probability(test.name))
            help = f"the questions that can be put keep {test.name} between {low} and {high}"
    return diagnostic(
        "closed-gate",
        f"{question.name} can never be put: no interview can make {quoted(str(gate))} true",
        (entry := entry_of(kb, question.name)).place_of("ask_when"),
        help,
        (entry,),
        (question.name,),
    )


def _repairs(network: Network) -> Iterator[Diagnostic]:
    kb = network.kb
    if not kb.fault:
        return
    if kb.interview.stop_at is not None:
        yield diagnostic(
            "unused-policy",
            "stop_at has no effect, since knowing the cause is no reason to stop repairing",
            kb.interview.place_of("stop_at"),
            "remove it; `mistake` is the cost of giving up",
            (kb.interview,),
        )
    fault = network.nodes[kb.fault]
    repairs = [table for table in fault.tables if table.rule in kb.repairs.values()]
    if np.isneginf([table.by_value[:, FALSE] for table in repairs]).any(axis=0).all():
        yield diagnostic(
            "certain-repairs",
            f"every value of {kb.fault} has a repair that never fails, "
            "so a case in which they all fail has no cause left",
            repairs[-1].rule.place_of("fixes"),
            "write 99% for 100%, or add a value such as other that no repair fixes",
            (fault.hypothesis, *(table.rule for table in repairs)),
            (kb.fault,),
        )
