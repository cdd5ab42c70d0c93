"""A few cases that stand for every way to answer the items of a total.

The rest of the network sees only where each end of the total's range lies among its edges. So the
sums that the items can reach are worked out by dynamic programming, and one case is kept for each
place. To judge one item, a case of the others is kept for each way in which its answers move that.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from oddsmith.checking.graph import Graph, breadth_first, connected
from oddsmith.checking.search.case_grids import Axis, Grid, Listing
from oddsmith.inference.kernel import strength_at, subscores
from oddsmith.inference.network import Network
from oddsmith.inference.range_tests import subscore_range
from oddsmith.model.bands import Band
from oddsmith.model.conditions import names_in
from oddsmith.model.questions import TOTAL_DECIMALS, Question
from oddsmith.numeric.arrays import Floats, Indices

_FEW_CASES = 3**7
"""Items with no more cases than this are simply all tried."""
_MOST_CASES_OF_AN_ITEM = 1_000
_MOST_SUMS = 3_000_000
_MOST_SHARED_SUMS = 200


@dataclass(frozen=True)
class _Item:
    """Questions that share conditions of `points`. Most often there is only one."""

    axes: list[Axis]
    rows: list[int]
    codes: Indices
    points: Floats
    """What each of their cases adds to the lower and the upper end of each total."""


class TotalItems:
    """The questions that serve only as items of `totals`. Each has its trials if `on_trial`."""

    def __init__(
        self,
        network: Network,
        totals: list[Question],
        items: list[list[str]],
        edges: Mapping[str, list[Band]],
        on_trial: bool = True,
    ) -> None:
        self.names = [name for item in items for name in item]
        self.is_exhaustive = True
        """It is false if the sums were too many, and only a sample was kept."""
        self._most = max(_MOST_SUMS // (len(items) * len(items).bit_length()), 500)
        self._edges = [self._shifted_edges(t, edges[t.name]) for t in totals for _ in range(2)]
        self._items = list(self._compiled(network, totals, items))
        dtype = np.result_type(*(item.codes for item in self._items))
        none = np.zeros((2 * len(totals), 1)), np.zeros((len(self.names), 1), dtype)
        sums, codes = self._added(*none, self._items)
        self.places = Axis(self.names, codes[:, _distinct(self._places(sums), codes)])
        self.trials = list(self._trials(*none, self._items)) if on_trial else []
        """For each item, the cases of the others, and then an axis for each of its questions."""

    def _compiled(
        self, network: Network, totals: list[Question], items: list[list[str]]
    ) -> Iterator[_Item]:
        for names in items:
            axes = [Axis.of(name, len(network.sure_readings[name])) for name in names]
            codes = Listing(
                names, [axes], np.min_scalar_type(-max(a.codes.size for a in axes))
            ).codes
            levels = (np.roll(network.sure_readings[name], 1) for name in names)
            readings = {n: own[c] for n, own, c in zip(names, levels, codes, strict=True)}
            points = np.zeros((len(totals), 2, codes.shape[1]))
            for ends, total in zip(points, totals, strict=True):
                for part in subscores(network)[total.name]:
                    if names_in(part.items[0][0])[0] in names:
                        signs = {c: strength_at(network, c, readings) for c, _ in part.items}
                        truths = {c: (sign > 0, sign < 0) for c, sign in signs.items()}
                        ends += subscore_range(part, truths.__getitem__)
            rows = [self.names.index(name) for name in names]
            yield _Item(axes, rows, codes, points.reshape(-1, codes.shape[1]))

    def _shifted_edges(self, total: Question, bands: list[Band]) -> list[Floats]:
        """The edges that exclude their number and those that include it, less whatever the
        total's other items may add.
        """
        shared = np.zeros(1)
        for condition, number in total.points:
            if names_in(condition)[0] not in self.names:
                shared = np.unique(np.round([shared, shared + number], TOTAL_DECIMALS + 3))
                self.is_exhaustive &= len(shared) <= _MOST_SHARED_SUMS
                shared = shared[:_MOST_SHARED_SUMS]
        sides = ([band.edge for band in bands if band.inclusive == side] for side in (False, True))
        return [np.unique(np.subtract.outer(e, shared).round(TOTAL_DECIMALS)) for e in sides]

    def _places(self, sums: Floats) -> Indices:
        """How many edges each end of each total has passed."""
        ends = zip(sums.round(TOTAL_DECIMALS), self._edges, strict=True)
        return np.array(
            [a.searchsorted(end, "right") + b.searchsorted(end) for end, (a, b) in ends]
        )

    def _added(
        self, sums: Floats, codes: Indices, items: Sequence[_Item]
    ) -> tuple[Floats, Indices]:
        """Each distinct sum that further items can make, with a case that makes it."""
        for item in items:
            ways, count = item.codes.shape[1], codes.shape[1]
            sums = (sums[:, :, None] + item.points[:, None]).reshape(len(sums), -1)
            codes = codes.repeat(ways, axis=1)
            codes[item.rows] = np.tile(item.codes, count)
            kept = _distinct(sums.round(TOTAL_DECIMALS + 2), codes)
            if len(kept) > self._most:
                self.is_exhaustive = False
                # The extremes are kept, as a sample would soon lose the rare high and low totals.
                extremes = kept[[*sums[:, kept].argmin(axis=1), *sums[:, kept].argmax(axis=1)]]
                kept = np.concatenate([kept[:: 1 + len(kept) // self._most], extremes])
            sums, codes = sums[:, kept], codes[:, kept]
        return sums, codes

    def _trials(self, sums: Floats, codes: Indices, items: Sequence[_Item]) -> Iterator[Grid]:
        """`sums` are of all but `items`. Halving shares the work of leaving each one out."""
        if len(items) > 1:
            halves = items[: len(items) // 2], items[len(items) // 2 :]
            for half, other in (halves, halves[::-1]):
                yield from self._trials(*self._added(sums, codes, other), half)
            return
        moves = np.vstack([self._places(sums + case[:, None]) for case in items[0].points.T])
        yield [Axis(self.names, codes[:, _distinct(moves, codes)]), *items[0].axes]


def _distinct(keys: Floats | Indices, codes: Indices) -> Indices:
    """For each distinct column of `keys`, the case of the fewest answers; and those first."""
    answers = np.count_nonzero(codes, axis=0)
    order = np.lexsort((answers, *keys))
    firsts = order[np.append(True, (np.diff(keys[:, order]) != 0).any(axis=0))]
    return np.asarray(firsts[np.argsort(answers[firsts], kind="stable")])


@lru_cache(maxsize=4)
def total_items(network: Network) -> list[TotalItems]:
    return [TotalItems(network, *own, network.edges) for own in item_sets(network)]


def item_sets(network: Network) -> Iterator[tuple[list[Question], list[list[str]]]]:
    """Totals that share items, with the items that serve only them, where those have many cases."""
    kb = network.kb
    conditions = [names_in(c) for total in kb.totals.values() for c, _ in total.points]
    mates: dict[str, list[str]] = {}
    for names in conditions:
        for name in names:
            mates.setdefault(name, []).extend(names)
    elsewhere = {name for rule in kb.rules for name in names_in(rule.condition)}
    for question in kb.questions.values():
        elsewhere.update(names_in(question.when), names_in(question.ask_when))
    own = {}
    for name in mates:
        item = list(breadth_first([name], mates.__getitem__))
        if not any(n in elsewhere or kb.inputs[n] for n in item) and (
            _cases(network, item) <= _MOST_CASES_OF_AN_ITEM
        ):
            own[name] = sorted(item)
    users = Graph(network).users
    for joined in connected(
        kb.totals, lambda n: users[n] if n in own else filter(own.get, kb.inputs[n])
    ):
        items = [own[name] for name in joined if name in own and own[name][0] == name]
        if items and _cases(network, [n for item in items for n in item]) > _FEW_CASES:
            yield [kb.totals[name] for name in joined if name not in own], items


def _cases(network: Network, names: list[str]) -> float:
    return float(np.exp(min(np.log([len(network.sure_readings[n]) for n in names]).sum(), 99)))
