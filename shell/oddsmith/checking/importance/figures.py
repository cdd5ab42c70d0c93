"""What the checker estimates, as distinct from what it proves."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

Source = Literal["exact", "simulated", "cases"]


@dataclass(frozen=True)
class Importance:
    """What one goal would lose without one question. A figure is None if it was not estimated."""

    loss_rise: float | None
    """The rise in expected loss, when all the other questions are answered."""
    tips: float | None
    """The share of cases whose decision then changes."""
    asked: float | None
    """The share of interviews that put it."""


@dataclass(frozen=True)
class GoalLoss:
    """A goal's expected loss."""

    no_answers: float
    all_answers: float
    without_spare: float
    tips_without_spare: float
    """The share of decisions that then change."""


@dataclass(frozen=True)
class Estimates:
    source: Source
    cases: int
    losses: Mapping[str, GoalLoss]
    spare: tuple[str, ...]
    """Questions that could all be left unasked, at almost no loss to any goal."""
    spare_cost: float
    total_cost: float
    interviews: int
    order: str | None
    """How those interviews chose their questions."""
    of_map: bool
    """The cases are the cells of a map."""

    def to_dict(self) -> dict[str, Any]:
        keys = ("source", "cases", "interviews", "order", "spare")
        losses = {goal: vars(loss) for goal, loss in self.losses.items()}
        return {key: getattr(self, key) for key in keys} | {"losses": losses}
