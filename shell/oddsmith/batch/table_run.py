"""One pass over a table: its rows of results as a stream, and a tally of all that they show."""

import os
from collections import deque
from collections.abc import Iterator, Sequence

import numpy as np

from oddsmith.batch.budget_curve import ScoredSample, question_costs
from oddsmith.batch.chunk_evaluator import Evaluated, Evaluator
from oddsmith.batch.row_notes import note_rows
from oddsmith.batch.scorekeeper import Scorekeeper
from oddsmith.batch.settings import BatchSettings
from oddsmith.batch.summary import Savings, Summary
from oddsmith.cases.columns.matching import find_column
from oddsmith.cases.columns.outcomes import OutcomeReader, Truth, read_case_weights, truth_columns
from oddsmith.cases.row_errors import RowErrors, RowErrorTally
from oddsmith.cases.table import Table
from oddsmith.cases.threads import map_ahead
from oddsmith.cases.writers.output_rows import OutputRows
from oddsmith.cases.writers.tables import write_table
from oddsmith.diagnostics import Diagnostic
from oddsmith.errors import OddsmithError
from oddsmith.files import PathLike
from oddsmith.metrics.scores import scores_of
from oddsmith.model.knowledge_base import KnowledgeBase

_MOST_THREADS = 4


class Run:
    """Everything but `chunks` is complete only once those have all been taken."""

    def __init__(
        self,
        kb: KnowledgeBase,
        table: Table,
        settings: BatchSettings,
        truth: Truth = (),
        positive: Sequence[str] = (),
        weight_column: str | None = None,
    ) -> None:
        self.kb = kb
        self.progress = table.options.progress or (lambda _doing, _share: None)
        self.table = table
        self.files: Sequence[PathLike] = ()
        """Any that are read besides the one that the user named."""
        columns = truth_columns(kb, table, truth)
        if positive and all(kb.goals[goal].exclusive for goal in columns):
            raise OddsmithError(
                "--positive is for a yes/no goal, and none is scored", "leave it out"
            )
        self._weight_column = None if weight_column is None else find_column(table, weight_column)
        reserved = [*columns.values(), *filter(None, [self._weight_column])]
        self.evaluator = Evaluator(kb, table, settings, reserved)
        used = {*reserved, *self.evaluator.matching.columns.values()}
        self.label_column = next((c for c in self.evaluator.kept if c not in used), None)
        self.keepers = {
            goal: Scorekeeper(
                OutcomeReader(table, column, kb.goals[goal], positive), self.label_column
            )
            for goal, column in columns.items()
        }
        self.sample = ScoredSample(self.evaluator)
        self.faults = RowErrorTally()
        self.cases = self.errors = self._set_aside = 0
        self._decisions = {
            name: np.zeros(len(h.decisions), dtype=int) for name, h in kb.goals.items()
        }
        self._asked = self._cost = 0.0
        self._outcome_notices: list[Diagnostic] = []

    def chunks(self) -> Iterator[Evaluated]:
        for done in self._evaluated():
            self._tally(done)
            if not self.table.unit_area:
                self.progress(f"{self.cases:,} cases", done.chunk.progress)
            yield done
        self._outcome_notices = [
            n for keeper in self.keepers.values() for n in keeper.reader.notices()
        ]

    def outputs(self) -> Iterator[OutputRows]:
        return (done.output for done in self.chunks())

    def write(self, path: str, verbatim: bool = False) -> None:
        write_table(path, self.outputs(), verbatim, self.progress)

    def finish(self) -> Evaluated | None:
        """Takes every chunk, and gives the first that has any rows to show."""
        chunks = self.chunks()
        first = next((done for done in chunks if len(done.chunk)), None)
        deque(chunks, maxlen=0)
        return first

    @property
    def notices(self) -> list[Diagnostic]:
        """Besides the evaluator's, which are known from the start."""
        return [*self.table.notices, *self._outcome_notices]

    def summary(self) -> Summary:
        return Summary(
            self.cases,
            self.errors,
            self._set_aside,
            list(self.evaluator.matching.without_column),
            {
                name: dict(zip(self.kb.goals[name].decisions, counts.tolist(), strict=True))
                for name, counts in self._decisions.items()
            },
            {name: scores_of(keeper.predictions()) for name, keeper in self.keepers.items()},
            self._savings(),
        )

    def _evaluated(self) -> Iterator[Evaluated]:
        evaluate, chunks = self.evaluator.evaluate, self.evaluator.chunks()
        if self.evaluator.settings.plans:
            # Planning keeps the interpreter busy, so threads would only add memory.
            return map(evaluate, chunks)
        return map_ahead(evaluate, chunks, min(os.cpu_count() or 1, _MOST_THREADS))

    def _tally(self, done: Evaluated) -> None:
        rows, each = done.chunk.rows, done.chunk.counts
        self.cases += int(each.sum())
        self.errors += int(each[~done.sound].sum())
        self.faults.add(done.faults, rows)
        self._set_aside += int(each[done.set_aside].sum())
        note_rows(self.evaluator, done)
        for name, counts in self._decisions.items():
            made = np.bincount(done.beliefs.decision(name), each * done.sound, len(counts))
            counts += made.astype(int)
        if done.interviews:
            self._asked += float(done.interviews.asked[done.sound].sum())
            self._cost += float(done.interviews.cost[done.sound].sum())
        if self.keepers:
            self._score(done)

    def _score(self, done: Evaluated) -> None:
        weights, faults = np.ones(len(done.chunk)), list[RowErrors]()
        if self._weight_column:
            weights, found = read_case_weights(self.table, done.chunk.trusted(self._weight_column))
            faults += found
        truths = {}
        for goal, keeper in self.keepers.items():
            truths[goal], found = keeper.reader.read(done.chunk)
            keeper.add(done, truths[goal], weights)
            faults += found
        if done.interviews:
            self.sample.add(done, truths, weights)
        for broken in done.chunk.faults:
            faults = [found.without(broken.where) for found in faults]
        self.faults.add(faults, done.chunk.rows)

    def _savings(self) -> Savings | None:
        if not (self.evaluator.settings.interview and (sound := self.cases - self.errors)):
            return None
        costs = question_costs(self.kb)
        return Savings(self._asked / sound, self._cost / sound, len(costs), sum(costs))
