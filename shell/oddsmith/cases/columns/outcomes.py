"""The columns that say what was really true, and how many cases each row stands for."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePath
from typing import TypeAlias

import numpy as np
import polars as pl

from oddsmith.cases.columns.answers import read_cell, read_cells, read_numbers
from oddsmith.cases.columns.distinct import distinct_cells
from oddsmith.cases.columns.headings import columns_called, heading_key
from oddsmith.cases.columns.labels import label_of
from oddsmith.cases.columns.matching import find_column
from oddsmith.cases.row_errors import RowCount, RowErrors
from oddsmith.cases.table import Chunk, Table
from oddsmith.diagnostics import Diagnostic
from oddsmith.errors import OddsmithError, SpellingError
from oddsmith.model.answers import NO, YES, Answer, Spellings
from oddsmith.model.hypotheses import Hypothesis
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.model.labels import Labels
from oddsmith.model.questions import Question
from oddsmith.numeric.arrays import Floats, Indices
from oddsmith.text import fold, listed, one_line, quoted, suggestion

Truth: TypeAlias = str | Iterable[str] | Mapping[str, str]
"""`COLUMN`, `GOAL=COLUMN`, several of those, or a mapping from goal to column."""

UNSCORED = -1
MAX_WEIGHT = 1e15
_MOST_LABELS_KEPT = 1000
_YES_OR_NO = Question("", "")


def truth_columns(kb: KnowledgeBase, table: Table, truth: Truth) -> dict[str, str]:
    """For each goal that is to be scored, its column of outcomes."""
    named = truths_by_goal(kb, truth, table.headings)
    for goal, column in named.items():
        # The star of --list may have taken in the outcomes, which `learn` knew to pass over.
        taken = [c for c in table.own if heading_key(c) == heading_key(column)]
        is_listed = taken and not columns_called(table, column)
        named[goal] = taken[0] if is_listed else find_column(table, column)
    return named


def truths_by_goal(kb: KnowledgeBase, truth: Truth, headings: Sequence[str] = ()) -> dict[str, str]:
    """The same as the user names them, which on a map may be by a file."""
    if isinstance(truth, Mapping):
        pairs = list(truth.items())
    else:
        texts = [truth] if isinstance(truth, str | PurePath) else truth
        pairs = [_goal_and_column(kb, headings, str(text)) for text in texts]
    columns: dict[str, str] = {}
    for typed, column in pairs:
        if (name := kb.hypothesis(typed).name) not in kb.goals:
            raise OddsmithError(f"{name} is not a goal", f"add --goal {name} to score it")
        if name in columns:
            raise OddsmithError(
                f"{name} is given two columns of outcomes", "give --truth once for it"
            )
        columns[name] = str(column)
    return columns


def _goal_and_column(kb: KnowledgeBase, headings: Sequence[str], text: str) -> tuple[str, str]:
    goal, sign, column = text.partition("=")
    if sign and text not in headings:
        return goal, column
    keys = {heading_key(text), heading_key(PurePath(text).stem)}
    named = [
        name
        for name, h in kb.goals.items()
        if len(kb.goals) == 1 or keys & set(map(heading_key, (name, *h.aliases)))
    ]
    if len(named) != 1:
        raise OddsmithError(
            f"{quoted(text)} could be the outcome of {listed(kb.goals, 'or')}",
            f"say which, as in --truth {next(iter(kb.goals))}={text}",
        )
    return named[0], text


class OutcomeReader:
    """Reads one goal's column, chunk by chunk, as indices into the goal's values."""

    def __init__(
        self, table: Table, column: str, goal: Hypothesis, positive: Iterable[str]
    ) -> None:
        self.table = table
        self.column = column
        self.goal = goal
        self.positive = [] if goal.exclusive else list(positive)
        self._negatives: dict[str, None] = {}
        self._positive_seen = False
        self._blank = RowCount()

    def read(self, chunk: Chunk) -> tuple[Indices, tuple[RowErrors, ...]]:
        cells = (chunk.cells if self.column in chunk.cells else chunk.own)[self.column]
        outcomes, codes = self._choices(cells) if self.goal.exclusive else self._yes_no(cells)
        self._blank.add(chunk.rows[np.array([o == UNSCORED for o in outcomes]).take(codes)])
        truth = np.array([o if isinstance(o, int) else UNSCORED for o in outcomes], dtype=np.int32)
        return truth.take(codes), RowErrors.among(self.column, outcomes, codes)

    def notices(self, skipped: str = "not scored") -> list[Diagnostic]:
        """Once every row has been read. Refuses a `positive` label that none of them has."""
        negatives, column = list(self._negatives), quoted(self.column)
        if negatives and not self._positive_seen:
            raise OddsmithError(
                f"no row has {listed(map(quoted, self.positive), 'or')} in {column}",
                suggestion(self.positive[0], negatives, "labels there"),
            )
        notices = []
        if self._blank.count:
            notices.append(f"{self._blank}: no outcome in {column}, so {skipped}")
        if len(set(map(fold, negatives))) > 1:
            notices.append(f"in {column}, {listed(map(quoted, negatives))} count as no")
        return list(map(Diagnostic, notices))

    def _choices(self, cells: pl.Series) -> tuple[list[int | SpellingError], Indices]:
        values, titles = self.goal.values, self.goal.titles
        places = {value: place for place, value in enumerate(values)}
        # People see the titles, so one will do wherever it could mean nothing else.
        uses = Counter(fold(one_line(text)) for text in (*values, *titles.values()))
        places |= {one_line(t): places[v] for v, t in titles.items() if uses[fold(one_line(t))] < 2}
        question = Question(self.goal.name, self.goal.name, "choice", tuple(places))
        read = read_cells(self.table, cells, question)
        levels = np.nan_to_num(read.levels(lambda answer: places[answer.text]), nan=UNSCORED)
        pairs = zip(read.answers, levels, strict=True)
        return [a if isinstance(a, SpellingError) else int(level) for a, level in pairs], read.codes

    def _yes_no(self, cells: pl.Series) -> tuple[list[int | SpellingError], Indices]:
        distinct, codes = distinct_cells(cells)
        occurs = np.bincount(codes, minlength=len(distinct))
        return [self._outcome(c) if occurs[n] else UNSCORED for n, c in enumerate(distinct)], codes

    def _outcome(self, cell: object) -> int | SpellingError:
        own = self.table.options.spellings
        label = label_of(cell, own)
        if self.positive and cell is not None and Labels(self.positive).find(str(cell)) is not None:
            self._positive_seen = True
            return 0
        if label is None:
            return UNSCORED
        if self.positive:
            if len(self._negatives) < _MOST_LABELS_KEPT:
                self._negatives[label] = None
            return 1
        if answer := yes_or_no(label, own):
            return int(answer == NO)
        return SpellingError(
            f"the outcome {quoted(label)} is neither yes nor no",
            "say which label is yes with --positive",
            "unknown-outcome",
        )


def yes_or_no(label: str, own: Spellings) -> Answer | None:
    """The sure yes or no that an outcome spells, if it spells one."""
    with suppress(SpellingError):
        answer = read_cell(_YES_OR_NO, label, replace(own, certainty=False))
        return answer if answer in (YES, NO) else None
    return None


def read_case_weights(table: Table, cells: pl.Series) -> tuple[Floats, tuple[RowErrors, ...]]:
    """A row whose weight is at fault weighs nothing."""
    numbers = read_numbers(table, cells)
    unread = np.isnan(numbers.values)
    for faults in numbers.faults:
        unread &= ~faults.where
    improper = unread | (numbers.values < 0) | (numbers.values > MAX_WEIGHT)
    error = SpellingError(
        "the weight is blank, negative or above 1e15",
        "give the number of cases that the row stands for",
        "bad-weight",
    )
    bad = RowErrors(cells.name, [None, error], improper.astype(np.intp))
    return np.where(improper, 0, np.nan_to_num(numbers.values)), (*numbers.faults, bad)
