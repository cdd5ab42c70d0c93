"""Codes such as -999, which mean unknown and are about to be taken for values."""

import re
from collections.abc import Iterator

import numpy as np

from oddsmith.diagnostics import Diagnostic
from oddsmith.learning.data.dataset import Dataset
from oddsmith.learning.options import flag
from oddsmith.model.numbers import as_number, written
from oddsmith.numeric.arrays import Floats

_NINES = re.compile(r"-9+|99+")


def stray_code(points: Floats) -> float | None:
    """Of these rising numbers, one of all nines beyond a gap wider than the range of the rest."""
    if len(points) < 3:
        return None
    for code, rest in ((points[0], points[1:]), (points[-1], points[:-1])):
        if _NINES.fullmatch(written(code)) and np.abs(rest - code).min() > np.ptp(rest):
            return float(code)
    return None


def stray_codes(dataset: Dataset) -> Iterator[Diagnostic]:
    """Those of a choice, and those of a number that are too rare to have a band of their own."""
    for feature in dataset.features:
        if feature.points is None:
            points = np.array([n for n in map(as_number, feature.labels) if n is not None])
        else:
            points = feature.points[feature.ordinary]
        if (code := stray_code(np.sort(points))) is not None:
            missing = flag("missing", f"{feature.heading}={written(code)}")
            yield Diagnostic(
                f"{written(code)} in {feature.name} looks like a code, but is taken as a value",
                f"if it means unknown, give {missing}",
                "warning",
            )
