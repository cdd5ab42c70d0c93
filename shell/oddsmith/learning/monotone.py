"""`--increasing` and `--decreasing`: numbers whose weights may go only one way.

The joint fit and the short bases bound their coefficients. Counting joins bands, here.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from oddsmith.diagnostics import Diagnostic
from oddsmith.errors import OddsmithError
from oddsmith.learning.data.dataset import UNKNOWN, Dataset, Feature, count
from oddsmith.learning.loading.case_column import Unusable
from oddsmith.learning.loading.column_types import as_number_column
from oddsmith.learning.loading.sample import Sample
from oddsmith.learning.options import DIRECTIONS
from oddsmith.learning.smoothing import smoothed_likelihoods
from oddsmith.model.questions import Question
from oddsmith.numeric.confidence_intervals import TWO_SIDED_95
from oddsmith.numeric.counts import shares
from oddsmith.text import quoted

_FLAGS = {direction: f"--{role}" for role, direction in DIRECTIONS.items()}


def refuse_idle_directions(sample: Sample) -> None:
    for column, role in ((c, role) for c, role in sample.roles.items() if role in DIRECTIONS):
        try:
            as_number_column(sample.column(column), Question("number", column))
        except Unusable as unusable:
            message = f"--{role} needs a column of numbers, and {quoted(column)} is not one"
            raise OddsmithError(message, unusable.reason) from None
        if sample.outcome and sample.outcome.exclusive:
            raise OddsmithError(
                f"--{role} needs a yes/no outcome, and {sample.goal} has labels",
                "name the label whose chance is to follow the number with --positive",
            )


def contrary_trends(dataset: Dataset) -> Iterator[Diagnostic]:
    """A warning for each number whose cases, by a rank-sum test, go against its direction."""
    for feature in (feature for feature in dataset.features if feature.direction):
        counts = count(feature, dataset)[feature.ordinary]
        ranks = counts.sum(axis=1).cumsum() - counts.sum(axis=1) / 2
        with_outcome, without = ranks @ shares(counts)
        error = counts.sum() * np.sqrt((1 / counts.sum(axis=0).clip(min=1e-9)).sum() / 12)
        if feature.direction * (with_outcome - without) < -TWO_SIDED_95 * error:
            less = "less" if feature.direction > 0 else "more"
            yield Diagnostic(
                f"in these cases {dataset.outcome.name} is {less} likely where {feature.name} is "
                "high, so it may get no weight",
                f"is {_FLAGS[feature.direction]} the right way round?",
                "warning",
            )


def in_order(feature: Feature, dataset: Dataset, smoothing: float | None) -> Feature:
    """A banded number, with neighbours joined until their counted ratios go its way."""
    while feature.direction:
        assert feature.points is not None
        usual = np.flatnonzero(feature.ordinary)
        risks = shares(smoothed_likelihoods(count(feature, dataset), smoothing), axis=1)[usual, 0]
        if not (wrong := np.flatnonzero(feature.direction * np.diff(risks) < 0)).size:
            break
        low, high = usual[wrong[0] : wrong[0] + 2]
        if high > low + 1:
            raise OddsmithError(
                f"counting cannot meet {_FLAGS[feature.direction]} for {feature.name}: its ratios "
                "go the other way across a special value",
                "--method joint can",
            )
        levels = np.arange(feature.size)
        feature = replace(
            feature,
            codes=np.append(levels - (levels > low), UNKNOWN)[feature.codes],
            points=np.delete(feature.points, low),
            bands=feature.bands[:low] + feature.bands[high:],
        )
    return feature
