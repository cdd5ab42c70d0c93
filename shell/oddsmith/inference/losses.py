"""What a wrong decision loses. Each edge of a `decide` band counts as a threshold of its own."""

import numpy as np

from oddsmith.model.hypotheses import Hypothesis
from oddsmith.numeric.arrays import Floats, Indices


def miss_losses(goal: Hypothesis) -> Floats:
    """The loss of deciding against each value when it is true, shaped (thresholds, values).

    An exclusive goal has one row.
    """
    stated = goal.losses or {}
    if goal.exclusive:
        return np.array([[stated.get(value, 1.0) for value in goal.values]])
    if stated:
        return np.array([[stated["false_negative"], stated["false_positive"]]])
    # A bare threshold gives the losses' ratio. They sum to 2, so that at 1/2 each is 1.
    return np.array([[2 - 2 * edge, 2 * edge] for edge in goal.thresholds]).reshape(-1, 2)


def expected_loss(goal: Hypothesis, chances: Floats, decisions: Indices) -> Floats:
    """That of each case's decision, given each value's chance, shaped (values, cases)."""
    total = np.zeros(len(decisions))
    for edge, losses in enumerate(miss_losses(goal)):
        favoured = decisions if goal.exclusive else decisions <= edge
        total += losses @ np.where(np.arange(len(losses))[:, None] == favoured, 0.0, chances)
    return total


def least_loss(at_risk: Floats) -> Floats:
    """That of the best decision, given each value's chance times its loss along the last axis."""
    others = np.array(at_risk, ndmin=2)
    others[np.arange(len(others)), others.argmax(axis=1)] = 0
    return np.asarray(others.sum(axis=1).reshape(at_risk.shape[:-1]))


def loss_of_best_decisions(goal: Hypothesis, joint: Floats) -> float:
    """For a goal without `decide`, given the chance of each answer with each value.

    `joint` is shaped (answers, values), and each answer gets the decision that suits it best.
    """
    return float(least_loss(joint * miss_losses(goal)).sum())
