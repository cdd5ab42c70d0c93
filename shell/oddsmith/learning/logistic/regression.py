"""Penalised logistic regression with the intercept held at the base rate."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy import sparse
from scipy.optimize import Bounds, minimize

from oddsmith.learning.logistic.design_matrix import DesignMatrix, DesignRows
from oddsmith.learning.options import SMOOTHING
from oddsmith.numeric.arrays import Floats, Indices
from oddsmith.numeric.counts import shares
from oddsmith.numeric.log_odds import log, log_sum, logistic

# Copies of the cases with half their answers gone count this much beside the cases themselves. They
# spread the weight over findings that overlap, so that any one of them still says something.
_BLANKED_WEIGHT = 0.15
# The intercept is all but free.
_INTERCEPT_PENALTY = 0.01
# A rough p(1 - p), by which the parameters are scaled so that the search converges sooner.
_CURVATURE = 0.02
_MOST_ITERATIONS = 200
_TOLERANCE = 1e-5
_FEW_EXPECTED = 2
_PENALTIES = (300, 100, 30, 10, 3, 1, 0.3, 0.1, 0.03, 0.01)


class Fit:
    """Log weights, shaped (levels, classes), for the cases that `weights` gives the design's rows.

    Two classes need only the first's column. Each call of `refit` starts from the last.
    """

    def __init__(
        self, design: DesignMatrix, weights: Floats, blanked: float = _BLANKED_WEIGHT
    ) -> None:
        self.design = design
        dataset = design.dataset
        self.log_priors = log(dataset.priors)
        self.width = len(self.log_priors) if len(self.log_priors) > 2 else 1
        parts = (design.whole, design.blanked)
        all_weights = np.concatenate(
            [parts[0].weights(weights), blanked * parts[1].weights(weights)]
        )
        used = np.flatnonzero(all_weights)
        marks = sparse.vstack([part.marks for part in parts], format="csr")
        self.marks = marks[used] if len(used) < len(all_weights) else marks
        self.classes = np.concatenate([part.classes for part in parts])[used]
        self.weights = all_weights[used]
        self.parameters = np.zeros((design.basis.shape[1] + 1, self.width))
        self.portions = np.zeros((len(design.owners), self.width))
        self.log_weights = self.portions
        # The penalty pulls a level towards its column's mean, which may be far from no evidence.
        # So a level too small to expect a case outside the commonest class is also given the prior
        # that counting has: half a case of each class, at even odds, in which it alone is known.
        expected = design.frequencies * weights.sum() * (1 - dataset.priors.max())
        self.small = np.flatnonzero((expected > 0) & (expected < _FEW_EXPECTED))
        self.imagined = SMOOTHING * (1 - expected[self.small] / _FEW_EXPECTED) ** 2

    def refit(self, penalty: float) -> None:
        basis = self.design.basis
        self.portions = self._portions()
        back, unbasis = self.marks.T, basis.T
        penalties = np.append(np.full(basis.shape[1], penalty), _INTERCEPT_PENALTY)[:, None]
        spread = np.append(basis.power(2).T @ self.design.frequencies, 1)[:, None]
        scale = 1 / np.sqrt(penalties + _CURVATURE * self.weights.sum() * spread)

        def objective(flat: Floats) -> tuple[float, Floats]:
            parameters = flat.reshape(self.parameters.shape) * scale
            tables = self._tables(parameters)
            loss, slopes = _loss(self.marks @ tables, self.log_priors, self.classes, self.weights)
            by_level = back @ slopes
            if len(self.small):
                surprise, slopes = _loss_at_even_odds(tables[self.small], self.imagined)
                loss += surprise
                by_level[self.small] += slopes
            gradient = np.vstack([unbasis @ by_level, (self.portions * by_level).sum(axis=0)])
            pull = penalties * parameters
            return loss + float((pull * parameters).sum()) / 2, ((gradient + pull) * scale).ravel()

        start = (self.parameters / scale).ravel()
        options = {"maxiter": _MOST_ITERATIONS, "ftol": _TOLERANCE}
        signs = np.append(self.design.signs, 0)
        bounds = Bounds(np.where(signs > 0, 0, -np.inf), np.where(signs < 0, 0, np.inf))
        bounded = {"bounds": bounds} if signs.any() else {}
        found = minimize(objective, start, jac=True, method="L-BFGS-B", options=options, **bounded)
        self.parameters = found.x.reshape(self.parameters.shape) * scale
        self.log_weights = self._tables(self.parameters)

    def loss(self, rows: DesignRows, weights: Floats) -> float:
        """The summed log loss of the cases that `weights` gives the design's rows."""
        cases = rows.weights(weights)
        used = np.flatnonzero(cases)
        scores = rows.marks[used] @ self.log_weights
        return _loss(scores, self.log_priors, rows.classes[used], cases[used])[0]

    @property
    def log_weights_by_class(self) -> Floats:
        """With a column for the second of two classes too."""
        return _by_class(self.log_weights)

    def _tables(self, parameters: Floats) -> Floats:
        return np.asarray(self.design.basis @ parameters[:-1] + self.portions * parameters[-1])

    def _portions(self) -> Floats:
        """How the tables share what a regression would call its intercept.

        A true log likelihood ratio has a mean in proportion to its variance, so each table takes
        that share. An idle column takes none, and a case with no answers stays at the prior.
        """
        design = self.design
        centred = design.basis @ self.parameters[:-1]
        if self.width > 1:
            centred -= (centred @ design.dataset.priors)[:, None]
        variances = np.add.reduceat(design.frequencies[:, None] * centred**2, design.starts)
        return np.asarray(shares(variances)[design.owners] * (design.frequencies > 0)[:, None])


