"""Weka's ARFF, with dense or sparse rows. Cells stay text, as they do in CSV.

scipy's reader is not used, since it takes no string column, sparse row or accented value.
"""

import re
from collections.abc import Iterable

import numpy as np
import polars as pl

from oddsmith.cases.options import ReadingOptions
from oddsmith.cases.table import Chunk, Table, distinct_headings
from oddsmith.errors import OddsmithError
from oddsmith.text import counted

ARFF_START = re.compile(rb"(?:\s|%[^\r\n]*+)*+@relation\s", re.IGNORECASE)

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_ATTRIBUTE = re.compile(
    rf"@attribute\s+((?>{_QUOTED}|[^\s{{]+))\s*(?!relational)(\S.*)", re.IGNORECASE
)
_CELL = re.compile(rf"(?:^|,)\s*+((?:\d+\s+)?(?:{_QUOTED})(?=\s*(?:[,%]|$))|[^,%]*)\s*(?:%.*)?")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}


def arff_table(blocks: Iterable[bytes], name: str, options: ReadingOptions) -> Table:
    """Held in memory. Rows are numbered by their lines."""
    headings: list[str] = []
    defaults: list[str | None] = []
    rows: dict[int, list[str | None]] = {}
    in_data = False
    for number, raw in enumerate(b"".join(blocks).splitlines(), start=1):
        if not (line := raw.decode().strip()) or line.startswith("%"):
            continue
        try:
            if in_data:
                rows[number] = _row(line, defaults)
            elif attribute := _ATTRIBUTE.fullmatch(line):
                headings.append(_text(attribute[1]) or "")
                # What a sparse row leaves out is zero, or the first of the declared values.
                values = attribute[2].removeprefix("{").rpartition("}")[0]
                defaults.append(_text(_CELL.findall(values)[0]) if values else "0")
            elif line.lower().startswith("@data"):
                in_data = True
            elif not line.lower().startswith("@relation"):
                raise ValueError("it is neither a plain @attribute nor @data")
        except ValueError as error:
            message = f"line {number} of {name} cannot be read as ARFF: {error}"
            raise OddsmithError(message, "correct it, or save the cases as CSV") from None
    if not (in_data and headings):
        raise OddsmithError(f"{name} is empty", "ARFF needs @attribute lines, and then @data")
    schema = dict.fromkeys(distinct_headings(headings), pl.String)
    cells = pl.DataFrame(list(rows.values()), schema, orient="row")
    head = Chunk(cells, np.array(list(rows), dtype=np.intp), progress=1)
    return Table(name, headings, head, iter(()), options)


def _row(line: str, defaults: list[str | None]) -> list[str | None]:
    if re.search(r",\s*\{[^{}]*\}$", line):
        raise ValueError("it ends in a weight; make that an attribute, for --weight-column")
    if not line.startswith("{"):
        row = list(map(_text, _CELL.findall(line)))
        if len(row) != len(defaults):
            raise ValueError(f"it has {counted(len(row), 'value')}, not {len(defaults)}")
        return row
    row = defaults.copy()
    for entry in filter(None, _CELL.findall(line[1:].rpartition("}")[0])):
        place, _, cell = entry.replace("\t", " ").partition(" ")
        if not (place.isdecimal() and int(place) < len(row)):
            raise ValueError(f"there is no attribute {place[:20]}")
        row[int(place)] = _text(cell)
    return row


def _text(cell: str) -> str | None:
    cell = cell.strip()
    if cell[:1] in ("'", '"') and cell.endswith(cell[0]):
        return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), cell[1:-1])
    return None if cell == "?" else cell
