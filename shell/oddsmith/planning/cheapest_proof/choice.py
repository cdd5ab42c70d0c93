"""The next question on the way to a proof, in each of a batch of states."""

import math
from collections.abc import Iterator

import numpy as np

from oddsmith.numeric.arrays import Flags, Floats, Indices
from oddsmith.planning.answer_model.model import AnswerModel
from oddsmith.planning.cheapest_proof.candidates import Candidates
from oddsmith.planning.cheapest_proof.information_gain import information
from oddsmith.planning.cheapest_proof.rollout import estimated_costs, margin_count, sample_count
from oddsmith.planning.dynamic_programming import (
    costs_of_asking,
    every_way,
    joint_chances,
    with_open_places,
)
from oddsmith.planning.policy import Order
from oddsmith.planning.questions import Questions, per_cost
from oddsmith.planning.states import States, in_parts

# Six yes/no questions, each yes, no or open.
_MOST_STATES_SOLVED = 3**6
_MOST_SLOTS = 200


def towards_proof(states: States, model: AnswerModel, order: Order) -> Indices:
    """The place of each state's next question. Every state must have one that is askable."""
    choices = states.askable.argmax(axis=0)
    if order == "file":
        return np.asarray(choices)
    for part, candidates, solvable in _batches(states, model):
        if order == "information":
            # No item of a total says anything alone, so the weightier go first among equals.
            gains = information(candidates, model) + 1e-9 * model.item_swings[candidates.questions]
            values = -per_cost(gains, candidates.costs)
        else:
            values = (_exact_costs if solvable else estimated_costs)(candidates, model)
        choices[part] = candidates.cheapest(values)
    return np.asarray(choices)


def _exact_costs(candidates: Candidates, model: AnswerModel) -> Floats:
    size, slots = candidates.questions.shape
    ahead = candidates.branched(every_way(candidates.answer_counts))
    allowed: list[Flags] = [~ahead.settled] * slots
    if ahead.questions.may_wait:
        askable = ahead.past_shut_gates().askable.reshape(-1, size, ahead.size // size)
        allowed = [askable[questions, np.arange(size)] for questions in candidates.questions.T]
    scenarios = model.listed(candidates.states.beliefs)
    joint = joint_chances(scenarios.weights, candidates.chances(model, scenarios))
    return costs_of_asking(with_open_places(joint.sum(axis=1)), candidates.costs, allowed)


def _batches(states: States, model: AnswerModel) -> Iterator[tuple[Indices, Candidates, bool]]:
    """The states with a choice to make, each batch with whether it can be solved exactly."""
    questions = states.questions
    alike: dict[tuple[int, ...], list[tuple[int, Indices]]] = {}
    for state in np.flatnonzero(states.askable.sum(axis=0) > 1).tolist():
        weighed = _shortlist(states.live[:, state], states.askable[:, state], questions, model)
        counts = tuple(questions.answer_counts[weighed].tolist())
        alike.setdefault(counts, []).append((state, weighed))
    for counts, members in alike.items():
        places, slots = (np.array(column) for column in zip(*members, strict=True))
        ways = math.prod(count + 1 for count in counts)
        solvable = ways <= _MOST_STATES_SOLVED
        ways = ways if solvable else sample_count(states.network, len(counts))
        cells = ways * len(counts) * margin_count(states.network)
        for part in in_parts(np.arange(len(places)), cells):
            own, askable = slots[part], states.askable[slots[part], places[part, None]]
            batch = Candidates(
                states.take(places[part]), own, askable, questions.costs[own], counts
            )
            yield places[part], batch, solvable


def _shortlist(live: Flags, askable: Flags, questions: Questions, model: AnswerModel) -> Indices:
    """The questions to weigh, by rising number of answers. Of very many, the most promising."""
    weighed = np.flatnonzero(live)
    if len(weighed) > _MOST_SLOTS:
        worth = per_cost(model.swings, questions.costs)[weighed]
        weighed = np.sort(weighed[np.lexsort((-worth, ~askable[weighed]))[:_MOST_SLOTS]])
    return weighed[np.argsort(questions.answer_counts[weighed], kind="stable")]
