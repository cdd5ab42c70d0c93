"""What the searches for witnesses need to know of a problem, and what they have found so far.

`check` puts each question on trial, and `diff` the version of the base. A *background* is a case in
which the row on trial is ignored. It is a *witness* if that row alone then changes the decision.
"""

from collections.abc import Iterable
from typing import Protocol

import numpy as np

from oddsmith.checking.search.case_codes import CaseCodes
from oddsmith.checking.search.work_limit import WorkLimit
from oddsmith.numeric.arrays import Flags, Floats, Indices

OPEN = -1
"""The code of a question that a branch has yet to answer."""


class WitnessSpace(Protocol):
    """`rows` has the row that is on trial against each background or branch."""

    case_codes: CaseCodes

    def splits(self, rows: Indices, backgrounds: Indices, work: WorkLimit, /) -> Flags:
        """Which of the backgrounds are witnesses."""

    def shortfalls(self, rows: Indices, backgrounds: Indices, work: WorkLimit, /) -> Floats:
        """How many times its swing each belief stays from a boundary, or 0 for a witness."""

    def examine(self, rows: Indices, branches: Indices, work: WorkLimit, /) -> tuple[Flags, Flags]:
        """Which branches are witnesses as they stand, and the open questions worth answering."""


def shortfalls_of(least: Floats, most: Floats) -> Floats:
    """From the least and the greatest distance to each boundary, shaped (boundaries, trials)."""
    return np.asarray(np.fmin.reduce((least + 1e-6) / (most - least + 1e-12), 0, initial=np.inf))


class SearchResults:
    """What the searches have settled, by row."""

    def __init__(self, rows: Iterable[int]) -> None:
        self.open = dict.fromkeys(rows)
        """Neither witnessed nor proven useless, in a fixed order."""
        self.witnesses: dict[int, Indices] = {}
        """A background against which the kernel has seen the answer change the decision."""
        self.moves: dict[int, bool] = {}
        """Whether the answer can move the belief, where that is known."""
        self.reach: Floats | None = None
        """The least and greatest belief that sure answers give, shaped (values, 2), if known."""

    def witness(self, row: int, background: Indices) -> None:
        if row in self.open:
            del self.open[row]
            self.witnesses[row] = background.copy()
            self.witnesses[row][row] = 0

    def confirm(self, space: WitnessSpace, rows: Indices, cases: Indices, work: WorkLimit) -> None:
        """Keeps each of these backgrounds that the kernel shows to be a witness for its row."""
        for index in np.flatnonzero(space.splits(rows, cases, work)):
            self.witness(int(rows[index]), cases[:, index])

    def prove(self, rows: Iterable[int]) -> None:
        """Closes rows that have been shown to have no witness."""
        for row in list(rows):
            self.open.pop(row, None)
