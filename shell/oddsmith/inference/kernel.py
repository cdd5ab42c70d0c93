"""The one routine that turns answers into beliefs, for one case or a million."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache, reduce

import numpy as np

from oddsmith.inference.columns import UNANSWERED, Column
from oddsmith.inference.decisions import Cuts
from oddsmith.inference.network import Group, HypothesisNode, Network
from oddsmith.inference.range_tests import (
    Interval,
    Subscore,
    in_log_odds,
    range_strength,
    surely_inside,
    total_range,
)
from oddsmith.inference.rule_tables import RuleTable
from oddsmith.model.conditions import (
    And,
    BeliefTest,
    Condition,
    DecisionTest,
    Leaf,
    Name,
    Not,
    OneOf,
    Or,
    Within,
    names_in,
)
from oddsmith.model.questions import Question
from oddsmith.numeric.arrays import ALWAYS, Flags, Floats, Indices
from oddsmith.numeric.log_odds import (
    belief_of_strength,
    lead,
    log,
    log_sum,
    logistic,
    logit,
    strength_of_belief,
)

CHUNK = 32_768
"""A batch of about this many cases keeps the kernel's arrays in the processor's cache."""

_UNKNOWN = Column(np.zeros(1))


class Beliefs:
    """Every hypothesis's belief in each of `size` cases.

    `columns` holds readings (see `network`); a question without one is unknown throughout.
    Beliefs and decisions mean nothing in the cases that `contradicted` marks.
    """

    def __init__(self, network: Network, columns: Mapping[str, Column], size: int = 1) -> None:
        self.network = network
        self.size = size
        self.columns = columns
        self.readings: dict[str, Column] = dict(columns)
        """The answers that count: those set aside are unknown here."""
        self.set_aside: dict[str, Flags] = {}
        """For each answered question with a context, the cases in which that is false."""
        self.beliefs: dict[str, Floats] = {}
        """Shaped as `HypothesisNode` describes."""
        self.contradictions: dict[str, Flags] = {}
        """For each hypothesis that has any, the cases that rule out all of its values."""
        self.totals: dict[str, Interval] = {}
        """The least and the greatest that each total can be; NaN where it is set aside."""
        for name in network.order:
            if name in columns and (context := network.kb.questions[name].when):
                self._apply_context(name, context)
            if total := network.kb.totals.get(name):
                self.totals[name] = self._total(total)
            if name in network.nodes:
                self.beliefs[name] = self._belief(network.nodes[name])

    @property
    def contradicted(self) -> Flags:
        return reduce(np.logical_or, self.contradictions.values(), np.zeros(self.size, dtype=bool))

    def probability(self, name: str) -> Floats:
        """Shaped (cases,) for a yes/no hypothesis and (values, cases) for an exclusive one."""
        belief = self.beliefs[name]
        return np.exp(belief) if len(belief) > 1 else logistic(belief[0])

    def distribution(self, name: str) -> Floats:
        """The probability of each value, yes and no included, shaped (values, cases)."""
        belief = self.beliefs[name]
        return np.exp(belief) if len(belief) > 1 else logistic(np.vstack([belief, -belief]))

    def margins(self, name: str, decisions: Indices) -> Floats:
        """By how much the belief clears each requirement of `decisions`: (requirements, cases)."""
        belief, policy = self.beliefs[name], self.network.nodes[name].policy
        if isinstance(policy, Cuts):
            return policy.margins(decisions, belief[0], belief[0])
        return policy.margins(decisions, lead(belief[decisions, np.arange(self.size)], belief))

    def decision(self, name: str) -> Indices:
        """Each case's decision, as an index into the hypothesis's `decisions`."""
        return self.network.nodes[name].policy.decide(self.beliefs[name])

    def strength(self, condition: Condition) -> Column:
        if isinstance(condition, Not):
            return self.strength(condition.part).map(np.negative)
        if isinstance(condition, And | Or):
            join = np.minimum if isinstance(condition, And) else np.maximum
            return reduce(lambda a, b: a.combine(b, join), map(self.strength, condition.parts))
        if isinstance(condition, Within) and condition.name in self.totals:
            return Column(range_strength(condition, *self.totals[condition.name]))
        if condition.name not in self.network.nodes:
            if (readings := self.readings.get(condition.name)) is None:
                return _UNKNOWN
            return readings.map(lambda levels: evidence_strength(self.network, condition, levels))
        if isinstance(condition, DecisionTest):
            inside = self.network.decisions_inside(condition)
            return Column(np.where(inside[self.decision(condition.name)], np.inf, -np.inf))
        now = log_odds_of(self.network, condition, self.beliefs[condition.name])
        if isinstance(condition, BeliefTest):
            return Column(range_strength(in_log_odds(condition.within), now, now))
        before = log_odds_of(
            self.network, condition, self.prior(self.network.nodes[condition.name])
        )
        return Column(strength_of_belief(now, before))

    def prior(self, node: HypothesisNode) -> Floats:
        """Shaped like a belief. A subclass may give each case its own."""
        return node.prior

    def row_readings(self, table: RuleTable) -> Column:
        """The readings that pick a table's rows. A total's range must lie in one row."""
        assert table.rows_of
        if table.rows_of.points:
            low, high = self.totals[table.rows_of.name]
            return Column(np.where(table.rows(low) == table.rows(high), low, np.nan))
        return self.readings.get(table.rows_of.name, UNANSWERED)

    def weights(self, table: RuleTable) -> Column:
        """A rule's effective log weights, before its group has its say. Shaped like a belief."""
        if table.rows_of:
            return self.row_readings(table).map(table.at_readings)
        return self.strength(table.rule.condition).map(table.at_strengths)

    def total_weight(
        self, node: HypothesisNode, groups: Iterable[Group], start: Floats | float = 0.0
    ) -> Floats:
        """`start` plus the log weights of some of a node's groups. Certainty both ways is NaN."""
        total = np.full((len(node.prior), self.size), start)
        with np.errstate(invalid="ignore"):
            for group in groups:
                weights = group_weight([self.weights(table).dense() for table in group])
                # A rule that is unknown in every case is not worth spreading over them all.
                if weights.shape[1] == self.size or weights.any():
                    total += weights
        return total

    def straddles(self, total: str) -> Flags:
        """The cases in which a total's range has an edge of some test or table inside it."""
        low, high = self.totals[total]
        starts = [band.next_start for band in self.network.edges[total]]
        return np.asarray(
            np.searchsorted(starts, low, "right") != np.searchsorted(starts, high, "right")
        )

    def hold(self, name: str, values: Indices) -> None:
        """Make a hypothesis certain to have these values, where they are not negative.

        The conditions that use it then follow suit. No other belief is worked out again.
        """
        belief = self.beliefs[name]
        is_true = values == np.arange(len(belief))[:, None]
        certain = log(is_true * 1.0) if len(belief) > 1 else logit(is_true)
        self.beliefs[name] = np.where(values >= 0, certain, belief)

    def take(self, cases: Indices) -> "Beliefs":
        columns = {name: column.take(cases) for name, column in self.readings.items()}
        return Beliefs(self.network, columns, len(cases))

    def answered(self, name: str) -> Flags:
        """The cases in which an answer replaces a hypothesis's rules."""
        return np.abs(self.readings.get(name, UNANSWERED).dense()) > 0

    def _apply_context(self, name: str, context: Condition) -> None:
        false = np.broadcast_to(self.strength(context).dense() < 0, self.size)
        self.set_aside[name] = false & ~np.isnan(self.readings[name].dense())
        self.readings[name] = self.readings[name].blanked(false)

    def truth(self, item: Condition) -> tuple[Flags, Flags]:
        """The cases in which it is surely true, and those in which it is surely false."""
        strength = self.strength(item).dense()
        return np.isposinf(strength), np.isneginf(strength)

    def _total(self, total: Question) -> Interval:
        given = self.readings.get(total.name, UNANSWERED).dense()
        counts = self.strength(total.when).dense() >= 0 if total.when else ALWAYS
        return total_ends(self.network, total.name, self.truth, given, counts)

    def _summed(self, node: HypothesisNode, prior: Floats) -> Floats:
        if not node.matrix:
            return self.total_weight(node, node.groups, start=prior)
        strengths = [self.strength(table.rule.condition).dense() for table in node.matrix.tables]
        sure = node.matrix.split(strengths, strengths)
        return self.total_weight(node, ((table,) for table in sure.rest), start=prior + sure.known)

    def _belief(self, node: HypothesisNode) -> Floats:
        name, prior = node.hypothesis.name, self.prior(node)
        belief = self._summed(node, prior)
        # Certainty both ways is inf - inf; the NaN marks the contradiction that is handled below.
        with np.errstate(invalid="ignore"):
            if node.hypothesis.exclusive:
                belief -= log_sum(belief)
        if name in self.readings:
            stated = belief_of_strength(self.readings[name].dense(), prior[0])
            belief = np.where(self.answered(name), stated, belief)
        if (contradicted := np.isnan(belief[0])).any():
            self.contradictions[name] = contradicted
            belief = np.where(contradicted, prior, belief)
        return belief


