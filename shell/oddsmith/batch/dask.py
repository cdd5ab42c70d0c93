"""A Dask dataframe, each of whose partitions is a batch of its own."""

from dataclasses import dataclass
from typing import Any

import polars as pl

from oddsmith.batch.chunk_evaluator import Evaluator
from oddsmith.batch.settings import BatchSettings
from oddsmith.cases.columns.matching import question_headings
from oddsmith.cases.options import ReadingOptions
from oddsmith.cases.sources import open_cases
from oddsmith.diagnostics import Diagnostic
from oddsmith.errors import OddsmithError
from oddsmith.model.knowledge_base import KnowledgeBase

# Types that can hold a missing value, so that a partition with an error is typed like the rest.
_PANDAS_TYPES = {
    pl.Float64: "float64",
    pl.Int64: "Int64",
    pl.Boolean: "boolean",
    pl.String: "string",
}


@dataclass(frozen=True)
class _Task:
    kb: KnowledgeBase
    settings: BatchSettings
    options: ReadingOptions

    def evaluator(self, partition: Any) -> Evaluator:
        with open_cases(partition, question_headings(self.kb), self.options) as table:
            return Evaluator(self.kb, table, self.settings)

    def __call__(self, partition: Any) -> Any:
        """The partition's own columns and index stay as they are."""
        evaluator = self.evaluator(partition)
        parts = map(evaluator.evaluate, evaluator.chunks())
        results = pl.concat([done.output.cells[evaluator.result_names] for done in parts])
        # The table's first columns may be the index, which stays an index.
        own = list(evaluator.table.own)[len(evaluator.table.own) - partition.shape[1] :]
        joined = partition.loc[:, [name in evaluator.kept for name in own]].copy()
        for column in results:
            joined[column.name] = (
                column.to_pandas().astype(_PANDAS_TYPES[column.dtype.base_type()]).array
            )
        return joined


def evaluate_partitions(
    kb: KnowledgeBase, frame: Any, settings: BatchSettings, options: ReadingOptions
) -> tuple[Any, list[Diagnostic]]:
    """The lazy result, and the notices that the headings alone give."""
    from dask.dataframe.utils import make_meta

    if options.long:
        raise OddsmithError(
            "long= cannot be used on a Dask dataframe, where a case may span partitions",
            "call its compute() first",
        )
    task, empty = _Task(kb, settings, options), make_meta(frame)
    return frame.map_partitions(task, meta=task(empty)), task.evaluator(empty).notices
