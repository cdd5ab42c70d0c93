"""Beliefs drawn as bars. Every mark has a shape of its own, so none relies on colour."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from rich.cells import cell_len
from rich.text import Text

from oddsmith.consultation.result import Result
from oddsmith.inference.reasons import of_value
from oddsmith.model.hypotheses import Hypothesis
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.numeric.log_odds import logit
from oddsmith.reports.case.beliefs import (
    belief_interval,
    belief_text,
    doubt,
    has_intervals,
    interval_doubt,
    interval_text,
    reach,
    straddled,
)
from oddsmith.reports.case.totals import total_cautions
from oddsmith.reports.case.values import leading_values, others_text
from oddsmith.reports.case.wording import decision_title, ranked_goals, title_of, value_title
from oddsmith.reports.common.styles import AGAINST, DECISION, FOR, HEADING, LEVELS, MUTED
from oddsmith.text import listed, one_line, percent

_BAR = "cyan"
_THRESHOLD = "yellow"
_ODDS_BEYOND_THE_MARKS = 20
_MOST_GOALS_IN_FULL = 3
_PERCENT_CELLS = 8

Scale = Callable[[float], float]
"""From a probability to its place along the bar, from 0 to 1."""


@dataclass(frozen=True)
class BeliefBar:
    """One bar: a yes/no goal, or one value of an exclusive goal."""

    label: str
    value: str
    probability: float
    earlier: float
    prior: float
    low: float
    high: float
    interval: tuple[float, float] | None
    figure: str
    """The belief, to the digits that it bears."""


@dataclass(frozen=True)
class Gauge:
    goal: Hypothesis
    decision: str
    settled: bool | None
    readings: tuple[BeliefBar, ...]
    in_doubt: bool
    """The uncertain numbers allow another decision."""
    notes: tuple[Text, ...]
    """The lines below the bars, where there is room for them."""

    @property
    def value_of_each_line(self) -> list[str | None]:
        """Below its headline, an exclusive goal is drawn as a line for each value."""
        return [None, *(bar.value for bar in self.readings)] if self.goal.exclusive else []


def gauges(result: Result, earlier: Result) -> list[Gauge]:
    """The goals in rank order, each beside what it was before the last change."""
    return [_gauge(result, earlier, result.kb.goals[name]) for name in ranked_goals(result)]


def _gauge(result: Result, earlier: Result, goal: Hypothesis) -> Gauge:
    now = result[goal.name]

    def reading(value: str) -> BeliefBar:
        label = value_title(goal, value) if goal.exclusive else title_of(goal)
        figures = (now.probability, earlier[goal.name].probability, now.low, now.high)
        belief, before, low, high = (of_value(numbers, value) for numbers in figures)
        return BeliefBar(
            label,
            value,
            belief,
            before,
            goal.prior_of(value),
            low,
            high,
            belief_interval(result, goal.name, value),
            belief_text(result, goal.name, value),
        )

    leading, rest = leading_values(result, goal.name) if goal.exclusive else (["yes"], [])
    notes = tuple(_notes(result, goal, rest))
    decision, in_doubt = decision_title(result, goal.name), bool(doubt(result, goal.name))
    # With repairs a settled cause ends nothing, so it is not pointed out.
    settled = None if goal.name == result.kb.fault else now.settled
    return Gauge(goal, decision, settled, tuple(map(reading, leading)), in_doubt, notes)


def _notes(result: Result, goal: Hypothesis, rest: list[str]) -> Iterator[Text]:
    if rest:
        others = f"and {others_text(result, goal.name, rest)} · "
        yield Text.assemble((others, MUTED), ("v", DECISION), (" finds any", MUTED))
    if interval := interval_text(result, goal.name):
        note = f"95% interval {interval}"
        if edges := straddled(result, goal.name):
            note += f" straddles {listed(map(percent, edges))}"
        in_doubt = interval_doubt(result, goal.name)
        yield Text(f"! In doubt: {note}", LEVELS["warning"]) if in_doubt else Text(note, MUTED)
    for caution in total_cautions(result, goal.name):
        yield Text(f"! {caution}", LEVELS["warning"])
    if not goal.exclusive:
        low, high = reach(result, goal.name)
        moves = f"can still reach {low} to {high}" if low != high else "can move no further"
        yield Text(f"prior {percent(goal.priors[0])} · {moves}", MUTED)


def legend(kb: KnowledgeBase) -> str:
    interval = "▒ interval  " * has_intervals(kb)
    threshold = "┃ threshold  " * any(goal.thresholds for goal in kb.goals.values())
    return f"● belief  {interval}◇ prior  {threshold}[ ] reach"


def log_odds_scale(kb: KnowledgeBase) -> Scale:
    """One scale for all yes/no goals, on which a rare prior and a low threshold stay apart."""
    marks = [p for g in kb.goals.values() if not g.exclusive for p in (g.priors[0], *g.thresholds)]
    ends, margin = logit(marks or [0.5]), math.log(_ODDS_BEYOND_THE_MARKS)
    start, length = ends.min() - margin, ends.max() - ends.min() + 2 * margin
    return lambda probability: min(max(float((logit(probability) - start) / length), 0), 1)


def drawings(found: Sequence[Gauge], scale: Scale, width: int) -> Iterator[Text]:
    """A few lines for each goal, or one each where there are many."""
    labels = [reading.label for gauge in found for reading in gauge.readings]
    label_cells = min(max(map(cell_len, labels), default=0), width // 2)
    decisions = [one_line(d) for g in found if not g.goal.exclusive for d in g.goal.decisions]
    decision_cells = min(max(map(cell_len, decisions), default=0), width // 6)
    for gauge in found:
        if gauge.goal.exclusive:
            lines = list(_exclusive(gauge, width, label_cells))
        elif len(found) <= _MOST_GOALS_IN_FULL:
            lines = list(_in_full(gauge, scale, width))
        else:
            lines = [_in_a_line(gauge, scale, width, label_cells, decision_cells)]
        yield Text("\n", no_wrap=True).join(_fitted(line, width) for line in lines)


def bar(reading: BeliefBar, thresholds: Sequence[float], scale: Scale, width: int) -> Text:
    def cell(probability: float) -> int:
        return round(scale(probability) * (width - 1))

    here, low, high = map(cell, (reading.probability, reading.low, reading.high))
    cells = [("━", _BAR)] * here + [("─", MUTED)] * (high - here) + [("·", MUTED)] * (width - high)
    if reading.interval:
        start, end = map(cell, reading.interval)
        cells[start : end + 1] = [("▒", _BAR)] * (end + 1 - start)
    cells[cell(reading.prior)] = ("◇", "")
    cells[low], cells[high] = ("[", HEADING), ("]", HEADING)
    for threshold in thresholds:
        cells[cell(threshold)] = ("┃", _THRESHOLD)
    cells[here] = ("●", DECISION)
    return Text.assemble(*cells)


def _fitted(text: Text, width: int) -> Text:
    text = text.copy()
    text.truncate(max(width, 1), overflow="ellipsis", pad=True)
    return text


def _belief(reading: BeliefBar) -> Text:
    moved = not math.isclose(reading.probability, reading.earlier)
    arrow = ("▲", FOR) if reading.probability > reading.earlier else ("▼", AGAINST)
    figure = reading.figure.rjust(_PERCENT_CELLS)
    return Text.assemble((figure, HEADING), " ", arrow if moved else " ")


def _headline(gauge: Gauge, width: int, belief: Text) -> Text:
    decision = Text(gauge.decision, DECISION)
    decision.truncate(
        max(width // 2 if gauge.goal.exclusive else width // 3, 1), overflow="ellipsis"
    )
    state = {True: ("  ✓ settled", FOR), False: ("  not settled", MUTED), None: ("", "")}[
        gauge.settled
    ]
    right = Text.assemble(" ", belief, "  ", decision, state)
    return _fitted(Text(title_of(gauge.goal), HEADING), width - right.cell_len) + right


def _in_full(gauge: Gauge, scale: Scale, width: int) -> Iterator[Text]:
    goal, reading = gauge.goal, gauge.readings[0]
    yield _headline(gauge, width, _belief(reading))
    yield bar(reading, goal.thresholds, scale, width)
    yield _axis(gauge, scale, width)
    yield from gauge.notes


def _axis(gauge: Gauge, scale: Scale, width: int) -> Text:
    """Each threshold under its mark, and each decision in its band where there is room."""
    axis = Text()

    def band(label: str, end: int) -> None:
        room = end - axis.cell_len
        text = Text(one_line(label), DECISION if one_line(label) == gauge.decision else MUTED)
        text = text if text.cell_len + 2 <= room else Text()
        text.align("center", max(room, 1))
        axis.append(text)

    for label, threshold in zip(gauge.goal.decisions, gauge.goal.thresholds, strict=False):
        figure = percent(threshold)
        start = round(scale(threshold) * (width - 1)) - len(figure) // 2
        # Where two thresholds are close, the second figure has no room under its own mark.
        if start > axis.cell_len:
            band(label, start)
            axis.append(figure, _THRESHOLD)
    band(gauge.goal.decisions[-1], width)
    return axis


def _in_a_line(gauge: Gauge, scale: Scale, width: int, label: int, decision: int) -> Text:
    goal, reading = gauge.goal, gauge.readings[0]
    style = MUTED if gauge.decision == goal.decisions[0] else DECISION
    decided = _fitted(Text(gauge.decision, style), decision)
    tick = Text.assemble(
        ("!" if gauge.in_doubt else " ", LEVELS["warning"]), ("✓" if gauge.settled else " ", FOR)
    )
    right = Text.assemble(" ", _belief(reading), " ", decided, tick)
    cells = max(width - label - 1 - right.cell_len, 3)
    drawn = bar(reading, goal.thresholds, scale, cells)
    return Text.assemble(_fitted(Text(reading.label), label), " ", drawn, right)


def _exclusive(gauge: Gauge, width: int, label: int) -> Iterator[Text]:
    yield _headline(gauge, width, Text())
    for reading in gauge.readings:
        name = Text(reading.label, DECISION if reading.label == gauge.decision else "")
        belief = _belief(reading)
        drawn = bar(reading, (), float, max(width - label - 2 - belief.cell_len, 3))
        yield Text.assemble(_fitted(name, label), " ", drawn, " ", belief)
    yield from gauge.notes
