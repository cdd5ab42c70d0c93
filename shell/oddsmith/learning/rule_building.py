"""From tables of counts or weights to rules, and from rules to a knowledge base."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np

from oddsmith.cases.writers.output_rows import Progress
from oddsmith.diagnostics import Diagnostic
from oddsmith.errors import OddsmithError
from oddsmith.learning.data.dataset import Dataset, Feature
from oddsmith.learning.smoothing import smoothed_intervals, smoothed_likelihoods
from oddsmith.model.bands import Band
from oddsmith.model.conditions import Condition, Name, names_in
from oddsmith.model.estimates import Estimate
from oddsmith.model.hypotheses import Hypothesis
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.model.labels import YES_NO
from oddsmith.model.rules import Rule
from oddsmith.model.weights.c1_c2 import as_contingency
from oddsmith.model.weights.form import Link, Weights
from oddsmith.model.weights.likelihood import Likelihoods
from oddsmith.model.weights.lr_table import RatioRows
from oddsmith.model.weights.ls_ln import Ratios
from oddsmith.numeric.arrays import Floats
from oddsmith.numeric.confidence_intervals import proportion_intervals
from oddsmith.numeric.counts import shares
from oddsmith.numeric.log_odds import quotient
from oddsmith.numeric.rounding import (
    PRIOR_DIGITS,
    readable_count,
    rounded,
    rounded_count,
    rounded_probability,
)

MOST_WEIGHTS = 150_000


def unwatched(doing: str, share: float | None) -> None:
    """The `Progress` that shows nothing."""


@dataclass(frozen=True)
class LearnerSettings:
    smoothing: float | None = None
    """What to add to each count, if the user has said."""
    form: str = "ls"
    seed: int = 0
    intervals: bool = False
    rules: int | None = None
    progress: Progress = unwatched


def for_python(notices: Iterable[Diagnostic]) -> list[Diagnostic]:
    """Those that a caller in Python is warned of."""
    return [notice for notice in notices if notice.unused or notice.level == "warning"]


@dataclass(frozen=True)
class Learned:
    kb: KnowledgeBase
    notices: tuple[Diagnostic, ...] = ()
    lines: tuple[str, ...] = ()
    """Text for the command to print beside the knowledge base, such as a tree."""
    shorter: Iterable[KnowledgeBase] = ()
    """What `--rules 1`, `--rules 2` and so on would give, until more add nothing; lazily."""


Method: TypeAlias = Callable[[Dataset, LearnerSettings], Learned]
"""A way to learn. The dataset has a target, each of whose classes occurs; numbers are unbanded."""


def knowledge_base(
    dataset: Dataset, rules: Iterable[Rule], settings: LearnerSettings
) -> KnowledgeBase:
    """The rules, the questions that they use, and the target with its base rate as the prior."""
    priors = [rounded_probability(prior, PRIOR_DIGITS) for prior in dataset.priors]
    outcome, cases = dataset.outcome, rounded_count(dataset.weights.sum())
    if settings.intervals and not outcome.exclusive:
        ends = proportion_intervals(dataset.class_counts[:, None])[0, 0]
        priors[0] = _estimate(priors[0], ends, is_probability=True)
    hypothesis = replace(outcome.hypothesis(priors), cases=cases)
    rules = tuple(_in_form_c(rule, hypothesis) if settings.form == "c" else rule for rule in rules)
    used = {name for rule in rules for name in names_in(rule.condition)}
    # With no question at all, no file of cases would match the knowledge base.
    evidence = {f.name: f.question for f in dataset.features if f.name in used or not used}
    return KnowledgeBase(evidence, {outcome.name: hypothesis}, rules)


def refuse_too_many_weights(dataset: Dataset) -> None:
    """Before a table for every (banded) column makes a file too large to load."""
    classes = len(dataset.outcome.labels) if dataset.outcome.exclusive else 1
    if (weights := classes * sum(feature.size for feature in dataset.features)) > MOST_WEIGHTS:
        largest = max(dataset.features, key=lambda feature: feature.size)
        raise OddsmithError(
            f"these columns and classes need {weights:,} weights; the limit is {MOST_WEIGHTS:,}",
            f"leave out columns with --drop, such as {largest.name} with its {largest.size:,} "
            "values, or learn one class with --positive",
        )


def counted_rule(
    subject: Feature | Condition, counts: Floats, dataset: Dataset, settings: LearnerSettings
) -> Rule:
    """The rule that `counts` estimate, with them in `meta`, and its 95% intervals.

    The rows of `counts` are the levels of a (banded) feature, or a condition's true and false.
    """
    given = smoothed_likelihoods(counts, settings.smoothing)
    rows, outcome = _rows_of(subject), dataset.outcome
    if outcome.exclusive and _is_condition(subject) and given.any(axis=1).all():
        stated = Likelihoods(tuple(map(rounded_probability, shares(given)[0])))
        rule = Rule(_condition_of(subject), outcome.name, stated)
        ends = proportion_intervals(counts)[0]
        named = _named(outcome.labels, ends)
    elif outcome.exclusive:
        means = _means(counts, given)
        rule = weighted_rule(subject, given, dataset, means)
        ends = proportion_intervals(counts) / np.where(means > 0, means, np.nan)[:, None, None]
        by_row = zip(rows, ends, means, strict=True)
        named = {row: _named(outcome.labels, its) for row, its, mean in by_row if mean}
    else:
        rule = weighted_rule(subject, given, dataset)
        ends = smoothed_intervals(counts, settings.smoothing)
        named = _named(("ls", "ln") if _is_condition(subject) else rows, ends)
    meta = {"counts": counts_by_row(rows, counts, dataset)}
    if settings.intervals:
        return replace(rule, weights=_with_intervals(rule.weights, ends), meta=meta)
    return replace(rule, meta={**meta, "interval": named})


def weighted_rule(
    subject: Feature | Condition, table: Floats, dataset: Dataset, means: Floats | None = None
) -> Rule:
    """The rule whose rows multiply the classes in proportion to the rows of `table`.

    For an exclusive target each row is written over its mean, so that a ratio of 1 is neutral.
    """
    outcome = dataset.outcome
    bands: tuple[Band, ...] = subject.bands if isinstance(subject, Feature) else ()
    weights: Weights
    if outcome.exclusive:
        means = (table @ dataset.priors if means is None else means)[:, None]
        lifts = np.where(means > 0, table / np.where(means > 0, means, 1), 1.0)
        weights = RatioRows(tuple(tuple(map(rounded, row)) for row in lifts), bands)
    else:
        ratios = tuple(rounded(quotient(*row)) for row in table.tolist())
        weights = Ratios(*ratios) if _is_condition(subject) else RatioRows(ratios, bands)
    return Rule(_condition_of(subject), outcome.name, weights)


def counts_by_row(rows: Sequence[str], counts: Floats, dataset: Dataset) -> dict[str, object]:
    """For `meta`: each row's cases in each class that has any."""
    outcome = dataset.outcome
    labels = outcome.labels if outcome.exclusive else (outcome.name, f"not {outcome.name}")
    return {
        row: {
            label: readable_count(cases)
            for label, cases in zip(labels, cells, strict=True)
            if cases or len(labels) == 2
        }
        for row, cells in zip(rows, counts.tolist(), strict=True)
    }


