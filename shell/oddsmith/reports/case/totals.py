"""Totals of points: what each comes to, and what each of its items scored."""

from collections.abc import Iterator

from oddsmith.consultation.result import Result
from oddsmith.inference.range_tests import Subscore
from oddsmith.model.conditions import Name, leaves, names_in
from oddsmith.model.numbers import written
from oddsmith.reports.case.wording import answer_text, as_label, condition_text, in_a_sentence
from oddsmith.reports.common.outline import Line, Section
from oddsmith.reports.common.styles import LEVELS, MUTED
from oddsmith.text import counted, listed

_MOST_ITEMS = 12


def begun_totals(result: Result) -> list[str]:
    """The totals that bear on a goal, and that have been given or have an answered item."""
    kb = result.kb
    useful = kb.upstream(*kb.goals) if kb.totals else set()
    return [n for n in result.totals if n in useful and kb.upstream(n) & result.answers.keys()]


def total_text(result: Result, name: str) -> str:
    """`Wells score: 4.5`, or `Wells score: 3 to 7.5, taken as unknown`."""
    total = result.totals[name]
    ends = _range_text(total.low, total.high)
    caveat = ", taken as unknown" * total.taken_as_unknown
    return f"{as_label(result.kb.totals[name].ask)} {ends}{caveat}"


def total_section(result: Result, name: str, whole: bool = True) -> Section:
    return Section(total_text(result, name), list(_lines(result, name, whole)))


def _lines(result: Result, name: str, whole: bool) -> Iterator[Line]:
    total, given, parts = result.totals[name], result.answers.get(name), result.subscores(name)
    if given and given.kind == "number":
        yield Line("Given outright, so its items do not count.", style=MUTED)
        return
    if total.taken_as_unknown:
        reason = (
            "A rule or test that needs the total more exactly does not count until it has that."
        )
        yield Line(reason, style=LEVELS["warning"])
    elif total.low < total.high:
        yield Line("The rules treat all of that range alike, so it counts.", style=MUTED)
    # Those that scored come first, then those in doubt, so that a long list can be cut.
    scores = [(*result.points_of([part]), part) for part in parts]
    scores.sort(key=lambda score: 1 if score[0] < score[1] else 0 if score[0] else 2)
    shown = scores if whole or len(scores) <= _MOST_ITEMS + 1 else scores[:_MOST_ITEMS]
    yield from (_item(result, *score) for score in shown)
    if len(shown) < len(scores):
        yield Line(f"and {counted(len(scores) - len(shown), 'more item')}", style=MUTED)


def _item(result: Result, low: float, high: float, part: Subscore) -> Line:
    kb, ((item, points), *more) = result.kb, part.items
    score = signed(low)
    if low < high:
        score = f"{score} to {signed(high)}" if more else f"0 or {signed(points)}"
    first, *others = leaves(item)
    if more or isinstance(item, Name):
        text = kb.questions[first.name].ask
    elif others:
        text = f"Scores if {condition_text(kb, item)}"
    else:
        text = (
            f"{kb.questions[first.name].ask} (scores if {condition_text(kb, item, subject='it')})"
        )
    answered = [n for n in names_in(item) if n in result.answers and n not in result.set_aside]
    given = ", ".join(answer_text(kb.questions[n], result.answers[n]) for n in answered)
    return Line(as_label(text) if given else text, score, "" if given else MUTED, answer=given)


def signed(points: float) -> str:
    return "+" * (points > 0) + written(points)


def _range_text(low: float, high: float) -> str:
    return " to ".join(dict.fromkeys(map(written, (low, high))))


def _mismatch(result: Result, name: str) -> str:
    """Of a total that was given outright, if its items' answers cannot make it."""
    total, (low, high) = result.totals[name], result.points_of(result.subscores(name))
    if low <= total.low and total.high <= high:
        return ""
    subject = in_a_sentence(result.kb.totals[name].ask)
    made = _range_text(low, high)
    return f"{subject} was given as {written(total.low)}, but its items make it {made}."


def total_cautions(result: Result, goal: str) -> Iterator[str]:
    """What a goal's decision hides: a total at odds with its items, or one that was left out."""
    kb = result.kb
    for name in (name for name in begun_totals(result) if name in kb.upstream(goal)):
        if mismatch := _mismatch(result, name):
            yield mismatch
        elif (total := result.totals[name]).taken_as_unknown and _has_gap(result, name):
            decisions = result.decisions_across(name, goal)
            if set(decisions) - {result.decision(goal)}:
                titles = (in_a_sentence(kb.hypotheses[goal].title_of(d)) for d in decisions)
                yield (
                    f"{in_a_sentence(kb.totals[name].ask)} is left out, being anywhere from "
                    f"{_range_text(total.low, total.high)}. "
                    f"If it were known, the decision would be {listed(titles, 'or', most=6)}."
                )


def _has_gap(result: Result, name: str) -> bool:
    """Some item has had its answers, and is still not known."""
    return any(
        abs(result.certainty(item)) < 1 and result.answers.keys() >= {*names_in(item)}
        for item, _ in result.kb.totals[name].points
    )
