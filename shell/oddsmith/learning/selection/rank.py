"""`rank`: how much each column says about the outcome, by four measures."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, TypeAlias, Unpack

import numpy as np

from oddsmith.cases.options import Cases
from oddsmith.diagnostics import Diagnostic, warn
from oddsmith.errors import OddsmithError
from oddsmith.inference.decisions import policy_of
from oddsmith.inference.losses import loss_of_best_decisions
from oddsmith.learning.data.dataset import Dataset, Feature, count
from oddsmith.learning.data.discretisation import banded
from oddsmith.learning.data_quality.leakage import leaks
from oddsmith.learning.loading.features import dataset_of
from oddsmith.learning.loading.sample import Sample, read_labelled
from oddsmith.learning.options import ColumnKeywords, require_whole
from oddsmith.learning.rule_building import for_python
from oddsmith.learning.selection import best_subset
from oddsmith.learning.selection.weights_of_evidence import ColumnWeights, weights_of_evidence
from oddsmith.model.hypotheses import Hypothesis
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.model.overrides import Thresholds, adjusted
from oddsmith.numeric.arrays import Floats
from oddsmith.numeric.counts import likelihoods
from oddsmith.numeric.information import category_utility, information_gain
from oddsmith.numeric.log_odds import log, quotient
from oddsmith.numeric.rounding import rounded_count
from oddsmith.text import counted, quoted

Threshold: TypeAlias = float | str | Thresholds | None


@dataclass(frozen=True)
class Ranked:
    """One column. The four ratios are None unless both it and the target are yes/no."""

    name: str
    ls: float | None
    ln: float | None
    c1: float | None
    c2: float | None
    information_gain: float
    category_utility: float
    decisive: bool
    """Whether some answer, with nothing else known, changes the prior's decision."""
    error_before: float
    error_after: float
    cases: float
    """Those in which the column is not blank."""


@dataclass(frozen=True)
class Ranking:
    evidence: tuple[Ranked, ...]
    """The greatest gain first."""
    selected: tuple[str, ...] | None = None
    weights_of_evidence: tuple[ColumnWeights, ...] | None = None

    def to_dict(self) -> dict[str, Any]:
        selected = {} if self.selected is None else {"selected": list(self.selected)}
        tables = self.weights_of_evidence
        weights = {} if tables is None else {"weights_of_evidence": list(map(asdict, tables))}
        return {"evidence": list(map(asdict, self.evidence)), **selected, **weights}


@dataclass(frozen=True)
class Survey:
    """A ranking, with all that the command has to say about it."""

    ranking: Ranking
    goal: Hypothesis
    cases: float
    disagreements: dict[str, tuple[str, str]]
    """For a measure, a column that it prefers to another, where information gain does not."""
    selection: best_subset.Selection | None
    notices: tuple[Diagnostic, ...]
    unit_area: float | None
    """On a map, the km² that count as one case."""
    of_points: bool


def rank(
    cases: Cases,
    target: str,
    *,
    positive: object = None,
    select: int | None = None,
    threshold: Threshold = None,
    woe: bool = False,
    **columns: Unpack[ColumnKeywords],
) -> Ranking:
    """Measure each column against `target`, by raw counts.

    The result has `evidence`, whose items have the fields of `oddsmith rank --json` as attributes,
    and `selected`, the best `select` columns taken together. `decisive` and the errors are at
    `threshold`, which is 50% by default. With `woe`, or for a map, it has `weights_of_evidence`.
    """
    found = survey(cases, target, positive, select, threshold, woe, **columns)
    warn(for_python(found.notices))
    return found.ranking


def survey(
    cases: Cases,
    target: str,
    positive: object,
    select: int | None,
    threshold: Threshold,
    woe: bool,
    **columns: Any,
) -> Survey:
    if select is not None:
        require_whole("select", select, 1)
    sample = read_labelled(cases, str(target), positive, columns)
    dataset, notices = dataset_of(sample)
    goal, unit_area = _goal(dataset, threshold), sample.table.unit_area
    if woe:
        _require_yes_no(goal, "weights of evidence are")
    is_tabled = woe or (unit_area and not goal.exclusive)
    weights = _weights(sample, dataset) if is_tabled else None
    measured = (_measure(feature, dataset, goal) for feature in banded(dataset).features)
    evidence = tuple(sorted(measured, key=lambda ranked: -round(ranked.information_gain, 14)))
    selection = None if select is None else _select(dataset, evidence, select)
    return Survey(
        Ranking(evidence, selection.names if selection else None, weights),
        goal,
        rounded_count(dataset.weights.sum()),
        dict(_disagreements(evidence)),
        selection,
        (*notices, *leaks(dataset)),
        unit_area,
        bool(sample.table.area_column),
    )


