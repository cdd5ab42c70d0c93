"""What a picture of a belief shows, whether a terminal or a page draws it."""

from dataclasses import dataclass

from oddsmith.consultation.result import Result
from oddsmith.inference.reasons import of_value
from oddsmith.model.hypotheses import Hypothesis
from oddsmith.reports.case.beliefs import belief_interval, belief_text, doubt, interval_text
from oddsmith.reports.case.values import leading_values, others_text
from oddsmith.reports.case.wording import decision_title, title_of, value_title


@dataclass(frozen=True)
class Bar:
    """The belief in a yes/no hypothesis, or in one value of an exclusive one."""

    label: str
    value: str
    belief: float
    text: str
    """The belief, to the digits that it bears."""
    prior: float
    reach: tuple[float, float]
    """The least and the most that the open questions could make it."""
    interval: tuple[float, float] | None
    interval_text: str


@dataclass(frozen=True)
class Gauge:
    hypothesis: Hypothesis
    title: str
    decision: str
    """Empty unless it is a goal."""
    settled: bool | None
    """None for the fault that repairs are for, where a settled cause ends nothing."""
    bars: tuple[Bar, ...]
    others: str
    """What is to be said of the values that have no bar."""
    doubt: str


def gauge_of(result: Result, name: str) -> Gauge:
    hypothesis, conclusion = result.kb.hypotheses[name], result[name]
    values, rest = leading_values(result, name) if hypothesis.exclusive else (["yes"], [])
    bars = tuple(
        Bar(
            value_title(hypothesis, value) if hypothesis.exclusive else title_of(hypothesis),
            value,
            of_value(conclusion.probability, value),
            belief_text(result, name, value),
            hypothesis.prior_of(value),
            (of_value(conclusion.low, value), of_value(conclusion.high, value)),
            belief_interval(result, name, value),
            interval_text(result, name, value),
        )
        for value in values
    )
    return Gauge(
        hypothesis,
        title_of(hypothesis),
        decision_title(result, name) if conclusion.goal else "",
        None if name == result.kb.fault else conclusion.settled,
        bars,
        others_text(result, name, rest) if rest else "",
        doubt(result, name),
    )
