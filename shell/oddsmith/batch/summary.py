"""What a whole batch came to."""

from dataclasses import asdict, dataclass, field
from typing import Any

from oddsmith.metrics.scores import GoalScores
from oddsmith.metrics.success_rate import SuccessRate
from oddsmith.model.hypotheses import Hypothesis


def states_decision(goal: Hypothesis) -> bool:
    """The default threshold of 50% says nothing on a map of rare events."""
    return goal.exclusive or bool(goal.threshold or goal.losses or goal.decide)


@dataclass(frozen=True)
class Savings:
    """The mean interview, beside putting every question that bears on a goal."""

    questions_asked: float
    questions_cost: float
    all_questions: int
    all_cost: float


@dataclass(frozen=True)
class MapSummary:
    area: float
    """Of the ground, in km², as is the next."""
    unit_area: float
    success_rate: dict[str, SuccessRate]
    """For each yes/no goal that was scored."""


@dataclass(frozen=True)
class Summary:
    cases: int
    errors: int
    """The rows that could not be evaluated."""
    set_aside: int
    """The rows with an answer that did not count, because its context was false."""
    questions_without_column: list[str]
    decisions: dict[str, dict[str, int]]
    """For each goal, the rows with each decision."""
    goals: dict[str, GoalScores] = field(default_factory=dict)
    """The scores of the goals whose outcomes were given."""
    interview: Savings | None = None
    map: MapSummary | None = None

    def to_dict(self) -> dict[str, Any]:
        """What `oddsmith evaluate --json` prints."""
        goals = {name: scores.to_dict() for name, scores in self.goals.items()}
        return {**asdict(self), "goals": goals}
