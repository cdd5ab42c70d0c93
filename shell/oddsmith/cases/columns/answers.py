"""One column's cells as answers. Each distinct cell is read once, by `read_answer`."""

import math
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
import polars as pl

from oddsmith.cases.columns.distinct import Distinct, distinct_cells, plain
from oddsmith.cases.columns.marks_in_use import marks_of
from oddsmith.cases.numbers.decimal_marks import Marks
from oddsmith.cases.numbers.money import number_first
from oddsmith.cases.row_errors import RowErrors
from oddsmith.cases.table import Table
from oddsmith.errors import SpellingError
from oddsmith.model.answer_words import BLANK_WORDS
from oddsmith.model.answers import Answer, Spellings, read_answer
from oddsmith.model.numbers import as_number, written
from oddsmith.model.questions import Question
from oddsmith.numeric.arrays import Flags, Floats, Indices
from oddsmith.text import fold, half_width, quoted

UNCALCULATED = "a formula that was never calculated"
RECALCULATE = "save the file again from Excel, or from LibreOffice after Ctrl+Shift+F9"

_CENSORED = re.compile(r"(?:[<>]=?|[≤≥])\s*[+\-−]?[0-9.,]")
_FORMULA = re.compile(r"=\s*[^\s\d]|=.*[+\-*/]")
_SPREADSHEET_ERROR = re.compile(r"#[A-Z][A-Z/0_]+[!?]")
DASHES = ("-", "−", "–", "—")


@dataclass(frozen=True)
class ReadCells:
    """Row `i` holds `cells[codes[i]]`, whose answer is `answers[codes[i]]`."""

    heading: str
    cells: list[object]
    answers: list[Answer | SpellingError | None]
    codes: Indices

    @cached_property
    def faults(self) -> tuple[RowErrors, ...]:
        return RowErrors.among(self.heading, self.answers, self.codes)

    def levels(self, reading: Callable[[Answer], float]) -> Floats:
        """A number for each of `answers`; NaN for what is blank, unknown or at fault."""
        known = (a if isinstance(a, Answer) and a.kind != "unknown" else None for a in self.answers)
        return np.array([reading(answer) if answer else math.nan for answer in known])

    def blank(self) -> Flags:
        return np.array([answer is None for answer in self.answers]).take(self.codes)


@dataclass(frozen=True)
class Numbers:
    values: Floats
    """NaN where the cell is blank, unknown or at fault."""
    blank: Flags
    faults: tuple[RowErrors, ...]


def read_cells(
    table: Table, cells: pl.Series, question: Question, distinct: Distinct | None = None
) -> ReadCells:
    """`cells`, one of a chunk's columns, as answers to `question`."""
    marks = cache(lambda: marks_of(table, cells))
    return _read_distinct(table, cells.name, distinct or distinct_cells(cells), question, marks)


def read_numbers(table: Table, cells: pl.Series, question: Question | None = None) -> Numbers:
    """`cells` as measurements. Plain numbers within the range are read all at once."""
    question = question or Question(cells.name, cells.name, "number")
    cells = plain(cells)
    marks = cache(lambda: marks_of(table, cells))
    values = _plain_numbers(cells, marks)
    low, high = question.range or (-math.inf, math.inf)
    sound = np.isfinite(values) & (values >= low) & (values <= high)
    if codes := [n for word in table.options.missing if (n := _code(word)) is not None]:
        sound &= ~np.isin(values, codes)
    others = np.flatnonzero(~sound)
    read = _read_distinct(table, cells.name, distinct_cells(cells.gather(others)), question, marks)
    values[others] = read.levels(lambda answer: answer.number).take(read.codes)
    blank = np.zeros(len(cells), dtype=bool)
    blank[others] = read.blank()
    places = np.full(len(cells), len(read.answers))
    places[others] = read.codes
    return Numbers(values, blank, RowErrors.among(read.heading, [*read.answers, None], places))


