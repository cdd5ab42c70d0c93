"""What is at stake in each interval, and so which number is most worth a study."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from oddsmith.checking.graph import Graph
from oddsmith.checking.importance.sample import Sample
from oddsmith.checking.intervals.endpoints import EndpointCases, ends_of, name_of
from oddsmith.checking.search.search_space import CONTRADICTION
from oddsmith.checking.search.work_limit import WorkLimit
from oddsmith.inference.losses import expected_loss
from oddsmith.inference.uncertainty.numbers import UncertainNumber, uncertain_numbers
from oddsmith.numeric.log_odds import logistic

_FEWEST_CASES = 500


@dataclass(frozen=True)
class IntervalEffect:
    """A number with an interval, and what its ends would do to the decisions."""

    parameter: str
    line: int | None
    value: float
    low: float
    high: float
    is_probability: bool
    loss_at_stake: float | None
    """What the present decisions would lose if an end were true: the mean of the two."""
    share_changed: float | None
    """The share of cases with a decision that changes at one end or the other, if it was tried."""
    fully_tried: bool = False
    """These figures and every verdict were worked out at both ends."""

    def to_dict(self) -> dict[str, Any]:
        return {key: own for key, own in vars(self).items() if key != "is_probability"}


def losses_at_stake(
    graph: Graph, sample: Sample | None, work: WorkLimit
) -> dict[UncertainNumber, IntervalEffect]:
    """Of the numbers that reach a goal, those with the most at stake first."""
    bearing = graph.kb.upstream(*graph.kb.goals)
    numbers = [n for n in uncertain_numbers(graph.network) if n.hypothesis in bearing]
    cases = None
    if numbers and sample:
        width = max(len(node.prior) for node in graph.network.nodes.values())
        affordable = max(int(work.left / (30 * width * len(numbers))), _FEWEST_CASES)
        cases = EndpointCases(
            graph, sample.resampled(affordable) if len(sample) > affordable else sample
        )
    found = {}
    for number in numbers:
        own, place = number.estimate, number.place(graph.kb)
        loss, share_changed = _at_stake(cases, number, work) if cases and work else (None, None)
        name, line = name_of(graph.kb, number), place.line if place else None
        found[number] = IntervalEffect(
            name, line, float(own), own.low, own.high, own.is_probability, loss, share_changed
        )
    return dict(sorted(found.items(), key=lambda pair: -round(pair[1].loss_at_stake or 0, 12)))


def _at_stake(
    cases: EndpointCases, number: UncertainNumber, work: WorkLimit
) -> tuple[float, float]:
    """A belief that only just crosses a threshold changes a decision, but loses next to nothing."""
    weights = cases.sample.weights / cases.sample.weights.sum()
    changed, loss = np.zeros(len(weights), dtype=bool), 0.0
    for end in ends_of(number):
        for goal, belief in cases.at(number, end, work).items():
            old, new = cases.decisions[goal], cases.decided(number, end, goal, belief)
            own = np.flatnonzero((new != old) & (new != CONTRADICTION))
            belief, changed[own] = belief[:, own], True
            chances = np.exp(belief) if len(belief) > 1 else logistic(np.vstack([belief, -belief]))
            losses = [
                expected_loss(cases.network.kb.goals[goal], chances, d[own]) for d in (old, new)
            ]
            loss += float(weights[own] @ (losses[0] - losses[1])) / 2
    return loss, float(weights[changed].sum())
