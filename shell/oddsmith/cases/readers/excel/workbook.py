"""The sheet of a workbook that holds the cases, as a table."""

import zipfile
from collections.abc import Sequence
from dataclasses import replace
from xml.etree.ElementTree import ParseError
from zlib import error as DeflateError

import numpy as np
import polars as pl

from oddsmith.cases.columns.answers import RECALCULATE, UNCALCULATED
from oddsmith.cases.layout.header import HEADER_ROWS, HeaderFinder, numbered_headings
from oddsmith.cases.layout.heading_or_case import Row
from oddsmith.cases.layout.non_case_rows import tidied
from oddsmith.cases.readers.excel.cells import SheetCells
from oddsmith.cases.readers.excel.parts import Sheet, Workbook
from oddsmith.cases.table import Chunk, Table, distinct_headings
from oddsmith.diagnostics import Diagnostic
from oddsmith.errors import OddsmithError
from oddsmith.numeric.arrays import Indices
from oddsmith.text import fold, listed, quoted, suggestion

MAX_SHEET_CELLS = 50_000_000

_LONGEST_GAP = 100
"""Empty rows can be cases of which nothing is known, but not this many together."""
_DAMAGE = (
    zipfile.BadZipFile,
    ParseError,
    DeflateError,
    EOFError,
    LookupError,
    OSError,
    OverflowError,
    RuntimeError,
    ValueError,
)


def read_workbook(data: bytes, name: str, finder: HeaderFinder) -> Table:
    options = finder.options
    try:
        try:
            filled, sheet, cells = _best_sheet(Workbook(data, name, options.decimal), name, finder)
        except ParseError:
            book = Workbook(data, name, options.decimal, salvage=True)
            filled, sheet, cells = _best_sheet(book, name, finder)
    except _DAMAGE:
        raise OddsmithError(
            f"{name} is not an .xlsx workbook, or is damaged or has a password",
            "open it, and save it again as .xlsx or CSV",
        ) from None
    if not (sheet and cells):
        where = name if options.sheet is None else f"that sheet of {name}"
        raise OddsmithError(f"{where} is empty", "it needs a row of headings, and then the cases")
    grid, rows = _grid(cells, sheet)
    if finder.as_grid:
        titles = [each.title for each in filled if each is sheet or not each.hidden]
        table = Table(sheet.title, grid.columns, Chunk(grid, rows), iter(()), options)
        return replace(table, in_grid=True, worksheets=titles)
    top = _top(grid)
    header = finder.place(top) or 0
    if options.no_header:
        numbered = numbered_headings(max(cells.columns) + 1)
        typed: Row = [numbered[column] for column in sorted(cells.columns)]
    else:
        typed = top[header]
    first = header + (not options.no_header)
    grid.columns = distinct_headings(typed)
    table = Table(name, typed, Chunk(grid[first:], rows[first:], progress=1), iter(()), options)
    table.worksheets = [sheet.title]
    others = [other for other in filled if other is not sheet and not other.hidden]
    table.notes += _notes(sheet, others, cells, table.head.rows)
    doubt = "a column of formulas is all 0, which is taken as it stands but may be uncalculated"
    for text, found in ((UNCALCULATED, cells.uncalculated), (doubt, cells.doubtful)):
        cases = np.intersect1d(table.head.rows, np.fromiter(found, np.intp))
        table.note(text, cases, RECALCULATE, "warning")
    return tidied(table, top[:header], finder.expected, int(rows[header]))


def _best_sheet(
    book: Workbook, name: str, finder: HeaderFinder
) -> tuple[list[Sheet], Sheet | None, SheetCells | None]:
    """The sheets that could be meant and are not empty, the best of them, and its cells."""
    wanted = finder.options.sheet
    sheets = book.sheets if wanted is None else [_named(book, wanted, name)]
    merits = {sheet: merit for sheet in sheets if (merit := _merit(book, sheet, finder))}
    sheet = max(merits, key=merits.__getitem__, default=None)
    return list(merits), sheet, SheetCells(book, sheet) if sheet else None


def _named(book: Workbook, wanted: str | int, name: str) -> Sheet:
    by_place = {str(place): sheet for place, sheet in enumerate(book.sheets, start=1)}
    by_name = {} if isinstance(wanted, int) else {fold(s.title): s for s in book.sheets}
    if (sheet := (by_place | by_name).get(fold(str(wanted)))) is None:
        help = suggestion(str(wanted), (sheet.title for sheet in book.sheets), "sheets")
        raise OddsmithError(f"{name} has no sheet {quoted(str(wanted))}", help)
    return sheet


def _merit(book: Workbook, sheet: Sheet, finder: HeaderFinder) -> tuple[bool, int] | None:
    """Whether it is visible, and how many names its header has. None if it is empty."""
    top = _top(_grid(SheetCells(book, sheet, HEADER_ROWS), sheet)[0])
    header = finder.place(top)
    return None if header is None else (not sheet.hidden, finder.names_in(top[header]))


def _top(grid: pl.DataFrame) -> Sequence[Row]:
    return grid.head(HEADER_ROWS).fill_null("").rows()


def _grid(cells: SheetCells, sheet: Sheet) -> tuple[pl.DataFrame, Indices]:
    """The columns and the rows that are in use, and the numbers of those rows."""
    used = np.array(sorted(set[int]().union(*cells.columns.values())), dtype=np.intp)
    gaps = np.diff(used, append=used[-1:] + 1)
    runs = np.where(gaps <= _LONGEST_GAP, gaps, 1)
    if runs.sum() * len(cells.columns) > MAX_SHEET_CELLS:
        raise OddsmithError(
            f"the sheet {quoted(sheet.title)} is over the limit of {MAX_SHEET_CELLS:,} cells",
            "choose another with --sheet, or save it as CSV",
        )
    rows = (used - (runs.cumsum() - runs)).repeat(runs) + np.arange(runs.sum())
    sources = {
        column: rows.copy()
        for column in {merged[0] for merged in cells.merged} & cells.columns.keys()
    }
    for column, first, last in cells.merged:
        if column in sources:
            sources[column][rows.searchsorted(first) : rows.searchsorted(last, "right")] = first
    grid = {
        str(column): pl.Series(
            list(map(texts.get, sources.get(column, rows).tolist())), dtype=pl.String
        )
        for column, texts in sorted(cells.columns.items())
    }
    return pl.DataFrame(grid), rows


def _notes(sheet: Sheet, others: list[Sheet], cells: SheetCells, rows: Indices) -> list[Diagnostic]:
    notes = []
    if others:
        titles = listed((quoted(other.title) for other in others), "or")
        notes.append(
            Diagnostic(f"read the sheet {quoted(sheet.title)}, not {titles}; --sheet chooses")
        )
    if merged := [first for _, first, _ in cells.merged if len(rows) and first >= rows[0]]:
        note = "such a cell counts in each row that it covers, but only in its first column"
        notes.append(Diagnostic(f"row {min(merged)} has merged cells; {note}"))
    return notes
