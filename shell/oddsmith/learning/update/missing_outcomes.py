"""Cases that have no outcome, and what leaving them out would do to an update.

Which cases get an outcome often depends on how they ended. A help desk may note the cause only when
a repair worked, or only when an engineer went out. Those cases alone would show that every repair
works, or that none does. It may also depend on the cause itself, as when only the vendor reports
back. The cases that are left blank are then the ones that were not the vendor's.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from oddsmith.diagnostics import Diagnostic
from oddsmith.learning.update.labelled_cases import LabelledCases
from oddsmith.learning.update.selection_bias import uneven_shares
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.numeric.arrays import Floats
from oddsmith.text import percent

_MOST_ROUNDS = 200
_CLOSE_ENOUGH = 1e-4
_IMAGINED_CASES = 2
"""Of each cause, left blank at the common rate, so that a few cases do not set it apart."""
_FAIR_SAMPLE = "find the cause of some of those cases, picked at random"


class SharedOutcomes:
    """The cases, with each that has no outcome given once under every value of the target."""

    def __init__(self, kb: KnowledgeBase, observed: LabelledCases) -> None:
        observed = observed.merged()
        known, missing = map(np.flatnonzero, (~observed.lack_outcome, observed.lack_outcome))
        self._values = kb.hypotheses[observed.target].values
        size, truth = len(self._values), observed.truths[observed.target]
        self.cases = observed.take(np.concatenate([known, np.tile(missing, size)]))
        self.cases.truths[observed.target][len(known) :] = np.arange(size).repeat(len(missing))
        self._kb, self._unlabelled = kb, observed.take(missing)
        self._known_weights = observed.weights[known]
        unfixed, beliefs = np.ones(len(truth), dtype=bool), observed.beliefs(kb)
        for repair in kb.repairs.values():
            unfixed &= ~beliefs.truth(repair.condition)[0]
        self._is_unfixed = unfixed[missing]
        # Of the cases that no repair fixed, by cause: those with an outcome, and those without.
        noted = np.bincount(truth[known], (observed.weights * unfixed)[known], size)
        self._noted: Floats = noted.astype(np.float64)
        self._blank: Floats = np.zeros(size)

    def weighted(self, recount: Callable[[LabelledCases], KnowledgeBase]) -> LabelledCases:
        """With each such case divided among the values by the updated base's own belief.

        This is expectation-maximisation. A repair that works all but names the cause, so there the
        outcome is taken to be missing at random. For the other cases it is a selection model: each
        cause has its own chance of being left blank, which is estimated with the other numbers.
        """
        chances = self._chances(self._kb)
        for _ in range(_MOST_ROUNDS):
            shares = chances * self._unlabelled.weights
            self._blank = shares[:, self._is_unfixed].sum(axis=1)
            weights = np.concatenate([self._known_weights, shares.ravel()])
            cases = replace(self.cases, weights=weights)
            earlier, chances = chances, self._chances(recount(cases))
            if np.abs(chances - earlier).max() < _CLOSE_ENOUGH:
                break
        return cases

    def warnings(self) -> Iterator[Diagnostic]:
        """Once the cases are `weighted`."""
        cases = self._noted + self._blank
        if self._blank.any() and not self._noted.any():
            yield Diagnostic(
                "no case that was left unfixed has a cause, so the old numbers largely decide "
                "whether its repair failed or was the wrong one",
                _FAIR_SAMPLE,
                "warning",
            )
        elif ends := uneven_shares(self._noted, cases):
            often, seldom = (
                f"{percent(round(self._noted[n] / cases[n], 2))} of those due to {self._values[n]}"
                for n in ends
            )
            yield Diagnostic(
                f"of the cases left unfixed, the cause seems to be noted in {often}, but in "
                f"{seldom}; the update tries to allow for that, but may be far out",
                _FAIR_SAMPLE,
                "warning",
            )

    def _chances(self, kb: KnowledgeBase) -> Floats:
        """Shaped (values, cases). Answers that rule out every value count for none."""
        beliefs = self._unlabelled.beliefs(kb)
        chances = beliefs.distribution(self.cases.target)
        if self._blank.any():
            cases = self._noted + self._blank
            imagined = _IMAGINED_CASES * self._blank.sum() / cases.sum()
            left_blank = (self._blank + imagined) / (cases + _IMAGINED_CASES)
            chances[:, self._is_unfixed] *= left_blank[:, None]
        return np.asarray(chances / chances.sum(axis=0) * ~beliefs.contradicted)
