"""The expected cost of a few promising questions, by playing simulated interviews to their end.

A decision is settled once each of its *margins* (see `Bounds.margins`) has risen to 0. In each
simulated ending, every answer supplies a *share* of each margin's shortfall, and the shares are
taken to add up. That is exact for independent findings, and a guide elsewhere.
"""

from collections.abc import Iterator

import numpy as np

from oddsmith.inference.network import Network
from oddsmith.numeric.arrays import Floats, Indices
from oddsmith.planning.answer_model.model import AnswerModel
from oddsmith.planning.answer_model.simulation import simulated
from oddsmith.planning.cheapest_proof.candidates import Candidates
from oddsmith.planning.cheapest_proof.information_gain import information
from oddsmith.planning.questions import per_cost
from oddsmith.planning.states import States

_CANDIDATES = 5
_OUTCOMES_FOLLOWED = 4
_SHARES_FOR_EACH_STATE = 20_000
_FEWEST_SAMPLES, _MOST_SAMPLES = 32, 256
# Stands for an infinite margin, so that removing one counts as great progress.
_VAST = 1e4


def margin_count(network: Network) -> int:
    return sum(
        len(goal.values) if goal.exclusive else min(2, len(goal.thresholds))
        for goal in network.kb.goals.values()
    )


def sample_count(network: Network, slots: int) -> int:
    affordable = _SHARES_FOR_EACH_STATE // (slots * margin_count(network))
    return max(_FEWEST_SAMPLES, min(_MOST_SAMPLES, 1 << affordable.bit_length()))


def estimated_costs(candidates: Candidates, model: AnswerModel) -> Floats:
    """For the candidates among the slots, the cost of asking them first; inf for the others."""
    shares, informed = _shares(candidates, model)
    progress = informed.mean(axis=2)
    scores = [
        per_cost(progress, candidates.costs),
        per_cost(progress, np.sqrt(candidates.costs)),
        per_cost(information(candidates, model), candidates.costs),
    ]
    tried = _most_promising(candidates, [*scores, progress])
    # Each candidate is followed by the other questions in a fixed order, and also in an order
    # chosen with hindsight of the ending. A real interview learns as it goes, so its cost lies
    # between the two.
    prices = candidates.costs
    fixed = np.stack([_played(shares, prices, score[:, :, None], tried) for score in scores])
    hindsight = _played(shares, prices, per_cost(informed, prices[:, :, None]), tried)
    least = np.minimum(fixed.min(axis=0), hindsight)
    costs = (fixed.mean(axis=-1).min(axis=0) + least.mean(axis=-1)) / 2
    values = np.full(candidates.costs.shape, np.inf)
    # Where looking ahead sees no difference, the earlier candidate wins.
    for rank in reversed(range(_CANDIDATES)):
        values[np.arange(len(values)), tried[rank]] = costs[rank] * (1 + 1e-6 * rank)
    return values


def _ranked(scores: Floats) -> Indices:
    """The slots from the best down. Rounding keeps the last digit's noise out of the order."""
    return np.argsort(-scores.astype(np.float32), axis=1, kind="stable")


def _most_promising(candidates: Candidates, scores: list[Floats]) -> Indices:
    """Each score in turn picks its best askable slot not yet picked: (candidates, states)."""
    unpicked = candidates.askable.copy()
    picked: list[Indices] = []
    for turn in range(_CANDIDATES):
        best = _ranked(np.where(unpicked, scores[turn % len(scores)], -np.inf))[:, 0]
        picked.append(np.where(unpicked.any(axis=1), best, picked[0]) if picked else best)
        unpicked[np.arange(len(best)), best] = False
    return np.stack(picked)


def _played(shares: Floats, costs: Floats, scores: Floats, tried: Indices) -> Floats:
    """The cost of each candidate followed by the rest in order of score.

    `shares` is shaped (margins, states, slots, samples), the result (candidates, states, samples).
    """
    order, states = _ranked(scores), np.arange(len(costs))
    if order.shape[2] == 1:
        ordered = shares[:, states[:, None], order[:, :, 0]]
    else:
        ordered = np.take_along_axis(shares, order[None], axis=2)
    lacking = 1 - 1e-9 - (ordered.cumsum(axis=2) - ordered)
    prices = np.take_along_axis(costs[:, :, None], order, axis=1)
    needed_anyway = (lacking > 0).any(axis=0)
    totals = []
    for slots in tried:
        own_turn = order == slots[:, None, None]
        turn_passed = np.logical_or.accumulate(own_turn, axis=1)
        needed_even_so = (lacking > shares[:, states, slots][:, :, None]).any(axis=0)
        asked = np.where(turn_passed, needed_anyway, needed_even_so) | own_turn
        totals.append((asked * prices).sum(axis=1))
    return np.stack(totals)


