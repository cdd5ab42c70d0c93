"""An open map, which is read window by window."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from pathlib import Path

import numpy as np
import polars as pl
from rasterio.windows import Window

from oddsmith.cases.columns.headings import heading_key
from oddsmith.cases.maps.grid import RasterGrid
from oddsmith.cases.maps.ground import MOST_CLASSES
from oddsmith.cases.maps.layers import Layer
from oddsmith.cases.maps.points import points_file
from oddsmith.cases.maps.unique_conditions import Cells, unique_conditions
from oddsmith.cases.options import ReadingOptions
from oddsmith.cases.reshaping.column_words import with_own_words
from oddsmith.cases.row_errors import CellCounts
from oddsmith.cases.table import Chunk, Table
from oddsmith.diagnostics import Diagnostic
from oddsmith.errors import OddsmithError
from oddsmith.model.numbers import written
from oddsmith.numeric.arrays import Flags, Floats, Indices
from oddsmith.text import listed, percent, quoted


@dataclass(frozen=True)
class Outcome:
    """What `--target` or `--truth` names: a layer, or else points."""

    given: str
    name: str
    points: Floats | None = None
    """Their columns and rows, with fractions, shaped (2, points)."""


@dataclass(frozen=True)
class Patch:
    """One window of the map. Its *ground* is the cells in which some evidence has data."""

    window: Window
    layers: Mapping[str, Cells]
    conditions: pl.DataFrame
    """The values of the layers, in a row for each kind of ground."""
    counts: Indices
    """The cells that each row stands for."""
    rows: Indices
    """Each cell's row, or -1 if it is no ground."""
    outside: Flags | None
    """The cells that the study area leaves out."""


