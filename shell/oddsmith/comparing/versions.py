"""Two versions side by side: their changes, and their decisions in one set of labels."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from oddsmith.checking.graph import Graph
from oddsmith.comparing.changes.change import Change, same_number
from oddsmith.comparing.changes.entries import (
    hypothesis_changes,
    interview_changes,
    question_changes,
)
from oddsmith.comparing.changes.renames import rename_changes, renamed, renames
from oddsmith.comparing.changes.rules import rule_changes, unsure_weights
from oddsmith.comparing.questions import shared_questions
from oddsmith.comparing.shared_entries import NEW, OLD, paired
from oddsmith.inference.kernel import Beliefs
from oddsmith.inference.network import network_of
from oddsmith.model.hypotheses import Hypothesis
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.numeric.arrays import Indices
from oddsmith.planning.policy import may_end_unsettled
from oddsmith.text import fold

NO_DECISION = -1
"""Of a case that is refused."""


@dataclass(frozen=True)
class SharedGoal:
    name: str
    sides: tuple[Hypothesis, Hypothesis]

    @cached_property
    def labels(self) -> list[str]:
        """Every decision of either version."""
        return list(paired(*(dict.fromkeys(goal.decisions) for goal in self.sides)))

    @cached_property
    def places(self) -> list[Indices]:
        """For each version, where each of its decisions stands in `labels`."""
        places = {fold(label): place for place, label in enumerate(self.labels)}
        return [np.array([places[fold(d)] for d in goal.decisions]) for goal in self.sides]

    def decisions(self, found: Sequence[Beliefs]) -> Indices:
        """Shaped (versions, cases)."""
        sides = zip(found, self.sides, self.places, strict=True)
        return np.array(
            [np.where(f.contradicted, NO_DECISION, at[f.decision(h.name)]) for f, h, at in sides]
        )

    def label(self, decision: int) -> str | None:
        return None if decision == NO_DECISION else self.labels[decision]


class Versions:
    def __init__(self, old: KnowledgeBase, new: KnowledgeBase) -> None:
        names = renames(old, new)
        self.kbs = renamed(old, names, with_aliases=True), new
        self.networks = network_of(self.kbs[OLD]), network_of(new)
        old = renamed(old, names, with_aliases=False)
        self.graphs = [Graph(network) for network in self.networks]
        self.questions = shared_questions(*self.networks)
        self.changes: list[Change] = [
            *rename_changes(new, names),
            *hypothesis_changes(old, new),
            *rule_changes(*self.networks, self.questions),
            *question_changes(old, new),
            *interview_changes(old, new),
        ]
        self.goals: list[SharedGoal] = []
        self.not_compared: list[str] = []
        for name, (before, after) in paired(old.goals, new.goals).items():
            if not (before and after):
                only = "new" if after else "old"
                self.not_compared.append(f"{name}, a goal of the {only} version only")
            elif before.exclusive != after.exclusive:
                self.not_compared.append(f"{name}, which is yes/no in one version only")
            else:
                self.goals.append(SharedGoal(name, (before, after)))
        self.not_compared += [q.left_out for q in self.questions.values() if q.left_out]

    @cached_property
    def moved(self) -> set[str]:
        """The folded names that may behave differently, given the same inputs."""
        names = {change.moves for change in self.changes if change.moves}
        # The order of values is no change in meaning, but it does break ties.
        for name, pair in paired(*(kb.hypotheses for kb in self.kbs)).items():
            if len({tuple(map(fold, h.values)) for h in pair if h}) > 1:
                names.add(fold(name))
        return names

    def unsure_may_matter(self) -> bool:
        """Whether unsure answers might be decided differently, even if sure ones are not."""
        names = {name for goal in self.goals for name in self.bearing_on(goal)}
        shared = (self.questions[name] for name in names & self.questions.keys())
        yes_no = [own for own in shared if own.texts == ["yes", "no"]]
        if yes_no and any(change.moves in names for change in self.changes):
            return True
        # The answer 70% is read against a prior that the rules imply, by how they are written.
        for question in (own for own in yes_no if all(own.names)):
            sides = zip(self.networks, question.names, strict=True)
            if not same_number(*(network.evidence_priors[name or ""] for network, name in sides)):
                return True
        old, new = (
            {
                fold(n): unsure_weights(own, node)
                for n, node in own.nodes.items()
                if fold(n) in names
            }
            for own in self.networks
        )
        return bool(yes_no) and old != new

    def interviews_may_differ(self) -> bool:
        """An interview that runs to a proof ends as all the answers would, whatever it asks."""
        can_stop_short = any(may_end_unsettled(kb, kb.interview) for kb in self.kbs)
        # Of questions that are equally good, the first in the file is put.
        old, new = (list(map(fold, kb.questions)) for kb in self.kbs)
        return can_stop_short and (old != new or not all(c.is_wording for c in self.changes))

    def outside_the_proof(self) -> list[str]:
        """The cases that the searches do not try, where a change could show in them."""
        reached = {
            goal.name: names
            for goal in self.goals
            if not (names := self.bearing_on(goal)).isdisjoint(self.moved)
        }
        # A total that is given can be what no items add up to, or be at odds with their answers.
        totals = paired(*(kb.totals for kb in self.kbs))
        found = [
            f"{name} given outright, and not by its items"
            for name in totals
            if any(fold(name) in names for names in reached.values())
        ]
        # The searches take these as contradictions, but `infer` still decides the other goals.
        fault = self.kbs[NEW].fault
        if fault in self.graphs[NEW].risky and reached.keys() - {fault}:
            found.append(f"the other goals, once repairs have ruled out every value of {fault}")
        return found

    def bearing_on(self, goal: SharedGoal) -> set[str]:
        """`reaching`, as the folded names of either version."""
        return {fold(name) for own in self.reaching(goal) for name in own}

    def reaching(self, goal: SharedGoal) -> list[set[str]]:
        """In each version, the names that reach the goal or can make a case a contradiction."""
        sides = zip(self.graphs, goal.sides, strict=True)
        return [graph.kb.upstream(own.name) | graph.risky for graph, own in sides]
