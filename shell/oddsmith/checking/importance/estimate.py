"""Each question's importance, from the base's own model or from real cases."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from oddsmith.checking.graph import Graph
from oddsmith.checking.importance.figures import Estimates, GoalLoss, Importance, Interviews, Source
from oddsmith.checking.importance.interviews import interviews
from oddsmith.checking.importance.sample import (
    Population,
    Reservoir,
    Sample,
    guessed_questions,
    is_derived,
    most_cases,
)
from oddsmith.checking.importance.spare_questions import spare_questions
from oddsmith.checking.importance.tally import Tally
from oddsmith.checking.search.work_limit import WorkLimit
from oddsmith.inference.losses import expected_loss

WORK = 1_000_000_000
_MOST_LISTED = 70_000
_FEWEST_CASES = 200
_SAMPLING_NOISE = 0.05


@dataclass(frozen=True)
class Estimation:
    tally: Tally
    source: Source
    sample: Sample
    """The cases that were tallied, or as many of them as can be kept."""
    chosen_on: Sample
    tested_on: Sample
    interviews: Interviews | None

    def importance(self, question: str, goal: str) -> Importance:
        tally = self.tally
        asked = self.interviews.shares[question] if self.interviews else None
        if not tally.answered[question] and is_derived(tally.graph.network, question):
            return Importance(None, None, asked)
        rise, changed = (
            own[question, goal] / tally.weight for own in (tally.loss_rise, tally.changed)
        )
        return Importance(rise, changed, asked)

    def estimates(self, work: WorkLimit, of_map: bool) -> Estimates:
        tally, questions = self.tally, self.tally.graph.kb.questions
        spare, rises = spare_questions(tally, self.chosen_on, self.tested_on, work)
        losses, is_off_prior = {}, False
        for goal, (rise, changed) in rises.items():
            before, after = (
                t[goal] / tally.weight for t in (tally.loss_unanswered, tally.loss_answered)
            )
            if self.source != "cases":
                start = tally.start.distribution(goal), tally.start.decision(goal)
                stated = float(expected_loss(tally.graph.kb.goals[goal], *start)[0])
                # The prior's own loss is free of sampling noise. But under groups or one-sided
                # weights the cases' beliefs do not average out to the prior, so it cannot be
                # compared with theirs.
                is_off_prior |= not math.isclose(stated, before, rel_tol=2 * _SAMPLING_NOISE)
                noise = _SAMPLING_NOISE * (self.source == "simulated")
                if stated >= after and math.isclose(stated, before, rel_tol=noise + 1e-9):
                    before = stated
            losses[goal] = GoalLoss(before, after, after + rise, changed)
        answered = tally.graph.kb.upstream(*losses) & (+tally.answered).keys()
        return Estimates(
            self.source,
            tally.cases,
            losses,
            tuple(spare),
            sum(questions[name].cost for name in spare),
            sum(q.cost for name, q in questions.items() if name in answered and not q.points),
            self.interviews,
            of_map,
            () if self.source == "cases" else guessed_questions(tally.graph),
            is_off_prior,
        )


def from_model(graph: Graph, effort: float) -> Estimation | None:
    """None if there is nothing to ask, or too little effort for even a small sample."""
    population, tally, work = Population(graph), Tally(graph), WorkLimit(effort * WORK)
    if not population.names or tally.cost(_FEWEST_CASES) > work.left:
        return None
    most = most_cases(graph.network)
    if population.size <= min(_MOST_LISTED, 4 * most) and tally.cost(population.size) <= work.left:
        if not len(sample := population.listed()):
            return None
        tally.add(sample, work)
        asked = interviews(graph.network, sample, effort)
        return Estimation(tally, "exact", sample, sample, sample, asked)
    if len(sample := population.drawn(most)) < 2:
        return None
    affordable = work.left / (tally.cost(1_000) / 1_000)
    batches = sample.split(int(min(max(affordable / 2, _FEWEST_CASES), len(sample) // 2)))
    for batch in batches:
        if work:
            tally.add(batch, work)
    asked = interviews(graph.network, sample, effort)
    return Estimation(tally, "simulated", sample, batches[0], batches[-1], asked)


def from_cases(graph: Graph, chunks: Iterable[Sample], effort: float) -> Estimation:
    """Every case is tallied, however many there are."""
    tally, kept = Tally(graph), Reservoir(most_cases(graph.network))
    for chunk in chunks:
        tally.add(chunk, WorkLimit(np.inf))
        kept.add(chunk)
    sample = kept.sample()
    asked = interviews(graph.network, sample, effort)
    return Estimation(tally, "cases", sample, sample, sample, asked)
