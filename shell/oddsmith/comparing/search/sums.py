"""A yes/no goal whose parts add up freely, searched as the checker's subset-sum problem.

The changed parts put a gap between the two versions' log odds. The decisions then differ exactly
when the other parts bring a threshold into that gap.
"""

import numpy as np

from oddsmith.checking.graph import Graph, connected
from oddsmith.checking.search.subset_sum.boundaries import Boundary
from oddsmith.checking.search.subset_sum.components import Component
from oddsmith.checking.search.subset_sum.solver import SubsetSum
from oddsmith.checking.search.work_limit import WorkLimit
from oddsmith.comparing.search.joint_space import JointSpace
from oddsmith.comparing.search.shortest import shortest_of
from oddsmith.comparing.shared_entries import NEW, OLD
from oddsmith.inference.decisions import Cuts
from oddsmith.numeric.arrays import Floats, Indices
from oddsmith.numeric.interval_sets import IntervalSet
from oddsmith.text import fold

_MOST_CASES = 3**9
_ROUNDING = 1e-12
_BREADTHS = (2**9, 2**14, 2**18)


def search_sums(space: JointSpace, work: WorkLimit) -> tuple[Indices | None, bool]:
    """A witness or None, and whether there is proven to be none."""
    policies = [side.node.policy for side in space.sides]
    cuts = [policy.cuts for policy in policies if isinstance(policy, Cuts)]
    if (
        not cuts
        or not np.array_equal(space.goal.places[OLD], space.goal.places[NEW])
        or any(g.risky for g in space.versions.graphs)
    ):
        return None, False
    start = np.vstack([side.start.beliefs[side.goal] for side in space.sides])
    if (parts := _parts(space, start, work)) is None:
        return None, False
    # Changed parts are listed together for as long as they fit. The others only widen the gap.
    codes, sums, rest, widening = space.case_codes.blank(1), np.zeros((2, 1)), [], np.zeros(2)
    for part in parts:
        gaps = part.weights[NEW] - part.weights[OLD]
        if np.abs(gaps).max() > _ROUNDING and sums.shape[1] * len(part.cases) <= _MOST_CASES:
            codes, sums = _combined(codes, sums, part)
        else:
            rest.append(Component(part.rows, part.cases, part.weights[:1]))
            widening += [gaps.max(), gaps.min()] if np.abs(gaps).max() > _ROUNDING else 0
    is_proven = True
    for needs in np.transpose(cuts - start):
        old, new = needs[:, None] - sums
        lows, highs = np.minimum(old, new - widening[0]), np.maximum(old, new - widening[1])
        if not (wide := highs > lows + _ROUNDING).any():
            continue
        windows, narrowest = IntervalSet.union(lows[wide], highs[wide]), (highs - lows)[wide].min()
        solver = SubsetSum(rest, Boundary(needs[OLD]), windows, narrowest / 2, work)
        for breadth in _BREADTHS:
            cases, is_exhaustive = solver.solve(windows, -1, breadth, work)
            if cases is not None or is_exhaustive:
                break
        if cases is not None:
            for number, case in cases.items():
                codes[rest[number].rows] = rest[number].cases.codes[:, case, None]
            return shortest_of(space, codes, work), False
        is_proven &= is_exhaustive
    return None, is_proven


def _parts(space: JointSpace, start: Floats, work: WorkLimit) -> list[Component] | None:
    """Those that share no question in either version, each with its weights in both."""
    links: dict[str, list[str]] = {name: [] for name in space.rows}
    for side in space.sides:
        for part in Graph(side.network).parts([side.goal]):
            names = [name for name in map(fold, part.names) if name in links]
            for one, other in zip(names, names[1:] + names[:1], strict=True):
                links[one].append(other)
    joined = [
        sorted(map(space.rows.__getitem__, own)) for own in connected(links, links.__getitem__)
    ]
    sizes = list(map(space.case_codes.count, joined))
    if not sizes or max(sizes) > _MOST_CASES or space.cost(sum(sizes)) > work.left:
        return None
    listings, ends = list(map(space.case_codes.listing, joined)), np.cumsum(sizes)
    codes = space.case_codes.blank(sum(sizes))
    for rows, listing, end in zip(joined, listings, ends, strict=True):
        codes[rows, end - len(listing) : end] = listing.codes
    log_odds = np.vstack([side.run(codes, work)[0] for side in space.sides])
    if not np.isfinite(log_odds).all():
        return None
    return list(map(Component, joined, listings, np.split(log_odds - start, ends[:-1], axis=1)))


def _combined(codes: Indices, sums: Floats, part: Component) -> tuple[Indices, Floats]:
    """Each distinct pair of sums, with a case that makes it."""
    count = codes.shape[1]
    sums = (sums[:, :, None] + part.weights[:, None]).reshape(2, -1)
    codes = codes.repeat(len(part.cases), axis=1)
    codes[part.rows] = np.tile(part.cases.codes, count)
    kept = np.unique(sums.round(12), axis=1, return_index=True)[1]
    return codes[:, kept], sums[:, kept]
