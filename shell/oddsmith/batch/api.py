"""The ways to start a batch: `evaluate` and `score` for Python, and `open_run` beneath them."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Unpack

import polars as pl

from oddsmith.batch.dask import evaluate_partitions
from oddsmith.batch.settings import BatchSettings
from oddsmith.batch.summary import Summary
from oddsmith.batch.table_run import Run
from oddsmith.cases.columns.matching import question_headings
from oddsmith.cases.columns.outcomes import Truth, truths_by_goal
from oddsmith.cases.maps.unit_area import with_stated_unit_area
from oddsmith.cases.options import (
    Cases,
    ReadingKeywords,
    ReadingOptions,
    Words,
    is_map,
    refuse_weights_of_map,
    words_of,
)
from oddsmith.cases.sources import is_dask, open_cases, open_map
from oddsmith.diagnostics import warn
from oddsmith.files import PathLike, refuse_overwriting
from oddsmith.formats.loading import loaded
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.model.overrides import Goals, Priors, Thresholds, adjusted
from oddsmith.planning.policy import Order, Setting


def evaluate(
    kb: KnowledgeBase | PathLike,
    cases: Cases,
    *,
    prior: Priors | None = None,
    threshold: Thresholds | None = None,
    goal: Goals | None = None,
    explain: bool = False,
    interview: bool = False,
    order: Order = "best",
    mistake: Setting = None,
    budget: Setting = None,
    stop_at: Setting = None,
    prove: bool = False,
    top: int | None = None,
    intervals: bool = False,
    output: PathLike | None = None,
    **reading: Unpack[ReadingKeywords],
) -> Any:
    """A polars frame of `cases`, with each goal's probability and decision, and `case_error`.

    `cases` is a path, a polars or pandas frame, or a list of dicts. A Dask dataframe gives a lazy
    Dask dataframe. The keywords are the flags of `oddsmith evaluate`, and its notices are warnings.
    With `output`, the results go to that file instead, which for a map may be a GeoTIFF.
    """
    kb = adjusted(loaded(kb), prior, threshold, goal)
    settings = BatchSettings(
        explain, interview, order, stop_at, top, mistake, budget, prove, intervals
    )
    options = ReadingOptions.of(**reading)
    if is_dask(cases) and output is None:
        lazy, notices = evaluate_partitions(kb, cases, settings, options)
        warn(notices)
        return lazy
    if isinstance(cases, str | os.PathLike) and not is_map(cases):
        refuse_overwriting(output, [cases])
    results = None
    with open_run(kb, cases, options, settings) as run:
        if output is None:
            results = pl.concat([part.cells for part in run.outputs()])
        else:
            run.write(os.fspath(output))
    warn([*run.evaluator.notices, *run.notices, *run.faults.summary()])
    return results


def score(
    kb: KnowledgeBase | PathLike,
    cases: Cases,
    truth: Truth,
    *,
    positive: Words | None = None,
    weight_column: str | None = None,
    prior: Priors | None = None,
    threshold: Thresholds | None = None,
    goal: Goals | None = None,
    interview: bool = False,
    order: Order = "best",
    mistake: Setting = None,
    budget: Setting = None,
    stop_at: Setting = None,
    prove: bool = False,
    **reading: Unpack[ReadingKeywords],
) -> Summary:
    """What `oddsmith evaluate --truth --json` prints: `score(kb, cases, "flu").goals["flu"].auc`.

    `truth` is the column of outcomes, or a mapping from each goal to its column. Rows that are at
    fault are left out, with a warning.
    """
    kb = adjusted(loaded(kb), prior, threshold, goal)
    settings = BatchSettings(False, interview, order, stop_at, None, mistake, budget, prove)
    options, labels = ReadingOptions.of(**reading), words_of(positive)
    with open_run(kb, cases, options, settings, truth, labels, weight_column) as run:
        run.finish()
    warn([*run.evaluator.notices, *run.notices, *run.faults.summary()])
    return run.summary()


@contextmanager
def open_run(
    kb: KnowledgeBase,
    cases: Cases,
    options: ReadingOptions,
    settings: BatchSettings,
    truth: Truth = (),
    positive: Sequence[str] = (),
    weight_column: str | None = None,
) -> Iterator[Run]:
    if not is_map(cases):
        with open_cases(cases, question_headings(kb), options) as table:
            yield Run(kb, table, settings, truth, positive, weight_column)
        return
    refuse_weights_of_map(weight_column)
    outcomes = truths_by_goal(kb, truth)
    goals = [kb.goals[name] for name in outcomes or list(kb.goals)[:1]]
    options = with_stated_unit_area(options, goals)
    with open_map(cases, question_headings(kb), options, [*outcomes.values()]) as source:
        from oddsmith.batch.map_run import MapRun

        yield MapRun(kb, source, settings, outcomes, positive)