def _weights(sample: Sample, dataset: Dataset) -> tuple[ColumnWeights, ...]:
    """Points are taken from the area of each class only once its edges are known."""
    if column := sample.table.area_column:
        areas = sample.chunk.cells[column].to_numpy()
        dataset, _ = dataset_of(replace(sample, weights=np.where(areas > 0, areas, sample.weights)))
    return weights_of_evidence(dataset, sample.table.unit_area, overlapping=bool(column))


def _select(dataset: Dataset, evidence: Sequence[Ranked], size: int) -> best_subset.Selection:
    if size > len(evidence):
        raise OddsmithError(
            f"cannot select {size:,} of {counted(len(evidence), 'column')}",
            f"give {len(evidence):,} or fewer",
        )
    features = {feature.name: feature for feature in dataset.features}
    by_gain = tuple(features[ranked.name] for ranked in evidence)
    return best_subset.select(replace(dataset, features=by_gain), size)


def _measure(feature: Feature, dataset: Dataset, goal: Hypothesis) -> Ranked:
    counts = count(feature, dataset)
    is_two_by_two = feature.question.kind == "yes/no" and not dataset.outcome.exclusive
    # As inference has it: the prior of all the cases, and the likelihoods of those not blank.
    joint = likelihoods(counts, 0.0) * dataset.priors
    decisive = _changes_decision(joint[joint.any(axis=1)], goal)
    before = loss_of_best_decisions(goal, np.array([goal.priors]))
    return Ranked(
        feature.name,
        **(ratios_of(counts) if is_two_by_two else dict.fromkeys(("ls", "ln", "c1", "c2"))),
        information_gain=information_gain(counts),
        category_utility=category_utility(counts),
        decisive=decisive,
        error_before=before,
        error_after=loss_of_best_decisions(goal, joint) if decisive else before,
        cases=rounded_count(counts.sum()),
    )


def ratios_of(counts: Floats) -> dict[str, Any]:
    """LS, LN, C1 and C2 of a table whose rows are E and not E, and whose columns H and not H."""
    ls, ln = (quotient(*row) for row in likelihoods(counts, 0.0).tolist())
    c1, c2 = likelihoods(counts.T, 0.0).tolist()
    return {"ls": ls, "ln": ln, "c1": quotient(*c1), "c2": quotient(*c2[::-1])}


def _goal(dataset: Dataset, threshold: Threshold) -> Hypothesis:
    goal = dataset.outcome.hypothesis(dataset.priors.tolist())
    if threshold in (None, {}):
        return goal
    _require_yes_no(goal, "a threshold is")
    named = threshold if isinstance(threshold, Mapping) else {goal.name: str(threshold)}
    return adjusted(KnowledgeBase({}, {goal.name: goal}, ()), threshold=named).hypotheses[goal.name]


def _require_yes_no(goal: Hypothesis, subject: str) -> None:
    if goal.exclusive:
        raise OddsmithError(
            f"{subject} for a yes/no target, and {goal.name} has labels",
            f"say which label is yes, as in --positive {quoted(goal.values[0])}",
        )


def _changes_decision(joint: Floats, goal: Hypothesis) -> bool:
    logs = log(np.vstack([goal.priors, joint])).T
    decisions = policy_of(goal).decide(logs if goal.exclusive else logs[:1] - logs[1:])
    return bool((decisions != decisions[0]).any())


def _disagreements(evidence: Sequence[Ranked]) -> Iterator[tuple[str, tuple[str, str]]]:
    """For each other measure, the highest pair of columns that it orders the other way round."""
    strengths: dict[str, Callable[[Ranked], float | None]] = {
        "LS/LN": lambda ranked: _farthest_from_one(ranked.ls, ranked.ln),
        "C1/C2": lambda ranked: _farthest_from_one(ranked.c1, ranked.c2),
        "category utility": lambda ranked: ranked.category_utility,
    }
    for measure, strength in strengths.items():
        scored = [(r, s) for r in evidence if (s := strength(r)) is not None]
        for place, (above, its) in enumerate(scored):
            lower = [
                (r, s)
                for r, s in scored[place + 1 :]
                if r.information_gain < above.information_gain - 1e-12
            ]
            below, best = max(lower, key=lambda pair: pair[1], default=(above, its))
            if best > its + 1e-12:
                yield measure, (below.name, above.name)
                break


def _farthest_from_one(*ratios: float | None) -> float | None:
    return None if None in ratios else float(np.abs(log(np.array(ratios))).max())
