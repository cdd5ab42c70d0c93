"""Rows of totals at the foot of a table, told from cases that are merely called Sum or Mean."""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import polars as pl

from oddsmith.cases.columns.answers import read_numbers
from oddsmith.cases.columns.headings import heading_key
from oddsmith.cases.numbers.money import currency_of
from oddsmith.cases.table import Chunk, Table
from oddsmith.diagnostics import Diagnostic
from oddsmith.model.answer_words import BLANK_WORDS
from oddsmith.model.questions import Question
from oddsmith.text import fold, quoted

TOTAL_LABEL = r"(?i)(?:\b|sub)totals?:?\s*$"

_FOOTER_ROWS = 10
_TOTAL = re.compile(r"(?:grand_|sub_?)?totals?|sum|average|mean|count")
_STATISTIC = re.compile(rf"{_TOTAL.pattern}|median|min(?:imum)?|max(?:imum)?|sd|n|%|percent")
_NAMES = ("sum", "mean", "count")
_DOUBTFUL = "perhaps totals, but taken as cases"


def without_totals(table: Table, chunks: Iterator[Chunk], labels: list[str]) -> Iterator[Chunk]:
    """`labels` are the columns that hold no answers, and so may have a word such as Total."""

    def as_cases(chunk: Chunk) -> Chunk:
        doubtful = chunk.cells[labels[0]].str.contains(TOTAL_LABEL)
        table.note(_DOUBTFUL, chunk.rows[doubtful.fill_null(False).to_numpy()])
        return chunk

    held, earlier = None, None
    for chunk in chunks:
        if held and len(chunk):
            yield as_cases(held[0])
            held = None
        if footer := _footer(table, chunk, labels, earlier):
            held = chunk, *footer
        else:
            yield as_cases(chunk)
        earlier = chunk.cells if earlier is None else earlier
    if held:
        chunk, start, label = held
        note = f"row {chunk.rows[start]} begins with {quoted(label)}, so it is left out"
        table.notes.append(Diagnostic(f"{note}, with any below it"))
        yield as_cases(chunk.filter(slice(start)))


def _footer(
    table: Table, chunk: Chunk, labels: list[str], earlier: pl.DataFrame | None
) -> tuple[int, str] | None:
    """The place and label of a total that only statistics and footnotes follow."""
    cells, candidates = chunk.cells, []
    for place in range(len(cells) - 1, max(0, len(cells) - _FOOTER_ROWS - 1), -1):
        row = cells.row(place, named=True)
        filled = {column: text.strip() for column, text in row.items() if text and text.strip()}
        column, label = next(iter(filled.items()), (None, ""))
        if column in labels and _STATISTIC.fullmatch(heading_key(label)):
            del filled[column]
            if any(_is_word(text, cells[c][:place]) for c, text in filled.items()):
                break
            # A word that the column has elsewhere is one of its values.
            if _TOTAL.fullmatch(heading_key(label)) and (cells[column] == row[column]).sum() == 1:
                candidates.append((place, label, filled))
        elif len(filled) > 1:
            break
    for place, label, filled in reversed(candidates):
        above = cells[:place] if earlier is None else pl.concat([earlier, cells[:place]])
        if _sums_up(table, heading_key(label), filled, above, partial=earlier is not None):
            return place, label
        if "total" not in heading_key(label):  # Such rows get their note as cases.
            table.note(_DOUBTFUL, chunk.rows[place : place + 1])
    return None


def _is_word(text: str, above: pl.Series) -> bool:
    """Whether the cell answers in words, as no total does."""
    if not text[0].isalpha() or currency_of(text) or fold(text) in BLANK_WORDS:
        return False
    seen = above.str.strip_chars().str.to_lowercase()
    return fold(text) in ("yes", "no", "y", "n", "true", "false") or (seen == text.lower()).any()


def _sums_up(
    table: Table, label: str, filled: dict[str, str], above: pl.DataFrame, partial: bool
) -> bool:
    """Whether a row's numbers are statistics of those `above`, which may be `partial`."""
    agreeing, outside = [], []
    for column, text in filled.items():
        question = Question(column, column, "number", unit=currency_of(text))
        cells = above[column].clone().append(pl.Series([text]))
        values = read_numbers(replace(table, number_styles={}), cells, question).values
        value, others = values[-1], values[:-1][~np.isnan(values[:-1])]
        if np.isnan(value) or not others.size:
            continue
        decimals = len(match[1]) if (match := re.search(r"[.,](\d{1,2})\D*$", text)) else 0
        rounding = 0.5 / 10**decimals if decimals else min(0.5, 0.02 * abs(value))
        is_mean = abs(value - others.mean()) <= rounding + partial * 0.1 * others.std()
        totals = np.array([others.sum(), len(others), len(above)])
        is_sum = abs(value - totals).min() <= rounding * 1.001
        # Under the label Total, a pivot table or Power BI gives the mean of a column of means.
        agreeing.append(
            is_mean if label in ("mean", "average") else is_sum or (is_mean and "total" in label)
        )
        is_fraction = value % 1 != 0 and not (others % 1).any()
        outside.append(is_fraction or not others.min() <= value <= others.max())
    # A total may be out of date. But Sum is also a surname, and she may be the oldest patient.
    unlike_a_case = any(outside) and (partial or label not in _NAMES)
    return not agreeing or 2 * sum(agreeing) > len(agreeing) or unlike_a_case