def penalty_path(
    fits: Sequence[Fit], held_out_loss: Callable[[], float], patience: Callable[[float], float]
) -> tuple[tuple[float, ...], float]:
    """The penalties down to the best, and the loss there.

    The search ends at a penalty whose loss is `patience(penalty)` times the least so far.
    """
    losses: list[float] = []
    for penalty in _PENALTIES:
        for fit in fits:
            fit.refit(penalty)
        losses.append(held_out_loss())
        if losses[-1] > patience(penalty) * min(losses):
            break
    return _PENALTIES[: int(np.argmin(losses)) + 1], min(losses)


def _by_class(scores: Floats) -> Floats:
    return scores if scores.shape[1] > 1 else np.pad(scores, ((0, 0), (0, 1)))


def _loss_at_even_odds(scores: Floats, cases: Floats) -> tuple[float, Floats]:
    """As `_loss`, where each row has so many `cases` of every class."""
    logs = _by_class(scores)
    logs = logs - log_sum(logs, axis=1)[:, None]
    slopes = cases[:, None] * (logs.shape[1] * np.exp(logs) - 1)
    return float(-cases @ (logs + np.log(logs.shape[1])).sum(axis=1)), slopes[:, : scores.shape[1]]


def _loss(
    scores: Floats, log_priors: Floats, classes: Indices, weights: Floats
) -> tuple[float, Floats]:
    """The summed log loss, and its slope in each of `scores`, which are shaped (rows, classes)."""
    if scores.shape[1] == 1:
        signs = 2.0 * classes - 1
        against = signs * (scores[:, 0] + log_priors[0] - log_priors[1])
        surprise = np.maximum(against, 0) + np.log1p(np.exp(-np.abs(against)))
        return float(weights @ surprise), (weights * signs * logistic(against))[:, None]
    logs = np.ascontiguousarray(scores.T) + log_priors[:, None]
    logs -= logs.max(axis=0)
    slopes = np.exp(logs)
    totals, true = slopes.sum(axis=0), (classes, np.arange(len(classes)))
    slopes *= weights / totals
    slopes[true] -= weights
    return float(weights @ (np.log(totals) - logs[true])), slopes.T
