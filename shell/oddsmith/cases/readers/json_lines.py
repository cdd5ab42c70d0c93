"""JSON Lines: one object for each case."""

import json
from collections.abc import Iterable, Iterator

import numpy as np

from oddsmith.cases.options import ReadingOptions
from oddsmith.cases.readers.frames import records_frame
from oddsmith.cases.table import Chunk, Table
from oddsmith.diagnostics import Diagnostic
from oddsmith.errors import OddsmithError
from oddsmith.strict_json import without_repeats

_LOG_START = b'{"log_id"'


def json_lines_table(blocks: Iterable[bytes], name: str, options: ReadingOptions) -> Table:
    """Held in memory, since a key may first appear on the last line."""
    numbers, notes = [], []
    lines = b"".join(blocks).splitlines(keepends=True)
    if len(lines) > 1 and _is_cut_short(lines[-1]):
        note = f"line {len(lines)} is a consultation that is not fully written, so it is left out"
        notes.append(Diagnostic(note, level="warning"))
        lines.pop()

    def records() -> Iterator[object]:
        for number, line in enumerate(lines, start=1):
            if line.strip():
                numbers.append(number)
                yield _record(line, f"line {number} of {name}")

    cells = records_frame(records(), options.decimal)
    if not cells.width:
        raise OddsmithError(f"{name} is empty", "it needs a JSON object on each line")
    head = Chunk(cells, np.array(numbers), progress=1)
    return Table(name, cells.columns, head, iter(()), options, notes=notes)


def _is_cut_short(line: bytes) -> bool:
    """A log may be read while it is being written, or after a power failure."""
    return _LOG_START.startswith(line[: len(_LOG_START)]) and not line.endswith((b"\n", b"}"))


_DECODER = json.JSONDecoder(object_pairs_hook=without_repeats)


def _record(line: bytes, where: str) -> object:
    help = 'JSON Lines has one object on each line, such as {"fever": "yes"}'
    if line.strip() == b"[":
        raise OddsmithError(f"{where} begins a JSON array, which is not JSON Lines", help)
    try:
        record = _DECODER.decode(line.decode())
    except (ValueError, RecursionError, OddsmithError) as error:
        cause = getattr(error, "msg", getattr(error, "message", error))
        raise OddsmithError(f"{where} cannot be read as JSON: {cause}", help) from None
    if not isinstance(record, dict):
        raise OddsmithError(f"{where} is not a JSON object", help)
    return record
