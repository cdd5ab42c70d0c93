"""Verdicts from the sums of a goal's parts.

A question changes the decision exactly when the other parts bring the belief into a *window*:
so near a boundary that its weakest and its strongest answer fall on different sides.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from oddsmith.checking.search.search_space import SearchSpace
from oddsmith.checking.search.subset_sum.boundaries import Boundary, boundaries
from oddsmith.checking.search.subset_sum.components import Component
from oddsmith.checking.search.subset_sum.solver import SubsetSum
from oddsmith.checking.search.witness_space import SearchResults
from oddsmith.checking.search.work_limit import CALL, WorkLimit
from oddsmith.inference.bounds import Bounds
from oddsmith.numeric.arrays import Floats, Indices
from oddsmith.numeric.interval_sets import IntervalSet

_ROUNDING = 1e-12
_BREADTHS = (2**9, 2**14, 2**18, 2**21)


@dataclass(frozen=True)
class Windows:
    """Ranges of the other components' sum within which one question changes the decision.

    Entry i runs from `lows[i]` to `highs[i]`, and is for the question `rows[i]`. It holds when the
    rest of that question's component, `parts[i]`, is answered as in its case `cases[i]`.
    """

    lows: Floats
    highs: Floats
    rows: Indices
    parts: Indices
    cases: Indices


def search_sums(
    space: SearchSpace,
    results: SearchResults,
    parts: list[Component],
    bounds: Bounds,
    work: WorkLimit,
) -> None:
    listed = {row for part in parts if part.extremes is None for row in part.rows}
    varied = {row for part in parts if len(part.cases) > 1 for row in part.rows}
    unproven: set[int] = set()
    for boundary in boundaries(space, bounds, work):
        if not varied & results.open.keys() or not work:
            return
        unproven |= _Search(space, parts, boundary, work).run(results)
    results.prove(listed - unproven)


class _Search:
    """At one boundary. A sum that is found for one question is offered to all the others."""

    def __init__(
        self, space: SearchSpace, parts: list[Component], boundary: Boundary, work: WorkLimit
    ) -> None:
        self.space, self.parts, self.boundary, self.work = space, parts, boundary, work
        self.backgrounds: dict[int, Indices] = {}

    def _windows(self, results: SearchResults) -> Iterator[tuple[Any, ...]]:
        for number, part in enumerate(self.parts):
            for index, row in enumerate(part.rows):
                if row not in results.open:
                    continue
                self.work.spend(3 * CALL + 2 * part.cases.codes.shape[1])
                cases = part.cases.by_answer(index)
                amounts = self.boundary.along(part.weights)[cases]
                least, greatest = np.fmin.reduce(amounts, 1), np.fmax.reduce(amounts, 1)
                swings = greatest > least + _ROUNDING
                cases = cases[swings, 0]
                order = np.argsort((part.cases.codes[:, cases] != 0).sum(axis=0), kind="stable")
                ends = (self.boundary.need - end[swings][order] for end in (greatest, least))
                yield *ends, np.full(len(cases), row), np.full(len(cases), number), cases[order]

    def run(self, results: SearchResults) -> set[int]:
        """Adds its witnesses. Returns the rows for which a sum was found, or was not ruled out."""
        columns = zip(*self._windows(results), strict=True)
        windows = self.windows = Windows(*map(np.concatenate, columns))
        if not len(widths := windows.highs - windows.lows):
            return set()
        spans = IntervalSet.union(windows.lows, windows.highs)
        self.solver = SubsetSum(
            self.parts, self.boundary, spans, float(widths.min()) / 2, self.work
        )
        self.waiting = self.solver.suffix_sums[0].meets(windows.lows, windows.highs)
        unsolvable: set[bytes] = set()
        # Wide windows need few answers, so their witnesses are the best to share. But a sum that
        # fits a narrow one fits most, so those come first once much of the work is spent.
        passes = [(_BREADTHS[0], -widths, self.work.share(0.3))]
        passes += [(breadth, widths, self.work) for breadth in _BREADTHS]
        for breadth, ranks, work in passes:
            order = np.flatnonzero(self.waiting)
            order = order[np.argsort(ranks[order], kind="stable")]
            for row in dict.fromkeys(windows.rows[order].tolist()):
                if row not in self.backgrounds and work:
                    self._search(row, breadth, unsolvable, work)
        if self.backgrounds:
            rows, backgrounds = zip(*self.backgrounds.items(), strict=True)
            results.confirm(self.space, np.array(rows), np.stack(backgrounds, axis=1), self.work)
        return {*self.backgrounds, *windows.rows[self.waiting].tolist()}

    def _search(self, row: int, breadth: int, unsolvable: set[bytes], work: WorkLimit) -> None:
        windows = self.windows
        own = np.flatnonzero(self.waiting & (windows.rows == row))
        spans = IntervalSet.union(windows.lows[own], windows.highs[own])
        part = int(windows.parts[own[0]])
        # Equal findings face the same problem.
        problem = np.concatenate([spans.lows, spans.highs, self.parts[part].weights.ravel()])
        if problem.tobytes() not in unsolvable:
            cases, exhaustive = self.solver.solve(spans, part, breadth, work)
            if cases is not None:
                self._offer(cases, work)
            if cases is not None or not exhaustive:
                return
            unsolvable.add(problem.tobytes())
        self.waiting[own] = False

    def _offer(self, cases: dict[int, int], work: WorkLimit) -> None:
        windows = self.windows
        work.spend(CALL * len(cases) + len(windows.rows))
        background = self.space.case_codes.blank(1)[:, 0]
        amounts = np.zeros(len(self.parts))
        for number, case in cases.items():
            part = self.parts[number]
            background[part.rows] = part.cases.codes[:, case]
            amounts[number] = self.boundary.along(part.weights[:, case : case + 1])[0]
        others = amounts.sum() - amounts[windows.parts]
        fits = np.flatnonzero(self.waiting & (windows.lows <= others) & (others <= windows.highs))
        rows, first = np.unique(windows.rows[fits], return_index=True)
        for row, window in zip(rows.tolist(), fits[first], strict=True):
            part = self.parts[windows.parts[window]]
            self.backgrounds[row] = background.copy()
            self.backgrounds[row][part.rows] = part.cases.codes[:, windows.cases[window]]
        self.waiting &= ~np.isin(windows.rows, rows)
