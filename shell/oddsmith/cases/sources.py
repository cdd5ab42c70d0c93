"""The one way in for cases: any file or frame, as a `Table`."""

import io
import os
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from importlib.util import find_spec
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

import polars as pl

from oddsmith.cases.columns.headings import heading_key
from oddsmith.cases.layout.header import HeaderFinder
from oddsmith.cases.options import Cases, ReadingOptions, is_map
from oddsmith.cases.readers.arff import ARFF_START, arff_table
from oddsmith.cases.readers.csv_files import read_delimited
from oddsmith.cases.readers.decoding import utf8_blocks
from oddsmith.cases.readers.frames import frame_table, pandas_table, parquet_table, records_frame
from oddsmith.cases.readers.json_lines import json_lines_table
from oddsmith.cases.reshaping.steps import reshaped
from oddsmith.cases.table import Table
from oddsmith.errors import OddsmithError

if TYPE_CHECKING:
    from oddsmith.cases.maps.reading import Map

_AS_CSV = "save the cases as CSV or .xlsx"
_RASTER = (
    "a TIFF image",
    "for a map, give the folder that holds it, with a GeoTIFF for each layer",
)
_OTHER_FILES = {
    b"II*\0": _RASTER,
    b"II+\0": _RASTER,
    b"MM\0*": _RASTER,
    b"MM\0+": _RASTER,
    b"\0\0\x27\x0a": ("a Shapefile", "in a GIS, export its attribute table as CSV"),
    b"\x03": ("a dBASE table", "in a GIS, export it as CSV"),
    b"SQLite format 3": ("a GeoPackage or SQLite database", "export one of its tables as CSV"),
    b"\xd0\xcf\x11\xe0": ("an old .xls workbook, or has a password", f"open it, and {_AS_CSV}"),
    b"%PDF-": ("a PDF", f"go back to the program that made it, and {_AS_CSV}"),
    b"$FL2": ("an SPSS file", f"in SPSS, {_AS_CSV}"),
    b"<stata_dta>": ("a Stata file", f"in Stata, {_AS_CSV}"),
    b"\x1f\x8b": ("compressed", "unpack it first"),
}
"""By their first bytes: files that people take for tables, what each is, and the way out."""


@contextmanager
def open_cases(
    cases: Cases,
    expected: Iterable[str] = (),
    options: ReadingOptions | None = None,
    outcomes: Sequence[str] = (),
    dropped: Collection[str] | None = None,
) -> Iterator[Table]:
    """`expected` holds headings that the table may have, by which its header row is known.

    `outcomes` and `dropped` matter only to a map, and are as for `open_map`.
    """
    options = options or ReadingOptions()
    if is_map(cases):
        with open_map(cases, expected, options, outcomes, dropped) as layers:
            from oddsmith.cases.maps.pooling import pooled

            yield pooled(layers)
        return
    if options.unit_area or options.study_area:
        flag = "--unit-area" if options.unit_area else "--study-area"
        raise OddsmithError(f"{flag} is for a folder of map layers", "leave it out")
    keys = set(map(heading_key, expected))
    if not isinstance(cases, str | os.PathLike):
        yield reshaped(_table_in_memory(cases, options), keys)
        return
    with _opened(cases) as (file, name):
        yield reshaped(_table_in_file(file, name, HeaderFinder(keys, options)), keys)


def read_grids(path: str, expected: Iterable[str], options: ReadingOptions) -> list[Table]:
    """Every row of a text file, or of each worksheet, with none taken for a header."""
    with _opened(path) as (file, name):
        data, keys = file.read(), set(map(heading_key, expected))

    def grid(sheet: str | int | None) -> Table:
        finder = HeaderFinder(keys, replace(options, sheet=sheet), as_grid=True)
        return _table_in_file(io.BufferedReader(io.BytesIO(data)), name, finder)

    if not (first := grid(options.sheet)).in_grid:
        raise OddsmithError(f"{name} is not a spreadsheet", "save it as CSV or .xlsx")
    return list(map(grid, first.worksheets)) or [first]


