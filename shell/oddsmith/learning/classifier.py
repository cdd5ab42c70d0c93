"""`learn` as a scikit-learn classifier."""

import warnings
from dataclasses import dataclass
from numbers import Integral
from typing import Any, Self

import numpy as np
import polars as pl
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import (
    check_array,
    check_consistent_length,
    check_is_fitted,
    column_or_1d,
    validate_data,
)

from oddsmith.cases.columns.headings import heading_key
from oddsmith.cases.columns.kernel_input import read_chunk
from oddsmith.cases.columns.matching import match_questions
from oddsmith.cases.columns.naming import free_name
from oddsmith.cases.columns.outcomes import yes_or_no
from oddsmith.cases.options import ColumnWords, DecimalMark, ReadingOptions, words_of
from oddsmith.cases.readers.frames import pandas_table, records_frame
from oddsmith.cases.row_errors import RowErrorTally
from oddsmith.diagnostics import warn
from oddsmith.errors import OddsmithError
from oddsmith.files import PathLike
from oddsmith.inference.kernel import Beliefs
from oddsmith.inference.network import network_of
from oddsmith.learning.learn import LearningTask
from oddsmith.learning.loading.sample import read_sample
from oddsmith.learning.options import Headings
from oddsmith.learning.rule_building import for_python
from oddsmith.model.answers import NO, YES, Spellings
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.numeric.arrays import Floats, Indices
from oddsmith.text import counted, listed, quoted

_COLUMNS = ("increasing", "decreasing", "drop", "choice", "number")
_READING = ("yes", "no", "missing", "special", "list", "decimal", "certainty")


class UnfitError(OddsmithError, ValueError):
    """scikit-learn expects a ValueError for bad data or parameters."""


