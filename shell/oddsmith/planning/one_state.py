"""One state of an interview with what may still be spent, and a shortlist of its questions."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from oddsmith.numeric.arrays import Flags, Floats, Indices
from oddsmith.planning.answer_model.model import AnswerModel
from oddsmith.planning.answer_model.naive_bayes import NaiveBayes
from oddsmith.planning.questions import STOP, Questions
from oddsmith.planning.states import STAYS_OPEN, States

# A question that waits for more than these is left out of a shortlist until some are answered.
_MOST_PREREQUISITES = 4


@dataclass(frozen=True)
class OneState:
    """State `place` of `states`. Arrays have an entry for each question of the file."""

    states: States
    place: int
    model: AnswerModel
    usable: Flags
    """The questions to consider, whether or not their turn has come."""
    mistake: float | None
    left: float
    """Of the budget."""

    @property
    def questions(self) -> Questions:
        return self.states.questions

    @cached_property
    def alone(self) -> States:
        return self.states.take(np.array([self.place]))

    @cached_property
    def ready(self) -> Flags:
        return np.asarray(self.usable & self.states.ready[:, self.place])

    @cached_property
    def has_begun(self) -> bool:
        """Whether some question has an answer other than unknown."""
        return any(not np.isnan(reading).all() for reading in self.alone.readings.values())

    def belief(self, name: str) -> Floats:
        return self.states.distributions[name][:, self.place]

    def naive_bayes(self, name: str) -> NaiveBayes:
        return self.model.naive_bayes(name, self.belief)

    def leads(self, scores: Floats) -> tuple[Indices, Floats]:
        """What to put on the way to each question, and what the two cost; inf if there is no way.

        That is the question itself if it is ready, and else the best of those that it waits for.
        No single answer can be counted on to open a gate on a belief.
        """
        costs = self.questions.costs
        leads, prices = np.arange(len(costs)), np.where(self.ready, costs, np.inf)
        for place in np.flatnonzero(
            self.usable & ~self.ready & ~self.questions.is_gated_by_belief
        ).tolist():
            if len(earlier := self._waited_for(place, scores, self.ready)):
                leads[place], prices[place] = earlier[0], costs[place] + costs[earlier[0]]
        return leads, np.where(prices <= self.left, prices, np.inf)

    def shortlist(
        self, ranked: Iterable[int], scores: Floats, counts: Indices, most_cells: int
    ) -> Indices:
        """As many of `ranked` as fit in one table, each with the questions that it waits for."""
        chosen: dict[int, int] = {}
        for place in ranked:
            earlier = () if self.ready[place] else self._waited_for(place, scores, self.usable)
            wanted = {int(q): int(counts[q]) + 1 for q in (*earlier[:_MOST_PREREQUISITES], place)}
            if math.prod((chosen | wanted).values()) <= most_cells:
                chosen |= wanted
            if 2 * math.prod(chosen.values()) > most_cells:
                break
        return np.array(list(chosen), dtype=np.intp)

    def branched(self, shortlist: Indices, picks: Indices) -> States:
        names = (self.questions.names[place] for place in shortlist)
        return self.alone.branched(dict(zip(names, picks[:, None], strict=True)), picks.shape[1])

    def allowed(self, shortlist: Indices, picks: Indices, ahead: States) -> Sequence[Flags]:
        """The cells in which each question could be put: in its turn, and within the budget."""
        costs = self.questions.costs[shortlist]
        allowed = costs[:, None] + costs @ (picks != STAYS_OPEN) <= self.left
        # A gate that is open is taken to stay so, or plans would hurry through it before it shut.
        if (waiting := ~self.ready[shortlist]).any():
            allowed[waiting] &= ahead.ready[shortlist[waiting]]
        return list(allowed)

    def _waited_for(self, place: int, scores: Floats, among: Flags) -> Indices:
        earlier = np.flatnonzero(self.questions.prerequisites[place] & among)
        return earlier[np.lexsort((self.questions.costs[earlier], -scores[earlier]))]


def cheapest(shortlist: Indices, asking: Floats, stopping: float) -> int:
    """Of equals, stopping comes before a question, and each question before the later ones."""
    least = asking.min()
    if not least < stopping * (1 - 1e-9):
        return STOP
    return int(shortlist[(asking <= least * (1 + 1e-12)).argmax()])
