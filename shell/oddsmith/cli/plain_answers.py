"""A question as lines of text, and what a typed line means as its answer."""

import re
from collections.abc import Iterator, Sequence

from oddsmith.consultation.answers import not_known
from oddsmith.errors import SpellingError
from oddsmith.model.answers import (
    NO,
    UNKNOWN,
    YES,
    Answer,
    certainty_answer,
    choice_answer,
    read_answer,
)
from oddsmith.model.numbers import read_number
from oddsmith.model.questions import Question
from oddsmith.reports.case.wording import choice_keys, number_wanted, value_title
from oddsmith.reports.common.drawing import as_written
from oddsmith.reports.common.outline import Line
from oddsmith.text import fold, one_line

_MOST_OUTCOMES_LISTED = 20
_LETTERS = "abcdefghijklm"
"""The next, n, means no."""
_SIGNED = re.compile(r"[+\-−][0-9.]+")


def question_lines(question: Question, heading: str, notes: Sequence[Line]) -> Iterator[str]:
    yield one_line(f"{heading} {question.ask}")
    if question.help:
        yield from (f"  {line}".rstrip() for line in as_written(question.help).split("\n"))
    yield from (f"  {note.text}" for note in notes)
    yield from _value_lines(question)
    wanted = {
        "yes/no": "yes, no, a certainty with its sign from -5 to +5",
        "choice": "one of these",
        "number": number_wanted(question),
    }
    skip = "unknown" if not_known(question) == UNKNOWN else "/skip if you do not know"
    yield f"  Answer {wanted[question.kind]}, or {skip}."


def outcome_lines(question: Question) -> Iterator[str]:
    """The closing question of a consultation that is logged."""
    yield question.ask
    is_short = len(question.values) <= _MOST_OUTCOMES_LISTED
    yield from _value_lines(question) if is_short else ()
    wanted = (
        "yes or no" if question.kind == "yes/no" else "one of these" if is_short else "its name"
    )
    yield f"  Answer {wanted}, or press Enter if it is not known."


def _keys(question: Question) -> list[str]:
    """Letters stand in where numbers could be mistaken for values and some value has no key."""
    keys = choice_keys(question)
    letters = list(_LETTERS[: len(keys)])
    is_taken = any(value_meant(question, letter) is not None for letter in letters)
    return letters if "" in keys and len(letters) == len(keys) and not is_taken else keys


def _value_lines(question: Question) -> Iterator[str]:
    for key, value in zip(_keys(question), question.values, strict=True):
        title = value_title(question, value)
        yield f"  {title}" if key in ("", title) else f"  {one_line(key)}. {title}"


def read_outcome(question: Question, text: str) -> Answer:
    answer = read_typed(question, text, at_keyboard=False)
    if answer.kind not in ("choice", "unknown") and answer not in (YES, NO):
        raise SpellingError("an outcome is sure", "answer yes or no", "unknown-value")
    return answer


def value_meant(question: Question, text: str) -> int | None:
    """The index of the choice's value that `text` spells, or whose title it alone is."""
    if (index := question.labels.find(text)) is not None:
        return index
    titled = [
        value for value, title in question.titles.items() if fold(one_line(title)) == fold(text)
    ]
    return question.values.index(titled[0]) if len(titled) == 1 else None


def read_typed(question: Question, text: str, at_keyboard: bool) -> Answer:
    """Besides the usual spellings: a value's key or title, `u`, and a signed certainty."""
    if (index := value_meant(question, text)) is not None:
        return choice_answer(question, index)
    if text and text.lower() in (keys := _keys(question)):
        return choice_answer(question, keys.index(text.lower()))
    if fold(text) == "u":
        return not_known(question)
    if question.kind == "yes/no" and _SIGNED.fullmatch(text):
        return certainty_answer(read_number(text))
    # A program that pipes in 0 and 1 means no and yes. A person has just been offered -5 to +5.
    if question.kind == "yes/no" and at_keyboard and text in ("0", "1"):
        word, rating = ("no", "neither way") if text == "0" else ("yes", "only just for it")
        raise SpellingError(
            f"does {text} mean {word}, or a certainty of {text}, which is {rating}?",
            f"type {word} or +{text}",
            "ambiguous-answer",
        )
    try:
        return read_answer(question, text) or not_known(question)
    except SpellingError as error:
        help = f"{error.help}; help lists the commands" if text.isalpha() else error.help
        if error.code == "ambiguous-answer" and text in ("2", "3", "4", "5"):
            help = f"for a certainty, give its sign: +{text} or -{text}"
        raise SpellingError(error.message, help, error.code) from None
