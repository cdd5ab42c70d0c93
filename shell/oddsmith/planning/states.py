"""A batch of interviews, each part of the way through, and what may be asked next in each."""

from collections.abc import Iterator, Mapping
from functools import cached_property, reduce

import numpy as np

from oddsmith.inference.bounds import Bounds
from oddsmith.inference.columns import Column
from oddsmith.inference.influence import influential, through
from oddsmith.inference.kernel import Beliefs
from oddsmith.inference.network import Network
from oddsmith.model.answers import Answer
from oddsmith.model.conditions import And, has_belief_test, leaves, names_in
from oddsmith.model.weights.form import TRUE
from oddsmith.numeric.arrays import ALWAYS, NEVER, Flags, Floats, Indices
from oddsmith.planning.questions import questions_of

STAYS_OPEN = -1

# About this many numbers to an array keeps a batch's memory small and its overhead low.
_CELLS = 400_000


class States:
    """`readings` and `is_open` have an entry for each state, or a single one that holds for all.

    A question that they leave out is open in every state. Flags for the questions are shaped
    (questions, states).
    """

    def __init__(
        self,
        network: Network,
        readings: Mapping[str, Floats],
        is_open: Mapping[str, Flags],
        size: int,
    ) -> None:
        self.network = network
        self.readings = readings
        self.is_open = is_open
        self.size = size
        self.questions = questions_of(network)
        self._columns = {name: Column(own) for name, own in readings.items()}

    @staticmethod
    def of(network: Network, answers: Mapping[str, Answer]) -> "States":
        readings = {name: column.dense() for name, column in network.columns(answers).items()}
        return States(network, readings, dict.fromkeys(answers, NEVER), 1)

    def take(self, chosen: Indices) -> "States":
        if len(chosen) == self.size and (chosen == np.arange(self.size)).all():
            return self
        readings = {name: r[chosen] if len(r) > 1 else r for name, r in self.readings.items()}
        is_open = {name: o[chosen] if len(o) > 1 else o for name, o in self.is_open.items()}
        return States(self.network, readings, is_open, len(chosen))

    def branched(self, picks: Mapping[str, Indices], ways: int) -> "States":
        """Each state, continued in `ways` ways, which follow one another in the new batch.

        `picks` is shaped (states, ways): an index into the question's sure answers, or STAYS_OPEN.
        """
        readings = {name: r.repeat(ways) if len(r) > 1 else r for name, r in self.readings.items()}
        is_open = {name: o.repeat(ways) if len(o) > 1 else o for name, o in self.is_open.items()}
        for name, picked in picks.items():
            indices = picked.ravel()
            stays = indices == STAYS_OPEN
            answers = self.network.sure_readings[name].take(indices)
            readings[name] = np.where(stays, readings.get(name, np.nan), answers)
            is_open[name] = stays & is_open.get(name, ALWAYS)
        return States(self.network, readings, is_open, self.size * ways)

    def closing(self, questions: Flags) -> "States":
        """The same states, with these questions closed as unknown."""
        questions = questions & self.open
        if not questions.any():
            return self
        rows = zip(self.network.kb.questions, questions, self.open, strict=True)
        closed = {name: is_open & ~row for name, row, is_open in rows if row.any()}
        states = States(self.network, self.readings, {**self.is_open, **closed}, self.size)
        states.beliefs = self.beliefs
        return states

    def without(self, questions: Flags) -> "States":
        """As `closing`, for questions that will not be put, and so for their follow-ups too.

        If "Pregnant?" is not called for, then neither is "How many weeks?".
        """
        dropped = questions & self.open
        for follow_up, finding in self.questions.follow_ups:
            dropped[follow_up] |= dropped[finding] & self.open[follow_up]
        return self.closing(dropped)

    def past_shut_gates(self) -> "States":
        """The same states, without the questions whose gates can never open.

        A question cannot open its own gate, so all start shut and open one another in turn.
        """
        gates = self.questions.gates
        shut = self.questions.is_gated[:, None] & self.open
        states = self.without(shut)
        while shut.any():
            may_open = {name: states.bounds.strength(gate)[1] > 0 for name, gate in gates.items()}
            if not (opening := shut & self._matrix(may_open)).any():
                break
            shut &= ~opening
            states = self.without(shut)
        if gates and self.questions.contexts:
            # Nor can a gate be opened by a question that is waiting for the answer behind it.
            is_stuck = states.live.any(axis=0) & ~states.askable.any(axis=0)
            return states.without(states.gate_is_shut & is_stuck)
        return states

    @cached_property
    def open(self) -> Flags:
        is_open = {name: self.is_open.get(name, ALWAYS) for name in self.questions.names}
        return np.asarray(self._matrix(is_open) & ~self.questions.is_total[:, None])

    @cached_property
    def beliefs(self) -> Beliefs:
        return Beliefs(self.network, self._columns, self.size)

    @cached_property
    def bounds(self) -> Bounds:
        return Bounds(self.network, self._columns, self.is_open, self.size)

    @cached_property
    def distributions(self) -> dict[str, Floats]:
        return {name: self.beliefs.distribution(name) for name in self.network.nodes}

    @cached_property
    def decisions(self) -> dict[str, Indices]:
        return {goal: self.beliefs.decision(goal) for goal in self.network.kb.goals}

    @cached_property
    def unsettled(self) -> dict[str, Flags]:
        return {goal: ~self.bounds.settled(goal, now) for goal, now in self.decisions.items()}

    @cached_property
    def settled(self) -> Flags:
        return np.asarray(~np.any([np.zeros(self.size, bool), *self.unsettled.values()], axis=0))

    @cached_property
    def fixed(self) -> Flags:
        """A repair has had a sure yes."""
        repairs = self.network.kb.repairs
        worked = {name: r == np.inf for name, r in self.readings.items() if name in repairs}
        return np.asarray(self._matrix(worked).any(axis=0))

    @cached_property
    def superseded(self) -> Flags:
        """The items whose totals have all been given outright."""
        given = {
            name: ~np.isnan(self.readings.get(name, np.nan)) for name in self.network.kb.totals
        }
        items = self.questions.mere_items.items()
        return self._matrix(
            {item: reduce(np.logical_and, map(given.__getitem__, totals)) for item, totals in items}
        )

    @cached_property
    def workable(self) -> Flags:
        """The open repairs that could fix a cause that is not ruled out."""
        kb, found = self.network.kb, {}
        for table in self.network.nodes[kb.fault].tables if kb.fault else ():
            if kb.repairs.get(name := str(table.rule.condition)) is table.rule:
                causes = self.beliefs.beliefs[table.rule.hypothesis][
                    table.by_value[:, TRUE] > -np.inf
                ]
                found[name] = (causes > -np.inf).any(axis=0) & self.bounds.prospects[name].free
        return self._matrix(found) & ~self.beliefs.contradictions.get(kb.fault or "", NEVER)

    @cached_property
    def finished(self) -> Flags:
        """Every goal is settled or, where there are repairs, none could still work."""
        return np.asarray(~self.workable.any(axis=0)) if self.network.kb.repairs else self.settled

    @cached_property
    def live(self) -> Flags:
        """The questions that could bring the finish nearer."""
        kb = self.network.kb
        if not kb.fault:
            return self.bearing_on(self.unsettled)
        repairs = dict(zip(kb.questions, self.workable, strict=True))
        return self.bearing_on({**repairs, kb.fault: ~self.finished})

    @cached_property
    def askable(self) -> Flags:
        """Those of `live` whose turn has come."""
        return self.in_turn(self.live)

    @cached_property
    def gate_is_shut(self) -> Flags:
        strengths = {
            name: self.beliefs.strength(g).dense() for name, g in self.questions.gates.items()
        }
        return self._matrix({name: strength <= 0 for name, strength in strengths.items()})

    @cached_property
    def ready(self) -> Flags:
        """The open questions that wait for no context, and whose gate holds."""
        return self.open & ~self._matrix(self._waiting) & ~self.gate_is_shut

    @cached_property
    def due(self) -> Flags:
        """Those of `ready` whose gate no ungated or cheaper question could shut."""
        return self.ready & ~self._matrix(self._gate_may_shut)

    def bearing_on(self, goals: Mapping[str, Flags]) -> Flags:
        """The open questions that could move `goals`, and those that they are waiting for."""
        found = self._matrix(influential(self.bounds, goals, self._waiting))
        followed = np.zeros_like(found)
        while (held := found & self._matrix(self._gate_may_shut) & ~followed).any():
            followed |= held
            for name, cases in zip(self.network.kb.questions, held, strict=True):
                if cases.any():
                    found |= self.moving_gate(name) & cases
        return found

    def moving_gate(self, name: str) -> Flags:
        """The open questions that could open or shut one question's gate."""
        wanted: dict[str, Flags] = {}
        for used, cases in through(self.bounds, self.questions.gates[name], ALWAYS):
            wanted[used] = wanted.get(used, NEVER) | cases
        return self._matrix(influential(self.bounds, wanted, self._waiting))

    def awaited_by(self, name: str) -> Flags:
        """The open questions that could tell whether one question's context and gate hold.

        A belief is not pursued, since that could take every question that bears on it.
        """
        wanted: dict[str, Flags] = {}
        if parts := self.questions.conditions[name]:
            condition = And(parts)
            answerable = {leaf.name for leaf in leaves(condition) if not has_belief_test(leaf)}
            is_unknown = self.beliefs.strength(condition).dense() == 0
            for used, cases in through(self.bounds, condition, is_unknown):
                if used in answerable:
                    wanted[used] = wanted.get(used, NEVER) | cases
        return self.bearing_on(wanted)

    def in_turn(self, live: Flags) -> Flags:
        """Contexts and gates come before what waits for them, and a hypothesis before details."""
        if not self.questions.may_wait:
            return live
        due, ready = live & self.due, live & self.ready
        askable = due & ~self.details_of(live, self.size)
        # Questions may be waiting for one another, as when a hypothesis has one of its own details
        # for a context. Then the rules give way, one at a time.
        for loosely in (due, ready):
            loosely = loosely & ~self.details_of(loosely, self.size)
            askable = np.where(askable.any(axis=0), askable, loosely)
        return askable

    def details_of(self, asked: Flags, size: int) -> Flags:
        """Whatever lies below the rules of the answerable hypotheses that `asked` marks."""
        kb = self.network.kb
        details: dict[str, Flags] = {}
        for name, row in zip(kb.questions, asked, strict=True):
            if name in kb.hypotheses and row.any():
                for table in self.network.nodes[name].tables:
                    for used in names_in(table.rule.condition):
                        details[used] = details.get(used, NEVER) | row
        for name in reversed(self.network.order) if details else ():
            for used in kb.inputs[name] if name in details else ():
                details[used] = details.get(used, NEVER) | details[name]
        return self._matrix(details, size)

    @cached_property
    def _waiting(self) -> dict[str, Flags]:
        """The states in which a context is false, or is not yet known and may still change.

        A test of a belief is not known while the open questions could change it.
        """
        waiting = {}
        for name, question in self.network.kb.questions.items():
            if question.when:
                now = self.beliefs.strength(question.when).dense()
                low, high = self.bounds.strength(question.when)
                unknown = low <= 0 if has_belief_test(question.when) else now == 0
                waiting[name] = (now < 0) | (unknown & (low < high))
        for item, total, context in self.questions.items_in_context:
            low, high = self.bounds.strength(context)
            held = waiting[total] & (low < 0) & (high >= 0)
            waiting[item] = waiting.get(item, NEVER) | held
        return waiting

    @cached_property
    def _gate_may_shut(self) -> dict[str, Flags]:
        """The states in which a gate is shut, or an ungated or cheaper question could shut it."""
        costs = {name: self.network.kb.questions[name].cost for name in self.questions.gates}
        found = {}
        for level in set(costs.values()):
            dearer = {name: ALWAYS for name, cost in costs.items() if cost >= level}
            bounds = self.closing(self._matrix(dearer)).bounds
            for name in (name for name, cost in costs.items() if cost == level):
                found[name] = bounds.strength(self.questions.gates[name])[0] <= 0
        return found

    def _matrix(self, flags: Mapping[str, Flags], size: int | None = None) -> Flags:
        matrix = np.zeros((len(self.network.kb.questions), size or self.size), dtype=bool)
        for row, name in zip(matrix, self.network.kb.questions, strict=True):
            if name in flags:
                row[:] = flags[name]
        return matrix


def in_parts(indices: Indices, cells_for_each: int) -> Iterator[Indices]:
    step = max(1, _CELLS // max(1, cells_for_each))
    return (indices[start : start + step] for start in range(0, len(indices), step))
