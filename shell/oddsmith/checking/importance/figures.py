"""What the checker estimates, as distinct from what it proves."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from oddsmith.planning.policy import Order

Source = Literal["exact", "simulated", "cases"]


@dataclass(frozen=True)
class Importance:
    """What one goal would lose without one question. A figure is None if it was not estimated."""

    loss_rise: float | None
    """The rise in expected loss, when all the other questions are answered."""
    share_changed: float | None
    """The share of cases whose decision then changes."""
    share_asked: float | None
    """The share of interviews that put it."""


@dataclass(frozen=True)
class GoalLoss:
    """A goal's expected loss."""

    no_answers: float
    all_answers: float
    without_spare: float
    share_changed_without_spare: float
    """The share of decisions that then change."""


@dataclass(frozen=True)
class Interviews:
    """The cases replayed as interviews."""

    count: int
    order: Order
    shares: dict[str, float]
    """For each question, the share of the interviews that put it."""
    share_fixed: float
    """The share that end with a repair that works."""


@dataclass(frozen=True)
class Estimates:
    source: Source
    cases: int
    losses: Mapping[str, GoalLoss]
    spare: tuple[str, ...]
    """Questions that could all be left unasked, at almost no loss to any goal."""
    spare_cost: float
    total_cost: float
    replays: Interviews | None
    of_map: bool
    """The cases are the cells of a map."""
    guessed: tuple[str, ...]
    """Questions for which the file does not say how common each answer is."""
    is_off_prior: bool
    """The beliefs of the cases that the weights imply are far from averaging out to the prior."""

    @property
    def interviews(self) -> int:
        return self.replays.count if self.replays else 0

    @property
    def order(self) -> Order | None:
        return self.replays.order if self.replays else None

    def to_dict(self) -> dict[str, Any]:
        keys = ("source", "cases", "guessed", "interviews", "order", "spare")
        losses = {goal: vars(loss) for goal, loss in self.losses.items()}
        return {key: getattr(self, key) for key in keys} | {"losses": losses}
