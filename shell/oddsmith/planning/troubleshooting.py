"""The repair or observation that gives the least expected cost until the fault is fixed.

The problem is that of Heckerman, Breese and Rommelse (1995). A few questions are solved exactly, by
dynamic programming. Of more, a shortlist is solved in that way, and each of its endings is valued
as they value it: by trying the other repairs in order of their chance for their cost.
"""

import math
from functools import cached_property

import numpy as np

from oddsmith.numeric.arrays import Flags, Floats, Indices
from oddsmith.planning.answer_model.naive_bayes import first_best, with_some_doubt
from oddsmith.planning.dynamic_programming import costs_of_asking, every_way, joint_chances
from oddsmith.planning.one_state import OneState, cheapest
from oddsmith.planning.policy import Order
from oddsmith.planning.questions import STOP, per_cost
from oddsmith.planning.states import STAYS_OPEN

# Eight repairs, each failed or open, and four yes/no observations.
_MOST_CELLS_SOLVED = 2**8 * 3**4
_MOST_CELLS_SHORTLISTED = 2**4 * 3**4
_MOST_BELIEFS = 400_000
# With no `mistake`, leaving a repair untried that would work outweighs all costs this many times.
_OUTWEIGHS = 1e9
_NO = 1


def repair_or_observation(now: OneState, order: Order) -> int:
    return _Troubleshooter(now).choice(order) if now.ready.any() else STOP


