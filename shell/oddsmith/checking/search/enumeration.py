"""Where a goal has few questions, every case is tried."""

import numpy as np

from oddsmith.checking.search.search_space import CONTRADICTION, SearchSpace, answer_moves
from oddsmith.checking.search.witness_space import SearchResults
from oddsmith.checking.search.work_limit import WorkLimit

_MOST_BELIEFS = 2_000_000


def enumeration_cost(space: SearchSpace) -> float:
    cases = space.case_codes.count(rows := range(len(space.case_codes.names)))
    if cases * len(space.node.prior) > _MOST_BELIEFS or not space.case_codes.is_exhaustive(rows):
        return np.inf
    return space.cost(cases) + 3 * cases * len(space.case_codes.names)


def try_every_case(space: SearchSpace, results: SearchResults, work: WorkLimit) -> None:
    """Settles every question, with a witness of the fewest answers possible."""
    rows = range(len(space.case_codes.names))
    listing = space.case_codes.listing(rows)
    codes = listing.codes
    beliefs, decisions = space.run(codes, work)
    counting = np.where(decisions == CONTRADICTION, np.inf, decisions)
    answers = np.count_nonzero(codes, axis=0)
    results.reach = np.stack([np.fmin.reduce(beliefs, 1), np.fmax.reduce(beliefs, 1)], axis=1)
    for row in rows:
        if row not in results.moves:
            results.moves[row] = answer_moves(beliefs[:, listing.by_answer(row)])
        if row in results.open:
            cases = listing.by_answer(row)
            cases = cases[counting[cases].min(axis=1) < decisions[cases].max(axis=1), 0]
            if len(cases):
                results.witness(row, codes[:, cases[answers[cases].argmin()]])
    results.prove(results.open)
