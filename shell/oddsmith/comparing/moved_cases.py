"""A table of cases under both versions: which decisions move, and how each version scores."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from oddsmith.batch.contradictions import contradiction_faults
from oddsmith.cases.columns.kernel_input import Readings, read_chunk
from oddsmith.cases.columns.matching import find_column, match_questions, question_headings
from oddsmith.cases.columns.outcomes import (
    OutcomeReader,
    Truth,
    read_case_weights,
    truth_columns,
    truths_by_goal,
)
from oddsmith.cases.maps.unit_area import with_stated_unit_area
from oddsmith.cases.options import Cases, ReadingOptions, is_map, refuse_weights_of_map
from oddsmith.cases.row_errors import RowErrorTally
from oddsmith.cases.sources import open_cases
from oddsmith.cases.table import Chunk, Table
from oddsmith.cases.threads import map_ahead
from oddsmith.comparing.causes import disagreement
from oddsmith.comparing.results import CaseComparison, GoalMoves, Move, MovedCase
from oddsmith.comparing.shared_entries import NEW, OLD
from oddsmith.comparing.versions import NO_DECISION, SharedGoal, Versions
from oddsmith.inference.kernel import Beliefs
from oddsmith.metrics.predictions import Predictions, predictions_of
from oddsmith.metrics.scores import scores_of
from oddsmith.numeric.arrays import Floats, Indices

_MOST_BELIEFS = 4_000_000
_MOST_THREADS = 4
_EXAMPLES_OF_A_MOVE = 2
_MOST_EXAMPLES = 20


@dataclass(frozen=True)
class _Evaluated:
    chunk: Chunk
    readings: list[Readings]
    found: list[Beliefs]
    decisions: list[Indices]
    """For each goal, shaped (versions, cases)."""


@dataclass
class _GoalTally:
    goal: SharedGoal
    outcomes: list[OutcomeReader]
    """One for each version, if the goal is scored."""
    moves: Counter[tuple[int, int]] = field(default_factory=Counter)
    examples: list[MovedCase] = field(default_factory=list)
    predictions: list[list[Predictions]] = field(default_factory=list)


def compare_cases(
    versions: Versions,
    cases: Cases,
    options: ReadingOptions,
    truth: Truth = (),
    positive: Sequence[str] = (),
    weight_column: str | None = None,
) -> CaseComparison:
    headings = [heading for kb in versions.kbs for heading in question_headings(kb)]
    outcomes = []
    if is_map(cases):
        refuse_weights_of_map(weight_column)
        scored = truths_by_goal(versions.kbs[NEW], truth)
        outcomes = list(scored.values())
        sides = [side for goal in versions.goals if goal.name in scored for side in goal.sides]
        options = with_stated_unit_area(options, sides)
    with open_cases(cases, headings, options, outcomes) as table:
        run = _Run(versions, table, truth, positive, weight_column or table.weight_column)
        width = sum(len(node.prior) for n in versions.networks for node in n.nodes.values())
        chunks = table.chunks(max(100, _MOST_BELIEFS // width))
        for done in map_ahead(run.evaluate, chunks, min(os.cpu_count() or 1, _MOST_THREADS)):
            run.add(done)
        return run.result()


class _Run:
    def __init__(
        self,
        versions: Versions,
        table: Table,
        truth: Truth,
        positive: Sequence[str],
        weight_column: str | None,
    ) -> None:
        self.versions, self.table = versions, table
        kb, shared = versions.kbs[NEW], {goal.name for goal in versions.goals}
        hypotheses = {name: replace(h, goal=name in shared) for name, h in kb.hypotheses.items()}
        columns = truth_columns(replace(kb, hypotheses=hypotheses), table, truth)
        self.weight_column = None if weight_column is None else find_column(table, weight_column)
        reserved = [*columns.values(), *filter(None, [self.weight_column])]
        self.matchings = [match_questions(kb, table, reserved) for kb in versions.kbs]
        used = {*reserved, *(column for own in self.matchings for column in own.columns.values())}
        self.label_column = next((column for column in table.headings if column not in used), None)
        self.tallies = [
            _GoalTally(
                goal,
                [
                    OutcomeReader(table, columns[goal.name], side, positive)
                    for side in (goal.sides if goal.name in columns else ())
                ],
            )
            for goal in versions.goals
        ]
        self.faults, self.one_sided = RowErrorTally(), RowErrorTally()
        self.count = self.changed = self.errors = 0

    def evaluate(self, chunk: Chunk) -> _Evaluated:
        sides = zip(self.versions.networks, self.matchings, strict=True)
        readings = [read_chunk(network, self.table, matching, chunk) for network, matching in sides]
        pairs = zip(self.versions.networks, readings, strict=True)
        found = [Beliefs(network, own.columns, len(chunk)) for network, own in pairs]
        faulty = np.array([own.faulty for own in readings])
        decisions = [np.where(faulty, NO_DECISION, t.goal.decisions(found)) for t in self.tallies]
        return _Evaluated(chunk, readings, found, decisions)

    def add(self, done: _Evaluated) -> None:
        refused, rows = done.decisions[0] == NO_DECISION, done.chunk.rows
        by_both = refused.all(axis=0)
        each = done.chunk.counts
        self.count, self.errors = self.count + int(each.sum()), self.errors + int(each @ by_both)
        self.changed += int(each @ np.any([old != new for old, new in done.decisions], axis=0))
        for side, (own, found) in enumerate(zip(done.readings, done.found, strict=True)):
            faults = [*own.faults, *filter(None, [contradiction_faults(found, ~own.faulty)])]
            self.one_sided.add([fault.without(by_both) for fault in faults], rows)
            self.faults.add([fault.without(~by_both) for fault in faults if side == NEW], rows)
        weights = np.where(refused.any(axis=0), 0.0, 1.0)
        if self.weight_column:
            stated, faults_found = read_case_weights(
                self.table, done.chunk.trusted(self.weight_column)
            )
            self.faults.add(faults_found, rows)
            weights *= stated
        for tally, decisions in zip(self.tallies, done.decisions, strict=True):
            self._count(tally, done, decisions)
            self._score(tally, done, weights)

    def _count(self, tally: _GoalTally, done: _Evaluated, decisions: Indices) -> None:
        each, size = done.chunk.counts, len(tally.goal.labels) + 1
        moved = np.flatnonzero((decisions[OLD] != decisions[NEW]) & (each > 0))
        keys = (decisions[OLD, moved] + 1) * size + decisions[NEW, moved] + 1
        distinct, firsts, kinds = np.unique(keys, return_index=True, return_inverse=True)
        counts = np.bincount(kinds, each[moved])
        for index in np.argsort(-counts, kind="stable"):
            old, new = decisions[:, moved[firsts[index]]].tolist()
            wanted = min(
                _EXAMPLES_OF_A_MOVE - tally.moves[old, new], _MOST_EXAMPLES - len(tally.examples)
            )
            for case in moved[keys == distinct[index]][:wanted] if wanted > 0 else ():
                if not any(own.faulty[case] for own in done.readings):
                    tally.examples.append(self._example(tally.goal, done, case))
            tally.moves[old, new] += int(counts[index])

    def _example(self, goal: SharedGoal, done: _Evaluated, case: int) -> MovedCase:
        label = done.chunk.cells[self.label_column][int(case)] if self.label_column else None
        found = [own.take(np.array([case])) for own in done.found]
        how = disagreement(self.versions, goal, found)
        if self.table.unit_area:
            return MovedCase(None, None, how)
        return MovedCase(int(done.chunk.rows[case]), None if label is None else str(label), how)

    def _score(self, tally: _GoalTally, done: _Evaluated, weights: Floats) -> None:
        """Both versions are scored on the same cases: those whose outcome both know."""
        if not tally.outcomes:
            return
        (old, old_faults), (new, new_faults) = (own.read(done.chunk) for own in tally.outcomes)
        self.faults.add([fault.without(old >= 0) for fault in new_faults], done.chunk.rows)
        self.one_sided.add([fault.without(old < 0) for fault in new_faults], done.chunk.rows)
        self.one_sided.add([fault.without(new < 0) for fault in old_faults], done.chunk.rows)
        weights = weights * (old >= 0) * (new >= 0)
        sides = zip(tally.goal.sides, done.found, (old, new), strict=True)
        tally.predictions.append(
            [predictions_of(h, f.beliefs[h.name], t, weights) for h, f, t in sides]
        )

    def result(self) -> CaseComparison:
        notices = [notice for matching in self.matchings for notice in matching.notices]
        notices += [
            n for tally in self.tallies for own in tally.outcomes[:1] for n in own.notices()
        ]
        notices += self.table.notices
        notices += [
            replace(fault, message=f"in one version only: {fault.message}", level="warning")
            for fault in self.one_sided.summary()
        ]
        goals = {tally.goal.name: _goal_moves(tally) for tally in self.tallies}
        notices = [*dict.fromkeys(notices), *self.faults.summary()]
        return CaseComparison(
            self.count,
            self.changed,
            self.errors,
            goals,
            notices,
            "cell" if self.table.unit_area else "case",
        )


def _goal_moves(tally: _GoalTally) -> GoalMoves:
    label = tally.goal.label
    moves = [Move(label(old), label(new), count) for (old, new), count in tally.moves.most_common()]
    order = {(move.old, move.new): place for place, move in enumerate(moves)}
    examples = sorted(
        tally.examples, key=lambda case: order[case.how.decisions[OLD], case.how.decisions[NEW]]
    )
    scores = [
        scores_of(
            Predictions(
                goal,
                *(
                    np.hstack([getattr(p, key) for p in parts])
                    for key in ("belief", "truth", "weights")
                ),
            )
        )
        for goal, parts in zip(tally.goal.sides, zip(*tally.predictions, strict=True), strict=False)
    ]
    return GoalMoves(moves, examples, tuple(scores))
