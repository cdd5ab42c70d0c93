"""A search for witnesses in any network: change a few answers at a time, towards a boundary.

It can prove nothing. Its random choices are seeded, so that every run makes the same ones.
"""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from oddsmith.checking.search.witness_space import SearchResults, WitnessSpace
from oddsmith.checking.search.work_limit import WorkLimit
from oddsmith.inference.kernel import evidence_strength
from oddsmith.model.conditions import signed_leaves
from oddsmith.numeric.arrays import Indices

_CASES = 1_200
_PATIENCE = 4


class HillClimber:
    def __init__(
        self, space: WitnessSpace, results: SearchResults, ranked: Callable[[int], Indices]
    ) -> None:
        """`ranked` gives the other rows, those most likely to let a row matter first."""
        self.space, self.results, self.ranked = space, results, ranked
        self.random = np.random.default_rng(0)
        self.round = 0

    def search(self, rounds: int, work: WorkLimit) -> None:
        """Climbs up to `rounds` times for each open question."""
        for _ in range(rounds):
            for row in list(self.results.open):
                if row in self.results.open and work and len(self.space.case_codes.names) > 1:
                    self._climb(row, work)
            self.round += 1

    def _climb(self, row: int, work: WorkLimit) -> None:
        space = self.space
        others = self.ranked(row)
        count = max(_CASES // int(space.case_codes.sizes[row]), 16)
        candidates, best, stalls = self._starts(others, count), np.inf, 0
        while stalls < _PATIENCE and work:
            rows = np.full(candidates.shape[1], row)
            shortfalls = space.shortfalls(rows, candidates, work)
            if (splits := np.flatnonzero(shortfalls == 0)).size:
                fewest = splits[np.count_nonzero(candidates[:, splits], axis=0).argmin()]
                self._offer(row, candidates[:, fewest], work)
                return
            ranking = np.argsort(shortfalls, kind="stable")
            stalls = 0 if shortfalls[ranking[0]] < 0.99 * best else stalls + 1
            best = shortfalls[ranking[0]]
            candidates = self._next(candidates, ranking, others, count)

    def _starts(self, others: Indices, count: int) -> Indices:
        """At first, few answers, so that the witness is short; in later rounds, ever more."""
        case_codes = self.space.case_codes
        if not self.round:
            return self._changed(case_codes.blank(count), others)
        answers = self.random.integers(1, case_codes.sizes[:, None], (len(case_codes.names), count))
        if case_codes.network.kb.totals:
            # A total is only high or low if most of its items agree, which is rare by chance.
            leaning = self.random.random(answers.shape) < self.random.random(count)
            answers = np.where(leaning, self._agreeing[:, np.arange(count) % 2], answers)
        given = self.random.random(answers.shape) < self.random.random(count)
        starts = np.where(given, answers, 0).astype(case_codes.blank(0).dtype)
        if known := list(self.results.witnesses.values()) if self.round % 2 else None:
            # A witness for another question lies by a boundary already.
            picks = self.random.integers(len(known), size=count // 2)
            starts[:, : count // 2] = np.stack([known[pick] for pick in picks], axis=1)
        return starts

    @cached_property
    def _agreeing(self) -> Indices:
        """For each question, the answers that add the least and the most to the totals."""
        case_codes, network = self.space.case_codes, self.space.case_codes.network
        points = [np.zeros(size - 1) for size in case_codes.sizes]
        for condition, number in (item for t in network.kb.totals.values() for item in t.points):
            for leaf, holds in signed_leaves(condition):
                if (row := case_codes.rows.get(leaf.name)) is not None:
                    true = evidence_strength(network, leaf, case_codes.levels[row][1:]) > 0
                    points[row] += number * (true == holds)
        return np.array([[1 + own.argmin(), 1 + own.argmax()] for own in points])

    def _next(self, candidates: Indices, ranking: Indices, others: Indices, count: int) -> Indices:
        """The best case, the best few combined, and then variations on the best."""
        parent = candidates[:, 0]
        following = self._changed(candidates[:, ranking[:1]].repeat(count, axis=1), others)
        combined = candidates[:, ranking[0]]
        for place, index in enumerate(ranking[: min(12, count // 2)]):
            fresh = (candidates[:, index] != parent) & (combined == parent)
            combined = following[:, place] = np.where(fresh, candidates[:, index], combined)
        return following

    def _changed(self, cases: Indices, others: Indices) -> Indices:
        """Each case but the first with one to three new answers, partners being the likeliest."""
        for share in (1.0, 0.5, 0.25):
            which = 1 + np.flatnonzero(self.random.random(cases.shape[1] - 1) < share)
            draws = self.random.random(len(which))
            skewed = np.where(which % 2, draws * len(others), (len(others) + 1) ** draws - 1)
            rows = others[skewed.astype(np.intp)]
            sizes = self.space.case_codes.sizes[rows]
            cases[rows, which] = (cases[rows, which] + self.random.integers(1, sizes)) % sizes
        return cases

    def _offer(self, row: int, background: Indices, work: WorkLimit) -> None:
        """Keeps a witness, and tries its cases, which lie by a boundary, on every open question."""
        space, results = self.space, self.results
        results.witness(row, background)
        if results.open:
            codes = np.arange(min(int(space.case_codes.sizes[row]), 4))
            rows = np.tile(list(results.open), len(codes))
            backgrounds = background[:, None].repeat(len(rows), axis=1)
            backgrounds[row] = codes.repeat(len(results.open))
            results.confirm(space, rows, backgrounds, work)
