"""The flags that say what shape a table has, applied in their order."""

from collections.abc import Collection
from dataclasses import replace

from oddsmith.cases.layout.header import numbered_headings
from oddsmith.cases.layout.missing_flags import check_shape
from oddsmith.cases.reshaping.column_words import with_own_words
from oddsmith.cases.reshaping.lists import list_columns, with_items
from oddsmith.cases.reshaping.long_form import widened
from oddsmith.cases.table import Table
from oddsmith.text import fold


def reshaped(table: Table, expected: Collection[str]) -> Table:
    """`expected` holds the keys of the headings that the caller will look for."""
    options = table.options
    check_shape(table, expected)
    if options.no_header and not table.in_grid:
        table = _numbered(table)
    groups = {}
    if options.long:
        table, questions = widened(table, expected)
        groups[fold(options.long[-1])] = questions
    lists = list_columns(table, expected)
    table = with_own_words(table, groups, lists)
    return with_items(table, lists) if lists else table


def _numbered(table: Table) -> Table:
    names = numbered_headings(len(table.headings))
    renaming = dict(zip(table.headings, names, strict=True))
    chunks = (replace(chunk, cells=chunk.cells.rename(renaming)) for chunk in table.chunks())
    return replace(table, typed_headings=names, head=next(chunks), rest=chunks)
