"""Weighted cases: listed or drawn from the base's own model, or kept from a file."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from oddsmith.checking.graph import Graph
from oddsmith.checking.search.case_codes import CaseCodes
from oddsmith.inference.columns import Column
from oddsmith.inference.kernel import Beliefs
from oddsmith.inference.network import Network
from oddsmith.inference.rule_tables import RuleTable, implied_prior
from oddsmith.model.conditions import names_in
from oddsmith.model.weights.form import FALSE, TRUE
from oddsmith.numeric.arrays import Floats, Indices
from oddsmith.planning.answer_model.model import AnswerModel

_MOST_CASES = 20_000
_MOST_CELLS = 4_000_000
_MOST_SCENARIOS = 1_024
"""As many as the answer model lists exactly."""


@dataclass(frozen=True)
class Sample:
    columns: Mapping[str, Column]
    weights: Floats

    def __len__(self) -> int:
        return len(self.weights)

    def take(self, cases: Indices) -> "Sample":
        return Sample({n: c.take(cases) for n, c in self.columns.items()}, self.weights[cases])

    def resampled(self, count: int) -> "Sample":
        """Cases of equal weight, spread evenly over these."""
        marks = (np.arange(count) + 0.5) / count * self.weights.sum()
        order = np.random.default_rng(0).permutation(len(self))
        cases = order[np.searchsorted(self.weights[order].cumsum(), marks)]
        return Sample(self.take(cases).columns, np.ones(count))

    def split(self, size: int) -> list["Sample"]:
        parts = np.array_split(np.arange(len(self)), -(-len(self) // size))
        return [self.take(cases) for cases in parts]


def most_cases(network: Network) -> int:
    """How many cases to keep in memory at once."""
    width = max(len(network.order), sum(len(node.prior) for node in network.nodes.values()))
    return min(_MOST_CASES, max(_MOST_CELLS // width, 100))


def is_derived(network: Network, name: str) -> bool:
    """Whether a question follows from others, which an answer to it would replace."""
    return name in network.kb.totals or (name in network.nodes and bool(network.nodes[name].tables))


def guessed_questions(graph: Graph) -> tuple[str, ...]:
    """Those that reach a goal, and whose answers neither a `prior` nor a rule gives chances for."""
    kb, stated, unstated = graph.kb, set[str](), set[str]()
    for table in graph.network.tables:
        names = names_in(table.rule.condition)
        (stated if len(names) == 1 and _gives_chances(table) else unstated).update(names)
    unstated.update(name for total in kb.totals for name in kb.inputs[total])
    # A rule on a choice or a number gives chances only for the answers that it tells apart.
    stated -= {name for name, q in kb.evidence.items() if name in unstated and q.kind != "yes/no"}
    bearing = kb.upstream(*kb.goals) - kb.totals.keys() - stated
    return tuple(name for name, q in kb.evidence.items() if name in bearing and not q.prior)


def _gives_chances(table: RuleTable) -> bool:
    """Ratios fix the chances of no more answers than their hypothesis has values."""
    if table.rule.weights.likelihoods(table.link) is not None:
        return True
    values = len(table.weights) if table.link.is_whole else 1
    if table.rows_of:
        answers: int = table.weights.shape[1] - 1  # The last column is for unknown.
        return answers <= max(values, 2)
    if values > 1:
        return bool(table.weights[:, [TRUE, FALSE]].any(axis=0).all())
    return implied_prior(table) is not None


class Population:
    """The cases that a base expects, with every question answered that is not derived."""

    def __init__(self, graph: Graph) -> None:
        self.network = network = graph.network
        self._is_risky = bool(graph.risky)
        bearing = network.kb.upstream(*network.kb.goals, *graph.interview_needs())
        names = (name for name in network.kb.questions if name in bearing)
        self.names = [name for name in names if not is_derived(network, name)]
        self._model, self._start = AnswerModel(network, for_losses=True), Beliefs(network, {})

    @cached_property
    def size(self) -> float:
        """How many cases `listed` would give, or inf if their chances cannot be worked out."""
        scenarios = math.prod(len(h.values) for h in self.network.kb.hypotheses.values())
        answers = np.log2([len(self.network.sure_answers[name]) for name in self.names]).sum()
        fits = scenarios <= _MOST_SCENARIOS and answers + math.log2(scenarios) < 22
        return round(2**answers) if fits else np.inf

    def listed(self) -> Sample:
        """Every case, with its chance."""
        scenarios = self._model.listed(self._start)
        chances = scenarios.weights
        for name in self.names:
            own = self._model.chances(name, scenarios)[:, 0]
            chances = (chances[:, None] * own).reshape(-1, chances.shape[1])
        sizes = [len(self.network.sure_answers[name]) for name in self.names]
        return self._sample(np.indices(sizes).reshape(len(sizes), -1), chances.sum(axis=1))

    def drawn(self, count: int) -> Sample:
        scenarios = self._model.sampled(self._start, count)
        picks = np.array([self._model.answers(name, scenarios)[0] for name in self.names])
        return self._sample(picks, np.ones(count))

    def _sample(self, picks: Indices, weights: Floats) -> Sample:
        """Without the cases that cannot happen."""
        codes = (picks + 1).astype(np.min_scalar_type(picks.max() + 1))
        sample = Sample(CaseCodes.of(self.network, self.names).columns(codes), weights)
        if self._is_risky:
            weights = weights * ~Beliefs(self.network, sample.columns, len(sample)).contradicted
        return sample.take(np.flatnonzero(weights))


class Reservoir:
    """A seeded random sample of the cases that stream past, by priority sampling."""

    def __init__(self, size: int) -> None:
        self.size = size
        self._random = np.random.default_rng(0)
        self._keys = self._weights = np.empty(0)
        self._readings: dict[str, Floats] = {}

    def add(self, cases: Sample) -> None:
        keys = np.concatenate([self._keys, self._random.random(len(cases)) / cases.weights])
        kept = np.argsort(keys)[: self.size]
        for name, column in cases.columns.items():
            fresh = np.broadcast_to(column.dense(), len(cases))
            self._readings[name] = np.concatenate([self._readings.get(name, []), fresh])[kept]
        self._keys, self._weights = keys[kept], np.append(self._weights, cases.weights)[kept]

    def sample(self) -> Sample:
        columns = {n: Column(*np.unique(r, return_inverse=True)) for n, r in self._readings.items()}
        # Each kept case weighs at least the sampling threshold, to stand for the dropped ones.
        least = 1 / self._keys[-1] if len(self._keys) == self.size else 1
        return Sample(columns, np.maximum(self._weights / least, 1))
