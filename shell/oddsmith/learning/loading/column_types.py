"""Telling yes/no, choice and number columns apart, and from those that hold no evidence."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import polars as pl

from oddsmith.cases.columns.answers import ReadCells, read_cells, read_numbers
from oddsmith.cases.columns.distinct import distinct_cells, plain
from oddsmith.cases.columns.headings import heading_key
from oddsmith.cases.columns.labels import read_labels
from oddsmith.cases.options import ReadingOptions
from oddsmith.cases.readers.frames import frame_table
from oddsmith.cases.row_errors import RowCount, RowErrors, RowErrorTally
from oddsmith.cases.table import Table
from oddsmith.diagnostics import Diagnostic
from oddsmith.learning.data.dataset import UNKNOWN, Feature
from oddsmith.learning.loading.units import (
    is_lettered_code,
    is_like_amount,
    is_masked,
    unit_of,
    units_of,
)
from oddsmith.learning.options import flag
from oddsmith.model.answers import NO, YES, Answer
from oddsmith.model.answers import UNKNOWN as UNKNOWN_ANSWER
from oddsmith.model.bands import OTHERWISE
from oddsmith.model.numbers import as_number
from oddsmith.model.questions import Question
from oddsmith.numeric.arrays import Flags, Floats, Indices
from oddsmith.text import fold, listed, quoted

MOST_CODES = 6
"""A column of no more distinct whole numbers than this is a choice."""
MOST_VALUES = 100
"""A column of more distinct texts than this is no choice, unless the user says so."""

_SAMPLE = 4000
_OTHER_SCALE = 20
_FAILED_FORMULAS = ("spreadsheet-error", "uncalculated")
_IDENTIFIER = re.compile(r"(?:^|_)(?:id|uid|mrn|serial|ref)(?:_no|_number)?$")
# A body mass index or a ring number is evidence, so these count only if no value repeats.
_SERIAL = re.compile(r"(?:^|_)(?:no|nr|num|number|code|key|index|row|record)$")
_POSTCODE = re.compile(r"(?:^|_)(?:zip\d?|zipcode|postcode|post_code|postal|plz|fips)(?:_code)?$")
_SOUND = (None, UNKNOWN_ANSWER)


class Unusable(Exception):
    """Why a column is left out. It is a `fault` if evidence is lost that the user could save."""

    def __init__(self, reason: str, help: str | None = None, fault: bool = False) -> None:
        self.reason, self.help, self.fault = reason, help, fault


@dataclass(frozen=True)
class CaseColumn:
    """One column, whose distinct cells are each looked at once."""

    table: Table
    cells: pl.Series
    rows: Indices
    """Each row's number, for messages."""
    weights: Floats

    @classmethod
    def of_values(cls, values: Sequence[str]) -> "CaseColumn":
        """A column in which each of these values is common."""
        table = frame_table(pl.DataFrame({"values": values}), "the values", ReadingOptions())
        weights = np.full(len(values), float(MOST_VALUES))
        return cls(table, table.head.cells["values"], table.head.rows, weights)

    @cached_property
    def _distinct(self) -> tuple[pl.Series, Indices]:
        distinct, codes = distinct_cells(self.cells)
        if self.cells.dtype == pl.Boolean:
            distinct = [cell if (codes == n).any() else None for n, cell in enumerate(distinct)]
        return pl.Series(self.cells.name, distinct, dtype=plain(self.cells[:0]).dtype), codes

    @cached_property
    def texts(self) -> list[str | None]:
        return list(read_labels(self.table, self._distinct[0]))

    @cached_property
    def values(self) -> tuple[str, ...]:
        """The column as a choice declares it: sorted, with one spelling for `2` and `2.0`."""
        spellings: dict[tuple[bool, float, str], str] = {}
        for text in filter(None, self.texts):
            value = "other" if fold(text) == OTHERWISE else text
            number = as_number(value)
            key = (True, 0, fold(value)) if number is None else (False, number, "")
            spellings.setdefault(key, value)
        return tuple(spellings[key] for key in sorted(spellings))

    @cached_property
    def filled(self) -> float:
        """The cases in which it is not blank."""
        known = self.where([text is not None for text in self.texts])
        return float(np.maximum(self.weights, 1).sum(where=known))

    def sample(self) -> "CaseColumn":
        """Itself, or some of its rows if it has too many distinct cells to look at each."""
        step = len(self.cells) // _SAMPLE
        if step < 2 or plain(self.cells.gather_every(step)).n_unique() <= MOST_VALUES + 20:
            return self
        return CaseColumn(
            self.table, self.cells.gather_every(step), self.rows[::step], self.weights[::step]
        )

    def answers(self, question: Question) -> ReadCells:
        """The answer of each distinct cell, and each row's code among them."""
        distinct, codes = self._distinct
        read = read_cells(self.table, distinct, question)
        return ReadCells(
            read.heading, distinct.to_list(), [read.answers[c] for c in read.codes], codes
        )

    def numbers(self, question: Question) -> tuple[Floats, Indices, tuple[RowErrors, ...]]:
        """Measurements, each row's code among them, and the faults by row."""
        if self.sample() is not self:
            read = read_numbers(self.table, self.cells, question)
            return read.values, np.arange(len(self.cells)), read.faults
        distinct, codes = self._distinct
        read = read_numbers(self.table, distinct, question)
        return read.values, codes, tuple(replace(f, codes=f.codes[codes]) for f in read.faults)

    def where(self, chosen: Sequence[bool]) -> Flags:
        """The rows that hold any of the distinct cells that are `chosen`."""
        return np.array(chosen, dtype=bool).take(self._distinct[1])

    def warning(self, predicate: str, help: str | None = None) -> Diagnostic:
        return Diagnostic(f"{quoted(self.cells.name)} {predicate}", help, "warning")

    def refuse(self, faults: tuple[RowErrors, ...]) -> None:
        tally = RowErrorTally()
        tally.add(faults, self.rows)
        if tally:
            raise Unusable(tally.text(), fault=True)


