"""The area of each kind of ground on a map of any size, kept in bounded memory."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from oddsmith.numeric.arrays import Floats, Indices

MOST_CLASSES = 256
_BANDS = 50
_FEWEST_POINTS = 3
_MOST_SWEEPS = 300
# No file's name has a slash in it, so no layer can be called these.
CELLS, POINTS, AREA, WEIGHT = "/cells", "/points", "area/unit", "cases/row"


class Ground:
    """The unique conditions of some ground or, if they are too many, of a random part of it."""

    def __init__(self, layers: Sequence[str]) -> None:
        self.layers = layers
        self.parts: list[pl.DataFrame] = []
        self.one_in = 1
        self.cells = 0
        self.classes: dict[str, pl.DataFrame] = {}
        """For each layer with few values: a condition with each value, and that value's cells."""
        self._classed = list(layers)
        self._random = np.random.default_rng(0)

    def add(self, conditions: pl.DataFrame, most_rows: int) -> None:
        self.cells += int(conditions[CELLS].sum())
        for name in list(self._classed):
            found = conditions.gather_every(1 + len(conditions) // 5000)
            if found[name].n_unique() <= MOST_CLASSES:
                found = _summed(
                    [self.classes.get(name, found[:0]), _summed([conditions], name)], name
                )
            self.classes[name] = found
            if len(found) > MOST_CLASSES:
                self._classed.remove(name)
                del self.classes[name]
        self.parts.append(self._thinned(conditions, self.one_in))
        if sum(map(len, self.parts)) > most_rows:
            kept = _summed(self.parts, *self.layers)
            while len(kept) > 0.8 * most_rows:
                kept, self.one_in = self._thinned(kept, 2), 2 * self.one_in
            self.parts = [kept]

    def _thinned(self, conditions: pl.DataFrame, one_in: int) -> pl.DataFrame:
        if one_in == 1:
            return conditions
        drawn = self._random.binomial(conditions[CELLS].to_numpy(), 1 / one_in)
        return conditions.with_columns(pl.Series(CELLS, drawn)).filter(pl.Series(drawn > 0))

    def weighed(self, points: pl.DataFrame | None, cell: float) -> tuple[pl.DataFrame, list[str]]:
        """The conditions, with their points, area and false cases. A cell is `cell` of a case.

        A condition may be smaller than the points in it, or be only a sample. So the weights are
        raked until each class of each layer has its own area less its own points. Also gives the
        layers with a class in which that would be negative.
        """
        parts = [part.with_columns(pl.col(CELLS) * self.one_in) for part in self.parts]
        if self.one_in > 1:
            # A rare class must not be lost with the cells that the sample passed over.
            parts += [rows.with_columns(pl.col(CELLS).sign()) for rows in self.classes.values()]
        rows = _summed([*parts, *([] if points is None else [points])], *self.layers)
        rows = rows.sort(self.layers)
        cells, found = rows[CELLS].to_numpy(), rows[POINTS].to_numpy()
        areas = cells * (cell * self.cells / cells.sum())
        classed = {name: _ranks(rows[name]) for name in self.classes}
        if self.one_in > 1:
            exact = (self.classes[name].sort(name)[CELLS].to_numpy() * cell for name in classed)
            areas = _raked(areas, list(zip(classed.values(), exact, strict=True)))
        margins, crowded = [], []
        for name in self.layers:
            codes = classed[name] if name in classed else _bands(rows[name], areas, found)
            wanted = np.bincount(codes, areas - found)
            crowded += [name] * bool(wanted.min() < (-1e-9 if name in classed else -1))
            margins.append((codes, wanted.clip(min=0)))
        weights = _raked(np.maximum(areas - found, areas / 100), margins)
        # Rounded as a running total, so that a sample's cells still add up to those of the map.
        cells = np.diff(np.rint(areas.cumsum() / cell).astype(np.int64), prepend=0)
        return rows.with_columns(**{CELLS: cells, AREA: areas, WEIGHT: weights}), crowded


def _summed(parts: Sequence[pl.DataFrame], *layers: str) -> pl.DataFrame:
    """A row for each value of `layers`."""
    whole = pl.concat(parts, how="vertical_relaxed")
    totals = [
        pl.col(c).sum() if c in (CELLS, POINTS) else pl.col(c).first()
        for c in whole.columns
        if c not in layers
    ]
    return whole.group_by(layers, maintain_order=True).agg(totals)[whole.columns]


def _ranks(cells: pl.Series) -> Indices:
    """From 0, with the blank cells first."""
    ranks = cells.rank("dense").fill_null(0).to_numpy().astype(np.intp)
    return np.asarray(ranks - ranks.min())


def _bands(cells: pl.Series, areas: Floats, points: Indices) -> Indices:
    """Of a continuous layer: narrow where points are dense, so that their area comes from near."""
    ranks, each = _ranks(cells), max(_FEWEST_POINTS, points.sum() / (4 * _BANDS))
    sizes = np.bincount(ranks, _BANDS * areas / areas.sum() + points / each)
    return np.where(cells.is_null(), 0, 1 + (sizes.cumsum() - sizes).astype(np.intp)[ranks])


def _raked(weights: Floats, margins: Sequence[tuple[Indices, Floats]]) -> Floats:
    """Iterative proportional fitting: the weights with each code come to sum to its margin."""
    for _ in range(_MOST_SWEEPS):
        before = weights
        for codes, wanted in margins:
            sums = np.bincount(codes, weights)
            weights = weights * (wanted / np.where(sums > 0, sums, 1))[codes]
        if np.allclose(weights, before, rtol=1e-11, atol=0):
            break
    return weights
