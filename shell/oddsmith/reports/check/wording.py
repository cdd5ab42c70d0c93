"""Verdicts as table cells and as sentences, which the terminal and the page both show."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import isclose

from oddsmith.checking.check import Report
from oddsmith.checking.importance.figures import Importance
from oddsmith.checking.usefulness.verdicts import VERDICTS, AnswerEffect, GoalRange, Usefulness
from oddsmith.checking.usefulness.warnings import UNSURE, need_text, priors_text
from oddsmith.diagnostics import Diagnostic
from oddsmith.inference.decisions import loss_is_error
from oddsmith.model.hypotheses import Hypothesis
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.model.questions import Question
from oddsmith.reports.case.infer import policy
from oddsmith.text import counted, figure, listed, one_line, percent

Row = dict[str, str]
"""A cell under each heading."""

MEANINGS = {
    "decisive": "it can change the decision alone",
    "supporting": "it cannot change the decision alone, but can together with other answers",
    "useless": "it moves the belief, but can never change the decision",
    "irrelevant": "no answer to it can move the belief",
    "undecided": "the search found neither a case in which it decides nor a proof that none exists",
}
_MOST_ANSWERS = 12


def verdict_counts(items: Iterable[Usefulness]) -> str:
    counts = Counter(item.verdict for item in items)
    return ", ".join(f"{counts[v]:,} {v}" for v in VERDICTS if counts[v]) or "no questions"


def problem_counts(problems: Iterable[Diagnostic]) -> str:
    counts = Counter(problem.level for problem in problems)
    levels = (
        counted(counts[level], level) for level in ("error", "warning", "note") if counts[level]
    )
    return listed(levels) or "No problems"


def range_text(goal: Hypothesis, goal_range: GoalRange) -> str:
    prior, low, high = (
        percent(p, goal.thresholds) for p in (goal_range.prior, goal_range.low, goal_range.high)
    )
    decision = one_line(goal_range.decision)
    subject = _subject(goal, goal_range)
    answers = "Sure answers" if goal_range.unsure_may_pass else "Answers"
    reach = f" {answers} keep it between {low} and {high}." if low != high else ""
    decided = f"the decision is {decision} ({policy(goal)})"
    return f"With no answers, {subject} is {prior} and {decided}.{reach}"


def verdict_rows(goal: Hypothesis, goal_range: GoalRange, items: Sequence[Usefulness]) -> list[Row]:
    """Without the columns that would be empty."""
    rows = [_row(goal, goal_range, item) for item in items]
    headings = [h for h in (rows[0] if rows else ()) if any(row[h] for row in rows)]
    return [{heading: row[heading] for heading in headings} for row in rows]


def key_text(goal: Hypothesis, goal_range: GoalRange, items: Sequence[Usefulness]) -> str:
    """What the columns of `verdict_rows` hold."""
    parts = []
    if any(item.other_verdicts for item in items):
        parts.append("*: the verdict changes at one end of an interval, as --evidence shows.")
    if items[0].importance:
        parts.append(
            f"{_loss_word(goal)} rise: without this answer, when all the others are known. "
            "Changes: the cases whose decision then changes."
        )
        parts += ["Asked: the interviews that put it."] * (
            items[0].importance.share_asked is not None
        )
    if any(_moves_alone(item, goal_range) for item in items):
        subject = _subject(goal, goal_range)
        parts.append(f"Leads to: {subject} after this answer alone, yes before no.")
    if any(len(item.decisive_priors) > 1 for item in items):
        parts.append("Priors: the nearest range of several.")
    if worth := next((item.worth for item in items if item.worth), None):
        if worth.loss_before is not None:
            before = figure(worth.loss_before)
            parts.append(
                f"{_loss_word(goal)} after asking it alone: compare {before} at the prior."
            )
        bar = worth.information_threshold
        proof = "" if bar is None else f"; more than I0 = {figure(bar)} proves it decisive"
        parts.append(f"Gain: information in bits{proof}.")
    return " ".join(parts)


def _subject(goal: Hypothesis, goal_range: GoalRange) -> str:
    return f"the belief in {one_line(goal_range.decision)}" if goal.exclusive else "the belief"


def loss_name(goal: Hypothesis) -> str:
    return "probability of error" if loss_is_error(goal) else "expected loss"


def _loss_word(goal: Hypothesis) -> str:
    return "Error" if loss_is_error(goal) else "Loss"


def _row(goal: Hypothesis, goal_range: GoalRange, item: Usefulness) -> Row:
    worth, cases, own = item.worth, item.cases, item.importance or Importance(None, None, None)
    loss = worth.loss_after if worth else None
    moves = _moves_alone(item, goal_range)
    return {
        "Question": item.evidence,
        "Verdict": item.verdict + "*" * bool(item.other_verdicts),
        f"{_loss_word(goal)} rise": "" if own.loss_rise is None else figure(own.loss_rise, 2),
        "Changes": rough_percent(own.share_changed),
        "Asked": rough_percent(own.share_asked),
        "Answered": f"{cases.answered:,}" if cases else "",
        "Leads to": _beliefs(goal, item.alone) if moves else "",
        "Decisive at priors": _nearest_priors(item, goal_range.prior) if moves else "",
        "Needs": need_text(item, signs=True) or "",
        f"{_loss_word(goal)} after": "" if loss is None else figure(loss),
        "Gain": f"{worth.information_gain:.4f}" if worth else "",
    }


def _moves_alone(item: Usefulness, goal_range: GoalRange) -> bool:
    """An item of a total often does nothing alone, and the prior in its row would only puzzle."""
    beliefs = (outcome.probability for outcome in item.alone)
    return bool(item.decisive_priors) or not all(isclose(p, goal_range.prior) for p in beliefs)


def rough_percent(share: float | None) -> str:
    """Two significant figures, which is all that an estimate bears."""
    if share is None:
        return ""
    rounded = float(f"{share:.2g}")
    return percent(share) if rounded == 1 else percent(rounded)


def _beliefs(goal: Hypothesis, outcomes: Sequence[AnswerEffect]) -> str:
    beliefs = [outcome.probability for outcome in outcomes]
    is_yes_no = [outcome.answer for outcome in outcomes] == ["yes", "no"]
    ends = beliefs if is_yes_no or not beliefs else [min(beliefs), max(beliefs)]
    texts = dict.fromkeys(percent(end, goal.thresholds) for end in ends)
    return (" or " if is_yes_no else " to ").join(texts)


def _nearest_priors(item: Usefulness, prior: float) -> str:
    if not (ranges := item.decisive_priors):
        return "none"
    nearest = min(ranges, key=lambda ends: max(ends[0] - prior, prior - ends[1]))
    return priors_text([nearest]) + (", …" if len(ranges) > 1 else "")


def sentences(report: Report, kb: KnowledgeBase, item: Usefulness) -> Iterator[str]:
    """One question's verdict for one goal, explained. An item of a list starts with spaces."""
    goal, question = kb.hypotheses[item.goal], kb.questions[item.evidence]
    of = f" for {report.goal_ranges[item.goal].decision}" * goal.exclusive
    caveat = f", while answers are sure; {UNSURE}" if item.unsure_may_matter else ""
    yield f"{item.evidence} is {item.verdict}: {MEANINGS[item.verdict]}{caveat}."
    if item.is_idle and (need := report.interview_needs.get(item.evidence)):
        yield f"But keep it, as {need}."
    yield from map(one_line, _other_verdicts(report, item))
    yield "With nothing else answered:"
    yield from _outcomes(goal, of, question, item.alone[:_MOST_ANSWERS])
    if rest := item.alone[_MOST_ANSWERS:]:
        yield f"  and {counted(len(rest), 'more answer')}"
    if item.witness:
        others = [f"{n}={answer}" for n, answer in item.witness[0].items() if n != item.evidence]
        yield one_line(f"But with {listed(others, most=len(others))}:")
        yield from _outcomes(goal, of, question, item.witness_outcomes)
    yield from _worth(goal, item)
    if item.decisive_priors:
        verb = "is" if item.verdict == "decisive" else "would be"
        yield one_line(
            f"It {verb} decisive at a prior{of} from {priors_text(item.decisive_priors)}."
        )
    if item.importance and not item.is_idle:
        yield from _importance(goal, item.importance)
    if item.cases and (cases := report.cases):
        yield (
            f"It was answered in {item.cases.answered:,} of {counted(cases, 'case')}; without it, "
            f"the decision changes in {item.cases.changed:,} ({percent(item.cases.share)})."
        )


