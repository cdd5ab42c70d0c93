"""One goal under examination, and the cases that can be put to it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from oddsmith.checking.graph import Graph
from oddsmith.checking.search.case_codes import CaseCodes
from oddsmith.checking.search.witness_space import OPEN, shortfalls_of
from oddsmith.checking.search.work_limit import BOUNDS, WorkLimit, kernel_costs
from oddsmith.inference.bounds import Bounds
from oddsmith.inference.decisions import Cuts
from oddsmith.inference.influence import influential
from oddsmith.inference.kernel import Beliefs
from oddsmith.numeric.arrays import NEVER, Flags, Floats, Indices
from oddsmith.numeric.log_odds import TIE

CONTRADICTION = -1
_FAR = 1e6


def answer_moves(beliefs: Floats) -> bool:
    """Whether beliefs, shaped (values, backgrounds, answers), ever differ by more than a tie."""
    return bool(_differ(np.fmin.reduce(beliefs, 2), np.fmax.reduce(beliefs, 2)).any())


def _differ(least: Floats, greatest: Floats) -> Flags:
    with np.errstate(invalid="ignore"):
        return np.asarray((greatest - least > TIE).any(axis=0))


@dataclass(frozen=True)
class Trials:
    """Each trial is a run of cases: every answer to one question, against one background."""

    starts: Indices
    beliefs: Floats
    decisions: Indices

    @cached_property
    def decision(self) -> Indices:
        """One of the decisions of each trial."""
        return np.maximum.reduceat(self.decisions, self.starts)

    @property
    def splits(self) -> Flags:
        """The trials in which the answer changes the decision."""
        counting = np.where(self.decisions == CONTRADICTION, np.inf, self.decisions)
        return np.asarray(np.minimum.reduceat(counting, self.starts) < self.decision)

    @property
    def moves(self) -> Flags:
        """The trials in which the answer changes the belief."""
        least, greatest = (f.reduceat(self.beliefs, self.starts, 1) for f in (np.fmin, np.fmax))
        return _differ(least, greatest)

    @property
    def contradictions(self) -> Indices:
        return np.add.reduceat(self.decisions == CONTRADICTION, self.starts, dtype=np.intp)


class CodedGoal:
    """A goal of one network, with the kernel and the bounds run on coded cases."""

    def __init__(self, case_codes: CaseCodes, goal: str) -> None:
        self.case_codes, self.network, self.goal = case_codes, case_codes.network, goal
        self.node = self.network.nodes[goal]
        self._pass_cost, self._case_cost = kernel_costs(self.network)

    @cached_property
    def start(self) -> Beliefs:
        """With no answers."""
        return Beliefs(self.network, {})

    def cost(self, cases: int) -> int:
        return self._pass_cost * (1 + cases // self.case_codes.chunk) + self._case_cost * cases

    def run(self, codes: Indices, work: WorkLimit) -> tuple[Floats, Indices]:
        """The goal's beliefs and decisions: NaN and CONTRADICTION where there are none."""
        beliefs, decisions = [], []
        for found, made in self._in_chunks(codes, work):
            beliefs.append(np.where(made == CONTRADICTION, np.nan, found.beliefs[self.goal]))
            decisions.append(made)
        return np.hstack(beliefs), np.concatenate(decisions)

    def decide(self, codes: Indices, work: WorkLimit) -> Indices:
        """The decisions alone, as the beliefs of many values in many cases would fill memory."""
        return np.concatenate([made for _, made in self._in_chunks(codes, work)])

    def _in_chunks(self, codes: Indices, work: WorkLimit) -> Iterator[tuple[Beliefs, Indices]]:
        work.spend(self.cost(codes.shape[1]))
        for start in range(0, codes.shape[1], self.case_codes.chunk):
            cases = codes[:, start : start + self.case_codes.chunk]
            found = Beliefs(self.network, self.case_codes.columns(cases), cases.shape[1])
            yield found, np.where(found.contradicted, CONTRADICTION, found.decision(self.goal))

    def distances(self, beliefs: Floats, decisions: Indices) -> Floats:
        """How far each case is from each threshold, or from deciding on each other value."""
        policy, beliefs = self.node.policy, beliefs.clip(-_FAR, _FAR)
        if isinstance(policy, Cuts):
            return np.asarray(np.abs(beliefs - policy.cuts[:, None]))
        scores = beliefs + policy.log_losses[:, None]
        leads: Floats = scores.max(axis=0) - scores
        leads[decisions, np.arange(len(decisions))] = np.nan
        return leads

    def moving(self, branches: Indices, decisions: Indices | None, work: WorkLimit) -> Flags:
        """The open questions that might move the belief, unless the `decisions` are settled."""
        case_codes, size = self.case_codes, branches.shape[1]
        work.spend(BOUNDS * self.cost(size))
        is_open = dict.fromkeys(self.network.kb.questions, NEVER)
        is_open |= dict(zip(case_codes.names, branches == OPEN, strict=True))
        bounds = Bounds(self.network, case_codes.columns(branches.clip(min=0)), is_open, size)
        unsettled = np.ones(size, dtype=bool)
        if decisions is not None:
            unsettled = ~bounds.settled(self.goal, decisions.clip(min=0))
        moving = np.zeros(branches.shape, dtype=bool)
        for name, where in influential(bounds, {self.goal: unsettled}).items():
            moving[case_codes.rows[name]] = where
        return moving