def feature_of(column: CaseColumn, question: Question) -> tuple[Feature, Diagnostic | None]:
    """The column as whatever kind it seems to be, and any doubt about that."""
    seen = column.sample()
    measurements = len(seen.values) > 2 * MOST_CODES and _all_numerals(seen)
    if seen is column and not measurements and (found := as_yes_no(column, question)):
        return found
    if len(seen.values) < 2:
        raise _constant(column)
    if _holds_codes(seen):
        return _as_repeating_choice(column, question), None
    measured = _number_question(seen, question)
    numbers, _, faults = seen.numbers(measured)
    numbers = np.unique(numbers[~np.isnan(numbers)])
    whole = not measured.unit and bool((numbers % 1 == 0).all())
    if not faults and whole and _is_identifier(seen, numbers, len(column.cells)):
        raise Unusable("it looks like an identifier", "--number keeps it")
    if len(numbers) > MOST_CODES:
        if not faults or 2 * len(numbers) > len(seen.values):
            return as_number_column(column, question), _scale_doubt(seen, measured)
    elif not faults and not (whole and seen.filled >= 2 * len(numbers)):
        return as_number_column(column, question), None
    if (
        len(units := units_of(seen.values)) > 1
        and all(map(unit_of, seen.values))
        and _hardly_repeats(seen)
    ):
        reason = f"its numbers are in several units: {listed(units, most=4)}"
        raise Unusable(reason, "convert them to one; if they are codes, --choice keeps it", True)
    if _hardly_repeats(seen) and 2 * sum(map(is_like_amount, seen.values)) > len(seen.values):
        return as_number_column(column, question), None
    return _as_repeating_choice(column, question), _stray_doubt(column) or _spelling_doubt(column)


def _as_repeating_choice(column: CaseColumn, question: Question) -> Feature:
    seen = column.sample()
    if len(seen.values) > MOST_VALUES or _hardly_repeats(seen):
        what = "free text" if any(v.count(" ") > 2 for v in seen.values) else "an identifier"
        raise Unusable(f"it has so many values that it looks like {what}", "--choice keeps it")
    return as_choice(column, question)


def _holds_codes(column: CaseColumn) -> bool:
    """Whether its cells start with digits and yet measure nothing, as postcodes do."""
    if _POSTCODE.search(_heading(column)) or any(map(is_masked, column.values)):
        return True
    if len(column.values) > MOST_VALUES or _hardly_repeats(column):
        return False
    padded = any(re.fullmatch("0[0-9]{2,}", value) for value in column.values)
    return all(map(is_lettered_code, column.values)) or (
        padded and not _IDENTIFIER.search(_heading(column))
    )


def _refuse_failed_formulas(column: CaseColumn) -> None:
    """A cell such as #DIV/0! would otherwise become one of a choice's values."""
    if any(value[0] in "#=" for value in column.values):
        for fault in column.answers(Question("", "")).faults:
            errors = [e if e and e.code in _FAILED_FORMULAS else None for e in fault.errors]
            column.refuse((replace(fault, errors=errors),))


def _heading(column: CaseColumn) -> str:
    return heading_key(re.sub("(?<=[a-z])(?=[A-Z])", " ", column.cells.name))


