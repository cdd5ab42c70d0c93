"""Who depends on whom in a knowledge base."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from oddsmith.inference.network import Group, HypothesisNode, Network
from oddsmith.model.conditions import has_belief_test, names_in
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.model.questions import Question


def breadth_first(
    starts: Iterable[str], neighbours: Callable[[str], Iterable[str]]
) -> dict[str, str]:
    """Each name that can be reached, nearest first, to the name that it is reached from."""
    found = {name: name for name in starts}
    waiting = list(found)
    for name in waiting:
        for neighbour in neighbours(name):
            if neighbour not in found:
                found[neighbour] = name
                waiting.append(neighbour)
    return found


def connected(
    starts: Iterable[str], neighbours: Callable[[str], Iterable[str]]
) -> Iterator[list[str]]:
    """Each connected component that holds one of `starts`."""
    seen: set[str] = set()
    for start in starts:
        if start not in seen:
            seen.update(joined := breadth_first([start], neighbours))
            yield list(joined)


def with_items(kb: KnowledgeBase, names: Iterable[str]) -> dict[str, str]:
    """Each of `names`, to itself; and each item of a total among them, to that total."""

    def items(name: str) -> list[str]:
        points = kb.totals[name].points if name in kb.totals else ()
        return [used for item, _ in points for used in names_in(item)]

    return breadth_first(names, items)


@dataclass(frozen=True)
class Part:
    """Names that reach the goals independently of all the others."""

    names: list[str]
    groups: dict[str, list[Group]]
    """The rules that lead from them, for each goal that no other goal rests on."""


class Graph:
    def __init__(self, network: Network) -> None:
        self.network = network
        self.kb = network.kb

    @cached_property
    def users(self) -> dict[str, list[str]]:
        """For each name, the names whose rules or context use it."""
        users: dict[str, list[str]] = {name: [] for name in self.kb.inputs}
        for user, names in self.kb.inputs.items():
            for name in names:
                users[name].append(user)
        return users

    @cached_property
    def risky(self) -> set[str]:
        """The names on which it may depend whether a case is a contradiction."""
        nodes = self.network.nodes
        return self.kb.upstream(*(name for name in nodes if _may_be_contradicted(nodes[name])))

    def bearing_on(self, goal: str) -> set[str]:
        """The names that reach `goal`, and those that could make a contradiction of its cases."""
        upstream = self.kb.upstream(goal)

        def risky_neighbours(name: str) -> list[str]:
            return [n for n in (*self.kb.inputs[name], *self.users[name]) if n in self.risky]

        return upstream.union(breadth_first(upstream & self.risky, risky_neighbours))

    @cached_property
    def fires_unanswered(self) -> bool:
        """Whether a rule can fire with no answers, and stop firing when one is given."""
        tests = any(map(has_belief_test, (rule.condition for rule in self.kb.rules)))
        return tests or any(total.when for total in self.kb.totals.values())

    def interview_needs(self, irrelevant_to_cause: Collection[str] = ()) -> dict[str, str]:
        """The questions that an interview may need whatever their verdicts, each with a reason."""
        kb = self.kb
        telling = kb.upstream(kb.fault).difference(irrelevant_to_cause) if kb.fault else set()
        contexts = kb.upstream(*(used for name in kb.repairs for used in kb.inputs[name]))
        needs = dict.fromkeys(telling | contexts, "it may change which repair is tried")
        needs |= dict.fromkeys(kb.interview.first, "the interview puts it first")
        gated: dict[str, list[str]] = {}
        for name, question in kb.questions.items():
            for used in names_in(question.ask_when):
                gated.setdefault(used, []).append(name)
        # A finding that is too weak for the decision may still carry a belief past a gate.
        for used, names in gated.items():
            for name in kb.upstream(used):
                if other := next((own for own in names if own != name), None):
                    needs[name] = f"it may open or shut the gate of {other}"
        needs |= dict.fromkeys(kb.repairs, "it is a repair")
        return {name: needs[name] for name in kb.questions if name in needs}

    def rescuers(self) -> set[str]:
        """The questions whose answers can remove a contradiction. Any other can only add one."""
        if not self.risky:
            return set()
        questions = self.kb.questions
        if self.fires_unanswered:
            return self.risky & questions.keys()
        in_contexts = self.kb.upstream(*(n for q in questions.values() for n in names_in(q.when)))
        return {name for name in questions if name in in_contexts or name in self.kb.hypotheses}

    def parts(self, goals: Collection[str]) -> Iterator[Part]:
        """All that reaches `goals`, in parts that share no name, so that their weights add up."""
        kb = self.kb
        uses = {n: kb.inputs[n] for n in kb.upstream(*(u for g in goals for u in kb.inputs[g]))}
        groups = [(g, own) for g in goals if g not in uses for own in self.network.nodes[g].groups]
        # A group joins what its rules use. Its number stands for it, as no name can be a number.
        for number, (_, group) in enumerate(groups):
            uses[str(number)] = [name for table in group for name in names_in(table.rule.condition)]
        links = {name: list(used) for name, used in uses.items()}
        for name, used in uses.items():
            for other in used:
                links[other].append(name)
        for joined in connected(map(str, range(len(groups))), links.__getitem__):
            part = Part(self._in_order(name for name in joined if name in kb.inputs), {})
            for number in sorted(int(name) for name in joined if name not in kb.inputs):
                part.groups.setdefault(groups[number][0], []).append(groups[number][1])
            yield part

    @cached_property
    def _places(self) -> dict[str, int]:
        return {name: place for place, name in enumerate(self.kb.inputs)}

    def _in_order(self, names: Iterable[str]) -> list[str]:
        return sorted(names, key=self._places.__getitem__)

    def cut_down(self, names: Collection[str]) -> Network:
        """The network of `names` alone, which must include all that reaches them."""
        kb, nodes = self.kb, self.network.nodes
        if len(names) == len(kb.inputs):
            return self.network
        ordered = self._in_order(names)
        own = [kb.hypotheses[name] for name in ordered if name in nodes]
        tables = (table for hypothesis in own for table in nodes[hypothesis.name].tables)
        return Network(
            replace(
                kb,
                evidence={
                    name: _ungated(kb.evidence[name]) for name in ordered if name not in nodes
                },
                hypotheses={
                    h.name: replace(h, question=h.question and _ungated(h.question)) for h in own
                },
                rules=tuple(table.rule for table in tables),
            )
        )


def _ungated(question: Question) -> Question:
    """A gate may name what a cut-down network lacks, and bears on no belief."""
    return replace(question, ask_when=None) if question.ask_when else question


def _may_be_contradicted(node: HypothesisNode) -> bool:
    ruling_out = [np.isneginf(table.by_value).any(axis=1) for table in node.tables]
    ruling_out = [values for values in ruling_out if values.any()]
    return len(ruling_out) > 1 and bool(np.any(ruling_out, axis=0).all())
