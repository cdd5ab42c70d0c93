"""One goal in both versions, as the checker's searches take it.

The version counts as one more question, and is the one on trial. Its witnesses are the cases that
the two versions decide differently.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from oddsmith.checking.search.case_codes import CaseCodes
from oddsmith.checking.search.search_space import CONTRADICTION, CodedGoal
from oddsmith.checking.search.totals import TotalItems, item_sets
from oddsmith.checking.search.witness_space import OPEN, shortfalls_of
from oddsmith.checking.search.work_limit import WorkLimit
from oddsmith.comparing.shared_entries import NEW, OLD
from oddsmith.comparing.versions import SharedGoal, Versions
from oddsmith.inference.network import Network
from oddsmith.model.conditions import names_in
from oddsmith.numeric.arrays import Flags, Floats, Indices
from oddsmith.text import fold


class JointSpace:
    """A `WitnessSpace` with a row for each question of either version, and last the `version`."""

    def __init__(self, versions: Versions, goal: SharedGoal) -> None:
        self.versions, self.goal = versions, goal
        reaching = versions.reaching(goal)
        networks = [g.cut_down(own) for g, own in zip(versions.graphs, reaching, strict=True)]
        asked = {fold(n) for own in networks for n in own.kb.questions.keys() - own.kb.totals}
        self.questions = [q for name, q in versions.questions.items() if name in asked and q.texts]
        self.rows = {fold(question.name): row for row, question in enumerate(self.questions)}
        """By folded name."""
        self.version = len(self.questions)
        totals = self._shared_totals(*networks)
        self.sides = [self._side(side, own, totals) for side, own in enumerate(networks)]
        self.case_codes = self.sides[NEW].case_codes

    def _side(self, side: int, network: Network, totals: list[TotalItems]) -> CodedGoal:
        # A row that this version lacks goes by its number, which no name can be.
        readings = {
            question.names[side] or str(row): np.append(question.readings[side], np.nan)
            for row, question in enumerate(self.questions)
        }
        readings[str(self.version)] = np.full(2, np.nan)
        return CodedGoal(CaseCodes(network, readings, totals), self.goal.sides[side].name)

    def cost(self, cases: int) -> int:
        return sum(side.cost(cases) for side in self.sides)

    def answers(self, case: Indices) -> dict[str, str]:
        pairs = zip(self.questions, case[: self.version].tolist(), strict=True)
        return {question.name: question.texts[code - 1] for question, code in pairs if code}

    def decide(self, codes: Indices, work: WorkLimit) -> list[Indices]:
        """Each version's decisions."""
        return [side.decide(codes, work) for side in self.sides]

    def differ(self, decisions: Sequence[Indices]) -> Flags:
        """A contradiction counts as a decision here."""
        sides = zip(self.goal.places, decisions, strict=True)
        old, new = (np.where(own == CONTRADICTION, own, places[own]) for places, own in sides)
        return np.asarray(old != new)

    def splits(self, _: Indices, backgrounds: Indices, work: WorkLimit) -> Flags:
        return self.differ(self.decide(backgrounds, work))

    def shortfalls(self, _: Indices, backgrounds: Indices, work: WorkLimit) -> Floats:
        beliefs, decisions = zip(*(side.run(backgrounds, work) for side in self.sides), strict=True)
        old, new = map(CodedGoal.distances, self.sides, beliefs, decisions)
        if not np.array_equal(self.goal.places[OLD], self.goal.places[NEW]):
            old, new = (np.fmin.reduce(own, keepdims=True) for own in (old, new))
        shortfalls = shortfalls_of(np.minimum(old, new), np.maximum(old, new))
        return np.where(self.differ(decisions), 0, shortfalls)

    def examine(self, _: Indices, branches: Indices, work: WorkLimit) -> tuple[Flags, Flags]:
        decisions = self.decide(branches.clip(min=0), work)
        # While the versions agree, only an answer that moves an unsettled one can part them.
        old, new = (s.moving(branches, d, work) for s, d in zip(self.sides, decisions, strict=True))
        is_refused = decisions[OLD] == CONTRADICTION
        always, if_refused = self._beyond_bounds
        unbounded = (branches == OPEN) & np.where(is_refused, if_refused, always)
        return self.differ(decisions), ((old | new) & ~is_refused) | unbounded

    @cached_property
    def _beyond_bounds(self) -> tuple[Flags, Flags]:
        """The rows that may matter unseen by the bounds: in any case, and in one that is refused.

        An answer may lift a contradiction, or make one in a single version. It may also be a total
        in one version, whose bounds take it from its items.
        """
        graphs = self.versions.graphs
        risky = {fold(name) for graph in graphs for name in graph.risky}
        always = {fold(name) for graph in graphs for name in graph.kb.totals}
        always |= set() if risky.isdisjoint(self.versions.moved) else risky
        names = np.array([*self.rows, ""])[:, None]
        return np.isin(names, list(always)), np.isin(names, list(risky))

    def ranked(self, _: int) -> Indices:
        """The questions, from the strongest down."""
        strengths = np.zeros(self.version)
        for table in (table for side in self.sides for table in side.network.tables):
            names = map(fold, names_in(table.rule.condition))
            rows = [self.rows[name] for name in names if name in self.rows]
            strengths[rows] += np.ptp(table.weights.clip(-9, 9))
        return np.argsort(-strengths, kind="stable")

    def _shared_totals(self, old: Network, new: Network) -> list[TotalItems]:
        """For totals that have the same items in both versions, a few cases that stand for all."""

        def has_same_answers(name: str) -> bool:
            texts = [answer.text for answer in new.sure_answers[name]]
            shared = self.versions.questions[fold(name)].texts
            return old.sure_answers[name] == new.sure_answers[name] and shared == texts

        theirs = {frozenset(n for item in items for n in item) for _, items in item_sets(old)}
        found = []
        for totals, items in item_sets(new):
            names = [name for item in items for name in item]
            if (
                frozenset(names) in theirs
                and all(t.name in old.kb.totals for t in totals)
                and old.kb.totals.keys() <= new.kb.totals.keys()
                and self.versions.moved.isdisjoint(map(fold, [*names, *new.kb.totals]))
                and all(map(has_same_answers, names))
            ):
                edges = {t.name: old.edges[t.name] + new.edges[t.name] for t in totals}
                found.append(TotalItems(new, totals, items, edges, on_trial=False))
        return [items for items in found if items.is_exhaustive]