def as_yes_no(column: CaseColumn, question: Question) -> tuple[Feature, Diagnostic | None] | None:
    """None unless every cell is a yes/no answer."""
    read = column.answers(question)
    if read.faults:
        return None
    given = {a for a in read.answers if isinstance(a, Answer) and a not in _SOUND}
    unsure = given - {YES, NO}
    if unsure and _all_numerals(column):
        return None
    if not {YES, NO} <= given:
        # Codes such as f and n both spell no, and yet are two values.
        if len({fold(value)[0] for value in column.values}) > 1:
            return None
        raise _constant(column)
    levels = [(YES, NO).index(a) if a in (YES, NO) else UNKNOWN for a in read.answers]
    doubt = None
    if unsure:
        example = quoted(min(map(str, unsure)))
        doubt = column.warning(f"has unsure answers, such as {example}, which add to no count")
    return Feature(question, np.array(levels, dtype=np.int8).take(read.codes)), doubt


def as_choice(column: CaseColumn, question: Question) -> Feature:
    _refuse_failed_formulas(column)
    if len(column.values) < 2:
        raise _constant(column)
    if {OTHERWISE, "other"} <= {fold(text) for text in column.texts if text}:
        raise Unusable(
            f"{quoted(column.cells.name)} has both 'other' and 'otherwise', which read alike",
            "rename one of them",
            fault=True,
        )
    question = replace(question, kind="choice", values=column.values)
    read = column.answers(question)
    column.refuse(read.faults)
    levels = np.nan_to_num(read.levels(lambda answer: answer.number), nan=UNKNOWN)
    narrow = np.min_scalar_type(-len(column.values) - 1)
    return Feature(question, levels.astype(narrow).take(read.codes))


def as_number_column(column: CaseColumn, question: Question) -> Feature:
    question = _number_question(column.sample(), question)
    numbers, codes, faults = column.numbers(question)
    column.refuse(faults)
    known = ~np.isnan(numbers)
    levels = np.full(len(numbers), UNKNOWN, dtype=np.int32)
    points, levels[known] = np.unique(numbers[known], return_inverse=True)
    if len(points) < 2:
        raise _constant(column)
    return Feature(question, levels.take(codes), points)


def _number_question(column: CaseColumn, question: Question) -> Question:
    units = units_of(column.values)
    return replace(question, kind="number", unit=units[0] if len(units) == 1 else None)


def _constant(column: CaseColumn) -> Unusable:
    if not column.values:
        return Unusable("it is empty")
    only = quoted(column.values[0])
    if column.filled < np.maximum(column.weights, 1).sum():
        heading = column.cells.name.strip()
        words = flag("yes", f"{heading}={column.values[0]}"), flag("no", f"{heading}=")
        help = f'if a blank is no, give {" ".join(words)}; or, for all, --yes {only} --no ""'
        return Unusable(f"it is always {only} or blank, and a blank is unknown", help)
    return Unusable(f"it is always {only}")


def _all_numerals(column: CaseColumn) -> bool:
    return all(value[0] in "+-−.0123456789" for value in column.values)


def _hardly_repeats(column: CaseColumn) -> bool:
    distinct = len(column.values)
    return distinct > max(column.filled / 2, 10) or distinct == column.filled > 3


def _is_identifier(column: CaseColumn, numbers: Floats, rows: int) -> bool:
    """Whole numbers that are headed or padded as identifiers are, or that count off the rows."""
    padded = any(re.match("0[0-9]{2}", value) for value in column.values)
    heading = _heading(column)
    if padded or _IDENTIFIER.search(heading):
        return len(numbers) > MOST_CODES or _hardly_repeats(column)
    if _SERIAL.search(heading) and len(numbers) == column.filled > MOST_CODES:
        return True
    in_a_run = numbers[-1] - numbers[0] < 1.5 * rows
    return bool(in_a_run and numbers[0] >= 0 and len(numbers) == len(column.cells) >= 20)


def stray_labels(column: CaseColumn) -> tuple[list[str], RowCount]:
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


def _scale_doubt(column: CaseColumn, question: Question) -> Diagnostic | None:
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


def _spelling_doubt(column: CaseColumn) -> Diagnostic | None:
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


def _stray_doubt(column: CaseColumn) -> Diagnostic | None:
    strays, rows = stray_labels(column) if not _all_numerals(column) else ([], None)
    if not strays:
        return None
    example = flag("missing", f"{column.cells.name.strip()}={strays[0]}")
    return column.warning(
        f"is taken as a choice, since besides yes and no it has {listed(map(quoted, strays))} "
        f"({rows})",
        f"--yes, --no or --missing says what such a cell means, as in {example}",
    )
