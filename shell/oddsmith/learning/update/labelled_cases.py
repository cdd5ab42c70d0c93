"""A table of cases as an existing knowledge base sees it: answers, and the hypotheses it labels."""

from dataclasses import dataclass, replace

import numpy as np

from oddsmith.cases.columns.headings import heading_key
from oddsmith.cases.columns.kernel_input import read_chunk
from oddsmith.cases.columns.matching import match_questions, question_headings
from oddsmith.cases.columns.outcomes import OutcomeReader
from oddsmith.cases.maps.unit_area import with_stated_unit_area
from oddsmith.cases.options import Cases, ReadingOptions, is_map
from oddsmith.cases.row_errors import refuse_row_errors
from oddsmith.diagnostics import Diagnostic
from oddsmith.errors import OddsmithError
from oddsmith.inference.columns import Column
from oddsmith.inference.kernel import Beliefs
from oddsmith.inference.network import network_of
from oddsmith.learning.loading.sample import Keywords, Sample, read_sample
from oddsmith.learning.update.counted_twice import LogTimes
from oddsmith.model.hypotheses import Hypothesis
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.numeric.arrays import Flags, Floats, Indices
from oddsmith.text import listed, quoted

_SHARED_OUT = "shared among the causes by how well each explains the answers"


@dataclass(frozen=True)
class LabelledCases:
    columns: dict[str, Column]
    truths: dict[str, Indices]
    """For the target's hypothesis and then any other with a column, each row's value or -1."""
    weights: Floats
    rows: Indices
    """As a spreadsheet numbers them."""
    notices: tuple[Diagnostic, ...]
    log_times: LogTimes

    @property
    def target(self) -> str:
        return next(iter(self.truths))

    @property
    def lack_outcome(self) -> Flags:
        return self.truths[self.target] < 0

    def beliefs(self, kb: KnowledgeBase) -> Beliefs:
        return Beliefs(network_of(kb), self.columns, len(self.weights))

    def take(self, rows: Indices) -> "LabelledCases":
        columns = {name: column.take(rows) for name, column in self.columns.items()}
        truths = {name: truth[rows] for name, truth in self.truths.items()}
        weights, numbers = self.weights[rows], self.rows[rows]
        return replace(self, columns=columns, truths=truths, weights=weights, rows=numbers)

    def merged(self) -> "LabelledCases":
        """With one row for all that are alike."""
        columns = (column.dense() for column in self.columns.values())
        table = np.column_stack(np.broadcast_arrays(*self.truths.values(), *columns))
        # Compared as bits, since no NaN equals another.
        bits = table.astype(np.float64).view(np.int64)
        _, firsts, kinds = np.unique(bits, return_index=True, return_inverse=True, axis=0)
        weights = np.bincount(kinds.ravel(), self.weights).astype(np.float64)
        return replace(self.take(firsts), weights=weights)


def read_labelled_cases(
    kb: KnowledgeBase, cases: Cases, target: str, positive: object, columns: Keywords
) -> LabelledCases:
    """`target` is a column, or `HYPOTHESIS=COLUMN`."""
    named, sign, column = target.partition("=")
    if not (sign and _called(kb, named)):
        named, column = target, target
    if is_map(cases):
        given = ReadingOptions.of(unit_area=columns.get("unit_area"))
        stated = with_stated_unit_area(given, _called(kb, named) or kb.hypotheses.values())
        columns = {**columns, "unit_area": stated.unit_area}
    sample = read_sample(cases, column, question_headings(kb), columns)
    table, chunk = sample.table, sample.chunk
    goal = _target_hypothesis(kb, named, positive)
    notices = [*sample.notices, *sample.weight_doubts]
    truths: dict[str, Indices] = {}
    for name, heading in _labelling(kb, sample, goal).items():
        labels = [str(positive)] if name == goal.name and positive is not None else []
        reader = OutcomeReader(table, heading, kb.hypotheses[name], labels)
        truths[name], faults = reader.read(chunk)
        # A hypothesis that is also a question may have unsure answers, which label nothing.
        if name == goal.name or name not in kb.questions:
            refuse_row_errors(faults, chunk.rows)
        is_shared_out = name == goal.name == kb.fault
        notices += reader.notices(_SHARED_OUT if is_shared_out else "not counted")
        if name != goal.name or goal not in _called(kb, heading):
            message = f"the column {quoted(heading)} is taken as the truth of {name}"
            notices.append(Diagnostic(message))
    if not sample.weights[(truths[goal.name] >= 0) | (goal.name == kb.fault)].any():
        raise OddsmithError(f"the target {quoted(column)} is empty", "no case has an outcome")
    matching = match_questions(kb, table, sample.reserved)
    readings = read_chunk(network_of(kb), table, matching, chunk)
    refuse_row_errors(readings.faults, chunk.rows)
    notices += [replace(notice, level="note", unused=True) for notice in matching.notices]
    return LabelledCases(
        readings.columns, truths, sample.weights, chunk.rows, tuple(notices), LogTimes(chunk)
    )


def _called(kb: KnowledgeBase, heading: str) -> list[Hypothesis]:
    key = heading_key(heading)
    return [h for h in kb.hypotheses.values() if key in map(heading_key, (h.name, *h.aliases))]


def _target_hypothesis(kb: KnowledgeBase, heading: str, positive: object) -> Hypothesis:
    by_label = [] if positive is None else _called(kb, str(positive))
    for found in (_called(kb, heading), by_label, list(kb.goals.values())):
        if len(found) != 1:
            continue
        if found[0].exclusive and positive is not None:
            raise OddsmithError(
                f"{found[0].name} has several values, so no label is the positive one",
                "leave out --positive",
            )
        return found[0]
    raise OddsmithError(
        f"{quoted(heading)} could be the outcome of {listed(kb.goals or kb.hypotheses, 'or')}",
        f"say which, as in --target {next(iter(kb.goals or kb.hypotheses))}={heading}",
    )


def _labelling(kb: KnowledgeBase, sample: Sample, goal: Hypothesis) -> dict[str, str]:
    """The column of each labelled hypothesis."""
    columns = {goal.name: str(sample.column_for("target"))}
    asked = {heading_key(h) for q in kb.evidence.values() for h in (q.name, *q.aliases)}
    for column in sample.table.headings:
        found = [] if column in sample.table.indicators else _called(kb, column)
        if len(found) == 1 and column not in sample.reserved and heading_key(column) not in asked:
            columns.setdefault(found[0].name, column)
    return columns