def group_weight(log_weights: Sequence[Floats]) -> Floats:
    """What a group adds to a belief, given the log weights of its rules."""
    return log_weights[0] if len(log_weights) == 1 else np.asarray(np.add(*strongest(log_weights)))


def strongest(log_ratios: Iterable[Floats]) -> tuple[Floats, Floats]:
    """What counts of a group: its greatest log ratio for, and its greatest against."""
    in_favour = against = np.zeros((1, 1))
    for log_ratio in log_ratios:
        in_favour, against = np.maximum(in_favour, log_ratio), np.minimum(against, log_ratio)
    return in_favour, against


def evidence_strength(network: Network, leaf: Leaf, readings: Floats) -> Floats:
    """The strength of a condition on one piece of evidence, for each of its readings."""
    if isinstance(leaf, Name):
        known = readings
    elif isinstance(leaf, Within):
        known = np.where(surely_inside(leaf, readings, readings), np.inf, -np.inf)
    else:
        assert isinstance(leaf, OneOf)
        known = np.where(np.isin(readings, network.value_indices(leaf)), np.inf, -np.inf)
    return np.where(np.isnan(readings), 0.0, known)


def strength_at(network: Network, condition: Condition, readings: Mapping[str, Floats]) -> Floats:
    """As if no context could set an answer aside, and any total were given outright."""
    if isinstance(condition, Not):
        return -strength_at(network, condition.part, readings)
    if isinstance(condition, And | Or):
        parts = (strength_at(network, part, readings) for part in condition.parts)
        return reduce(np.minimum if isinstance(condition, And) else np.maximum, parts)
    return evidence_strength(network, condition, readings[condition.name])


