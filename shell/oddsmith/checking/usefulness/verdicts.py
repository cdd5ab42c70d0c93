"""What the checker finds out about each question and each goal."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from oddsmith.checking.importance.figures import Importance

Verdict = Literal["decisive", "supporting", "useless", "irrelevant", "undecided"]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)
Weight = Literal["ls", "ln"]
Range = tuple[float, float]


@dataclass(frozen=True)
class AnswerEffect:
    """Where one answer leads. For an exclusive goal, `probability` is of the prior's choice."""

    answer: str
    probability: float
    decision: str


@dataclass(frozen=True)
class Worth:
    """Fainzilberg's figures, for a question whose one rule has likelihoods."""

    likelihoods: tuple[float, ...]
    """P(E|value), for each value of the goal."""
    loss_before: float | None
    loss_after: float | None
    information_gain: float
    information_threshold: float | None
    needs: Weight | None
    """Unless it is decisive, the weight that comes nearest to reaching a threshold."""
    needed_ratio: float | None
    ratio: float | None


@dataclass(frozen=True)
class CaseCounts:
    """In how many real cases a question was answered, and its answer made the decision."""

    answered: int
    changed: int
    share: float


@dataclass(frozen=True)
class OtherVerdict:
    """Another verdict, which holds with one uncertain number at an end of its interval."""

    parameter: str
    value: float
    verdict: Verdict


@dataclass(frozen=True)
class Usefulness:
    evidence: str
    goal: str
    verdict: Verdict
    witness: list[dict[str, str]] | None = None
    """For `supporting`, two cases that differ in this answer alone, and in their decisions."""
    alone: tuple[AnswerEffect, ...] = field(default=(), repr=False)
    decisive_priors: tuple[Range, ...] = field(default=(), repr=False)
    worth: Worth | None = field(default=None, repr=False)
    cases: CaseCounts | None = field(default=None, repr=False)
    witness_outcomes: tuple[AnswerEffect, ...] = field(default=(), repr=False)
    unsure_may_matter: bool = field(default=False, repr=False)
    """It is `useless` or `irrelevant`, but the proof does not cover unsure answers."""
    importance: Importance | None = field(default=None, repr=False)
    other_verdicts: tuple[OtherVerdict, ...] = field(default=(), repr=False)

    @property
    def is_idle(self) -> bool:
        return self.verdict in ("useless", "irrelevant")

    def to_dict(self) -> dict[str, Any]:
        names = ("evidence", "goal", "verdict", "witness", "decisive_priors", "unsure_may_matter")
        return {name: getattr(self, name) for name in names} | {
            "alone": [vars(outcome) for outcome in self.alone],
            "worth": self.worth and vars(self.worth),
            "other_verdicts": [vars(end) for end in self.other_verdicts],
            "cases": self.cases and vars(self.cases),
            "importance": self.importance and vars(self.importance),
        }


@dataclass(frozen=True)
class GoalRange:
    """A goal before any answer, and the limits of its belief."""

    goal: str
    decision: str
    prior: float
    """The belief with no answers. If the goal is exclusive, all beliefs are in `decision`."""
    low: float
    high: float
    unsure_may_pass: bool
    """`low` and `high` are for sure answers, and unsure ones might go beyond them."""
    unsure_may_matter: bool
    """Some proof that an answer cannot change the decision does not cover unsure ones."""
    is_exact: bool
    """Some answers reach `low` and `high`, which are otherwise only bounds."""
    is_fixed: bool
    """No answers can change the decision."""


def by_importance(items: Sequence[Usefulness]) -> list[Usefulness]:
    """From the greatest loss down. What is estimated alike goes by its verdict and its gain."""

    def rank(item: Usefulness) -> tuple[float, ...]:
        own = vars(item.importance).values() if item.importance else ()
        gain = item.worth.information_gain if item.worth else 0
        # Rounded, so that equal questions stay in the file's order.
        figures = (-float(f"{figure or 0:.9g}") for figure in (*own, gain))
        return item.is_idle, *figures, VERDICTS.index(item.verdict)

    return sorted(items, key=rank)


def shortlist(items: Sequence[Usefulness], most: int) -> tuple[list[Usefulness], list[Usefulness]]:
    """The `most` that an author should see, and the rest. Up to half are those of no proven use."""
    doubtful = [i for i, item in enumerate(items) if item.verdict not in VERDICTS[:2]]
    ranks = list(dict.fromkeys([*doubtful[: most // 2], *range(len(items))]))
    return [items[i] for i in sorted(ranks[:most])], [items[i] for i in ranks[most:]]
