"""The questions that remain in an interview, and what putting them might bring."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from oddsmith.model.answers import Answer
from oddsmith.planning.answer_model.simulation import standing
from oddsmith.planning.planner import Planner
from oddsmith.planning.states import States

_SAMPLES = 500


@dataclass(frozen=True)
class Remaining:
    questions: tuple[str, ...]
    """Those still open that could matter."""
    gated: tuple[str, ...]
    """Those of `questions` whose `ask_when` does not hold."""
    cost: float
    """Of all `questions`."""
    chance_of_change: float
    """The estimated chance that answering them all would change a decision; 0 with repairs."""
    chance_of_fix: float
    """The chance that some repair that has not been tried would work."""


def remaining(planner: Planner, answers: Mapping[str, Answer]) -> Remaining:
    state, kb = States.of(planner.network, answers), planner.network.kb
    names = np.array(planner.questions.names, dtype=object)
    live = state.live[:, 0] & ~state.fixed
    change = fix = 0.0
    if kb.fault and live.any():
        rules = (kb.repairs[name] for name in names[state.workable[:, 0]])
        failures = np.prod([rule.weights.multipliers(kb.link(rule))[1] for rule in rules], axis=0)
        fix = float(state.distributions[kb.fault][:, 0] @ (1 - failures))
    elif live.any():
        (stands,), (possible,) = standing(state, planner.loss_model, _SAMPLES)
        change = float(1 - stands / possible) if possible else 0.0
    gated, cost = live & state.gate_is_shut[:, 0], float(planner.questions.costs @ live)
    return Remaining(tuple(names[live]), tuple(names[gated]), cost, change, fix)
