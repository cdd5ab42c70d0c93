"""Which layers of a map hold codes, as of rock units, and which codes a base is to declare."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from oddsmith.cases.columns.headings import heading_key
from oddsmith.cases.table import Chunk, Table
from oddsmith.diagnostics import Diagnostic
from oddsmith.errors import OddsmithError
from oddsmith.learning.data.dataset import Dataset, Feature
from oddsmith.learning.loading.case_column import MOST_VALUES
from oddsmith.learning.loading.column_types import MOST_CODES
from oddsmith.learning.options import flag
from oddsmith.model.numbers import as_number, written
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


def with_classes_outside(dataset: Dataset, table: Table) -> Dataset:
    """A base that is learned in a study area must be able to evaluate the rest of the map."""
    outside = {heading_key(layer): codes for layer, codes in table.classes_outside.items()}

    def widened(feature: Feature) -> Feature:
        values = feature.question.values
        known = set(map(as_number, values))
        if not values or None in known:
            return feature
        codes = sorted(outside.get(heading_key(feature.heading), set()) - known)
        more = (written(code) for code in codes if code % 1 == 0)
        return replace(feature, question=replace(feature.question, values=(*values, *more)))

    return replace(dataset, features=tuple(map(widened, dataset.features))) if outside else dataset
