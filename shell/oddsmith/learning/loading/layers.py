"""Whether a layer of whole numbers holds codes, as of rock units, or classes in order."""

from collections.abc import Mapping

import numpy as np

from oddsmith.cases.table import Chunk
from oddsmith.diagnostics import Diagnostic
from oddsmith.errors import OddsmithError
from oddsmith.learning.loading.column_types import MOST_CODES, MOST_VALUES
from oddsmith.learning.options import flag
from oddsmith.text import listed

# Ordered classes and buffers are evenly spaced, though a few of the steps may not occur.
_LEAST_SHARE_OF_STEPS = 0.7
_MOST_UNITS = 1000


def layer_roles(chunk: Chunk, told: Mapping[str, str]) -> tuple[dict[str, str], list[Diagnostic]]:
    """Unlike a column of whole numbers, a layer is never an identifier."""
    roles: dict[str, str] = {}
    doubtful: dict[str, list[str]] = {"choice": [], "number": []}
    for cells in chunk.cells:
        if cells.name in told or not cells.dtype.is_numeric():
            continue
        values = cells.drop_nulls().unique().sort().to_numpy()
        for endless in values[np.isinf(values)]:
            raise OddsmithError(
                f"the layer {cells.name} holds {endless}, which is no measurement",
                f"mend it in your GIS, or give {flag('missing', f'{cells.name}={endless}')}",
            )
        # Two classes, such as 1 and 2, split the ground alike whether or not they are in order.
        if len(values) == 2 and values[1] > 1 and not (values % 1).any():
            roles[cells.name] = "choice"
        if len(values) <= MOST_CODES:
            continue
        roles[cells.name] = "number"
        if len(values) <= _MOST_UNITS and np.abs(values).max() < 2**53 and not (values % 1).any():
            gaps = np.diff(values.astype(np.int64))
            is_even = len(gaps) >= _LEAST_SHARE_OF_STEPS * gaps.sum() / np.gcd.reduce(gaps)
            if not is_even and len(values) <= MOST_VALUES:
                roles[cells.name] = "choice"
            if not is_even or len(values) <= MOST_VALUES:
                doubtful[roles[cells.name]].append(cells.name)
    notes = []
    if names := doubtful["number"]:
        message = f"the whole numbers in {listed(names)} are taken to be in order"
        help = f"for codes, as of rock units, give {flag('choice', names[0])}"
        notes.append(Diagnostic(message, help, unused=True))
    if names := doubtful["choice"]:
        message = f"the unevenly spaced numbers in {listed(names)} are taken as codes"
        notes.append(Diagnostic(message, f"if they are in order, give {flag('number', names[0])}"))
    return roles, notes
