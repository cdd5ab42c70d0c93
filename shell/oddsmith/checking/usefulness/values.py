"""The values of an exclusive goal that answers cannot tell apart, or can never lead to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from oddsmith.checking.graph import Graph
from oddsmith.checking.search.enumeration import enumeration_cost
from oddsmith.checking.search.search_space import SearchSpace
from oddsmith.checking.search.subset_sum.components import components_of
from oddsmith.checking.search.work_limit import WorkLimit
from oddsmith.inference.bounds import Bounds
from oddsmith.inference.decisions import GreatestLoss
from oddsmith.inference.network import HypothesisNode
from oddsmith.numeric.arrays import Floats
from oddsmith.numeric.log_odds import TIE, lead, lower_sum

_MOST_PAIRS = 10
_RARE = 0.001
"""Two values that are confused in a smaller share of their cases are not named."""


@dataclass(frozen=True)
class NeverDecided:
    value: str
    behind: str | None
    """A value that is always ahead of it, if one is."""
    unsure_may_matter: bool


@dataclass(frozen=True)
class Confusion:
    values: tuple[str, str]
    share: float
    """Of the cases that have one of the two values, those that are decided as the other."""


@dataclass(frozen=True)
class Values:
    alike: tuple[tuple[str, ...], ...]
    """Sets of values that every sure answer weighs equally."""
    never_decided: tuple[NeverDecided, ...]
    confused: tuple[Confusion, ...]
    """The pairs with the most mistakes between them, apart from those that are alike."""


def values_of(graph: Graph, goal: str, confusion: Mapping[int, Floats], work: WorkLimit) -> Values:
    """`confusion` has, for each decision that was seen, the expected cases of each true value."""
    space = SearchSpace(graph, goal)
    node, names = space.node, space.node.hypothesis.values
    # What rules and what whole parts can add to the belief, each shaped (values, alternatives).
    # An unsure answer gives weights between a rule's, but can reach further than a part's.
    by_rule = by_part = [table.weights for table in node.tables]
    if work and node.tables:
        parts = components_of(space, Bounds(space.network, {}), work)
        if parts and all(part.extremes is None for part in parts):
            by_part = [part.weights[:, ~np.isnan(part.weights[0])] for part in parts]
            by_part.insert(0, space.start.beliefs[goal] - node.prior)
    unseen = [value for value in range(len(names)) if value not in confusion]
    never = {}
    for weights, is_sure in ((by_rule, False), (by_part, True)):
        for value, ahead in _outranked(node, weights, unseen, work).items():
            never[value] = NeverDecided(names[value], names[ahead], is_sure)
        unseen = [value for value in unseen if value not in never]
    if unseen and enumeration_cost(space) <= work.left:
        every_case = space.case_codes.listing(range(len(space.case_codes.names))).codes
        for value in np.setdiff1d(unseen, space.decide(every_case, work)).tolist():
            never[value] = NeverDecided(names[value], None, True)
    firsts = _first_alike(len(names), by_part)
    alike: dict[int, list[str]] = {}
    for name, first in zip(names, firsts, strict=True):
        alike.setdefault(first, []).append(name)
    return Values(
        tuple(tuple(own) for own in alike.values() if len(own) > 1),
        tuple(never[value] for value in sorted(never)),
        _confused(names, confusion, firsts),
    )


def _first_alike(count: int, blocks: Sequence[Floats]) -> list[int]:
    """For each value, the first that always gets the same weights."""
    weights = np.hstack([np.zeros((count, 1)), *blocks]).round(10) + 0.0
    firsts: dict[bytes, int] = {}
    return [firsts.setdefault(row.tobytes(), value) for value, row in enumerate(weights)]


def _outranked(
    node: HypothesisNode, blocks: Sequence[Floats], values: Sequence[int], work: WorkLimit
) -> dict[int, int]:
    """Those of `values` that some other value is ahead of whatever the answers, with that value."""
    policy = node.policy
    assert isinstance(policy, GreatestLoss)
    scores, found = node.prior[:, 0] + policy.log_losses, {}
    for value in values if work else ():
        # A rival that falls behind is dropped at once, which can only lose a proof.
        rivals = np.flatnonzero(np.arange(len(scores)) != value)
        wins_tie = policy.precedence[rivals] < policy.precedence[value]
        leads = scores[rivals] - scores[value] + np.where(wins_tie, TIE, -TIE)
        for weights in blocks:
            leads = lower_sum(leads, lead(weights[rivals], weights[value]).min(axis=1))
            rivals, leads = rivals[leads > 0], leads[leads > 0]
            if not len(rivals):
                break
        if (leads > 0).any():
            found[value] = int(rivals[np.where(leads > 0, leads, np.nan).argsort()[0]])
    return found


def _confused(
    names: Sequence[str], confusion: Mapping[int, Floats], firsts: Sequence[int]
) -> tuple[Confusion, ...]:
    cases = sum(confusion.values(), np.zeros(len(names)))
    mistakes: dict[tuple[int, int], float] = {}
    for decision, truly in confusion.items():
        for value in np.argsort(-truly)[: _MOST_PAIRS + 1].tolist():
            if firsts[value] != firsts[decision]:
                back = confusion[value][decision] if value in confusion else 0.0
                mistakes[min(value, decision), max(value, decision)] = truly[value] + back
    pairs = (
        Confusion((names[a], names[b]), float(mistakes[a, b] / (cases[a] + cases[b])))
        for a, b in sorted(mistakes, key=lambda pair: (-mistakes[pair], pair))[:_MOST_PAIRS]
    )
    return tuple(pair for pair in pairs if pair.share >= _RARE)
