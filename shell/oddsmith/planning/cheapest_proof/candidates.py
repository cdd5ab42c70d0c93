"""The questions to weigh in several states, laid out so that one array plans for them all."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from oddsmith.numeric.arrays import Flags, Floats, Indices
from oddsmith.planning.answer_model.model import AnswerModel, Scenarios
from oddsmith.planning.states import STAYS_OPEN, States


@dataclass(frozen=True)
class Candidates:
    """Each state fills the same row of *slots* with its own questions.

    The questions in a slot all have the same number of sure answers. Arrays are shaped
    (states, slots).
    """

    states: States
    questions: Indices
    """Places in the knowledge base's `questions`."""
    askable: Flags
    costs: Floats
    answer_counts: tuple[int, ...]

    @cached_property
    def members(self) -> dict[str, tuple[Indices, ...]]:
        """For each question, the states that have it and its slot in each."""
        names = list(self.states.network.kb.questions)
        present = np.flatnonzero(np.bincount(self.questions.ravel()))
        return {names[q]: np.nonzero(self.questions == q) for q in present}

    @cached_property
    def starts(self) -> Indices:
        """Where each slot's answers start, when all the slots' answers stand in one row."""
        return np.cumsum((0, *self.answer_counts[:-1]))

    def branched(self, picks: Indices) -> States:
        """Each state continued in the same ways. `picks` is shaped (slots, ways)."""
        by_name = {}
        for name, (states, slots) in self.members.items():
            by_name[name] = np.full((self.states.size, picks.shape[1]), STAYS_OPEN)
            by_name[name][states] = picks[slots]
        return self.states.branched(by_name, picks.shape[1])

    @cached_property
    def one_ahead(self) -> States:
        """Each state after each single answer, slot by slot, and last as it stands."""
        picks = np.full((len(self.answer_counts), sum(self.answer_counts) + 1), STAYS_OPEN)
        for slot, (start, count) in enumerate(zip(self.starts, self.answer_counts, strict=True)):
            picks[slot, start : start + count] = np.arange(count)
        return self.branched(picks)

    def chances(self, model: AnswerModel, scenarios: Scenarios) -> list[Floats]:
        """For each slot, the chance of each answer, shaped (answers, states, scenarios)."""
        chances = np.zeros((sum(self.answer_counts), *scenarios.weights.shape))
        for name, (states, slots) in self.members.items():
            own = model.chances(name, scenarios)
            chances[self.starts[slots] + np.arange(len(own))[:, None], states] = own[:, states]
        return np.split(chances, self.starts[1:])

    def cheapest(self, values: Floats) -> Indices:
        """In each state, the askable question of least value; of equals, the first in the file."""
        values = np.where(self.askable, values, np.inf)
        least = values.min(axis=1, keepdims=True)
        equal = self.askable & (values <= least + 1e-9 * np.abs(least))
        return np.asarray(np.where(equal, self.questions, np.iinfo(np.intp).max).min(axis=1))
