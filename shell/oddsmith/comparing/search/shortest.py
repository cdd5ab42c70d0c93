"""The searches that prove a witness shortest, by trying every case with fewer answers."""

import numpy as np

from oddsmith.checking.search.search_space import CONTRADICTION
from oddsmith.checking.search.work_limit import WorkLimit
from oddsmith.comparing.search.joint_space import JointSpace
from oddsmith.numeric.arrays import Indices

_MOST_CELLS = 60_000_000
"""How many codes a search may list at once."""


def shortest_of(space: JointSpace, codes: Indices, work: WorkLimit) -> Indices | None:
    """Of the cases on which the versions differ. One that both decide is the plainer witness."""
    decisions = space.decide(codes, work)
    if not len(cases := np.flatnonzero(space.differ(decisions))):
        return None
    is_refused = (np.array(decisions)[:, cases] == CONTRADICTION).any(axis=0)
    return codes[:, cases[np.argmin(2 * np.count_nonzero(codes[:, cases], axis=0) + is_refused)]]


def listing_cost(space: JointSpace, cases: int) -> float:
    return space.cost(cases) if cases * len(space.questions) <= _MOST_CELLS else np.inf


def try_every_case(space: JointSpace, work: WorkLimit) -> tuple[Indices | None, float]:
    """A witness or None, and a length that none is shorter than."""
    rows = range(len(space.questions))
    codes = space.case_codes.blank(space.case_codes.count(rows))
    codes[: len(rows)] = space.case_codes.listing(rows).codes
    witness = shortest_of(space, codes, work)
    return witness, np.inf if witness is None else int(np.count_nonzero(witness))


def breadth_first(space: JointSpace, longest: int, work: WorkLimit) -> tuple[Indices | None, int]:
    """A witness of up to `longest` answers or None, and a length that none is shorter than."""
    ways = space.case_codes.sizes[: len(space.questions)] - 1
    codes, counts = space.case_codes.blank(1), np.ones_like(ways)
    for length in range(longest + 1):
        if (witness := shortest_of(space, codes, work)) is not None:
            return witness, length
        size = int(counts @ ways)
        if length == longest or not size or listing_cost(space, size) > work.left:
            break
        # A question is added only to the first `counts` cases, which answer none from it onwards.
        # So no case is made twice.
        longer = []
        for row, count in enumerate(counts):
            longer.append(codes[:, :count].repeat(ways[row], axis=1))
            longer[-1][row] = np.tile(np.arange(1, ways[row] + 1), count)
        codes, counts = np.hstack(longer), np.cumsum(counts * ways) - counts * ways
    return None, length + 1
