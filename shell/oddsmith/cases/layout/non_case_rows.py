"""What a spreadsheet has besides cases: margins, blank rows, repeated headings and totals."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import chain

import numpy as np
import polars as pl

from oddsmith.cases.columns.headings import heading_key
from oddsmith.cases.columns.list_items import fits
from oddsmith.cases.layout.heading_or_case import Row
from oddsmith.cases.layout.totals import without_totals
from oddsmith.cases.table import Chunk, Table
from oddsmith.diagnostics import Diagnostic
from oddsmith.errors import OddsmithError
from oddsmith.model.answer_words import NO_WORDS, YES_WORDS
from oddsmith.numeric.arrays import Flags
from oddsmith.text import fold


def tidied(table: Table, above: Sequence[Row], expected: Collection[str], row: int) -> Table:
    """`table` with cases alone. `above` holds the rows that came before its header, in `row`."""
    if any(cell.strip() for cells in above for cell in cells):
        start = "the cases begin" if table.options.no_header else "the headings are"
        note = f"{start} in row {row}; what is above is left out"
        table.notes.append(Diagnostic(note))
    if (second := next(table.rest, None)) is None:
        _drop_margins(table)
    else:
        table.rest = chain([second], table.rest)
    others = [column for column, typed in table.typed.items() if heading_key(typed) not in expected]
    others = [c for c in others if not any(fits(c, pattern) for pattern in table.options.list)]
    chunks = _without_repeated_headings(table, table.chunks())
    if others:
        chunks = without_totals(table, map(_without_blank_rows, chunks), others)
    else:
        # With nothing but answers in the table, an empty row may be a case of which nothing is
        # known, and only its place ties a result to its case.
        chunks = _without_blank_end(table, chunks)
    return replace(table, head=next(chunks), rest=chunks, in_grid=True)


def _drop_margins(table: Table) -> None:
    cells = table.head.cells
    kept = {c: h for c, h in table.typed.items() if h.strip() or not _is_blank(cells[c]).all()}
    if len(kept) < cells.width:
        table.head = replace(table.head, cells=cells[list(kept)], csv=None)
        table.typed_headings = list(kept.values())


def _without_repeated_headings(table: Table, chunks: Iterator[Chunk]) -> Iterator[Chunk]:
    """Joined files repeat their headings. In a table of one column, that could be an answer."""
    typed = [fold(heading) for heading in table.typed_headings]
    forms = (str, str.strip, str.lower, str.upper, str.capitalize, str.title)
    spellings = list({form(heading) for heading in table.typed_headings for form in forms})
    # Under headings such as 1, 2 and 3, or under a case, the same cells in another order are data.
    like_cells = any(cell.isdigit() or cell in YES_WORDS | NO_WORDS for cell in typed)

    def is_heading(cells: pl.Series) -> pl.Series:
        return cells.is_in(spellings).fill_null("" in typed)

    if len(typed) < 2:
        yield from chunks
    for chunk in chunks:
        if not (places := np.flatnonzero(_rows_where(chunk, is_heading))).size:
            yield chunk
            continue
        repeats = np.zeros(len(chunk), dtype=bool)
        rows = [[fold(cell or "") for cell in row] for row in chunk.cells[places].iter_rows()]
        copies = Counter(map(tuple, rows))
        values = cache(partial(_values, chunk))
        for place, cells in zip(places, rows, strict=True):
            # Tick boxes are often filled with their headings, so a case may have them all.
            if sorted(cells) != sorted(typed) or all(
                values(column)[cell] > copies[*cells] for column, cell in enumerate(cells)
            ):
                continue
            repeats[place] = cells == typed
            if cells != typed and not like_cells:
                raise OddsmithError(
                    f"row {chunk.rows[place]} of {table.name} has the headings in another order",
                    "give the joined files the same order of columns",
                )
        if repeats.any():
            table.note("the headings again, so left out", chunk.rows[repeats])
            chunk = chunk.filter(~repeats)
        yield chunk


def _values(chunk: Chunk, column: int) -> Counter[str]:
    counts = Counter[str]()
    for cell, count in chunk.cells[:, column].alias("cell").value_counts().iter_rows():
        counts[fold(cell or "")] += count
    return counts


def _without_blank_rows(chunk: Chunk) -> Chunk:
    blank = _rows_where(chunk, _is_blank)
    return chunk.filter(~blank) if blank.any() else chunk


def _without_blank_end(table: Table, chunks: Iterator[Chunk]) -> Iterator[Chunk]:
    waiting: list[Chunk] = []
    for chunk in chunks:
        if len(chunk) and any(cell and cell.strip() for cell in chunk.cells.row(-1)):
            yield from (*waiting, chunk)
            waiting = []
            continue
        blank = _rows_where(chunk, _is_blank)
        if not blank.all():
            yield from waiting
            waiting = []
        end = np.logical_and.accumulate(blank[::-1])[::-1]
        waiting.append(chunk.filter(end))
        yield chunk.filter(~end)
    for chunk in waiting:
        table.note("blank and at the end, so left out", chunk.rows)


def _is_blank(cells: pl.Series) -> pl.Series:
    return (cells.str.strip_chars() == "").fill_null(True)


def _rows_where(chunk: Chunk, holds: Callable[[pl.Series], pl.Series]) -> Flags:
    """The unbroken rows whose cells all pass. Most rows fail at their first cell."""
    first, *others = chunk.cells.get_columns()
    places = np.flatnonzero(holds(first).to_numpy())
    for column in others:
        if not places.size:
            break
        places = places[holds(column.gather(places)).to_numpy()]
    found = np.zeros(len(chunk), dtype=bool)
    found[places] = True
    for faults in chunk.faults:
        found &= ~faults.where
    return found