@dataclass(kw_only=True, repr=False, eq=False)
class Classifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Learns as `learn` does, with its keywords, and keeps the result in `knowledge_base_`.

    `X` is a pandas or polars frame or an array, and may hold text and blanks. An array's columns
    are called `x0`, `x1` and so on, and a keyword may give any column by its place.
    """

    positive: object = None
    method: str | None = None
    rules: int | None = None
    increasing: Headings = ()
    decreasing: Headings = ()
    form: str = "ls"
    intervals: bool = False
    smoothing: float | None = None
    base: KnowledgeBase | PathLike | None = None
    trust: float | None = None
    seed: int = 0
    drop: Headings = ()
    choice: Headings = ()
    number: Headings = ()
    weight_column: str | None = None
    yes: ColumnWords = ()
    no: ColumnWords = ()
    missing: ColumnWords = ()
    special: ColumnWords = ()
    list: Headings = ()
    decimal: DecimalMark | None = None
    certainty: bool = False

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """A row of `sample_weight` 2 stands for two cases."""
        cases, name = self._cases(X, reset=True), getattr(y, "name", None) or "outcome"
        y = check_array(column_or_1d(y, warn=True), dtype=None, ensure_2d=False, input_name="y")
        check_consistent_length(cases, y, sample_weight)
        check_classification_targets(y)
        self.classes_, firsts = np.unique(y, return_index=True)
        if len(firsts) > 2 and self._needs_two_classes:
            raise UnfitError(
                "Only binary classification is supported.",
                "points, positive, increasing and decreasing each need y to have two classes",
            )
        keywords = self.get_params(deep=False)
        keywords |= {key: _headings(keywords[key], cases) for key in _COLUMNS}
        taken = {*cases.columns, *map(heading_key, cases.columns)}
        target = free_name(str(name), taken)
        cases = cases.with_columns(pl.Series(target, y.tolist()))
        if sample_weight is not None:
            if self.weight_column:
                raise UnfitError("give sample_weight or weight_column, and not both")
            keywords["weight_column"] = heading = free_name("sample_weight", {*taken, target})
            cases = cases.with_columns(pl.Series(heading, _case_weights(sample_weight)))
        # As elsewhere in scikit-learn, a direction is that of the second class's probability.
        is_directed = keywords["increasing"] or keywords["decreasing"]
        meanings = [yes_or_no(str(label), Spellings()) for label in self.classes_.tolist()]
        if is_directed and self.positive is None and meanings != [NO, YES]:
            keywords["positive"] = self.classes_.tolist()[-1]
        try:
            task = LearningTask.of(cases=cases, target=target, **keywords)
            learned = task.learned()
        except OddsmithError as error:
            raise UnfitError(error.message, error.help) from None
        self._goal, self._places = self._outcome(task, learned.kb, firsts)
        self.knowledge_base_ = learned.kb
        warn(for_python(learned.notices))
        return self

    def predict_proba(self, X: Any) -> Floats:
        """A cell that cannot be read, such as a value never seen, is unknown, with a warning."""
        check_is_fitted(self, "knowledge_base_")
        kb, reading = self.knowledge_base_, {key: getattr(self, key) for key in _READING}
        sample = read_sample(self._cases(X, reset=False), None, (), reading)
        network, table, chunk = network_of(kb), sample.table, sample.chunk
        readings = read_chunk(network, table, match_questions(kb, table), chunk)
        (faults := RowErrorTally()).add(readings.faults, chunk.rows)
        if faults:
            warnings.warn(f"some cells are taken as unknown:\n{faults.text()}", stacklevel=2)
        beliefs = Beliefs(network, readings.columns, len(chunk))
        if rows := int(beliefs.contradicted.sum()):
            message = f"weights of 0 or inf contradict each other in {counted(rows, 'row')}"
            warnings.warn(f"{message}, left at the prior", stacklevel=2)
        # The last row is for a class that had no weight, which the knowledge base does not list.
        chances = np.vstack([beliefs.distribution(self._goal), np.zeros(len(chunk))])
        return np.asarray(chances[self._places] / chances[self._places].sum(axis=0)).T

    def predict(self, X: Any) -> Any:
        """The likeliest class of each row."""
        likeliest = self.predict_proba(X).argmax(axis=1)
        return self.classes_[likeliest]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = True
        tags.classifier_tags.multi_class = not self._needs_two_classes
        return tags

    @property
    def _needs_two_classes(self) -> bool:
        directed = words_of(self.increasing) + words_of(self.decreasing)
        return self.method == "points" or self.positive is not None or bool(directed)

    def _cases(self, X: Any, reset: bool) -> pl.DataFrame:
        if not hasattr(X, "columns"):
            # A list of rows is kept as objects, or one word would make text of all its numbers.
            X = np.array(X, dtype=object) if isinstance(X, list | tuple) else X
            X = check_array(X, dtype=None, ensure_all_finite=False, estimator=self)
        validate_data(self, X, reset=reset, skip_check_array=True)
        if isinstance(X, pl.DataFrame):
            cases = X
        elif hasattr(X, "iloc"):
            options = ReadingOptions(decimal=self.decimal)
            cases = pandas_table(X.reset_index(drop=True), options).whole().cells
        elif X.dtype == object:
            cases = records_frame((dict(enumerate(row)) for row in X), self.decimal)
        else:
            cases = pl.DataFrame(X, orient="row")
        names = getattr(self, "feature_names_in_", [f"x{n}" for n in range(cases.width)])
        return cases.rename(dict(zip(cases.columns, names, strict=True)))

    def _outcome(
        self, task: LearningTask, kb: KnowledgeBase, firsts: Indices
    ) -> tuple[str, Indices]:
        """The goal, and the place of each class among its values, by a row that has that class."""
        if task.base is None:
            outcome = task.sample.outcome
            assert outcome
            goal, labels, codes = outcome.name, outcome.labels, outcome.codes[firsts]
        else:
            goal = task.observed.target
            labels, codes = kb.hypotheses[goal].values, task.observed.truths[goal][firsts]
        if len(set(codes) - {-1}) < len(codes):
            classes = listed(quoted(str(label)) for label in self.classes_)
            raise UnfitError(
                f"the classes {classes} are not each read as an outcome of their own",
                "rename any that reads as a blank or as another",
            )
        places = {value: place for place, value in enumerate(kb.hypotheses[goal].values)}
        return goal, np.array([places.get(labels[code], -1) for code in codes])


def _headings(given: Any, cases: pl.DataFrame) -> tuple[str, ...]:
    """With each column that is given by its place named."""
    columns = [given] if isinstance(given, str | Integral) else () if given is None else given
    names: dict[object, object] = dict(enumerate(cases.columns))
    return words_of(names.get(column, column) for column in columns)


def _case_weights(given: Any) -> Floats:
    weights = check_array(given, ensure_2d=False, dtype=np.float64, input_name="sample_weight")
    if weights.ndim > 1 or not weights.any():
        raise UnfitError("sample_weight needs one weight for each row, and not all of them zero")
    return np.asarray(weights)
