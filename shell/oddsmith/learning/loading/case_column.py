"""One column of a table that is to be learned from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import polars as pl

from oddsmith.cases.columns.answers import ReadCells, read_cells, read_numbers
from oddsmith.cases.columns.distinct import distinct_cells, plain
from oddsmith.cases.columns.labels import read_labels
from oddsmith.cases.options import ReadingOptions
from oddsmith.cases.readers.frames import frame_table
from oddsmith.cases.row_errors import RowErrors, RowErrorTally
from oddsmith.cases.table import Table
from oddsmith.diagnostics import Diagnostic
from oddsmith.model.bands import OTHERWISE
from oddsmith.model.numbers import as_number
from oddsmith.model.questions import Question
from oddsmith.numeric.arrays import Flags, Floats, Indices
from oddsmith.text import fold, quoted

MOST_VALUES = 100
"""A column of more distinct texts than this is no choice, unless the user says so."""

_SAMPLE = 4000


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
        """Each distinct cell's label. Of those that differ only in case, the commonest is kept."""
        distinct, codes = self._distinct
        order = np.argsort(-np.bincount(codes, self.weights, len(distinct)), kind="stable")
        return list(read_labels(self.table, distinct.gather(order)).gather(order.argsort()))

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

    @property
    def all_numerals(self) -> bool:
        return all(value[0] in "+-−.0123456789" for value in self.values)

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
