"""Cutting a number into a few bands with round edges."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from oddsmith.learning.data.dataset import UNKNOWN, Dataset, Feature, count, level_counts
from oddsmith.model.bands import Band
from oddsmith.numeric.arrays import Floats
from oddsmith.numeric.counts import shares
from oddsmith.numeric.information import entropy

MOST_BANDS = 5

# A rounder edge may lose this many bits against the best one, and this share of the bits at stake.
_SLACK = 2.0
_SLACK_SHARE = 0.01
_MOST_CUTS_TRIED = 4_000


def banded(dataset: Dataset, most: int = MOST_BANDS, evenly: bool = False) -> Dataset:
    """Every number in at most `most` bands, cut where the class changes or else `evenly`."""

    def in_bands(feature: Feature) -> Feature:
        if feature.points is None or feature.bands:
            return feature
        usual = feature.ordinary
        points = feature.points[usual]
        if evenly:
            edges = even_edges(points, level_counts(feature, dataset.weights)[usual], most)
        else:
            edges = telling_edges(points, count(feature, dataset)[usual], most)
        return cut(feature, edges, dataset.weights)

    return replace(dataset, features=tuple(map(in_bands, dataset.features)))


def cut(feature: Feature, edges: Sequence[float], weights: Floats) -> Feature:
    """A number in the bands `below` each of `edges`, and a band for each special value."""
    assert feature.points is not None
    bands = _with_special_bands(feature, edges)
    band_of = np.searchsorted([band.next_start for band in bands], feature.points, side="right")
    counts = level_counts(feature, weights)
    sizes = np.bincount(band_of, counts, len(bands) + 1)
    within = counts / np.where(sizes > 0, sizes, 1)[band_of]
    means = np.bincount(band_of, within * feature.points, len(sizes)).astype(np.float64)
    codes = np.append(band_of, UNKNOWN).astype(np.int16)[feature.codes]
    return replace(feature, codes=codes, points=means, bands=bands)


def _with_special_bands(feature: Feature, edges: Sequence[float]) -> tuple[Band, ...]:
    if not feature.special:
        return tuple(map(Band, edges))
    assert feature.points is not None
    around = [Band(value, inclusive) for inclusive in (False, True) for value in feature.special]
    # Of the edges between the same two points, the last is kept, so that no band is empty.
    gaps = {
        int(np.searchsorted(feature.points, band.next_start)): band
        for band in (*map(Band, edges), *around)
    }
    return tuple(gaps[gap] for gap in sorted(gaps) if 0 < gap < feature.size)


def round_edge(low: float, high: float) -> float:
    """The roundest number with low < number <= high, and of those the nearest to the middle."""
    low, high = float(low), float(high)
    if low < 0 <= high:
        return 0.0
    middle = low / 2 + high / 2
    top = math.floor(math.log10(max(abs(low), abs(high))))
    for exponent in range(top, max(top - 16, -307), -1):
        for step in (5, 1):
            nearest = round(middle / step / 10.0**exponent)
            for multiple in (nearest, nearest + 1):
                if low < (edge := float(f"{multiple * step}e{exponent}")) <= high:
                    return edge
    return high


def even_edges(points: Floats, counts: Floats, most: int) -> list[float]:
    """Each band takes an equal share of the cases left, so one common value takes one band."""
    points, totals = points[counts > 0], np.cumsum(counts[counts > 0])
    edges: list[float] = []
    start = 0
    for remaining in range(most, 1, -1):
        if start >= len(points) - 1:
            break
        used = totals[start - 1] if start else 0.0
        share = (totals[-1] - used) / remaining
        misses = np.abs(totals[start:-1] - used - share)
        # A little over a third, on which whole counts would often land exactly.
        near = start + np.flatnonzero(misses <= max(misses.min(), 0.337 * share))
        edges.append(round_edge(points[near[0]], points[near[-1] + 1]))
        start = int(np.searchsorted(points, edges[-1]))
    return edges


def telling_edges(points: Floats, counts: Floats, most: int) -> list[float]:
    """The cut of greatest gain, and then the next best for as long as each pays its way.

    A cut pays if it saves more bits than it takes to say where it is and what it changes.
    """
    if not (seen := counts.any(axis=1)).any():
        return []
    points, counts = _coarse(points[seen], counts[seen])
    edges: list[float] = []
    cuts: dict[tuple[int, int], tuple[float, float]] = {}
    while len(edges) < min(most, len(points)) - 1:
        ends = [0, *np.searchsorted(points, edges).tolist(), len(points)]
        cuts = {
            (a, b): cuts.get((a, b)) or _best_cut(points[a:b], counts[a:b])
            for a, b in pairwise(ends)
            if b - a > 1
        }
        profit, edge = max(cuts.values())
        if edges and profit <= 0:
            break
        edges = sorted([*edges, edge])
    return edges


def cut_gains(counts: Floats) -> Floats:
    """The information gain, in bits, of a cut after each level but the last."""
    below = np.cumsum(counts, axis=0)[:-1]
    above = np.cumsum(counts[::-1], axis=0)[::-1][1:]
    sizes = shares(np.stack([below.sum(axis=1), above.sum(axis=1)]))
    remaining = sizes[0] * entropy(below) + sizes[1] * entropy(above)
    return np.asarray(entropy(counts.sum(axis=0)) - remaining)


def _coarse(points: Floats, counts: Floats) -> tuple[Floats, Floats]:
    """Pools very many points into runs, each standing at its middle, to bound the cuts tried."""
    ends = np.linspace(0, len(points), min(len(points), _MOST_CUTS_TRIED) + 1).round().astype(int)
    return points[(ends[:-1] + ends[1:]) // 2], np.add.reduceat(counts, ends[:-1])


def _best_cut(points: Floats, counts: Floats) -> tuple[float, float]:
    """The bits that the best cut saves beyond its price, and a round edge that does as well."""
    saved = cut_gains(counts) * counts.sum()
    best = int(saved.argmax())
    doubt = entropy(counts.sum(axis=0)) * counts.sum() - saved[best]
    worse = np.flatnonzero(saved < saved[best] - _SLACK - _SLACK_SHARE * min(saved[best], doubt))
    first = worse[worse < best].max(initial=-1) + 1
    last = worse[worse > best].min(initial=len(saved)) - 1
    price = math.log2(len(saved)) / 2 + 1.5 * np.count_nonzero(counts.any(axis=0))
    return float(saved[best] - price), round_edge(points[first], points[last + 1])
