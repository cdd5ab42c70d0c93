"""Values of a number that stand apart from their neighbours, as codes such as -9 or 999 do."""

import math
from dataclasses import replace
from itertools import product

import numpy as np

from oddsmith.diagnostics import Diagnostic
from oddsmith.learning.data.dataset import Dataset, Feature, count, level_counts
from oddsmith.learning.options import flag
from oddsmith.model.numbers import written
from oddsmith.numeric.arrays import Floats
from oddsmith.numeric.counts import shares
from oddsmith.numeric.log_odds import log
from oddsmith.text import listed

_MOST_FOUND = 4
_LEAST_CASES = 10
_LEAST_OTHERS = 8
_LEAST_SHARE = 0.005
_LEAST_NEIGHBOURS = 20
# A value must differ by more than chance, among all those tried, and by enough to matter.
_LEAST_BITS = 9
_LEAST_ODDS_RATIO = 2.0
# Past the last value, a trend may go on this many times as steeply as it came. Between two sides,
# a quarter of that allows for a peak.
_STEEPENING = 2


def with_special_values(dataset: Dataset) -> tuple[Dataset, list[Diagnostic]]:
    """Adds those that the cases show to those that the user has named."""
    features, notices = [], []
    for feature in dataset.features:
        # A direction covers every value that the user has not called special.
        is_free = feature.points is not None and not feature.direction
        for search, sign in _SEARCHES if is_free else ():
            if found := search(feature, dataset):
                feature = replace(feature, special=tuple(sorted({*feature.special, *found})))
                notices.append(_notice(feature, list(map(written, found)), sign))
        features.append(feature)
    return replace(dataset, features=tuple(features)), notices


def _far_out(feature: Feature, dataset: Dataset) -> list[float]:
    """A few common values at either end, beyond a gap wider than the range of all the rest."""
    assert feature.points is not None
    sizes = level_counts(feature, dataset.weights)
    least, seen = _least(sizes), feature.ordinary & (sizes > 0)
    points, common = feature.points[seen], (sizes >= least)[seen]
    found: list[float] = []
    for low, high in product(range(_MOST_FOUND + 1), repeat=2):
        end = len(points) - high
        if end - low >= _LEAST_OTHERS and common[:low].all() and common[end:].all():
            gaps = [points[at] - points[at - 1] for at in (low, end) if 0 < at < len(points)]
            if low + high > len(found) and min(gaps) > points[end - 1] - points[low]:
                found = [*points[:low].tolist(), *points[end:].tolist()]
    return found


def _by_outcome(feature: Feature, dataset: Dataset) -> list[float]:
    assert feature.points is not None
    if not dataset.target:
        return []
    usual = feature.ordinary
    return special_values(feature.points[usual], count(feature, dataset)[usual])


_SEARCHES = (
    (_far_out, "far from its other values"),
    (_by_outcome, "with outcomes unlike those of the values next to it"),
)


def _least(sizes: Floats) -> float:
    """The cases that make a value common."""
    return max(_LEAST_CASES, _LEAST_SHARE * float(sizes.sum()))


def _notice(feature: Feature, values: list[str], sign: str) -> Diagnostic:
    return Diagnostic(
        f"{feature.name} is often {listed(values, 'or')}, {sign}, so that gets a band of its own",
        f"if it only means unknown, give {flag('missing', f'{feature.heading}={values[0]}')}",
    )


def special_values(points: Floats, counts: Floats) -> list[float]:
    """The common values whose classes no trend through their neighbours explains.

    `counts` is shaped (points, classes). Each one that is found is no neighbour to the others.
    """
    sizes = counts.sum(axis=1)
    least = _least(sizes)
    found: list[float] = []
    while len(found) < _MOST_FOUND and (sizes >= least).any():
        points, counts, sizes = points[sizes > 0], counts[sizes > 0], sizes[sizes > 0]
        totals = np.vstack([np.zeros(counts.shape[1]), np.cumsum(counts, axis=0)])
        ends, common = totals.sum(axis=1), np.flatnonzero(sizes >= least).tolist()
        bits, level = max((_bits_apart(totals, ends, level), level) for level in common)
        if bits < _LEAST_BITS + math.log2(len(common) * (counts.shape[1] - 1)) or len(points) < 4:
            break
        found.append(float(points[level]))
        sizes[level] = 0
    return sorted(found)


def _bits_apart(totals: Floats, ends: Floats, level: int) -> float:
    """What it saves to give a level frequencies of its own, and not the nearest that a trend has.

    `totals` has the cases of each class below each level, and `ends` those of all classes.
    """
    own = totals[level + 1] - totals[level]
    width, last = max(_LEAST_NEIGHBOURS, min(2 * own.sum(), ends[-1] / 8)), len(ends) - 1

    def run(start: int, step: int) -> tuple[Floats, int]:
        """The cases of the levels next to a boundary, and the boundary at which they stop."""
        stop = int(
            np.searchsorted(ends, ends[start] + step * width, "left" if step > 0 else "right")
        )
        stop = min(max(stop - (step < 0), 0), last)
        return np.abs(totals[stop] - totals[start]), stop

    sides = [(*run(level, -1), -1), (*run(level + 1, 1), 1)]
    sides = [side for side in sides if side[0].sum() >= _LEAST_CASES]
    limits = [_log_odds(near) for near, _, _ in sides]
    for near, stop, step in sides:
        if (beyond := run(stop, step)[0]).sum() >= _LEAST_CASES:
            trend = _log_odds(near) - _log_odds(beyond)
            limits.append(_log_odds(near) + _STEEPENING / len(sides) ** 2 * trend)
    if len(limits) < 2:
        return 0.0
    near, actual = np.mean([side[0] for side in sides], axis=0), _log_odds(own)
    expected = np.max(limits, axis=0)
    apart = actual - expected >= math.log(_LEAST_ODDS_RATIO)
    # Each class is set against the rest, in a test of two samples, since the neighbours vary too.
    neighbours = near.sum() / (1 + np.exp(-expected))
    tables = np.array([[own, own.sum() - own], [neighbours, near.sum() - neighbours]]).clip(min=0)
    surprise = log(np.where(tables > 0, shares(tables, axis=1), 1))
    surprise -= log(np.where(tables > 0, shares(tables.sum(axis=0)), 1))
    return float(((tables * surprise).sum(axis=(0, 1)) * apart).max() / math.log(2))


def _log_odds(counts: Floats) -> Floats:
    """Of each class against the rest."""
    return log((counts + 0.5) / (counts.sum() - counts + 0.5))
