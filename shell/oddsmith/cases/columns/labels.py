"""Columns as trimmed text, for readers that have no questions to go by."""

import polars as pl

from oddsmith.cases.columns.answers import as_shown, own_spelling
from oddsmith.cases.columns.distinct import distinct_cells
from oddsmith.cases.table import Table
from oddsmith.model.answer_words import BLANK_WORDS
from oddsmith.model.answers import Spellings
from oddsmith.text import fold, half_width


def read_labels(table: Table, cells: pl.Series) -> pl.Series:
    """Trimmed text, null for a blank or `unknown`, with one spelling for each label.

    Labels that differ only in case or width take the first spelling. A float's 2.0 is `2`.
    """
    distinct, codes = distinct_cells(cells)
    spellings: dict[str, str] = {}
    labels = [label_of(cell, table.options.spellings) for cell in distinct]
    labels = [label and spellings.setdefault(fold(half_width(label)), label) for label in labels]
    return pl.Series(cells.name, labels, dtype=pl.String).gather(codes)


def label_of(cell: object, own: Spellings) -> str | None:
    cell = as_shown(cell)
    text = "" if cell is None else str(cell).strip()
    word = fold(half_width(text))
    if word in (*BLANK_WORDS, "unknown") or fold(str(own_spelling(text, own))) in own.missing:
        return None
    return text.lower() if isinstance(cell, bool) else text
