"""The question that gives the least expected cost of questions plus mistakes, or none.

Two things look ahead. Dynamic programming on a shortlist goes through the kernel, and so sees
logic, groups and gates as they are. A simulated run of the most informative questions sees further.
The interview stops only when neither finds a saving.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from oddsmith.inference.losses import expected_loss, least_loss, miss_losses
from oddsmith.numeric.arrays import Flags, Floats, Indices
from oddsmith.numeric.information import entropy
from oddsmith.planning.answer_model.naive_bayes import NaiveBayes, first_best, with_some_doubt
from oddsmith.planning.dynamic_programming import (
    costs_of_asking,
    every_way,
    joint_chances,
    with_open_places,
)
from oddsmith.planning.one_state import OneState, cheapest
from oddsmith.planning.policy import Order
from oddsmith.planning.questions import STOP, per_cost
from oddsmith.planning.value_of_information.optimal_stopping import (
    adaptive_run_pays,
    fixed_run_saving,
)

# Seven yes/no questions, and fewer where each cell holds the beliefs of very many values.
_MOST_CELLS = 3**7
_MOST_BELIEFS = 100_000
# The shortlist chooses if it has this share of all the information. With less it is short-sighted.
_SHARE_OF_INFORMATION = 0.5
# With a budget alone, mistakes are made to outweigh the whole of it this many times.
_OUTWEIGHS = 1e6
# With more values, a run in a fixed order is too poor to show what questions are worth.
_FEW_VALUES = 8


@dataclass(frozen=True)
class _Decision:
    """One threshold of a goal, or an exclusive goal."""

    goal: str
    model: NaiveBayes
    belief: Floats
    losses: Floats
    loss: float
    """What deciding now is expected to lose."""
    worth: Floats
    """For each question of the file, `loss` times the share of the doubt that it would remove."""


def least_loss_question(now: OneState, order: Order) -> int:
    decisions = sorted(_decisions(now), key=lambda decision: -decision.loss)
    worth = sum((decision.worth for decision in decisions), np.zeros(len(now.usable)))
    scores = per_cost(worth, now.questions.costs)
    leads, prices = now.leads(scores)
    if not now.ready.any():
        return STOP

    def greedy(gains: Floats) -> int:
        return int(leads[first_best(np.where(prices < np.inf, per_cost(gains, prices), -1))])

    loss = max(sum(decision.loss for decision in decisions), 1e-100)
    mistake = _OUTWEIGHS * max(now.left, 1e-9) / loss if now.mistake is None else now.mistake
    shortlist = _shortlist(now, worth, scores, mistake * loss)
    is_everything = len(shortlist) == now.usable.sum()
    # A total moves no belief until its range is narrow, so some of its items are as good as none.
    is_item = now.usable & (now.model.item_swings > 0)
    seen = (
        shortlist if is_item[shortlist].sum() == is_item.sum() else shortlist[~is_item[shortlist]]
    )
    is_few = all(len(decision.belief) <= _FEW_VALUES for decision in decisions)
    if len(seen) < len(shortlist) and is_few and (now.usable & ~is_item).any():
        # So a total that is too dear to finish must not crowd out the other questions.
        with_items, without = (
            fixed_run_saving(now, _run(worth, leads, own), mistake)
            for own in (prices, np.where(is_item, np.inf, prices))
        )
        others = replace(now, usable=now.usable & ~is_item)
        if without >= with_items and (choice := least_loss_question(others, order)) != STOP:
            return choice
    is_enough = scores[seen].sum() >= _SHARE_OF_INFORMATION * scores.sum()
    choice = _solved(now, shortlist, mistake) if is_enough else STOP
    if choice == STOP and not is_everything:
        if (gains := _paying_run(now, decisions, worth, leads, prices)) is not None:
            # With several goals the best question overall need not be one of the run that pays.
            choice = greedy(worth) if gains[greedy(worth)] > 0 else greedy(gains)
        elif not is_enough:
            choice = _solved(now, shortlist, mistake)
    if choice == STOP or order == "best":
        return choice
    return greedy(worth) if order == "information" else int(now.ready.argmax())


def more_informative(now: OneState, rivals: Flags, question: int) -> int:
    """The best of `rivals`, if it tells more for its cost than `question` does."""
    worth = sum((decision.worth for decision in _decisions(now)), np.zeros(len(now.usable)))
    scores = per_cost(worth, now.questions.costs)
    best = first_best(np.where(rivals & now.ready, scores, -1))
    return best if rivals[best] and now.ready[best] and scores[best] > scores[question] else STOP


def _decisions(now: OneState) -> Iterator[_Decision]:
    for name, goal in now.questions.kb.goals.items():
        if now.states.unsettled[name][now.place]:
            model, belief = now.naive_bayes(name), now.belief(name)
            for losses in miss_losses(goal):
                # Information is measured on beliefs weighed by the losses, in which the greatest
                # doubt lies at the threshold and not at one half.
                weighed = with_some_doubt((belief * losses)[None])
                loss, worth = float(least_loss(belief * losses)), np.zeros(len(now.usable))
                bits = model.information(weighed)[0] / np.log(2)
                worth[model.questions] = loss * bits / entropy(weighed[0])
                yield _Decision(name, model, belief, losses, loss, worth * now.usable)


def _shortlist(now: OneState, worth: Floats, scores: Floats, at_stake: float) -> Indices:
    """Mostly the best for their cost, but a dear test may be worth more than all the cheap ones."""
    usable, costs = np.flatnonzero(now.usable), now.questions.costs
    ranked = usable[np.argsort(-scores[usable].astype(np.float32), kind="stable")]
    strongest = ranked[np.where(costs[ranked] < at_stake, worth[ranked], 0).argmax()]
    values = sum(len(node.prior) for node in now.states.network.nodes.values())
    most = max(3, min(_MOST_CELLS, _MOST_BELIEFS // values))
    order = chain(ranked[:2], [strongest], ranked[2:])
    return now.shortlist(order, scores, now.questions.answer_counts, most)


def _paying_run(
    now: OneState, decisions: list[_Decision], worth: Floats, leads: Indices, prices: Floats
) -> Floats | None:
    """Each question's worth to a run that is expected to save its cost, if one is found."""
    if now.mistake is None:
        return worth
    needs_kernel = False
    for decision in decisions:
        if len(decision.belief) <= _FEW_VALUES and decision.goal not in now.model.naive_goals:
            needs_kernel = True
        elif _pays(decision, now.mistake, prices, now):
            return decision.worth
    pays = needs_kernel and fixed_run_saving(now, _run(worth, leads, prices), now.mistake)
    return worth if pays else None


