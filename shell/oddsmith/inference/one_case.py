"""One case: its beliefs, their reasons, and how far the open questions could still move them."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from oddsmith.inference.bounds import Bounds
from oddsmith.inference.columns import Column
from oddsmith.inference.kernel import Beliefs, subscores
from oddsmith.inference.network import network_of
from oddsmith.inference.range_tests import Subscore, total_range
from oddsmith.inference.reasons import ByValue, Reason, by_value, contradiction, reasons
from oddsmith.inference.uncertainty.intervals import spread
from oddsmith.model.answers import YES, Answer
from oddsmith.model.conditions import Condition, names_in
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.numeric.log_odds import certainty_of_strength


@dataclass(frozen=True)
class Conclusion:
    """What one case says of one hypothesis."""

    goal: bool
    probability: ByValue
    decision: str | None
    """None only for a fault whose every cause has been ruled out."""
    advice: str | None
    settled: bool
    low: ByValue
    high: ByValue
    reasons: list[Reason]
    interval: list[float] | dict[str, list[float]] | None = None
    """The belief's 95% interval as [low, high], or for an exclusive hypothesis one by value."""
    decision_holds: float | None = None
    """The chance that the decision would stand if the uncertain numbers were known exactly."""

    def to_dict(self) -> dict[str, Any]:
        return {**vars(self), "reasons": [reason.to_dict() for reason in self.reasons]}


@dataclass(frozen=True)
class Total:
    """The range of a total of points. Its ends are equal once every item is surely known."""

    low: float
    high: float
    taken_as_unknown: bool
    """Some test or table cannot use it, because the range lies on both sides of an edge."""


class Conclusions(Mapping[str, Conclusion]):
    """Each hypothesis's name, to its `Conclusion`. Raises ContradictionError if there is none."""

    def __init__(self, kb: KnowledgeBase, answers: Mapping[str, Answer]) -> None:
        self.kb = kb
        self.answers = dict(answers)
        self._network = network_of(kb)
        self._columns = self._network.columns(answers)
        self._beliefs = Beliefs(self._network, self._columns)
        self.conflicts = list(self._beliefs.contradictions)
        """The open hypotheses whose rules contradict each other. Each keeps its prior until it is
        answered, since that answer will replace its rules. The fault is one too, and keeps its
        prior, once failed repairs have ruled out all of its causes."""
        for name in self.conflicts:
            if not (self._can_be_answered(name) or self.has_no_cause_left(name)):
                raise contradiction(self._beliefs, answers, name)
        self._conclusions: dict[str, Conclusion] = {}

    def __getitem__(self, name: str) -> Conclusion:
        if name not in self._conclusions:
            if name not in self.kb.hypotheses:
                raise KeyError(name)
            self._conclusions[name] = self._conclude(name)
        return self._conclusions[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.kb.hypotheses)

    def __len__(self) -> int:
        return len(self.kb.hypotheses)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({ {name: self[name] for name in self.kb.goals} })"

    @property
    def hypotheses(self) -> dict[str, Conclusion]:
        return dict(self)

    @property
    def set_aside(self) -> list[str]:
        """The questions whose answers do not count, because their context is false.

        A total is one of them once any of its items has an answer.
        """
        kb, answered = self.kb, self.answers.keys()
        aside = {name for name, cases in self._beliefs.set_aside.items() if cases[0]}
        for name in kb.totals.keys() - self.totals.keys():
            if any(answered & names_in(item) for item, _ in kb.totals[name].points):
                aside.add(name)
        return [name for name in kb.questions if name in aside]

    @property
    def totals(self) -> dict[str, Total]:
        """Each total that is not set aside."""
        found = {}
        for name in self.kb.totals:
            low, high = (float(end[0]) for end in self._beliefs.totals[name])
            if not math.isnan(low):
                found[name] = Total(low, high, bool(self._beliefs.straddles(name)[0]))
        return found

    def decision(self, name: str) -> str:
        """`Conclusion.decision`, but that of its prior for a fault with no cause left."""
        return self.kb.hypotheses[name].decisions[int(self._beliefs.decision(name)[0])]

    def subscores(self, total: str) -> list[Subscore]:
        return subscores(self._network)[total]

    def points_of(self, parts: Sequence[Subscore]) -> tuple[float, float]:
        """The least and the greatest that they come to, by their items' answers."""
        low, high = total_range(parts, self._beliefs.truth)
        return float(low[0]), float(high[0])

    def decisions_across(self, total: str, name: str) -> list[str]:
        """Those on `name` if the total were known to be at each place in its range."""
        low, high = (end[0] for end in self._beliefs.totals[total])
        places = np.unique(self._network.sure_readings[total][:-1].clip(low, high))
        beliefs = Beliefs(self._network, {**self._columns, total: Column(places)}, len(places))
        made = np.unique(beliefs.decision(name)[~beliefs.contradicted])
        return [self.kb.hypotheses[name].decisions[index] for index in made]

    def certainty(self, condition: Condition) -> float:
        """From -1 for surely false, through 0 for unknown, to 1."""
        return float(certainty_of_strength(self._beliefs.strength(condition).dense()[0]))

    def all_reasons(self, name: str) -> list[Reason]:
        """`Conclusion.reasons`, and also the rules that their group outweighs."""
        return reasons(self._beliefs, name)

    def has_no_cause_left(self, name: str) -> bool:
        """Whether it is the fault, and repairs that failed have ruled out its last cause.

        No answer is wrong then. The knowledge base does not list the cause.
        """
        if name != self.kb.fault or name not in self.conflicts:
            return False
        others = {n: column for n, column in self._columns.items() if n not in self.kb.repairs}
        worked = any(self.answers.get(repair) == YES for repair in self.kb.repairs)
        return not worked and name not in Beliefs(self._network, others).contradictions

    @cached_property
    def _bounds(self) -> Bounds:
        return Bounds(self._network, self._columns)

    def _can_be_answered(self, name: str) -> bool:
        if name in self.answers or not (question := self.kb.questions.get(name)):
            return False
        return not question.when or self.certainty(question.when) >= 0

    def _uncertainty(self, name: str) -> dict[str, Any]:
        found = spread(self._beliefs, name)
        if found is None or found.decision_holds is None or np.isnan(found.low).any():
            return {}
        hypothesis = self.kb.hypotheses[name]
        ends = np.stack([found.low.ravel(), found.high.ravel()], axis=1).tolist()
        interval = dict(zip(hypothesis.values, ends, strict=True)) if len(ends) > 1 else ends[0]
        return {"interval": interval, "decision_holds": float(found.decision_holds[0])}

    def _conclude(self, name: str) -> Conclusion:
        hypothesis = self.kb.hypotheses[name]
        probability, decisions = self._beliefs.probability(name), self._beliefs.decision(name)
        low, high = self._bounds.probability(name)
        decision = None if self.has_no_cause_left(name) else self.decision(name)
        return Conclusion(
            goal=name in self.kb.goals,
            probability=by_value(hypothesis, probability),
            decision=decision,
            advice=None if decision is None else hypothesis.advice.get(decision),
            settled=bool(self._bounds.settled(name, decisions)[0]) and decision is not None,
            # The bounds add in another order than the kernel, which can differ in the last digit.
            low=by_value(hypothesis, low.clip(max=probability)),
            high=by_value(hypothesis, high.clip(min=probability)),
            reasons=[reason for reason in self.all_reasons(name) if not reason.outweighed],
            **self._uncertainty(name),
        )