def _other_verdicts(report: Report, item: Usefulness) -> Iterator[str]:
    probabilities = {own.parameter for own in report.intervals if own.is_probability}
    for verdict in dict.fromkeys(end.verdict for end in item.other_verdicts):
        ends = (
            f"{e.parameter} at {(percent if e.parameter in probabilities else figure)(e.value)}"
            for e in item.other_verdicts
            if e.verdict == verdict
        )
        other = "not decisive" if verdict == "undecided" else verdict
        yield f"Within the intervals it can be {other}: with {listed(ends, 'or', 3)}."


def _importance(goal: Hypothesis, own: Importance) -> Iterator[str]:
    if own.loss_rise is not None:
        yield (
            f"With all else answered, it changes {rough_percent(own.share_changed)} of "
            f"decisions, and without it the {loss_name(goal)} rises by {figure(own.loss_rise, 2)}."
        )
    if own.share_asked is not None:
        yield f"It is put in {rough_percent(own.share_asked)} of interviews."


def _outcomes(
    goal: Hypothesis, of: str, question: Question, outcomes: Iterable[AnswerEffect]
) -> Iterator[str]:
    for outcome in outcomes:
        answer = outcome.answer
        if question.kind == "number" and answer != "unknown":
            answer = f"a number such as {answer} {question.unit or ''}"
        belief = percent(outcome.probability, goal.thresholds) + of
        yield "  " + one_line(f"{answer} leads to {belief}, and the decision is {outcome.decision}")


def _worth(goal: Hypothesis, item: Usefulness) -> Iterator[str]:
    if not (worth := item.worth):
        return
    if worth.loss_before is not None and worth.loss_after is not None:
        before, after = figure(worth.loss_before), figure(worth.loss_after)
        yield f"The {loss_name(goal)} is {before} before asking it alone, and {after} after."
    gain, bar = worth.information_gain, worth.information_threshold
    if bar is None:
        yield f"It gains {figure(gain)} bits of information."
    else:
        side, proves = ("above", "proves") if gain > bar + 1e-12 else ("not above", "would prove")
        against = f"{side} the I0 = {figure(bar)} that {proves} it decisive"
        yield f"It gains {figure(gain)} bits, {against}."
    if worth.ratio is not None:
        yield f"To be decisive it needs {need_text(item)}; it has {figure(worth.ratio)}."
