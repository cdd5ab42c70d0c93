"""Questions, answers and conditions in the words that both interfaces use."""

import math
import re
from collections.abc import Callable

from oddsmith.consultation.answers import is_skipped
from oddsmith.consultation.result import Result
from oddsmith.inference.reasons import of_value
from oddsmith.model.answers import Answer
from oddsmith.model.conditions import (
    And,
    BeliefTest,
    Condition,
    DecisionTest,
    Name,
    Not,
    OneOf,
    Or,
    Within,
)
from oddsmith.model.hypotheses import Hypothesis
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.model.numbers import as_number, written, written_percent
from oddsmith.model.questions import Question
from oddsmith.text import counted, listed, one_line

_LEADING_NUMBER = re.compile(r"[+-]?\.?[0-9]+")


def title_of(hypothesis: Hypothesis) -> str:
    return one_line(hypothesis.title or hypothesis.name)


def value_title(owner: Question | Hypothesis, value: str) -> str:
    """What people see in place of a value or a decision."""
    return one_line(owner.title_of(value))


def decision_title(result: Result, name: str) -> str:
    return value_title(result.kb.hypotheses[name], result.decision(name))


def subject_of(result: Result, name: str, value: str | None = None) -> str:
    """What a belief is in, fit to stand inside a sentence: the hypothesis, or one of its values."""
    hypothesis = result.kb.hypotheses[name]
    value = value or result.decision(name)
    return in_a_sentence(
        hypothesis.title_of(value) if hypothesis.exclusive else title_of(hypothesis)
    )


def in_a_sentence(title: str) -> str:
    """In quotation marks if it has several words, so that it is plain where it ends."""
    title = one_line(title)
    return f"“{title}”" if " " in title else title


def calls_for_action(result: Result, name: str) -> bool:
    goal = result.kb.goals[name]
    return goal.exclusive or result.decision(name) != goal.decisions[0]


def ranked_goals(result: Result) -> list[str]:
    """Goals that call for action come first, and then the likeliest.

    A fault with no cause left has no belief to show, and is left out.
    """

    def rank(name: str) -> tuple[bool, float]:
        belief = of_value(result[name].probability, result.decision(name))
        return not calls_for_action(result, name), -belief

    return sorted(
        (name for name in result.kb.goals if not result.has_no_cause_left(name)), key=rank
    )


def progress_text(result: Result, noun: str = "") -> str:
    """`3 of 15 questions`. A total is no question, unless it has been given outright."""
    kb, answers = result.kb, result.answers
    count = len(kb.questions) - len(kb.totals.keys() - answers.keys())
    return f"{len(answers):,} of " + (f"{count:,} {noun}" if noun else counted(count, "question"))


def choice_keys(question: Question) -> list[str]:
    """What to type for each value: its place in the list.

    Places are not used where a value or title, such as `2 doors`, could be mistaken for one.
    Values that begin with a number are then typed as they are, and the others have no key.
    """
    count = len(question.values)
    starts = {
        text: _LEADING_NUMBER.match(text) for text in (*question.values, *question.titles.values())
    }
    if any(
        as_number(text) is not None or (start and 0 <= float(start[0]) <= count)
        for text, start in starts.items()
    ):
        return [value if starts[value] else "" for value in question.values]
    return [str(place) for place in range(1, count + 1)]


def number_wanted(question: Question) -> str:
    """`a number from 0 to 16 V`."""
    if not (ends := question.range or question.span):
        return one_line(f"a number in {question.unit}") if question.unit else "a number"
    low, high = map(written, ends)
    return with_unit(f"a number from {low} to {high}", question)


def answer_text(question: Question, answer: Answer) -> str:
    if answer.kind == "number":
        return with_unit(answer.text, question)
    if answer.kind == "choice":
        return value_title(question, answer.text)
    return "skipped" if is_skipped(answer) else one_line(answer.text)


def question_and_answer(result: Result, name: str) -> str:
    """`Is there a fever? yes`, or `Pulse: 90`."""
    question = result.kb.questions[name]
    return f"{as_label(question.ask)} {answer_text(question, result.answers[name])}"


def as_label(wording: str) -> str:
    wording = one_line(wording)
    return wording if wording.endswith(("?", "？", ":", ".")) else f"{wording}:"


