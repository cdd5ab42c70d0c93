"""The one routine that bounds what the open questions could still do to each belief.

Intervals are carried up the network in the kernel's order. A name that is used twice is free to
take a different answer in each use, so the bounds are always sound, and exact for a tree.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import reduce
from itertools import chain, pairwise

import numpy as np

from oddsmith.inference.columns import UNANSWERED, Column
from oddsmith.inference.decisions import Cuts
from oddsmith.inference.kernel import (
    evidence_strength,
    log_odds_of,
    strongest,
    subscores,
    total_ends,
)
from oddsmith.inference.network import HypothesisNode, Network
from oddsmith.inference.range_tests import (
    Interval,
    in_log_odds,
    range_strength,
    surely_inside,
    surely_outside,
)
from oddsmith.inference.rule_matrix import SureRules
from oddsmith.inference.rule_tables import UNKNOWN_ROW, RuleTable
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
)
from oddsmith.model.questions import TOTAL_DECIMALS, Question
from oddsmith.numeric.arrays import ALWAYS, NEVER, Flags, Floats, Indices
from oddsmith.numeric.log_odds import (
    belief_of_strength,
    lead,
    log_sum,
    logistic,
    lower_sum,
    strength_of_belief,
)

# Past this many values, comparing every pair under every rule costs more than its tighter `low`
# and `high` are worth. `settled` does not depend on it.
_MOST_VALUES_PAIRED = 100


@dataclass(frozen=True, slots=True)
class Prospect:
    """What may become of one question, in each case."""

    reading: Floats
    """Its answer, or NaN if it has none or that is sure to be set aside."""
    free: Flags
    """It is open, and an answer could count."""
    droppable: Flags
    """It may end as unknown: it is open, or its context may turn out false."""


@dataclass(frozen=True, slots=True)
class TotalReach:
    """What may become of the range of a total. Both are NaN where it is sure to be set aside."""

    widest: Interval
    """The least that its lower end can become, and the greatest that its upper end can."""
    narrowest: Interval
    """The greatest lower end and the least upper end. No one case need reach both."""
    least_width: Floats
    """What is left in doubt for good, by the items that were answered as unknown or unsure."""

    def may_fit(self, low: float, high: float) -> Flags:
        """Whether a band with these ends is wide enough to hold the range."""
        return self.least_width <= high - low + 10.0**-TOTAL_DECIMALS


class Bounds:
    """The reach of every belief in each of `size` cases.

    `is_open` marks the cases in which a question is open. A question that it leaves out is open
    throughout if it has no column, and closed if it has one. A total is never open.
    """

    def __init__(
        self,
        network: Network,
        columns: Mapping[str, Column],
        is_open: Mapping[str, Flags] | None = None,
        size: int = 1,
    ) -> None:
        self.network = network
        self.size = size
        self.prospects: dict[str, Prospect] = {}
        self.log_odds: dict[str, Interval] = {}
        """For each yes/no hypothesis, the least and the greatest, each shaped (cases,)."""
        self.totals: dict[str, TotalReach] = {}
        self._sure_rules: dict[HypothesisNode, SureRules] = {}
        self._pair_leads: dict[str, Floats] = {}
        self._leaf_strengths: dict[Leaf, Interval] = {}
        for name in network.order:
            if question := network.kb.questions.get(name):
                unanswered = (is_open or {}).get(name, NEVER if name in columns else ALWAYS)
                unanswered = NEVER if question.points else unanswered
                reading = columns.get(name, UNANSWERED).dense()
                self.prospects[name] = self._prospect(question.when, reading, unanswered)
                if question.points:
                    self.totals[name] = self._total(question)
            if (node := network.nodes.get(name)) and not node.hypothesis.exclusive:
                self.log_odds[name] = self._yes_no(node)
            elif node and name in network.kb.used_names:
                # Worked out here, in order, so that a long chain does not recurse.
                self._leads(node)

    def settled(self, name: str, decisions: Indices) -> Flags:
        """Whether each case's decision, as the kernel gives it, is beyond the open questions."""
        node = self.network.nodes[name]
        if isinstance(node.policy, Cuts):
            low, high = (node.policy.decide(end[None]) for end in self.log_odds[name])
            return np.asarray((low == decisions) & (high == decisions))
        return node.policy.holds(decisions, self.leads_of(name, decisions))

    def margins(self, name: str, decisions: Indices) -> Floats:
        """The least that `Beliefs.margins` can become. All above 0 means settled."""
        policy = self.network.nodes[name].policy
        if isinstance(policy, Cuts):
            return policy.margins(decisions, *self.log_odds[name])
        return policy.margins(decisions, self.leads_of(name, decisions))

    def probability(self, name: str) -> Interval:
        """`low` and `high`, shaped as `Beliefs.probability` is."""
        if name in self.log_odds:
            low, high = self.log_odds[name]
            return logistic(low), logistic(high)
        node = self.network.nodes[name]
        if len(node.prior) > _MOST_VALUES_PAIRED:
            low, high = self._reach(node)
            return logistic(lead(low, _of_others(high))), logistic(-lead(_of_others(low), high))
        leads = self._leads(node)
        others = ~np.eye(len(leads), dtype=bool)[:, :, None]
        high = logistic(-log_sum(np.where(others, leads, -np.inf), axis=0))
        low = logistic(-log_sum(np.where(others, -leads, -np.inf), axis=1))
        return low, high

    def leads_of(self, name: str, values: Indices) -> Floats:
        """The least lead in log probability of each case's value over all: (values, cases)."""
        node = self.network.nodes[name]
        cases = np.arange(self.size)
        leads = np.broadcast_to(node.prior[values, 0] - node.prior, (len(node.prior), self.size))
        if sure := self.sure_rules(node):
            known = np.broadcast_to(sure.known, leads.shape)
            leads = lower_sum(leads + sure.open_leads(values), lead(known[values, cases], known))
        for table in sure.rest if sure else node.tables:
            options = (np.broadcast_to(o, leads.shape) for o in self.options(table))
            leads = lower_sum(
                leads, reduce(np.minimum, (lead(o[values, cases], o) for o in options))
            )
        return leads

    def sure_rules(self, node: HypothesisNode) -> SureRules | None:
        """Those of a large hypothesis's rules that can be bounded all at once."""
        if node.matrix and node not in self._sure_rules:
            ends = (self.strength(table.rule.condition) for table in node.matrix.tables)
            self._sure_rules[node] = node.matrix.split(*zip(*ends, strict=True))
        return self._sure_rules.get(node)

    def strength(self, condition: Condition) -> Interval:
        if isinstance(condition, Not):
            low, high = self.strength(condition.part)
            return -high, -low
        if isinstance(condition, And | Or):
            join = np.minimum if isinstance(condition, And) else np.maximum
            lows, highs = zip(*map(self.strength, condition.parts), strict=True)
            return reduce(join, lows), reduce(join, highs)
        if condition not in self._leaf_strengths:
            self._leaf_strengths[condition] = self._leaf_strength(condition)
        return self._leaf_strengths[condition]

    def options(self, table: RuleTable) -> Iterator[Floats]:
        """Log weights, shaped like beliefs, between which lies all that a rule can still give."""
        if not table.rows_of:
            low, high = self.strength(table.rule.condition)
            # Each side of a rule is monotonic, so its extremes lie at the ends or at the turn.
            yield from map(table.at_strengths, (low, high, np.minimum(np.maximum(low, 0), high)))
            return
        if table.rows_of.points:
            yield from self._total_options(table, table.rows_of.name)
            return
        prospect = self.prospects[table.rows_of.name]
        given = table.at_readings(prospect.reading)
        yield given
        yield np.where(prospect.droppable, 0.0, given)
        if prospect.free.any():
            rows = table.at_readings(self.network.sure_readings[table.rows_of.name])
            if len(rows) == 1:
                rows = np.array([[rows.min(), rows.max()]])
            for row in rows.T:
                yield np.where(prospect.free, row[:, None], given)

    def weights(self, table: RuleTable) -> Interval:
        """The least and the greatest of a rule's effective log weights, shaped like a belief."""
        options = list(self.options(table))
        return reduce(np.minimum, options), reduce(np.maximum, options)

    def _prospect(self, context: Condition | None, reading: Floats, is_open: Flags) -> Prospect:
        if context is None:
            return Prospect(reading, is_open, is_open)
        low, high = self.strength(context)
        counts = high >= 0
        return Prospect(np.where(counts, reading, np.nan), is_open & counts, is_open | (low < 0))

    def _total(self, total: Question) -> TotalReach:
        ends = {item: self.strength(item) for item, _ in total.points}
        given = self.prospects[total.name].reading
        counts = self.strength(total.when)[1] >= 0 if total.when else ALWAYS

        def reach(true_at: int, false_at: int) -> Interval:
            def truth(item: Condition) -> tuple[Flags, Flags]:
                return np.isposinf(ends[item][true_at]), np.isneginf(ends[item][false_at])

            return total_ends(self.network, total.name, truth, given, counts)

        least_width = np.zeros(1)
        for part in subscores(self.network)[total.name]:
            in_doubt = (np.isfinite(end) for item, _ in part.items for end in ends[item])
            stays = reduce(np.logical_and, in_doubt, np.isnan(given))
            least_width = least_width + stays * (part.most - part.least)
        # An item is sure to be true if its least strength is, and may be true if its greatest is.
        return TotalReach(widest=reach(0, 1), narrowest=reach(1, 0), least_width=least_width)

    def _total_options(self, table: RuleTable, name: str) -> Iterator[Floats]:
        reach = self.totals[name]
        low, high = map(table.rows, reach.widest)
        is_sure = (low == high) & ~self.prospects[name].droppable
        otherwise = table.weights.take(np.where(is_sure, low, UNKNOWN_ROW), axis=1)
        yield otherwise
        last, first = map(table.rows, reach.narrowest)
        edges = -np.inf, *(band.edge for band in table.bands), np.inf
        for row, ends in enumerate(pairwise(edges)):
            is_possible = (first <= row) & (row <= last) & reach.may_fit(*ends)
            yield np.where(is_possible, table.weights[:, row, None], otherwise)

    def _leaf_strength(self, leaf: Leaf) -> Interval:
        if isinstance(leaf, DecisionTest):
            possible, inside = self._decisions(leaf.name), self.network.decisions_inside(leaf)
            return _true_or_false(*(np.asarray(possible[m].any(axis=0)) for m in (inside, ~inside)))
        if isinstance(leaf, BeliefTest):
            test, ends = in_log_odds(leaf.within), self._log_odds_of(leaf)
            return _true_or_false(~surely_outside(test, *ends), ~surely_inside(test, *ends))
        if node := self.network.nodes.get(leaf.name):
            low, high = self._log_odds_of(leaf)
            prior = log_odds_of(self.network, leaf, node.prior)[0]
            return strength_of_belief(low, prior), strength_of_belief(high, prior)
        if isinstance(leaf, Within) and (reach := self.totals.get(leaf.name)):
            sure = range_strength(leaf, *reach.widest)
            sure = np.where(self.prospects[leaf.name].droppable, 0.0, sure)
            may_hold = surely_inside(leaf, *reach.narrowest) & reach.may_fit(leaf.low, leaf.high)
            return (
                np.where(surely_outside(leaf, *reach.narrowest), -np.inf, sure),
                np.where(may_hold, np.inf, sure),
            )
        return self._evidence_strength(leaf)

    def _decisions(self, name: str) -> Flags:
        """Those that may still be made, shaped (decisions, cases)."""
        node = self.network.nodes[name]
        if isinstance(node.policy, Cuts):
            low, high = (node.policy.decide(end[None]) for end in self.log_odds[name])
            decisions = np.arange(len(node.hypothesis.decisions))[:, None]
            return np.asarray((low <= decisions) & (decisions <= high))
        beaten = np.zeros((len(node.prior), self.size), dtype=bool)
        for rival, leads in enumerate(self._leads(node)):
            surely_behind = node.policy.margins(np.array([rival]), leads) > 0
            surely_behind[rival] = False
            beaten |= surely_behind
        return ~beaten

    def _evidence_strength(self, leaf: Leaf) -> Interval:
        prospect = self.prospects[leaf.name]
        if isinstance(leaf, Name) and prospect.free is prospect.droppable:
            # The commonest case, a yes/no question with no context, in the fewest steps.
            given = evidence_strength(self.network, leaf, prospect.reading)
            return np.where(prospect.free, -np.inf, given), np.where(prospect.free, np.inf, given)
        given = evidence_strength(self.network, leaf, prospect.reading)
        dropped = np.where(prospect.droppable, 0.0, given)
        possible = evidence_strength(self.network, leaf, self.network.sure_readings[leaf.name])
        return (
            np.where(prospect.free, possible.min(), np.minimum(given, dropped)),
            np.where(prospect.free, possible.max(), np.maximum(given, dropped)),
        )

    def _log_odds_of(self, leaf: Leaf) -> Interval:
        """The reach of the log odds of the values that a test of a hypothesis names."""
        node = self.network.nodes[leaf.name]
        named = self.network.value_indices(leaf) if isinstance(leaf, OneOf | BeliefTest) else [0]
        if not node.hypothesis.exclusive:
            low, high = self.log_odds[leaf.name]
            return (low, high) if named == [0] else (-high, -low)
        leads, inside = self._leads(node), np.isin(np.arange(len(node.prior)), named)
        return _least_log_odds(leads, inside), -_least_log_odds(leads, ~inside)

    def _yes_no(self, node: HypothesisNode) -> Interval:
        # The greatest sum is the least sum of the negated terms, negated.
        least = np.stack([node.prior, -node.prior]).repeat(self.size, axis=2)
        for group in node.groups:
            lows, highs = zip(*map(self.weights, group), strict=True)
            for side, ends in enumerate((lows, [-high for high in highs])):
                term = ends[0] if len(group) == 1 else lower_sum(*strongest(ends))
                least[side] = lower_sum(least[side], term)
        low, high = least[0, 0], -least[1, 0]
        if prospect := self.prospects.get(node.hypothesis.name):
            answered = np.abs(prospect.reading) > 0
            stated = belief_of_strength(prospect.reading, node.prior[0, 0])
            inferred = ~answered | prospect.droppable
            low = np.minimum(np.where(inferred, low, np.inf), np.where(answered, stated, np.inf))
            high = np.maximum(
                np.where(inferred, high, -np.inf), np.where(answered, stated, -np.inf)
            )
            low, high = np.where(prospect.free, -np.inf, low), np.where(prospect.free, np.inf, high)
        return low, high

    def _reach(self, node: HypothesisNode) -> Interval:
        """The least and the greatest log score of each value, taken alone."""
        low = high = node.prior.repeat(self.size, axis=1)
        sure = self.sure_rules(node)
        ends = map(self.weights, sure.rest if sure else node.tables)
        for least, most in chain([sure.reach()] if sure else [], ends):
            low, high = low + least, high + most
        return low, high

    def _leads(self, node: HypothesisNode) -> Floats:
        """The least lead of each value over each value, shaped (values, values, cases)."""
        name = node.hypothesis.name
        if name not in self._pair_leads:
            prior = node.prior.repeat(self.size, axis=1)
            if len(prior) > _MOST_VALUES_PAIRED:
                low, high = self._reach(node)
                leads = lead(low[:, None], high)
            else:
                leads = prior[:, None] - prior
                for table in node.tables:
                    options = (lead(option[:, None], option) for option in self.options(table))
                    leads = lower_sum(leads, reduce(np.minimum, options))
            self._pair_leads[name] = leads
        return self._pair_leads[name]


def _of_others(logs: Floats) -> Floats:
    """For each value, the `log_sum` of all the others."""
    nothing = np.full_like(logs[:1], -np.inf)
    before = np.logaddexp.accumulate(np.vstack([nothing, logs[:-1]]))
    after = np.logaddexp.accumulate(np.vstack([nothing, logs[:0:-1]]))[::-1]
    return np.asarray(np.logaddexp(before, after))


def _true_or_false(may_be_true: Flags, may_be_false: Flags) -> Interval:
    return np.where(may_be_false, -np.inf, np.inf), np.where(may_be_true, np.inf, -np.inf)


def _least_log_odds(leads: Floats, inside: Flags) -> Floats:
    """A lower bound on the log odds that the true value is one of those `inside`."""
    return log_sum(-log_sum(-leads[inside][:, ~inside], axis=1))
