"""From a chunk of cases to its rows of results."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from oddsmith.batch.contradictions import contradiction_faults
from oddsmith.batch.reasons import joined
from oddsmith.batch.result_columns import goal_columns, is_result_heading
from oddsmith.batch.settings import BatchSettings
from oddsmith.cases.columns.kernel_input import Readings, read_chunk
from oddsmith.cases.columns.matching import match_questions
from oddsmith.cases.row_errors import RowErrors
from oddsmith.cases.table import Chunk, Table, distinct_headings
from oddsmith.cases.writers.output_rows import OutputRows
from oddsmith.diagnostics import Diagnostic
from oddsmith.errors import OddsmithError
from oddsmith.inference.bounds import Bounds
from oddsmith.inference.kernel import Beliefs
from oddsmith.inference.network import network_of
from oddsmith.inference.uncertainty.numbers import uncertain_numbers
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.numeric.arrays import Flags
from oddsmith.planning.policy import may_end_unsettled
from oddsmith.text import fold, listed, quoted

if TYPE_CHECKING:
    from oddsmith.planning.replay import Replay

ERROR_COLUMN = "case_error"

_MOST_ROWS = 500_000
_MOST_BELIEFS = 4_000_000


@dataclass(frozen=True)
class Evaluated:
    chunk: Chunk
    output: OutputRows
    sound: Flags
    """The rows that could be evaluated. In other rows, the other fields mean nothing."""
    faults: tuple[RowErrors, ...]
    given: Beliefs
    """On all the answers that the rows hold."""
    beliefs: Beliefs
    """The same or, after an interview, on the answers that it asked for."""
    interviews: "Replay | None"

    @cached_property
    def set_aside(self) -> Flags:
        """The rows with an answer whose context is false."""
        none = np.zeros_like(self.sound)
        return self.sound & reduce(np.logical_or, self.given.set_aside.values(), none)


class Evaluator:
    """Columns in `reserved`, such as those of outcomes, answer no question."""

    def __init__(
        self, kb: KnowledgeBase, table: Table, settings: BatchSettings, reserved: Sequence[str] = ()
    ) -> None:
        self.network = network_of(kb)
        self.table = table
        self.settings = settings
        self.policy = settings.policy(kb)
        self.result_names = self._result_names()
        results = set(map(fold, self.result_names))
        typed = table.own
        replaced = [column for column, heading in typed.items() if fold(heading) in results]
        for name in kb.questions:
            if fold(name) in results:
                raise OddsmithError(
                    f"the question {name} has the name of a column of results",
                    "rename the question",
                )
        self.kept = {column: heading for column, heading in typed.items() if column not in replaced}
        self.matching = match_questions(kb, table, [*reserved, *replaced])
        self.notices = [*self.matching.notices, *self._earlier_results(replaced)]
        if settings.intervals and not uncertain_numbers(self.network):
            message = "no number of the knowledge base has an interval, so those columns are blank"
            help = "write a weight like 5.3 (2.1 to 8.6), or learn with --intervals"
            self.notices.append(Diagnostic(message, help, "warning"))

    def chunks(self) -> Iterator[Chunk]:
        """The table's, cut down so that a wide network's beliefs take bounded memory."""
        width = sum(len(node.prior) for node in self.network.nodes.values())
        if self.settings.plans:
            width += len(self.network.kb.questions)
        return self.table.chunks(min(_MOST_ROWS, max(100, _MOST_BELIEFS // max(width, 1))))

    def evaluate(self, chunk: Chunk) -> Evaluated:
        readings = read_chunk(self.network, self.table, self.matching, chunk)
        given = Beliefs(self.network, readings.columns, len(chunk))
        faults, sound = readings.faults, ~readings.faulty
        if contradictions := contradiction_faults(given, sound):
            faults, sound = (*faults, contradictions), sound & ~contradictions.where
        results, beliefs, interviews = self._results(readings, given, sound)
        if not sound.all():
            results = [column.set(pl.Series(~sound), None) for column in results]
        output = self._output(chunk, readings, [*results, _error_column(faults, len(chunk))])
        return Evaluated(chunk, output, sound, faults, given, beliefs, interviews)

    def _output(self, chunk: Chunk, readings: Readings, results: list[pl.Series]) -> OutputRows:
        named = map(pl.Series.alias, results, self.result_names)
        cells = pl.DataFrame([*map(chunk.own.get_column, self.kept), *named])
        decisions = {f"{name}_decision": g.decisions for name, g in self.network.kb.goals.items()}
        distinct = {c: decisions[c] for c in self.result_names if c in decisions}
        csv = (
            (chunk.csv, len(self.kept)) if chunk.csv and len(self.kept) == chunk.own.width else None
        )
        headings = [*self.kept.values(), *self.result_names]
        return OutputRows(cells, headings, {**readings.distinct, **distinct}, csv)

    def _result_names(self) -> list[str]:
        """Those that a chunk with no rows gets."""
        results, _, _ = self._results(
            Readings(0, {}, (), {}, {}), Beliefs(self.network, {}, 0), np.ones(0, dtype=bool)
        )
        return distinct_headings([*(column.name for column in results), ERROR_COLUMN])

    def _results(
        self, readings: Readings, beliefs: Beliefs, sound: Flags
    ) -> tuple[list[pl.Series], Beliefs, "Replay | None"]:
        """With the beliefs behind them, which after an interview rest on its answers alone."""
        network, settings, size = self.network, self.settings, readings.size
        if not settings.plans:
            return goal_columns(beliefs, None, settings), beliefs, None
        from oddsmith.planning.replay import next_questions, replay

        columns = readings.columns
        if not sound.all():
            columns = {name: column.blanked(~sound) for name, column in columns.items()}
        interviews, settled, further, stopped = None, None, [], None
        if settings.interview:
            interviews = replay(network, columns, size, settings.order, self.policy)
            beliefs = Beliefs(network, interviews.columns, size)
            further = [
                pl.Series("questions_asked", interviews.asked, dtype=pl.Int64),
                pl.Series("questions_cost", np.round(interviews.cost, 10), dtype=pl.Float64),
            ]
        if settings.explain:
            bounds = Bounds(network, columns, readings.is_open, size)
            settled = {g: bounds.settled(g, beliefs.decision(g)) for g in network.kb.goals}
            questions, stopped = next_questions(
                network, columns, readings.is_open, size, settings.order, self.policy
            )
            further.insert(0, pl.Series("next_question", questions, dtype=pl.String))
        if may_end_unsettled(network.kb, self.policy):
            reasons = interviews.stopped if interviews else stopped
            further.append(pl.Series("stopped", reasons, dtype=pl.String))
        return [*goal_columns(beliefs, settled, settings), *further], beliefs, interviews

    def _earlier_results(self, replaced: list[str]) -> list[Diagnostic]:
        notices = [f"replaced the earlier {listed(map(quoted, replaced))}"] if replaced else []
        hypotheses = self.network.kb.hypotheses
        if stale := [quoted(c) for c in self.kept if is_result_heading(c, hypotheses)]:
            notices.append(
                f"kept the earlier {listed(stale)}, which this run does not bring up to date"
            )
        return [Diagnostic(notice, level="warning") for notice in notices]


def _error_column(faults: Sequence[RowErrors], size: int) -> pl.Series:
    if not faults:
        return pl.Series(dtype=pl.String).clear(size)
    return pl.select(joined([pl.lit(found.messages()) for found in faults], "; ")).to_series()