class SearchSpace(CodedGoal):
    """The `WitnessSpace` of `check`, in which any question of the goal can be put on trial."""

    def __init__(self, graph: Graph, goal: str) -> None:
        network = graph.cut_down(graph.bearing_on(goal))
        self.graph = graph if network is graph.network else Graph(network)
        kb = network.kb
        names, rescuers = kb.upstream(goal), self.graph.rescuers()
        # What does not reach the goal is best left unknown, unless an answer there can replace
        # rules that contradict each other, or rules there fire with no answers.
        if self.graph.fires_unanswered or any(name in kb.hypotheses for name in rescuers - names):
            names |= rescuers
        super().__init__(CaseCodes.of(network, (n for n in kb.questions if n in names)), goal)
        self._rescuers = np.array([name in rescuers for name in self.case_codes.names], dtype=bool)

    def trials(self, rows: Indices, backgrounds: Indices, work: WorkLimit) -> Trials:
        starts, codes = self.case_codes.each_answer(rows, backgrounds)
        return Trials(starts, *self.run(codes, work))

    def splits(self, rows: Indices, backgrounds: Indices, work: WorkLimit) -> Flags:
        return self.trials(rows, backgrounds, work).splits

    def shortfalls(self, rows: Indices, backgrounds: Indices, work: WorkLimit) -> Floats:
        trials = self.trials(rows, backgrounds, work)
        distances = self.distances(trials.beliefs, trials.decisions)
        least, most = (f.reduceat(distances, trials.starts, 1) for f in (np.fmin, np.fmax))
        return np.where(trials.splits, 0, shortfalls_of(least, most))

    def examine(
        self, rows: Indices, branches: Indices, work: WorkLimit, of_belief: bool = False
    ) -> tuple[Flags, Flags]:
        """With `of_belief`, an answer need only move the belief for its case to be a witness."""
        trials, own = self.trials(rows, branches.clip(min=0), work), (rows, np.arange(len(rows)))
        moving = self.moving(branches, None if of_belief else trials.decision, work)
        rescuing = (branches == OPEN) & self._rescuers[:, None] & (trials.contradictions > 0)
        rescuing[own] = False
        has_two_answers = self.case_codes.sizes[rows] - trials.contradictions >= 2
        worthwhile = (moving | rescuing) & moving[own] & (has_two_answers | rescuing.any(axis=0))
        worthwhile[own] = False
        return trials.moves if of_belief else trials.splits, worthwhile
