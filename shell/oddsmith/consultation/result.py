"""`infer`: the conclusions of one case, and the question to put next."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, TypeAlias

from oddsmith.errors import OddsmithError
from oddsmith.files import PathLike
from oddsmith.formats.loading import loaded
from oddsmith.inference.decisions import loss_is_error
from oddsmith.inference.one_case import Conclusions
from oddsmith.model.answers import YES, Answer, read_answers
from oddsmith.model.interview import InterviewPolicy
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.model.overrides import Goals, Priors, Thresholds, adjusted
from oddsmith.planning.planner import Plan, planner_of
from oddsmith.planning.policy import Order, Setting, Stopped, policy_in_force
from oddsmith.planning.remaining import Remaining, remaining

GivenAnswers: TypeAlias = Mapping[str, object] | Iterable[tuple[str, object]]


class Result(Conclusions):
    """`policy` is by default the knowledge base's own."""

    def __init__(
        self,
        kb: KnowledgeBase,
        answers: Mapping[str, Answer],
        order: Order = "best",
        policy: InterviewPolicy | None = None,
    ) -> None:
        super().__init__(kb, answers)
        self.policy = policy or kb.interview
        self._planner = planner_of(self._network, order)

    @cached_property
    def plan(self) -> Plan:
        return self._planner.plan(self.answers, self.policy)

    @property
    def next(self) -> str | None:
        """The question to put next, or None if the interview stops here."""
        return self.plan.question

    @property
    def stopped(self) -> Stopped | None:
        """Why there is no next question. Only `settled` is a proof."""
        return self.plan.stopped

    @property
    def chance_at_stop(self) -> float | None:
        """At `stop_at`, the estimated chance that every decision would stand."""
        return self.plan.chance

    @property
    def cost(self) -> float:
        """Of all the closed questions."""
        questions = self._planner.questions
        return round(float(questions.costs[[questions.places[n] for n in self.answers]].sum()), 10)

    @property
    def fixed_by(self) -> str | None:
        """The repair that worked."""
        return next((name for name in self.kb.repairs if self.answers.get(name) == YES), None)

    @cached_property
    def remaining(self) -> Remaining:
        return remaining(self._planner, self.answers)

    def chance_wrong(self, goal: str) -> float | None:
        """The belief against a decision, or None where the likeliest value is not what it seeks.

        To refer a patient at a risk of 20% may be right, though four in five turn out to be well.
        """
        hypothesis, chances = self.kb.hypotheses[goal], self._beliefs.distribution(goal)[:, 0]
        if hypothesis.decide or not loss_is_error(hypothesis):
            return None
        pairs = zip(hypothesis.values, chances.tolist(), strict=True)
        decision = self.decision(goal)
        return sum(chance for value, chance in pairs if value != decision)

    def to_dict(self) -> dict[str, Any]:
        """What `oddsmith infer --json` prints."""
        return {
            "hypotheses": {name: conclusion.to_dict() for name, conclusion in self.items()},
            "set_aside": self.set_aside,
            "totals": {name: vars(total) for name, total in self.totals.items()},
            "conflicts": self.conflicts,
            "next": self.next,
            "stopped": self.stopped,
        }


def all_settled(result: Result) -> bool:
    return all(result[name].settled for name in result.kb.goals)


def infer(
    kb: KnowledgeBase | PathLike,
    answers: GivenAnswers | None = None,
    *,
    prior: Priors | None = None,
    threshold: Thresholds | None = None,
    goal: Goals | None = None,
    order: Order = "best",
    mistake: Setting = None,
    budget: Setting = None,
    stop_at: Setting = None,
    prove: bool = False,
) -> Result:
    """The beliefs in one case: `infer(kb, {"fever": "yes"})["flu"].probability`.

    `answers` may also be one row of a pandas frame. `prior` and `threshold` map a hypothesis to the
    figure to use in place of the author's, and `goal` names the goals to attend to. The other
    keywords steer `next` and `stopped`, as they steer a `Consultation`.
    """
    kb = adjusted(loaded(kb), prior, threshold, goal)
    policy = policy_in_force(kb, mistake, budget, stop_at, prove)
    return Result(kb, read_answers(kb, _pairs(answers)), order, policy)


def _pairs(answers: object) -> list[tuple[str, object]]:
    is_table = hasattr(answers, "columns")
    items = answers.items() if hasattr(answers, "items") else () if answers is None else answers
    pairs: list[Any] = (
        list(items) if isinstance(items, Iterable) and not isinstance(items, str) else [items]
    )
    if is_table or not all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in pairs):
        raise OddsmithError(
            f"answers must map each question to its answer, which this {type(answers).__name__} "
            "does not",
            'write infer(kb, {"fever": "yes"}); for a table of cases, use evaluate',
        )
    return pairs
