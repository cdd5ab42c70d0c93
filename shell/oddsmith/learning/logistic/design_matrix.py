"""The cases and the tables of weights as matrices, for fitting all the tables together."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from oddsmith.learning.data.dataset import UNKNOWN, Dataset, Feature, level_counts
from oddsmith.numeric.arrays import Floats, Indices
from oddsmith.numeric.counts import shares

# How freely a number's weights may follow a straight line, and step away from it between bands.
_SLOPE = 1.0
_STEP = 0.5
_USUAL_BANDS = 8
# A special value is known to differ, so it is shrunk less than the rest.
_SPECIAL = 10.0

_LEAST_BLANKED_ROWS = 2_000


@dataclass(frozen=True)
class DesignRows:
    """Cases as marks on the levels of all the tables, laid end to end."""

    marks: Any
    """Sparse, shaped (rows, levels)."""
    classes: Indices
    copies: int
    """How often each of the dataset's rows is here. The copies share its weight."""

    def weights(self, of_dataset: Floats) -> Floats:
        return np.tile(of_dataset * (1 / self.copies), self.copies)


class DesignMatrix:
    """Weights are `basis @ parameters`, where the parameters are what is shrunk towards 0."""

    def __init__(self, dataset: Dataset, seed: int) -> None:
        self.dataset = dataset
        sizes = [feature.size for feature in dataset.features]
        self.starts = np.cumsum([0, *sizes[:-1]])
        self.owners = np.repeat(np.arange(len(sizes)), sizes)
        self.seed = seed
        counts = [level_counts(feature, dataset.weights) for feature in dataset.features]
        self.frequencies = np.concatenate(counts) / dataset.weights.sum()
        blocks = list(map(_basis, dataset.features, map(shares, counts)))
        self.basis = sparse.csr_array(sparse.block_diag(blocks))
        self.signs = np.concatenate(list(map(_signs, dataset.features, blocks)))
        """What each parameter's sign must be, or 0."""

    @cached_property
    def _codes(self) -> Indices:
        return np.column_stack([feature.codes for feature in self.dataset.features])

    @cached_property
    def whole(self) -> DesignRows:
        return self._rows(self._codes, copies=1)

    @cached_property
    def blanked(self) -> DesignRows:
        """Copies of the rows, each with about half of its answers taken away."""
        random = np.random.default_rng(self.seed)
        pairs = _LEAST_BLANKED_ROWS // (2 * len(self.dataset))
        kept = random.random((max(pairs, 1), *self._codes.shape), dtype=np.float32) < 0.5
        kept = np.concatenate([kept, ~kept]) if pairs else kept
        codes = np.where(kept, self._codes, UNKNOWN).reshape(-1, self._codes.shape[1])
        return self._rows(codes, copies=len(kept))

    def _rows(self, codes: Indices, copies: int) -> DesignRows:
        known = codes != UNKNOWN
        levels = (codes + self.starts.astype(np.int32))[known]
        ends = np.concatenate([[0], np.cumsum(known.sum(axis=1))], dtype=np.int32)
        marks = sparse.csr_array(
            (np.ones(len(levels)), levels, ends), (len(codes), len(self.owners))
        )
        return DesignRows(marks, np.tile(self.dataset.outcome.codes, copies), copies)


def _signs(feature: Feature, basis: Floats) -> Floats:
    """A number's line and its steps go its way. Its special values, which come last, are free."""
    bounded = feature.ordinary.sum() if feature.direction else 0
    return np.asarray(feature.direction * (np.arange(basis.shape[1]) < bounded), dtype=np.float64)


def _basis(feature: Feature, frequencies: Floats) -> Floats:
    """Shaped (levels, parameters). Each column averages 0, which is what a blank weighs."""
    if feature.points is None:
        basis = np.eye(feature.size)
    else:
        # A special value has a parameter of its own, and cannot stretch the line past the others.
        usual = feature.ordinary
        points = (
            feature.points.clip(*feature.points[usual][[0, -1]])
            if usual.any()
            else 0 * feature.points
        )
        centred = points / (np.abs(points).max() or 1)
        centred -= frequencies @ centred
        line = centred / (np.sqrt(frequencies @ centred**2) or 1)
        steps = np.tri(feature.size)[:, usual][:, 1:]
        own = np.eye(feature.size)[:, ~usual]
        # More bands than usual take smaller steps, so that together they stray no further.
        step = _STEP * (_USUAL_BANDS / max(usual.sum(), _USUAL_BANDS)) ** 0.5
        basis = np.column_stack([_SLOPE * line, step * steps, _SPECIAL * own])
    return np.asarray((basis - frequencies @ basis) * (frequencies > 0)[:, None])
