"""The search's limit, counted in work so that a file gets the same verdicts on every run."""

import math

from oddsmith.errors import OddsmithError
from oddsmith.inference.network import Network
from oddsmith.model.conditions import leaves

# A unit is about what the kernel spends on one rule in one case.
CALL = 2_500
"""What a pass of the kernel costs for each rule, however few the cases."""
BOUNDS = 12
"""How many passes of the kernel cost as much as one of `Bounds` and `influential`."""
_INFERRED = 10
"""How much dearer a condition on a hypothesis is than one on evidence."""


def checked_effort(effort: object) -> float:
    if not (isinstance(effort, int | float) and 0 < effort < math.inf):
        raise OddsmithError("effort must be a number above 0", "the default is 1; try 10")
    return effort


class WorkLimit:
    """An allowance. What is spent from a share is spent from the whole too."""

    def __init__(self, units: float, whole: "WorkLimit | None" = None) -> None:
        self.left = units
        self._whole = whole

    def __bool__(self) -> bool:
        return self.left > 0

    def spend(self, units: float) -> None:
        self.left -= units
        if self._whole is not None:
            self._whole.spend(units)

    def share(self, fraction: float, most: float = math.inf) -> "WorkLimit":
        return WorkLimit(min(self.left * fraction, most), self)


def kernel_costs(network: Network) -> tuple[int, int]:
    """What a pass of the kernel costs in itself, and for each case."""
    for_pass = for_case = len(network.kb.questions) // 2 + 1
    for table in network.tables:
        # The rules of a large hypothesis are added up as one matrix.
        at_once = 24 if network.nodes[table.rule.hypothesis].matrix else 3
        for leaf in leaves(table.rule.condition):
            inferred = leaf.name in network.nodes
            for_pass += 3 if inferred else 1
            for_case += (_INFERRED if inferred else 1) * (1 + len(table.weights) // at_once)
    items = sum(len(total.points) for total in network.kb.totals.values())
    for_pass, for_case = for_pass + 2 * items, for_case + 3 * items
    return for_pass * CALL * 2 // 3, for_case