class _Troubleshooter:
    """A *joint* is the chance of each cause with some answers, shaped (cases, causes)."""

    def __init__(self, now: OneState) -> None:
        questions, fault = now.questions, str(now.questions.kb.fault)
        self.now, self.costs = now, questions.costs
        self.model, self.belief = now.naive_bayes(fault), now.belief(fault)
        self.workable = now.usable & now.states.workable[:, now.place]
        self.repairs = np.flatnonzero(self.workable)
        self.fixes = np.array([self._likelihoods(place)[0] for place in self.repairs.tolist()])
        """Shaped (repairs, causes)."""
        outweighing = _OUTWEIGHS * max(self.costs[now.usable].sum(), 1e-9)
        self.giving_up = outweighing if now.mistake is None else now.mistake

    def choice(self, order: Order) -> int:
        if not len(self.repairs):
            return STOP
        now, scores = self.now, np.zeros(len(self.costs))
        scores[self.repairs] = per_cost(self.fixes @ self.belief, self.costs[self.repairs])
        leads, prices = now.leads(scores)
        choice = self._solved(shortlist := self._shortlist(scores))
        if choice == STOP:
            # With no `mistake`, a repair that could work is tried however slight its chance.
            wanted = self.workable if now.mistake is None else self._worth_opening(shortlist)
            scores = np.where(wanted & (prices < np.inf), scores, -1)
            choice = int(leads[first_best(scores)]) if scores.max() >= 0 else STOP
        if choice == STOP or order == "best":
            return choice
        gains = np.zeros(len(self.costs))
        if order == "information":
            doubt = with_some_doubt(self.belief[None])
            gains[self.model.questions] = self.model.information(doubt)[0]
        useful = now.ready & (self.workable | ~now.questions.is_repair)
        if not useful.any():
            return choice
        return first_best(np.where(useful, per_cost(gains, self.costs), -1))

    def _worth_opening(self, shortlist: Indices) -> Flags:
        """The repairs that wait for more observations than the shortlist holds, if they might pay.

        They do if they would save what all of those cost, were they sure to open the way.
        """
        now = self.now
        held, needed = np.zeros((2, len(self.costs)), dtype=bool)
        for place in np.flatnonzero(self.workable & ~now.ready).tolist():
            earlier = now.questions.prerequisites[place] & now.usable & ~now.questions.is_repair
            if earlier.sum() > earlier[shortlist].sum():
                held[place], needed = True, needed | earlier
        price, untried = self.costs @ needed, np.ones((1, len(self.repairs)), dtype=bool)
        stages, left = np.where(held[self.repairs], 0, self._stages), np.array([now.left - price])
        (after,) = self._costs_repairing(self.belief[None], untried, stages[None], left)
        return held & bool(price + after < self.giving_up * (1 - 1e-9))

    def _likelihoods(self, place: int) -> Floats:
        """Shaped (answers, causes). A question that only opens another has even chances."""
        if place in self.model.questions:
            return self.model.table[self.model.rows(np.flatnonzero(self.model.questions == place))]
        count = self.now.questions.answer_counts[place]
        return np.full((count, len(self.belief)), 1 / count)

    def _shortlist(self, scores: Floats) -> Indices:
        """Everything if it fits, or else the best repairs and observations in turn."""
        now, is_repair = self.now, self.now.questions.is_repair
        counts = np.where(is_repair, 1, now.questions.answer_counts)
        repairs = self.repairs[np.argsort(-scores[self.repairs], kind="stable")].tolist()
        observations = np.flatnonzero(now.usable & ~is_repair)
        ranked = observations[np.argsort(self._costs_observing(observations), kind="stable")]
        most = _MOST_BELIEFS // (len(self.belief) + len(repairs))
        cells = math.prod((counts[[*repairs, *ranked]] + 1).tolist())
        if cells <= min(_MOST_CELLS_SOLVED, most):
            return now.shortlist([*repairs, *ranked], scores, counts, _MOST_CELLS_SOLVED)
        turns = [(turn, place) for own in (repairs, ranked) for turn, place in enumerate(own)]
        in_turn = (place for _, place in sorted(turns, key=lambda pair: pair[0]))
        return now.shortlist(in_turn, scores, counts, max(2, min(_MOST_CELLS_SHORTLISTED, most)))

    def _costs_observing(self, observations: Indices) -> Floats:
        """The expected cost of making each observation, and then only repairs."""
        if not len(observations):
            return np.zeros(0)
        tables = [self._likelihoods(place) for place in observations]
        owners = np.arange(len(tables)).repeat([len(table) for table in tables])
        joint, costs = np.vstack(tables) * self.belief, self.costs[observations]
        untried = np.ones((len(joint), len(self.repairs)), dtype=bool)
        stages = np.zeros(untried.shape)
        after = self._costs_repairing(joint, untried, stages, self.now.left - costs[owners])
        return np.asarray(costs + np.bincount(owners, after))

    def _solved(self, shortlist: Indices) -> int:
        if not len(shortlist):
            return STOP
        now, is_repair = self.now, self.now.questions.is_repair[shortlist]
        # A repair that works ends the interview, so only its failure has a place in the table.
        tables = [self._likelihoods(q)[int(r) :] for q, r in zip(shortlist, is_repair, strict=True)]
        picks = every_way([len(table) for table in tables])
        picks = np.where(is_repair[:, None] & (picks != STAYS_OPEN), _NO, picks)
        factors = [np.vstack([table, np.ones(len(self.belief))])[:, None] for table in tables]
        table = joint_chances(self.belief[None], factors)
        mass, joint = table.sum(axis=1), table.reshape(len(self.belief), -1).T
        is_listed = shortlist[:, None] == self.repairs
        untried = ~((picks != STAYS_OPEN).T @ is_listed)
        left = now.left - self.costs[shortlist] @ (picks != STAYS_OPEN)
        ahead, stages = now.branched(shortlist, picks), np.full(untried.shape, np.inf)
        giving_up = self._costs_repairing(joint[-1:], untried[-1:], stages[-1:], left[-1:])
        if not is_listed.any(axis=0).all():
            # The repairs of the shortlist that a cell leaves untried can still be made after it.
            opened = ahead.ready[self.repairs].T if self._stages.any() else False
            stages = np.where(untried, np.where(opened, 0, self._stages), np.inf)
        stopping = self._costs_repairing(joint, untried, stages, left).reshape(mass.shape)
        allowed = now.allowed(shortlist, picks, ahead)
        asking = costs_of_asking(mass, self.costs[shortlist][None], allowed, stopping)
        return cheapest(shortlist, asking[0], giving_up[0])

    @cached_property
    def _stages(self) -> Floats:
        """For each repair: 0 if it is ready, 1 if it will be once those have failed, and so on.

        It is inf for one that failures alone do not lead to.
        """
        stages = np.where(self.now.ready[self.repairs], 0, np.inf)
        for stage in range(1, len(stages)):
            failed = self.repairs[stages < stage]
            if len(failed) == len(stages) or not (stages == stage - 1).any():
                break
            after = self.now.branched(failed, np.full((len(failed), 1), _NO))
            stages[after.ready[self.repairs, 0]] = stage
        return stages

    def _costs_repairing(
        self, joint: Floats, untried: Flags, stages: Floats, left: Floats
    ) -> Floats:
        """The cost of trying repairs stage by stage, best first, and giving up at the best time.

        It is weighed by the chance of each case. `untried` and `stages` are shaped
        (cases, repairs), and a repair whose stage is inf is left out.
        """
        usable = stages < np.inf
        mass, log_failures = joint.sum(axis=1), np.log1p(-self.fixes.clip(max=1 - 1e-15))

        def chance_that_any_works(repairs: Flags) -> Floats:
            return np.asarray(-(joint * np.expm1(repairs @ log_failures)).sum(axis=1))

        at_stake = chance_that_any_works(untried) if self.now.mistake is None else mass
        if not usable.any():
            return self.giving_up * at_stake
        costs, chances = self.costs[self.repairs], joint @ self.fixes.T * usable
        order = np.lexsort((-per_cost(chances, costs), stages), axis=1)
        # Repairs may overlap, so their chances are scaled to add up to the chance that any works.
        scale = chance_that_any_works(usable) / chances.sum(axis=1).clip(min=1e-300)
        chances = np.take_along_axis(chances, order, axis=1) * scale[:, None]
        fixed, prices = chances.cumsum(axis=1), costs[order] * (chances > 0)
        paid = (prices * (mass[:, None] - fixed + chances)).cumsum(axis=1)
        totals = paid + self.giving_up * (at_stake[:, None] - fixed).clip(min=0)
        totals[prices.cumsum(axis=1) > left[:, None]] = np.inf
        return np.asarray(np.minimum(totals.min(axis=1), self.giving_up * at_stake))
