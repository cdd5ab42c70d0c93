"""The best few columns taken together, by their leave-one-out log loss."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import TypeAlias

import numpy as np

from oddsmith.learning.data.dataset import UNKNOWN, Dataset, count
from oddsmith.learning.data.discretisation import banded
from oddsmith.learning.options import SMOOTHING
from oddsmith.numeric.arrays import Floats, Indices
from oddsmith.numeric.counts import cross_count, likelihoods
from oddsmith.numeric.log_odds import log, log_sum

Subset: TypeAlias = frozenset[int]

MOST_SUBSETS = 5_000
MOST_SUBSET_ROWS = 50_000_000

# How many cases the product of the columns' own weights is worth, against those seen in a cell.
_BACKING = np.array([1.0, 4.0, 16.0, 256.0])[:, None]
_TEMPERINGS = (1.0, 0.6)


@dataclass(frozen=True)
class Selection:
    names: tuple[str, ...]
    log_loss: float
    exact: bool
    """Whether every subset of that size was tried."""


def select(dataset: Dataset, size: int) -> Selection:
    """Of subsets that do equally well, the one with the earliest columns wins."""
    # Bands that ignore the outcome let no case choose the edges by which it is scored.
    dataset = banded(dataset, evenly=True).merged()
    loss, columns = cache(SubsetLoss(dataset)), range(len(dataset.features))

    def is_few(size: int) -> bool:
        return math.comb(len(columns), size) <= min(MOST_SUBSETS, MOST_SUBSET_ROWS / len(dataset))

    def exactly(size: int) -> Subset:
        return min(map(frozenset, combinations(columns, size)), key=loss)

    exact = size == 1 or is_few(size)
    # Starting from the best pair finds two columns that say nothing apart.
    best = (
        exactly(size)
        if exact
        else floating_search(loss, columns, size, exactly(2 if is_few(2) else 1))
    )
    return Selection(tuple(dataset.features[c].name for c in sorted(best)), loss(best), exact)


def floating_search(
    loss: Callable[[Subset], float], columns: Iterable[int], size: int, start: Subset
) -> Subset:
    """Add the best column, then drop any while that beats the best smaller subset so far.

    This is sequential floating forward selection. It looks one column past `size`, so that the
    last to be added can still displace another.
    """
    columns = sorted(columns)
    best, current = {len(start): start}, start
    while len(current) < min(size + 1, len(columns)):
        current = min((current | {c} for c in columns if c not in current), key=loss)
        current = best[len(current)] = min(best.get(len(current), current), current, key=loss)
        while len(current) > len(start):
            fewer = min((current - {c} for c in sorted(current, reverse=True)), key=loss)
            if loss(fewer) >= loss(best[len(fewer)]):
                break
            current = best[len(fewer)] = fewer
    return best[size]


class SubsetLoss:
    """Each case is predicted from the other cases with the same answers, where there are any.

    Where they are few, the product of the columns' own weights stands in for them. So a column
    that repeats another adds nothing, and two that matter only together are seen to matter.
    """

    def __init__(self, dataset: Dataset) -> None:
        self.dataset = dataset
        self.logs = [_log_likelihoods(count(feature, dataset)) for feature in dataset.features]

    def __call__(self, subset: Subset) -> float:
        dataset, columns = self.dataset, sorted(subset)
        cells, examples = self._cells(columns)
        outcome = dataset.outcome
        counts = cross_count(
            cells, len(examples), outcome.codes, len(outcome.labels), dataset.weights
        )
        cell, truth = np.nonzero(counts)
        cases, own = counts[cell, truth], (truth, np.arange(len(cell)))
        evidence = np.zeros((len(outcome.labels), len(cell)))
        without_own, complete = np.zeros(len(cell)), np.ones(len(cell), dtype=bool)
        for column in columns:
            levels = dataset.features[column].codes[examples[cell]]
            evidence += self.logs[column][0].T[:, levels]
            without_own += self.logs[column][1][levels, truth]
            complete &= levels != UNKNOWN
        evidence[own] = without_own
        # Cases that share a blank are not alike in that: a blank says nothing.
        agreeing = (cases - np.minimum(cases, 1)) * complete
        alike = (counts.sum(axis=1)[cell] - np.minimum(cases, 1)) * complete
        losses = []
        for tempering in _TEMPERINGS:
            scores = tempering * evidence + log(dataset.priors)[:, None]
            product = np.exp(scores[own] - log_sum(scores))
            losses.append(-log((agreeing + _BACKING * product) / (alike + _BACKING)) @ cases)
        return round(float(np.min(losses) / cases.sum()), 12)

    def _cells(self, columns: list[int]) -> tuple[Indices, Indices]:
        """A number for each row's pattern of answers, and a row that has each pattern."""
        cells, size = np.zeros(len(self.dataset), dtype=np.intp), 1
        for feature in (self.dataset.features[column] for column in columns):
            cells = cells * (feature.size + 1) + feature.codes + 1
            size *= feature.size + 1
            if size > len(cells):
                distinct, cells = np.unique(cells, return_inverse=True)
                size = len(distinct)
        examples = np.zeros(size, dtype=np.intp)
        examples[cells] = np.arange(len(cells))
        return cells, examples


def _log_likelihoods(counts: Floats) -> tuple[Floats, Floats]:
    """log P(level | class), and the same without one case of that cell. Blanks come last."""
    given = likelihoods(counts, SMOOTHING)
    own, levels = np.minimum(counts, 1), int(counts.any(axis=1).sum())
    without = (counts - own + SMOOTHING) / (counts.sum(axis=0) - own + SMOOTHING * max(levels, 1))
    blank = np.zeros((1, counts.shape[1]))
    return np.vstack([log(given), blank]), np.vstack([log(without), blank])
