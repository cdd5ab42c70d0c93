"""An interview as a diagram: every path of sure answers and unknowns, equal branches merged."""

import math
import random
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from graphlib import TopologicalSorter

import numpy as np

from oddsmith.consultation.answers import Answers
from oddsmith.consultation.result import Result
from oddsmith.consultation.what_if import outcomes
from oddsmith.errors import ContradictionError, OddsmithError
from oddsmith.inference.network import network_of
from oddsmith.model.answers import Answer
from oddsmith.model.conditions import names_in
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.model.questions import Question
from oddsmith.numeric.arrays import Floats
from oddsmith.planning.planner import planner_of
from oddsmith.planning.policy import Order, Stopped
from oddsmith.planning.questions import mere_items
from oddsmith.planning.states import States
from oddsmith.reports.case.totals import total_cautions
from oddsmith.reports.case.why import alternative_text
from oddsmith.text import figure

MOST_STATES = 10_000
"""Of the interview, before equal branches are merged. Each has to be planned."""

_SAMPLED_AT_EACH_DEPTH = 24
_PLANNED_AT_ONCE = 250


@dataclass(frozen=True)
class End:
    """Where an interview stops. `stopped` is None if its answers contradict each other."""

    stopped: Stopped | None
    decisions: tuple[tuple[str, str], ...] = ()
    """Each goal, with its decision."""
    bands: tuple[tuple[str, int | None], ...] = ()
    """Each total, with the place of its band, or None if it is taken as unknown."""
    doubts: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """Each goal that an unknown total leaves in doubt, with the decisions that it allows."""
    figures: dict[str, list[float]] = field(default_factory=dict, compare=False)
    """On each path that ends here, each total's points and the belief in each goal.

    That is the belief in yes, or in an exclusive goal's decision.
    """


@dataclass(frozen=True, eq=False)
class Fork:
    question: Question
    branches: tuple[tuple[str, "Fork | End"], ...]
    """Each answer in words, and where it leads."""


class TooLarge(OddsmithError):
    """`most` is a number of states that is sure to be within the limit that was passed."""

    def __init__(self, kb: KnowledgeBase, message: str, most: int) -> None:
        help = "set a budget with --budget, or under `interview` in the file"
        if budget := _budget_within(kb, most):
            help += f"; {figure(budget)} is sure to fit, and more may"
        super().__init__(message, help)


def unrolled(start: Result, order: Order) -> list[Fork | End]:
    """From `start`, which has no answers. Every step comes before those that it leads to."""
    tree = _Tree(start, order)
    # A sample of the paths finds most trees that are too large in a small share of the time.
    # It would overstate one in which many paths come to the same points.
    if not tree.summed:
        list(tree.levels(_SAMPLED_AT_EACH_DEPTH))
    merged: dict[object, Fork | End] = {}
    below: list[Fork | End] = []
    for level, places in reversed(list(tree.levels(MOST_STATES))):
        targets, below = iter([below[place] for place in places]), []
        for step in level:
            if isinstance(step, End):
                end = merged.setdefault(step, replace(step, figures={}))
                assert isinstance(end, End)
                for name, figures in step.figures.items():
                    end.figures.setdefault(name, []).extend(figures)
                below.append(end)
            else:
                branches = tuple((words, next(targets)) for words, _ in tree.answers(step))
                below.append(merged.setdefault((step, branches), Fork(step, branches)))
    return _in_reading_order(below[0])


