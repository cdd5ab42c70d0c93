"""Beliefs drawn as bars. Every mark has a shape of its own, so none relies on colour."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from rich.cells import cell_len
from rich.text import Text

from oddsmith.consultation.result import Result
from oddsmith.inference.reasons import of_value
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.numeric.log_odds import logit
from oddsmith.reports.case.beliefs import (
    has_intervals,
    interval_doubt,
    interval_text,
    reach,
    straddled,
)
from oddsmith.reports.case.gauges import Bar, Gauge, gauge_of
from oddsmith.reports.case.totals import total_cautions
from oddsmith.reports.case.wording import ranked_goals
from oddsmith.reports.common.styles import AGAINST, DECISION, FOR, HEADING, LEVELS, MUTED
from oddsmith.text import listed, one_line, percent

_BAR = "cyan"
_THRESHOLD = "yellow"
_ODDS_BEYOND_THE_MARKS = 20
_MOST_GOALS_IN_FULL = 3
_PERCENT_CELLS = 8
_STATES = {True: ("  ✓ settled", FOR), False: ("  not settled", MUTED), None: ("", "")}

Scale = Callable[[float], float]
"""From a probability to its place along the bar, from 0 to 1."""


@dataclass(frozen=True)
class TerminalGauge(Gauge):
    earlier: float | dict[str, float]
    """The belief before the last change."""
    notes: tuple[Text, ...]
    """The lines below the bars, where there is room for them."""

    @property
    def value_of_each_line(self) -> list[str | None]:
        """Below its headline, an exclusive goal is drawn as a line for each value."""
        return [None, *(bar.value for bar in self.bars)] if self.hypothesis.exclusive else []


def gauges(result: Result, earlier: Result) -> list[TerminalGauge]:
    """The goals in rank order."""
    found = []
    for name in ranked_goals(result):
        gauge = gauge_of(result, name)
        notes = tuple(_notes(result, gauge))
        found.append(TerminalGauge(**vars(gauge), earlier=earlier[name].probability, notes=notes))
    return found


def _notes(result: Result, gauge: Gauge) -> Iterator[Text]:
    goal = gauge.hypothesis
    if gauge.others:
        others = f"and {gauge.others} · "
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


def drawings(found: Sequence[TerminalGauge], scale: Scale, width: int) -> Iterator[Text]:
    """A few lines for each goal, or one each where there are many."""
    labels = [bar.label for gauge in found for bar in gauge.bars]
    label_cells = min(max(map(cell_len, labels), default=0), width // 2)
    decisions = [
        one_line(d) for g in found if not g.hypothesis.exclusive for d in g.hypothesis.decisions
    ]
    decision_cells = min(max(map(cell_len, decisions), default=0), width // 6)
    for gauge in found:
        if gauge.hypothesis.exclusive:
            lines = list(_exclusive(gauge, width, label_cells))
        elif len(found) <= _MOST_GOALS_IN_FULL:
            lines = list(_in_full(gauge, scale, width))
        else:
            lines = [_in_a_line(gauge, scale, width, label_cells, decision_cells)]
        yield Text("\n", no_wrap=True).join(_fitted(line, width) for line in lines)


def _drawn(bar: Bar, thresholds: Sequence[float], scale: Scale, width: int) -> Text:
    def cell(probability: float) -> int:
        return round(scale(probability) * (width - 1))

    here, low, high = map(cell, (bar.belief, *bar.reach))
    cells = [("━", _BAR)] * here + [("─", MUTED)] * (high - here) + [("·", MUTED)] * (width - high)
    if bar.interval:
        start, end = map(cell, bar.interval)
        cells[start : end + 1] = [("▒", _BAR)] * (end + 1 - start)
    cells[cell(bar.prior)] = ("◇", "")
    cells[low], cells[high] = ("[", HEADING), ("]", HEADING)
    for threshold in thresholds:
        cells[cell(threshold)] = ("┃", _THRESHOLD)
    cells[here] = ("●", DECISION)
    return Text.assemble(*cells)


def _fitted(text: Text, width: int) -> Text:
    text = text.copy()
    text.truncate(max(width, 1), overflow="ellipsis", pad=True)
    return text


def _belief(gauge: TerminalGauge, bar: Bar) -> Text:
    earlier = of_value(gauge.earlier, bar.value)
    moved = not math.isclose(bar.belief, earlier)
    arrow = ("▲", FOR) if bar.belief > earlier else ("▼", AGAINST)
    figure = bar.text.rjust(_PERCENT_CELLS)
    return Text.assemble((figure, HEADING), " ", arrow if moved else " ")


def _headline(gauge: TerminalGauge, width: int, belief: Text) -> Text:
    decision = Text(gauge.decision, DECISION)
    decision.truncate(
        max(width // 2 if gauge.hypothesis.exclusive else width // 3, 1), overflow="ellipsis"
    )
    right = Text.assemble(" ", belief, "  ", decision, _STATES[gauge.settled])
    return _fitted(Text(gauge.title, HEADING), width - right.cell_len) + right


def _in_full(gauge: TerminalGauge, scale: Scale, width: int) -> Iterator[Text]:
    goal, bar = gauge.hypothesis, gauge.bars[0]
    yield _headline(gauge, width, _belief(gauge, bar))
    yield _drawn(bar, goal.thresholds, scale, width)
    yield _axis(gauge, scale, width)
    yield from gauge.notes


def _axis(gauge: TerminalGauge, scale: Scale, width: int) -> Text:
    """Each threshold under its mark, and each decision in its band where there is room."""
    axis = Text()

    def band(label: str, end: int) -> None:
        room = end - axis.cell_len
        text = Text(one_line(label), DECISION if one_line(label) == gauge.decision else MUTED)
        text = text if text.cell_len + 2 <= room else Text()
        text.align("center", max(room, 1))
        axis.append(text)

    for label, threshold in zip(
        gauge.hypothesis.decisions, gauge.hypothesis.thresholds, strict=False
    ):
        figure = percent(threshold)
        start = round(scale(threshold) * (width - 1)) - len(figure) // 2
        # Where two thresholds are close, the second figure has no room under its own mark.
        if start > axis.cell_len:
            band(label, start)
            axis.append(figure, _THRESHOLD)
    band(gauge.hypothesis.decisions[-1], width)
    return axis


def _in_a_line(gauge: TerminalGauge, scale: Scale, width: int, label: int, decision: int) -> Text:
    goal, bar = gauge.hypothesis, gauge.bars[0]
    style = MUTED if gauge.decision == goal.decisions[0] else DECISION
    decided = _fitted(Text(gauge.decision, style), decision)
    tick = Text.assemble(
        ("!" if gauge.doubt else " ", LEVELS["warning"]), ("✓" if gauge.settled else " ", FOR)
    )
    right = Text.assemble(" ", _belief(gauge, bar), " ", decided, tick)
    cells = max(width - label - 1 - right.cell_len, 3)
    drawn = _drawn(bar, goal.thresholds, scale, cells)
    return Text.assemble(_fitted(Text(bar.label), label), " ", drawn, right)


def _exclusive(gauge: TerminalGauge, width: int, label: int) -> Iterator[Text]:
    yield _headline(gauge, width, Text())
    for bar in gauge.bars:
        name = Text(bar.label, DECISION if bar.label == gauge.decision else "")
        belief = _belief(gauge, bar)
        drawn = _drawn(bar, (), float, max(width - label - 2 - belief.cell_len, 3))
        yield Text.assemble(_fitted(name, label), " ", drawn, " ", belief)
    yield from gauge.notes
