"""Columns that depend on each other given the outcome, which counting takes for independent."""

from collections.abc import Sequence
from statistics import NormalDist

import numpy as np

from oddsmith.learning.data.dataset import Dataset, Feature
from oddsmith.numeric.arrays import Floats, Indices

# A dependence must be too large for chance, among all the pairs tried, and large enough to matter.
_FALSE_ALARMS = 0.01
_LEAST_STRENGTH = 0.2

_MOST_ROWS = 20_000
_MOST_LEVELS = 1_000


def dependent_pairs(dataset: Dataset) -> list[tuple[str, str, float]]:
    """Two names and their Cramér's V within the classes, the strongest pair first.

    Numbers must be banded. Of very many columns, only the first are compared.
    """
    if len(dataset) > _MOST_ROWS:
        dataset = dataset.take(np.random.default_rng(0).choice(len(dataset), _MOST_ROWS, False))
    ends = np.cumsum([feature.size for feature in dataset.features])
    features = dataset.features[: np.searchsorted(ends, _MOST_LEVELS, side="right")]
    if len(features) < 2:
        return []
    owners = np.repeat(np.arange(len(features)), [feature.size for feature in features])
    pearson, deviance, freedom, most = sum(
        _statistics(_pair_counts(features, dataset, label), owners)
        for label in range(len(dataset.outcome.labels))
    ) + np.zeros(1)
    pairs = np.triu(freedom > 0, k=1)
    squares = (pearson - freedom) / np.where(most > freedom, most - freedom, np.inf)
    unlikely = np.minimum(pearson, deviance) > _critical(freedom.clip(min=1), int(pairs.sum()))
    found = [
        (features[a].name, features[b].name, float(squares[a, b] ** 0.5))
        for a, b in np.argwhere(pairs & unlikely & (squares >= _LEAST_STRENGTH**2))
    ]
    return sorted(found, key=lambda pair: -pair[2])


def _pair_counts(features: Sequence[Feature], dataset: Dataset, label: int) -> Floats:
    """Within one class, the cases at each pair of levels: every pair's table in one matrix."""
    rows = np.flatnonzero(dataset.outcome.codes == label)
    marks = np.vstack([f.codes[rows] == np.arange(f.size)[:, None] for f in features])
    return np.asarray((marks * dataset.weights[rows]) @ marks.T.astype(np.float64))


def _statistics(counts: Floats, owners: Indices) -> Floats:
    """For each pair: Pearson's chi-squared, G, their degrees of freedom, and the first's limit."""
    member = (owners[:, None] == np.arange(owners[-1] + 1)).astype(np.float64)
    margins = counts @ member
    totals = member.T @ margins
    spread = margins[:, owners]
    expected = spread * spread.T / np.where(totals > 0, totals, 1)[np.ix_(owners, owners)]
    ratios = counts / np.where(expected > 0, expected, 1)
    pearson = member.T @ (expected * (ratios - 1) ** 2) @ member
    deviance = 2 * member.T @ (counts * np.log(np.where(counts > 0, ratios, 1))) @ member
    free = (member.T @ (margins > 0) - 1).clip(min=0)
    return np.stack([pearson, deviance, free * free.T, totals * np.minimum(free, free.T)])


def _critical(freedom: Floats, tests: int) -> Floats:
    """Wilson and Hilferty's quantile of chi-squared, since scipy's is slow to import."""
    z = NormalDist().inv_cdf(1 - _FALSE_ALARMS / max(tests, 1))
    spread = 2 / (9 * freedom)
    return np.asarray(freedom * (1 - spread + z * np.sqrt(spread)) ** 3)
