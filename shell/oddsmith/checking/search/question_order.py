"""Which other questions a search should turn to first."""

from collections.abc import Mapping

import numpy as np

from oddsmith.checking.graph import breadth_first
from oddsmith.checking.search.search_space import SearchSpace
from oddsmith.model.conditions import names_in
from oddsmith.numeric.arrays import Indices


class QuestionOrder:
    """Partners share a condition, a group or a context, so one can cancel another's weight."""

    def __init__(self, space: SearchSpace, swings: Mapping[str, float]) -> None:
        self._space = space
        kb = space.network.kb
        partner_sets = [
            [name for table in group for name in names_in(table.rule.condition)]
            for node in space.network.nodes.values()
            for group in node.groups
        ]
        partner_sets += [[name, *names_in(q.when)] for name, q in kb.questions.items() if q.when]
        self._partner_sets: dict[str, list[list[str]]] = {}
        for together in partner_sets:
            for name in together if len(together) > 1 else ():
                self._partner_sets.setdefault(name, []).append(together)
        # A question with no swing of its own can only matter by letting another count.
        strengths = [swings.get(name) or np.inf for name in space.case_codes.names]
        self._by_strength = np.argsort(np.negative(strengths), kind="stable")

    def ranked(self, row: int) -> Indices:
        """The other rows: partners first, and then the rest, each from the strongest down."""
        space = self._space
        path = breadth_first([space.case_codes.names[row]], space.graph.users.__getitem__)
        mates = {
            mate
            for name in path
            for together in self._partner_sets.get(name, ())
            for mate in together
        }
        partners = space.network.kb.upstream(*(mates - path.keys()))
        is_unrelated = np.array([name not in partners for name in space.case_codes.names])
        others = self._by_strength[self._by_strength != row]
        return np.asarray(others[np.argsort(is_unrelated[others], kind="stable")])
