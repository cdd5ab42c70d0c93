"""Cases that come one at a time: what kind each column is, so far, and which class is which."""

from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import TypeAlias

import numpy as np

from oddsmith.cases.columns.answers import read_cell
from oddsmith.cases.columns.headings import heading_key
from oddsmith.cases.columns.labels import label_of
from oddsmith.cases.columns.naming import aliases_for, free_name, name_for, wording_for
from oddsmith.cases.columns.outcomes import yes_or_no
from oddsmith.errors import OddsmithError, SpellingError
from oddsmith.learning.data.dataset import Target
from oddsmith.learning.loading.case_column import MOST_VALUES, CaseColumn, Unusable
from oddsmith.learning.loading.column_types import feature_of
from oddsmith.model.answers import NO, YES, Answer, Spellings
from oddsmith.model.bands import OTHERWISE
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.model.labels import YES_NO
from oddsmith.model.numbers import as_number
from oddsmith.model.questions import Question
from oddsmith.numeric.arrays import Floats
from oddsmith.text import fold, listed, quoted

Cells: TypeAlias = dict[str, str]
"""A case's values as text, under the keys of their headings, without the blanks."""


class Columns:
    """A column is yes/no until it shows another value, and a choice until it shows many numbers."""

    def __init__(self, target: str, span: int) -> None:
        self.questions: list[Question] = []
        self._target = target
        self._places: dict[str, int] = {}
        self._headings: dict[str, str] = {}
        self._values: dict[str, Question] = {}
        """Each column as a choice among what it has shown."""
        self._kept: deque[Cells] = deque(maxlen=span)

    def cells_of(self, case: Mapping[str, object]) -> Cells:
        if not isinstance(case, Mapping):
            raise OddsmithError("a case must map columns to values", 'such as {"size": "small"}')
        cells: Cells = {}
        for heading, value in case.items():
            key, text = heading_key(str(heading)), _text_of(value)
            if text is None or key == heading_key(self._target):
                continue
            if cells.setdefault(key, text) != text:
                raise OddsmithError(f"{quoted(str(heading))} has two different values", "give one")
            self._headings.setdefault(key, str(heading))
            is_number = key in self._places and self.questions[self._places[key]].kind == "number"
            if is_number and not _answer(self.questions[self._places[key]], text):
                raise OddsmithError(
                    f"{quoted(str(heading))} holds numbers, and {quoted(text)} is not one",
                    "give a number, or None for a blank",
                )
        return cells

    def admit(self, cells: Cells) -> list[int]:
        """Takes in new columns and values, and gives the columns that must be read afresh."""
        changed = []
        for key, text in cells.items():
            if is_new := key not in self._places:
                self._add(key)
            place, shown = self._places[key], self._values[key]
            before = self.questions[place]
            if before.kind == "number" or len(shown.values) > MOST_VALUES:
                continue
            if shown.labels.find(text) is None:
                shown = self._values[key] = replace(shown, values=(*shown.values, text))
                now = self.questions[place] = _as_its_kind(shown)
                if is_new or now.kind != before.kind or len(shown.values) > MOST_VALUES:
                    changed.append(place)
        return changed

    def keep(self, cells: Cells) -> Floats:
        """The case's readings."""
        self._kept.append(cells)
        return np.array([self._reading(key, cells) for key in self._places])

    def history(self, column: int, cases: int) -> Floats:
        key = list(self._places)[column]
        latest = islice(self._kept, len(self._kept) - cases, None)
        return np.array([self._reading(key, cells) for cells in latest])

    def answers(self, cells: Cells, kb: KnowledgeBase) -> dict[str, Answer]:
        asked = ((self.questions[self._places[k]], cells[k]) for k in cells if k in self._places)
        answers = {q.name: _answer(q, text) for q, text in asked if q.name in kb.evidence}
        return {name: answer for name, answer in answers.items() if answer}

    def declarable(self) -> list[Question]:
        return [q for q in self.questions if q.kind != "choice" or 1 < len(q.values) <= MOST_VALUES]

    def _add(self, key: str) -> None:
        heading, taken = self._headings[key], [question.name for question in self.questions]
        name = free_name(name_for(heading), [*taken, name_for(self._target, "outcome")])
        question = Question(name, wording_for(heading), aliases=aliases_for(name, heading))
        self._places[key] = len(self.questions)
        self._values[key] = replace(question, kind="choice")
        self.questions.append(question)

    def _reading(self, key: str, cells: Cells) -> float:
        question = self.questions[self._places[key]]
        answer = _answer(question, cells.get(key)) if len(question.values) <= MOST_VALUES else None
        if question.kind == "yes/no":
            return (YES, NO).index(answer) if answer in (YES, NO) else np.nan
        return answer.number if answer else np.nan


class Outcomes:
    """The two classes, as the caller spells them. Yes is class 0."""

    def __init__(self, target: str) -> None:
        self.name = name_for(target, "outcome")
        self._target = target
        self._given: dict[int, object] = {}
        self._texts: dict[int, str] = {}

    def level_of(self, outcome: object) -> int | None:
        if (text := _text_of(outcome)) is None:
            return None
        for level, known in self._texts.items():
            if _meaning(known) == _meaning(text):
                return level
        free = [level for level in (0, 1) if level not in self._texts]
        if not free:
            raise OddsmithError(
                f"{quoted(text)} would be a third class, after "
                f"{listed(map(quoted, self._texts.values()))}",
                "STAGGER learns two; pass `outcome == label` to set one against the rest",
            )
        level = free[-1] if _meaning(text) == NO else free[0]
        self._given[level], self._texts[level] = outcome, text
        return level

    @property
    def exclusive(self) -> bool:
        return any(_meaning(text) != (YES, NO)[level] for level, text in self._texts.items())

    @property
    def labels(self) -> list[object]:
        """A yes or a no that has not come yet is spelt as its opposite was, by word or Boolean."""
        if self.exclusive:
            return [self._given[level] for level in sorted(self._given)]
        in_words = any(isinstance(given, str) for given in self._given.values())
        unseen = YES_NO if in_words else (True, False)
        return [self._given.get(level, unseen[level]) for level in (0, 1)]

    def outcome(self) -> Target:
        """With one case of each class."""
        if len(self.labels) < 2:
            raise OddsmithError(
                f"every case so far is {quoted(str(self.labels[0]))}",
                "a knowledge base needs cases of both classes",
            )
        labels = (self._texts[0], self._texts[1]) if self.exclusive else YES_NO
        aliases = aliases_for(self.name, self._target)
        return Target(self.name, labels, np.arange(2), self.exclusive, aliases)


def _text_of(value: object) -> str | None:
    text = label_of(value.item() if isinstance(value, np.generic) else value, Spellings())
    return "other" if text and fold(text) == OTHERWISE else text


def _answer(question: Question, text: str | None) -> Answer | None:
    with suppress(SpellingError):
        return read_cell(question, text, Spellings())
    return None


def _meaning(text: str) -> object:
    """The same for every spelling of one class."""
    number = as_number(text)
    return yes_or_no(text, Spellings()) or (fold(text) if number is None else number)


def _as_its_kind(shown: Question) -> Question:
    """The question that `learn` would make of a column with these values, each seen often."""
    plain = replace(shown, kind="yes/no", values=())
    try:
        question = feature_of(CaseColumn.of_values(shown.values), plain)[0].question
    except Unusable:
        return plain if all(_answer(plain, value) for value in shown.values) else shown
    # A choice keeps its values in the order of their coming, on which the remembered codes rest.
    return shown if question.kind == "choice" else question
