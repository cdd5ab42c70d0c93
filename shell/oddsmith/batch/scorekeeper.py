"""Gathers one goal's beliefs and outcomes as the chunks go by."""

from dataclasses import dataclass

import numpy as np

from oddsmith.batch.chunk_evaluator import Evaluated
from oddsmith.batch.reasons import reasons_text
from oddsmith.cases.columns.outcomes import OutcomeReader
from oddsmith.metrics.predictions import Predictions, predictions_of
from oddsmith.numeric.arrays import Floats, Indices

MOST_MISTAKES = 10


@dataclass(frozen=True)
class Mistake:
    row: int
    label: str
    """The row's cell in the first column that answers no question, which is often its id."""
    outcome: str
    decision: str
    surprise: float
    """Minus the logarithm of the probability that the outcome was given."""
    reasons: str


class Scorekeeper:
    def __init__(self, reader: OutcomeReader, label_column: str | None) -> None:
        self.reader = reader
        self.goal = reader.goal
        self.label_column = label_column
        self.mistakes: list[Mistake] = []
        """The most confident ones so far."""
        self._parts: list[Predictions] = []

    def add(self, done: Evaluated, truth: Indices, weights: Floats) -> None:
        weights = np.where(done.sound & (truth >= 0), weights, 0.0)
        part = predictions_of(self.goal, done.beliefs.beliefs[self.goal.name], truth, weights)
        self._note_mistakes(done, part, np.flatnonzero(weights))
        # A fresh record, without the arrays that finding the mistakes left cached in that one.
        self._parts.append(Predictions(self.goal, part.belief, part.truth, part.weights))

    def predictions(self) -> Predictions:
        whole = Predictions(
            self.goal,
            np.hstack([part.belief for part in self._parts]),
            np.hstack([part.truth for part in self._parts]),
            np.hstack([part.weights for part in self._parts]),
        )
        self._parts = [whole]
        return whole

    def _note_mistakes(self, done: Evaluated, part: Predictions, places: Indices) -> None:
        decisions = done.beliefs.decision(self.goal.name)[places]
        if self.goal.exclusive:
            wrong = decisions != part.truth
        else:
            # A true case in the lowest band, or a false one in the highest. Those between hedge.
            wrong = decisions == np.where(part.truth == 0, 0, len(self.goal.decisions) - 1)
        if len(self.mistakes) == MOST_MISTAKES:
            wrong &= part.surprise > self.mistakes[-1].surprise
        worst = np.flatnonzero(wrong)
        worst = worst[np.argsort(-part.surprise[worst], kind="stable")[:MOST_MISTAKES]]
        if not worst.size:
            return
        reasons = reasons_text(done.beliefs.take(places[worst]), self.goal.name)
        for index, why in zip(worst.tolist(), reasons, strict=True):
            place = int(places[index])
            label = done.chunk.own[self.label_column][place] if self.label_column else None
            self.mistakes.append(
                Mistake(
                    int(done.chunk.rows[place]),
                    "" if label is None else str(label),
                    self.goal.values[part.truth[index]],
                    self.goal.decisions[decisions[index]],
                    float(part.surprise[index]),
                    why or "",
                )
            )
        self.mistakes = sorted(self.mistakes, key=lambda m: -m.surprise)[:MOST_MISTAKES]
