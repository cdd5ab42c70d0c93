"""A rule's old weights as so many cases, pooled with the real ones.

Tables here are shaped (rows, classes). The classes are the hypothesis's values or, for a rule that
weighs one value, that value and all the others.
"""

from dataclasses import dataclass

import numpy as np

from oddsmith.inference.kernel import Beliefs
from oddsmith.inference.rule_tables import RuleTable
from oddsmith.learning.options import SMOOTHING
from oddsmith.learning.smoothing import smoothed_likelihoods
from oddsmith.model.hypotheses import Hypothesis
from oddsmith.numeric.arrays import Floats, Indices
from oddsmith.numeric.counts import PooledCounts, cross_count, shares
from oddsmith.numeric.log_odds import certainty_of_strength

_ROUNDS = 200
_TRACE = 1e-15


@dataclass(frozen=True)
class HypothesisLabels:
    """The cases that label one hypothesis."""

    hypothesis: Hypothesis
    truth: Indices
    weights: Floats
    """0 where the truth is not known."""
    trust: float
    smoothing: float | None
    intervals: bool
    """Whether a number that has no interval is to get one."""

    @property
    def class_counts(self) -> Floats:
        return np.bincount(self.truth, self.weights, len(self.hypothesis.values)).astype(np.float64)


def pooled_counts(
    table: RuleTable, beliefs: Beliefs, cases: HypothesisLabels
) -> tuple[PooledCounts, Floats] | None:
    """The pool and its real cases, or None if those say nothing of the rule."""
    grouping = _grouping(table, cases.hypothesis)
    certainties, seen = _tally(table, beliefs, cases)
    seen, is_condition = seen @ grouping, not table.rows_of
    counts = _by_side(certainties, np.abs(certainties)[:, None] * seen) if is_condition else seen
    priors = np.array(cases.hypothesis.priors) @ grouping
    if not counts.any() or not (cases.trust or counts.any(axis=0).all()):
        return None
    old = cases.trust * _old_shares(table, cases.hypothesis, grouping, counts)

    def pool(counts: Floats) -> PooledCounts:
        if (own := table.rule.weights.cases) is not None:
            cells = counts + own * bool(cases.trust)
            return PooledCounts(cells, cells.sum(axis=0))
        totals = cases.trust * priors + counts.sum(axis=0)
        if cases.smoothing is not None:
            return PooledCounts(old + counts + cases.smoothing, totals + cases.smoothing * len(old))
        if cases.trust:
            given = _held_near_old(old, counts, priors, totals)
        else:
            # A row with no case gets a trace of one, and so a ratio of 1.
            given = smoothed_likelihoods(counts + _TRACE * totals, None)
        sums_to_one = table.rule.weights.ARE_PROBABILITIES or table.rule.weights.DEPENDS_ON_PRIOR
        return PooledCounts((shares(given) if sums_to_one else given) * totals, totals)

    pooled = pool(counts)
    for _ in range(_ROUNDS if (certainties % 1).any() else 0):
        counts = _sure_part(certainties, seen, pooled.given)
        pooled = pool(counts)
    return pooled, counts


def _held_near_old(old: Floats, counts: Floats, priors: Floats, totals: Floats) -> Floats:
    """P(row | class), with each cell made up to half a case by more cases at the old ratio.

    A rare class has next to none of the old cases. Without this, a row in which no case of it was
    even to be expected would lose its weight for having none.
    """
    cells = old + counts
    # An interview puts a question where some classes are likely. So a row has grown commoner only
    # if it has more cases than the old weights expect of this very mix of classes.
    expected = shares(old / priors * totals, axis=1)
    at_old_ratio = expected * cells.sum(axis=1, keepdims=True) / totals
    lacking = (SMOOTHING - cells).clip(min=0) * (old > 0)
    return np.asarray((cells + lacking) / (totals + lacking / np.where(old > 0, at_old_ratio, 1)))


def old_frequencies(table: RuleTable, hypothesis: Hypothesis, counts: Floats) -> Floats:
    """The share of the author's cases in each row, given the real ones by row and value."""
    grouping = _grouping(table, hypothesis)
    return np.asarray(_old_shares(table, hypothesis, grouping, counts @ grouping).sum(axis=1))


def _grouping(table: RuleTable, hypothesis: Hypothesis) -> Floats:
    """Shaped (values, classes)."""
    if table.rule.weights.weighs_every_value(table.link):
        return np.eye(len(hypothesis.values))
    named = np.array(hypothesis.values) == (table.rule.value or "yes")
    return np.column_stack([named, ~named]).astype(np.float64)


def _tally(table: RuleTable, beliefs: Beliefs, cases: HypothesisLabels) -> tuple[Floats, Floats]:
    """A condition's distinct certainties, and the cases by each of those, or by row, and value."""
    certainties = np.empty(0)
    if table.rows_of:
        size = table.by_value.shape[1] - 1
        codes = table.rows(beliefs.row_readings(table).dense())
    else:
        column = beliefs.strength(table.rule.condition)
        certainties, codes = np.unique(certainty_of_strength(column.levels), return_inverse=True)
        size, codes = len(certainties), codes if column.codes is None else codes[column.codes]
    codes = np.broadcast_to(codes, beliefs.size)
    values = len(cases.hypothesis.values)
    return certainties, cross_count(codes, size, cases.truth, values, cases.weights)


def _by_side(certainties: Floats, counts: Floats) -> Floats:
    return np.stack([counts[certainties > 0].sum(axis=0), counts[certainties < 0].sum(axis=0)])


def _sure_part(certainties: Floats, seen: Floats, given: Floats) -> Floats:
    """One round of expectation-maximisation, for a condition that is often unsure.

    Inference takes a certainty c as a sure answer with probability |c|, and else as no answer. So
    each case counts by the probability, given its outcome, that it was of the first kind.
    """
    prevalence = shares(seen.sum(axis=0))
    sides = shares(given * prevalence, axis=1)[(certainties < 0).astype(np.intp)]
    weight = np.abs(certainties)[:, None]
    sure = shares(np.stack([weight * sides, (1 - weight) * prevalence]))[0]
    return _by_side(certainties, np.where(weight == 1, 1, sure) * seen)


def _old_shares(
    table: RuleTable, hypothesis: Hypothesis, grouping: Floats, counts: Floats
) -> Floats:
    """The share of the author's cases in each cell."""
    priors = np.array(hypothesis.priors)
    if (given := table.rule.weights.likelihoods(table.link)) is not None:
        return np.asarray(given * (priors @ grouping))
    posteriors = (np.exp(table.by_value[:, :-1]).T * priors) @ grouping
    frequencies = _row_frequencies(posteriors, priors @ grouping, shares(counts.sum(axis=1) + 0.5))
    return np.asarray(frequencies[:, None] * posteriors)


def _row_frequencies(posteriors: Floats, priors: Floats, seen: Floats) -> Floats:
    """The frequencies nearest to those `seen` at which the rows' beliefs average out to the prior.

    Ratios alone do not say how common each row is, but LS and LN on either side of 1 allow only
    one answer. Where the weights allow none, the frequencies seen will do.
    """
    scaled = (posteriors / priors).T * np.sqrt(seen)
    shift = np.linalg.lstsq(scaled, 1 - seen @ posteriors / priors, rcond=1e-9)[0]
    frequencies = seen + np.sqrt(seen) * shift
    fits = (frequencies > 1e-12).all() and np.allclose(frequencies @ posteriors, priors, rtol=0.01)
    return np.asarray(frequencies if fits else seen)
