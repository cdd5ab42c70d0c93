"""The questions that could be left unasked together. Either of two twins can be, but not both."""

from collections.abc import Mapping

import numpy as np

from oddsmith.checking.importance.ablation import Ablation
from oddsmith.checking.importance.sample import Sample, is_derived
from oddsmith.checking.importance.tally import Tally
from oddsmith.checking.search.work_limit import WorkLimit
from oddsmith.inference.kernel import Beliefs
from oddsmith.numeric.arrays import Indices


def spare_questions(
    tally: Tally, chosen_on: Sample, tested_on: Sample, work: WorkLimit
) -> tuple[list[str], dict[str, tuple[float, float]]]:
    """With the rise in each goal's expected loss, and the share of its decisions that change.

    A choice looks better on the cases that it was made on, so it is cut back to hold on others.
    """
    allowed = {goal: _allowed_rise(tally, goal) for goal in tally.loss_answered}
    spare = _backward_elimination(tally, chosen_on, allowed, work)
    test = Ablation(tally.graph, tally.parts, tested_on) if spare else None
    while test and spare:
        kept = {name: column for name, column in tested_on.columns.items() if name not in spare}
        after = Beliefs(tally.graph.network, kept, len(tested_on))
        rises = {goal: _rise(test, goal, after.decision(goal)) for goal in allowed}
        if all(rises[goal] <= allowed[goal] for goal in allowed):
            changed = {goal: after.decision(goal) != test.decisions[goal] for goal in allowed}
            shares = (float(np.average(own, weights=test.weights)) for own in changed.values())
            return spare, dict(zip(rises, zip(rises.values(), shares, strict=True), strict=True))
        spare = spare[: len(spare) * 3 // 4]
    return [], dict.fromkeys(allowed, (0.0, 0.0))


def _allowed_rise(tally: Tally, goal: str) -> float:
    """1% of the loss that all the answers leave, kept within 0.5% to 10% of what they save."""
    left = tally.loss_answered[goal] / tally.weight
    saved = tally.loss_unanswered[goal] / tally.weight - left
    return max(float(np.clip(0.01 * left, 0.005 * saved, 0.1 * saved)), 1e-15)


def _backward_elimination(
    tally: Tally, sample: Sample, allowed: Mapping[str, float], work: WorkLimit
) -> list[str]:
    """Drops questions in the order of their loss for their cost, where every goal allows it."""
    graph, network = tally.graph, tally.graph.network
    parts = {name: part for part in tally.parts for name in part.network.kb.questions}
    shares = {name: 0.0 for name in parts if tally.answered[name] and not is_derived(network, name)}
    for (name, goal), rise in tally.loss_rise.items():
        if name in shares:
            shares[name] = max(shares[name], rise / tally.weight / allowed[goal])
    costs = {name: network.kb.questions[name].cost for name in shares}
    needed = graph.interview_needs()
    wanted = [name for name in shares if shares[name] <= 1 and costs[name] and name not in needed]
    if not wanted:
        return []
    spare, ablation, every = [], Ablation(graph, tally.parts, sample), np.arange(len(sample))
    for name in sorted(wanted, key=lambda name: (shares[name] / costs[name], -costs[name])):
        if not work:
            break
        trial = ablation.trial(parts[name], {name: every}, work)
        if trial.sound.all() and all(
            _rise(ablation, goal, ablation.nodes[goal].policy.decide(belief)) <= allowed[goal]
            for goal, belief in trial.beliefs.items()
        ):
            ablation.drop(name, trial)
            spare.append(name)
    return spare


def _rise(ablation: Ablation, goal: str, decisions: Indices) -> float:
    rises = ablation.loss(goal, decisions) - ablation.loss(goal, ablation.decisions[goal])
    return max(float(rises.sum() / ablation.weights.sum()), 0.0)
