"""A batch of cases decided again with one answer taken away.

Only the part of the network that the answer lies in is worked out again, and only in the cases
that lie near enough to a boundary for that part to matter.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from oddsmith.checking.graph import Graph, Part
from oddsmith.checking.importance.sample import Sample
from oddsmith.checking.search.case_codes import batches
from oddsmith.checking.search.work_limit import CALL, WorkLimit, kernel_costs
from oddsmith.inference.columns import Column
from oddsmith.inference.decisions import Cuts
from oddsmith.inference.kernel import CHUNK, Beliefs
from oddsmith.inference.losses import expected_loss, miss_losses
from oddsmith.inference.network import Group, HypothesisNode
from oddsmith.numeric.arrays import Flags, Floats, Indices
from oddsmith.numeric.log_odds import TIE

_CERTAIN = 1e5
"""Stands for an infinite log weight, which could not be subtracted from a sum again."""


class Subnetwork:
    """One of a network's independent parts, compiled to run alone."""

    def __init__(self, graph: Graph, part: Part) -> None:
        self.network, self.groups = graph.cut_down(part.names), part.groups
        self.inner_goals = [name for name in part.names if name in graph.kb.goals]
        self.swings = {goal: _swing(own, len(part.names)) for goal, own in part.groups.items()}
        self.leaves_weight = len(part.names) > 1 or not self.network.kb.evidence
        """Its rules may still have weight once an answer is gone."""
        self.pass_cost, self.case_cost = kernel_costs(self.network)
        for table in (t for groups in part.groups.values() for group in groups for t in group):
            self.pass_cost += 4 * CALL
            self.case_cost += 8 + 2 * len(table.weights)


def _swing(groups: Sequence[Group], names: int) -> float:
    """The most by which taking one answer away can narrow a decision's margin."""
    tables = [table.weights.clip(-_CERTAIN, _CERTAIN) for group in groups for table in group]
    if len(tables[0]) == 1:
        return float(sum(map(np.ptp, tables)))
    return float(min(names, 2) * sum(np.ptp(weights, axis=0).max() for weights in tables))


@dataclass(frozen=True)
class Trial:
    """Some cases, each without one answer. `owners` says which of the names tried that is."""

    cases: Indices
    owners: Indices
    beliefs: dict[str, Floats]
    """Of the goals that the answers reach. They need not be normalised."""
    sound: Flags


class Ablation:
    """`sample` must hold no contradiction."""

    def __init__(self, graph: Graph, parts: Sequence[Subnetwork], sample: Sample) -> None:
        self.graph, self.weights, self.columns = graph, sample.weights, dict(sample.columns)
        found = Beliefs(graph.network, self.columns, len(sample))
        self.nodes = {goal: graph.network.nodes[goal] for goal in graph.kb.goals}
        self.probabilities = {goal: found.distribution(goal) for goal in self.nodes}
        self._losses = {g: _losses(self.nodes[g], p) for g, p in self.probabilities.items()}
        self.decisions = {goal: found.decision(goal) for goal in self.nodes}
        self.sums = {goal: found.beliefs[goal] for goal in self.nodes}
        for goal in {goal for part in parts for goal in part.groups}:
            if not np.isfinite(self.sums[goal]).all():
                own = (self._weights(found, goal, p) for p in parts if goal in p.groups)
                self.sums[goal] = sum(own, self.nodes[goal].prior)
        self._margins = {goal: _margins(self.nodes[goal], self.sums[goal]) for goal in self.nodes}
        self._rescuers = graph.rescuers()

    def loss(self, goal: str, decisions: Indices, cases: Indices | None = None) -> Floats:
        """What each case expects to lose by `decisions`, by its belief with every answer."""
        cases = np.arange(len(self.weights)) if cases is None else cases
        return self.weights[cases] * self._losses[goal][decisions, cases]

    def answered(self, name: str) -> Flags:
        return np.broadcast_to(~np.isnan(self.columns[name].dense()), len(self.weights))

    def trials(self, part: Subnetwork, work: WorkLimit) -> Iterator[tuple[list[str], Trial]]:
        """Each question of `part`, in every case in which it might change a decision."""
        near = np.full(len(self.weights), bool(part.inner_goals))
        for goal, swing in part.swings.items():
            near |= self._margins[goal] <= swing + 4 * TIE
        names = [name for name in part.network.kb.questions if name in self.columns]
        cases = {name: np.flatnonzero(near & self.answered(name)) for name in names}
        counts = {name: len(own) for name, own in cases.items()}
        for batch in batches(counts, min(CHUNK, 50_000_000 // part.case_cost)):
            yield batch, self.trial(part, {name: cases[name] for name in batch}, work)

    def trial(self, part: Subnetwork, taken: dict[str, Indices], work: WorkLimit) -> Trial:
        """`taken` has the cases in which to take each answer away."""
        cases = np.concatenate(list(taken.values()))
        owners = np.arange(len(taken)).repeat([len(own) for own in taken.values()])
        work.spend(2 * (part.pass_cost + part.case_cost * len(cases)))
        # Without an answer that removes a contradiction, one can arise anywhere in the network.
        whole = self.graph.network if self._rescuers.intersection(taken) else part.network
        columns = {n: self.columns[n].take(cases) for n in whole.kb.questions if n in self.columns}
        blanked: dict[str, Column] = {
            name: columns[name].blanked(owners == owner) for owner, name in enumerate(taken)
        }
        before, after = (Beliefs(whole, own, len(cases)) for own in (columns, columns | blanked))
        beliefs = {goal: after.beliefs[goal] for goal in part.inner_goals}
        for goal in part.groups:
            beliefs[goal] = self.sums[goal].take(cases, axis=1)
            beliefs[goal] -= self._weights(before, goal, part)
            if part.leaves_weight:
                beliefs[goal] += self._weights(after, goal, part)
        return Trial(cases, owners, beliefs, ~after.contradicted)

    def drop(self, name: str, trial: Trial) -> None:
        """Takes an answer away for good. `trial` has every case without it."""
        self.columns.pop(name)
        self.sums |= trial.beliefs

    def _weights(self, found: Beliefs, goal: str, part: Subnetwork) -> Floats:
        weights = found.total_weight(self.nodes[goal], part.groups[goal])
        return weights if part.swings[goal] < _CERTAIN / 2 else weights.clip(-_CERTAIN, _CERTAIN)


def _losses(node: HypothesisNode, chances: Floats) -> Floats:
    """The expected loss of every decision, shaped (decisions, cases)."""
    goal, cases = node.hypothesis, chances.shape[1]
    if goal.exclusive:
        at_risk = miss_losses(goal).T * chances
        return np.asarray(at_risk.sum(axis=0) - at_risk)
    decisions = range(len(goal.decisions))
    return np.array([expected_loss(goal, chances, np.full(cases, made)) for made in decisions])


def _margins(node: HypothesisNode, belief: Floats) -> Floats:
    """How far each case is from another decision."""
    if isinstance(node.policy, Cuts):
        return np.asarray(np.abs(belief - node.policy.cuts[:, None]).min(axis=0))
    second, first = np.partition(belief + node.policy.log_losses[:, None], -2, axis=0)[-2:]
    return np.asarray(first - second)