def _plain_numbers(cells: pl.Series, marks: Callable[[], Marks]) -> Floats:
    """NaN for any cell that needs a closer look."""
    if cells.dtype == pl.String:
        cells = marks().plain(cells)
    elif not cells.dtype.is_numeric():
        return np.full(len(cells), np.nan)
    return np.array(cells.cast(pl.Float64).to_numpy())


def _code(word: str) -> float | None:
    """None for `1,000`, which could be either of two numbers and so matches only as text."""
    with suppress(SpellingError):
        return as_number(Marks().pointed(word))
    return None


def _read_distinct(
    table: Table, heading: str, column: Distinct, question: Question, marks: Callable[[], Marks]
) -> ReadCells:
    distinct, codes = column
    answers: list[Answer | SpellingError | None] = []
    for cell in distinct:
        try:
            answers.append(read_cell(question, cell, table.options.spellings, marks))
        except SpellingError as error:
            answers.append(error.with_traceback(None))
    return ReadCells(heading.strip(), distinct, answers, codes)


def as_shown(cell: object) -> object:
    """A frame's 2.0 is `2`, and its NaN is a blank."""
    if not isinstance(cell, float):
        return cell
    return None if math.isnan(cell) else written(cell)


def own_spelling(cell: object, own: Spellings) -> object:
    """The word of the user's flags that a number equals, as -9999.0 does -9999, or else `cell`."""
    words = own.yes | own.no | own.missing
    if words and fold(str(cell)) not in words:
        text = str(cell)
        if (narrow := fold(half_width(text))) in words:
            return narrow
        number = as_number(re.sub(r"[.,]0{1,2}\s*$", "", text))
        if number is not None:
            return next((word for word in sorted(words) if _code(word) == number), cell)
    return cell


def read_cell(
    question: Question, cell: object, own: Spellings, marks: Callable[[], Marks] = Marks
) -> Answer | None:
    """What one cell says. Every reader of answers and of outcomes comes down to this."""
    cell = as_shown(cell)
    if cell is None or isinstance(cell, bool):
        return read_answer(question, cell, own)
    text = str(own_spelling(cell, own)).strip()
    word = fold(half_width(text))
    spoken_for = word in BLANK_WORDS or word in own.missing
    if question.kind == "number" and not spoken_for:
        text = number_first(text, question.unit)
        _refuse_non_measurement(text)
        pointed = marks().pointed(text) if re.search("[.,'’\\s]", text) else text
        return read_answer(question, own_spelling(pointed, own), own)
    try:
        return read_answer(question, text, own)
    except SpellingError:
        if "," in text and (pointed := marks().pointed(text)) != text:
            return read_answer(question, pointed, own)
        if question.kind == "choice" and word in ("true", "false"):
            return read_answer(question, word == "true", own)
        if error := failed_formula(text):
            raise error from None
        raise


def failed_formula(text: str) -> SpellingError | None:
    if _FORMULA.match(text):
        return SpellingError(f"{quoted(text)} is {UNCALCULATED}", RECALCULATE, "uncalculated")
    if _SPREADSHEET_ERROR.fullmatch(text):
        return SpellingError(
            f"{quoted(text)} is a spreadsheet's error",
            f"mend its formula, or give --missing={quoted(text)}",
            "spreadsheet-error",
        )
    return None


def _refuse_non_measurement(text: str) -> None:
    if error := failed_formula(text):
        raise error
    if _CENSORED.match(text):
        raise SpellingError(
            f"{quoted(text)} is a limit, not a measurement",
            f"write a number on that side of the limit, or give --missing={quoted(text)}; "
            f"with --special {quoted(f'COLUMN={text}')}, learn gives it a weight of its own",
            "censored-number",
        )
    if text in DASHES:
        raise SpellingError(
            f"{quoted(text)} could mean zero or unknown",
            f"write 0, or give --missing={text}",
            "ambiguous-answer",
        )
