"""A table of cases, whatever it came from, as a stream of chunks."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

import numpy as np
import polars as pl

from oddsmith.cases.numbers.decimal_marks import NumberStyle
from oddsmith.cases.options import ReadingOptions
from oddsmith.cases.row_errors import CellCounts, RowCount, RowErrors, refuse_row_errors
from oddsmith.diagnostics import Diagnostic, Level
from oddsmith.numeric.arrays import Flags, Indices
from oddsmith.text import quoted

MAX_COLUMNS = 20_000


@dataclass(frozen=True)
class Chunk:
    cells: pl.DataFrame
    """Text from a text file, and their own types from a frame or a Parquet file."""
    rows: Indices
    """Each row's number as a spreadsheet shows it. A frame's rows count from 1."""
    faults: tuple[RowErrors, ...] = ()
    """Rows whose cells cannot be trusted to lie under the right headings."""
    progress: float | None = None
    """The share of the source that has been read, where that is known."""
    csv: bytes | None = None
    """These very rows and columns as sound CSV, if that is how they came."""
    original: pl.DataFrame | None = None
    """The user's own cells, if a flag has rewritten `cells`."""
    listed: Flags | None = None
    """With `--list`, the rows whose lists are known, and in which an item that is absent is no."""

    @property
    def own(self) -> pl.DataFrame:
        """The cells to give back beside the results."""
        return self.cells if self.original is None else self.original

    @property
    def counts(self) -> Indices:
        """The cells of a map that each row stands for; otherwise 1."""
        is_map = isinstance(self.rows, CellCounts)
        return np.asarray(self.rows) if is_map else np.ones(len(self), dtype=np.intp)

    def __len__(self) -> int:
        return len(self.rows)

    def trusted(self, heading: str) -> pl.Series:
        """A column, blank in the broken rows, whose cells would only mislead."""
        cells = self.cells[heading]
        for broken in self.faults:
            cells = cells.set(pl.Series(broken.where), None)
        return cells

    def filter(self, keep: Flags | slice) -> "Chunk":
        faults = tuple(replace(faults, codes=faults.codes[keep]) for faults in self.faults)

        def part(cells: pl.DataFrame) -> pl.DataFrame:
            return cells[keep] if isinstance(keep, slice) else cells.filter(pl.Series(keep))

        own = None if self.original is None else part(self.original)
        listed = None if self.listed is None else self.listed[keep]
        return Chunk(part(self.cells), self.rows[keep], faults, self.progress, None, own, listed)


