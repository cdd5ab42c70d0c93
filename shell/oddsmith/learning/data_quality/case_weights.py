"""Weights that are no numbers of cases, and numbers of cases that nobody has named."""

import math
import re
from collections.abc import Iterable, Iterator

import numpy as np
import polars as pl

from oddsmith.cases.columns.answers import read_numbers
from oddsmith.cases.columns.distinct import plain
from oddsmith.cases.columns.headings import heading_key
from oddsmith.cases.layout.totals import TOTAL_LABEL
from oddsmith.cases.row_errors import RowCount
from oddsmith.cases.table import Table
from oddsmith.diagnostics import Diagnostic
from oddsmith.learning.options import flag
from oddsmith.numeric.arrays import Floats, Indices
from oddsmith.text import figure, quoted

_COUNT = re.compile(r"n|freq|frequency|count")
_PERHAPS_COUNT = re.compile(r"(?:.*_)?(?:n|count|counts|cases|cells|total|weight)|(?:n|num)_.*")
_PERCENT = re.compile(r"%|percent|pct|share|proportion", re.IGNORECASE)
_MOST_ROWS_COMPARED = 5_000


def shares_as_weights(heading: str, weights: Floats) -> Iterator[Diagnostic]:
    """The number of cases decides how far to smooth and what may be chance, so it must be true."""
    total, rows = float(weights.sum()), np.count_nonzero(weights)
    is_whole = not (weights % 1).any()
    if math.isclose(total, 1, abs_tol=0.02) and not is_whole:
        kind, scale = "shares", "the number of cases"
    elif math.isclose(total, 100, abs_tol=1) and (
        _PERCENT.search(heading) or not (is_whole or math.isclose(total, rows, rel_tol=0.02))
    ):
        kind, scale = "percentages", "a hundredth of the number of cases"
    elif 0 < total <= rows / 2:
        kind, scale = "shares", "whatever makes them sum to the number of cases"
    else:
        return
    yield Diagnostic(
        f"the weights in {quoted(heading)} sum to {figure(total)}, so they look like {kind}, "
        "but each is taken as a number of cases",
        f"multiply them by {scale}",
        "warning",
    )


def subtotals_as_cases(cells: pl.DataFrame, weights: Floats, rows: Indices) -> Iterator[Diagnostic]:
    """A pivot table's subtotals have as much weight as the rows that they sum, or more."""
    for column in (column for column in cells if column.dtype == pl.String):
        found = column.str.contains(TOTAL_LABEL).fill_null(False).to_numpy()
        if found.any() and weights[found].sum() >= weights.sum() / 4:
            named = RowCount()
            named.add(rows[found])
            yield Diagnostic(
                f"{quoted(column.name)} seems to mark subtotals in {named}, "
                "but their weights are taken as further cases",
                "if they sum other rows, remove them",
                "warning",
            )
            return


def counts_as_evidence(
    table: Table, cells: pl.DataFrame, columns: Iterable[str]
) -> Iterator[Diagnostic]:
    """For the first of `columns` that seems to say how many cases each row stands for."""
    for column in sorted(columns, key=lambda column: not _COUNT.fullmatch(heading_key(column))):
        key = heading_key(column)
        if not (_COUNT.fullmatch(key) or len(cells) <= _MOST_ROWS_COMPARED):
            continue
        if not (_COUNT.fullmatch(key) or _is_tally(cells, column)):
            continue
        numbers = read_numbers(table, cells[column]).values
        is_named = _COUNT.fullmatch(key) or _PERHAPS_COUNT.fullmatch(key)
        if (numbers >= 0).all() and numbers.max() > 2 and (is_named or not (numbers % 1).any()):
            yield Diagnostic(
                f"{quoted(column)} looks like a count of cases, but each row is taken as one case",
                f"if it is one, give {flag('weight-column', column)}; "
                f"if it is evidence, give {flag('number', column)}",
                "warning",
            )
            return


def _is_tally(cells: pl.DataFrame, column: str) -> bool:
    """Whether the other columns run through their combinations, each once, as a summary's do."""
    rows, combinations = len(cells), 1
    room = rows * (20 if _PERHAPS_COUNT.fullmatch(heading_key(column)) else 1.5)
    others = []
    for other in cells.drop(column):
        others.append(plain(other))
        values = others[-1].n_unique()
        if (combinations := combinations * values) > room or values == rows > 3:
            return False
    return len(others) > 1 and pl.DataFrame(others).n_unique() == rows
