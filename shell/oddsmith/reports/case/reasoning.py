"""The reasons for a belief in the questions' wording, as a tree that runs down to the answers."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from oddsmith.consultation.result import Result
from oddsmith.inference.reasons import Reason, odds_ratio, of_value
from oddsmith.model.answers import MAX_CERTAINTY
from oddsmith.model.conditions import Name, names_in
from oddsmith.reports.case.beliefs import belief_text
from oddsmith.reports.case.totals import total_text
from oddsmith.reports.case.wording import question_and_answer, subject_of, title_of
from oddsmith.reports.common.outline import Line
from oddsmith.reports.common.styles import AGAINST, FOR, MUTED
from oddsmith.text import counted, figure, percent

_MOST_STEPS = 15
_MOST_LEVELS = 8

Weighed = list[tuple[float, Reason]]
"""Reasons, each with what it multiplies the odds by."""


def weighed(result: Result, name: str, value: str | None = None) -> Weighed:
    """For the odds of yes or, in an exclusive hypothesis, of `value` or else of the decision."""
    hypothesis, value = result.kb.hypotheses[name], value or result.decision(name)
    return [(odds_ratio(hypothesis, [r], value), r) for r in result.all_reasons(name)]


def compared(result: Result, name: str, value: str, other: str) -> Weighed:
    """For the odds of one value against one other."""
    pairs = [(of_value(r.ratio, value), of_value(r.ratio, other), r) for r in result[name].reasons]
    return [(a / b if b else math.inf, reason) for a, b, reason in pairs if a != b]


def for_and_against(result: Result, found: Weighed, most: int | None) -> Iterator[Line]:
    """The strongest `most` on each side."""
    counting = [(ratio, reason) for ratio, reason in _telling(found) if not reason.outweighed]
    for label, style, side in (
        ("For", FOR, [pair for pair in counting if pair[0] > 1]),
        ("Against", AGAINST, [pair for pair in counting if pair[0] < 1]),
    ):
        for ratio, reason in side[:most]:
            yield Line(_facts(result, reason), label, style, ratio)


@dataclass
class ReasonTree:
    """The trees of one result. A hypothesis that has been unfolded once is not unfolded again."""

    result: Result
    whole: bool = True
    """Otherwise the weakest of many rules are summed up."""
    _unfolded: set[str] = field(default_factory=set)

    def lines(self, name: str, value: str | None = None, depth: int = 0) -> list[Line]:
        self._unfolded.add(name)
        found = weighed(self.result, name, value)
        shown = _telling(found)
        if not self.whole and len(shown) > _MOST_STEPS + 1:
            shown = shown[:_MOST_STEPS]
        lines = [line for ratio, reason in shown for line in self._step(reason, ratio, depth)]
        # Rules that are each too weak to show can still add up to something.
        told = {id(reason) for _, reason in shown}
        rest = [r for ratio, r in found if id(r) not in told and ratio != 1 and not r.outweighed]
        hypothesis = self.result.kb.hypotheses[name]
        together = odds_ratio(hypothesis, rest, value or self.result.decision(name))
        if _shows(together) or len(shown) < len(_telling(found)):
            text = f"{counted(len(rest), 'weaker rule')} together"
            lines.append(
                Line(text + "; --json lists them" * (not self.whole), ratio=together, depth=depth)
            )
        return lines

    def _step(self, reason: Reason, ratio: float, depth: int) -> Iterator[Line]:
        kb, rule, facts = self.result.kb, reason.entry, _facts(self.result, reason)
        if reason.outweighed:
            yield Line(f"{facts} (×{figure(ratio)})", style=MUTED, depth=depth)
        else:
            yield Line(facts, ratio=ratio, depth=depth)
        yield from (Line(note, style=MUTED, depth=depth + 1) for note in _notes(reason))
        inferred = [n for n in names_in(rule.condition if rule else None) if n in kb.hypotheses]
        for name in inferred:
            hypothesis = kb.hypotheses[name]
            if name in self._unfolded:
                yield Line(f"{title_of(hypothesis)}: explained above", "", MUTED, depth=depth + 1)
            elif depth + 1 >= _MOST_LEVELS:
                note = (
                    f"{name} has its own tree" if self.whole else f"--goal {name} explains {name}"
                )
                yield Line(note, style=MUTED, depth=depth + 1)
            else:
                # Where it is not plain whose odds these steps moved, each says so.
                unclear = hypothesis.exclusive or len(inferred) > 1
                whose = f"for {subject_of(self.result, name)}: " * unclear
                for line in self.lines(name, depth=depth + 1):
                    is_step = line.depth == depth + 1
                    yield replace(line, text=whose + line.text) if is_step else line


def _shows(ratio: float) -> bool:
    return figure(ratio) != "1"


def _telling(found: Iterable[tuple[float, Reason]]) -> Weighed:
    """The strongest first, without those whose ratio would be printed as 1."""

    def rank(pair: tuple[float, Reason]) -> tuple[bool, float]:
        ratio, reason = pair
        return reason.outweighed, -abs(math.log(ratio)) if ratio else -math.inf

    return sorted((pair for pair in found if _shows(pair[0])), key=rank)


def _notes(reason: Reason) -> Iterator[str]:
    if (rule := reason.entry) is None:
        return
    if reason.outweighed:
        yield f"not counted: its group, {rule.group}, has a stronger rule"
        return
    if not isinstance(rule.condition, Name):
        truth = "true" if reason.certainty > 0 else "false"
        yield f"rule: {reason.condition} is {truth}{_certainty(reason)}"
    yield from (
        f"{key}: {text}" for key, text in (("why", rule.why), ("source", rule.source)) if text
    )


def _certainty(reason: Reason) -> str:
    sure = abs(reason.certainty) >= 1
    return "" if sure else f" (certainty {figure(MAX_CERTAINTY * reason.certainty, 2)})"


def _facts(result: Result, reason: Reason) -> str:
    """What is known of each name in the reason's condition."""
    if reason.entry is None:
        return f"{question_and_answer(result, reason.condition)}, in place of its rules"
    condition = reason.entry.condition
    facts = "; ".join(filter(None, (_fact(result, name) for name in names_in(condition))))
    states_it = isinstance(condition, Name) and "certainty" not in facts
    return facts + _certainty(reason) * states_it


def _fact(result: Result, name: str) -> str | None:
    if hypothesis := result.kb.hypotheses.get(name):
        value = result.decision(name) if hypothesis.exclusive else None
        leader = f"{subject_of(result, name)} at " if value else ""
        prior = percent(hypothesis.prior_of(value))
        return f"{title_of(hypothesis)}: {leader}{belief_text(result, name)}, from {prior}"
    if name in result.kb.totals:
        return total_text(result, name) if name in result.totals else None
    if name in result.answers and name not in result.set_aside:
        return question_and_answer(result, name)
    return None
