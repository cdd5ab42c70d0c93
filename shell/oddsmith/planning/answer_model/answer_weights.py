"""The weight that each answer gives each hypothesis, and its base rate."""

import math
from dataclasses import dataclass

import numpy as np

from oddsmith.inference.kernel import evidence_strength
from oddsmith.inference.network import Network
from oddsmith.inference.rule_tables import RuleTable
from oddsmith.model.conditions import BeliefTest, DecisionTest, Leaf, Name, OneOf, signed_leaves
from oddsmith.model.weights.form import FALSE, TRUE
from oddsmith.numeric.arrays import Flags, Floats, Indices

# No answer is given up as impossible, so that the chances can always be normalised.
_MOST_LOG_WEIGHT = 30.0
_MOST_LOG_WEIGHT_OF_A_TOTAL = 5.0
_FITTING_ROUNDS = 40


@dataclass(frozen=True)
class AnswerWeights:
    hypothesis: str
    log_weights: Floats
    """Shaped (the hypothesis's values, the sure answers or values of the name that bears on it)."""
    parts: int
    """How many tests share the rule's condition, and so its weight."""
    rates: Floats | None = None
    """The chance of each answer, if the rule states its likelihoods."""

    @property
    def swing(self) -> float:
        """A rough size of the weights."""
        return float(np.ptp(self.log_weights, axis=0).mean() / self.parts)

    @property
    def is_one_sided(self) -> bool:
        """For some value, the answers all speak on one side, as with `ls` alone."""
        raised, lowered = ((sign * self.log_weights > 1e-9).any(axis=1) for sign in (1, -1))
        return bool((raised != lowered).any())


class WeightsByName:
    def __init__(self, network: Network) -> None:
        self.network = network
        self.of: dict[str, list[AnswerWeights]] = {name: [] for name in network.order}
        """For each name, the links that end at it."""
        for table in network.tables:
            tests = list(signed_leaves(table.rule.condition))
            for leaf, holds in tests:
                weights = table.by_value[:, self._rows(table, leaf, holds)]
                weights = weights.clip(-_MOST_LOG_WEIGHT, _MOST_LOG_WEIGHT)
                link = AnswerWeights(
                    table.rule.hypothesis, weights, len(tests), self._stated_rates(table)
                )
                self.of[leaf.name].append(link)
        self.items: set[str] = set()
        """The names that are items of a total."""
        for name in reversed(network.order):
            if name in network.kb.totals:
                self._link_items(name)

    def base_rates(self, for_losses: bool) -> dict[str, Floats]:
        """For each piece of evidence, numbers in proportion to the chances of its sure answers."""
        rates = {}
        for name, question in self.network.kb.evidence.items():
            own = [link for link in self.of[name] if link.parts == 1]
            if question.prior and name not in self.network.kb.repairs:
                rates[name] = np.array([question.prior, 1 - question.prior])
            elif own:
                link = max(own, key=lambda link: np.ptp(link.log_weights))
                rates[name] = (
                    self._rates_under(link, for_losses) if link.rates is None else link.rates
                )
            else:
                rates[name] = np.ones(len(self.network.sure_answers[name]))
        return rates

    def _rates_under(self, link: AnswerWeights, for_losses: bool) -> Floats:
        weights = np.exp(link.log_weights)
        if for_losses and link.is_one_sided:
            # No rate is coherent but 0. Each answer is taken to be as common as the others under
            # the value that it favours most.
            return np.asarray(1 / weights.max(axis=0))
        return _coherent_rates(
            weights, np.array(self.network.kb.hypotheses[link.hypothesis].priors)
        )

    def _rows(self, table: RuleTable, leaf: Leaf, holds: bool) -> Indices:
        """The table's row that each answer or value of the leaf's name pulls towards."""
        if table.rows_of:
            return table.rows(self.network.sure_readings[leaf.name][:-1])
        return np.where(self._truth(leaf) == holds, TRUE, FALSE)

    def _truth(self, leaf: Leaf) -> Flags:
        """Whether a test holds, for each sure answer or value of its name."""
        network = self.network
        if not (hypothesis := network.kb.hypotheses.get(leaf.name)):
            return evidence_strength(network, leaf, network.sure_readings[leaf.name][:-1]) > 0
        if isinstance(leaf, DecisionTest):
            inside = network.decisions_inside(leaf)
            return inside if hypothesis.exclusive else inside[[-1, 0]]
        named = network.value_indices(leaf) if isinstance(leaf, OneOf | BeliefTest) else [0]
        inside = np.isin(np.arange(len(hypothesis.values)), named)
        return ~inside if isinstance(leaf, BeliefTest) and leaf.within.low <= 0 else inside

    def _stated_rates(self, table: RuleTable) -> Floats | None:
        weights, condition = table.rule.weights, table.rule.condition
        if not (isinstance(condition, Name) and weights.weighs_every_value(table.link)):
            return None
        if (likelihoods := weights.likelihoods(table.link)) is None:
            return None
        rows = self._rows(table, condition, True)
        # Where several sure answers fall in one band, they share its chance.
        return np.asarray(
            (likelihoods @ table.link.hypothesis.priors)[rows] / np.bincount(rows)[rows]
        )

    def _link_items(self, total: str) -> None:
        """Give each item a share, by its points, of what separates a high total from a low one."""
        items = self.network.kb.totals[total].points
        spread = math.hypot(*(points for _, points in items)) or 1.0
        for link in self.of[total]:
            rise = link.log_weights[:, -1] - link.log_weights[:, 0]
            rise = rise.clip(-_MOST_LOG_WEIGHT_OF_A_TOTAL, _MOST_LOG_WEIGHT_OF_A_TOTAL)
            for item, points in items:
                tests = list(signed_leaves(item))
                for leaf, holds in tests:
                    weights = np.outer(rise * points / spread, (self._truth(leaf) == holds) - 0.5)
                    self.of[leaf.name].append(
                        AnswerWeights(link.hypothesis, weights, link.parts * len(tests))
                    )
                    self.items.add(leaf.name)


def _coherent_rates(weights: Floats, priors: Floats) -> Floats:
    """The most even base rates at which the answers' weights average out to 1 for every value."""
    rates: Floats = np.linalg.lstsq(weights, np.ones(len(weights)))[0].astype(np.float64)
    if rates.min() > 1e-9:
        return rates
    # That solution has a rate that is not positive; iterative scaling stays among those that are.
    rates = np.full(len(rates), 1 / len(rates))
    for _ in range(_FITTING_ROUNDS):
        rates = rates * ((priors / (weights @ rates)) @ weights)
    return rates
