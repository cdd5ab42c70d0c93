"""`lr`: a table of ratios, with a row for each value of a choice or each band of a number."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np

from oddsmith.model.bands import OTHERWISE, Band
from oddsmith.model.estimates import read_ratio
from oddsmith.model.hypotheses import Hypothesis
from oddsmith.model.source.error_collector import ErrorCollector
from oddsmith.model.source.fields import Fields
from oddsmith.model.source.mappings import read_by_value
from oddsmith.model.source.nodes import Pairs, Scalar, SourceNode
from oddsmith.model.source.number_edits import Edit, as_scalar, keyed_entries, weight_edit
from oddsmith.model.weights.form import Key, Link, StatedNumber, Weights
from oddsmith.model.weights.rows import example_row, read_rows, row_entries, row_labels, spelt_rows
from oddsmith.numeric.arrays import Floats
from oddsmith.numeric.counts import PooledCounts
from oddsmith.numeric.log_odds import quotient
from oddsmith.text import fold


@dataclass(frozen=True)
class RatioRows(Weights):
    """The rows are a choice's values in their declared order, a number's `bands` and then its
    `otherwise`, or yes and no for a condition. Each is one ratio, or one for each value of an
    exclusive hypothesis.
    """

    rows: tuple[float | tuple[float, ...], ...]
    bands: tuple[Band, ...] = ()

    KEYS = {
        "lr": Key(
            "A ratio, or one for each exclusive value, for each value or band of the evidence.",
            depth=2,
        )
    }
    NAME = "lr"
    HAS_ROWS = True

    @classmethod
    def read(cls, fields: Fields, link: Link | None) -> Self | None:
        if link is None:
            return None
        faults = fields.faults
        example = f"{{{example_row(link)}: 5, otherwise: 0.5}}"
        mapping = fields.mapping("lr", example + ("" if link.rows_of else ", or give ls and ln"))
        if not (mapping and _rows_fit(mapping, link, fields)):
            return None

        def read_row(row: SourceNode) -> float | tuple[float, ...] | None:
            if link.is_whole:
                return _ratio_for_each_value(row, link.hypothesis, faults)
            return faults.read(row, read_ratio, "a ratio")

        found = read_rows(mapping, link, read_row, faults)
        return cls(rows=found[1], bands=found[0]) if found else None

    @property
    def row_count(self) -> int:
        return len(self.rows)

    @property
    def stated_ratios(self) -> Sequence[float]:
        return [row for row in self.rows if not isinstance(row, tuple)]

    @property
    def numbers(self) -> Sequence[float]:
        return [n for row in self.rows for n in (row if isinstance(row, tuple) else [row])]

    def number_label(self, link: Link, place: int) -> str:
        values = link.hypothesis.values if link.is_whole else [""]
        row, value = divmod(place, len(values))
        under = f" under {values[value]}" if link.is_whole else ""
        return f"lr of {row_labels(link, self.bands)[row]}{under}"

    def multipliers_at(self, link: Link, numbers: Floats) -> Floats:
        if link.is_whole:
            return numbers.reshape(len(numbers), len(self.rows), -1)
        return link.multipliers(numbers)

    def spelt(self, link: Link) -> dict[str, object]:
        return {"lr": spelt_rows(link, self.bands, self.rows)}

    def stated_numbers(self, link: Link) -> Iterator[StatedNumber]:
        for _, row, places in row_entries(link, "lr"):
            entries = (
                keyed_entries(row, link.hypothesis.labels)
                if link.is_whole
                else [("", row, [link.index])]
            )
            for _, node, values in entries:
                yield StatedNumber(as_scalar(node), dict.fromkeys(places, 1), values)

    def recounted(self, link: Link, pooled: PooledCounts) -> Iterator[Edit]:
        for _, row, places in row_entries(link, "lr"):
            shares = pooled.given[places].sum(axis=0)
            if link.is_whole:
                yield from _row_edits(row, link.hypothesis, shares, pooled.totals)
            elif shares.any():
                yield weight_edit(row, quotient(*shares.tolist()))


def _rows_fit(mapping: Pairs, link: Link, fields: Fields) -> bool:
    """Rows that all have the wrong shape are one slip, in the `then`."""
    rows = list(mapping.by_key.values())
    if not rows or not all(isinstance(row, Scalar if link.is_whole else Pairs) for row in rows):
        return True
    name = link.hypothesis.name
    if link.is_whole:
        message = f"{name} has several values, and each row of lr has one ratio"
        help = f"name a value, as in {link.with_first_value}, or give each row a ratio by value"
    else:
        message = (
            "each row of lr has ratios by value, which only a whole exclusive hypothesis takes"
        )
        help = f"write then: {name}" if link.hypothesis.exclusive else "give each row one ratio"
    fields.fault("then", "bad-target", message, help)
    return False


def _ratio_for_each_value(
    row: SourceNode, hypothesis: Hypothesis, faults: ErrorCollector
) -> tuple[float, ...] | None:
    if not (
        mapping := faults.pairs(row, "this row", f"{{{hypothesis.values[0]}: 3, otherwise: 1}}")
    ):
        return None
    read = partial(faults.read, parse=read_ratio, what="a ratio")
    ratios = read_by_value(mapping, hypothesis.labels, hypothesis.name, read, faults)
    if ratios and not any(ratios):
        help = "give some value a ratio above 0"
        faults.add("impossible-weights", "this row rules out every value", row.place, help)
    elif ratios and ratios.count(math.inf) > 1:
        help = "to keep several values in play, give the others 0"
        faults.add("impossible-weights", "this row makes two values certain", row.place, help)
    else:
        return ratios
    return None


def _row_edits(
    row: SourceNode | None, hypothesis: Hypothesis, shares: Floats, totals: Floats
) -> Iterator[Edit]:
    """A row's scale is free, so its `otherwise`, or else its mean, stays as it was."""
    if not shares.any():
        return
    entries = keyed_entries(row, hypothesis.labels)
    old = np.array([read_ratio(as_scalar(node).text) for _, node, _ in entries])
    sizes = np.array([totals[places].sum() for _, _, places in entries])
    new = np.array([shares[places] @ totals[places] for _, _, places in entries]) / sizes
    if (
        fold(entries[-1][0]) == OTHERWISE
        and 0 < old[-1] < math.inf
        and new[-1]
        and np.isfinite(old).all()
    ):
        scale = old[-1] / new[-1]
    else:
        scale = (sizes @ old if np.isfinite(old).all() else sizes.sum()) / (sizes @ new)
    if (np.isinf(old) == (new > 0)).all():
        return
    for (_, node, _), weight in zip(entries, new * scale, strict=True):
        yield weight_edit(node, weight)
