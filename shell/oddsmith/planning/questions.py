"""The questions of a knowledge base as arrays. The planner knows each by its place in the file."""

from functools import cached_property, lru_cache

import numpy as np

from oddsmith.inference.network import Network
from oddsmith.model.conditions import And, Condition, Name, OneOf, Within, has_belief_test, names_in
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.numeric.arrays import Flags, Floats

STOP = -1
"""In place of a question: put none."""

# Greater costs are cut to this, so that their sums stay finite.
MOST_COST = 1e100


class Questions:
    def __init__(self, network: Network) -> None:
        self.kb = kb = network.kb
        self._order = network.order
        self.names = list(kb.questions)
        self.places = {name: place for place, name in enumerate(self.names)}
        questions = kb.questions.values()
        self.costs = np.array([0.0 if q.points else min(q.cost, MOST_COST) for q in questions])
        self.answer_counts = np.array([len(a) for a in network.sure_answers.values()], np.intp)
        self.is_total = np.array([bool(q.points) for q in questions], bool)
        self.is_repair = np.array([name in kb.repairs for name in self.names], bool)
        self.is_hypothesis = np.array([name in kb.hypotheses for name in self.names], bool)
        self.is_gated = np.array([q.ask_when is not None for q in questions], bool)
        self.is_gated_by_belief = np.array([has_belief_test(q.ask_when) for q in questions], bool)
        self.gates = {q.name: q.ask_when for q in questions if q.ask_when}
        self.mere_items = mere_items(kb)
        self.items_in_context = [
            (item, total, context)
            for item, (total, *others) in self.mere_items.items()
            if not others and (context := kb.totals[total].when)
        ]
        """Each item that serves only one total, which has a `when`, with that total and `when`."""
        self.contexts = [(q.name, q.when) for q in questions if q.when]
        self.contexts += [(item, context) for item, _, context in self.items_in_context]
        self.conditions: dict[str, tuple[Condition, ...]] = dict.fromkeys(self.names, ())
        """For each question, its contexts and its gate."""
        for name, condition in (*self.contexts, *self.gates.items()):
            self.conditions[name] += (condition,)
        self.may_wait = any(self.conditions.values()) or bool(self.is_hypothesis.any())
        """Some question has to wait for another."""

    @cached_property
    def follow_ups(self) -> list[tuple[int, int]]:
        """Each question with one whose positive finding its context needs, the earlier pairs first.

        `when: pregnant` is such a context. `when: not pregnant` is not, and may hold unasked.
        """
        pairs = [
            (self.places[name], self.places[test.name])
            for name, context in self.contexts
            for test in (context.parts if isinstance(context, And) else [context])
            if isinstance(test, Name | OneOf | Within) and test.name in self.kb.evidence
        ]
        turns = {name: turn for turn, name in enumerate(self._order)}
        return sorted(pairs, key=lambda pair: turns[self.names[pair[1]]])

    @cached_property
    def prerequisites(self) -> dict[int, Flags]:
        """For each question with a context or a gate, those that it may have to wait for."""
        found = {}
        for place, own in enumerate(self.names):
            names: set[str] = set()
            fresh = {name for condition in self.conditions[own] for name in names_in(condition)}
            while fresh:
                names |= self.kb.upstream(*fresh)
                fresh = {used for name in names for used in names_in(self.gates.get(name))} - names
            if names:
                found[place] = np.array([name in names and name != own for name in self.names])
        return found


@lru_cache(maxsize=4)
def questions_of(network: Network) -> Questions:
    return Questions(network)


def mere_items(kb: KnowledgeBase) -> dict[str, list[str]]:
    """Each name whose only use is as an item, with its totals."""
    found: dict[str, list[str]] = {}
    for total in kb.totals:
        for item in kb.inputs[total]:
            found.setdefault(item, []).append(total)
    conditions = [rule.condition for rule in kb.rules]
    conditions += [c for q in kb.questions.values() for c in (q.when, q.ask_when) if c]
    used = {name for condition in conditions for name in names_in(condition)}
    return {item: totals for item, totals in found.items() if item not in used}


def per_cost(gains: Floats, costs: Floats) -> Floats:
    """A free question outranks all others, and free ones rank by their gain."""
    return gains / np.maximum(costs, 1e-9)
