"""Whether a long run of questions is expected to save more than it costs.

A run pays if it does so under any of a family of stopping rules: after some number of questions,
or once the expected loss is under some multiple of the next question's cost.
"""

import numpy as np

from oddsmith.inference.losses import expected_loss, least_loss
from oddsmith.numeric.arrays import Floats, Indices
from oddsmith.planning.answer_model.naive_bayes import NaiveBayes, with_some_doubt
from oddsmith.planning.one_state import OneState
from oddsmith.planning.questions import per_cost
from oddsmith.planning.states import STAYS_OPEN

_MULTIPLES = 2.0 ** np.arange(0, 8.5, 0.5)[:, None]
_FEWEST_BRANCHES, _MOST_BRANCHES = 32, 256
_MOST_CELLS = 2_000_000
"""Branches times the size of the table of likelihoods."""
_LONGEST_RUN = 120
# Stopping too soon forfeits a whole run, and the test is made again after every answer. So what is
# only estimated from a sample has its cost lowered by this many times 1 / sqrt(branches).
# An interview that has not begun gets no such benefit, or it would start runs that do not pay.
_BENEFIT_OF_DOUBT = 1.2

_LONGEST_FIXED_RUN = 40
_CASES_IN_A_FIXED_RUN = 4000


def adaptive_run_pays(
    model: NaiveBayes, belief: Floats, losses: Floats, costs: Floats, budget: float, begun: bool
) -> bool:
    """A run that always puts the most informative question for its cost, in a naive Bayes model.

    Its tree of answers is followed level by level: in full while it is small, and then by a
    weighted sample of its branches, which favours those that have much to lose. `losses` is the
    cost of missing each value, and `costs` is inf for what may not be put.
    """
    most = np.clip(_MOST_CELLS // model.table.size, _FEWEST_BRANCHES, _MOST_BRANCHES)
    least_followed = least_loss(belief * losses) / most
    discount = begun * _BENEFIT_OF_DOUBT / most**0.5
    leader = (belief * losses).argmax()
    offsets = np.random.default_rng(0).random(_LONGEST_RUN)
    beliefs, weights, left = belief[None], np.ones(1), np.array([budget])
    prices, going = costs[None], np.ones((len(_MULTIPLES), 1), dtype=bool)
    gains, counted = np.zeros(len(_MULTIPLES)), np.ones(1)
    for offset in offsets:
        prices = np.where(prices <= left[:, None], prices, np.inf)
        at_risk = beliefs * losses
        picks = per_cost(model.information(with_some_doubt(at_risk)), prices).argmax(axis=1)
        paid, loss = prices[np.arange(len(picks)), picks], least_loss(at_risk)
        going = going & (loss > _MULTIPLES * paid)
        paid = np.where(going[0], paid, 0.0)
        parents = np.arange(len(picks)).repeat(model.counts[picks])
        joint = beliefs[parents] * model.table[model.rows(picks)]
        still_to_lose = weights[parents] * least_loss(joint * losses) * going[0, parents]
        hopes = going[:, parents] @ still_to_lose
        rise = going @ (weights * (loss - counted * paid)) - hopes
        gains += rise
        if gains.max() > 1e-9 * least_followed:
            return True
        chances = joint.sum(axis=1)
        kept, chances_kept = _thinned(
            still_to_lose / least_followed, joint[:, leader] / chances, offset
        )
        if (gains + hopes).max() <= 0 or not len(kept):
            return False
        parents, chances = parents[kept], chances[kept]
        beliefs, weights = joint[kept] / chances[:, None], weights[parents] * chances / chances_kept
        prices, going, left = prices[parents], going[:, parents], (left - paid)[parents]
        prices[np.arange(len(parents)), picks[parents]] = np.inf
        counted = np.where(chances_kept < 1, 1 - discount, counted[parents])
    return bool(rise.max() > 0)


def fixed_run_saving(now: OneState, run: Indices, mistake: float) -> float:
    """What a run in a fixed order saves, or 0. It skips what can no longer matter.

    Each decision on the way is judged by the belief at the end of the same simulated case.
    """
    costs = now.questions.costs
    run = run[costs[run].cumsum() <= now.left][:_LONGEST_FIXED_RUN]
    if not len(run):
        return 0.0
    steps = np.arange(len(run) + 1)
    cases = now.model.importance_sample(
        now.alone.beliefs, min(_MOST_BRANCHES, _CASES_IN_A_FIXED_RUN // len(steps))
    )
    weights = cases.weights[0]
    answers = np.vstack([now.model.answers(now.questions.names[place], cases) for place in run])
    picks = np.where(steps[:-1, None, None] < steps[:, None], answers[:, None], STAYS_OPEN)
    ahead = now.branched(run, picks.reshape(len(run), -1))
    # Shaped (steps, cases): the loss as it seems at each step, and as it looks from the end.
    seeming, final = np.zeros((2, len(steps), len(weights)))
    for name, goal in now.questions.kb.goals.items():
        chances, decisions = ahead.beliefs.distribution(name), ahead.decisions[name]
        at_the_end = np.tile(chances[:, -len(weights) :], len(steps))
        seeming += mistake * expected_loss(goal, chances, decisions).reshape(seeming.shape)
        final += mistake * expected_loss(goal, at_the_end, decisions).reshape(final.shape)
    paid = costs[run, None] * ahead.live.reshape(-1, *final.shape)[run, steps[:-1]]
    multiples = np.append(0, _MULTIPLES)[:, None, None]
    going = np.logical_and.accumulate(seeming[:-1] >= multiples * paid, axis=1)
    gains = ((going * (final[:-1] - final[1:] - paid)) @ weights).cumsum(axis=1)
    return float(gains.max()) if gains.max() > 1e-9 * (final[0] @ weights) else 0.0


def _thinned(sizes: Floats, keys: Floats, offset: float) -> tuple[Indices, Floats]:
    """Systematic sampling: all of size 1 or more are kept, and the rest with that chance.

    Going in the order of `keys` keeps a fair share of each kind.
    """
    order = np.argsort(keys, kind="stable")
    chances = np.minimum(sizes[order], 1)
    kept = np.flatnonzero(np.diff(np.floor(offset + chances.cumsum()), prepend=0))
    return order[kept], chances[kept]
