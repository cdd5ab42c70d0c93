"""A batch of cases decided again with one uncertain number at an end of its interval."""

import re
from dataclasses import replace

import numpy as np

from oddsmith.checking.graph import Graph
from oddsmith.checking.importance.sample import Sample
from oddsmith.checking.search.search_space import CONTRADICTION
from oddsmith.checking.search.work_limit import CALL, WorkLimit, kernel_costs
from oddsmith.inference.decisions import policy_of
from oddsmith.inference.kernel import Beliefs
from oddsmith.inference.network import Network
from oddsmith.inference.rule_tables import compile_rule
from oddsmith.inference.uncertainty.numbers import UncertainNumber
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.numeric.arrays import Floats, Indices
from oddsmith.numeric.log_odds import log_sum

_NEARLY = 1e-12


def ends_of(number: UncertainNumber) -> list[float]:
    ends = [end for end in (number.estimate.low, number.estimate.high) if end != number.estimate]
    # A prior is never 0 or 1.
    return ends if number.table else [min(max(end, _NEARLY), 1 - _NEARLY) for end in ends]


def name_of(kb: KnowledgeBase, number: UncertainNumber) -> str:
    if not number.table:
        return f"the prior of {number.hypothesis}"
    target = f" for {number.hypothesis}" * (len(kb.hypotheses) > 1)
    of = "in the rule on" if " " in number.label else "of"
    # In capitals, as a page's font makes ls and ln look like Is and In.
    label = re.sub(r"^l[snr]\b", lambda key: key[0].upper(), number.label)
    return f"{label} {of} {number.table.rule.wording}{target}"


def network_at(network: Network, number: UncertainNumber, end: float, work: WorkLimit) -> Network:
    work.spend(15 * CALL * len(network.tables) + kernel_costs(network)[1] * 100)
    with np.errstate(invalid="ignore"):
        return Network(number.set_to(network.kb, end))


class EndpointCases:
    def __init__(self, graph: Graph, sample: Sample) -> None:
        self.network, self.sample = graph.network, sample
        self.found = Beliefs(graph.network, sample.columns, len(sample))
        self.decisions = {goal: self.found.decision(goal) for goal in graph.kb.goals}
        self._costs = kernel_costs(graph.network)
        self._sums: dict[str, Floats] = {
            goal: belief
            for goal, belief in self.found.beliefs.items()
            if goal in graph.kb.goals and not graph.users[goal] and not graph.risky
        }
        """The goals for which one rule's weight can be swapped without running the network."""

    def at(self, number: UncertainNumber, end: float, work: WorkLimit) -> dict[str, Floats]:
        """The beliefs in the goals that the number may bear on. A contradiction is NaN."""
        goal, size = number.hypothesis, len(self.sample)
        if (table := number.table) and goal in self._sums:
            node = self.network.nodes[goal]
            rule = replace(table.rule, weights=table.rule.weights.with_number(number.estimate, end))
            with np.errstate(invalid="ignore"):
                moved = compile_rule(self.network.kb, table.number, rule)
            group = next(group for group in node.groups if table in group)
            if all(np.isfinite(own.weights).all() for own in (moved, *group)):
                work.spend(30 * CALL + 10 * size * len(node.prior) * len(group))
                swapped = tuple(moved if own is table else own for own in group)
                old, new = (self.found.total_weight(node, [own]) for own in (group, swapped))
                belief = self._sums[goal] + new - old
                return {goal: belief - log_sum(belief) if len(belief) > 1 else belief}
        work.spend(self._costs[0] + self._costs[1] * size)
        varied = network_at(self.network, number, end, work)
        found = Beliefs(varied, self.sample.columns, size)
        sound = ~found.contradicted
        return {goal: np.where(sound, found.beliefs[goal], np.nan) for goal in varied.kb.goals}

    def decided(self, number: UncertainNumber, end: float, goal: str, belief: Floats) -> Indices:
        policy = self.network.nodes[goal].policy
        if number.hypothesis == goal and not number.table:
            # A tie goes to the decision that the prior gives.
            policy = policy_of(replace(self.network.kb.hypotheses[goal], prior=end))
        return np.where(np.isnan(belief[0]), CONTRADICTION, policy.decide(belief))
