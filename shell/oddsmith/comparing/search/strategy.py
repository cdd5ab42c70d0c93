"""The searches for each goal, from the cheapest to the dearest."""

from dataclasses import dataclass

import numpy as np

from oddsmith.checking.search.branch_and_bound import branch_and_bound
from oddsmith.checking.search.hill_climbing import HillClimber
from oddsmith.checking.search.shortening import shorten
from oddsmith.checking.search.witness_space import SearchResults
from oddsmith.checking.search.work_limit import WorkLimit
from oddsmith.comparing.search.joint_space import JointSpace
from oddsmith.comparing.search.shortest import breadth_first, listing_cost, try_every_case
from oddsmith.comparing.search.sums import search_sums
from oddsmith.comparing.versions import SharedGoal, Versions
from oddsmith.numeric.arrays import Indices

WORK_FOR_A_GOAL = 1_500_000_000
WORK_FOR_A_FILE = 4_000_000_000
_SMALL = 5_000_000
"""Work so slight that to try every case is the quickest way."""
_FIRST_CLIMBS, _MORE_CLIMBS = 2, 10


@dataclass(frozen=True)
class Finding:
    goal: SharedGoal
    answers: dict[str, str] | None
    """On which the versions decide differently."""
    at_least: float
    """No such case has fewer answers than this, which is inf if there is proven to be none."""


def findings(versions: Versions, effort: float) -> list[Finding]:
    found, in_all = [], WorkLimit(effort * WORK_FOR_A_FILE)
    for done, goal in enumerate(versions.goals):
        if versions.bearing_on(goal).isdisjoint(versions.moved):
            found.append(Finding(goal, None, np.inf))
        elif not in_all:
            found.append(Finding(goal, None, 0))
        else:
            # A goal may take more than an even share, as most goals leave most of theirs.
            work = in_all.share(min(1, 2 / (len(versions.goals) - done)), effort * WORK_FOR_A_GOAL)
            space = JointSpace(versions, goal)
            case, at_least = _search(space, work)
            found.append(Finding(goal, None if case is None else space.answers(case), at_least))
    return found


def _search(space: JointSpace, work: WorkLimit) -> tuple[Indices | None, float]:
    work.spend(10 * space.cost(0))
    if _enumeration_cost(space) <= min(_SMALL, work.left):
        return try_every_case(space, work)
    witness, at_least = breadth_first(space, 2, work.share(0.1))
    if witness is not None:
        return witness, at_least
    by_sums, is_proven = search_sums(space, work.share(0.3))
    # The least work buys one look at the bounds with every question open.
    if is_proven or _branch(space, WorkLimit(1, work))[1]:
        return None, np.inf
    results = SearchResults([space.version])
    climber = HillClimber(space, results, space.ranked)
    climber.search(_FIRST_CLIMBS, work.share(0.3))
    if by_sums is None and results.open:
        if _enumeration_cost(space) <= work.left:
            return try_every_case(space, work)
        climber.search(_MORE_CLIMBS, work.share(0.3))
    candidates = [case for case in (by_sums, *results.witnesses.values()) if case is not None]
    if not candidates:
        witness, is_proven = _branch(space, work.share(0.6))
        if is_proven:
            return None, np.inf
        candidates = [] if witness is None else [witness]
    for case in candidates:
        shorten(space, {space.version: case}, WorkLimit(WORK_FOR_A_GOAL / 4))
    witness = min(candidates, key=np.count_nonzero, default=None)
    longest = len(space.questions) if witness is None else int(np.count_nonzero(witness)) - 1
    if longest >= at_least:
        shorter, at_least = breadth_first(space, longest, work)
        witness = witness if shorter is None else shorter
    return witness, at_least if at_least <= len(space.questions) else np.inf


def _enumeration_cost(space: JointSpace) -> float:
    return listing_cost(space, space.case_codes.count(range(len(space.questions))))


def _branch(space: JointSpace, work: WorkLimit) -> tuple[Indices | None, bool]:
    """A witness or None, and whether there is proven to be none."""
    found = branch_and_bound(space.case_codes, space.examine, space.ranked, [space.version], work)
    return next(((witness, witness is None) for _, witness in found), (None, False))
