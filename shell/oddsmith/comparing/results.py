"""What a comparison finds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from oddsmith.comparing.causes import Disagreement
from oddsmith.comparing.changes.change import Change
from oddsmith.diagnostics import Diagnostic

if TYPE_CHECKING:
    from oddsmith.metrics.scores import GoalScores


@dataclass(frozen=True)
class Move:
    """A version that refuses these cases has None."""

    old: str | None
    new: str | None
    cases: int


@dataclass(frozen=True)
class MovedCase:
    row: int | None
    """None on a map."""
    label: str | None
    """The row's cell in the first column that answers no question, which is often its id."""
    how: Disagreement


@dataclass(frozen=True)
class GoalMoves:
    moves: list[Move]
    """The commonest first."""
    examples: list[MovedCase]
    scores: "tuple[GoalScores, ...]"
    """The old and the new, if the goal was scored."""

    def to_dict(self) -> dict[str, Any]:
        scores = dict(zip(("old", "new"), (own.to_dict() for own in self.scores), strict=False))
        return {
            "moves": [vars(move) for move in self.moves],
            "examples": [
                {"row": c.row, "label": c.label, **c.how.to_dict()} for c in self.examples
            ],
            "scores": scores or None,
        }


@dataclass(frozen=True)
class CaseComparison:
    count: int
    changed: int
    """The cases in which some goal's decision moves."""
    errors: int
    """Those that neither version can evaluate."""
    goals: Mapping[str, GoalMoves]
    notices: list[Diagnostic] = field(repr=False)
    noun: str = field(default="case", repr=False)

    def to_dict(self) -> dict[str, Any]:
        counts = {key: getattr(self, key) for key in ("count", "changed", "errors")}
        return counts | {"goals": {name: own.to_dict() for name, own in self.goals.items()}}


@dataclass(frozen=True)
class Comparison:
    changes: list[Change]
    same_decisions: bool | None
    """True by proof, and None where the search ran out or there is no goal in common."""
    witness: dict[str, str] | None
    """Answers on which the two decide differently."""
    disagreement: Disagreement | None = field(repr=False)
    """How they do."""
    witness_is_shortest: bool | None = field(repr=False)
    """No witness has fewer answers, by proof."""
    goals: Mapping[str, bool | None] = field(repr=False)
    """`same_decisions` for each goal that both versions have."""
    unsure_may_matter: bool = field(repr=False)
    """The proof is for sure answers, and does not cover unsure ones."""
    interviews_may_differ: bool = field(repr=False)
    """An interview under the new version may gather other answers, which no proof covers."""
    not_compared: list[str] = field(repr=False)
    cases: CaseComparison | None = field(default=None, repr=False)

    @property
    def differs(self) -> bool:
        return bool(self.changes) or self.same_decisions is False

    def to_dict(self) -> dict[str, Any]:
        """What `oddsmith diff --json` prints."""
        return {
            "changes": [change.to_dict() for change in self.changes],
            "same_decisions": self.same_decisions,
            "goals": self.goals,
            "witness": self.witness,
            "witness_is_shortest": self.witness_is_shortest,
            "disagreement": self.disagreement and self.disagreement.to_dict(),
            "unsure_may_matter": self.unsure_may_matter,
            "interviews_may_differ": self.interviews_may_differ,
            "not_compared": self.not_compared,
            "cases": self.cases and self.cases.to_dict(),
        }
