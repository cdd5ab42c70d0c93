"""The table of weights of evidence, in which W+ and W- are the natural logarithms of LS and LN."""

import math
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from itertools import pairwise

import numpy as np

from oddsmith.learning.data.dataset import Dataset, Feature, count
from oddsmith.learning.data.discretisation import even_edges
from oddsmith.model.numbers import written
from oddsmith.numeric.arrays import Floats
from oddsmith.numeric.rounding import rounded

_MOST_VALUES = 30
_BANDS = 20
_DIGITS = 10


@dataclass(frozen=True)
class ClassWeights:
    """One class against the rest. A figure is None if it rests on a count of 0."""

    label: str
    cases: float
    area: float | None
    """In km², on a map."""
    events: float
    """The true cases among them."""
    w_plus: float | None
    sd_w_plus: float | None
    w_minus: float | None
    sd_w_minus: float | None
    contrast: float | None
    sd_contrast: float | None
    studentised_contrast: float | None


@dataclass(frozen=True)
class ColumnWeights:
    name: str
    classes: tuple[ClassWeights, ...]
    ascending: tuple[ClassWeights, ...]
    descending: tuple[ClassWeights, ...]
    """For a number, its classes added up from the lowest, and from the highest."""
    best: ClassWeights | None
    """The cut, or else the class, with the greatest studentised contrast."""

    def records(self) -> list[dict[str, object]]:
        """As the rows of one flat table."""
        return [
            {"name": self.name, "table": table, **asdict(row), "best": row is self.best}
            for table in ("classes", "ascending", "descending")
            for row in getattr(self, table)
        ]


def weights_of_evidence(
    dataset: Dataset, unit_area: float | None, overlapping: bool
) -> tuple[ColumnWeights, ...]:
    """The target must be yes/no. The column with the strongest `best` comes first.

    If `overlapping`, the false cases are all the ground, and so include the true ones.
    """
    tables = {feature: count(feature, dataset) for feature in dataset.features}
    for counts in tables.values() if overlapping else ():
        counts[:, 1] -= counts[:, 0]
    columns = (_column(feature, counts, unit_area) for feature, counts in tables.items())
    return tuple(sorted(columns, key=lambda column: -strength(column.best)))


def strength(row: ClassWeights | None) -> float:
    return (row and row.studentised_contrast) or 0.0


def _column(feature: Feature, counts: Floats, unit_area: float | None) -> ColumnWeights:
    def rows(labels: Iterable[str], inside: Floats) -> tuple[ClassWeights, ...]:
        pairs = zip(labels, inside, strict=True)
        return tuple(_row(label, own, counts.sum(axis=0), unit_area) for label, own in pairs)

    def best(candidates: Iterable[ClassWeights]) -> ClassWeights | None:
        return max((row for row in candidates if strength(row) > 0), key=strength, default=None)

    if feature.points is None:
        classes = rows(feature.labels, counts)
        return ColumnWeights(feature.name, classes, (), (), best(classes))
    # A code such as -9 has no place in the order.
    special = ~feature.ordinary
    points, ordered = feature.points[~special], counts[~special]
    if len(points) <= _MOST_VALUES:
        starts = labels = list(map(written, points))
        below = [f"<= {value}" for value in labels[:-1]]
    else:
        edges = even_edges(points, ordered.sum(axis=1).clip(min=0), _BANDS)
        ordered = np.add.reduceat(ordered, [0, *np.searchsorted(points, edges)])
        starts = ["", *map(written, edges)]
        below = [f"< {start}" for start in starts[1:]]
        between = (f"{low} to {high}" for low, high in pairwise(starts[1:]))
        labels = [below[0], *between, f">= {starts[-1]}"] if edges else ["all"]
    ascending = rows(below, ordered.cumsum(axis=0)[:-1])
    descending = rows((f">= {s}" for s in starts[:0:-1]), ordered[::-1].cumsum(axis=0)[:-1])
    classes = rows(map(written, feature.points[special]), counts[special]) + rows(labels, ordered)
    return ColumnWeights(feature.name, classes, ascending, descending, best(ascending + descending))


def _row(label: str, inside: Floats, totals: Floats, unit_area: float | None) -> ClassWeights:
    """`inside` and `totals` each hold the true and the false cases."""

    def weight(counts: Floats) -> tuple[float, float] | tuple[None, None]:
        # What is left after taking fractions from their own sum need not be exactly 0.
        if (counts <= 1e-12 * np.abs(totals)).any() or (totals <= 0).any():
            return None, None
        true, false = counts / totals
        return math.log(true / false), math.sqrt((1 / counts).sum())

    (w_plus, sd_plus), (w_minus, sd_minus) = weight(inside), weight(totals - inside)
    contrast = sd = studentised = None
    if sd_plus and sd_minus and w_plus is not None and w_minus is not None:
        contrast, sd = w_plus - w_minus, math.hypot(sd_plus, sd_minus)
        studentised = contrast / sd
    cases, events = rounded(inside.sum(), _DIGITS), rounded(inside[0], _DIGITS)
    area = unit_area and rounded(inside.sum() * unit_area, _DIGITS)
    return ClassWeights(
        label, cases, area, events, w_plus, sd_plus, w_minus, sd_minus, contrast, sd, studentised
    )
