"""Cases that have no outcome, and what leaving them out would do to an update.

Which cases get an outcome often depends on their answers. A help desk may note the cause only when
a repair worked, or only when an engineer went out. Those cases alone would show that every repair
works, or that none does.
"""

from collections.abc import Callable

import numpy as np

from oddsmith.learning.update.labelled_cases import LabelledCases
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.numeric.arrays import Floats

_MOST_ROUNDS = 200
_CLOSE_ENOUGH = 1e-4


def with_outcomes_shared_out(
    kb: KnowledgeBase, observed: LabelledCases, recount: Callable[[LabelledCases], KnowledgeBase]
) -> LabelledCases:
    """The cases, with each that has no outcome divided among the target's values by its belief.

    The beliefs are those of the updated base itself, found by expectation-maximisation. That is
    sound wherever a case's answers, and nothing else, decide whether it gets an outcome.
    """
    observed = observed.merged()
    truth = observed.truths[observed.target]
    known, missing = np.flatnonzero(truth >= 0), np.flatnonzero(truth < 0)
    values = np.arange(len(kb.hypotheses[observed.target].values))
    cases = observed.take(np.concatenate([known, np.tile(missing, len(values))]))
    cases.truths[cases.target][len(known) :] = values.repeat(len(missing))
    unlabelled = observed.take(missing)
    chances = _chances(kb, unlabelled)
    for _ in range(_MOST_ROUNDS):
        cases.weights[len(known) :] = (chances * unlabelled.weights).ravel()
        earlier, chances = chances, _chances(recount(cases), unlabelled)
        if np.abs(chances - earlier).max() < _CLOSE_ENOUGH:
            break
    return cases


def _chances(kb: KnowledgeBase, cases: LabelledCases) -> Floats:
    """Shaped (values, cases). Answers that rule out every value count for none."""
    beliefs = cases.beliefs(kb)
    return np.asarray(beliefs.distribution(cases.target) * ~beliefs.contradicted)
