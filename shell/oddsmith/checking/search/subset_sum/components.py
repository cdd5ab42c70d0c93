"""A goal's rules as parts that share no question, so that their log weights add up freely."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from oddsmith.checking.search.case_grids import Listing
from oddsmith.checking.search.search_space import SearchSpace, answer_moves
from oddsmith.checking.search.witness_space import SearchResults
from oddsmith.checking.search.work_limit import CALL, WorkLimit
from oddsmith.inference.bounds import Bounds
from oddsmith.inference.kernel import Beliefs, group_weight
from oddsmith.inference.network import Group
from oddsmith.numeric.arrays import Floats

_MOST_CASES = 3**9
_MOST_WEIGHTS = 30_000_000


@dataclass(frozen=True, eq=False)
class Component:
    rows: list[int]
    cases: Listing
    """Every case of these rows; or, if there are too many, a sample or only the blank one."""
    weights: Floats
    """What each case adds to the belief with no answers: (values, cases), NaN if contradictory."""
    extremes: tuple[Floats, Floats] | None = None
    """If `cases` are not all, bounds on the weights of all."""


def components_of(space: SearchSpace, bounds: Bounds, work: WorkLimit) -> list[Component] | None:
    """None if the goal is certain or contradicted with no answers, so that nothing adds to it."""
    if space.start.contradictions or not np.isfinite(space.start.beliefs[space.goal]).all():
        return None
    case_codes, width = space.case_codes, len(space.node.prior)
    most = min(_MOST_CASES, _MOST_WEIGHTS // (width * len(space.network.tables)))
    pieces = list(space.graph.parts([space.goal]))
    own_rows = [[case_codes.rows[n] for n in p.names if n in case_codes.rows] for p in pieces]
    listed = [
        (case_codes.listing if case_codes.count(rows) <= most else case_codes.blank_listing)(rows)
        for rows in own_rows
    ]
    # No part depends on another, so one batch can run through the cases of them all.
    codes = case_codes.blank(max(map(len, listed), default=1))
    for rows, cases in zip(own_rows, listed, strict=True):
        codes[rows, : len(cases)] = cases.codes
    beliefs = Beliefs(space.network, case_codes.columns(codes), codes.shape[1])
    work.spend(2 * space.cost(codes.shape[1]) + 3 * CALL * len(pieces))
    parts = []
    for piece, rows, cases in zip(pieces, own_rows, listed, strict=True):
        groups = piece.groups[space.goal]
        weights = beliefs.total_weight(space.node, groups)
        for name in beliefs.contradictions.keys() & piece.names:
            weights[:, beliefs.contradictions[name]] = np.nan
        # A test of a belief or a total can hold, and so have weight, with nothing answered.
        start, extremes = weights[:, :1], None
        if len(cases) < case_codes.count(rows) or not case_codes.is_exhaustive(rows):
            low, high = _weight_bounds(bounds, groups)
            extremes = low - start, high - start
        parts.append(Component(rows, cases, weights[:, : len(cases)] - start, extremes))
    return parts


def record_movement(space: SearchSpace, parts: list[Component], results: SearchResults) -> None:
    """Records which questions can move the belief, and how far it can go, if the parts show it."""
    for part in parts:
        for index, row in enumerate(part.rows):
            if part.extremes is None and row not in results.moves:
                weights = part.weights[:, part.cases.by_answer(index)]
                if len(weights) > 1:
                    with np.errstate(invalid="ignore"):
                        weights = weights - weights.max(axis=0)
                results.moves[row] = answer_moves(weights)
    if len(space.node.prior) == 1 and all(part.extremes is None for part in parts):
        ends = [[np.nanmin(part.weights), np.nanmax(part.weights)] for part in parts]
        results.reach = space.start.beliefs[space.goal] + np.sum(ends, axis=0)


def _weight_bounds(bounds: Bounds, groups: Iterable[Group]) -> tuple[Floats, Floats]:
    low = high = np.zeros((1, 1))
    for group in groups:
        lows, highs = zip(*map(bounds.weights, group), strict=True)
        low, high = low + group_weight(lows), high + group_weight(highs)
    return low, high