def _run(worth: Floats, leads: Indices, prices: Floats) -> Indices:
    """The questions in order of their worth for their cost, each after what leads to it."""
    ranked = np.argsort(-per_cost(worth, prices).astype(np.float32), kind="stable")
    ranked = ranked[prices[ranked] < np.inf]
    return np.array(list(dict.fromkeys(np.stack([leads[ranked], ranked], axis=1).ravel())), np.intp)


def _pays(decision: _Decision, mistake: float, prices: Floats, now: OneState) -> bool:
    at_stake, model, budget = mistake * decision.loss, decision.model, now.left
    costs, worth = prices[model.questions], decision.worth[model.questions]
    if not (costs < at_stake).any():
        return False
    # No simulation is needed if questions that cost a part of the stake could remove all doubt.
    ranked = np.argsort(-per_cost(worth, costs), kind="stable")
    if worth[ranked][costs[ranked].cumsum() <= min(at_stake / 2, budget)].sum() >= decision.loss:
        return True
    losses = mistake * decision.losses
    return adaptive_run_pays(model, decision.belief, losses, costs, budget, now.has_begun)


def _solved(now: OneState, shortlist: Indices, mistake: float) -> int:
    """The best first question if only these could be put.

    A decision is judged by the belief that all their answers would give. With coherent weights that
    is the same as judging it by the belief of the moment, and with others it never counts
    staying ignorant as a gain.
    """
    if not len(shortlist):
        return STOP
    picks = every_way(now.questions.answer_counts[shortlist].tolist())
    ahead, scenarios = now.branched(shortlist, picks), now.model.listed(now.alone.beliefs)
    chances = [now.model.chances(now.questions.names[place], scenarios) for place in shortlist]
    complete = joint_chances(scenarios.weights, chances).sum(axis=1)
    mass, all_answered = with_open_places(complete), (picks >= 0).all(axis=0)
    stopping = np.zeros(picks.shape[1])
    for name, goal in now.questions.kb.goals.items():
        if now.states.unsettled[name][now.place]:
            final = ahead.beliefs.distribution(name)[:, all_answered]
            by_value = with_open_places(final.reshape(-1, *complete.shape[1:]) * complete)
            stopping += expected_loss(goal, by_value.reshape(len(final), -1), ahead.decisions[name])
    stopping *= mistake
    costs, allowed = now.questions.costs[shortlist], now.allowed(shortlist, picks, ahead)
    asking = costs_of_asking(mass, costs[None], allowed, stopping.reshape(mass.shape))
    return cheapest(shortlist, asking[0], stopping[-1])
