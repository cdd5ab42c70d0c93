"""Numbers such as -999, which a table may use to mean unknown."""

import re

import numpy as np

from oddsmith.model.numbers import written
from oddsmith.numeric.arrays import Floats

_NINES = re.compile(r"-9+|99+")


def stray_code(numbers: Floats) -> float | None:
    """An extreme that is all nines, and lies beyond a gap wider than the range of the rest."""
    known = numbers[~np.isnan(numbers)]
    for code in (known.min(), known.max()) if known.size else ():
        if _NINES.fullmatch(written(code)):
            rest = known[known != code]
            if rest.size and 0 < np.ptp(rest) < np.abs(rest - code).min():
                return float(code)
    return None
