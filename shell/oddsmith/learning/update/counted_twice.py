"""Cases of a log that the knowledge base has already been updated from.

An update says in a comment when its cases were logged. The log's fingerprints cannot tell, since
any edit changes them, and an old version stays in service while the new one is made.
"""

import re
from collections.abc import Iterator

import polars as pl

from oddsmith.cases.row_errors import RowCount
from oddsmith.cases.table import Chunk
from oddsmith.diagnostics import Diagnostic
from oddsmith.formats.loading import loads
from oddsmith.formats.yaml.writer import dumps
from oddsmith.model.knowledge_base import KnowledgeBase

_TIME = r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d"
_COMMENT = "# Updated from cases logged between {} and {}."
_PERIOD = re.compile(_COMMENT.format(f"({_TIME})", f"({_TIME})"))


class LogTimes:
    def __init__(self, chunk: Chunk) -> None:
        times = chunk.cells.get_column("log_time", default=pl.Series([None]))
        # A spreadsheet may have made dates of them, which are written with a space.
        self._times = times.cast(pl.String).str.extract(_TIME, 0).str.replace("T", " ")
        self._rows = chunk.rows

    def counted_before(self, kb: KnowledgeBase) -> Iterator[Diagnostic]:
        is_inside = pl.repeat(False, len(self._times), eager=True)
        for first, last in _PERIOD.findall(dumps(kb)):
            is_inside |= ((self._times >= first) & (self._times <= last)).fill_null(False)
        if is_inside.any():
            rows = RowCount()
            rows.add(self._rows[is_inside.to_numpy()])
            yield Diagnostic(
                f"{rows}: logged in a period that the base was already updated from, "
                "so probably counted twice",
                "give only the newer rows, or take as --base the version before that update",
                "warning",
            )

    def noted_in(self, kb: KnowledgeBase) -> KnowledgeBase:
        if self._times.is_null().all():
            return kb
        text = dumps(kb)
        newline = "\r\n" if "\r\n" in text else "\n"
        comment = _COMMENT.format(self._times.min(), self._times.max())
        return loads(text + newline * (not text.endswith("\n")) + comment + newline)
