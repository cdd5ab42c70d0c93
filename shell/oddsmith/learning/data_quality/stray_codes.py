"""Codes such as -999, which mean unknown and are about to be taken for values."""

from collections.abc import Iterator

import numpy as np

from oddsmith.cases.numbers.codes import stray_code
from oddsmith.diagnostics import Diagnostic
from oddsmith.learning.data.dataset import Dataset
from oddsmith.learning.options import flag
from oddsmith.model.numbers import as_number, written


def stray_codes(dataset: Dataset) -> Iterator[Diagnostic]:
    """Those of a choice, and those of a number that are too rare to have a band of their own."""
    for feature in dataset.features:
        if feature.points is None:
            points = np.array([n for n in map(as_number, feature.labels) if n is not None])
        else:
            points = feature.points[feature.ordinary]
        if (code := stray_code(points)) is not None:
            missing = flag("missing", f"{feature.heading}={written(code)}")
            yield Diagnostic(
                f"{written(code)} in {feature.name} looks like a code, but is taken as a value",
                f"if it means unknown, give {missing}",
                "warning",
            )
