"""A shortlist of single tests, tables and pairs that might improve a model.

All tests are screened at once, from sums of the loss's slopes and curvatures at each level. Each
candidate comes with a price, about the log of the number that it was picked from, since the
best of many looks better than it is.
"""

import math
from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np

from oddsmith.learning.data.dataset import Dataset, Feature, level_counts
from oddsmith.learning.rule_ensemble.model import SCALE, Model
from oddsmith.learning.rule_ensemble.terms import Layout, Term, Test
from oddsmith.numeric.arrays import Floats, Indices

MOST_ROWS = 4

_COLUMNS_TRIED = 6
_PAIRS_TRIED = 3
_CLASSES_PAIRED = 2
_MOST_TESTS_PAIRED = 300
_EVEN_CUTS = (0.2, 0.5, 0.8)

Candidate: TypeAlias = tuple[tuple[Term, ...], float]


class Screen:
    def __init__(self, dataset: Dataset, marks: Any) -> None:
        """`marks` is sparse and shaped (rows, levels), as in the joint fit."""
        self.dataset, self._marks = dataset, marks.T
        features = dataset.features
        self._starts = np.cumsum([0, *(feature.size for feature in features)])
        self._tests = [test for place, f in enumerate(features) for test in _tests(place, f)]
        self._columns = np.array([test.column for test in self._tests])
        self._signs = np.array([test.sign(dataset) for test in self._tests])
        ends = np.array([(test.levels[0], test.levels[-1] + 1) for test in self._tests])
        self._ends = ends.T + self._starts[self._columns]
        self.prices = [math.log(max(feature.size - 1, 1)) for feature in features]
        self._coarse = [_coarse_tests(place, dataset) for place in range(len(features))]
        self._truths = {
            test: Layout.of(((test,),), dataset).codes == 0
            for tests in self._coarse
            for test in tests
        }

    def candidates(self, model: Model, tables: bool) -> Iterator[Candidate]:
        slopes, curvatures = self._by_level(model.slopes), self._by_level(model.curvatures)
        (slope, all_slope), (curve, all_curve) = self._by_test(slopes), self._by_test(curvatures)
        share = curve / (all_curve + 1e-300)
        slope -= share * all_slope
        held, all_held = self._by_test(self._by_level(model.overlaps))
        held -= (share @ model.members.T) * all_held
        curve = (curve * (1 - share) - held**2 @ model.members).clip(min=0)
        gains = _gain(slope, curve, model) * (slope * self._signs[:, None] >= 0)
        best = np.zeros(len(self.dataset.features))
        np.maximum.at(best, self._columns, gains.sum(axis=1))
        order = np.argsort(-best, kind="stable").tolist()
        for column in order[:_COLUMNS_TRIED]:
            own = np.flatnonzero(self._columns == column)
            yield ((self._tests[own[gains[own].sum(axis=1).argmax()]],),), self.prices[column]
            levels = slice(*self._starts[column : column + 2])
            slope, curve = slopes[levels], curvatures[levels]
            slope = slope - curve * slope.sum(axis=0) / (curve.sum(axis=0) + 1e-300)
            is_number = self.dataset.features[column].points is not None
            found = (self._bands if is_number else self._groups)(column, slope, curve, model)
            for tests, price in found:
                if tables or len(tests) == 1:
                    yield tuple((test,) for test in tests), price
        if len(order) > 1:
            for k in np.argsort(-np.abs(model.slopes).sum(axis=1))[:_CLASSES_PAIRED].tolist():
                yield from self._pairs(order, k, model)

    def _by_level(self, by_row: Floats) -> Floats:
        return np.asarray(self._marks @ by_row.T)

    def _by_test(self, by_level: Floats) -> tuple[Floats, Floats]:
        """Sums over the levels at which each test is true, and over all those of its column."""
        sums = _running_sums(by_level)
        whole = np.diff(sums[self._starts], axis=0)[self._columns]
        return sums[self._ends[1]] - sums[self._ends[0]], whole

    def _bands(
        self, column: int, slopes: Floats, curvatures: Floats, model: Model
    ) -> Iterator[tuple[list[Test], float]]:
        """A number cut evenly, and at the best one, two and three places."""
        feature = self.dataset.features[column]
        special, usual = _special_tests(column, feature), np.flatnonzero(feature.ordinary)
        # The gain of a band from each level up to each other, and then the best run of such bands.
        slope, curve = _running_sums(slopes[usual]), _running_sums(curvatures[usual])
        gains = _gain(slope - slope[:, None], curve - curve[:, None], model).sum(axis=2)
        gains[np.tril_indices(len(gains))] = -np.inf
        tables = [([test for test in self._coarse[column] if test not in special], 0.0)]
        best = gains[0]
        earlier: list[Indices] = []
        for count in range(1, min(MOST_ROWS, len(usual))):
            runs = best[:, None] + gains
            best, earlier = runs.max(axis=0), [runs.argmax(axis=0), *earlier]
            cuts = [len(usual)]
            for before in earlier:
                cuts.append(before[cuts[-1]])
            steps = [_from_level(column, usual[cut], feature) for cut in cuts[:0:-1]]
            tables.append((steps, count * self.prices[column]))
        for steps, price in [*tables, ([], 0.0)]:
            tests = [*special, *steps]
            edges = {end for _, levels in tests for end in (levels[0], levels[-1] + 1)}
            if 0 < len(edges - {0, feature.size}) < MOST_ROWS:
                yield tests, price

    def _groups(
        self, column: int, slopes: Floats, curvatures: Floats, model: Model
    ) -> Iterator[tuple[list[Test], float]]:
        """A choice's values in two groups, and tables that set the most telling values apart."""
        size, gains = len(slopes), _gain(slopes, curvatures, model)
        k = gains.sum(axis=0).argmax()
        order = np.argsort(slopes[:, k] / (curvatures[:, k] + _prior_precision(model)))
        slope, curve = slopes[order].cumsum(axis=0), curvatures[order].cumsum(axis=0)
        split = _split_gain(slope, curve, curve[-1], model).sum(axis=1)
        lower, upper = np.split(order, [split[:-1].argmax() + 1])
        group = tuple(sorted(min(lower, upper, key=len).tolist()))
        if len(group) > 1:
            yield [Test(column, group)], math.log(math.comb(size, len(group))) / 2
        telling = np.argsort(-gains.sum(axis=1), kind="stable").tolist()
        # A file spells out two values that share a ratio, where three would be one `otherwise`.
        for count in range(2, min(size, MOST_ROWS - (size == MOST_ROWS + 1))):
            tests = [Test(column, (level,)) for level in sorted(telling[:count])]
            yield tests, math.log(math.comb(size - 1, count))

    def _pairs(self, columns: list[int], k: int, model: Model) -> Iterator[Candidate]:
        """Every pair of coarse tests is screened, so that two columns which say nothing alone are
        found. Each test of the best pairs is then exchanged for the other's best partner."""
        tests = [test for column in columns for test in self._coarse[column]][:_MOST_TESTS_PAIRED]
        truths = np.array([self._truths[test] for test in tests], dtype=np.float32)
        slope, curve = (_quadrants(truths, x[k]) for x in (model.slopes, model.curvatures))
        gains = _split_gain(slope, curve, model.curvatures[k].sum(), model)
        owners = np.array([test.column for test in tests])
        signs = np.outer([1, -1], [test.sign(self.dataset) for test in tests])
        gains *= (slope * signs[:, None, :, None] >= 0) & (slope * signs[:, None] >= 0)
        gains *= owners[:, None] != owners
        for _ in range(_PAIRS_TRIED):
            is_negated, _, one, other = np.unravel_index(gains.argmax(), gains.shape)
            pair = np.isin(owners, owners[[one, other]])
            gains[..., pair[:, None] & pair] = 0
            first = tests[one].negated(self.dataset) if is_negated else tests[one]
            second = self._partner(first, k, model)
            first = self._partner(second, k, model)
            if first.sign(self.dataset) * second.sign(self.dataset) >= 0:
                price = (self.prices[first.column] + self.prices[second.column]) / 2
                yield (tuple(sorted([first, second])),), price + math.log(4 * len(columns)) + 1

    def _partner(self, test: Test, k: int, model: Model) -> Test:
        holds = Layout.of(((test,),), self.dataset).codes == 0
        true, known = self._by_test(
            self._by_level(np.stack([model.slopes[k], model.curvatures[k]]) * holds)
        )
        slope, curve = np.stack([true, known - true]).transpose(2, 0, 1)
        gains = _split_gain(slope, curve, model.curvatures[k].sum(), model)
        gains *= (slope * np.outer([1, -1], self._signs) >= 0) & (
            slope * test.sign(self.dataset) >= 0
        )
        gains[:, self._columns == test.column] = -1
        is_negated, place = np.unravel_index(gains.argmax(), gains.shape)
        return self._tests[place].negated(self.dataset) if is_negated else self._tests[place]


