"""A verdict for every pair of a goal and a question that reaches it."""

from collections.abc import Iterator

import numpy as np

from oddsmith.checking.graph import Graph
from oddsmith.checking.search.search_space import SearchSpace
from oddsmith.checking.search.shortening import shorten
from oddsmith.checking.search.strategy import search
from oddsmith.checking.search.witness_space import SearchResults
from oddsmith.checking.search.work_limit import BOUNDS, CALL, WorkLimit
from oddsmith.checking.usefulness.fainzilberg import single_rules, worth
from oddsmith.checking.usefulness.single_answers import Alone, single_answers
from oddsmith.checking.usefulness.unsure_answers import unproven_for_unsure
from oddsmith.checking.usefulness.verdicts import GoalRange, Usefulness, Verdict
from oddsmith.checking.usefulness.witnesses import Witness, spelt_out
from oddsmith.errors import OddsmithError
from oddsmith.inference.bounds import Bounds
from oddsmith.inference.influence import influential
from oddsmith.inference.kernel import Beliefs
from oddsmith.inference.network import Network
from oddsmith.numeric.arrays import Floats
from oddsmith.numeric.log_odds import TIE, logistic

WORK_FOR_A_GOAL = 500_000_000
WORK_FOR_A_FILE = 4_000_000_000
MAX_PAIRS = 200_000


def judge(bounds: Bounds, effort: float) -> Iterator[tuple[GoalRange, list[Usefulness]]]:
    """Each goal in turn. `bounds` are those of the case in which every question is open."""
    network = bounds.network
    graph, in_all = Graph(network), WorkLimit(effort * WORK_FOR_A_FILE)
    start = Beliefs(network, {})
    by_goal = single_answers(network, _questions_reaching(network))
    for done, (goal, alone) in enumerate(by_goal.items()):
        # A goal may take more than an even share, as most goals leave most of theirs.
        work = in_all.share(min(1, 4 / (len(by_goal) - done)), effort * WORK_FOR_A_GOAL)
        verdicts = _GoalVerdicts(bounds, start, goal, alone)
        if verdicts.decisive != alone.keys() and work:
            space = SearchSpace(graph, goal)
            verdicts.explain(space, verdicts.search(space, work), work)
        yield verdicts.goal_range(), list(verdicts.usefulness())


def verdicts_again(
    network: Network, goal: str, names: list[str], work: WorkLimit
) -> dict[str, Verdict]:
    """The bare verdicts on some questions."""
    space = SearchSpace(Graph(network), goal)
    work.spend(BOUNDS * space.cost(0) + 100 * CALL)
    alone = single_answers(space.network, {goal: names}, with_priors=False)[goal]
    verdicts = _GoalVerdicts(Bounds(space.network, {}), space.start, goal, alone)
    verdicts.search(space, work)
    return {name: verdicts.verdict(name) for name in names}


def _questions_reaching(network: Network) -> dict[str, list[str]]:
    kb, reaching, pairs = network.kb, {}, 0
    for goal in kb.goals:
        upstream = kb.upstream(goal) - kb.totals.keys()
        reaching[goal] = [name for name in kb.questions if name in upstream]
        if (pairs := pairs + len(reaching[goal])) > MAX_PAIRS:
            raise OddsmithError(
                f"the goals and their questions make more than the limit of {MAX_PAIRS:,} pairs",
                "check some goals at a time, with --goal",
            )
    return reaching


