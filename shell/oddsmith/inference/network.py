"""A knowledge base compiled for the kernel.

The kernel takes each answer as one float, its *reading*: the strength of a yes/no answer (inf for
yes, -inf for no), the index of a choice's value, or a measurement. NaN is unknown.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from graphlib import TopologicalSorter
from itertools import chain

import numpy as np

from oddsmith.inference import rule_matrix
from oddsmith.inference.breakpoints import breakpoints, edges_by_use, round_numbers
from oddsmith.inference.columns import UNANSWERED, Column
from oddsmith.inference.decisions import Policy, policy_of
from oddsmith.inference.rule_tables import RuleTable, compile_rule, implied_prior
from oddsmith.model.answers import NO, YES, Answer, choice_answer, number_answer
from oddsmith.model.bands import Band
from oddsmith.model.conditions import BeliefTest, DecisionTest, Name, OneOf
from oddsmith.model.hypotheses import Hypothesis
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.model.questions import Question
from oddsmith.numeric.arrays import Flags, Floats
from oddsmith.numeric.log_odds import log, logit, strength_of_belief, strength_of_certainty
from oddsmith.text import fold

Group = tuple[RuleTable, ...]
"""Rules of which only the strongest for and the strongest against count."""


@dataclass(frozen=True, eq=False)
class HypothesisNode:
    """A compiled hypothesis.

    A *belief* in it is shaped (1, cases) and holds log odds if it is yes/no, and is shaped
    (values, cases) and holds log probabilities if it is exclusive.
    """

    hypothesis: Hypothesis
    tables: tuple[RuleTable, ...]

    @cached_property
    def prior(self) -> Floats:
        """The belief before any evidence, as a batch of one."""
        priors = self.hypothesis.priors
        return (log(priors) if self.hypothesis.exclusive else logit(priors[:1]))[:, None]

    @cached_property
    def policy(self) -> Policy:
        return policy_of(self.hypothesis)

    @cached_property
    def groups(self) -> tuple[Group, ...]:
        """The rules by `group`. A rule without one is a group of its own."""
        groups: dict[str | int, list[RuleTable]] = {}
        for table in self.tables:
            key = fold(table.rule.group) if table.rule.group else table.number
            groups.setdefault(key, []).append(table)
        return tuple(map(tuple, groups.values()))

    @cached_property
    def matrix(self) -> rule_matrix.RuleMatrix | None:
        """For an exclusive hypothesis that is large enough to gain by one."""
        size = len(self.prior) * sum(not table.rows_of for table in self.tables)
        is_large = self.hypothesis.exclusive and size >= rule_matrix.LEAST_WEIGHTS
        return rule_matrix.RuleMatrix(self.tables) if is_large else None


class Network:
    def __init__(self, kb: KnowledgeBase) -> None:
        self.kb = kb
        self.tables = tuple(compile_rule(kb, n, rule) for n, rule in enumerate(kb.rules, start=1))
        by_hypothesis: dict[str, list[RuleTable]] = {name: [] for name in kb.hypotheses}
        for table in self.tables:
            by_hypothesis[table.rule.hypothesis].append(table)
        self.nodes = {
            name: HypothesisNode(h, tuple(by_hypothesis[name])) for name, h in kb.hypotheses.items()
        }
        self.order = tuple(TopologicalSorter(kb.inputs).static_order())
        """Every name, after the names that it depends on."""

    @cached_property
    def evidence_priors(self) -> dict[str, float]:
        """For each yes/no question, the probability that says nothing for or against it."""
        implied: dict[str, list[float]] = {}
        for table in self.tables:
            if isinstance(condition := table.rule.condition, Name):
                prior = implied_prior(table)
                if prior is not None:
                    implied.setdefault(condition.name, []).append(prior)
        means = {name: math.fsum(priors) / len(priors) for name, priors in implied.items()}
        return {
            name: question.prior or means.get(name, 0.5)
            for name, question in self.kb.questions.items()
            if question.kind == "yes/no"
        }

    def reading(self, name: str, answer: Answer | None) -> float:
        if answer is None or answer.kind == "unknown":
            return math.nan
        if answer.kind == "certainty":
            return float(strength_of_certainty(answer.number))
        if answer.kind == "probability":
            prior = float(logit(self.evidence_priors[name]))
            return float(strength_of_belief(logit(answer.number), prior))
        return float(answer.number)

    def columns(self, answers: Mapping[str, Answer]) -> dict[str, Column]:
        """One case as a batch of one."""
        return {name: Column(np.array([self.reading(name, a)])) for name, a in answers.items()}

    @cached_property
    def sure_answers(self) -> dict[str, tuple[Answer, ...]]:
        """For each question, one sure answer of each kind that rules and contexts tell apart."""
        return {name: self._sure_answers(question) for name, question in self.kb.questions.items()}

    def _sure_answers(self, question: Question) -> tuple[Answer, ...]:
        if question.kind == "number":
            numbers = round_numbers(question, self._breakpoints[question.name])
            return tuple(map(number_answer, numbers))
        return tuple(choice_answer(question, i) for i in range(len(question.values))) or (YES, NO)

    @cached_property
    def edges_by_use(self) -> dict[str, list[tuple[Band, ...]]]:
        return edges_by_use(self.kb)

    @cached_property
    def edges(self) -> dict[str, list[Band]]:
        """For each number, all of its edges in rising order."""
        return {name: sorted(set(chain(*uses))) for name, uses in self.edges_by_use.items()}

    @cached_property
    def _breakpoints(self) -> dict[str, list[float]]:
        return {name: breakpoints(self.kb.evidence[name], e) for name, e in self.edges.items()}

    def typical_readings(self, name: str, readings: Floats) -> Floats:
        """`readings`, with each measurement replaced by the sure answer that does the same."""
        if name not in self._breakpoints:
            return readings
        intervals = np.searchsorted(self._breakpoints[name], readings, side="right")
        return np.where(np.isnan(readings), np.nan, self.sure_readings[name][intervals])

    def typical_cases(
        self, names: Sequence[str], columns: Mapping[str, Column], size: int
    ) -> Floats:
        """The `typical_readings` of these questions, shaped (questions, cases)."""
        readings = np.empty((len(names), size))
        for row, name in zip(readings, names, strict=True):
            row[:] = self.typical_readings(name, columns.get(name, UNANSWERED).dense())
        return readings

    @cached_property
    def sure_readings(self) -> dict[str, Floats]:
        """The readings of `sure_answers`, and then NaN for unknown."""
        yes_no = np.array([np.inf, -np.inf, np.nan])
        return {
            name: yes_no
            if self.kb.questions[name].kind == "yes/no"
            else np.array([*(answer.number for answer in answers), np.nan])
            for name, answers in self.sure_answers.items()
        }

    def value_indices(self, condition: OneOf | BeliefTest) -> list[int]:
        subject = self.kb.hypotheses.get(condition.name) or self.kb.evidence[condition.name]
        return [subject.labels.index(value, condition.name) for value in condition.values]

    def decisions_inside(self, test: DecisionTest) -> Flags:
        """For each of the hypothesis's decisions, whether it makes the test true."""
        return np.array([d in test.decisions for d in self.kb.hypotheses[test.name].decisions])


@lru_cache(maxsize=4)
def network_of(kb: KnowledgeBase) -> Network:
    return Network(kb)
