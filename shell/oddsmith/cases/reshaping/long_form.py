"""`--long`: a row for each answer becomes a row for each case."""

import shlex
from collections.abc import Collection
from dataclasses import replace

import numpy as np
import polars as pl

from oddsmith.cases.columns.distinct import distinct_cells, read_as_text
from oddsmith.cases.columns.headings import heading_key
from oddsmith.cases.columns.list_items import fits, item_key
from oddsmith.cases.columns.matching import find_column
from oddsmith.cases.row_errors import RowErrors
from oddsmith.cases.table import MAX_COLUMNS, Chunk, Table, distinct_headings
from oddsmith.errors import OddsmithError, SpellingError
from oddsmith.numeric.arrays import Flags, Indices
from oddsmith.text import quoted

MAX_CELLS = 50_000_000


def widened(table: Table, expected: Collection[str]) -> tuple[Table, list[str]]:
    """The table of cases, and those of its columns that were questions.

    A case takes the number of its first row. Any further column is kept if it has one value for
    each case, as an outcome does.
    """
    named = [find_column(table, heading) for heading in table.options.long]
    if len(set(named)) < len(named):
        raise OddsmithError("--long names one column twice", "give three different columns")
    chunk = table.gathered()
    ids, asked, answers = (read_as_text(chunk.cells[c], table.options.decimal) for c in named)
    cases = _Cases(chunk, _trimmed(ids), named[0])
    wordings, questions = _questions(asked)
    if len(wordings) > MAX_COLUMNS or len(wordings) * cases.count > MAX_CELLS:
        raise OddsmithError(
            f"{table.name} has {cases.count:,} cases and {len(wordings):,} questions",
            f"the limits are {MAX_COLUMNS:,} questions, and {MAX_CELLS:,} for cases × questions; "
            "is the order of --long ID,QUESTION,ANSWER right?",
        )
    no_question = SpellingError("an answer has no question", "fill it in", "no-question")
    cases.spoil(named[1], (questions < 0) & _trimmed(answers).is_not_null().to_numpy(), no_question)
    columns: list[pl.Series] = []
    for column in (c for c in table.headings if c not in named[1:]):
        values = cases.values(chunk.cells[column])
        if (values["count"] > 1).any() and heading_key(column) not in expected:
            table.left_out[column] = "it differs between the rows of one case"
            continue
        cases.refuse_several(column, values, "make them agree")
        columns.append(chunk.cells[column].gather(cases.spread(values, "place")))
    typed = [*(table.typed[column.name] for column in columns), *wordings]
    names = distinct_headings([*(column.name for column in columns), *wordings])
    added = names[len(columns) :]
    by_question = cases.values(answers, questions).partition_by("question", as_dict=True)
    for place, name in enumerate(added):
        values = by_question.get((place,), cases.values(answers.clear()))
        if not any(fits(name, pattern) for pattern in table.options.list):
            help = f"keep one, or if several can apply, give --list {shlex.quote(name)}"
            cases.refuse_several(name, values, help)
        columns.append(cases.spread(values, "text").alias(name))
    head = Chunk(pl.DataFrame(columns), cases.rows, tuple(cases.faults), progress=1)
    return replace(table, typed_headings=typed, head=head), added


class _Cases:
    """Which case each row belongs to, and the faults found in the cases."""

    def __init__(self, chunk: Chunk, ids: pl.Series, heading: str) -> None:
        rows = pl.DataFrame({"id": ids}).with_row_index("place")
        # A row with no identifier stands alone, so that it spoils no other.
        first = pl.when(pl.col("id").is_null()).then("place").otherwise(pl.min("place").over("id"))
        firsts, self.of_row = np.unique(rows.select(first)[:, 0].to_numpy(), return_inverse=True)
        self.count, self.rows = len(firsts), chunk.rows[firsts]
        self.faults: list[RowErrors] = []
        for found in chunk.faults:
            codes = np.full(self.count, len(found.errors))
            codes[self.of_row[found.where]] = found.codes[found.where]
            self.faults += RowErrors.among(None, [*found.errors, None], codes)
        no_id = SpellingError("the row does not say which case it is of", "fill it in", "no-id")
        self.spoil(heading, ids.is_null().to_numpy(), no_id)

    def spoil(self, heading: str, rows: Flags, error: SpellingError) -> None:
        if rows.any():
            codes = np.bincount(self.of_row[rows], minlength=self.count).clip(max=1)
            self.faults.append(RowErrors(heading, [None, error], codes))

    def values(self, cells: pl.Series, questions: Indices | None = None) -> pl.DataFrame:
        """By question and case: the first `place`, the `count` of values, and their `text`."""
        size = len(cells)
        rows = pl.DataFrame(
            {
                "question": np.zeros(size, int) if questions is None else questions,
                "case": self.of_row[:size],
                "text": _trimmed(read_as_text(cells, None)),
            }
        )
        rows = rows.with_row_index("place").drop_nulls("text")
        is_new = pl.struct(
            "question", "case", pl.col("text").str.to_lowercase()
        ).is_first_distinct()
        fields = pl.first("place"), pl.col("text").str.join("; "), pl.len().alias("count")
        return rows.filter(is_new).group_by("question", "case").agg(fields).sort("case")

    def spread(self, values: pl.DataFrame, field: str) -> pl.Series:
        """That field for every case, and null for those that `values` lacks."""
        return values[field].clear(self.count).scatter(values["case"], values[field])

    def refuse_several(self, heading: str, values: pl.DataFrame, help: str) -> None:
        if len(several := values.filter(pl.col("count") > 1)):
            texts, codes = distinct_cells(self.spread(several, "text"))
            messages = (text and f"the case's rows disagree: {quoted(str(text))}" for text in texts)
            errors = [m and SpellingError(str(m), help, "two-answers") for m in messages]
            self.faults += RowErrors.among(heading, errors, codes)


def _trimmed(texts: pl.Series) -> pl.Series:
    return texts.str.strip_chars().replace("", None)


def _questions(cells: pl.Series) -> tuple[list[str], Indices]:
    """Each question as it is first spelt, and each row's place among them, or -1 for a blank."""
    distinct, codes = distinct_cells(_trimmed(cells))
    keys = [item_key(str(cell or "")) for cell in distinct]
    wordings: dict[str, str] = {}
    for key, cell in zip(keys, distinct, strict=True):
        if key:
            wordings.setdefault(key, str(cell))
    places = {key: place for place, key in enumerate(wordings)}
    return list(wordings.values()), np.array([places.get(key, -1) for key in keys]).take(codes)
