"""Whether a proof for sure answers holds for unsure ones too."""

import numpy as np

from oddsmith.checking.search.search_space import CONTRADICTION, SearchSpace
from oddsmith.checking.search.work_limit import BOUNDS, WorkLimit
from oddsmith.inference.bounds import Bounds
from oddsmith.inference.influence import influential

_MOST_CASES = 2_000


def unproven_for_unsure(
    space: SearchSpace, useless: set[str], irrelevant: set[str], work: WorkLimit
) -> set[str]:
    """Those for which an unsure answer, their own or another's, might overturn the verdict."""
    questions = space.network.kb.questions
    # Only a yes/no question takes an unsure answer, and a total counts that as unknown.
    graded = {
        name
        for name in space.case_codes.names
        if questions[name].kind == "yes/no"
        and not set(space.graph.users[name]) <= space.network.kb.totals.keys()
    }
    return irrelevant | _may_decide(space, useless, graded, work) if graded else set()


def _may_decide(
    space: SearchSpace, useless: set[str], graded: set[str], work: WorkLimit
) -> set[str]:
    """Every case of the other questions is tried, with the bounds standing in for the `graded`."""
    case_codes = space.case_codes
    rows = [row for name, row in case_codes.rows.items() if name not in graded]
    if not (useless and rows and work) or (size := case_codes.count(rows)) > _MOST_CASES:
        return useless
    if not case_codes.is_exhaustive(rows):
        return useless
    codes = case_codes.blank(size)
    codes[rows] = case_codes.listing(rows).codes
    decisions = space.decide(codes, work)
    work.spend(BOUNDS * space.cost(size))
    bounds = Bounds(space.network, case_codes.columns(codes), size=size)
    unsettled = ~bounds.settled(space.goal, decisions.clip(min=0)) | (decisions == CONTRADICTION)
    moving = influential(bounds, {space.goal: np.asarray(unsettled)})
    return {name for name in useless if (name in moving if name in graded else unsettled.any())}