def total_ends(
    network: Network,
    name: str,
    truth: Callable[[Condition], tuple[Flags, Flags]],
    given: Floats,
    counts: Flags,
) -> Interval:
    """A total that is `given` replaces the range of its items. Where it no longer `counts`, NaN."""
    low, high = (
        np.where(counts, np.where(np.isnan(given), end, given), np.nan)
        for end in total_range(subscores(network)[name], truth, network.edges[name])
    )
    return low, high


@lru_cache(maxsize=4)
def subscores(network: Network) -> dict[str, list[Subscore]]:
    """The parts of each total, in the file's order."""
    found: dict[str, list[Subscore]] = {}
    for total in network.kb.totals.values():
        parts: dict[str | int, list[tuple[Condition, float]]] = {}
        for place, (item, points) in enumerate(total.points):
            name, *others = names_in(item)
            stands_alone = others or name in network.kb.totals
            parts.setdefault(place if stands_alone else name, []).append((item, points))
        found[total.name] = [_subscore(network, items) for items in parts.values()]
    return found


def _subscore(network: Network, items: list[tuple[Condition, float]]) -> Subscore:
    sums = np.array([0, items[0][1]])
    if len(items) > 1:
        (name,) = names_in(items[0][0])
        known = {name: network.sure_readings[name][:-1]}
        sums = np.sum([p * (strength_at(network, item, known) > 0) for item, p in items], axis=0)
    return Subscore(tuple(items), float(sums.min()), float(sums.max()))


def log_odds_of(network: Network, leaf: Leaf, belief: Floats) -> Floats:
    """The log odds of a condition on one hypothesis, in each case of `belief`."""
    if not isinstance(leaf, OneOf | BeliefTest):
        return np.asarray(belief[0])
    inside = network.value_indices(leaf)
    if len(belief) == 1:
        return np.asarray(belief[0] if inside == [0] else -belief[0])
    return log_sum(belief[inside]) - log_sum(np.delete(belief, inside, axis=0))
