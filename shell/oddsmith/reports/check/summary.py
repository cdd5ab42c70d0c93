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
_ENOUGH_CHANGES = 30
_ALL = 10**9
_REPAIRS = "The other figures are about naming the cause, and not about the cost of fixing it."


def summary(report: Report, kb: KnowledgeBase, show_all: bool) -> list[str]:
    """What holds for the whole file, and for its goal if it has only one.

    An item of a list starts with spaces.
    """
    most, estimates, by_goal = _ALL if show_all else _FEW, report.estimates, report.by_goal()
    if report.evidence:
        return [source_text(estimates)] if estimates else []
    lines = []
    if len(by_goal) == 1:
        ((name, items),) = by_goal.items()
        lines = goal_summary(report, kb.hypotheses[name], items, show_all)
    can_change = not all(own.is_fixed for own in report.goal_ranges.values())
    if can_change and len(report.usefulness) > 1:
        if not estimates:
            lines.append("What each question is worth is too much to estimate. Try --effort 10.")
        elif kb.repairs:
            lines = [*_interviews(estimates, kb, most), _REPAIRS, *lines]
        else:
            lines += [*_spare(estimates, kb, 2 * most), *_interviews(estimates, kb, most)]
    lines += _intervals(report, most)
    if estimates and can_change and (caveat := _caveat(estimates, most)):
        lines.insert(0, caveat)
    return [*lines, _source(estimates)] if lines and estimates else lines


def goal_summary(
    report: Report, goal: Hypothesis, items: Sequence[Usefulness], show_all: bool
) -> list[str]:
    """`items` are the goal's, the most important first."""
    if report.evidence:
        return []
    most, lines = _ALL if show_all else _FEW, []
    if report.estimates and len(items) > 1 and not report.goal_ranges[goal.name].is_fixed:
        lines.append(_what_decides(report.estimates, goal, items))
    if values := report.goal_values.get(goal.name):
        lines += _values(values, most)
    needed = [u.evidence for u in items if u.is_idle and u.evidence in report.interview_needs]
    if needed and len(items) > 1:
        names, them = listed(needed, most=2 * most), "it" if len(needed) == 1 else "them"
        lines.append(f"Keep {names} in spite of the verdict, as the interview may need {them}.")
    return list(map(one_line, lines))


def interval_rows(intervals: Sequence[IntervalEffect]) -> list[Row]:
    return [
        {
            "Number": own.parameter,
            "Line": str(own.line or ""),
            "Value": _with_interval(own),
            "Loss at stake": "" if own.loss_at_stake is None else figure(own.loss_at_stake, 2),
            "Changes": rough_percent(own.share_changed),
        }
        for own in intervals
    ]


def _with_interval(own: IntervalEffect) -> str:
    show = percent if own.is_probability else figure
    return f"{show(own.value)} ({show(own.low)} to {show(own.high)})"


def _intervals(report: Report, most: int) -> Iterator[str]:
    if at_stake := [own for own in report.intervals if own.share_changed]:
        yield "Most worth a study, by the loss at stake:"
        for own in at_stake[:most]:
            number, share = one_line(own.parameter), rough_percent(own.share_changed)
            yield f"  {number}, {_with_interval(own)}, could change {share} of decisions"
        if rest := at_stake[most:]:
            yield f"  and {len(rest):,} more, which --all shows"
    elif any(own.share_changed == 0 for own in report.intervals):
        yield "No decision changed with any one number at an end of its interval."
    if marked := list(dict.fromkeys(u.evidence for u in report.usefulness if u.other_verdicts)):
        yield f"The verdict on {listed(marked, most=most)} changes at one end of an interval."
    if untried := sum(not own.fully_tried for own in report.intervals):
        yield (
            f"{untried:,} of the {counted(len(report.intervals), 'interval')} could not be fully "
            "tried at this --effort."
        )


def source_text(estimates: Estimates) -> str:
    return f"{_caveat(estimates, _FEW)} {_source(estimates)}".lstrip()


