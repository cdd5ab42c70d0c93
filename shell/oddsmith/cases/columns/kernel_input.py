"""A chunk of cases in the form that the kernel and the bounds take."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial, reduce

import numpy as np

from oddsmith.cases.columns.answers import read_cells, read_numbers
from oddsmith.cases.columns.distinct import distinct_of_each
from oddsmith.cases.columns.matching import Matching
from oddsmith.cases.row_errors import RowErrors
from oddsmith.cases.table import Chunk, Table
from oddsmith.inference.columns import Column
from oddsmith.inference.network import Network
from oddsmith.model.answers import NO
from oddsmith.numeric.arrays import Flags


@dataclass(frozen=True)
class Readings:
    """For `Beliefs(network, columns, size)` and `Bounds(network, columns, is_open, size)`."""

    size: int
    columns: dict[str, Column]
    """A cell at fault is unknown here."""
    faults: tuple[RowErrors, ...]
    """The chunk's own, and those of its cells."""
    distinct: dict[str, list[object]]
    """For each column of the table that was read by its distinct cells, all that it holds."""
    _blanks: dict[str, Callable[[], Flags]]

    @cached_property
    def is_open(self) -> dict[str, Flags]:
        return {name: blank() for name, blank in self._blanks.items()}

    @cached_property
    def faulty(self) -> Flags:
        """The rows that cannot be evaluated."""
        sound = np.zeros(self.size, dtype=bool)
        return reduce(np.logical_or, (faults.where for faults in self.faults), sound)


def read_chunk(network: Network, table: Table, matching: Matching, chunk: Chunk) -> Readings:
    columns: dict[str, Column] = {}
    blanks: dict[str, Callable[[], Flags]] = {}
    distinct: dict[str, list[object]] = {}
    faults: list[RowErrors] = []
    trusted = {name: chunk.trusted(heading) for name, heading in matching.columns.items()}
    worded = [name for name in trusted if network.kb.questions[name].kind != "number"]
    found = dict(zip(worded, distinct_of_each(map(trusted.__getitem__, worded)), strict=True))
    for name, cells in trusted.items():
        question = network.kb.questions[name]
        if question.kind == "number":
            numbers = read_numbers(table, cells, question)
            columns[name], blanks[name] = Column(numbers.values), numbers.blank.view
            faults += numbers.faults
        else:
            read = read_cells(table, cells, question, found[name])
            columns[name] = Column(read.levels(partial(network.reading, name)), read.codes)
            blanks[name], distinct[cells.name] = read.blank, read.cells
            faults += read.faults
    if chunk.listed is not None:
        unknown = ~chunk.listed
        for name in matching.unlisted:
            columns[name] = Column(
                np.array([network.reading(name, NO), np.nan]), unknown.astype(np.uint8)
            )
            blanks[name] = unknown.view
    if chunk.faults or chunk.original is not None:
        distinct.clear()  # The output has cells that were not looked at.
    return Readings(len(chunk), columns, (*chunk.faults, *faults), distinct, blanks)
