"""The searches for one goal, from the cheapest to the dearest."""

from collections.abc import Mapping
from functools import partial

from oddsmith.checking.search.branch_and_bound import branch_and_bound
from oddsmith.checking.search.enumeration import enumeration_cost, try_every_case
from oddsmith.checking.search.hill_climbing import HillClimber
from oddsmith.checking.search.question_order import QuestionOrder
from oddsmith.checking.search.search_space import SearchSpace
from oddsmith.checking.search.subset_sum.components import components_of, record_movement
from oddsmith.checking.search.subset_sum.windows import search_sums
from oddsmith.checking.search.witness_space import SearchResults
from oddsmith.checking.search.work_limit import BOUNDS, WorkLimit
from oddsmith.inference.bounds import Bounds

_SMALL = 2_000_000
"""Work so slight that to try every case is the quickest way."""
_MOST_CLIMBS = 40


def search(
    space: SearchSpace, results: SearchResults, swings: Mapping[str, float], work: WorkLimit
) -> None:
    """Settles what it can of `results`. `swings` says how far each question moves it alone."""
    if enumeration_cost(space) <= min(_SMALL, work.left):
        try_every_case(space, results, work)
        return
    if not work:
        return
    ranked = QuestionOrder(space, swings).ranked
    climber = HillClimber(space, results, ranked)
    if len(space.node.prior) > 2:
        # Sums see two values at a time, and so miss witnesses that climbing finds at once.
        climber.search(1, work.share(0.25))
    bounds = Bounds(space.network, {})
    work.spend(BOUNDS * space.cost(1) / 2)
    if (parts := components_of(space, bounds, work)) is not None:
        record_movement(space, parts, results)
        search_sums(space, results, parts, bounds, work.share(0.7))
    climber.search(2, work.share(0.4))
    if results.open and enumeration_cost(space) <= work.left:
        try_every_case(space, results, work)
    for row, background in branch_and_bound(
        space.case_codes, space.examine, ranked, list(results.open), work.share(0.6)
    ):
        if background is None:
            results.prove([row])
        else:
            results.witness(row, background)
    settled = results.open.keys() | results.witnesses.keys() | results.moves.keys()
    upstream = (space.case_codes.rows[name] for name in swings)
    useless = [row for row in upstream if row not in settled]
    for row, background in branch_and_bound(
        space.case_codes, partial(space.examine, of_belief=True), ranked, useless, work.share(0.5)
    ):
        results.moves[row] = background is not None
    climber.search(_MOST_CLIMBS, work)
