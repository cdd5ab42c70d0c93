"""A whole map as one small table, in which a row stands for all the ground that is like it.

A case is a unit of area. A point is a case that is true, and the false ones are the ground less
the points, as in weights of evidence.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import polars as pl

from oddsmith.cases.maps.ground import AREA, CELLS, MOST_CLASSES, POINTS, WEIGHT, Ground
from oddsmith.cases.maps.reading import Map, Outcome, Patch
from oddsmith.cases.row_errors import CellCounts
from oddsmith.cases.table import Chunk, Table
from oddsmith.diagnostics import Diagnostic
from oddsmith.errors import OddsmithError
from oddsmith.numeric.arrays import Floats
from oddsmith.text import counted, figure, listed

MOST_ROWS = 200_000


class Pool:
    """Gathers a map's patches. Each outcome's ground is sampled apart, to keep a rare one."""

    def __init__(self, source: Map, outcome: Outcome | None) -> None:
        self.map, self.outcome = source, outcome
        self.points = outcome.points if outcome else None
        self._by = [outcome.name] if outcome and self.points is None else []
        self._grounds: dict[object, Ground] = {}
        self._at_points: list[pl.DataFrame] = []
        self._on_map = self._outside = 0
        self._on_ground: list[int] = []

    def counted(self) -> Floats:
        """The columns and rows of the points that lie on the ground."""
        return np.empty((2, 0)) if self.points is None else self.points[:, self._on_ground]

    def add(self, patch: Patch) -> None:
        layers = self.map.evidence
        rows = patch.conditions[[*layers, *self._by]]
        rows = rows.with_columns(pl.Series(CELLS, patch.counts), pl.lit(0, pl.Int64).alias(POINTS))
        if self._by and rows[self._by].n_unique() + len(self._grounds) > 2 * MOST_CLASSES:
            raise OddsmithError(
                f"the layer {self._by[0]} has too many different values to be outcomes",
                "reclassify it in your GIS, as 1 where the event occurred and 0 elsewhere",
            )
        parts = rows.partition_by(self._by, as_dict=True) if self._by else {(): rows}
        for key, part in parts.items():
            ground = self._grounds.setdefault(key, Ground(layers))
            ground.add(part, MOST_ROWS // len(self._grounds))
        if self.points is not None:
            window = patch.window
            across, down = np.floor(self.points) - [[window.col_off], [window.row_off]]
            inside = (across >= 0) & (across < window.width) & (down >= 0) & (down < window.height)
            cells = (down * window.width + across)[inside].astype(np.intp)
            places = patch.rows[cells]
            self._on_map += len(cells)
            self._outside += 0 if patch.outside is None else int(patch.outside[cells].sum())
            self._on_ground += np.flatnonzero(inside)[places >= 0].tolist()
            marks = {CELLS: pl.lit(0, pl.Int64), POINTS: pl.lit(1, pl.Int64)}
            self._at_points.append(rows[places[places >= 0]].with_columns(**marks))

    def table(self) -> Table:
        """Once every patch has been added."""
        source, outcome = self.map, self.outcome
        points = pl.concat(self._at_points, how="vertical_relaxed") if self._at_points else None
        if points is not None:
            source.notes += self._point_notes(points)
        cell = source.grid.cell_area / source.unit_area
        parts, crowded = zip(
            *(g.weighed(points, cell) for g in self._grounds.values()), strict=True
        )
        rows = pl.concat(parts, how="vertical_relaxed")
        if outcome and points is not None:
            true = rows.filter(pl.col(POINTS) > 0).with_columns(
                **{outcome.name: True, WEIGHT: pl.col(POINTS), CELLS: 0, AREA: 0}
            )
            false = rows.filter(pl.col(AREA) > 0).with_columns(**{outcome.name: False})
            rows = pl.concat([true, false], how="vertical_relaxed")
        source.notes += [n for n in self._notes(crowded[0]) if n not in source.notes]
        counts = rows[CELLS].to_numpy().view(CellCounts)
        rows = rows.drop(CELLS, POINTS, *([AREA] if points is None else []))
        table = source.table(iter([Chunk(rows, counts)]), outcome)
        return replace(table, weight_column=WEIGHT, area_column=None if points is None else AREA)

    def _point_notes(self, points: pl.DataFrame) -> Iterator[Diagnostic]:
        assert self.outcome
        assert self.points is not None
        source, file, total = self.map, self.outcome.given, self.points.shape[1]
        placed = int(np.isfinite(self.points).all(axis=0).sum())
        lost = {
            "with no coordinates": total - placed,
            "off the map": placed - self._on_map,
            "outside the study area": self._outside,
            "on no-data": self._on_map - self._outside - len(points),
        }
        why = listed(f"{count:,} {where}" for where, count in lost.items() if count)
        if not len(points):
            raise OddsmithError(
                f"no point of {file} lies on the ground of {source.name}: {why or 'it has none'}",
                "check the coordinate system of the points, and that x and y are not swapped",
            )
        if len(points) >= (area := source.cells * source.grid.cell_area) / source.unit_area:
            raise OddsmithError(
                f"{counted(len(points), 'point')} of {figure(source.unit_area)} km² each would "
                f"cover all {figure(area)} km² of the ground",
                f"give the area of one, such as --unit-area {area / len(points) / 100:.1g}",
            )
        if why:
            message = f"left out {total - len(points):,} of the {counted(total, 'point')} of {file}"
            is_as_asked = len(points) + self._outside == total
            yield Diagnostic(f"{message}: {why}", level="note" if is_as_asked else "warning")
        if gaps := [
            f"{c.null_count():,} in {c.name}"
            for c in points
            if c.null_count() and source.has_unknowns(c.name)
        ]:
            message = f"some points of {file} lie on no-data, and add nothing to that layer"
            yield Diagnostic(f"{message}: {listed(gaps, most=6)}", level="warning")

    def _notes(self, crowded: list[str]) -> Iterator[Diagnostic]:
        source, unit = self.map, f"{figure(self.map.unit_area)} km²"
        if crowded:
            yield Diagnostic(
                f"in {listed(crowded)}, a class or range has more points than units of {unit}, "
                "so it counts as nothing but points",
                "give a smaller --unit-area, or merge the smallest classes",
                "warning",
            )
        if (one_in := max(ground.one_in for ground in self._grounds.values())) > 1:
            yield Diagnostic(
                f"the layers combine in so many ways that one cell in {one_in:,} stands for the "
                "ground; every point counts, but the area in a range of a number is an estimate"
            )
        if self._by and not source.options.unit_area:
            yield Diagnostic(
                f"{unit} counts as one case, and a cell is {figure(source.grid.cell_area)} km²",
                "give --unit-area the size of a typical event, which sets how sure the weights are",
            )


def pooled(source: Map) -> Table:
    if len(source.outcomes) > 1:
        raise OddsmithError("this takes only one kind of outcome on a map", "give --truth once")
    pool = Pool(source, next(iter(source.outcomes), None))
    for patch in source.patches({}):
        pool.add(patch)
    return pool.table()