def _shares(candidates: Candidates, model: AnswerModel) -> tuple[Floats, Floats]:
    """The shares, and each slot's mean progress in the endings that are decided alike.

    They are shaped (margins, states, slots, samples) and (states, slots, samples).
    """
    states = candidates.states
    size, slots = candidates.questions.shape
    samples = sample_count(states.network, slots)
    endings, drawn = simulated(states, model, samples)
    options = np.zeros((size, slots, samples), dtype=np.intp)
    for name, (owners, places) in candidates.members.items():
        options[owners, places] = candidates.starts[places, None] + drawn[name][owners]
    # An item of a total can move a goal although no single answer shows it.
    unseen = 1e-9 + model.item_swings[candidates.questions]
    all_shares, informed = [], np.zeros(options.shape)
    for goal, unsettled in states.unsettled.items():
        if not unsettled.any():
            continue
        finals = endings.decisions[goal].reshape(size, samples)
        shares = np.zeros((1, *options.shape))
        for outcome in _likeliest(finals, len(states.network.kb.goals[goal].decisions)):
            alike = (finals == outcome[:, None])[:, None, :]
            own, wanting = _shares_towards(candidates, endings, goal, outcome, options, unseen)
            useful = (np.minimum(own, 1) * wanting).sum(axis=0) / wanting.sum(axis=0).clip(min=1)
            mean = (useful * alike).sum(axis=2) / alike.sum(axis=2).clip(min=1)
            informed += mean[:, :, None] * alike
            shares = np.where(alike, own, shares)
        all_shares.append(np.where(unsettled[:, None, None], shares, 1.0))
    return np.concatenate(all_shares), informed


def _likeliest(finals: Indices, decisions: int) -> Iterator[Indices]:
    """Each state's commonest final decision, then its next, while any state has one."""
    counts = (finals[:, :, None] == np.arange(decisions)).sum(axis=1)
    for outcome in _ranked(counts.astype(float)).T[:_OUTCOMES_FOLLOWED]:
        if counts[np.arange(len(counts)), outcome].any():
            yield outcome


def _shares_towards(
    candidates: Candidates,
    endings: States,
    goal: str,
    outcome: Indices,
    options: Indices,
    unseen: Floats,
) -> tuple[Floats, Floats]:
    """The shares towards one decision in each state, and which margins fall short of it."""
    size, _, samples = options.shape
    ahead = candidates.one_ahead
    ways = ahead.size // size
    margins, moved, final = (
        found.clip(-_VAST, _VAST).reshape(len(found), size, -1)
        for found in (
            ahead.bounds.margins(goal, outcome.repeat(ways)),
            ahead.beliefs.margins(goal, outcome.repeat(ways)),
            endings.beliefs.margins(goal, outcome.repeat(samples)),
        )
    )
    now = margins[:, :, -1:]
    gains = (margins - now).clip(min=0)[:, :, :-1]
    drawn = gains[:, np.arange(size)[:, None, None], options]
    # In groups, logic and deeper networks, answers do more or less together than apart. What is
    # missing from the true total is shared out by how much each question can move the goal.
    moves = gains + np.abs(moved - moved[:, :, -1:])[:, :, :-1]
    reach = np.maximum.reduceat(moves, candidates.starts, axis=2) + unseen
    total, summed = (final - now).clip(min=0), drawn.sum(axis=2)
    missing = (total - summed).clip(min=0)[:, :, None]
    drawn += missing * (reach / reach.sum(axis=2, keepdims=True))[..., None]
    shortfall = -now[..., None]
    wanting = shortfall > 0
    return np.where(wanting, drawn / np.where(wanting, shortfall, 1), 1.0), wanting.astype(float)
