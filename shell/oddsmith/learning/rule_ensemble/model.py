"""Logistic regression on a few rules, and what one more rule would add to it.

The search refits thousands of small models and needs each one's Hessian, so this is Newton's method
on a dense matrix, where the joint fit runs L-BFGS on a sparse one.
"""

import math
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.optimize import brentq, lsq_linear

from oddsmith.learning.data.dataset import Dataset
from oddsmith.learning.rule_ensemble.terms import Layout, ShortRule, Term
from oddsmith.numeric.arrays import Floats
from oddsmith.numeric.log_odds import log, log_sum

# A rule's coefficients have a Student's t prior, which shrinks weak rules and spares strong ones.
SCALE = 0.25
_DEGREES_OF_FREEDOM = 3
# In judging a candidate, normal priors this many times as wide stand in for the t.
_WIDTHS = np.array([1.0, 2.0, 5.0])
# What a class must save, in nats, to be listed in a rule, besides half a nat for each term.
_PRICE_OF_A_CLASS = 1.5
# A wide normal prior cuts the t's tails. Without it, a rare level could take an absurd weight only
# to move its column's mean, at which the blanks stand.
_TAIL_PRECISION = 0.05
_INTERCEPT_PRECISION = 1e-3
_MOST_STEPS = 40
_LONGEST_STEP = 3.0
_TOLERANCE = 0.005
_MOST_TILT = 20.0


@dataclass(frozen=True, eq=False)
class Training:
    """What a model is fitted to."""

    dataset: Dataset
    layout: Callable[[tuple[Term, ...]], Layout]
    weights: Floats
    """The dataset's, less any cases that are held out."""
    outcomes: Floats
    """Each row's probability of each class, shaped (classes, rows)."""
    dispersion: float = 1.0
    """The variance of `outcomes`, as a share of what observed ones have."""

    @property
    def width(self) -> int:
        """The number of classes that rules may move."""
        return len(self.outcomes) if len(self.outcomes) > 2 else 1


Coefficients = Mapping[ShortRule, Floats]
"""For each rule, shaped (its classes, its terms)."""


