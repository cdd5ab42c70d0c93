"""A belief in figures: its interval, how far it can move, and no more digits than it bears."""

import math
from collections.abc import Sequence

from oddsmith.consultation.result import Result
from oddsmith.inference.network import network_of
from oddsmith.inference.reasons import of_value
from oddsmith.inference.uncertainty.numbers import uncertain_numbers
from oddsmith.model.hypotheses import Hypothesis
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.reports.case.totals import total_cautions
from oddsmith.reports.case.wording import decision_title, in_a_sentence, subject_of, title_of
from oddsmith.text import listed, percent

_STEPS_IN_AN_INTERVAL = 3
# A decision between two values stands less often than this only if an end of the interval loses it.
_FIRM = 0.975


def coarse_percent(probability: float, width: float, apart_from: Sequence[float] = ()) -> str:
    """A percentage, to the fewest decimals that divide an interval of `width` into a few steps.

    More are given where it would seem to be 0%, 100%, or at or across one of `apart_from`.
    """
    in_full = percent(probability, apart_from)
    if width <= 0 or in_full.startswith(("<", ">")):
        return in_full
    fewest = max(math.ceil(-math.log10(100 * width / _STEPS_IN_AN_INTERVAL) - 1e-9), 0)
    for decimals in range(fewest, len(in_full.rstrip("%").partition(".")[2])):
        shown = round(100 * probability, decimals)
        sides = (
            (shown - round(100 * edge, 9)) * (probability - edge) for edge in (0, 1, *apart_from)
        )
        if all(side > 0 for side in sides):
            return f"{shown:g}%"
    return in_full


def estimate(chance: float) -> str:
    """A chance that was worked out from a sample or a model, which never shows a certainty."""
    return "under 1%" if chance < 0.01 else "over 99%" if chance > 0.99 else f"about {chance:.0%}"


def has_intervals(kb: KnowledgeBase) -> bool:
    return bool(uncertain_numbers(network_of(kb)))


def belief_interval(
    result: Result, name: str, value: str | None = None
) -> tuple[float, float] | None:
    """Of the belief in yes or, for an exclusive hypothesis, in `value` or else in the decision."""
    ends = result[name].interval
    if isinstance(ends, dict):
        ends = ends[value or result.decision(name)]
    return (ends[0], ends[1]) if ends and ends[0] < ends[1] else None


def belief_text(result: Result, name: str, value: str | None = None) -> str:
    """`8%`, for the belief that `belief_interval` is about."""
    belief = of_value(result[name].probability, value or result.decision(name))
    low, high = belief_interval(result, name, value) or (belief, belief)
    return coarse_percent(belief, high - low, result.kb.hypotheses[name].thresholds)


def interval_text(result: Result, name: str, value: str | None = None) -> str:
    """`0.5% to 59%`, or nothing if there is no interval."""
    ends, thresholds = belief_interval(result, name, value), result.kb.hypotheses[name].thresholds
    return (
        " to ".join(coarse_percent(end, ends[1] - ends[0], thresholds) for end in ends)
        if ends
        else ""
    )


def belief_with_interval(result: Result, name: str, value: str | None = None) -> str:
    interval = interval_text(result, name, value)
    return belief_text(result, name, value) + f" (95% interval {interval})" * bool(interval)


def possible_belief(kb: KnowledgeBase, hypothesis: Hypothesis, belief: float) -> str:
    """A belief that other answers would give. Its own interval is not worked out."""
    width = min(belief, 1 - belief) / 2 if has_intervals(kb) else 0
    return coarse_percent(belief, width, hypothesis.thresholds)


def straddled(result: Result, name: str) -> list[float]:
    """The thresholds that lie inside the belief's interval."""
    low, high = belief_interval(result, name) or (0, 0)
    return [edge for edge in result.kb.hypotheses[name].thresholds if low < edge < high]


def doubt(result: Result, name: str) -> str:
    """Says so if a total or the uncertain numbers leave a goal's decision open, or is empty."""
    if not result[name].goal:
        return ""
    return " ".join([*total_cautions(result, name), interval_doubt(result, name)]).strip()


def interval_doubt(result: Result, name: str) -> str:
    goal, holds = result.kb.hypotheses[name], result[name].decision_holds
    if holds is None:
        return ""
    if edges := straddled(result, name):
        first = goal.thresholds.index(edges[0])
        allowed = map(in_a_sentence, goal.decisions[first : first + len(edges) + 1])
        cause = (
            f"The interval straddles the threshold{'s' * (len(edges) > 1)} of "
            f"{listed(map(percent, edges))}, so the sources allow {listed(allowed, 'or')}."
        )
    elif goal.exclusive and holds < _FIRM:
        cause = f"The sources also allow a decision other than {subject_of(result, name)}."
    else:
        return ""
    return (
        f"{cause} The chance that exact figures would give the same decision is {estimate(holds)}."
    )


def decision_text(result: Result, name: str) -> str:
    """A goal in one sentence, and more if the decision is in doubt."""
    title, belief = title_of(result.kb.goals[name]), belief_with_interval(result, name)
    if name == result.kb.fault:
        opening = f"{title}: likeliest cause {subject_of(result, name)}, belief {belief}."
    else:
        state = "settled" if result[name].settled else "not settled"
        opening = f"{title}: decision {decision_title(result, name)}, belief {belief}, {state}."
    return f"{opening} {doubt(result, name)}".rstrip()


def goals_by_decision(result: Result, names: Sequence[str], settled: bool) -> dict[str, list[str]]:
    """Goals that get no room of their own. With `settled`, those that are not stand apart."""
    found: dict[str, list[str]] = {}
    for name in names:
        label = decision_title(result, name) + ", in doubt" * bool(doubt(result, name))
        label += ", not settled" * (settled and not result[name].settled)
        found.setdefault(label, []).append(f"{name} {belief_text(result, name)}")
    return found


def reach(result: Result, name: str) -> tuple[str, str]:
    """The least and the most that the open questions could make the belief."""
    conclusion, hypothesis = result[name], result.kb.hypotheses[name]
    low, high = (
        possible_belief(result.kb, hypothesis, of_value(end, result.decision(name)))
        for end in (conclusion.low, conclusion.high)
    )
    return low, high


def settled_text(result: Result, name: str, subject: str = "it") -> str:
    low, high = reach(result, name)
    between = f"; open questions keep {subject} between {low} and {high}" if low != high else ""
    return ("yes" if result[name].settled else "no") + between