@dataclass
class Table:
    """An open table. Its first chunk, which may be empty, is at hand; the rest are read once."""

    name: str
    typed_headings: Sequence[str]
    """One for each of `headings`, as the user has them: they may be empty or repeat."""
    head: Chunk
    rest: Iterator[Chunk]
    options: ReadingOptions
    delimiter: str | None = None
    odd_rows: dict[Diagnostic, RowCount] = field(default_factory=dict)
    """Rows that deserve a notice, under that notice. It fills up as they are read."""
    notes: list[Diagnostic] = field(default_factory=list)
    """What the reader did that the user might not expect."""
    number_styles: dict[str, NumberStyle] = field(default_factory=dict)
    """What the chunks so far have shown of each column of numbers."""
    in_grid: bool = False
    """It came as rows of cells, among which the header had to be found."""
    worksheets: Sequence[str] = ()
    """A workbook's sheet that was read or, as a grid, all that could be meant and are not empty."""
    own_headings: dict[str, str] | None = None
    """Like `typed`, for the columns of `Chunk.original`."""
    items: list[str] = field(default_factory=list)
    """The columns that `--list` made."""
    column_words: dict[str, dict[str, str]] = field(default_factory=dict)
    """For each column that a COLUMN=TEXT flag names, each text with its flag, such as `missing`."""
    indicators: dict[str, str] = field(default_factory=dict)
    """The yes/no columns that `--special` made, each with the column that it speaks of."""
    special_numbers: dict[str, list[float]] = field(default_factory=dict)
    """The numbers that `--special` names. They stay in their columns, to get bands of their own."""
    left_out: dict[str, str] = field(default_factory=dict)
    """The columns that `--long` could not keep, each with the reason."""
    unit_area: float | None = None
    """For a map, the km² that count as one case."""
    weight_column: str | None = None
    """For a map, the column with the cases that each row stands for."""
    area_column: str | None = None
    """For points on a map, the column with each row's whole area in units. A point has none."""
    classes_outside: dict[str, set[float]] = field(default_factory=dict)
    """For each layer of a map that has few values, those that occur outside the study area."""

    @property
    def headings(self) -> list[str]:
        """The names of the columns of every chunk, which are distinct."""
        return self.head.cells.columns

    @property
    def typed(self) -> dict[str, str]:
        """Each column's heading as the user has it."""
        return dict(zip(self.headings, self.typed_headings, strict=True))

    @property
    def own(self) -> dict[str, str]:
        """The headings of `Chunk.own`."""
        return self.typed if self.own_headings is None else self.own_headings

    @property
    def notices(self) -> list[Diagnostic]:
        """What the user should hear about the reading, complete once all rows have been read."""
        left_out = (f"left out {quoted(column)}: {why}" for column, why in self.left_out.items())
        odd = (replace(d, message=f"{r}: {d.message}") for d, r in self.odd_rows.items() if r.count)
        return [*self.notes, *(Diagnostic(m, unused=True) for m in left_out), *odd]

    def note(
        self, text: str, rows: Indices, help: str | None = None, level: Level = "note"
    ) -> None:
        self.odd_rows.setdefault(Diagnostic(text, help, level), RowCount()).add(rows)

    def chunks(self, most_rows: int | None = None) -> Iterator[Chunk]:
        before = 0.0
        for chunk in chain([self.head], self.rest):
            after = chunk.progress or 0.0
            if most_rows is None or len(chunk) <= most_rows:
                yield chunk
            else:
                for start in range(0, len(chunk), most_rows):
                    share = min(1, (start + most_rows) / len(chunk))
                    progress = chunk.progress and before + share * (after - before)
                    yield replace(chunk.filter(slice(start, start + most_rows)), progress=progress)
            before = after

    def gathered(self) -> Chunk:
        """Every row in one chunk, which becomes the head."""
        chunks = list(self.chunks())
        if len(chunks) > 1:
            cells = pl.concat([chunk.cells for chunk in chunks], rechunk=True)
            own = None if self.head.original is None else pl.concat([c.own for c in chunks])
            rows = np.concatenate([chunk.rows for chunk in chunks])
            self.head = Chunk(cells, rows, _joined_faults(chunks), 1, original=own)
        return self.head

    def whole(self) -> Chunk:
        """Like `gathered`, but refuses a table with broken rows."""
        chunk = self.gathered()
        refuse_row_errors(chunk.faults, chunk.rows)
        return chunk


def _joined_faults(chunks: Sequence[Chunk]) -> tuple[RowErrors, ...]:
    """A reader's faults are of whole rows, so one list of errors can hold them all."""
    errors: list[object] = [None]
    codes = [np.zeros(len(chunk), dtype=np.intp) for chunk in chunks]
    for chunk, own in zip(chunks, codes, strict=True):
        for found in chunk.faults:
            own[found.where] = found.codes[found.where] + len(errors)
            errors += found.errors
    return RowErrors.among(None, errors, np.concatenate(codes))


def distinct_headings(typed: Sequence[str]) -> list[str]:
    """`column_3` for a third heading that is empty, and `age_2` for a second `age`."""
    reserved, names = set(typed), dict[str, None]()
    repeats: dict[str, int] = {}
    for place, heading in enumerate(typed, start=1):
        name = stem = heading if heading.strip() else f"column_{place}"
        while name in names or (name != heading and name in reserved):
            repeats[stem] = repeats.get(stem, 1) + 1
            name = f"{stem}_{repeats[stem]}"
        names[name] = None
    return list(names)


def text_of(cell: object) -> str:
    nested = isinstance(cell, dict | list | tuple)
    text = json.dumps(cell, ensure_ascii=False, default=str, skipkeys=True) if nested else str(cell)
    return text if text.isascii() else text.encode(errors="replace").decode()
