"""Cases of sure answers as small whole numbers, shaped (questions, cases).

Each question has a *row*. Its code is 0 for unknown, and else counts its `sure_answers` from 1.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

import numpy as np

from oddsmith.checking.search.case_grids import Axis, Grid, Listing, grid_size
from oddsmith.checking.search.totals import TotalItems, total_items
from oddsmith.inference.columns import Column
from oddsmith.inference.network import Network
from oddsmith.model.answers import UNKNOWN, Answer
from oddsmith.numeric.arrays import Floats, Indices

_MOST_CELLS = 16_000_000
Key = TypeVar("Key")


class CaseCodes:
    def __init__(
        self,
        network: Network,
        readings: Mapping[str, Floats],
        totals: Sequence[TotalItems] | None = None,
    ) -> None:
        """`readings` are like a network's `sure_readings`. `totals` are by default its own."""
        self.network, self.names, self._totals = network, list(readings), totals
        self.rows = {name: row for row, name in enumerate(self.names)}
        self.levels = [np.concatenate([own[-1:], own[:-1]]) for own in readings.values()]
        """For each row, the reading of each code."""
        self.sizes = np.array([len(levels) for levels in self.levels], dtype=np.intp)
        # Signed, so that a search can mark a question as open.
        self._dtype = np.min_scalar_type(-int(self.sizes.max(initial=1)))
        cells = len(self.names) + 8 * sum(len(node.prior) for node in network.nodes.values())
        self.chunk = min(max(_MOST_CELLS // max(cells, 1), 64), 32_768)
        """How many cases to hold at once."""

    @staticmethod
    def of(network: Network, names: Iterable[str]) -> "CaseCodes":
        """A total is left to its items."""
        asked = (name for name in names if name not in network.kb.totals)
        return CaseCodes(network, {name: network.sure_readings[name] for name in asked})

    def blank(self, cases: int) -> Indices:
        return np.zeros((len(self.names), cases), dtype=self._dtype)

    def count(self, rows: Sequence[int]) -> int:
        """How many cases `listing` gives."""
        return sum(map(grid_size, self._grids(rows)))

    def listing(self, rows: Sequence[int]) -> Listing:
        """Every case of these questions, but for those that a total does not tell from another."""
        return Listing([self.names[row] for row in rows], self._grids(rows), self._dtype)

    def blank_listing(self, rows: Sequence[int]) -> Listing:
        return Listing([self.names[row] for row in rows], [[]], self._dtype)

    def is_exhaustive(self, rows: Sequence[int]) -> bool:
        """Whether `listing` stands for every case."""
        return all(items.is_exhaustive for items in self._items(rows))

    def _items(self, rows: Sequence[int]) -> list[TotalItems]:
        names = {self.names[row] for row in rows}
        totals = total_items(self.network) if self._totals is None else self._totals
        return [items for items in totals if names.issuperset(items.names)]

    def _grids(self, rows: Sequence[int]) -> list[Grid]:
        totals = self._items(rows)
        summed = {name for items in totals for name in items.names}
        plain = [Axis.of(self.names[r], self.sizes[r]) for r in rows if self.names[r] not in summed]
        grids: list[Grid] = [[*plain, *(items.places for items in totals)]]
        for items in totals:
            others = [other.places for other in totals if other is not items]
            grids += [[*plain, *others, *trial] for trial in items.trials]
        return grids

    def each_answer(self, rows: Indices, backgrounds: Indices) -> tuple[Indices, Indices]:
        """Each background with every answer in its row: where each run starts, and the cases."""
        sizes = self.sizes[rows]
        starts = sizes.cumsum() - sizes
        codes = backgrounds.repeat(sizes, axis=1)
        cases = np.arange(codes.shape[1])
        codes[rows.repeat(sizes), cases] = cases - starts.repeat(sizes)
        return starts, codes

    def columns(self, codes: Indices) -> dict[str, Column]:
        answered = np.flatnonzero(codes.any(axis=1)).tolist()
        return {self.names[row]: Column(self.levels[row], codes[row]) for row in answered}

    def answer(self, row: int, code: int) -> Answer:
        return self.network.sure_answers[self.names[row]][code - 1] if code else UNKNOWN


def batches(sizes: Mapping[Key, int], enough: int) -> Iterator[list[Key]]:
    """The keys in runs of about `enough` cases, so that small jobs share a pass of the kernel."""
    batch, cases = [], 0
    for key, size in sizes.items():
        batch.append(key)
        if (cases := cases + size) >= enough:
            yield batch
            batch, cases = [], 0
    if cases:
        yield batch