def _means(counts: Floats, given: Floats) -> Floats:
    """P(level) among the cases that were counted, so that blanks move no written number."""
    return np.asarray(given @ shares(counts.sum(axis=0)))


def _with_intervals(weights: Weights, ends: Floats) -> Weights:
    """`ends` has a pair for each of the weights' numbers."""
    pairs = zip(weights.numbers, ends.reshape(-1, 2), strict=True)
    numbers = tuple(_estimate(*pair, weights.ARE_PROBABILITIES) for pair in pairs)
    if not isinstance(weights, RatioRows):
        return Likelihoods(numbers) if weights.ARE_PROBABILITIES else Ratios(*numbers)
    if ends.ndim == 2:
        return replace(weights, rows=numbers)
    width = ends.shape[1]
    starts = range(0, len(numbers), width)
    return replace(weights, rows=tuple(numbers[start : start + width] for start in starts))


def _estimate(centre: float, ends: Floats, is_probability: bool) -> float:
    """The plain number, if no case bears on it."""
    if not np.isfinite(ends).all() and centre < np.inf:
        return centre
    low, high = ((rounded_probability if is_probability else rounded)(end, 3) for end in ends)
    low, high = min(low, centre), max(high, centre)
    return Estimate(centre, low, high, is_probability) if low < high else centre


def _named(keys: Sequence[str], intervals: Floats) -> dict[str, object]:
    pairs = zip(keys, intervals.tolist(), strict=True)
    return {key: [rounded(end, 3) for end in ends] for key, ends in pairs}


def _is_condition(subject: Feature | Condition) -> bool:
    return not isinstance(subject, Feature) or subject.question.kind == "yes/no"


def _condition_of(subject: Feature | Condition) -> Condition:
    return Name(subject.name) if isinstance(subject, Feature) else subject


def _rows_of(subject: Feature | Condition) -> tuple[str, ...]:
    return subject.labels if isinstance(subject, Feature) else YES_NO


def _in_form_c(rule: Rule, hypothesis: Hypothesis) -> Rule:
    if not isinstance(rule.weights, Ratios):
        return rule
    pair = as_contingency(rule.weights.ratios(link := Link(hypothesis, rule.value)), link.prior)
    return replace(rule, weights=pair) if pair else rule
