"""Cells that can be read, but are more likely slips than what they seem to say."""

import numpy as np
import polars as pl

from oddsmith.cases.columns.answers import read_numbers
from oddsmith.cases.columns.labels import read_labels
from oddsmith.cases.row_errors import RowCount
from oddsmith.diagnostics import Diagnostic
from oddsmith.learning.loading.case_column import CaseColumn
from oddsmith.learning.loading.units import unit_of
from oddsmith.learning.options import flag
from oddsmith.model.answers import NO, YES
from oddsmith.model.questions import Question
from oddsmith.text import fold, listed, quoted

_OTHER_SCALE = 20


def _stray_labels(column: CaseColumn) -> tuple[list[str], RowCount]:
    """The slips or signs, if any, that keep a column from being yes/no, and their rows."""
    read, rows = column.answers(Question("", "")), RowCount()
    if not (read.faults and {YES, NO} <= set(read.answers)):
        return [], rows
    fault = read.faults[0]
    strays = [str(cell).strip() for cell, e in zip(read.cells, fault.errors, strict=True) if e]
    cases = np.maximum(column.weights, 1).sum(where=fault.where)
    rare = cases <= column.filled / 50 or cases == len(strays) < column.filled / 3
    if not (rare or all(not any(map(str.isalnum, stray)) for stray in strays)):
        return [], rows
    rows.add(column.rows[fault.where])
    return strays, rows


def scale_doubt(column: CaseColumn, question: Question) -> Diagnostic | None:
    """Bare numbers are taken to have the others' unit, which is wrong of 0.45 beside 45%."""
    if not question.unit:
        return None
    sizes = np.abs(
        read_numbers(column.table, pl.Series(column.cells.name, column.values), question).values
    )
    has_unit = np.array([unit_of(value) is not None for value in column.values])
    sides = [np.flatnonzero((has_unit == side) & (sizes > 0)) for side in (False, True)]
    if not all(map(len, sides)):
        return None
    bare, marked = (side[np.argsort(sizes[side])[len(side) // 2]] for side in sides)
    if 1 / _OTHER_SCALE < sizes[bare] / sizes[marked] < _OTHER_SCALE:
        return None
    example = column.values[bare]
    return column.warning(
        f"has bare numbers on another scale than {quoted(column.values[marked])}, "
        f"and {quoted(example)} is read as {example} {question.unit}",
        "write them all in one unit",
    )


def spelling_doubt(column: CaseColumn) -> Diagnostic | None:
    """Two values that differ only in their spaces or a last full stop."""
    seen: dict[str, str] = {}
    for value in column.values:
        other = seen.setdefault("".join(fold(value).rstrip(".").split()), value)
        if other != value:
            predicate = (
                f"has both {quoted(other)} and {quoted(value)}, which are taken as two values"
            )
            return column.warning(predicate, "if they are one, spell them alike")
    return None


def stray_doubt(column: CaseColumn) -> Diagnostic | None:
    strays, rows = _stray_labels(column) if not column.all_numerals else ([], None)
    if not strays:
        return None
    example = flag("missing", f"{column.cells.name.strip()}={strays[0]}")
    return column.warning(
        f"is taken as a choice, since besides yes and no it has {listed(map(quoted, strays))} "
        f"({rows})",
        f"--yes, --no or --missing says what such a cell means, as in {example}",
    )


def stray_outcomes(column: CaseColumn) -> Diagnostic | None:
    """A doubt about labels that are more likely slips, or a second header, than classes."""
    strays, rows = _stray_labels(column)
    where = "beside yes and no"
    if not strays and (first := _only_in_first_row(column)):
        strays, where = [first], "and nowhere else"
        rows.add(column.rows[:1])
    if not strays:
        return None
    example = flag("missing", f"{column.cells.name.strip()}={strays[0]}")
    return column.warning(
        f"has {listed(map(quoted, strays))} in {rows}, {where}, and that is taken as an outcome",
        f"if it is a slip or a second header row, correct it, or leave it out with {example}",
    )


def _only_in_first_row(column: CaseColumn) -> str | None:
    """The first row's label, if it is the only one that does not come often."""
    (first,) = read_labels(column.table, column.cells[:1])
    if first is None or column.weights[0] > 1 or len(column.values) < 3:
        return None
    same = column.where([fold(text or "") == fold(first) for text in column.texts])
    return first if same.sum() == 1 and column.filled >= 5 * len(column.values) else None
