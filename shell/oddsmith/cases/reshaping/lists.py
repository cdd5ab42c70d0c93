"""`--list`: columns that list what is present become a yes/no column for each item."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace

import numpy as np
import polars as pl

from oddsmith.cases.columns.answers import DASHES, as_shown, failed_formula
from oddsmith.cases.columns.distinct import distinct_cells
from oddsmith.cases.columns.headings import columns_called, heading_key
from oddsmith.cases.columns.list_items import fits, item_key, split_list
from oddsmith.cases.columns.matching import find_column
from oddsmith.cases.row_errors import RowErrors
from oddsmith.cases.table import MAX_COLUMNS, Table, distinct_headings
from oddsmith.errors import OddsmithError, SpellingError
from oddsmith.model.answer_words import BLANK_WORDS
from oddsmith.text import fold, listed, quoted, suggestion

MAX_ITEM_CELLS = 2_000_000_000


def list_columns(table: Table, expected: Collection[str]) -> list[str]:
    """A star passes over the `expected` headings, so that `--list '*'` spares the target."""
    columns: list[str] = []
    for pattern in table.options.list:
        if "*" not in pattern or columns_called(table, pattern, exactly=True):
            # Ticket systems repeat a heading such as Labels, once for each item.
            columns += columns_called(table, pattern) or [find_column(table, pattern)]
            continue
        found = [c for c in table.headings if fits(c, pattern) and heading_key(c) not in expected]
        if not found:
            raise OddsmithError(
                f"{table.name} has no column like {quoted(pattern)} to take as a list",
                suggestion(pattern, table.headings, "columns"),
            )
        columns += found
    return list(dict.fromkeys(columns))


def with_items(table: Table, columns: list[str]) -> Table:
    """The table is held in memory, since an item may first be listed in its last row."""
    chunk, own = table.gathered(), table.options.spellings
    unknown_words = (BLANK_WORDS - {""} | {"unknown"}) - own.no | own.missing
    items: dict[str, str] = {}
    ticks: defaultdict[str, pl.Series] = defaultdict(lambda: pl.Series([False]))
    any_item, any_unknown = np.zeros((2, len(chunk)), dtype=bool)
    faults = list(chunk.faults)
    for column in columns:
        distinct, codes = distinct_cells(chunk.trusted(column))
        places: defaultdict[str, list[int]] = defaultdict(list)
        is_unknown = np.zeros(len(distinct), dtype=bool)
        errors: list[SpellingError | None] = [None] * len(distinct)
        for place, cell in enumerate(map(as_shown, distinct)):
            if fold(str(cell)) not in unknown_words | own.no:
                errors[place] = failed_formula(str(cell).strip())
            for item in split_list(cell) or [""]:
                if errors[place] or fold(item) in unknown_words:
                    is_unknown[place] = True
                elif fold(item) not in own.no and item not in DASHES and (key := item_key(item)):
                    items.setdefault(key, item)
                    places[key].append(place)
        faults += RowErrors.among(column, errors, codes)
        _refuse_vast(len(items), len(chunk), columns)
        for key, listing in places.items():
            is_listed = np.zeros(len(distinct), dtype=bool)
            is_listed[listing] = True
            is_listed = is_listed.take(codes)
            ticks[key] = pl.Series(is_listed) | ticks[key]
            any_item |= is_listed
        any_unknown |= is_unknown.take(codes)
    # Beside an item, a word such as NA only fills a slot that was not needed.
    known = any_item | ~any_unknown
    table.note("nothing is listed, so every item is no", chunk.rows[known & ~any_item])
    kept = {column: typed for column, typed in table.typed.items() if column not in columns}
    keys = sorted(items)
    typed = [*kept.values(), *(items[key] for key in keys)]
    names = distinct_headings([*kept, *typed[len(kept) :]])[len(kept) :]
    unknown = pl.Series(~known)
    added = (ticks[key].set(unknown, None).alias(n) for key, n in zip(keys, names, strict=True))
    cells = pl.DataFrame(height=len(chunk)).with_columns(*map(chunk.cells.get_column, kept), *added)
    head = replace(chunk, cells=cells, faults=tuple(faults), original=chunk.own, listed=known)
    return replace(table, own_headings=table.own, typed_headings=typed, head=head, items=names)


def _refuse_vast(items: int, rows: int, columns: list[str]) -> None:
    if items > MAX_COLUMNS or items * rows > MAX_ITEM_CELLS:
        raise OddsmithError(
            f"the lists in {listed(map(quoted, columns))} have {items:,} different items",
            f"the limits are {MAX_COLUMNS:,} items, and {MAX_ITEM_CELLS:,} for items × rows; "
            "is it free text?",
        )