class Model:
    """The rules' coefficients, fitted together from the values that they are given."""

    def __init__(
        self,
        training: Training,
        start: Coefficients,
        intercepts: Floats | None = None,
        tilts: Floats | None = None,
    ) -> None:
        """With `tilts` there is no intercept: see `without_intercept`."""
        self.training, self.rules = training, list(start)
        moved = sorted({k for rule in start for k in rule.classes}) if tilts is None else []
        self.intercepts = np.zeros(training.width) if intercepts is None else intercepts.copy()
        self._centred: dict[tuple[ShortRule, int], Floats] = {}
        self._starts: dict[ShortRule, int] = {}
        columns, classes = [np.ones((len(training.weights), len(moved)))], list(moved)
        signs, self._groups = [np.zeros(len(moved))], []
        for rule, coefficients in start.items():
            layout, self._starts[rule] = training.layout(rule.terms), len(classes)
            for k, values in zip(rule.classes, coefficients, strict=True):
                counts = None if tilts is None else _tilted(layout, values, tilts[k])
                self._centred[rule, k] = layout.centred(counts)
                columns.append(layout.by_case(self._centred[rule, k]))
                places = slice(len(classes), len(classes) + len(values))
                self._groups.append((places, np.linalg.inv(layout.root @ layout.root.T)))
                classes += [k] * len(values)
                signs.append(layout.signs)
        self._matrix, self._signs = np.vstack([c.T for c in columns]), np.concatenate(signs)
        self._classes = np.array(classes, dtype=np.intp)
        self.members = np.eye(training.width)[self._classes]
        """1 at the class that each coefficient moves, shaped (coefficients, classes)."""
        sizes = [len(moved), *(values.size for values in start.values())]
        first = np.concatenate([self.intercepts[moved], *(v.ravel() for v in start.values())])
        self.intercepts[moved], *found = np.split(self._fit(first), np.cumsum(sizes)[:-1])
        self.coefficients = {
            rule: values.reshape(len(rule.classes), -1)
            for rule, values in zip(start, found, strict=True)
        }

    def changed(
        self, dropped: Container[ShortRule] = (), added: Coefficients | None = None
    ) -> "Model":
        kept = {rule: values for rule, values in self.coefficients.items() if rule not in dropped}
        return Model(self.training, {**kept, **(added or {})}, self.intercepts)

    def log_weights(self, rule: ShortRule) -> Floats:
        """Shaped (the levels of its layout, classes)."""
        table = np.zeros((len(self.training.layout(rule.terms).marks), len(self.log_beliefs)))
        for k, values in zip(rule.classes, self.coefficients[rule], strict=True):
            table[:, k] = self._centred[rule, k] @ values
        return table

    def without_intercept(self) -> "Model":
        """Refitted as a knowledge base must be: a case with no answers stays at the base rate.

        Each rule measures its rows from a mean that is tilted towards its high or its low ones, by
        as much as makes up for the intercept. So a rule takes a share in proportion to its
        variance, as a true log likelihood ratio does, and its ratios stay on both sides of 1.
        """
        parts: list[list[tuple[Layout, Floats]]] = [[] for _ in self.intercepts]
        for rule, coefficients in self.coefficients.items():
            for k, values in zip(rule.classes, coefficients, strict=True):
                parts[k].append((self.training.layout(rule.terms), values))
        cases = self.training.dataset.weights.sum()
        tilts = [_tilt(own, b * cases) for own, b in zip(parts, self.intercepts, strict=True)]
        return Model(self.training, self.coefficients, tilts=np.array(tilts))

    @cached_property
    def overlaps(self) -> Floats:
        """Shaped (coefficients, rows). Times a new column and squared, these are the parts of its
        information that the present rules already hold, for the class of each coefficient."""
        within_classes = self._hessian * (self.members @ self.members.T)
        weighted = self._matrix * self.curvatures[self._classes]
        return np.asarray(np.linalg.inv(np.linalg.cholesky(within_classes)) @ weighted)

    def evidence(self, layout: Layout) -> tuple[Floats, Floats]:
        """For each class, the log Bayes factor for adding these terms, and their coefficients.

        It is Laplace's approximation, one Newton step away, with the other rules free to adjust.
        """
        root, dispersion = layout.root, self.training.dispersion
        columns = layout.by_case(layout.centred() @ root)
        held = self.overlaps @ columns
        information = (columns.T * self.curvatures[:, None]) @ columns
        information -= (held.T * self.members.T[:, None]) @ held
        spectrum, axes = np.linalg.eigh(information / dispersion)
        slopes = np.einsum("kt,kta->ka", self.slopes @ columns / dispersion, axes)
        variances = (SCALE * _WIDTHS[:, None, None]) ** 2
        precisions = 1 / variances + spectrum.clip(min=0)
        factors = (slopes**2 / precisions - np.log(variances * precisions)).sum(axis=2) / 2
        factors -= np.log(_WIDTHS)[:, None]
        best = factors.argmax(axis=0), np.arange(len(slopes))
        return factors[best], np.einsum("kta,ka->kt", root @ axes, slopes / precisions[best])

    def pruned(self, rule: ShortRule) -> "Model":
        """Without the classes that `rule` moves by no more than chance would, by Wald's test.

        Raising one class lowers the others, so they too seem to need coefficients until it has one.
        """
        if len(rule.classes) == 1:
            return self
        values = self.coefficients[rule].ravel()
        start = self._starts[rule]
        own = slice(start, start + values.size)
        covariance = np.linalg.inv(self._hessian)[own, own]
        places = dict(
            zip(rule.classes, np.arange(values.size).reshape(-1, len(rule.terms)), strict=True)
        )
        while len(places) > 1:
            inverses = {k: np.linalg.inv(covariance[np.ix_(p, p)]) for k, p in places.items()}
            rise, k = min((values[p] @ inverses[k] @ values[p] / 2, k) for k, p in places.items())
            if rise > _PRICE_OF_A_CLASS + len(rule.terms) / 2:
                break
            gone = places.pop(k)
            shift = covariance[:, gone] @ inverses[k]
            values, covariance = (
                values - shift @ values[gone],
                covariance - shift @ covariance[gone],
            )
        if len(places) == len(rule.classes):
            return self
        kept = values[np.array([*places.values()])]
        return self.changed([rule], {ShortRule(rule.terms, tuple(places)): kept})

    def _fit(self, values: Floats) -> Floats:
        loss, precision = self._evaluate(values)
        for _ in range(_MOST_STEPS):
            gradient = (self._matrix @ self.slopes.T * self.members).sum(axis=1)
            self._hessian = self._information() + precision
            step = self._newton_step(values, gradient - precision @ values)
            size = float(np.abs(step).max(initial=0))
            step /= max(1, size / _LONGEST_STEP)
            while (found := self._evaluate(values + step))[0] > loss and size > _TOLERANCE:
                step, size = step / 2, size / 2
            values, (loss, precision) = values + step, found
            if size <= _TOLERANCE:
                break
        occam = np.linalg.slogdet(self._hessian)[1] - np.linalg.slogdet(precision)[1]
        self.surprise = float(loss / self.training.dispersion + occam / 2)
        """Minus the log of the marginal likelihood, by Laplace's approximation."""
        # Rounding may leave a coefficient a hair beyond its bound.
        return np.where(values * self._signs < 0, 0.0, values)

    def _evaluate(self, values: Floats) -> tuple[float, Floats]:
        """The penalised loss, and the precision of the normal prior that matches the t here."""
        training, width = self.training, self.training.width
        logs = np.repeat(log(training.dataset.priors)[:, None], len(training.weights), axis=1)
        logs[:width] += (self.members.T * values) @ self._matrix
        self.log_beliefs = logs - log_sum(logs)
        self._beliefs = np.exp(self.log_beliefs[:width])
        self.slopes = training.weights * (training.outcomes[:width] - self._beliefs)
        self.curvatures = training.weights * self._beliefs * (1 - self._beliefs)
        precision, penalty = np.eye(len(values)) * _INTERCEPT_PRECISION, 0.0
        for places, inverse in self._groups:
            square = float(values[places] @ inverse @ values[places])
            spread = _DEGREES_OF_FREEDOM * SCALE**2 + square
            power = training.dispersion * (_DEGREES_OF_FREEDOM + len(inverse))
            precision[places, places] = inverse * (power / spread + _TAIL_PRECISION)
            penalty += power / 2 * math.log(spread / (_DEGREES_OF_FREEDOM * SCALE**2))
            penalty += _TAIL_PRECISION * square / 2
        fit = (training.outcomes * self.log_beliefs).sum(axis=0) @ training.weights
        return float(penalty - fit), precision

    def _information(self) -> Floats:
        if self.training.width == 1:
            information = (self._matrix * self.curvatures) @ self._matrix.T
        else:
            expected = self._matrix * self._beliefs[self._classes]
            weighted = expected * self.training.weights
            information = (weighted @ self._matrix.T) * (self.members @ self.members.T)
            information -= weighted @ expected.T
        # With billions of cases the prior is lost to rounding, and cannot part two like columns.
        return np.asarray(information + 1e-9 * np.diag(information.diagonal()))

    def _newton_step(self, values: Floats, gradient: Floats) -> Floats:
        step = np.asarray(np.linalg.solve(self._hessian, gradient), dtype=np.float64)
        if ((values + step) * self._signs >= 0).all():
            return step
        root = np.linalg.cholesky(self._hessian).T
        least = np.where(self._signs > 0, -values, -np.inf)
        most = np.where(self._signs < 0, -values, np.inf)
        return np.asarray(lsq_linear(root, root @ step, (least, most), method="bvls").x)


def _tilted(layout: Layout, values: Floats, tilt: float) -> Floats:
    """The counts of the levels, each times its ratio to the power of `tilt`."""
    logs = log(layout.counts) + tilt * (layout.marks @ values)
    return np.asarray(np.exp(logs - logs.max()))


def _tilt(parts: Sequence[tuple[Layout, Floats]], intercepts: float) -> float:
    """The tilt at which these rules add up, over all the cases, to `intercepts`."""

    def shortfall(tilt: float) -> float:
        sums = (rule.counts @ rule.centred(_tilted(rule, v, tilt)) @ v for rule, v in parts)
        return float(intercepts - sum(sums))

    if shortfall(-_MOST_TILT) * shortfall(_MOST_TILT) >= 0:
        return float(-np.sign(intercepts) * _MOST_TILT)
    return float(brentq(shortfall, -_MOST_TILT, _MOST_TILT, xtol=1e-6))
