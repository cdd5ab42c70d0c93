"""One hypothesis and its questions as a naive Bayes model, in which looking ahead is one product.

That is exact for independent findings with coherent weights, and a guide elsewhere.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from oddsmith.numeric.arrays import Floats, Indices

# Keeps single precision clear of its very slow subnormal numbers.
_LEAST_CHANCE = 1e-15


class NaiveBayes:
    """`likelihoods` maps a question's place to P(answer | value), shaped (values, answers)."""

    def __init__(self, likelihoods: Mapping[int, Floats], values: int) -> None:
        tables = {place: own for place, own in sorted(likelihoods.items()) if own.shape[1] > 1}
        self.questions = np.array(list(tables), dtype=np.intp)
        """Their places in the file. All else here counts them from 0."""
        self.counts = np.array([own.shape[1] for own in tables.values()], dtype=np.intp)
        self.starts = self.counts.cumsum() - self.counts
        self.table = np.vstack([np.empty((0, values)), *(own.T for own in tables.values())])
        """Shaped (every answer of every question, values)."""
        np.maximum(self.table, _LEAST_CHANCE, out=self.table)
        # A question's last answer has the chance that the others leave, which saves its column.
        others = np.delete(self.table, self.starts + self.counts - 1, axis=0)
        entropies = np.add.reduceat(_entropy_terms(self.table), self.starts)
        self._averaged = np.vstack([others, entropies]).astype(np.float32)

    def rows(self, questions: Indices) -> Indices:
        """The rows of `table` for every answer to each of `questions` in turn."""
        counts = self.counts[questions]
        shifts = self.starts[questions] - (counts.cumsum() - counts)
        return np.asarray(np.arange(counts.sum()) + shifts.repeat(counts))

    def information(self, beliefs: Floats) -> Floats:
        """Each question's information gain in nats, from (cases, values) to (cases, questions)."""
        count = len(self.counts)
        means = self._averaged @ np.maximum(beliefs, _LEAST_CHANCE).astype(np.float32).T
        chances, within = means[: len(means) - count], means[len(means) - count :]
        terms = _entropy_terms(chances)
        if len(chances) > count:
            starts = self.starts - np.arange(count)
            chances, terms = (np.add.reduceat(part, starts) for part in (chances, terms))
        gains = terms + _entropy_terms(1 - chances) - within
        return np.asarray(np.maximum(gains.T, 0), np.float64)


def with_some_doubt(weights: Floats) -> Floats:
    """Beliefs in these proportions, shaped (cases, values), but with no value above 99.9%.

    Nearer to certainty the questions rank the same, and their gains would be lost in rounding.
    """
    beliefs, cases, leaders = weights + 1e-300, np.arange(len(weights)), weights.argmax(axis=1)
    leading = beliefs[cases, leaders]
    beliefs[cases, leaders] = 0
    beliefs[cases, leaders] = np.minimum(leading, 999 * beliefs.sum(axis=1))
    return np.asarray(beliefs / beliefs.sum(axis=1, keepdims=True))


def first_best(scores: Floats) -> int:
    """The place of the greatest score. Of those that differ only by rounding, the first."""
    best = scores.max()
    return int((scores >= best - 1e-5 * abs(best)).argmax())


def _entropy_terms(chances: NDArray[Any]) -> Floats:
    return np.asarray(-chances * np.log(np.maximum(chances, _LEAST_CHANCE)))
