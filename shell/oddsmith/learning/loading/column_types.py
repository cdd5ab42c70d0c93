"""Telling yes/no, choice and number columns apart, and from those that hold no evidence."""

import re
from dataclasses import replace

import numpy as np

from oddsmith.cases.columns.headings import heading_key
from oddsmith.diagnostics import Diagnostic
from oddsmith.learning.data.dataset import UNKNOWN, Feature
from oddsmith.learning.loading.case_column import MOST_VALUES, CaseColumn, Unusable
from oddsmith.learning.loading.slips import scale_doubt, spelling_doubt, stray_doubt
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
from oddsmith.model.questions import Question
from oddsmith.numeric.arrays import Floats
from oddsmith.text import fold, listed, quoted

MOST_CODES = 6
"""A column of no more distinct whole numbers than this is a choice."""

_FAILED_FORMULAS = ("spreadsheet-error", "uncalculated")
_IDENTIFIER = re.compile(r"(?:^|_)(?:id|uid|mrn|serial|ref)(?:_no|_number)?$")
# A body mass index or a ring number is evidence, so these count only if no value repeats.
_SERIAL = re.compile(r"(?:^|_)(?:no|nr|num|number|code|key|index|row|record)$")
_POSTCODE = re.compile(r"(?:^|_)(?:zip\d?|zipcode|postcode|post_code|postal|plz|fips)(?:_code)?$")
_SOUND = (None, UNKNOWN_ANSWER)


def feature_of(column: CaseColumn, question: Question) -> tuple[Feature, Diagnostic | None]:
    """The column as whatever kind it seems to be, and any doubt about that."""
    seen = column.sample()
    measurements = len(seen.values) > 2 * MOST_CODES and seen.all_numerals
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
            return as_number_column(column, question), scale_doubt(seen, measured)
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
    return _as_repeating_choice(column, question), stray_doubt(column) or spelling_doubt(column)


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
    if unsure and column.all_numerals:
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
