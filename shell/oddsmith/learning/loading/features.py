"""A table's columns as features, with notices of what was decided about each."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from oddsmith.batch.result_columns import is_result_heading
from oddsmith.cases.columns.headings import heading_key
from oddsmith.cases.columns.labels import read_labels
from oddsmith.cases.columns.matching import match_questions
from oddsmith.cases.columns.naming import aliases_for, free_name, name_for, wording_for
from oddsmith.cases.options import Cases
from oddsmith.diagnostics import Diagnostic
from oddsmith.errors import OddsmithError
from oddsmith.learning.data.dataset import UNKNOWN, Dataset, Feature
from oddsmith.learning.data.special_values import with_special_values
from oddsmith.learning.data_quality.lists import undeclared_lists
from oddsmith.learning.data_quality.stray_codes import stray_codes
from oddsmith.learning.indicators import with_contexts
from oddsmith.learning.loading.case_column import Unusable
from oddsmith.learning.loading.column_types import (
    MOST_CODES,
    as_choice,
    as_number_column,
    feature_of,
)
from oddsmith.learning.loading.sample import Sample, read_labelled
from oddsmith.learning.loading.targets import with_known_classes
from oddsmith.learning.options import DIRECTIONS, flag
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.model.numbers import as_number
from oddsmith.model.questions import Question
from oddsmith.text import counted, figure, listed, quoted

FEWEST_CASES = 4

_LOGGED = re.compile("log_(?:id|time|title|fingerprint|settings|stopped|decision_.+)")
_MOST_NAMED = 40
_MOST_ROWS_SEEN = 500


def read_dataset(
    cases: Cases, target: str | None = None, positive: object = None, **columns: Any
) -> tuple[Dataset, tuple[Diagnostic, ...]]:
    return dataset_of(read_labelled(cases, target, positive, columns))


def dataset_of(sample: Sample) -> tuple[Dataset, tuple[Diagnostic, ...]]:
    """Rows that add to no count still declare their values, so that the file evaluates."""
    usable = sample.weights > 0
    notices = [*sample.notices, *sample.weight_doubts]
    if sample.outcome and (blank := sample.outcome.codes == UNKNOWN).any():
        usable &= ~blank
        rows = counted(int(blank.sum()), "row")
        notices.append(Diagnostic(f"left out {rows} with no outcome", unused=True))
    if (cases := sample.weights[usable].sum()) < FEWEST_CASES:
        for doubt in sample.weight_doubts:
            raise OddsmithError(f"too few cases to learn from: {doubt.message}", doubt.help)
        raise OddsmithError(
            f"{sample.table.name} has too few cases to learn from: {figure(cases)}",
            f"the least is {FEWEST_CASES}, and weights worth trusting take dozens",
        )
    features, notes = _features(sample)
    if not features:
        reasons = "".join(f"\n{notice.text}" for notice in notes)
        raise OddsmithError(f"{sample.table.name} has no column to learn from{reasons}")
    dataset = Dataset(features, sample.weights, sample.outcome)
    dataset = dataset if usable.all() else dataset.take(usable)
    dataset = replace(dataset, target=dataset.target and with_known_classes(dataset.target))
    dataset, found = with_special_values(dataset)
    found += stray_codes(dataset)
    return dataset, (*notices, *_kinds(features), *_codes(features, sample), *notes, *found)


def _features(sample: Sample) -> tuple[tuple[Feature, ...], list[Diagnostic]]:
    features: dict[str, Feature] = {}
    notices: list[Diagnostic] = []
    for column, question in _questions(sample).items():
        try:
            features[column], doubt = _feature(sample, column, question)
            notices += [doubt] if doubt else []
        except Unusable as unusable:
            if unusable.fault and column in sample.roles:
                raise OddsmithError(unusable.reason, unusable.help) from None
            notices.append(_left_out(column, unusable))
    for column in _unmatchable(sample, features):
        del features[column]
        clash = Unusable("another heading is too like it", "rename one of them", fault=True)
        notices.append(_left_out(column, clash))
    table = sample.table
    for column in table.special_numbers.keys() & features.keys():
        if features[column].points is not None:
            features[column] = _with_codes(features[column], table.special_numbers[column])
    notices += _undeclared_lists(sample, features)
    return tuple(with_contexts(features, table.indicators).values()), notices


def _undeclared_lists(sample: Sample, features: Mapping[str, Feature]) -> Iterable[Diagnostic]:
    table, top = sample.table, sample.chunk.cells[:_MOST_ROWS_SEEN]
    kinds = {column: feature.question.kind for column, feature in features.items()}
    cells = {
        column: read_labels(table, top[column]).to_list()
        for column in table.headings
        if column not in sample.roles and kinds.get(column) != "yes/no"
    }
    numbers = [column for column, kind in kinds.items() if kind == "number"]
    return undeclared_lists(cells, numbers, table.typed)


def _with_codes(feature: Feature, codes: Iterable[float]) -> Feature:
    """A code at either end also ends the range, or a measurement beyond it would get its weight."""
    assert feature.points is not None
    special = feature.points[np.isin(feature.points, [*codes])].tolist()
    low, high = feature.points[[0, -1]].tolist()
    ends = (low if low in special else -np.inf, high if high in special else np.inf)
    question = replace(feature.question, range=ends if np.isfinite(ends).any() else None)
    return replace(feature, question=question, special=tuple(special))


def _feature(sample: Sample, column: str, question: Question) -> tuple[Feature, Diagnostic | None]:
    table, role = sample.table, sample.roles.get(column)
    typed = table.typed_headings[table.headings.index(column)]
    if not typed.strip():
        raise Unusable("it has no heading")
    if is_result_heading(heading_key(typed), [sample.goal]):
        raise Unusable("`evaluate` writes its results under that heading", "rename it to keep it")
    if role is None and _LOGGED.fullmatch(typed) and "log_id" in table.headings:
        raise Unusable("a log of consultations keeps its own record there")
    if role is None:
        return feature_of(sample.column(column), question)
    as_told = as_choice if role == "choice" else as_number_column
    feature = as_told(sample.column(column), question)
    return replace(feature, direction=DIRECTIONS.get(role, 0)), None


def _left_out(column: str, unusable: Unusable) -> Diagnostic:
    reason = unusable.reason.removeprefix(f"{column.strip()}, ")
    message = f"left out {quoted(column)}: {reason}"
    return Diagnostic(message, unusable.help, "warning" if unusable.fault else "note", unused=True)


def _questions(sample: Sample) -> dict[str, Question]:
    """Named so that each matches its own column, and no other, when the file is evaluated."""
    table, questions = sample.table, {}
    keys = Counter(map(heading_key, table.typed_headings))
    taken = {sample.goal}
    reserved = set(sample.reserved)
    for column, typed in table.typed.items():
        if column in reserved:
            continue
        name, shared = name_for(typed), keys[heading_key(typed)] > 1
        is_own = name == (typed.strip() if shared else heading_key(typed))
        if name in taken or not is_own:
            name = free_name(name, taken | keys.keys())
        taken.add(name)
        aliases = aliases_for(name, typed, shared)
        questions[column] = Question(name, wording_for(typed), aliases=aliases)
    return questions


def _unmatchable(sample: Sample, features: Mapping[str, Feature]) -> list[str]:
    """The columns that `evaluate` could not tell from others with much the same heading."""
    table, outcome = sample.table, sample.outcome
    keys = {column: heading_key(typed) for column, typed in table.typed.items()}
    goals = {outcome.name: outcome.hypothesis([0.5] * len(outcome.labels))} if outcome else {}
    unmatchable: list[str] = []
    for key in (key for key, count in Counter(keys.values()).items() if count > 1):
        alike = {column: f.question for column, f in features.items() if keys[column] == key}
        try:
            match_questions(KnowledgeBase({q.name: q for q in alike.values()}, goals, ()), table)
        except OddsmithError:
            unmatchable += alike
    return unmatchable


def _codes(features: Iterable[Feature], sample: Sample) -> list[Diagnostic]:
    """A note on the columns of a few whole numbers, which may as well be counts as codes."""
    told = {heading_key(column) for column in sample.roles}
    coded = [
        feature
        for feature in features
        if 0 < len(feature.question.values) <= MOST_CODES
        and all(as_number(value) is not None for value in feature.question.values)
        and heading_key(feature.heading) not in told
    ]
    if not coded:
        return []
    names, first = listed((feature.name for feature in coded), most=6), coded[0]
    return [
        Diagnostic(
            f"the few whole numbers in {names} are taken as a choice, so any other will be refused",
            f"for a count or a measurement, give {flag('number', first.heading)}"
            + " and so on" * (len(coded) > 1),
        )
    ]


def _kinds(features: Iterable[Feature]) -> list[Diagnostic]:
    names: dict[str, list[str]] = {"yes/no": [], "choice": [], "number": []}
    for feature in features:
        names[feature.question.kind].append(feature.name)
    return [
        Diagnostic(f"{counted(len(found), f'{kind} column')}: {listed(found, most=_MOST_NAMED)}")
        for kind, found in names.items()
        if found
    ]
