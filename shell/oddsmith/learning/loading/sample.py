"""A whole table of cases, with its outcomes and weights."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

import numpy as np
import polars as pl

from oddsmith.cases.columns.headings import heading_key
from oddsmith.cases.columns.matching import find_column
from oddsmith.cases.columns.outcomes import read_case_weights
from oddsmith.cases.options import Cases, ReadingOptions, is_map, refuse_weights_of_map, words_of
from oddsmith.cases.row_errors import refuse_row_errors
from oddsmith.cases.sources import open_cases
from oddsmith.cases.table import Chunk, Table
from oddsmith.diagnostics import Diagnostic
from oddsmith.errors import OddsmithError
from oddsmith.learning.data.dataset import Target
from oddsmith.learning.data_quality.case_weights import (
    counts_as_evidence,
    shares_as_weights,
    subtotals_as_cases,
)
from oddsmith.learning.loading.case_column import CaseColumn
from oddsmith.learning.loading.layers import layer_roles
from oddsmith.learning.loading.slips import stray_outcomes
from oddsmith.learning.loading.targets import outcome_of
from oddsmith.learning.options import DIRECTIONS
from oddsmith.numeric.arrays import Floats
from oddsmith.text import quoted

_EVIDENCE_ROLES = ("choice", "number", *DIRECTIONS)

Keywords: TypeAlias = Mapping[str, Any]
"""As in `ColumnKeywords`, and perhaps `increasing` and `decreasing`."""


@dataclass(frozen=True)
class Sample:
    """A whole table, and what the user has said of its columns."""

    table: Table
    chunk: Chunk
    weights: Floats
    roles: Mapping[str, str]
    """For each column that a flag names, that flag."""
    outcome: Target | None = None
    """Its codes may be UNKNOWN."""
    notices: tuple[Diagnostic, ...] = ()
    weight_doubts: tuple[Diagnostic, ...] = ()
    """Doubts about the number of cases that each row stands for."""

    def column(self, heading: str) -> CaseColumn:
        return CaseColumn(self.table, self.chunk.cells[heading], self.chunk.rows, self.weights)

    def column_for(self, role: str) -> str | None:
        return next((column for column, its in self.roles.items() if its == role), None)

    def part(self, weights: Floats) -> "Sample":
        """The rows to which `weights` gives any cases."""
        kept = weights > 0
        outcome = self.outcome and replace(self.outcome, codes=self.outcome.codes[kept])
        return replace(self, chunk=self.chunk.filter(kept), weights=weights[kept], outcome=outcome)

    @property
    def goal(self) -> str:
        return self.outcome.name if self.outcome else "category"

    @property
    def reserved(self) -> list[str]:
        """The columns that are no evidence."""
        return [column for column, role in self.roles.items() if role not in _EVIDENCE_ROLES]


def read_labelled(cases: Cases, target: str | None, positive: object, columns: Keywords) -> Sample:
    sample = read_sample(cases, target, (), columns)
    heading = sample.column_for("target")
    if not heading:
        return sample
    column = sample.column(heading)
    outcome, doubt = outcome_of(column, positive), stray_outcomes(column)
    return replace(sample, outcome=outcome, notices=(*sample.notices, *filter(None, [doubt])))


def read_sample(
    cases: Cases, target: str | None, expected: Iterable[str], columns: Keywords
) -> Sample:
    """`expected` holds any other headings by which the header row may be known."""
    reading = dict(columns)
    named = {
        "target": words_of(target),
        "weight-column": words_of(reading.pop("weight_column", None)),
    }
    named |= {role: words_of(reading.pop(role, None)) for role in ("drop", *_EVIDENCE_ROLES)}
    expected = [*expected, *(heading for headings in named.values() for heading in headings)]
    options = ReadingOptions.of(**reading)
    if is_map(cases):
        refuse_weights_of_map(named["weight-column"])
    with open_cases(cases, expected, options, named["target"], named["drop"]) as table:
        roles = _roles(table, named)
        chunk = table.whole()
    if not len(chunk):
        raise OddsmithError(f"{table.name} has no cases", "it needs a row for each case")
    sample = Sample(table, chunk, np.ones(len(chunk)), roles, notices=tuple(table.notices))
    if table.weight_column:
        return _of_map(sample, table.weight_column)
    if weighted := sample.column_for("weight-column"):
        weights, faults = read_case_weights(table, chunk.cells[weighted])
        refuse_row_errors(faults, chunk.rows)
        notices = (*sample.notices, *subtotals_as_cases(chunk.cells, weights, chunk.rows))
        weight_doubts = tuple(shares_as_weights(weighted, weights))
        return replace(sample, weights=weights, notices=notices, weight_doubts=weight_doubts)
    spoken_for = {*map(heading_key, expected), *map(heading_key, roles)}
    free = [column for column in table.headings if heading_key(column) not in spoken_for]
    return replace(sample, weight_doubts=tuple(counts_as_evidence(table, chunk.cells, free)))


def _of_map(sample: Sample, weighted: str) -> Sample:
    unread = dict.fromkeys((c.name for c in sample.chunk.cells if c.dtype == pl.Null), "drop")
    unread |= dict.fromkeys(filter(None, [sample.table.area_column]), "drop")
    told = {**unread, **sample.roles, weighted: "weight-column"}
    roles, notes = layer_roles(sample.chunk, told)
    weights = sample.chunk.cells[weighted].to_numpy()
    return replace(sample, weights=weights, roles=told | roles, weight_doubts=tuple(notes))


def _roles(table: Table, named: Mapping[str, Iterable[str]]) -> dict[str, str]:
    roles: dict[str, str] = {}
    for role, headings in named.items():
        for column in (find_column(table, heading) for heading in headings):
            if roles.get(column) == "number" and role in DIRECTIONS:
                del roles[column]
            if roles.setdefault(column, role) != role:
                raise OddsmithError(
                    f"the column {quoted(column)} is given to both --{roles[column]} and --{role}",
                    "keep one of them",
                )
    return roles
