"""The items that a budget should not go on, because their total is too dear to finish.

A total moves nothing until its range lies within one band of a table, or on one side of a test.
"""

from collections.abc import Iterator

import numpy as np

from oddsmith.inference.kernel import subscores
from oddsmith.model.bands import Band
from oddsmith.model.conditions import names_in
from oddsmith.model.questions import TOTAL_DECIMALS
from oddsmith.numeric.arrays import Flags, Floats
from oddsmith.numeric.log_odds import quotients
from oddsmith.planning.questions import per_cost
from oddsmith.planning.states import States

_STEP = 10.0**-TOTAL_DECIMALS


def items_out_of_reach(states: States, left: Floats) -> Flags:
    """Those whose totals no answers could make use of, at a cost within what is `left`."""
    questions = states.questions
    too_dear = {}
    for total, (low, high) in states.beliefs.totals.items():
        uses = states.network.edges_by_use[total]
        needed = np.min([np.full_like(low, np.inf), *_narrowing_needed(uses, low, high)], axis=0)
        too_dear[total] = _narrowing_affordable(states, total, left) + _STEP / 2 < needed
    found = np.zeros_like(states.open)
    for item, totals in questions.mere_items.items():
        found[questions.places[item]] = np.all([too_dear[total] for total in totals], axis=0)
    return found


def _narrowing_needed(uses: list[tuple[Band, ...]], low: Floats, high: Floats) -> Iterator[Floats]:
    """For each table or test, how much of the range must go; inf if it can be used already."""
    for edges in uses:
        starts = np.array([-np.inf, *(band.edge + _STEP * band.inclusive for band in edges)])
        ends = np.array([*(band.edge - _STEP * (not band.inclusive) for band in edges), np.inf])
        outside = (starts[:, None] - low).clip(min=0) + (high - ends[:, None]).clip(min=0)
        least = outside.min(axis=0)
        yield np.where(least > 0, least, np.inf)


def _narrowing_affordable(states: States, total: str, left: Floats) -> Floats:
    """At most, by the fractional knapsack: the items with most points for their cost come first."""
    questions, widths = states.questions, np.zeros(len(states.open))
    for part in subscores(states.network)[total]:
        tested = (name for item, _ in part.items for name in names_in(item))
        for name in questions.kb.upstream(*tested) & questions.places.keys():
            widths[questions.places[name]] += part.most - part.least
    order = np.argsort(-per_cost(widths, questions.costs))
    is_open, costs = states.open[order], questions.costs[order, None]
    room = left - (costs * is_open).cumsum(axis=0) + costs
    bought = quotients(room.clip(min=0), costs).clip(max=1)
    return np.asarray(widths[order] @ (bought * is_open))