class _Tree:
    def __init__(self, start: Result, order: Order) -> None:
        self._start, self._kb = start, start.kb
        self._planner = planner_of(network_of(start.kb), order)
        self._answers: dict[Question, list[tuple[str, Answer]]] = {}
        self.summed = _summed_items(start.kb)

    def answers(self, question: Question) -> list[tuple[str, Answer]]:
        if question not in self._answers:
            self._answers[question] = [
                (
                    "don’t know" if o.answer.kind == "unknown" else alternative_text(question, o),
                    o.answer,
                )
                for o in outcomes(self._start, question.name)
            ]
        return self._answers[question]

    def levels(self, widest: int) -> Iterator[tuple[list[Question | End], list[int]]]:
        """What follows each state at each depth, and the place of each answer in the next level.

        Of a level that is wider than `widest`, a sample stands for the rest (Knuth's estimate of
        the size of a tree, with several paths at once).
        """
        states: list[Answers] = [{}]
        rng, size, scale = random.Random(0), 1.0, 1.0
        while states:
            starts = range(0, len(states), _PLANNED_AT_ONCE)
            level = [s for i in starts for s in self._steps(states[i : i + _PLANNED_AT_ONCE])]
            forks = [(a, q) for a, q in zip(states, level, strict=True) if isinstance(q, Question)]
            states, places = self._distinct(
                [{**a, q.name: answer} for a, q in forks for _, answer in self.answers(q)]
            )
            yield level, places
            size += scale * len(states)
            # An estimate is given room for its error.
            if size > MOST_STATES * (1 if scale == 1 else 3):
                message = f"the interview is too large to unroll, with over {MOST_STATES:,} steps"
                raise TooLarge(self._kb, message, MOST_STATES)
            if len(states) > widest:
                scale *= len(states) / widest
                states = rng.sample(states, widest)

    def _distinct(self, cases: list[Answers]) -> tuple[list[Answers], list[int]]:
        """One of each kind of case, and each one's place among those.

        Cases are of a kind if they differ only in which items gave a total its points.
        """
        if not (self.summed and cases):
            return cases, list(range(len(cases)))
        ends = np.hstack(list(self._totals(self._states(cases)).values()))
        kinds: dict[object, tuple[int, Answers]] = {}
        places = []
        for answers, ranges in zip(cases, ends, strict=True):
            given = frozenset((n, None if n in self.summed else a) for n, a in answers.items())
            places.append(kinds.setdefault((given, ranges.tobytes()), (len(kinds), answers))[0])
        return [answers for _, answers in kinds.values()], places

    def _states(self, cases: Sequence[Answers]) -> States:
        network = self._planner.network
        names = {name for answers in cases for name in answers}
        readings = {n: np.array([network.reading(n, a.get(n)) for a in cases]) for n in names}
        is_open = {n: np.array([n not in answers for answers in cases]) for n in names}
        return States(network, readings, is_open, len(cases))

    def _steps(self, cases: Sequence[Answers]) -> Iterator[Question | End]:
        kb, states = self._kb, self._states(cases)
        plans, clashes = (
            self._planner.plans(states, self._start.policy),
            states.beliefs.contradicted,
        )
        decisions = {name: states.beliefs.decision(name) for name in kb.goals}
        chances = {name: states.beliefs.distribution(name) for name in kb.goals}
        no_cause = states.beliefs.contradictions.get(kb.fault or "", np.zeros(len(cases), bool))
        totals = self._totals(states)
        for case, plan in enumerate(plans):
            if clashes[case] and self._is_refused(cases[case]):
                yield End(None)
            elif plan.question:
                yield kb.questions[plan.question]
            else:
                decided = {
                    n: decisions[n][case]
                    for n in kb.goals
                    if not (n == kb.fault and no_cause[case])
                }
                beliefs = {
                    n: [chances[n][d if kb.goals[n].exclusive else 0, case]]
                    for n, d in decided.items()
                }
                points = {n: list(ends[case]) for n, ends in totals.items()}
                points = {n: ends for n, ends in points.items() if not math.isnan(ends[0])}
                bands = {name: self._band(name, *ends) for name, ends in points.items()}
                yield End(
                    plan.stopped,
                    tuple((name, kb.goals[name].decisions[d]) for name, d in decided.items()),
                    tuple(bands.items()),
                    tuple(self._doubts(cases[case], [n for n in bands if bands[n] is None])),
                    beliefs | points,
                )

    def _totals(self, states: States) -> dict[str, Floats]:
        """For each total, a row for each case with its least and its most."""
        ends, size = states.beliefs.totals, states.size
        return {
            name: np.transpose([np.broadcast_to(end, size) for end in ends[name]])
            for name in self._kb.totals
        }

    def _band(self, total: str, low: float, high: float) -> int | None:
        starts = [band.next_start for band in self._planner.network.edges[total]]
        place = bisect_right(starts, low)
        return place if place == bisect_right(starts, high) else None

    def _doubts(
        self, answers: Answers, unknown_totals: Sequence[str]
    ) -> Iterator[tuple[str, tuple[str, ...]]]:
        if not unknown_totals:
            return
        result = Result(self._kb, answers)
        for name, goal in self._kb.goals.items():
            if any(total_cautions(result, name)):
                totals = self._kb.upstream(name).intersection(unknown_totals)
                allowed = {d for total in totals for d in result.decisions_across(total, name)}
                yield name, tuple(d for d in goal.decisions if d in allowed)

    def _is_refused(self, answers: Answers) -> bool:
        try:
            Result(self._kb, answers)
        except ContradictionError:
            return True
        return False


def _summed_items(kb: KnowledgeBase) -> set[str]:
    """The questions that do nothing but add points, which no other answer can later change."""
    entangled = {
        name
        for total in kb.totals.values()
        for item, _ in total.points
        for name in names_in(item)
        if total.when or len(names_in(item)) > 1
    }
    plain = {name for name, question in kb.evidence.items() if not question.when}
    return (plain & set(mere_items(kb))) - entangled


def _in_reading_order(first: Fork | End) -> list[Fork | End]:
    sorter: TopologicalSorter[Fork | End] = TopologicalSorter({first: ()})
    forks = [first] if isinstance(first, Fork) else []
    seen = set(forks)
    for fork in forks:
        for _, target in fork.branches:
            sorter.add(target, fork)
            if isinstance(target, Fork) and target not in seen:
                seen.add(target)
                forks.append(target)
    return sorted(sorter.static_order(), key=lambda step: isinstance(step, End))


def _budget_within(kb: KnowledgeBase, most_states: int) -> float:
    """A budget with which even the questions that branch most for their cost stay within this."""
    sure_answers = network_of(kb).sure_answers
    questions = [
        (math.log(len(sure_answers[name]) + 1), question.cost)
        for name, question in kb.questions.items()
        if not question.points
    ]
    # A tree in which every question branches has fewer than twice as many states as it has ends.
    room, budget = math.log(most_states / 2), 0.0
    for growth, cost in sorted(questions, key=lambda question: question[1] / question[0]):
        budget += cost * min(room / growth, 1)
        if (room := room - growth) <= 0:
            break
    if budget < min((cost for _, cost in questions if cost), default=math.inf):
        return 0
    unit = 10.0 ** math.floor(math.log10(budget) - (budget >= 10))
    return math.floor(budget / unit) * unit
