"""Signs that a table has another shape than the flags say. None changes how it is read."""

import re
from collections.abc import Collection
from dataclasses import replace

import numpy as np

from oddsmith.cases.columns.advice import long_flag_by_headings
from oddsmith.cases.columns.distinct import read_as_text
from oddsmith.cases.columns.headings import heading_key
from oddsmith.cases.layout.heading_or_case import MOST_COLUMNS, Row, could_be_headings, verdicts
from oddsmith.cases.row_errors import RowErrors
from oddsmith.cases.table import Table
from oddsmith.diagnostics import Diagnostic
from oddsmith.errors import OddsmithError, SpellingError
from oddsmith.text import fold, listed, quoted

_ROWS = 50
# What pandas and polars add to a heading that they have met before.
_REPEAT = re.compile(r"(?<=\D)\.\d+$|_duplicated_\d+$")


def check_shape(table: Table, expected: Collection[str]) -> None:
    if table.head.cells.width < 2:
        return
    top = table.head.cells[:_ROWS, :MOST_COLUMNS]
    texts = (read_as_text(cells, None).fill_null("").to_list() for cells in top)
    rows: list[Row] = list(zip(*texts, strict=True))
    keys = list(map(heading_key, table.typed_headings))
    named = {place for place, key in enumerate(keys) if key in expected}
    # Headings that give two of the names that are looked for are beyond doubt.
    is_doubtful = len({keys[place] for place in named}) < 2
    if is_doubtful and not (table.options.no_header and table.in_grid):
        _check_header(table, rows, named, is_useless=bool(expected) and not named)
    _check_first_rows(table, rows, named)
    if is_doubtful and not table.options.long and (flag := long_flag_by_headings(table)):
        message = "each row is taken as a case, but looks like one answer of a case"
        table.notes.append(Diagnostic(message, f"if so, give {flag}", "warning"))


def _check_header(table: Table, rows: list[Row], named: set[int], is_useless: bool) -> None:
    """Where the table may be sound, a warning has to do. It `is_useless` if it names nothing."""
    headings = list(table.typed_headings)
    if not table.in_grid:
        if headings == [str(place) for place in range(len(headings))]:
            return
        headings = [_REPEAT.sub("", heading) for heading in headings]
    found = dict(verdicts(headings, rows))
    as_case = [headings[column] for column, verdict in found.items() if verdict == "case"]
    if len(as_case) < max(1, 3 * (len(found) - len(as_case))) or any(
        found.get(column, "case") != "case" for column in named
    ):
        return
    shown = listed(map(quoted, headings), most=4)
    message = f"the headings of {table.name} look like a case: {shown}"
    flag = "give --no-header" if table.in_grid else "read it without any, and give no_header=True"
    help = (
        f"if there are no headings, {flag}, which calls the columns column_1, column_2 and so on; "
        "otherwise give them headings that differ from their cells"
    )
    if len(as_case) > 1 and (is_useless or not could_be_headings(as_case)):
        raise OddsmithError(message, help)
    table.notes.append(Diagnostic(message, help, "warning"))


def _check_first_rows(table: Table, rows: list[Row], named: set[int]) -> None:
    """Survey tools write a second row of headings, and some a third. Others give units there."""
    options = table.options
    words = (*options.yes, *options.no, *options.missing, *options.special)
    passed = {fold(text) for word in words for text in (word, word.rpartition("=")[2])}
    help = "if so, make the headings one row, with a heading for each column"
    help = "if so, leave out --no-header" if options.no_header else help
    head = table.head
    for place, row in enumerate(rows[:2] if len(rows) > 3 else []):
        found = {}
        for column, verdict in verdicts(row, rows[2:], passed):
            if verdict == "case":
                return
            found[column] = verdict
        if len(found) < 2 or any(faults.where[place] for faults in head.faults):
            return
        shown = listed((quoted(row[column]) for column in found), most=3)
        message = (
            f"this looks like {'a' if options.no_header else 'another'} row of headings: {shown}"
        )
        # One misfit may be a slip in a true case, unless it recurs along the row, as Response does.
        misfits = [row[column] for column, verdict in found.items() if verdict == "misfit"]
        places = {column for column, cell in enumerate(row) if cell in misfits}
        # A word such as Pending does no harm in columns that are not looked for.
        if len(places) > 1 and (places & named or not named):
            codes = (np.arange(len(head)) == place).astype(np.intp)
            fault = RowErrors(None, [None, SpellingError(message, help, "second-header")], codes)
            table.head = replace(table.head, faults=(*table.head.faults, fault))
        else:
            table.notes.append(Diagnostic(f"row {head.rows[place]}: {message}", help, "warning"))
