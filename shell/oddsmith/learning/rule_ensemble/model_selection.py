"""How many rules to keep, and what to fit them to, as held-out cases decide.

With few or noisy cases, the best of thousands of candidates is mostly the luckiest. The joint fit
of all the columns is far steadier, so one search fits its rules to the joint fit's beliefs, mixed
with a little of the outcomes. That blurs sharp thresholds and interactions, so another search fits
the outcomes alone. Inner cross-validation chooses between the two.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import tee

import numpy as np

from oddsmith.learning.data.dataset import Dataset
from oddsmith.learning.data.discretisation import banded
from oddsmith.learning.data.stratified_folds import stratified_folds
from oddsmith.learning.logistic.design_matrix import DesignMatrix
from oddsmith.learning.logistic.regression import Fit, penalty_path
from oddsmith.learning.rule_building import LearnerSettings
from oddsmith.learning.rule_ensemble.candidates import Screen
from oddsmith.learning.rule_ensemble.model import Model, Training
from oddsmith.learning.rule_ensemble.search import Search
from oddsmith.learning.rule_ensemble.terms import Layout
from oddsmith.numeric.arrays import Floats
from oddsmith.numeric.log_odds import log_sum

_FEWEST_BANDS, _MOST_BANDS = 16, 100
# Rules are searched among at most this many rows, and then weighed on all of them.
_MOST_ROWS = 20_000
_MOST_ROWS_TIMES_CLASSES = 60_000
_MOST_ROWS_TIMES_COLUMNS = 2_000_000
# Past this many rows times classes, outcomes are steady enough alone, and so is one fold.
_MANY_CELLS = 10_000
_FOLDS = 5
_JOINT_SHARE = 0.8
_JOINT_DISPERSION = 0.1
# What must be saved of the held-out log loss, in nats: by having rules at all, and by each rule.
_PRICE_OF_ANY = 3.0
_PRICE_OF_EACH = 0.3
# The same as shares of that loss: by each rule, and by fitting the outcomes alone.
_SHARE_OF_EACH = 0.0005
_SHARE_OF_UNSTEADIED = 0.015
# The search ends after this many rules that do not help; more, while the joint fit is still ahead.
_PATIENCE, _PATIENCE_BEHIND = 3, 8


class Selection:
    """The best model of at most so many rules. It does not depend on how many more are allowed."""

    def __init__(self, dataset: Dataset, settings: LearnerSettings, most: int, for_total: bool):
        self._progress, self._most = settings.progress, most
        self._progress("Cutting numbers into bands", None)
        bands = int(np.clip(np.sqrt(dataset.weights.sum()), _FEWEST_BANDS, _MOST_BANDS))
        self.dataset = banded(dataset, bands, evenly=True).by_name().merged()
        searched = _sample(self.dataset, settings.seed)
        self._design = DesignMatrix(searched, settings.seed)
        self._search = Search(Screen(searched, self._design.whole.marks), for_total)
        self._training = _observed(searched)
        is_small = len(searched) * len(searched.priors) <= _MANY_CELLS
        dealt = stratified_folds(searched.outcome.codes, searched.weights, _FOLDS, settings.seed)
        held = [out for out in dealt if out.any()][: _FOLDS if is_small else 1]
        self._penalties, self._joint_loss = self._tuned(held) if is_small else ((), 0.0)
        ways = (True, False) if is_small else (False,)
        self._costs: dict[bool, list[float]] = {}
        self._paths: dict[bool, Iterator[Model]] = {}
        for steadied in ways:
            paths = [self._path(searched.weights - out, steadied) for out in held]
            if searched is self.dataset:
                self._paths[steadied] = self._path(searched.weights, steadied)
            else:
                # Most of a sample is as good as all of it, and saves a second search.
                paths[0], self._paths[steadied] = tee(paths[0])
            self._costs[steadied] = self._held_out_costs(paths, held, steadied)
        self.longest = max(int(np.argmin(costs)) for costs in self._costs.values())
        """Allowing more rules than this changes nothing."""

    def model(self, most: int) -> Model:
        steadied = min(self._costs, key=lambda way: min(self._costs[way][: most + 1]))
        size = int(np.argmin(self._costs[steadied][: most + 1]))
        self._paths[steadied], path = tee(self._paths[steadied])
        for count in range(size + 1):
            self._progress(f"Choosing rule {count} of {size}", count / (size or 1))
            model = next(path)
        if model.training.dataset is self.dataset:
            return model
        return Model(_observed(self.dataset), model.coefficients, model.intercepts)

    def _path(self, weights: Floats, steadied: bool) -> Iterator[Model]:
        training = replace(self._training, weights=weights)
        if steadied:
            outcomes = _JOINT_SHARE * self._joint_beliefs(weights)
            outcomes += (1 - _JOINT_SHARE) * training.outcomes
            # One case's worth of the base rate keeps the weights of a clean split moderate.
            outcomes += (training.dataset.priors[:, None] - outcomes) / (1 + weights.sum())
            training = replace(training, outcomes=outcomes, dispersion=_JOINT_DISPERSION)
        yield from self._search.path(training)

    def _tuned(self, held: list[Floats]) -> tuple[tuple[float, ...], float]:
        """The joint fit's penalties down to the best, and its held-out loss there."""
        # It is never consulted, so it needs no copies of the cases with answers blanked.
        fits = [Fit(self._design, self._training.weights - out, blanked=0) for out in held]
        pairs, rows = [*zip(fits, held, strict=True)], self._design.whole
        return penalty_path(
            fits, lambda: sum(f.loss(rows, out) for f, out in pairs), lambda _: 1.005
        )

    def _joint_beliefs(self, weights: Floats) -> Floats:
        fit = Fit(self._design, weights, blanked=0)
        for penalty in self._penalties[-2:]:
            fit.refit(penalty)
        logs = (fit.log_priors + self._design.whole.marks @ fit.log_weights_by_class).T
        return np.asarray(np.exp(logs - log_sum(logs)))

    def _held_out_costs(
        self, paths: list[Iterator[Model]], held: list[Floats], steadied: bool
    ) -> list[float]:
        """For 0, 1, 2... rules, their loss and their price, until more have stopped helping."""
        costs: list[float] = []
        behind, charged = steadied, 0
        for size in range(self._most + 1):
            self._progress(f"Testing rule {size} on held-out cases", size / self._most)
            losses = (self._search.losses(next(path)) for path in paths)
            loss = sum(float(out @ by_row) for out, by_row in zip(held, losses, strict=True))
            # Until they do as well as the joint fit, there is known to be more for rules to say.
            charged += size > 0 and not behind
            behind = behind and loss > self._joint_loss
            if size:
                loss *= 1 + charged * _SHARE_OF_EACH + _SHARE_OF_UNSTEADIED * (not steadied)
                loss += _PRICE_OF_ANY + charged * _PRICE_OF_EACH
            costs.append(loss)
            if size - np.argmin(costs) >= (_PATIENCE_BEHIND if behind else _PATIENCE):
                break
        return costs


def _observed(dataset: Dataset) -> Training:
    outcomes = np.eye(len(dataset.priors))[:, dataset.outcome.codes]
    return Training(dataset, cache(partial(Layout.of, dataset=dataset)), dataset.weights, outcomes)


def _sample(dataset: Dataset, seed: int) -> Dataset:
    """Some of very many rows, weighted to stand for all. Rare classes and heavy rows are kept."""
    classes, priors = dataset.outcome.codes, dataset.priors
    most = min(
        _MOST_ROWS,
        max(_MOST_ROWS_TIMES_CLASSES // len(priors), 20 * len(priors)),
        max(_MOST_ROWS_TIMES_COLUMNS // len(dataset.features), 2_000),
    )
    if len(dataset) <= most:
        return dataset
    chances = np.minimum(dataset.weights / dataset.class_counts[classes] * most / len(priors), 1)
    kept = np.random.default_rng(seed).random(len(dataset)) < chances
    # The weights are scaled to the information that is left, or noise would pass for evidence.
    variances = dataset.weights * (1 - priors[classes]) ** 2
    scale = variances.sum() / (variances / chances).sum()
    return replace(dataset.take(kept), weights=(dataset.weights / chances * scale)[kept])
