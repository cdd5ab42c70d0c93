"""How a belief came about: its conclusion, and the reasons down to the answers."""

from collections.abc import Iterator

from oddsmith.consultation.result import Result
from oddsmith.reports.case.beliefs import (
    belief_text,
    belief_with_interval,
    doubt,
    settled_text,
)
from oddsmith.reports.case.infer import policy
from oddsmith.reports.case.reasoning import ReasonTree
from oddsmith.reports.case.stopping import conflict_lines
from oddsmith.reports.case.totals import begun_totals, total_section
from oddsmith.reports.case.values import comparison, ranked_values, rivals
from oddsmith.reports.case.wording import decision_title, subject_of, title_of, value_title
from oddsmith.reports.common.outline import Line, Section
from oddsmith.reports.common.styles import DECISION, LEVELS
from oddsmith.text import percent

_MOST_RIVALS = 3


def how(result: Result, name: str, value: str | None = None) -> list[Section]:
    """`value` is the one to explain, of an exclusive hypothesis. By default it is the decision."""
    hypothesis = result.kb.hypotheses[name]
    if result.has_no_cause_left(name):
        return [Section(title_of(hypothesis), conflict_lines(result))]
    if value in (None, result.decision(name)):
        opening = Section(title_of(hypothesis), list(conclusion_lines(result, name)))
    else:
        opening = value_section(result, name, value)
    sections = [opening, odds_moved(result, name, value)]
    if hypothesis.exclusive:
        sections.append(comparison(result, name, value or result.decision(name)))
    used = result.kb.upstream(name)
    sections += [total_section(result, total) for total in begun_totals(result) if total in used]
    return [section for section in sections if section.lines]


def odds_moved(result: Result, name: str, value: str | None = None) -> Section:
    tree = ReasonTree(result).lines(name, value) or [Line("No answer has moved them yet.")]
    return Section(f"How the odds of {subject_of(result, name, value)} moved", tree)


def decision_lines(result: Result, name: str) -> Iterator[Line]:
    """The decision, any doubt about it, and its advice."""
    label = "Likeliest cause" if name == result.kb.fault else "Decision"
    yield Line(decision_title(result, name), label, DECISION)
    if caution := doubt(result, name):
        yield Line(caution, "Caution", LEVELS["warning"])
    if advice := result[name].advice:
        yield Line(advice, "Advice", verbatim=True)


def belief_line(result: Result, name: str, value: str | None = None) -> Line:
    hypothesis = result.kb.hypotheses[name]
    prior = hypothesis.prior_of(value or result.decision(name) if hypothesis.exclusive else None)
    belief = belief_with_interval(result, name, value)
    return Line(f"{belief}, from a prior of {percent(prior)}", "Belief")


def conclusion_lines(result: Result, name: str) -> Iterator[Line]:
    """The decision, its advice, the belief, and how far that could still move."""
    hypothesis, conclusion = result.kb.hypotheses[name], result[name]
    if conclusion.goal:
        yield from decision_lines(result, name)
    yield belief_line(result, name)
    if hypothesis.exclusive:
        nearest = rivals(result, name)[:_MOST_RIVALS]
        shares = (f"{subject_of(result, name, v)} {belief_text(result, name, v)}" for v in nearest)
        yield Line(", ".join(shares), "Rivals")
    # With repairs, the interview is after a fix and not after a settled cause.
    if conclusion.goal and name != result.kb.fault:
        yield Line(policy(hypothesis), "Policy")
        yield Line(settled_text(result, name), "Settled")


def value_section(result: Result, name: str, value: str) -> Section:
    """Where one value of an exclusive hypothesis stands."""
    hypothesis, ranked = result.kb.hypotheses[name], ranked_values(result, name)
    lines = [
        belief_line(result, name, value),
        Line(f"{ranked.index(value) + 1:,} of {len(ranked):,}, likeliest first", "Place"),
    ]
    if advice := hypothesis.advice.get(value):
        lines.append(Line(advice, "If it were so", verbatim=True))
    return Section(f"{title_of(hypothesis)}: {value_title(hypothesis, value)}", lines)