@contextmanager
def _opened(path: str | os.PathLike[str]) -> Iterator[tuple[io.BufferedReader, str]]:
    name = "standard input" if path == "-" else str(path)
    try:
        source: Any = sys.stdin.buffer if path == "-" else io.FileIO(path)
    except (OSError, ValueError) as error:
        raise OddsmithError(f"cannot read {name}: {getattr(error, 'strerror', error)}") from None
    # The buffer lets us look at the first bytes of a pipe without using them up.
    file = io.BufferedReader(source)
    try:
        yield file, name
    finally:
        file.detach() if path == "-" else file.close()


def open_map(
    folder: Cases,
    expected: Iterable[str],
    options: ReadingOptions,
    outcomes: Sequence[str] = (),
    dropped: Collection[str] | None = None,
) -> AbstractContextManager["Map"]:
    """Reads the layers that are `expected` or, given `dropped`, all but those.

    Each of `outcomes` is a layer or a file of points.
    """
    if not (find_spec("rasterio") and find_spec("pyogrio")):
        raise OddsmithError(
            f"{folder} is a folder, and reading one as a map needs rasterio and pyogrio",
            "install them with: pip install 'oddsmith[maps]'",
        )
    from oddsmith.cases.maps.folder import open_folder

    special = (word.partition("=")[0] for word in options.special)
    keys = set(map(heading_key, (*expected, *special) if dropped is None else dropped))

    def is_wanted(layer: str) -> bool:
        return (heading_key(layer) in keys) == (dropped is None)

    return open_folder(Path(folder), options, is_wanted, outcomes, open_cases)


def is_dask(cases: Cases) -> bool:
    module = sys.modules.get("dask.dataframe")
    return module is not None and isinstance(cases, module.DataFrame)


def _table_in_memory(cases: Cases, options: ReadingOptions) -> Table:
    if is_dask(cases):
        raise OddsmithError("only evaluate takes a Dask dataframe", "call its compute() first")
    if isinstance(cases, pl.LazyFrame):
        cases = cases.collect()
    if isinstance(cases, pl.DataFrame):
        return frame_table(cases, "the frame", options)
    if (pandas := sys.modules.get("pandas")) and isinstance(cases, pandas.DataFrame):
        return pandas_table(cases, options)
    if isinstance(cases, Iterable) and not isinstance(cases, Mapping | bytes):
        return frame_table(records_frame(cases, options.decimal), "the list", options)
    raise OddsmithError(
        f"cannot read cases from a {type(cases).__name__}",
        "give a path, a polars or pandas frame, or a list of dicts",
    )


def _table_in_file(file: io.BufferedReader, name: str, finder: HeaderFinder) -> Table:
    """The kind of file is told by its content, since a pipe has no name and names mislead."""
    start, options = file.peek(16), finder.options
    for magic, (kind, way_out) in _OTHER_FILES.items():
        if start.startswith(magic):
            raise OddsmithError(f"{name} is {kind}, which cannot be read as cases", way_out)
    if start.startswith(b"PK\x03\x04"):
        from oddsmith.cases.readers.excel.workbook import read_workbook

        return read_workbook(file.read(), name, finder)
    if options.sheet is not None:
        raise OddsmithError(f"{name} is not a workbook, so it has no sheets", "leave out --sheet")
    if start.startswith(b"PAR1"):
        return parquet_table(file if file.seekable() else file.read(), name, options)
    blocks = utf8_blocks(file, name, options.encoding)
    first = next(blocks, b"")
    blocks = chain([first], blocks)
    if name.lower().endswith((".jsonl", ".ndjson", ".json")) or first[:99].lstrip()[:2] == b'{"':
        return json_lines_table(blocks, name, options)
    if ARFF_START.match(first):
        return arff_table(blocks, name, options)
    size = Path(name).stat().st_size if Path(name).is_file() else 0
    return read_delimited(blocks, lambda: file.tell() / size if size else None, name, finder)
