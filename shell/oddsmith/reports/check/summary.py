"""The few sentences that lead a check: what decides most, what is spare, and what is confused."""

from collections.abc import Iterable, Iterator, Sequence

from oddsmith.checking.check import Report
from oddsmith.checking.importance.figures import Estimates
from oddsmith.checking.intervals.loss_at_stake import IntervalEffect
from oddsmith.checking.usefulness.values import NeverDecided, Values
from oddsmith.checking.usefulness.verdicts import Usefulness
from oddsmith.model.hypotheses import Hypothesis
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.reports.check.wording import Row, loss_name, rough_percent
from oddsmith.text import counted, figure, listed, one_line, percent

_FEW = 3
_ENOUGH_TIPS = 30
_ALL = 10**9
_REPAIRS = "The losses are in naming the cause. What a question saves in repairs is not counted."


def goal_summary(
    report: Report, goal: Hypothesis, items: Sequence[Usefulness], show_all: bool
) -> list[str]:
    """`items` are the goal's, the most important first."""
    if report.evidence:
        return []
    lines = []
    if report.estimates and len(items) > 1 and not report.goal_ranges[goal.name].is_fixed:
        lines.append(_what_decides(report.estimates, goal, items))
    if values := report.goal_values.get(goal.name):
        lines += _values(values, _ALL if show_all else _FEW)
    needed = [u.evidence for u in items if u.is_idle and u.evidence in report.interview_needs]
    if needed and len(items) > 1:
        names, them = (
            listed(needed, most=_ALL if show_all else 2 * _FEW),
            "it" if len(needed) == 1 else "them",
        )
        lines.append(f"Keep {names} in spite of the verdict, as the interview needs {them}.")
    return list(map(one_line, lines))


def file_summary(report: Report, kb: KnowledgeBase, show_all: bool) -> list[str]:
    """What holds for all the goals together."""
    most, estimates = _ALL if show_all else _FEW, report.estimates
    if report.evidence:
        return [source_text(estimates, kb)] if estimates else []
    lines = list(_intervals(report, most))
    if len(report.usefulness) > 1 and not all(r.is_fixed for r in report.goal_ranges.values()):
        if not estimates:
            return [*lines, "What each question is worth is too much to estimate. Try --effort 10."]
        has_needs = any(item.evidence in report.interview_needs for item in report.usefulness)
        lines.insert(0, _REPAIRS if kb.repairs else _spare(estimates, kb, has_needs, 2 * most))
    lines += [source_text(estimates, kb)] if lines and estimates else []
    return list(map(one_line, lines))


def interval_rows(intervals: Sequence[IntervalEffect]) -> list[Row]:
    return [
        {
            "Number": own.number,
            "Line": str(own.line or ""),
            "Value": _with_interval(own),
            "Loss at stake": "" if own.loss_at_stake is None else figure(own.loss_at_stake, 2),
            "Tips": rough_percent(own.tips),
        }
        for own in intervals
    ]


def _with_interval(own: IntervalEffect) -> str:
    show = percent if own.is_probability else figure
    return f"{show(own.value)} ({show(own.low)} to {show(own.high)})"


def _intervals(report: Report, most: int) -> Iterator[str]:
    def spelt(own: IntervalEffect) -> str:
        share = rough_percent(own.tips)
        return f"{own.number}, {_with_interval(own)}, could change {share} of decisions"

    if grave := [own for own in report.intervals if own.tips]:
        yield f"Most worth a study, by the loss at stake: {_some(map(spelt, grave), most)}."
    elif any(own.tips == 0 for own in report.intervals):
        yield "No decision changed with any one number at an end of its interval."
    if marked := list(dict.fromkeys(u.evidence for u in report.usefulness if u.other_verdicts)):
        yield f"The verdict on {listed(marked, most=most)} changes at one end of an interval."
    if untried := sum(not own.fully_tried for own in report.intervals):
        yield (
            f"{untried:,} of the {counted(len(report.intervals), 'interval')} could not be fully "
            "tried at this --effort."
        )


