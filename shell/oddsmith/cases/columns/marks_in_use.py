"""Which decimal mark a column uses, as its own numbers and those of its neighbours show."""

from contextlib import suppress

import polars as pl

from oddsmith.cases.columns.distinct import as_text
from oddsmith.cases.numbers.decimal_marks import (
    LEAD,
    SPACES,
    UNIT,
    Marks,
    NumberStyle,
    either_way,
    grouped,
)
from oddsmith.cases.numbers.money import CURRENCY, currency_of, number_first
from oddsmith.cases.table import Table
from oddsmith.errors import SpellingError

_POINT_CURRENCIES = ("$", "US$", "USD", "£", "GBP")


def marks_of(table: Table, cells: pl.Series) -> Marks:
    """For `cells`, which are one chunk's part of a column of `table`."""
    if stated := table.options.decimal:
        mark, other = (".", ",") if stated == "point" else (",", ".")
        return Marks(frozenset(mark), frozenset(other), stated=True)
    if cells.dtype != pl.String:
        return Marks()
    if not (style := table.number_styles.get(cells.name)):
        of_head = _shown(table, as_text(table.head.trusted(cells.name)))
        style = table.number_styles.setdefault(cells.name, NumberStyle(of_head))
    own = style.of_head | _shown(table, cells)
    style.shown.append(own)
    doubtful = [number_first(text) for mark in ".," for text in _first(cells, either_way(mark))]
    marks = own or (_by_other_columns(table, doubtful[0]) if doubtful else Marks())
    for text in doubtful:
        with suppress(SpellingError):
            style.readings.append((text, marks.pointed(text)))
    style.check_earlier_readings(cells.name.strip())
    return marks


def _first(cells: pl.Series, pattern: str) -> list[str]:
    return cells.filter(cells.str.contains(pattern)).head(1).to_list()


def _by_other_columns(table: Table, doubtful: str) -> Marks:
    columns = map(table.head.trusted, table.headings)
    texts = [as_text(column.head(1000)) for column in columns if not column.dtype.is_numeric()]
    decimal = _shown(table, pl.concat(texts)).decimal
    if currency_of(doubtful) not in (None, *_POINT_CURRENCIES) and decimal != {"."}:
        # A price seldom has three decimals, so 12.400 € needs more than the usual benefit of doubt.
        return Marks(frozenset(), frozenset(".") if decimal == {","} else frozenset())
    if table.delimiter == ",":
        # Here a comma in another column may well separate a list of codes.
        return Marks(frozenset() if decimal == {","} else frozenset("."))
    # Semicolons are what a spreadsheet writes where the comma is the decimal mark.
    return Marks(decimal if decimal or table.delimiter == ";" else frozenset("."))


def _shown(table: Table, cells: pl.Series) -> Marks:
    """What the numbers that can be read only one way show."""
    decimal, grouping = set(), set()
    for mark, other in (".,", ",."):
        marked = cells.filter(cells.str.contains(mark, literal=True))
        sure = marked.filter(~marked.str.contains(either_way(mark)))
        if _has(sure, rf"(?:[0-9]*|{grouped(other)}|{grouped(SPACES)})[{mark}][0-9]+"):
            decimal.add(mark)
        # Outside a text file, 1.234 may be a true number among the text.
        if (table.delimiter or mark == ",") and _has(sure, rf"{grouped(mark)}(?:[{other}][0-9]+)?"):
            grouping.add(mark)
        # Those who write a decimal comma put the currency last, or leave a space after it.
        if mark == "," and marked.str.contains(rf"^[^0-9]*{CURRENCY}\(?-?{grouped(mark)}").any():
            grouping.add(mark)
    return Marks(frozenset(decimal), frozenset(grouping))


def _has(cells: pl.Series, digits: str) -> bool:
    return cells.str.contains(rf"{LEAD}{digits}{UNIT}").any()
