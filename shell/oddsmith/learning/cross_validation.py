"""Cross-validation: each case scored by a knowledge base that was learned without it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain
from typing import Unpack

import numpy as np

from oddsmith.cases.columns.kernel_input import read_chunk
from oddsmith.cases.columns.matching import match_questions
from oddsmith.cases.options import Cases
from oddsmith.cases.writers.output_rows import Progress
from oddsmith.diagnostics import Diagnostic, warn
from oddsmith.errors import OddsmithError
from oddsmith.files import PathLike
from oddsmith.inference.kernel import Beliefs
from oddsmith.inference.network import Network
from oddsmith.learning.data.stratified_folds import stratified_folds
from oddsmith.learning.learn import LearningTask
from oddsmith.learning.loading.features import dataset_of
from oddsmith.learning.options import ColumnKeywords, Headings, require_whole
from oddsmith.learning.rule_building import knowledge_base, unwatched
from oddsmith.metrics.predictions import predictions_of
from oddsmith.metrics.scores import GoalScores, scores_of
from oddsmith.model.hypotheses import Hypothesis
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.numeric.arrays import Floats, Indices
from oddsmith.numeric.log_odds import log, log_sum
from oddsmith.text import counted, listed, quoted

MOST_FOLD_CELLS = 100_000_000


@dataclass(frozen=True)
class Validation:
    goal: str
    scores: GoalScores
    notices: tuple[Diagnostic, ...]
    by_size: tuple[GoalScores, ...]
    """The scores of `--rules 1`, `--rules 2` and so on, until more change no fold."""


def cross_validate(
    cases: Cases,
    target: str,
    *,
    folds: int = 10,
    seed: int = 0,
    positive: object = None,
    method: str | None = None,
    rules: int | None = None,
    increasing: Headings = (),
    decreasing: Headings = (),
    form: str = "ls",
    intervals: bool = False,
    smoothing: float | None = None,
    base: KnowledgeBase | PathLike | None = None,
    trust: float | None = None,
    **columns: Unpack[ColumnKeywords],
) -> GoalScores:
    """Score what `learn` makes of these keywords on cases that it has not seen.

    The result has `accuracy`, `log_loss`, `brier`, `auc` and the other scores of one goal.
    """
    keywords = {name: given for name, given in locals().items() if name != "folds"}
    validation = validate(LearningTask(**keywords), folds)
    warn(validation.notices)
    return validation.scores


class _Afresh:
    """Learns anew for each fold, down to the kinds of the columns."""

    def __init__(self, task: LearningTask) -> None:
        self._task = task
        sample, dataset = task.sample, task.dataset[0]
        # A base with no rules declares every usable column, so it shows which those are.
        whole = knowledge_base(dataset, (), task.settings)
        used = match_questions(whole, sample.table, sample.reserved).columns.values()
        # Columns that were left out for the whole table stay out in each fold. A fold could take
        # row numbers for a measurement, which would give the outcome away in a sorted file.
        dropped = dict.fromkeys(set(sample.table.headings) - set(used), "drop")
        self._sample = replace(sample, roles={**dropped, **sample.roles})
        self.goal, self.weights = whole.hypotheses[dataset.outcome.name], sample.weights
        assert sample.outcome
        values = self.goal.values
        places = [values.index(v) if v in values else -1 for v in sample.outcome.labels]
        self.truth: Indices = np.array([*places, -1])[sample.outcome.codes]

    def without(self, held: Floats) -> Iterator[tuple[Beliefs, Indices]]:
        """Beliefs, and the places among them of the rows that are `held` out; and then the same
        for each shorter knowledge base.

        A cell that the result cannot read, such as a value that it never saw, is unknown.
        """
        task, sample = self._task, self._sample
        dataset, _ = dataset_of(sample.part(sample.weights - held))
        learned, chunk = task.learned_from(dataset), sample.chunk.filter(held > 0)
        for network in map(Network, chain([learned.kb], learned.shorter)):
            matching = match_questions(network.kb, sample.table, sample.reserved)
            readings = read_chunk(network, sample.table, matching, chunk)
            yield Beliefs(network, readings.columns, len(chunk)), np.arange(len(chunk))


class _Updated:
    """Updates the base for each fold."""

    def __init__(self, task: LearningTask) -> None:
        self._task = task
        # The scores are set beside the prior of the file that is written, not that of the base.
        self.goal = task.updated(task.observed).kb.hypotheses[task.observed.target]
        self.truth, self.weights = task.observed.truths[self.goal.name], task.observed.weights

    def without(self, held: Floats) -> Iterator[tuple[Beliefs, Indices]]:
        observed = replace(self._task.observed, weights=self.weights - held)
        network = Network(self._task.updated(observed).kb)
        yield Beliefs(network, observed.columns, len(held)), np.flatnonzero(held)


def validate(
    task: LearningTask, folds: int, by_size: bool = False, progress: Progress = unwatched
) -> Validation:
    require_whole("folds", folds, 2)
    learner = _Afresh(task) if task.base is None else _Updated(task)
    goal, truth, weights = learner.goal, learner.truth, learner.weights
    beliefs, truths, shares = [], [], []
    unseen: set[str] = set()
    contradicted = 0
    for number, held in enumerate(_folds(truth, weights, folds, task.seed), start=1):
        progress(f"Fold {number} of {folds}", (number - 1) / folds)
        results = learner.without(held)
        try:
            found, kept = next(results)
        except OddsmithError as error:
            message = f"without fold {number} of {folds}, {error.message}"
            raise OddsmithError(message, error.help) from None
        learned = found.network.kb.hypotheses[goal.name]
        unseen |= set(goal.values) - set(learned.values)
        contradicted += int(found.contradicted[kept].sum())
        # Each fold's list runs from its shortest knowledge base to the one that was asked for.
        sized = chain((shorter for shorter, _ in results) if by_size else (), [found])
        beliefs.append(
            [_over_all_values(b.beliefs[goal.name][:, kept], learned, goal) for b in sized]
        )
        truths.append(truth[held > 0])
        shares.append(held[held > 0])
    scores = []
    for size in range(max(map(len, beliefs))):
        pooled = np.hstack([fold[min(size, len(fold) - 1)] for fold in beliefs])
        scores.append(scores_of(predictions_of(goal, pooled, np.hstack(truths), np.hstack(shares))))
    return Validation(goal.name, scores.pop(), tuple(_notices(unseen, contradicted)), tuple(scores))


def _folds(truth: Indices, weights: Floats, folds: int, seed: int) -> Floats:
    if folds * len(truth) > MOST_FOLD_CELLS:
        raise OddsmithError(
            f"{folds:,} folds of {counted(len(truth), 'row')} are too many",
            f"folds times rows may be at most {MOST_FOLD_CELLS:,}; 10 folds are usual",
        )
    held = stratified_folds(truth, weights, folds, seed)
    if (filled := int(held.any(axis=1).sum())) < folds:
        help = f"give {filled:,} or fewer" if filled > 1 else "only cases with an outcome count"
        raise OddsmithError(f"there are too few cases for {folds:,} folds", help)
    return held


def _over_all_values(belief: Floats, learned: Hypothesis, goal: Hypothesis) -> Floats:
    """A class that the fold never saw gets the probability of half a case."""
    if learned.values == goal.values:
        return belief
    whole = np.full((len(goal.values), belief.shape[1]), log(0.5 / (learned.cases or 1)))
    whole[[goal.values.index(value) for value in learned.values]] = belief
    return np.asarray(whole - log_sum(whole))


def _notices(unseen: set[str], contradicted: int) -> Iterator[Diagnostic]:
    if unseen:
        yield Diagnostic(
            f"too few cases of {listed(map(quoted, sorted(unseen)))} to learn from in every fold; "
            "where there are none, the class gets the probability of half a case",
            level="warning",
        )
    if contradicted:
        yield Diagnostic(
            f"weights of 0 or inf contradict each other in {counted(contradicted, 'row')}, "
            "scored at the prior",
            "smoothing keeps the weights finite",
            "warning",
        )