def source_text(estimates: Estimates, kb: KnowledgeBase) -> str:
    cases = counted(estimates.cases, "cell" if estimates.of_map else "case")
    source = {
        "exact": "exact sums over the cases that the base's own weights imply",
        "simulated": f"estimates from {cases} simulated from the base's own weights",
        "cases": f"from the {cases} given, with losses by the base's own beliefs",
    }[estimates.source]
    if estimates.interviews and (estimates.interviews, estimates.order) != (
        estimates.cases,
        "best",
    ):
        order = "" if estimates.order == "best" else f" with --order {estimates.order}"
        source += f", and from {counted(estimates.interviews, 'interview')}{order}"
    sentences = [f"The figures are {source}."]
    if estimates.of_map:
        sentences.append("Tips is the share of the ground on which a layer changes the decision.")
    if estimates.source != "cases":
        guess = ", and guess how common each item of a total is" * bool(kb.totals)
        sentences.append(f"They take findings as independent{guess}; --cases uses real ones.")
    if not estimates.interviews:
        sentences.append("Interviews take too long to replay at this --effort.")
    return " ".join(sentences)


def _what_decides(estimates: Estimates, goal: Hypothesis, items: Sequence[Usefulness]) -> str:
    loss = estimates.losses[goal.name]
    before, after = figure(loss.no_answers), figure(loss.all_answers)
    fall = f"All the answers together take the {loss_name(goal)} from {before} to {after}."
    tipping = [u for u in items[:_FEW] if u.importance and u.importance.loss_rise]
    if not tipping:
        return f"No single answer tipped a decision once the others were known. {fall}"
    first = tipping[0].importance
    assert first
    assert first.loss_rise
    then = f", then {listed(item.evidence for item in tipping[1:])}" * (len(tipping) > 1)
    if estimates.source != "exact" and (first.tips or 0) * estimates.cases < _ENOUGH_TIPS:
        then += ", though so few cases are tipped that the order is rough"
    return (
        f"{tipping[0].evidence} decides most{then}. {fall} "
        f"Without {tipping[0].evidence} it is {figure(loss.all_answers + first.loss_rise)}."
    )


def _spare(estimates: Estimates, kb: KnowledgeBase, has_needs: bool, most: int) -> str:
    if not estimates.spare:
        none = "No question" + ", of those that the interview can do without," * has_needs
        return f"{none} could be left unasked at almost no loss."
    rises = [
        f"{rough_percent(loss.tips_without_spare)} of decisions "
        f"{f'on {goal} ' * (len(kb.goals) > 1)}would change, and the "
        f"{loss_name(kb.goals[goal])} rise by {figure(loss.without_spare - loss.all_answers, 2)}"
        for goal, loss in estimates.losses.items()
        if loss.tips_without_spare
    ]
    each = " all" * (len(estimates.spare) > 1)
    return (
        f"{listed(estimates.spare, most=most)} could{each} be left unasked at almost no loss "
        f"to {listed(kb.goals, most=most)}"
        f"{f': {_some(rises, most)}' if rises else ''}. That would save "
        f"{figure(estimates.spare_cost)} of the {figure(estimates.total_cost)} that it costs to "
        "ask everything."
    )


def _values(values: Values, most: int) -> Iterator[str]:
    if values.alike:
        sets = (listed(alike, most=2 * most) for alike in values.alike)
        yield f"No answers can tell apart: {_some(sets, most)}."
    if values.never_decided:
        yield f"Can never be the decision: {_some(map(_never, values.never_decided), 2 * most)}."
    if values.confused:
        pairs = [
            f"{listed(pair.values)} ({rough_percent(pair.share)}{' of their cases' * (not place)})"
            for place, pair in enumerate(values.confused[:most])
        ]
        yield f"Most often confused: {'; '.join(pairs)}."


def _never(never: NeverDecided) -> str:
    reasons = [f"always behind {never.behind}"] * bool(never.behind)
    reasons += ["while answers are sure"] * never.unsure_may_matter
    return f"{never.value} ({' '.join(reasons)})"


def _some(phrases: Iterable[str], most: int) -> str:
    every = list(phrases)
    rest = [f"and {len(every) - most:,} more, which --all shows"] * (len(every) > most)
    return "; ".join([*every[:most], *rest])
