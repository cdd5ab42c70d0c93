"""A column as its distinct cells and a code for each row, which is what makes reading cheap."""

from collections.abc import Iterable
from typing import TypeAlias

import numpy as np
import polars as pl

from oddsmith.cases.options import DecimalMark
from oddsmith.cases.table import text_of
from oddsmith.numeric.arrays import Indices

Distinct: TypeAlias = tuple[list[object], Indices]
"""The list may hold a None that no row has."""

_FEW = 6
_SAMPLE = 128


def plain(cells: pl.Series) -> pl.Series:
    """The column as text, Booleans, integers or 64-bit floats."""
    kind = cells.dtype
    if kind in (pl.String, pl.Boolean, pl.Float64) or kind.is_integer():
        return cells
    if kind.is_float():
        # Through text, a 32-bit 12.4 stays 12.4, and so on its own side of a band's edge.
        return cells.cast(pl.String).cast(pl.Float64)
    return cells.cast(pl.Float64) if kind.is_decimal() else as_text(cells)


def as_text(cells: pl.Series) -> pl.Series:
    if cells.dtype.is_nested() or cells.dtype in (pl.Object, pl.Binary, pl.Duration):
        texts = [None if cell is None else text_of(cell) for cell in cells.to_list()]
        return pl.Series(cells.name, texts, dtype=pl.String)
    return cells.cast(pl.String)


def read_as_text(cells: pl.Series, decimal: DecimalMark | None) -> pl.Series:
    """Text that reads back as the same answers, whichever decimal mark has been stated."""
    cells = plain(cells)
    if not cells.dtype.is_float():
        return cells.cast(pl.String)
    texts = cells.fill_nan(None).cast(pl.String).str.strip_suffix(".0")
    return texts.str.replace(".", ",", literal=True) if decimal == "comma" else texts


def distinct_cells(cells: pl.Series) -> Distinct:
    return distinct_of_each([cells])[0]


def distinct_of_each(columns: Iterable[pl.Series]) -> list[Distinct]:
    """For columns of one table.

    A few comparisons cost far less than hashing, so each column is first compared with the cells
    at its top. A query costs about as much to build as to run, so columns with the same few cells
    share one.
    """
    found: dict[int, Distinct] = {}
    alike: dict[frozenset[object], tuple[list[object], dict[int, pl.Series]]] = {}
    for place, cells in enumerate(map(plain, columns)):
        if cells.dtype == pl.Boolean:
            found[place] = [False, True, None], cells.cast(pl.UInt8).fill_null(2).to_numpy()
        elif cells.dtype == pl.UInt8:
            found[place] = _of_bytes(cells)
        elif few := _few_at_top(cells):
            alike.setdefault(frozenset([cells.dtype, *few]), (few, {}))[1][place] = cells
        else:
            found[place] = _by_hashing(cells)
    for few, group in alike.values():
        frame = pl.DataFrame([cells.alias(str(place)) for place, cells in group.items()])
        for (place, cells), coded in zip(
            group.items(), frame.select(_code_among(few)), strict=True
        ):
            codes = coded.to_numpy()
            is_all = np.count_nonzero(codes) + cells.null_count() == len(cells)
            found[place] = ([None, *few], codes) if is_all else _by_hashing(cells)
    return [found[place] for place in sorted(found)]


def _code_among(few: list[object]) -> pl.Expr:
    """In every column, each row's place in `few`, from 1; 0 if it is none of them."""
    code = pl.lit(0, pl.UInt8)
    for place, cell in enumerate(few, start=1):
        code = pl.when(pl.all() == cell).then(pl.lit(place, pl.UInt8)).otherwise(code)
    return code.name.keep()


def _few_at_top(cells: pl.Series) -> list[object]:
    # To polars, as to the comparisons that follow, all NaNs are one value. To Python they differ.
    seen = cells.head(_SAMPLE).drop_nulls().unique(maintain_order=True)
    return seen.to_list() if len(seen) <= _FEW else []


def _of_bytes(cells: pl.Series) -> Distinct:
    """The classes of a map's layer are few enough to look up."""
    places = cells.cast(pl.Int16).fill_null(256).to_numpy().astype(np.intp)
    present = np.flatnonzero(np.bincount(places)[:256])
    codes = np.zeros(257, dtype=np.intp)
    codes[present] = np.arange(1, len(present) + 1)
    return [None, *present.tolist()], codes.take(places)


def _by_hashing(cells: pl.Series) -> Distinct:
    distinct = cells.drop_nulls().unique(maintain_order=True)
    places = pl.int_range(1, len(distinct) + 1, dtype=pl.UInt32, eager=True)
    hashed = cells.replace_strict(distinct, places, default=0, return_dtype=pl.UInt32)
    return [None, *distinct.to_list()], hashed.to_numpy()