@dataclass
class Map:
    name: str
    grid: RasterGrid
    layers: dict[str, Layer]
    """The evidence, and then any layers of outcomes."""
    outcomes: list[Outcome]
    unread: list[str]
    options: ReadingOptions
    notes: list[Diagnostic]
    study_area: Layer | None
    cells: int = 0
    """Those of the ground that has been read."""
    _blanks: dict[str, int] = field(default_factory=dict)
    _outside: dict[str, set[float]] = field(default_factory=dict)

    @property
    def evidence(self) -> list[str]:
        outcomes = {outcome.name for outcome in self.outcomes}
        return [name for name in self.layers if name not in outcomes]

    @property
    def files(self) -> list[Path]:
        points = (points_file(outcome.given)[0] for outcome in self.outcomes)
        layers = filter(None, [*self.layers.values(), self.study_area])
        return [*(layer.path for layer in layers), *points]

    @property
    def unit_area(self) -> float:
        return float(self.options.unit_area or 1)

    def has_unknowns(self, layer: str) -> bool:
        """False if a flag such as `--no LAYER=` gives its no-data a meaning."""
        words = (*self.options.yes, *self.options.no, *self.options.special)
        blanks = (word[:-1] for word in words if word.endswith("="))
        return "" not in words and heading_key(layer) not in map(heading_key, blanks)

    def patches(self, bands: Mapping[str, Sequence[float]]) -> Iterator[Patch]:
        """`bands` has, for some layers, the only numbers at which their effect changes."""
        windows, progress = list(self.grid.windows()), self.options.progress
        for done, window in enumerate(windows, start=1):
            yield self._patch(window, bands)
            if progress:
                progress(f"{self.cells:,} cells", done / len(windows))
        if not self.cells:
            raise OddsmithError(f"{self.name} has no data in any cell of {listed(self.evidence)}")
        self.notes += self._doubts()

    def table(self, chunks: Iterator[Chunk], outcome: Outcome | None = None) -> Table:
        """The layers that are not read are blank columns, so that messages can name them."""
        blanks = [pl.lit(None).alias(name) for name in self.unread]
        chunks = (replace(chunk, cells=chunk.cells.with_columns(blanks)) for chunk in chunks)
        head = next(chunks)
        typed = [outcome.given if outcome and c == outcome.name else c for c in head.cells.columns]
        table = Table(
            self.name,
            typed,
            head,
            chunks,
            self._options_without([other for other in self.outcomes if other is not outcome]),
            notes=self.notes,
            unit_area=self.unit_area,
            classes_outside={n: v for n, v in self._outside.items() if len(v) <= MOST_CLASSES},
        )
        return with_own_words(table, {}, ())

    def _options_without(self, outcomes: Sequence[Outcome]) -> ReadingOptions:
        """A word for a layer of outcomes would match no cell of a table that lacks the layer."""
        keys = {heading_key(name) for outcome in outcomes for name in (outcome.name, outcome.given)}
        yes, no = (
            tuple(word for word in words if heading_key(word.rpartition("=")[0]) not in keys)
            for words in (self.options.yes, self.options.no)
        )
        return replace(self.options, yes=yes, no=no)

    def chunk(self, patch: Patch) -> Chunk:
        return Chunk(patch.conditions[self.evidence], patch.counts.view(CellCounts))

    def _patch(self, window: Window, bands: Mapping[str, Sequence[float]]) -> Patch:
        layers = {name: Cells(*layer.read(window)) for name, layer in self.layers.items()}
        limits, outside = [], None
        if self.study_area:
            marks, blank = self.study_area.read(window)
            outside = marks == 0 if blank is None else blank | (marks == 0)
            limits.append(Cells(outside.view(np.uint8), None))
            for name, cells in layers.items():
                self._note_outside(name, cells, outside)
                blank = outside if cells.blank is None else outside | cells.blank
                layers[name] = replace(cells, blank=blank)
        banded = {n: c.banded(bands[n]) if n in bands else c for n, c in layers.items()}
        size = window.width * window.height
        if found := unique_conditions([*banded.values(), *limits]):
            rows, counts = found[1], np.bincount(found[1], found[2]).astype(np.intp)
        else:
            rows, counts = np.arange(size), np.ones(size, dtype=np.intp)
        examples = found[0] if found else slice(None)
        kinds = {n: cells.take(examples) for n, cells in banded.items()}
        conditions = frame_of(kinds)
        blanks = {name: blank for name in self.evidence if (blank := kinds[name].blank) is not None}
        ground = limits[0].values[examples] == 0 if limits else None
        if len(blanks) == len(self.evidence) and any(map(self.has_unknowns, blanks)):
            ground = ~reduce(np.logical_and, blanks.values())
        if ground is not None:
            rows = np.where(ground, np.cumsum(ground) - 1, -1).take(rows)
            conditions, counts = conditions.filter(pl.Series(ground)), counts[ground]
            blanks = {name: blank[ground] for name, blank in blanks.items()}
        self.cells += int(counts.sum())
        for name, blank in blanks.items():
            self._blanks[name] = self._blanks.get(name, 0) + int(counts @ blank)
        rows = rows.repeat(found[2]) if found else rows
        return Patch(window, layers, conditions, counts, rows, outside)

    def _note_outside(self, layer: str, cells: Cells, outside: Flags) -> None:
        if len(seen := self._outside.setdefault(layer, set())) <= MOST_CLASSES:
            values = cells.values[outside if cells.blank is None else outside & ~cells.blank]
            seen.update(pl.Series(values).unique().head(MOST_CLASSES + 1))

    def _doubts(self) -> Iterator[Diagnostic]:
        shares = {
            n: count / self.cells for n, count in self._blanks.items() if self.has_unknowns(n)
        }
        if gaps := [f"{name} on {percent(share)}" for name, share in shares.items() if share]:
            yield Diagnostic(
                f"some of the ground has no data, which counts as unknown: {listed(gaps, most=6)}",
                "to leave such ground out, give --study-area a layer that is 1 on the rest",
            )
        for name, layer in self.layers.items():
            for code in map(written, sorted(layer.suspects)):
                yield Diagnostic(
                    f"{name} holds {code}, which its file does not declare as no-data",
                    f"if it is, give --missing={quoted(f'{name}={code}', 200)}",
                    "warning",
                )
        layers = self.layers.values()
        numbers = {number for layer in layers for number in layer.missing}
        for number in numbers - {n for layer in layers for n, met in layer.missing.items() if met}:
            yield Diagnostic(f"--missing {written(number)} matches no cell", level="warning")


def frame_of(layers: Mapping[str, Cells]) -> pl.DataFrame:
    columns = []
    for name, cells in layers.items():
        column = pl.Series(name, cells.values)
        columns.append(column if cells.blank is None else column.set(pl.Series(cells.blank), None))
    return pl.DataFrame(columns)
