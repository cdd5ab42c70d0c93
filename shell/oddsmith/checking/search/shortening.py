"""Witnesses cut down until no answer in them can be spared."""

from collections.abc import Mapping

import numpy as np

from oddsmith.checking.search.case_codes import batches
from oddsmith.checking.search.witness_space import WitnessSpace
from oddsmith.checking.search.work_limit import WorkLimit
from oddsmith.numeric.arrays import Flags, Indices


def shorten(space: WitnessSpace, witnesses: dict[int, Indices], work: WorkLimit) -> None:
    """Drops needless answers, in place. Should work run out, it is the longest that stay long."""
    lengths = {row: int(np.count_nonzero(witness)) for row, witness in witnesses.items()}
    sizes = {
        row: lengths[row] * int(space.case_codes.sizes[row])
        for row in sorted(witnesses, key=lengths.__getitem__)
    }
    for rows in batches(sizes, space.case_codes.chunk):
        while rows and work:
            answered = {row: np.flatnonzero(witnesses[row]) for row in rows}
            singly = _still_split(space, witnesses, answered, work, cumulative=False)
            spare = {row: answered[row][stands] for row, stands in singly.items() if stands.any()}
            for row, stands in _still_split(space, witnesses, spare, work, cumulative=True).items():
                witnesses[row][spare[row][: np.flatnonzero(stands)[-1] + 1]] = 0
            rows = list(spare)


def _still_split(
    space: WitnessSpace,
    witnesses: Mapping[int, Indices],
    answers: Mapping[int, Indices],
    work: WorkLimit,
    cumulative: bool,
) -> dict[int, Flags]:
    """Whether each witness stands without each of its `answers`, or without all up to each."""
    blocks = {}
    for row, dropped in answers.items():
        if len(dropped):
            blocks[row] = witnesses[row][:, None].repeat(len(dropped), axis=1)
            kept = np.tri(len(dropped), k=-1) if cumulative else 1 - np.eye(len(dropped))
            blocks[row][dropped] *= kept.astype(bool)
    if not blocks:
        return {}
    counts = [block.shape[1] for block in blocks.values()]
    splits = space.splits(np.repeat(list(blocks), counts), np.hstack(list(blocks.values())), work)
    return dict(zip(blocks, np.split(splits, np.cumsum(counts)[:-1]), strict=True))
