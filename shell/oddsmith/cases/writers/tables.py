"""Tables out: each format takes frames one at a time, and a file is written whole or not at all."""

import csv
import io
import re
import tempfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import IO

import polars as pl

from oddsmith.cases.columns.distinct import as_text
from oddsmith.cases.threads import map_ahead
from oddsmith.cases.writers.output_rows import OutputRows, Progress
from oddsmith.errors import OddsmithError
from oddsmith.files import is_stream, replacing
from oddsmith.text import listed, printable, quoted

SUFFIXES = (".csv", ".tsv", ".xlsx", ".parquet", ".jsonl")


_BREAKING = r'[",\r\n]'
_FORMULA = r"^(?:[\t\r]|\s*[=+\-@])"
_HARMLESS = r"^\s*(?:[=+\-@]|[+\-]?[.,]?[0-9][0-9.,'’ \u00a0\u202f]*(?:[eE][+\-]?[0-9]+)?%?)?\s*$"


def _format_of(path: str) -> str:
    suffix = Path(path).suffix.lower()
    if suffix in SUFFIXES:
        return suffix
    if is_stream(path):
        return ".csv"
    if suffix in (".tif", ".tiff"):
        raise OddsmithError(
            f"{quoted(path, 200)} would be a map, and the results are a table",
            f"evaluate a folder of layers, or end the name with {listed(SUFFIXES, 'or')}",
        )
    raise OddsmithError(
        f"cannot tell the format of {quoted(path, 200)} from its name",
        f"end it with {listed(SUFFIXES, 'or')}; a map may also be a .tif",
    )


def write_table(path: str, parts: Iterable[OutputRows], verbatim: bool, progress: Progress) -> None:
    suffix = _format_of(path)
    with replacing(path) as scratch, scratch.open("wb") as file:
        if suffix == ".xlsx":
            from oddsmith.cases.writers.excel import write_workbook

            write_workbook(file, parts, progress)
        elif suffix == ".parquet":
            _write_parquet(file, parts, scratch.parent if scratch.is_file() else None)
        elif suffix == ".jsonl":
            for part in parts:
                file.write(_in_memory(_flat(part.cells, keep_nested=True).write_ndjson))
        else:
            write_delimited(file, parts, "\t" if suffix == ".tsv" else ",", verbatim)


def write_delimited(
    file: IO[bytes], parts: Iterable[OutputRows], delimiter: str = ",", verbatim: bool = False
) -> None:
    def as_bytes(numbered: tuple[int, OutputRows]) -> tuple[bytes, memoryview]:
        place, part = numbered
        header = b"" if place else _header(part.headings, delimiter, verbatim)
        return header, _lines(part, delimiter, verbatim)

    for header, lines in map_ahead(as_bytes, enumerate(parts), threads=1):
        if file.isatty():
            # A terminal would obey the escape sequences in a user's cells.
            file.write(printable((header + lines).decode()).encode())
        else:
            file.writelines((header, lines))
    file.flush()


def _header(typed: Sequence[str], delimiter: str, verbatim: bool) -> bytes:
    headings, line = pl.Series(typed, dtype=pl.String), io.StringIO()
    csv.writer(line, delimiter=delimiter).writerow(headings if verbatim else _guarded(headings))
    return line.getvalue().removesuffix("\r\n").encode() + b"\n"


def _lines(part: OutputRows, delimiter: str, verbatim: bool) -> memoryview:
    cells = _flat(part.cells)
    guarded = [] if verbatim else _guarded_columns(cells, part.distinct)
    write = partial(pl.DataFrame.write_csv, include_header=False, separator=delimiter)
    if delimiter == "," and not guarded and (spliced := _spliced(part)) is not None:
        return _in_memory(partial(write, spliced, quote_style="never"))
    return _in_memory(partial(write, cells.with_columns(guarded)))


def _spliced(part: OutputRows) -> pl.DataFrame | None:
    """Reuses the input's own lines beside the new cells, which takes a third of the time."""
    if part.csv is None or not len(part.cells):
        return None
    text, width = part.csv
    lines = pl.scan_lines(text, name=part.cells.columns[0]).collect()
    if len(lines) != len(part.cells):
        return None
    added = part.cells[:, width:]
    texts = pl.col([cells.name for cells in added if _may_match(cells, _BREAKING, part.distinct)])
    in_quotes = texts.str.replace_all('"', '""', literal=True).str.replace("(?s)^.*$", '"$0"')
    return lines.hstack(
        added.with_columns(pl.when(texts.str.contains(_BREAKING)).then(in_quotes).otherwise(texts))
    )


def _in_memory(write: Callable[[IO[bytes]], object]) -> memoryview:
    """Given the file, polars would hide a closed pipe or a full disk in an error of its own."""
    buffer = io.BytesIO()
    write(buffer)
    return buffer.getbuffer()


def _flat(cells: pl.DataFrame, keep_nested: bool = False) -> pl.DataFrame:
    """With text in place of the types that a text format has no way to write."""
    awkward = (pl.Object, pl.Binary, pl.Duration, pl.Categorical, pl.Enum)
    return cells.with_columns(
        as_text(column)
        for column in cells
        if column.dtype in awkward or (column.dtype.is_nested() and not keep_nested)
    )


def _guarded_columns(
    cells: pl.DataFrame, distinct: Mapping[str, Sequence[object]]
) -> list[pl.Series]:
    """Those that need an apostrophe somewhere, with it."""
    risky = [column for column in cells if _may_match(column, _FORMULA, distinct)]
    return [safe for column in risky if not (safe := _guarded(column)).equals(column)]


def _may_match(column: pl.Series, pattern: str, distinct: Mapping[str, Sequence[object]]) -> bool:
    if column.dtype != pl.String or column.null_count() == len(column):
        return False
    if column.name in distinct:
        return any(re.search(pattern, str(cell)) for cell in distinct[column.name])
    return column.str.contains(pattern).any()


def _guarded(texts: pl.Series) -> pl.Series:
    """With an apostrophe before whatever a spreadsheet would run."""
    runs = texts.str.contains(_FORMULA) & ~texts.str.contains(_HARMLESS)
    return ("'" + texts).zip_with(runs.fill_null(False), texts).alias(texts.name)


def _write_parquet(file: IO[bytes], parts: Iterable[OutputRows], folder: Path | None) -> None:
    """polars cannot append to a Parquet file, so the parts wait on disk and are then joined."""
    with tempfile.TemporaryDirectory(dir=folder, prefix=".oddsmith-") as waiting:
        pieces = []
        for place, part in enumerate(parts):
            pieces.append(Path(waiting, f"{place}.parquet"))
            pieces[-1].write_bytes(_in_memory(partial(part.cells.write_parquet, compression="lz4")))
        try:
            pl.scan_parquet(pieces, glob=False, hive_partitioning=False).sink_parquet(file)
        except pl.exceptions.PolarsError as error:
            raise OSError(str(error)) from None