def _prior_precision(model: Model) -> float:
    return model.training.dispersion / (2 * SCALE) ** 2


def _gain(slope: Floats, curvature: Floats, model: Model) -> Floats:
    """Twice the fall in the loss from one Newton step."""
    return slope**2 / (np.abs(curvature) + _prior_precision(model))


def _split_gain(slope: Floats, curvature: Floats, whole: Floats, model: Model) -> Floats:
    """`_gain` for setting some cases against the rest, where all have the curvature `whole`."""
    return _gain(slope, curvature * (1 - curvature / (whole + 1e-300)), model)


def _running_sums(by_level: Floats) -> Floats:
    return np.vstack([np.zeros(by_level.shape[1]), by_level.cumsum(axis=0)])


def _quadrants(truths: Any, by_row: Floats) -> Floats:
    """Sums over each pair of tests, shaped (first is negated, second is negated, tests, tests)."""
    both = ((truths * by_row.astype(np.float32)) @ truths.T).astype(np.float64)
    first = both.diagonal()[:, None]
    return np.array([[both, first - both], [first.T - both, by_row.sum() - first - first.T + both]])


def _from_level(column: int, level: int, feature: Feature) -> Test:
    return Test(column, tuple(range(level, feature.size)))


def _tests(column: int, feature: Feature) -> list[Test]:
    """Each value of a choice; or each cut of a number, and each of its special values."""
    if feature.points is None or feature.size == 1:
        return [Test(column, (level,)) for level in range(feature.size if feature.size > 2 else 1)]
    cuts = [_from_level(column, level, feature) for level in np.flatnonzero(feature.ordinary)[1:]]
    return cuts + _special_tests(column, feature)


def _special_tests(column: int, feature: Feature) -> list[Test]:
    return [Test(column, (level,)) for level in np.flatnonzero(~feature.ordinary).tolist()]


def _coarse_tests(column: int, dataset: Dataset) -> list[Test]:
    feature = dataset.features[column]
    tests = _tests(column, feature)
    if feature.points is None or feature.ordinary.sum() < 2:
        return tests
    counts = level_counts(feature, dataset.weights)[feature.ordinary]
    misses = np.abs(counts.cumsum()[:-1, None] - counts.sum() * np.array(_EVEN_CUTS))
    return [tests[cut] for cut in np.unique(misses.argmin(axis=0))] + tests[len(misses) :]
