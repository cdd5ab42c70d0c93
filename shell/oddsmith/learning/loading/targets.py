"""The column of outcomes, as the hypothesis to learn."""

from dataclasses import replace

import numpy as np

from oddsmith.cases.columns.naming import aliases_for, name_for
from oddsmith.errors import OddsmithError, SpellingError
from oddsmith.learning.data.dataset import UNKNOWN, Feature, Target
from oddsmith.learning.loading.case_column import CaseColumn, Unusable
from oddsmith.learning.loading.column_types import as_choice, as_yes_no
from oddsmith.model.answers import NO, YES, read_answer
from oddsmith.model.labels import YES_NO
from oddsmith.model.questions import Question
from oddsmith.text import counted, quoted, suggestion

MOST_CLASSES = 200


def outcome_of(column: CaseColumn, positive: object = None) -> Target:
    """Its codes are UNKNOWN in the rows that have no outcome."""
    heading = column.cells.name.strip()
    name = name_for(heading, "outcome")
    feature = _classes(column, Question(name, heading))
    if positive is None:
        exclusive = feature.question.kind == "choice"
        return Target(name, feature.labels, feature.codes, exclusive, aliases_for(name, heading))
    level = _level_of(positive, feature, column)
    codes = np.where(feature.codes == UNKNOWN, UNKNOWN, feature.codes != level).astype(np.int8)
    label = feature.labels[level] if feature.question.kind == "choice" else str(positive)
    name = name_for(label, name)
    return Target(name, YES_NO, codes, False, aliases_for(name, heading))


def with_known_classes(outcome: Target) -> Target:
    """Without the classes that no case has. Every code must be known."""
    occurs = np.bincount(outcome.codes, minlength=len(outcome.labels)) > 0
    labels = tuple(label for label, kept in zip(outcome.labels, occurs, strict=True) if kept)
    if len(labels) < 2:
        raise _one_class(outcome.name, labels[0])
    if occurs.all():
        return outcome
    return replace(outcome, labels=labels, codes=(np.cumsum(occurs) - 1)[outcome.codes])


def _classes(column: CaseColumn, question: Question) -> Feature:
    heading, seen = quoted(question.ask), column.sample()
    if len(seen.values) > MOST_CLASSES or len(seen.values) > max(10, seen.filled / 2):
        raise OddsmithError(
            f"the target {heading} has {'at least ' * (seen is not column)}"
            f"{counted(len(seen.values), 'different value')}, too many to be classes",
            f"the limit is {MOST_CLASSES}, or one for every two cases; for a measurement, "
            "add a column that says which band it is in",
        )
    try:
        yes_no = as_yes_no(column, question)
        if yes_no and yes_no[1]:
            raise OddsmithError(
                f"the target {heading} has unsure answers among its yes and no",
                "make each of them yes, no or blank",
            )
        return yes_no[0] if yes_no else as_choice(column, question)
    except Unusable as unusable:
        if unusable.fault:
            raise OddsmithError(unusable.reason, unusable.help) from None
        if column.values:
            raise _one_class(heading, column.values[0], unusable.help) from None
        raise OddsmithError(f"the target {heading} is empty", "no case has an outcome") from None


def _one_class(target: str, label: str, help: str | None = None) -> OddsmithError:
    return OddsmithError(
        f"the target {target} has only one class, {quoted(label)}",
        help or "learning needs cases of two classes or more",
    )


def _level_of(positive: object, feature: Feature, column: CaseColumn) -> int:
    try:
        answer = read_answer(feature.question, positive, column.table.options.spellings)
    except SpellingError:
        answer = None
    if answer and answer.kind == "choice":
        return int(answer.number)
    if answer in (YES, NO):
        return int(answer == NO)
    raise OddsmithError(
        f"{quoted(str(positive))} is not a label of {quoted(feature.question.ask)}",
        suggestion(str(positive), column.values, "labels"),
    )