def given_answer(result: Result, name: str) -> str:
    """A given answer, and whether it is set aside."""
    text = answer_text(result.kb.questions[name], result.answers[name])
    if name in result.set_aside:
        return f"{text} (set aside: it counts only when {_context_text(result.kb, name)})"
    return text


def set_aside_text(result: Result, name: str) -> str:
    total = in_a_sentence(result.kb.questions[name].ask)
    answer = question_and_answer(result, name) if name in result.answers else total
    return f"Set aside: {answer}, which counts only when {_context_text(result.kb, name)}."


def _context_text(kb: KnowledgeBase, name: str) -> str:
    context = kb.questions[name].when
    assert context
    return condition_text(kb, context)


def change_text(before: Result, after: Result) -> str:
    """What one step did to the answers."""
    given = [name for name, answer in after.answers.items() if before.answers.get(name) != answer]
    withdrawn = [name for name in before.answers if name not in after.answers]
    aside = [name for name in after.set_aside if name not in before.set_aside]
    sentences = []
    for verb, result, names in (("Noted", after, given), ("Took back", before, withdrawn)):
        if len(names) > 1:
            sentences.append(f"{verb} {counted(len(names), 'answer')}.")
        elif names:
            sentences.append(f"{verb}: {question_and_answer(result, names[0])}.")
    sentences += [set_aside_text(after, name) for name in aside[:1]]
    if aside[1:]:
        sentences.append(f"Likewise {counted(len(aside) - 1, 'more answer')}.")
    return " ".join(sentences) or "Nothing changed."


def with_unit(text: str, question: Question) -> str:
    return one_line(f"{text} {question.unit or ''}")


def condition_text(
    kb: KnowledgeBase, condition: Condition, holds: bool = True, subject: str = ""
) -> str:
    """`the belief in Flu is at least 2% and “Is there a cough?” is yes`.

    `subject` stands for the question, in a condition that is a single test.
    """
    if isinstance(condition, Not):
        return condition_text(kb, condition.part, not holds, subject)
    if isinstance(condition, And | Or):
        joint = " and " if isinstance(condition, And) == holds else " or "
        return joint.join(_bracketed(kb, part, holds) for part in condition.parts)
    hypothesis = kb.hypotheses.get(condition.name)
    owner = hypothesis or kb.evidence[condition.name]
    wording = title_of(hypothesis) if hypothesis else kb.evidence[owner.name].ask
    subject = subject or in_a_sentence(wording)
    verb, likelier = ("is", "more") if holds else ("is not", "less")

    def any_of(values: tuple[str, ...]) -> str:
        return listed((in_a_sentence(owner.title_of(value)) for value in values), "or")

    match condition:
        case Name() if hypothesis:
            return f"{subject} is {likelier} likely than at first"
        case Name():
            return f"{subject} is {'yes' if holds else 'no'}"
        case OneOf() if hypothesis:
            return f"{any_of(condition.values)} is {likelier} likely than at first"
        case OneOf():
            return f"{subject} {verb} {any_of(condition.values)}"
        case Within():
            return with_unit(
                f"{subject} {verb} {_range(condition, written)}", kb.evidence[owner.name]
            )
        case DecisionTest():
            return f"the decision on {subject} {verb} {any_of(condition.decisions)}"
        case BeliefTest():
            believed = any_of(condition.values) if condition.exclusive else subject
            is_against = not condition.exclusive and condition.values == ("no",)
            edges = _range(condition.within, written_percent)
            return f"the belief {'against' if is_against else 'in'} {believed} {verb} {edges}"


def _bracketed(kb: KnowledgeBase, part: Condition, holds: bool) -> str:
    inner = part
    while isinstance(inner, Not):
        inner = inner.part
    text = condition_text(kb, part, holds)
    return f"({text})" if isinstance(inner, And | Or) else text


def _range(test: Within, number: Callable[[float], str]) -> str:
    if test.low == test.high:
        return number(test.low)
    ends = [
        (test.low, "at least" if test.low_included else "above"),
        (test.high, "at most" if test.high_included else "below"),
    ]
    return " and ".join(f"{words} {number(end)}" for end, words in ends if math.isfinite(end))
