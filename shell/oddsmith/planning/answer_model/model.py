"""How likely each answer is. This steers the interview, and no belief.

Hypotheses are drawn from their current beliefs, from the goals down. A rule's weight P1 / P0 is
P(answer | value) / P(answer), so an answer's chance is its base rate times the weights of the
values drawn. For independent findings with coherent weights that is the naive Bayes model, exactly.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from oddsmith.inference.kernel import Beliefs
from oddsmith.inference.network import Network
from oddsmith.numeric.arrays import Floats, Indices
from oddsmith.planning.answer_model.answer_weights import WeightsByName
from oddsmith.planning.answer_model.naive_bayes import NaiveBayes

_MOST_SCENARIOS_LISTED = 64
_MOST_SCENARIOS_LISTED_FOR_LOSSES = 1024
_SAMPLED_SCENARIOS = 128


@dataclass(frozen=True)
class Scenarios:
    """Ways that the hypotheses may be, each array shaped (states, scenarios)."""

    values: dict[str, Indices]
    weights: Floats


class AnswerModel:
    """`for_losses` is for deciding when to stop, where the chance of a rare answer matters more.

    It lists more scenarios, and does not take a finding with a one-sided rule to be all but absent.
    """

    def __init__(self, network: Network, for_losses: bool = False) -> None:
        self.network = network
        self._for_losses = for_losses
        self._links = WeightsByName(network)
        self._places = {name: place for place, name in enumerate(network.order)}
        self._uniforms: dict[int, Floats] = {}
        self._flat_models: dict[str, NaiveBayes] = {}

    def listed(self, beliefs: Beliefs) -> Scenarios:
        """Every scenario with its chance, or a sample of them if they are many."""
        sizes = {name: len(h.values) for name, h in self.network.kb.hypotheses.items()}
        count = math.prod(sizes.values())
        most = _MOST_SCENARIOS_LISTED_FOR_LOSSES if self._for_losses else _MOST_SCENARIOS_LISTED
        if count > most:
            return self.sampled(beliefs, _SAMPLED_SCENARIOS)
        grid = np.indices(tuple(sizes.values())).reshape(len(sizes), 1, count)
        scenarios = Scenarios(dict(zip(sizes, grid, strict=True)), np.ones((beliefs.size, count)))
        for name, values in scenarios.values.items():
            chances = self._tilted(name, beliefs.distribution(name), scenarios)
            scenarios.weights[:] *= np.take_along_axis(chances, values[None], axis=0)[0]
        return scenarios

    def sampled(self, beliefs: Beliefs, count: int) -> Scenarios:
        scenarios = Scenarios({}, np.full((beliefs.size, count), 1 / count))
        for name in reversed(self.network.order):
            if name in self.network.nodes:
                chances = self._tilted(name, beliefs.distribution(name), scenarios)
                scenarios.values[name] = self._drawn(name, chances)
        return scenarios

    def importance_sample(self, beliefs: Beliefs, count: int) -> Scenarios:
        """A sample for one state, in which rare scenarios turn up more often and weigh less."""
        scenarios = self.listed(beliefs)
        (weights,) = scenarios.weights
        shares = np.cbrt(weights) / np.cbrt(weights).sum()
        drawn = np.searchsorted(shares.cumsum(), (np.arange(count) + 0.5) / count)
        kept = weights[drawn] / shares[drawn]
        values = {name: own[:, drawn] for name, own in scenarios.values.items()}
        return Scenarios(values, kept[None] / kept.sum())

    def chances(self, name: str, scenarios: Scenarios) -> Floats:
        """The chance of each sure answer, shaped (answers, states, scenarios)."""
        if name in scenarios.values:
            truth = np.arange(2)[:, None, None] == scenarios.values[name]
            return np.broadcast_to(truth.astype(float), (2, *scenarios.weights.shape))
        return self._tilted(name, self._base_rates[name][:, None], scenarios)

    def answers(self, name: str, scenarios: Scenarios) -> Indices:
        """A sure answer for each of the sampled scenarios, shaped (states, scenarios)."""
        return self._drawn(name, self.chances(name, scenarios))

    @cached_property
    def swings(self) -> Floats:
        """For each question, a rough size of its rules' weights."""
        questions = self.network.kb.questions
        return np.array([sum(k.swing for k in self._links.of[name]) for name in questions])

    @cached_property
    def item_swings(self) -> Floats:
        """`swings` for the items of totals, and 0 for all other questions."""
        return self.swings * [name in self._links.items for name in self.network.kb.questions]

    @cached_property
    def naive_goals(self) -> set[str]:
        """Those whose every rule tests one plain question, in no group and with sound weights."""
        kb = self.network.kb

        def is_plain(name: str) -> bool:
            plain = name in kb.evidence and name not in kb.totals and not kb.evidence[name].when
            return plain and all(k.parts == 1 and not k.is_one_sided for k in self._links.of[name])

        return {
            goal
            for goal in kb.goals
            if all(map(is_plain, kb.inputs[goal]))
            and all(len(group) == 1 for group in self.network.nodes[goal].groups)
        }

    def naive_bayes(self, goal: str, belief_in: Callable[[str], Floats]) -> NaiveBayes:
        """Each question's likelihoods under `goal`, passed down the hypotheses between them."""
        if goal in self._flat_models:
            return self._flat_models[goal]
        kb, given = self.network.kb, dict[str, Floats]()
        upstream = kb.upstream(goal) - {goal}
        for name in (name for name in reversed(self.network.order) if name in upstream):
            weights: dict[str, Floats] = {}
            alone: set[str] = set()
            for link in sorted(self._links.of[name], key=lambda link: link.parts):
                if link.hypothesis == goal or link.hypothesis in given:
                    own, so_far = link.log_weights / link.parts, weights.get(link.hypothesis, 0.0)
                    if link.parts == 1:
                        alone.add(link.hypothesis)
                    else:
                        own = _aligned(own, so_far)
                    weights[link.hypothesis] = so_far + own
            if weights and name not in kb.totals:
                base = belief_in(name) if name in kb.hypotheses else self._base_rates[name]
                given[name] = _given(goal, np.log(base.clip(min=1e-300)), weights, alone, given)
        tables = {place: given[name] for place, name in enumerate(kb.questions) if name in given}
        model = NaiveBayes(tables, len(kb.hypotheses[goal].values))
        if not any(name in given for name in kb.hypotheses):
            self._flat_models[goal] = model
        return model

    @cached_property
    def _base_rates(self) -> dict[str, Floats]:
        return self._links.base_rates(self._for_losses)

    def _tilted(self, name: str, base: Floats, scenarios: Scenarios) -> Floats:
        """`base`, shaped (outcomes, states), times the weights of each scenario's values."""
        logs = np.log(base.clip(min=1e-300))[:, :, None]
        for link in self._links.of[name]:
            weights = link.log_weights.T / link.parts
            logs = logs + weights.take(scenarios.values[link.hypothesis], axis=1)
        chances = np.exp(logs - logs.max(axis=0))
        return np.broadcast_to(chances / chances.sum(axis=0), (len(base), *scenarios.weights.shape))

    def _drawn(self, name: str, chances: Floats) -> Indices:
        """Every state draws on the same evenly spread numbers, so a choice never varies."""
        count = chances.shape[-1]
        if count not in self._uniforms:
            spread = np.tile((np.arange(count) + 0.5) / count, (len(self._places), 1))
            self._uniforms[count] = np.random.default_rng(0).permuted(spread, axis=1)
        uniforms = self._uniforms[count][self._places[name]]
        return np.asarray((chances[:-1].cumsum(axis=0) < uniforms).sum(axis=0))


