"""The tables on a worksheet, one under another, each with a header of one row or two."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from oddsmith.cases.layout.header import HeaderFinder
from oddsmith.cases.table import Chunk, Table, distinct_headings, text_of
from oddsmith.diagnostics import Diagnostic
from oddsmith.errors import OddsmithError
from oddsmith.importing.headings import FIGURES, meaning
from oddsmith.importing.sheet import Sheet, is_figure
from oddsmith.text import one_line

Row = Sequence[str]


def tables_on(grid: Table) -> tuple[str | None, list[Sheet]]:
    """The title above them, if there is one, and the tables. `grid` has no header of its own."""
    whole = grid.whole()
    rows = [["" if c is None else one_line(text_of(c)) for c in row] for row in whole.cells.rows()]
    headers = _headers(rows)
    if not headers:
        # Causes head their columns with their own names, which no list could hold.
        start = HeaderFinder((), grid.options).place(rows) or 0
        headers = [(start, start + 1, rows[start])]
    top = rows[: headers[0][0]]
    if figured := [place for place, row in enumerate(top) if any(map(is_figure, row[1:]))]:
        message = f"row {whole.rows[figured[0]]} has figures under no known heading, so left out"
        help = "a score's items need the columns Item, Answer and Points; the manual lists the rest"
        grid.notes.append(Diagnostic(message, help, "warning"))
    ends = [*(start for start, _, _ in headers[1:]), len(rows)]
    sheets = []
    for (_, first, typed), end in zip(headers, ends, strict=True):
        places = [place for place in range(first, end) if any(rows[place])]
        kept = [c for c, heading in enumerate(typed) if heading or any(rows[p][c] for p in places)]
        headings, cells = [typed[c] for c in kept], whole.cells[:, kept][places, :]
        cells.columns = distinct_headings(headings)
        head = Chunk(cells, whole.rows[places])
        sheets.append(Sheet(replace(grid, typed_headings=headings, head=head, number_styles={})))
        if grid.delimiter:
            _refuse_split_cells(sheets[-1], grid.delimiter)
    above = [list(filter(None, row)) for row in top if any(row)]
    return (above[0][0] if above and len(above[0]) == 1 else None), sheets


def _refuse_split_cells(sheet: Sheet, delimiter: str) -> None:
    """An unquoted `2,5` moves the rest of its row along, so that the last figure has no heading."""
    for column in takewhile(lambda c: not sheet.typed[c], reversed(sheet.typed)):
        for row, text in zip(sheet.rows, sheet.texts[column], strict=True):
            if is_figure(text) and column in sheet.columns.others:
                raise OddsmithError(
                    f"row {row} has a figure beyond the last heading",
                    f"put quotes round a cell that holds {delimiter!r}, or head each column",
                )


def _headers(rows: Sequence[Row]) -> list[tuple[int, int, Row]]:
    """For each, the places of its first row and of the row after it, and its headings."""
    margin = min((place for row in rows for place, cell in enumerate(row) if cell), default=0)
    found: list[tuple[int, int, Row]] = []
    for place, row in enumerate(rows):
        if (found and place < found[-1][1]) or not _has_only_words(row, margin):
            continue
        below = rows[place + 1] if place + 1 < len(rows) else []
        is_double = _has_only_words(below, margin) and (
            below[margin] in ("", row[margin]) or not row[margin]
        )
        typed = _joined(row, below) if is_double else row
        if any(meaning(heading)[0] in FIGURES for heading in typed):
            found.append((place, place + 1 + is_double, typed))
    return found


def _has_only_words(row: Row, margin: int) -> bool:
    """A title or a subheading has none but in its first column."""
    return any(row[margin + 1 :]) and not any(map(is_figure, row))


def _joined(top: Row, bottom: Row) -> Row:
    """A heading that is merged over several columns stands only in the first of them."""
    headings, over = [], ""
    for upper, lower in zip(top, bottom, strict=True):
        lower = "" if upper and lower == "-" else lower  # In a row of units, it means none.
        over = upper or (over if lower else "")
        both = f"{over} {lower}".strip() if over != lower else lower
        # Under `LR+`, `Value` adds nothing.
        known = (h for h in (both, lower, upper) if meaning(h)[0] in FIGURES or meaning(h)[1])
        headings.append(next(known, lower or upper))
    return headings
