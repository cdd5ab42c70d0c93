"""What other answers would do to one case. Each set of alternatives is one batch of the kernel."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from oddsmith.consultation.answers import not_known
from oddsmith.consultation.result import Result
from oddsmith.inference.bounds import Bounds
from oddsmith.inference.columns import Column
from oddsmith.inference.kernel import Beliefs
from oddsmith.inference.network import Network, network_of
from oddsmith.model.answers import Answer
from oddsmith.model.bands import Band
from oddsmith.numeric.arrays import Flags
from oddsmith.planning.states import States

Changes = Sequence[tuple[str, Answer]]


@dataclass(frozen=True)
class Effect:
    """Where one goal would stand."""

    goal: str
    decision: str
    probability: float
    """Of yes, or of `decision` if the goal is exclusive."""
    changes: bool
    """The decision is not the present one."""
    shift: float
    """The most that any of the goal's probabilities would move."""


@dataclass(frozen=True)
class Alternative:
    question: str
    answer: Answer
    between: tuple[Band | None, Band | None]
    """For a number, which stands for all in its band: the bands' edges below it and above it."""
    effects: tuple[Effect, ...]
    """On each goal that would move: changed decisions first, then the greatest shifts."""
    contradicts: bool
    settles: bool = False
    """Every goal would be settled. Only `outcomes` works this out."""


def outcomes(result: Result, name: str) -> list[Alternative]:
    """What each sure answer to one question, or unknown, would do with the others unchanged."""
    network = network_of(result.kb)
    changes = [(name, answer) for answer in _alternatives(network, name)]
    columns, size = _columns(network, result, changes), len(changes) + 1
    beliefs, bounds = Beliefs(network, columns, size), Bounds(network, columns, size=size)
    settled = np.ones(bounds.size, dtype=bool)
    for goal in result.kb.goals:
        settled &= bounds.settled(goal, beliefs.decision(goal))
    return [
        replace(outcome, settles=bool(settles) and not outcome.contradicts)
        for outcome, settles in zip(_tried(beliefs, changes), settled[1:], strict=True)
    ]


def turning_points(result: Result) -> list[Alternative]:
    """Each change of a single answer, to a sure one or to unknown, that would alter a decision."""
    network = network_of(result.kb)
    changes = [
        (name, other)
        for name, answer in result.answers.items()
        for other in _alternatives(network, name)
        if other != answer
    ]
    beliefs = Beliefs(network, _columns(network, result, changes), len(changes) + 1)
    return [outcome for outcome in _tried(beliefs, changes, changes_only=True) if outcome.effects]


def still_needed(result: Result) -> list[str]:
    """The open questions that might yet affect an unsettled goal, or open the way to one."""
    state = States.of(network_of(result.kb), result.answers)
    return list(compress(result.kb.questions, state.bearing_on(state.unsettled)[:, 0]))


def _alternatives(network: Network, name: str) -> list[Answer]:
    return [*network.sure_answers[name], not_known(network.kb.questions[name])]


def _tried(beliefs: Beliefs, changes: Changes, changes_only: bool = False) -> list[Alternative]:
    network, contradicted = beliefs.network, _refused(beliefs, changes)
    effects: list[list[Effect]] = [[] for _ in range(len(changes) + 1)]
    for name, goal in network.kb.goals.items():
        decisions, probabilities = beliefs.decision(name), np.atleast_2d(beliefs.probability(name))
        shifts = np.abs(probabilities - probabilities[:, :1]).max(axis=0)
        changed = decisions != decisions[0]
        moved = changed if changes_only else changed | (shifts > 1e-12)
        for case in np.flatnonzero(moved & ~contradicted):
            decision = decisions[case]
            probability = float(probabilities[decision if goal.exclusive else 0, case])
            label, shift = goal.decisions[decision], float(shifts[case])
            effects[case].append(Effect(name, label, probability, bool(changed[case]), shift))
    for found in effects:
        found.sort(key=lambda effect: (not effect.changes, -effect.shift))
    return [
        Alternative(name, answer, _between(network, name, answer), tuple(found), bool(clash))
        for (name, answer), found, clash in zip(changes, effects[1:], contradicted[1:], strict=True)
    ]


def _refused(beliefs: Beliefs, changes: Changes) -> Flags:
    """A hypothesis that is in conflict already, and still open, is no reason to refuse a change."""
    refused = np.zeros(beliefs.size, dtype=bool)
    changed = np.array(["", *(name for name, _ in changes)])
    for name, cases in beliefs.contradictions.items():
        is_excused = cases[0] and name in beliefs.network.kb.questions
        refused |= cases & (changed == name) if is_excused else cases
    return refused


def _columns(network: Network, result: Result, changes: Changes) -> dict[str, Column]:
    """Case 0 is the present one, and case i has the i-th change."""
    cases: dict[str, dict[int, Answer]] = {}
    for case, (name, answer) in enumerate(changes, start=1):
        cases.setdefault(name, {})[case] = answer
    columns = network.columns(result.answers)
    for name, others in cases.items():
        answers = [result.answers.get(name), *others.values()]
        codes = np.zeros(len(changes) + 1, dtype=np.min_scalar_type(len(answers)))
        codes[list(others)] = range(1, len(answers))
        columns[name] = Column(np.array([network.reading(name, a) for a in answers]), codes)
    return columns


def _between(network: Network, name: str, answer: Answer) -> tuple[Band | None, Band | None]:
    if answer.kind != "number":
        return None, None
    ends, point = network.edges[name], Band(answer.number)
    return (
        max((edge for edge in ends if edge <= point), default=None),
        min((edge for edge in ends if edge > point), default=None),
    )
