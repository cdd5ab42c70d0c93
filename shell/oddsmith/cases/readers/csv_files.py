"""CSV and its kin.

polars parses the blocks that are plainly rectangular. It cannot tell which row has a cell too many
or a stray quote, so the csv module reads any other block, row by row, as a spreadsheet would.
"""

import io
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from importlib.util import find_spec, module_from_spec
from itertools import chain, islice
from statistics import mode
from types import ModuleType

import numpy as np
import polars as pl

from oddsmith.cases.layout.header import HEADER_ROWS, HeaderFinder, is_case, numbered_headings
from oddsmith.cases.layout.heading_or_case import Row
from oddsmith.cases.layout.non_case_rows import tidied
from oddsmith.cases.row_errors import RowCount, RowErrors
from oddsmith.cases.table import MAX_COLUMNS, Chunk, Table, distinct_headings
from oddsmith.diagnostics import Diagnostic
from oddsmith.errors import OddsmithError, SpellingError
from oddsmith.numeric.arrays import Indices
from oddsmith.text import counted

DELIMITERS = ",;\t|"
MAX_ROW_BYTES = 16_000_000

_SAMPLE_BYTES = 1_000_000
_SEP_LINE = re.compile(rb'"?sep=([ -!#-~\t])"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
_SHORT = Diagnostic("fewer cells than headings; the last ones are taken as blank")
_SWALLOWING = Diagnostic(
    'a cell holds lines that look like other rows; check for a stray quote (")'
)
_UNCLOSED_QUOTE = 'look there for a quote (") that is never closed'
_NUL = "\0"  # Safe as a marker, since a file that holds one is refused.
# polars takes a block that starts so for compressed data, and cannot be told otherwise.
_LIKE_ZLIB = (b"x^", b"x\x01", b"x\xda")
_QUOTE, _CR, _LF = b'"\r\n'


def _own_csv_module() -> ModuleType:
    """A second copy of the csv parser, whose limit on a cell can rise without the caller's."""
    spec = find_spec("_csv")
    assert spec
    assert spec.loader
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    module.field_size_limit(4 * MAX_ROW_BYTES)
    return module


_CSV = _own_csv_module()


@dataclass(frozen=True)
class _Dialect:
    delimiter: str
    spaced: bool
    """A space follows each delimiter, so a quote opens a cell even after one."""

    def rows(self, lines: Iterator[str], strict: bool = False) -> Iterator[list[str]]:
        return _CSV.reader(  # type: ignore[no-any-return]
            lines, delimiter=self.delimiter, skipinitialspace=self.spaced, strict=strict
        )

    def top_rows(self, text: str) -> list[list[str]]:
        return list(islice(self.rows(_lines(text)), HEADER_ROWS))


def read_delimited(
    blocks: Iterator[bytes], progress: Callable[[], float | None], name: str, finder: HeaderFinder
) -> Table:
    options = finder.options
    block = next(blocks, b"")
    if stated := _SEP_LINE.match(block):
        block = block[stated.end() :]
    text = block[:_SAMPLE_BYTES].decode(errors="ignore")
    dialect = _dialect(text, stated[1].decode() if stated else DELIMITERS, finder)
    rows = dialect.top_rows(text)
    if (header := finder.place(rows)) is None:
        raise OddsmithError(f"{name} is empty", "it needs a row of headings, and then the cases")
    lines, first = _lines(text), 0 if finder.as_grid else header + (not options.no_header)
    top_rows = list(islice(dialect.rows(lines), first))
    if finder.as_grid:
        typed = numbered_headings(max(map(len, rows)))
    elif options.no_header:
        # Lists differ in length. Otherwise a row longer than most has a cell that was split in two.
        widths = sorted((len(row) for row in rows[header:] if row), reverse=True)
        typed = numbered_headings(widths[0] if options.list else mode(widths))
    else:
        typed = top_rows[-1]
    if len(typed) > MAX_COLUMNS:
        raise OddsmithError(f"{name} has more columns than the limit of {MAX_COLUMNS:,}")
    top = text[: lines.tell()]
    parser = _Parser(name, typed, dialect, rows[len(top_rows) :])
    if len(top) == len(text) and len(block) > _SAMPLE_BYTES:
        raise OddsmithError(
            f"the headings of {name} do not end within its first {_SAMPLE_BYTES // 10**6} MB",
            _UNCLOSED_QUOTE,
        )
    parser.next_row += len(list(parser.rows(top, last=True))) if top else 0
    chunks = parser.chunks(chain([block[len(top.encode()) :]], blocks), progress)
    table = Table(name, typed, next(chunks), chunks, options, parser.delimiter, parser.odd_rows)
    if finder.as_grid:
        return replace(table, in_grid=True, odd_rows={})
    return tidied(table, rows[:header], finder.expected, header + 1)


def _lines(text: str) -> io.StringIO:
    return io.StringIO(text, newline="")


def _dialect(text: str, delimiters: str, finder: HeaderFinder) -> _Dialect:
    """The one under which the header names the most, and then the most rows are as wide as it."""

    def merit(dialect: _Dialect) -> tuple[int, bool, float, bool, int]:
        rows = dialect.top_rows(text)
        if (place := finder.place(rows)) is None:
            return (0, False, 0, False, 0)
        # Rows above count too, or a header that it does not split would pass as a title.
        width, widths = len(rows[place]), [len(row) for row in rows if row]
        fitting = widths.count(width) / len(widths)
        splits_words = dialect.delimiter != "," or not decimal_commas
        if (names := finder.names_in(rows[place])) and place and is_case(rows, place):
            names = -1
        return (names, width > 1, fitting, splits_words, width)

    decimal_commas = not re.search(r"\D,|,\D", text[:10_000])

    def is_spaced(delimiter: str) -> bool:
        return f'{delimiter} "' in text and f'{delimiter}"' not in text and delimiter != " "

    return max((_Dialect(d, is_spaced(d)) for d in delimiters), key=merit)


class _Parser:
    def __init__(self, name: str, typed: Row, dialect: _Dialect, sample: Sequence[Row]) -> None:
        self.name = name
        self.dialect = dialect
        self.delimiter = dialect.delimiter
        self.schema = dict.fromkeys(distinct_headings(typed), pl.String)
        self.width = len(typed)
        self.next_row = 1
        self.odd_rows = {_SHORT: RowCount(), _SWALLOWING: RowCount()}
        # Some programs end every row but the header with a delimiter. In a row or two, that same
        # empty cell is the sign of a cell that has been split.
        widths = Counter(len(row) for row in sample if any(row))
        self.padded_width = max(self.width, min(widths, default=0))

    def chunks(
        self, blocks: Iterator[bytes], progress: Callable[[], float | None]
    ) -> Iterator[Chunk]:
        block = next(blocks)
        for following in chain(blocks, [None]):
            last = following is None
            end = len(block) if last else _end_of_lines(block)
            whole = block[:end]
            cells = self._rectangle(whole)
            if cells is None:
                chunk, end = self._row_by_row(whole.decode(), last)
            else:
                as_csv = whole if self.delimiter == "," else None
                chunk = Chunk(cells, self._numbers(len(cells)), csv=as_csv)
            if b'"' in whole and max(map(whole.count, b"\r\n")) > len(chunk):
                self._note_swallowed_rows(chunk)
            yield replace(chunk, progress=progress())
            if len(block) - end > MAX_ROW_BYTES:
                raise OddsmithError(
                    f"row {self.next_row} of {self.name} is longer than the limit of "
                    f"{MAX_ROW_BYTES // 10**6} MB",
                    _UNCLOSED_QUOTE,
                )
            block = block[end:] + (following or b"")

    def _numbers(self, count: int) -> Indices:
        self.next_row += count
        return np.arange(self.next_row - count, self.next_row)

    def _rectangle(self, block: bytes) -> pl.DataFrame | None:
        """The cells, if every row has one for each heading and every quote is in its place."""
        if not block:
            return pl.DataFrame(schema=self.schema)
        if block.startswith(_LIKE_ZLIB):
            return None
        data = np.frombuffer(block, dtype=np.uint8)
        breaks = data == ord(self.delimiter)
        if b"\r" in block and ((data[:-1] == _CR) & (data[1:] != _LF)).any():
            return None
        if b'"' in block:
            quotes = data == _QUOTE
            inside = np.logical_xor.accumulate(quotes)
            edges = breaks | quotes | (data == _LF) | (data == _CR)
            opens_late = quotes[1:] & inside[1:] & ~edges[:-1]
            closes_early = quotes[:-1] & ~inside[:-1] & ~edges[1:]
            if inside[-1] or opens_late.any() or closes_early.any():
                return None
            breaks &= ~inside
        try:
            cells = pl.read_csv(
                block, has_header=False, separator=self.delimiter, schema=self.schema
            )
        except pl.exceptions.PolarsError:
            return None
        return cells if np.count_nonzero(breaks) == len(cells) * (self.width - 1) else None

    def rows(self, text: str, last: bool) -> Iterator[tuple[list[str], int]]:
        """Each row with the offset of its end. A row cut short is left for the next block."""
        # A marker line is added. If a quote is still open, the last row will take it in.
        text += ("" if text.endswith(("\n", "\r")) else "\n") + _NUL
        lines, end = _lines(text), 0
        for number, row in enumerate(self.dialect.rows(lines), start=self.next_row):
            start, end = end, lines.tell()
            if end == len(text) and (row == [_NUL] or not last):
                return
            if end == len(text) or self._closes_by_chance(text[start:end]):
                raise OddsmithError(
                    f'a quote (") in row {number} of {self.name} is never closed',
                    "close it or remove it",
                )
            yield row, end

    def _closes_by_chance(self, row: str) -> bool:
        """Whether a quote runs over a line's end, up to one that is in the middle of a cell."""
        row = row.rstrip("\r\n")
        if "\n" in row or "\r" in row:
            try:
                next(self.dialect.rows(_lines(row), strict=True))
            except _CSV.Error:
                return True
        return False

    def _note_swallowed_rows(self, chunk: Chunk) -> None:
        """Two stray quotes, such as ditto marks, make sound CSV of all the rows between them."""
        breaks = pl.all().str.count_matches(r"\r\n?|\n")
        delimiters = pl.all().str.count_matches(self.delimiter, literal=True)
        like_rows = (breaks > 0) & (delimiters == breaks * (self.width - 1))
        found = chunk.cells.select(pl.any_horizontal(like_rows).fill_null(False)).to_series()
        self.odd_rows[_SWALLOWING].add(chunk.rows[found.to_numpy()])

    def _row_by_row(self, text: str, last: bool) -> tuple[Chunk, int]:
        """Also gives the number of bytes that it used."""
        # Each row is held as one text, which polars splits far faster than it takes in lists.
        joined, lengths, end = [], [], 0
        for row, end in self.rows(text, last):  # noqa: B007
            count = len(row)
            # The backticks are the end of a Markdown fence, copied along with the table.
            if count != self.width and "".join(row).strip() in ("", "```"):
                count = self.width if count > 1 or self.width == 1 else 0
            elif self.width < count <= self.padded_width and not "".join(row[self.width :]).strip():
                count = self.width
            elif count > self.width:
                # The surplus stays in the last cell, so that nothing typed is lost.
                row[self.width - 1] = self.delimiter.join(row[self.width - 1 :])
            joined.append(_NUL.join(row[: self.width]))
            lengths.append(count)
        parts = pl.Series(joined, dtype=pl.String).str.split_exact(_NUL, self.width - 1)
        cells = parts.struct.rename_fields(list(self.schema)).struct.unnest()
        numbers, counts = self._numbers(len(cells)), np.array(lengths, dtype=np.intp)
        self.odd_rows[_SHORT].add(numbers[(counts > 0) & (counts < self.width)])
        widths, codes = np.unique(counts, return_inverse=True)
        errors = [self._too_many(width) if width > self.width else None for width in widths]
        faults = RowErrors.among(None, errors, codes)
        chunk = Chunk(cells.select(pl.all().replace("", None)), numbers, faults)
        return chunk.filter(counts > 0), len(text[:end].encode())

    def _too_many(self, count: int) -> SpellingError:
        return SpellingError(
            f"the row has {count} cells, but the header has {counted(self.width, 'heading')}",
            f"put quotes round a cell that holds {self.delimiter!r}, or give each column a heading",
            "too-many-cells",
        )


def _end_of_lines(block: bytes) -> int:
    """Where the last whole line ends. A final CR may be half of a CRLF."""
    return block.rfind(b"\n") + 1 or block.rfind(b"\r", 0, -1) + 1
