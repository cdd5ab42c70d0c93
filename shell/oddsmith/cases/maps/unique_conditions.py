"""Unique conditions: cells that are alike in every layer need to be worked out only once."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from oddsmith.cases.maps.layers import Values
from oddsmith.numeric.arrays import Flags, Indices

_MOST_KEYS = 1 << 22
_FEW_CODES = 16


@dataclass(frozen=True)
class Cells:
    """One layer in one window. Cell `i` holds `values[i]`, or with codes `values[codes[i]]`."""

    values: Values
    blank: Flags | None
    codes: Indices | None = None

    def take(self, places: Indices | slice) -> "Cells":
        values = self.values[places] if self.codes is None else self.values.take(self.codes[places])
        return Cells(values, None if self.blank is None else self.blank[places])

    def banded(self, starts: Sequence[float]) -> "Cells":
        """With one number for all those from each of `starts` up to the next.

        The first and the last start enclose the numbers that are allowed. If any cell is outside
        them, the cells stay as they are, so that the error can quote it.
        """
        codes = np.zeros(len(self.values), np.min_scalar_type(len(starts)))
        for start in starts:
            codes += (self.values >= _least_from(start, self.values.dtype)).view(np.uint8)
        codes -= 1
        if self.blank is not None:
            codes *= ~self.blank
        if codes.max() >= len(starts) - 1:
            return self
        return Cells(np.array(starts[:-1]), self.blank, codes)

    def keys(self) -> tuple[Indices, int] | None:
        """A small whole number for each cell, and their bound. None for a continuous layer."""
        keys = self.values if self.codes is None else self.codes
        if keys.dtype.kind == "f":
            with np.errstate(invalid="ignore"):
                if (keys[::1000] % 1 > 0).any():
                    return None
                differs = keys != (keys := keys.astype(np.int32))
            if (differs if self.blank is None else differs & ~self.blank).any():
                return None
        # Arithmetic is many times faster than picking out the blank cells.
        keys = keys if self.blank is None else keys * ~self.blank
        low, high = int(keys.min()), int(keys.max())
        if (size := high - low + 1) >= _MOST_KEYS:
            return None
        keys = (keys - keys.dtype.type(low)).view(f"u{keys.itemsize}")
        keys = keys.astype(np.min_scalar_type(size), copy=False)
        if self.blank is not None:
            keys *= ~self.blank
            keys += self.blank.view(np.uint8) * keys.dtype.type(size)
            size += 1
        return (keys, size) if size <= _FEW_CODES else _renumbered(keys, size)


def _least_from(start: float, kind: np.dtype[np.generic]) -> float | np.float32:
    """What to compare with. A 32-bit 12.4 counts as the 12.4 that a GIS shows for it."""
    if kind.kind != "f" and math.isfinite(start):
        return math.ceil(start)
    if kind != np.float32:
        return start
    with np.errstate(over="ignore"):
        near = max(np.float32(start), np.finfo(np.float32).min)
        return near if float(str(near)) >= start else np.nextafter(near, np.float32(np.inf))


def _renumbered(keys: Indices, size: int) -> tuple[Indices, int]:
    """Without the numbers that no cell has."""
    occurs = np.zeros(size, dtype=bool)
    occurs[keys := keys.astype(np.intp, copy=False)] = True
    found = np.flatnonzero(occurs)
    numbers = np.empty(size, dtype=np.min_scalar_type(len(found)))
    numbers[found] = np.arange(len(found))
    return numbers.take(keys), len(found)


def unique_conditions(layers: Sequence[Cells]) -> tuple[Indices, Indices, Indices] | None:
    """A cell with each condition, and the condition and the length of each run of like cells.

    None if there are too many conditions to be worth finding.
    """
    keys: Indices = np.zeros(1, dtype=np.uint8)
    size = 1
    for cells in layers:
        if not (own := cells.keys()):
            return None
        if size * own[1] > _MOST_KEYS:
            keys, size = _renumbered(keys, size)
            if size * own[1] > _MOST_KEYS:
                return None
        size *= own[1]
        keys = keys.astype(np.min_scalar_type(size), copy=False) * own[1] + own[0]
    starts = np.flatnonzero(np.append(True, keys[1:] != keys[:-1]))
    conditions, count = _renumbered(keys.take(starts), size)
    conditions, examples = conditions.astype(np.intp), np.empty(count, dtype=np.intp)
    examples[conditions] = starts
    return examples, conditions, np.diff(starts, append=len(keys))
