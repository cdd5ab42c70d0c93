"""The shapes that a short rule may take, and how each parts the cases."""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np

from oddsmith.learning.data.dataset import UNKNOWN, Dataset, Feature
from oddsmith.model.conditions import Condition, Not
from oddsmith.numeric.arrays import Floats, Indices
from oddsmith.numeric.counts import shares


class Test(NamedTuple):
    """True at these levels of one of the dataset's features."""

    column: int
    levels: tuple[int, ...]

    def negated(self, dataset: Dataset) -> "Test":
        size = dataset.features[self.column].size
        return Test(self.column, tuple(sorted(set(range(size)) - set(self.levels))))

    def alone(self, dataset: Dataset) -> "tuple[Term]":
        """As a rule by itself. It and its negation are the same rule, so both give the same."""
        both = self, self.negated(dataset)
        if dataset.features[self.column].points is None:
            return ((min(both, key=lambda test: (not test.levels, len(test.levels), test)),),)
        return ((max(both, key=lambda test: test.levels[:1]),),)

    def condition(self, dataset: Dataset) -> Condition:
        """In the shorter of its two spellings."""
        feature, others = dataset.features[self.column], self.negated(dataset).levels
        if feature.points is None:
            is_plain = len(self.levels) <= len(others)
        else:
            is_plain = self.levels[-1] - self.levels[0] < len(self.levels)
        return feature.condition(self.levels) if is_plain else Not(feature.condition(others))

    def sign(self, dataset: Dataset) -> int:
        """The sign that `--increasing` or `--decreasing` requires of its weight, or 0."""
        feature = dataset.features[self.column]
        if not (feature.direction and feature.ordinary.any()):
            return 0
        lowest, highest = np.flatnonzero(feature.ordinary)[[0, -1]].tolist()
        return feature.direction * ((highest in self.levels) - (lowest in self.levels))


Term: TypeAlias = tuple[Test, ...]
"""One test, or two joined by `and`. It has one coefficient for each class that it moves."""


class ShortRule(NamedTuple):
    """One term, or a table: several tests of one column, whose coefficients add up to its rows."""

    terms: tuple[Term, ...]
    classes: tuple[int, ...] = (0,)
    """Those that it moves. Of two classes, only the first is ever moved."""

    @property
    def columns(self) -> set[int]:
        return {test.column for test in self.terms[0]}


@dataclass(frozen=True, eq=False)
class Layout:
    """A rule's terms laid over a dataset. Its levels are its column's, or true and false."""

    codes: Indices
    """Each case's level, or UNKNOWN."""
    marks: Floats
    """1 where a term holds, shaped (levels, terms)."""
    counts: Floats
    """The cases at each level."""
    signs: Floats
    """What each coefficient's sign must be, or 0."""
    root: Floats
    """The Cholesky factor of the covariance of the coefficients' prior, but for its scale."""

    @classmethod
    def of(cls, terms: tuple[Term, ...], dataset: Dataset) -> "Layout":
        first = dataset.features[terms[0][0].column]
        if len(terms) == 1:
            codes, marks = _truth(terms[0], dataset), np.array([[1.0], [0.0]])
        else:
            codes, marks = first.codes, np.zeros((first.size, len(terms)))
            for place, (test,) in enumerate(terms):
                marks[list(test.levels), place] = 1
        counts = np.bincount(codes + 1, dataset.weights, len(marks) + 1)[1:].astype(np.float64)
        signs = np.sign([sum(test.sign(dataset) for test in term) for term in terms])
        # Half the variance of a number's steps is shared, since they tend to go the same way.
        is_step = np.array([_is_step(term[0], first) for term in terms], dtype=float)
        covariance = np.diag(2 - is_step) + np.outer(is_step, is_step)
        return cls(codes, marks, counts, signs, np.linalg.cholesky(covariance))

    def centred(self, counts: Floats | None = None) -> Floats:
        """`marks`, less their mean among `counts` cases. A blank stands at that mean."""
        return np.asarray(
            self.marks - shares(self.counts if counts is None else counts) @ self.marks
        )

    def by_case(self, by_level: Floats) -> Floats:
        """Each case's row of `by_level`, and 0 for a blank."""
        return np.vstack([by_level, np.zeros(by_level.shape[1])]).take(self.codes, axis=0)


def _truth(term: Term, dataset: Dataset) -> Indices:
    """0 for true, 1 for false, or UNKNOWN. As in the kernel, `and` takes the least certainty."""
    certainties = []
    for column, levels in term:
        feature = dataset.features[column]
        by_level = np.full(feature.size + 1, -1, dtype=np.int8)
        by_level[list(levels)], by_level[UNKNOWN] = 1, 0
        certainties.append(by_level.take(feature.codes))
    return np.asarray(np.array([UNKNOWN, 0, 1], dtype=np.int8)[np.min(certainties, axis=0)])


def _is_step(test: Test, feature: Feature) -> bool:
    return feature.points is not None and bool(feature.ordinary[test.levels[0]])
