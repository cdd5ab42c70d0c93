"""Cases of a log that the knowledge base may already have been updated from."""

from collections.abc import Iterator

import polars as pl

from oddsmith.cases.row_errors import RowCount
from oddsmith.cases.table import Chunk
from oddsmith.consultation.saving import fingerprint
from oddsmith.diagnostics import Diagnostic
from oddsmith.model.knowledge_base import KnowledgeBase


def logged_earlier(kb: KnowledgeBase, chunk: Chunk) -> Iterator[Diagnostic]:
    """A base cannot have learned from the cases that were logged once it was in service."""
    if not {"log_time", "log_fingerprint"} <= set(chunk.cells.columns):
        return
    times, versions = (chunk.cells[key].cast(pl.String) for key in ("log_time", "log_fingerprint"))
    since = times.filter(versions == fingerprint(kb)).min()
    is_earlier = times.is_not_null() if since is None else (times < since).fill_null(False)
    earlier = RowCount()
    earlier.add(chunk.rows[is_earlier.to_numpy()])
    if earlier.count:
        yield Diagnostic(
            f"{earlier}: logged before this version of the knowledge base was in use, "
            "so counted twice if it was already updated from this log",
            "update the original file from the whole log, or give only the newer rows",
            "warning",
        )
