"""Tests of what is known only to lie in a range: a total of points, or the reach of a belief."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from oddsmith.model.bands import Band
from oddsmith.model.conditions import Condition, Within
from oddsmith.model.questions import TOTAL_DECIMALS
from oddsmith.numeric.arrays import Flags, Floats
from oddsmith.numeric.log_odds import TIE, logit

Interval = tuple[Floats, Floats]


@dataclass(frozen=True)
class Subscore:
    """The items of a total that test one question alone, or else a single item."""

    items: tuple[tuple[Condition, float], ...]
    least: float
    most: float
    """What they can come to together. The bands of one number cannot all score at once."""


def surely_inside(test: Within, low: Floats, high: Floats) -> Flags:
    return _clears_low(test, low) & _clears_high(test, high)


def surely_outside(test: Within, low: Floats, high: Floats) -> Flags:
    return ~np.isnan(low) & ~(_clears_low(test, high) & _clears_high(test, low))


def range_strength(test: Within, low: Floats, high: Floats) -> Floats:
    """True or false where the whole range agrees, and unknown elsewhere."""
    outside = np.where(surely_outside(test, low, high), -np.inf, 0.0)
    return np.where(surely_inside(test, low, high), np.inf, outside)


def in_log_odds(test: Within) -> Within:
    """A range of probabilities as one of log odds, in which a tie falls as its signs say."""
    low, high = logit(np.clip([test.low, test.high], 0, 1)).tolist()
    low_included, high_included = (
        test.low_included or test.low < 0,
        test.high_included or test.high > 1,
    )
    return replace(
        test,
        low=low - TIE if low_included else low + TIE,
        high=high + TIE if high_included else high - TIE,
        low_included=low_included,
        high_included=high_included,
    )


def total_range(
    subscores: Sequence[Subscore],
    truth: Callable[[Condition], tuple[Flags, Flags]],
    edges: Sequence[Band] = (),
) -> Interval:
    """The least and the greatest total. `truth` gives the cases where an item is true and false."""
    lows, highs = zip(*(subscore_range(subscore, truth) for subscore in subscores), strict=True)
    return _snapped(sum(lows, np.zeros(1)), edges), _snapped(sum(highs, np.zeros(1)), edges)


def subscore_range(
    subscore: Subscore, truth: Callable[[Condition], tuple[Flags, Flags]]
) -> Interval:
    low = high = np.zeros(1)
    for item, points in subscore.items:
        is_true, is_false = truth(item)
        least, most = (is_true, ~is_false) if points > 0 else (~is_false, is_true)
        low, high = low + points * least, high + points * most
    if len(subscore.items) == 1:
        return low, high
    return low.clip(subscore.least, subscore.most), high.clip(subscore.least, subscore.most)


def _snapped(sums: Floats, edges: Sequence[Band]) -> Floats:
    """Rounded, so that 0.1 + 0.2 lies on an edge of 0.3 and not just above it."""
    rounded = sums.round(TOTAL_DECIMALS) + 0.0
    for edge in {band.edge for band in edges if round(band.edge, TOTAL_DECIMALS) != band.edge}:
        rounded[np.abs(sums - edge) < 10.0**-TOTAL_DECIMALS] = edge
    return rounded


def _clears_low(test: Within, numbers: Floats) -> Flags:
    return numbers >= test.low if test.low_included else numbers > test.low


def _clears_high(test: Within, numbers: Floats) -> Flags:
    return numbers <= test.high if test.high_included else numbers < test.high
