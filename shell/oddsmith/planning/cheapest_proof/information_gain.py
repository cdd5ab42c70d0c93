"""The information that each question is expected to give about the unsettled goals."""

import numpy as np

from oddsmith.numeric.arrays import Floats
from oddsmith.planning.answer_model.model import AnswerModel
from oddsmith.planning.cheapest_proof.candidates import Candidates


def information(candidates: Candidates, model: AnswerModel) -> Floats:
    """The expected divergence of the belief after from the belief before, in nats: (states, slots).

    With coherent weights that is the information gain, and with any it is never negative.
    """
    states = candidates.states
    scenarios = model.listed(states.beliefs)
    by_scenario = np.concatenate(candidates.chances(model, scenarios))
    chances = (by_scenario * scenarios.weights).sum(axis=2).T
    divergence = np.zeros_like(chances)
    for goal, unsettled in states.unsettled.items():
        if unsettled.any():
            beliefs = candidates.one_ahead.beliefs.distribution(goal).clip(min=1e-300)
            beliefs = beliefs.reshape(len(beliefs), states.size, -1)
            after, before = beliefs[:, :, :-1], beliefs[:, :, -1:]
            divergence += (after * np.log(after / before)).sum(axis=0) * unsettled[:, None]
    return np.add.reduceat(chances * divergence, candidates.starts, axis=1).round(12)
