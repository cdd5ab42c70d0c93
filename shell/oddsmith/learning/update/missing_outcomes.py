"""Cases that have no outcome, and what leaving them out would do to an update.

Which cases get an outcome often depends on their answers. A help desk may note the cause only when
a repair worked, or only when an engineer went out. Those cases alone would show that every repair
works, or that none does.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from oddsmith.learning.update.labelled_cases import LabelledCases
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.numeric.arrays import Floats

_MOST_ROUNDS = 200
_CLOSE_ENOUGH = 1e-4


class SharedOutcomes:
    """The cases, with each that has no outcome given once under every value of the target."""

    def __init__(self, kb: KnowledgeBase, observed: LabelledCases) -> None:
        observed = observed.merged()
        known, missing = map(np.flatnonzero, (~observed.lack_outcome, observed.lack_outcome))
        values = np.arange(len(kb.hypotheses[observed.target].values))
        self.cases = observed.take(np.concatenate([known, np.tile(missing, len(values))]))
        self.cases.truths[observed.target][len(known) :] = values.repeat(len(missing))
        self._kb, self._unlabelled = kb, observed.take(missing)
        self._known_weights = observed.weights[known]

    def weighted(self, recount: Callable[[LabelledCases], KnowledgeBase]) -> LabelledCases:
        """With each such case divided among the values by the updated base's own belief.

        This is expectation-maximisation. It is sound wherever a case's answers, and nothing else,
        decide whether it gets an outcome.
        """
        chances = self._chances(self._kb)
        for _ in range(_MOST_ROUNDS):
            shares = (chances * self._unlabelled.weights).ravel()
            cases = replace(self.cases, weights=np.concatenate([self._known_weights, shares]))
            earlier, chances = chances, self._chances(recount(cases))
            if np.abs(chances - earlier).max() < _CLOSE_ENOUGH:
                break
        return cases

    def _chances(self, kb: KnowledgeBase) -> Floats:
        """Shaped (values, cases). Answers that rule out every value count for none."""
        beliefs = self._unlabelled.beliefs(kb)
        return np.asarray(beliefs.distribution(self.cases.target) * ~beliefs.contradicted)