def _caveat(estimates: Estimates, most: int) -> str:
    if estimates.guessed:
        names = listed(estimates.guessed, most=most)
        cause = f"the file does not say how common the answers to {names} are"
    elif estimates.is_off_prior:
        cause = "the weights do not average out to the prior, which groups or a joint fit can cause"
    else:
        return ""
    return (
        f"The losses and shares here rest on a guess: {cause}. "
        "Give --cases before you act on them. The verdicts need no cases."
    )


def _source(estimates: Estimates) -> str:
    if estimates.source == "cases":
        cases = counted(estimates.cases, "cell" if estimates.of_map else "case")
        text = f"The figures are from the {cases} given, with losses by the base's own beliefs."
    else:
        cases = f"estimates from {counted(estimates.cases, 'case')} simulated from the weights"
        if estimates.source == "exact":
            cases = "exact sums over the cases that the weights imply"
        text = f"The figures are {cases}, with findings taken as independent."
        text += " --cases uses real ones." * (not _caveat(estimates, _FEW))
    if estimates.of_map:
        text += " Changes is the share of the ground on which a layer changes the decision."
    if not estimates.interviews:
        return f"{text} Interviews take too long to replay at this --effort."
    if (estimates.interviews, estimates.order) != (estimates.cases, "best"):
        order = f", with --order {estimates.order}" * (estimates.order != "best")
        text += f" Interviews were replayed for {counted(estimates.interviews, 'case')}{order}."
    return text


def _interviews(estimates: Estimates, kb: KnowledgeBase, most: int) -> Iterator[str]:
    if not (replays := estimates.replays):
        return
    asked = sum(replays.shares.values())
    cost = sum(kb.questions[name].cost * share for name, share in replays.shares.items())
    text = f"On average an interview puts {figure(asked, 2)} of the questions"
    text += f", at a cost of {figure(cost, 2)}" * (cost != asked)
    # Real cases say nothing of the repairs that were never tried in them.
    if kb.repairs and estimates.source != "cases":
        text += f", and {rough_percent(replays.share_fixed)} end with the fault fixed"
    untried = [name for name in kb.repairs if not replays.shares[name]]
    yield f"{text}." + f" None of them tried {listed(untried, 'or', most)}." * bool(untried)


def _what_decides(estimates: Estimates, goal: Hypothesis, items: Sequence[Usefulness]) -> str:
    loss = estimates.losses[goal.name]
    before, after = figure(loss.no_answers), figure(loss.all_answers)
    fall = f"All the answers together take the {loss_name(goal)} from {before} to {after}."
    deciding = [u for u in items[:_FEW] if u.importance and u.importance.loss_rise]
    if not deciding:
        return f"No single answer changed a decision once the others were known. {fall}"
    first = deciding[0].importance
    assert first
    assert first.loss_rise
    then = f", then {listed(item.evidence for item in deciding[1:])}" * (len(deciding) > 1)
    if (
        estimates.source != "exact"
        and (first.share_changed or 0) * estimates.cases < _ENOUGH_CHANGES
    ):
        then += ", though so few decisions change that the order is rough"
    return (
        f"{deciding[0].evidence} decides most{then}. {fall} "
        f"Without {deciding[0].evidence} it is {figure(loss.all_answers + first.loss_rise)}."
    )


def _spare(estimates: Estimates, kb: KnowledgeBase, most: int) -> Iterator[str]:
    if not estimates.spare:
        return
    rises = [
        f"{rough_percent(loss.share_changed_without_spare)} of decisions "
        f"{f'on {goal} ' * (len(kb.goals) > 1)}would change, and the "
        f"{loss_name(kb.goals[goal])} rise by {figure(loss.without_spare - loss.all_answers, 2)}"
        for goal, loss in estimates.losses.items()
        if loss.share_changed_without_spare
    ]
    together = " together" * (len(estimates.spare) > 1)
    yield (
        f"{listed(estimates.spare, most=most)} could be left unasked{together} at almost no loss "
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
