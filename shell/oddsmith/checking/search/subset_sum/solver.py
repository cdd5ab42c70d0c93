"""Can the parts' weights add up to a number inside a window? This is a subset-sum problem.

The search takes the parts from the strongest down, and holds the set of sums that the remaining
parts would have to supply. Overlapping intervals merge, so equal findings cost little. A second
set, of all that the remaining parts could supply, prunes the first.
"""

from dataclasses import dataclass

import numpy as np

from oddsmith.checking.search.subset_sum.boundaries import Boundary
from oddsmith.checking.search.subset_sum.components import Component
from oddsmith.checking.search.work_limit import CALL, WorkLimit
from oddsmith.numeric.arrays import Floats, Indices
from oddsmith.numeric.interval_sets import IntervalSet

_MOST_SPANS = 8_192
_MOST_SPANS_IN_ALL = 16_000_000
_MOST_SUMS = 500_000


@dataclass(frozen=True, eq=False)
class Summand:
    """The distinct finite amounts that one part can add, those of fewest answers first."""

    part: int
    amounts: Floats
    cases: Indices
    low: float
    high: float
    complete: bool


class SubsetSum:
    """The parts as steps towards one boundary. All windows to be asked for lie in `windows`."""

    def __init__(
        self,
        parts: list[Component],
        boundary: Boundary,
        windows: IntervalSet,
        narrowest: float,
        work: WorkLimit,
    ) -> None:
        summands = (_summand(index, part, boundary) for index, part in enumerate(parts))
        self.summands = sorted(
            (summand for summand in summands if summand.low < summand.high),
            key=lambda s: (not s.complete, -s.high if boundary.need > 0 else s.low, s.low - s.high),
        )
        lengths = [np.abs(summand.amounts).max() for summand in self.summands]
        self._longest = np.maximum.accumulate(lengths[::-1])[::-1]
        self.suffix_sums = self._suffix_sums(windows, narrowest, work)
        """For each summand, a set that holds every useful sum of it and those after it."""

    def solve(
        self, windows: IntervalSet, own: int, breadth: int, work: WorkLimit
    ) -> tuple[dict[int, int] | None, bool]:
        """The case to take in each part but `own` for a sum in `windows`, or None; and whether the
        search was exhaustive. It holds up to `breadth` sums at once.
        """
        wanted, exhaustive = windows, True
        trail: list[tuple[Summand, IntervalSet]] = []
        for position, summand in enumerate(self.summands):
            if summand.part == own:
                continue
            wanted = wanted[self.suffix_sums[position].meets(wanted.lows, wanted.highs)]
            if not len(wanted) or wanted.covers(0.0):
                break
            if not work:
                return None, False
            if len(wanted) > (most := max(breadth // len(summand.amounts), 1)):
                wanted, exhaustive = _thinned(wanted, most, 2 * self._longest[position]), False
            exhaustive &= summand.complete
            trail.append((summand, wanted))
            work.spend(2 * CALL + 5 * len(wanted) * len(summand.amounts))
            wanted = wanted.plus(-summand.amounts, -summand.amounts)
        return _retrace(trail) if wanted.covers(0.0) else None, exhaustive

    def _suffix_sums(self, windows: IntervalSet, gap: float, work: WorkLimit) -> list[IntervalSet]:
        # A gap that no window fits into may as well be filled.
        most = min(_MOST_SPANS, _MOST_SPANS_IN_ALL // (len(self.summands) + 1))
        least = windows.lows[0] - np.cumsum([0.0, *(summand.high for summand in self.summands)])
        greatest = windows.highs[-1] - np.cumsum([0.0, *(summand.low for summand in self.summands)])
        found = [IntervalSet(np.zeros(1), np.zeros(1))]
        for position, summand in reversed(list(enumerate(self.summands))):
            lows = highs = summand.amounts
            if not summand.complete:
                lows, highs = np.array([summand.low]), np.array([summand.high])
            elif len(lows) * len(found[-1]) > _MOST_SUMS:
                own = IntervalSet.union(lows, highs, gap).coarsened(_MOST_SUMS // len(found[-1]))
                lows, highs = own.lows, own.highs
            work.spend(4 * CALL + 2 * len(lows) * len(found[-1]))
            sums = found[-1].plus(lows, highs, gap)
            useful = (sums.highs >= least[position]) & (sums.lows <= greatest[position])
            found.append(sums[useful].coarsened(most))
        return found[::-1]


def _summand(index: int, part: Component, boundary: Boundary) -> Summand:
    # An infinite weight elsewhere fixes the outcome whatever the question on trial says.
    amounts = boundary.along(part.weights)
    cases = np.argsort((part.cases.codes != 0).sum(axis=0), kind="stable")
    cases = cases[np.isfinite(amounts[cases])]
    cases = cases[np.sort(np.unique(amounts[cases].round(13), return_index=True)[1])]
    amounts = amounts[cases]
    if part.extremes is None:
        return Summand(index, amounts, cases, amounts.min(), amounts.max(), complete=True)
    low, high = boundary.along(*part.extremes)[0], boundary.along(*part.extremes[::-1])[0]
    return Summand(index, amounts, cases, low, high, complete=False)


def _thinned(wanted: IntervalSet, most: int, reach: float) -> IntervalSet:
    """The spans nearest to 0; or, if more lie within `reach` of the nearest, a sample of those."""
    distances = np.maximum(wanted.lows, -wanted.highs)
    nearest = int(distances.argmin())
    limit = max(distances[nearest] + reach, np.partition(distances, most - 1)[most - 1])
    near = np.flatnonzero(distances <= limit)
    stride = -(-len(near) // most)
    return wanted[near[(near - nearest) % stride == 0]]


def _retrace(trail: list[tuple[Summand, IntervalSet]]) -> dict[int, int]:
    total, cases = 0.0, {}
    for summand, wanted in reversed(trail):
        if not wanted.covers(total):
            choice = wanted.distances(total + summand.amounts).argmin()
            total += summand.amounts[choice]
            cases[summand.part] = int(summand.cases[choice])
    return cases