class _GoalVerdicts:
    """The questions of one goal, by what is known of them: at first, without any search."""

    def __init__(self, bounds: Bounds, start: Beliefs, goal: str, alone: dict[str, Alone]) -> None:
        self.bounds, self.start, self.alone = bounds, start, alone
        self.node = bounds.network.nodes[goal]
        self.goal, self.before = self.node.hypothesis, int(start.decision(goal)[0])
        self.decisive = {name for name, own in alone.items() if own.is_decisive}
        self.supporting: set[str] = set()
        self.out_of_reach: set[str] = set()
        """The bounds show that they cannot move the belief."""
        if not all(own.swing for own in alone.values()):
            moving = influential(bounds, {self.goal.name: np.array([True])})
            self.out_of_reach = alone.keys() - moving.keys()
        self.unmoving = self.out_of_reach
        self.is_settled = bounds.settled(self.goal.name, np.array([self.before]))[0]
        self.idle = set(alone if self.is_settled else self.unmoving)
        """Proven never to change the decision."""
        self.doubtful: set[str] = set()
        """Idle, by a proof that does not cover unsure answers."""
        self.witnesses: dict[str, Witness] = {}
        self.reach: Floats | None = None

    def search(self, space: SearchSpace, work: WorkLimit) -> SearchResults:
        work.spend(8 * space.cost(0) + 20 * CALL)
        rows, swings = space.case_codes.rows, {n: own.swing for n, own in self.alone.items()}
        decided = self.decisive | self.idle
        results = SearchResults(rows[name] for name in swings if name not in decided)
        results.moves = {rows[name]: True for name, swing in swings.items() if swing}
        results.moves |= {rows[name]: False for name in self.unmoving}
        search(space, results, swings, work)
        self.supporting = {space.case_codes.names[row] for row in results.witnesses}
        unproven = self.decisive | self.supporting
        self.idle |= {name for name in swings.keys() - unproven if rows[name] not in results.open}
        self.unmoving = {name for name in self.idle if results.moves.get(rows[name]) is False}
        return results

    def explain(self, space: SearchSpace, results: SearchResults, work: WorkLimit) -> None:
        """Adds the witnesses and the caveats."""
        shorten(space, results.witnesses, WorkLimit(WORK_FOR_A_GOAL / 2))
        self.witnesses, self.reach = spelt_out(space, results.witnesses, work), results.reach
        # What the bounds prove holds for any answers, and what a search proves for sure ones.
        useless = set() if self.is_settled else self.idle - self.unmoving
        self.doubtful = unproven_for_unsure(space, useless, self.unmoving - self.out_of_reach, work)

    def verdict(self, name: str) -> Verdict:
        if name in self.decisive:
            return "decisive"
        if name in self.supporting:
            return "supporting"
        if name in self.unmoving:
            return "irrelevant"
        return "useless" if name in self.idle else "undecided"

    def usefulness(self) -> Iterator[Usefulness]:
        network = self.bounds.network
        at_prior = np.allclose(self.start.beliefs[self.goal.name], self.node.prior, 0, TIE)
        likelihoods = single_rules(network.kb, self.node) if at_prior else {}
        for name, alone in self.alone.items():
            witness, outcomes = self.witnesses.get(name, (None, ()))
            is_whole = len(alone.effects) == len(network.sure_answers[name])
            given = likelihoods.get(name) if is_whole else None
            yield Usefulness(
                name,
                self.goal.name,
                self.verdict(name),
                witness,
                alone.effects,
                alone.decisive_priors,
                worth(self.goal, given, name in self.decisive) if given else None,
                witness_outcomes=outcomes,
                unsure_may_matter=name in self.doubtful,
            )

    def goal_range(self) -> GoalRange:
        goal, shown = self.goal, self.before if self.goal.exclusive else 0
        start = self.start.probability(goal.name).flat[shown]
        ends = bounded = [end.flat[shown] for end in self.bounds.probability(goal.name)]
        if self.reach is not None:
            ends = list((np.exp if goal.exclusive else logistic)(self.reach)[shown])
        takes_doubt = any(self.bounds.network.kb.questions[n].kind == "yes/no" for n in self.alone)
        return GoalRange(
            goal.name,
            goal.decisions[self.before],
            goal.priors[shown] if abs(start / goal.priors[shown] - 1) < TIE else float(start),
            float(ends[0]),
            float(ends[1]),
            unsure_may_pass=takes_doubt and not np.allclose(ends, bounded, 1e-6, 0),
            unsure_may_matter=bool(self.doubtful) and not self.is_settled,
            is_exact=self.reach is not None,
            is_fixed=self.idle == self.alone.keys(),
        )
