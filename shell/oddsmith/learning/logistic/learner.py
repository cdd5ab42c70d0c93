"""`--method joint`: the same tables as counting gives, with their weights fitted together."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from oddsmith.diagnostics import Diagnostic
from oddsmith.errors import OddsmithError
from oddsmith.learning.data.dataset import UNKNOWN, Dataset, Feature
from oddsmith.learning.data.discretisation import banded
from oddsmith.learning.data.stratified_folds import stratified_folds
from oddsmith.learning.logistic.design_matrix import DesignMatrix, DesignRows
from oddsmith.learning.logistic.regression import Fit, penalty_path
from oddsmith.learning.rule_building import (
    Learned,
    LearnerSettings,
    knowledge_base,
    refuse_too_many_weights,
    weighted_rule,
)
from oddsmith.numeric.arrays import Floats
from oddsmith.text import listed

MOST_WORK = 100_000_000
"""Distinct rows, times columns, times classes."""

# Neighbouring bands borrow from each other here, so the cases can bear more than counting's.
_MOST_BANDS = 8
_MOST_ROWS_TUNED = 20_000
_MOST_CELLS_TUNED = 200_000
_MANY_CELLS = 5_000
_MISLEADING = 1.05


def learn_joint(dataset: Dataset, settings: LearnerSettings) -> Learned:
    dataset = banded(dataset, _MOST_BANDS, evenly=True).merged()
    refuse_too_many_weights(dataset)
    if len(dataset) * len(dataset.features) * len(dataset.outcome.labels) > MOST_WORK:
        raise OddsmithError(
            f"too many cases to fit jointly: rows times columns times classes pass {MOST_WORK:,}",
            "learn from a sample of the rows, or use --method counts",
        )
    copies = _copies(dataset.by_name())
    design = DesignMatrix(replace(dataset, features=tuple(copies)), settings.seed)
    fit = Fit(design, dataset.weights)
    # Each fit shares the intercept among the tables by the one before, so three are made.
    for penalty in _penalties(design)[-3:]:
        fit.refit(penalty)
    logs = fit.log_weights_by_class
    tables = np.split(logs - logs.max(axis=1, keepdims=True), design.starts[1:])
    rules = {
        copy: weighted_rule(copy, np.exp(_at_levels_of(copy, first, table) / len(alike)), dataset)
        for (first, alike), table in zip(copies.items(), tables, strict=True)
        for copy in alike
    }
    kb = knowledge_base(dataset, map(rules.__getitem__, dataset.features), settings)
    return Learned(kb, tuple(_notices(copies.values(), fit)))


def _notices(copies: Iterable[list[Feature]], fit: Fit) -> Iterator[Diagnostic]:
    for alike in copies:
        if len(alike) > 1:
            names = listed(feature.name for feature in alike)
            yield Diagnostic(f"{names} say the same in every case, and share one weight")
    dataset = fit.design.dataset
    at_prior = float(-dataset.class_counts @ fit.log_priors)
    if fit.loss(fit.design.blanked, dataset.weights) > _MISLEADING * at_prior:
        yield Diagnostic(
            "these weights hold only together: with half the answers missing, the beliefs are "
            "worse than the prior alone",
            "for cases with many unknowns, use --method counts",
            "warning",
        )


def _penalties(design: DesignMatrix) -> tuple[float, ...]:
    """The penalties down to the one that inner cross-validation prefers."""
    classes = len(design.dataset.outcome.labels)
    most = min(_MOST_ROWS_TUNED, max(_MOST_CELLS_TUNED // classes, 20 * classes))
    if len(design.dataset) > most:
        design = DesignMatrix(_some_of_each_class(design.dataset, most, design.seed), design.seed)
    dataset = design.dataset
    folds = 3 if len(dataset) * classes > _MANY_CELLS else 5
    dealt = stratified_folds(dataset.outcome.codes, dataset.weights, folds, design.seed)
    # A third of very many cases is a steady enough test by itself.
    held = [out for out in dealt if out.any()][: 1 if len(dataset) >= most else folds]
    fits = [Fit(design, dataset.weights - out) for out in held]

    def loss(rows: DesignRows) -> float:
        # It starts at 1, or a few cases that happen to fit perfectly would want no penalty.
        return sum((fit.loss(rows, out) for fit, out in zip(fits, held, strict=True)), 1.0)

    # The first penalties all but silence the evidence, so a slight rise there means little.
    return penalty_path(
        fits, lambda: loss(design.whole) ** 2 * loss(design.blanked), lambda p: 1.02 if p > 3 else 1
    )[0]


def _some_of_each_class(dataset: Dataset, rows: int, seed: int) -> Dataset:
    codes = dataset.outcome.codes
    _, firsts = np.unique(codes, return_index=True)
    drawn = np.random.default_rng(seed).choice(len(codes), rows, replace=False)
    return dataset.take(np.union1d(firsts, drawn))


def _copies(dataset: Dataset) -> dict[Feature, list[Feature]]:
    """The columns that part the cases in the very same way, each list under its first."""
    alike: dict[bytes, list[Feature]] = {}
    for feature in dataset.features:
        levels, firsts = np.unique(feature.codes, return_index=True)
        order = np.full(feature.size + 1, UNKNOWN, dtype=np.int32)
        order[levels] = np.where(levels == UNKNOWN, UNKNOWN, firsts)
        # A number with a direction keeps a weight of its own, which that direction bounds.
        key = feature.name.encode() if feature.direction else order[feature.codes].data
        alike.setdefault(hashlib.sha256(key).digest(), []).append(feature)
    return {features[0]: features for features in alike.values()}


def _at_levels_of(copy: Feature, first: Feature, table: Floats) -> Floats:
    """`first`'s table, with its rows in the order of a copy that names them otherwise."""
    known = first.codes != UNKNOWN
    rows = np.zeros((copy.size, table.shape[1]))
    rows[copy.codes[known]] = table[first.codes[known]]
    return rows
