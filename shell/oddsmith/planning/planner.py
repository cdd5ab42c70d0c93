"""Which question to put next, and when to stop. One state is a batch of one.

A plan depends on the answers alone, and not on their order, so nothing is kept between questions.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from oddsmith.errors import OddsmithError
from oddsmith.inference.network import Network
from oddsmith.model.answers import Answer
from oddsmith.model.interview import InterviewPolicy
from oddsmith.numeric.arrays import Flags, Floats, Indices
from oddsmith.planning.answer_model.model import AnswerModel
from oddsmith.planning.answer_model.naive_bayes import first_best, with_some_doubt
from oddsmith.planning.answer_model.simulation import chances_of_standing
from oddsmith.planning.cheapest_proof.choice import towards_proof
from oddsmith.planning.one_state import OneState
from oddsmith.planning.policy import ORDERS, Order, Stopped
from oddsmith.planning.questions import MOST_COST, STOP, per_cost, questions_of
from oddsmith.planning.states import States
from oddsmith.planning.totals import items_out_of_reach
from oddsmith.planning.troubleshooting import repair_or_observation
from oddsmith.planning.value_of_information.choice import least_loss_question, more_informative
from oddsmith.text import quoted, suggestion

# With more values than this and more questions, looking ahead to a proof would take seconds.
_MANY = 64


@dataclass(frozen=True)
class Plan:
    question: str | None
    stopped: Stopped | None
    """Why there is no question."""
    chance: float | None = None
    """At `stop_at`, the estimated chance that every decision would stand."""


class Planner:
    def __init__(self, network: Network, order: Order) -> None:
        if order not in ORDERS:
            raise OddsmithError(
                f"there is no order {quoted(str(order))}", suggestion(str(order), ORDERS, "orders")
            )
        self.network = network
        self.order = order
        self.questions = questions_of(network)
        most_values = max((len(goal.values) for goal in network.kb.goals.values()), default=0)
        self._is_large = min(most_values, len(network.kb.questions)) > _MANY

    @cached_property
    def _proof_model(self) -> AnswerModel:
        return self.loss_model if self._is_large else AnswerModel(self.network)

    @cached_property
    def loss_model(self) -> AnswerModel:
        return AnswerModel(self.network, for_losses=True)

    def plan(self, answers: Mapping[str, Answer], policy: InterviewPolicy) -> Plan:
        return self.plans(States.of(self.network, answers), policy)[0]

    def plans(self, states: States, policy: InterviewPolicy) -> list[Plan]:
        """For each state. The first of the rules below that applies decides."""
        plans: dict[int, Plan] = {}
        undecided = np.ones(states.size, dtype=bool)

        def decide(place: int, plan: Plan) -> None:
            plans[place], undecided[place] = plan, False

        def stop(where: Flags, reason: Stopped) -> None:
            for place in np.flatnonzero(undecided & where).tolist():
                decide(place, Plan(None, reason))

        def ask(places: Indices, choices: Indices) -> None:
            for place, choice in zip(places.tolist(), choices, strict=True):
                decide(place, Plan(self.questions.names[choice], None))

        costs, has_repairs = self.questions.costs, bool(self.network.kb.repairs)
        # The slack lets three costs of 0.1 fit a budget of 0.3.
        budget = math.inf if policy.budget is None else min(policy.budget, MOST_COST) * (1 + 1e-12)
        left = budget - costs @ ~states.open
        unlimited = states.past_shut_gates()
        within = _without(unlimited, costs[:, None] > left)

        stop(states.fixed, "fixed")
        for name in policy.first:
            first = self.questions.places[name]
            wanted = within.open[first] & ~states.superseded[first]
            due = np.flatnonzero(undecided & wanted & within.due[first])
            ask(due, np.full(len(due), first))
            if (undecided & wanted).any():
                earlier = within.in_turn(within.awaited_by(name))
                held = np.flatnonzero(undecided & wanted & earlier.any(axis=0))
                ask(held, earlier[:, held].argmax(axis=0))
        stop(states.finished, "unfixed" if has_repairs else "settled")
        if policy.stop_at is not None and not has_repairs:
            places = np.flatnonzero(undecided)
            chances = chances_of_standing(
                states, places, self._proof_model, policy.stop_at if self._is_large else None
            )
            for place, chance in zip(places.tolist(), chances.tolist(), strict=True):
                if chance >= policy.stop_at:
                    decide(place, Plan(None, "stop_at", chance))
        if undecided.any():
            if (is_tight := costs @ within.open > left).any():
                within = _without(within, items_out_of_reach(within, left) & is_tight)
            stop(unlimited.askable.sum(axis=0) == 0, "gated")
            stop(within.askable.sum(axis=0) == 0, "budget")
            if policy.mistake is None and not has_repairs:
                places = np.flatnonzero(undecided & (costs @ within.live <= left))
                ask(places, self._towards_proof(within, places))
        for place in np.flatnonzero(undecided).tolist():
            decide(place, self._while_it_pays(within, unlimited, place, policy, left[place]))
        return [plans[place] for place in range(states.size)]

    def further_question(self, answers: Mapping[str, Answer]) -> str | None:
        """For a user who goes on after a proof: a question that can still move a goal's belief."""
        state = States.of(self.network, answers).past_shut_gates()
        live = state.bearing_on(dict.fromkeys(self.network.kb.goals, np.array([True])))
        askable = state.in_turn(live & ~self.questions.is_repair[:, None])[:, 0]
        worth = per_cost(self._proof_model.swings * (self.order != "file"), self.questions.costs)
        return (
            self.questions.names[np.where(askable, worth, -1).argmax()] if askable.any() else None
        )

    def _towards_proof(self, states: States, places: Indices) -> Indices:
        if not len(places):
            return places
        if self._is_large and self.order != "file":
            return np.array([self._most_informative(states, place) for place in places])
        return towards_proof(states.take(places), self._proof_model, self.order)

    def _most_informative(self, states: States, place: int) -> int:
        now = self._one_state(states, place, None, math.inf)
        gains = np.zeros(len(now.usable))
        for name, unsettled in states.unsettled.items():
            if unsettled[place]:
                model, doubt = now.naive_bayes(name), with_some_doubt(now.belief(name)[None])
                gains[model.questions] += model.information(doubt)[0]
        leads, prices = now.leads(gains)
        scores: Floats = np.zeros(len(gains))
        np.maximum.at(scores, leads, per_cost(gains, prices))
        return first_best(np.where(states.askable[:, place], scores, -1))

    def _while_it_pays(
        self, within: States, unlimited: States, place: int, policy: InterviewPolicy, left: float
    ) -> Plan:
        mistake = policy.mistake and min(policy.mistake, MOST_COST)
        choice = self._worth_putting(self._one_state(within, place, mistake, left))
        if choice != STOP:
            return Plan(self.questions.names[choice], None)
        if self.questions.costs @ unlimited.live[:, place] > left and (
            mistake is None
            or self._worth_putting(self._one_state(unlimited, place, mistake, math.inf)) != STOP
        ):
            return Plan(None, "budget")
        if mistake is None:
            return Plan(None, "gated")
        return Plan(None, "unfixed" if self.network.kb.repairs else "mistake")

    def _one_state(
        self, states: States, place: int, mistake: float | None, left: float
    ) -> OneState:
        usable = states.live[:, place]
        return OneState(states, place, self.loss_model, usable, mistake, left)

    def _worth_putting(self, now: OneState) -> int:
        states, place, questions = now.states, now.place, self.questions
        choose = repair_or_observation if self.network.kb.repairs else least_loss_question
        hypotheses = now.ready & questions.is_hypothesis
        for name in states.beliefs.contradictions:
            # Its rules contradict each other, so its belief means nothing until it is answered.
            own = questions.places.get(name)
            if own is not None and hypotheses[own] and states.beliefs.contradictions[name][place]:
                return own
        # A hypothesis comes before its details, unless it is not worth its cost.
        details = states.details_of(hypotheses[:, None], 1)[:, 0] & now.usable
        choice = choose(replace(now, usable=now.usable & ~details), self.order)
        if choice == STOP and details.any():
            choice = choose(replace(now, usable=now.usable & ~hypotheses), self.order)
        if choice == STOP or states.due[choice, place] or self.network.kb.repairs:
            return choice
        # Its gate holds, but could still shut. A question that might shut it comes first if it pays
        # without the gated one, or tells more for its cost.
        rivals = now.usable & states.moving_gate(questions.names[choice])[:, place]
        left = now.left - questions.costs[choice]
        rivals &= ~questions.is_gated | (questions.costs < questions.costs[choice])
        rivals &= questions.costs <= left
        earlier = choose(replace(now, usable=rivals, left=left), self.order)
        earlier = more_informative(now, rivals, choice) if earlier == STOP else earlier
        return choice if earlier == STOP else earlier


def _without(states: States, too_dear: Flags) -> States:
    """Leaving questions out may shut more gates for good."""
    fewer = states.without(too_dear)
    return states if fewer is states else fewer.past_shut_gates()


@lru_cache(maxsize=4)
def planner_of(network: Network, order: Order) -> Planner:
    return Planner(network, order)