def _given(
    goal: str, base: Floats, weights: dict[str, Floats], alone: set[str], given: dict[str, Floats]
) -> Floats:
    """P(answer | the goal's value), from log base rates and log weights under each hypothesis.

    `alone` has the hypotheses on which the answer bears without a partner.
    """
    logs = base
    for hypothesis, own in weights.items():
        chances = _normalised(base + own)
        chances = chances if hypothesis == goal else given[hypothesis] @ chances
        if len(weights) == 1:
            return chances
        share = np.log(chances.clip(min=1e-300)) - base
        logs = logs + (share if hypothesis in alone else _aligned(share, logs - base))
    return _normalised(logs)


def _aligned(weights: Floats, others: Floats | float) -> Floats:
    """Log weights, shaped (values, answers), turned round if they would cancel `others`.

    In "a and not b, or b and not a" a finding speaks for or against, as its partner decides. Its
    two shares would add up to nothing, and it would never be looked at.
    """
    contrasts = weights - weights.mean(axis=0)
    contrasts -= contrasts.mean(axis=1, keepdims=True)
    return -weights if (contrasts * others).sum() < 0 else weights


def _normalised(logs: Floats) -> Floats:
    chances = np.exp(logs - logs.max(axis=1, keepdims=True))
    return np.asarray(chances / chances.sum(axis=1, keepdims=True))
