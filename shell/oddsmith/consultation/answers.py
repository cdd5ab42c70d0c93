"""The answers of one consultation, and those that say that something is not known."""

from collections.abc import Mapping
from dataclasses import replace

from oddsmith.model.answers import UNKNOWN, Answer
from oddsmith.model.questions import Question

Answers = Mapping[str, Answer]


def not_known(question: Question) -> Answer:
    """Unknown, in a spelling that is not one of the question's own values."""
    spellings = (word for word in ("unknown", "?", "") if question.labels.find(word) is None)
    return replace(UNKNOWN, text=next(spellings))


def is_skipped(answer: Answer) -> bool:
    """Whether it is the unknown of a choice that declares `unknown` as a value."""
    return answer.kind == "unknown" and answer != UNKNOWN


def without(answers: Answers, name: str) -> dict[str, Answer]:
    return {other: answer for other, answer in answers.items() if other != name}
