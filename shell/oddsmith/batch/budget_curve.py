"""How often decisions are right under each budget for questions, on a sample of scored cases."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from oddsmith.batch.chunk_evaluator import Evaluated, Evaluator
from oddsmith.inference.columns import Column
from oddsmith.inference.kernel import Beliefs
from oddsmith.inference.losses import expected_loss
from oddsmith.model.hypotheses import Hypothesis
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.numeric.arrays import Floats, Indices
from oddsmith.numeric.rounding import rounded

MOST_CASES = 400
_BUDGETS = 8
_MOST_TYPICAL_QUESTIONS = 25
_MOST_STATES = 8000


@dataclass(frozen=True)
class BudgetPoint:
    budget: float | None
    """None stands for every answer that the cases hold."""
    cost: float
    questions: float
    """The mean interview's cost and length."""
    right: dict[str, float]
    loss: dict[str, float]
    """For each goal, the share of right decisions and the mean loss."""


class ScoredSample:
    """A seeded sample of the cases with known outcomes, even over a stream of any length."""

    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator
        self._lots = self._weights = np.zeros(0)
        self._readings: dict[str, Floats] = {}
        self._truths: dict[str, Indices] = {}

    @cached_property
    def _random(self) -> "np.random.Generator":
        """Not made sooner, since numpy.random is slow to import and few runs need it."""
        return np.random.default_rng(0)

    def __len__(self) -> int:
        return len(self._lots)

    def add(self, done: Evaluated, truths: Mapping[str, Indices], weights: Floats) -> None:
        """Each case draws a lot, which its weight improves, and the lowest lots stay."""
        scored = done.sound & (weights > 0) & np.any([t >= 0 for t in truths.values()], axis=0)
        fresh = np.flatnonzero(scored)
        lots = np.append(self._lots, self._random.exponential(size=len(fresh)) / weights[fresh])
        kept = np.argsort(lots)[: MOST_CASES + 1]
        self._lots, self._weights = lots[kept], np.append(self._weights, weights[fresh])[kept]
        for name, column in done.given.columns.items():
            new = np.broadcast_to(column.take(fresh).dense(), len(fresh))
            self._readings[name] = np.append(self._readings.get(name, []), new)[kept]
        for goal, truth in truths.items():
            self._truths[goal] = np.append(self._truths.get(goal, truth[:0]), truth[fresh])[kept]

    @property
    def is_whole(self) -> bool:
        return len(self) <= MOST_CASES

    def curve(self) -> Iterator[BudgetPoint]:
        """Rising budgets, until one no longer binds, and last the point for every answer."""
        from oddsmith.planning.replay import TooMuchWork, replay

        evaluator, network = self._evaluator, self._evaluator.network
        columns = {name: Column(readings) for name, readings in self._readings.items()}
        costs = question_costs(network.kb)
        for budget in _budgets(costs):
            policy = replace(evaluator.policy, budget=budget)
            try:
                done = replay(
                    network,
                    columns,
                    len(self),
                    evaluator.settings.order,
                    policy,
                    most_states=_MOST_STATES,
                )
            except TooMuchWork:
                break
            yield self._point(budget, done.cost, done.asked.astype(float), done.columns)
            if budget and "budget" not in done.stopped:
                break
        every = np.ones(len(self))
        yield self._point(None, every * sum(costs), every * len(costs), columns)

    def _point(
        self, budget: float | None, cost: Floats, asked: Floats, columns: Mapping[str, Column]
    ) -> BudgetPoint:
        network, weights = self._evaluator.network, self._shares()
        beliefs = Beliefs(network, columns, len(self))
        right, loss = {}, {}
        for name, truth in self._truths.items():
            if (known := weights * (truth >= 0)).any():
                goal, decisions = network.kb.goals[name], beliefs.decision(name)
                outcomes = 1.0 * (np.arange(len(goal.values))[:, None] == truth)
                right[name] = float(np.average(_right(goal, decisions, truth), weights=known))
                loss[name] = float(
                    np.average(expected_loss(goal, outcomes, decisions), weights=known)
                )
        mean_cost, mean_length = np.average([cost, asked], axis=1, weights=weights).tolist()
        return BudgetPoint(budget, mean_cost, mean_length, right, loss)

    def _shares(self) -> Floats:
        """What each case stands for: its weight, over its chance of being in the sample."""
        if self.is_whole:
            return self._weights
        # The last case is kept only for its lot, which the others had to beat.
        shares = self._weights / -np.expm1(-self._weights * self._lots[-1])
        return np.append(shares[:-1], 0.0)


def question_costs(kb: KnowledgeBase) -> list[float]:
    """Of every question that bears on a goal and could be put."""
    bearing = kb.upstream(*kb.goals) - set(kb.totals)
    return [question.cost for name, question in kb.questions.items() if name in bearing]


def _budgets(costs: list[float]) -> list[float]:
    """Round numbers, from nothing up to more than a person would sit through."""
    if not (paid := [cost for cost in costs if cost]):
        return [0.0]
    top = min(sum(paid), _MOST_TYPICAL_QUESTIONS * float(np.median(paid)) + max(paid))
    steps = np.geomspace(1, top / min(paid), _BUDGETS).round() * min(paid)
    return sorted({0.0, *(rounded(step, 6) for step in steps.tolist())})


def _right(goal: Hypothesis, decisions: Indices, truth: Indices) -> Floats:
    """A decision among bands is right in the share of their edges that it gets right."""
    if goal.exclusive:
        return np.asarray(decisions == truth, dtype=np.float64)
    above = decisions / len(goal.thresholds)
    return np.where(truth == 0, above, 1 - above)
