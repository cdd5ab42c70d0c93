"""`--method points`: a few items of whole points, and the risk in each band of their total."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from oddsmith.cases.columns.naming import free_name
from oddsmith.diagnostics import Diagnostic
from oddsmith.errors import OddsmithError
from oddsmith.learning.data.dataset import UNKNOWN, Dataset, Feature, count, level_counts
from oddsmith.learning.data.discretisation import cut, telling_edges
from oddsmith.learning.rule_building import Learned, LearnerSettings, knowledge_base, weighted_rule
from oddsmith.learning.rule_ensemble.learner import size_notices
from oddsmith.learning.rule_ensemble.model import Model
from oddsmith.learning.rule_ensemble.model_selection import Selection
from oddsmith.learning.rule_ensemble.terms import Term, Test
from oddsmith.model.conditions import And, Condition, Name, Not, Or, names_in
from oddsmith.model.questions import Question
from oddsmith.numeric.arrays import Floats
from oddsmith.numeric.counts import shares
from oddsmith.text import one_line, percent

DEFAULT_ITEMS = 8
MOST_POINTS = 5

_MOST_BANDS = 8
# Fitted risks carry no sampling noise, so in cutting bands they count as this many times the cases.
_STEADINESS = 10
# Smaller points are easier to add up, so larger ones must save this share of what the items do.
_PRICE_OF_A_POINT = 0.001
_MANY_UNKNOWN = 0.02


def learn_points(dataset: Dataset, settings: LearnerSettings) -> Learned:
    outcome = dataset.outcome
    if len(outcome.labels) > 2:
        raise OddsmithError(
            f"points give one risk, and {outcome.name} has {len(outcome.labels)} classes",
            "name one class with --positive, or use --rules without --method points",
        )
    most = settings.rules or DEFAULT_ITEMS
    selection = Selection(_filled(dataset), settings, most, for_total=True)

    def scorecard(most: int) -> Learned:
        return _scorecard(selection.model(most), dataset, settings)

    shorter = (scorecard(size).kb for size in range(1, selection.longest + 1))
    return replace(scorecard(most), shorter=shorter)


def _indicators(feature: Feature, dataset: Dataset) -> list[Feature]:
    """The columns added by `--special` whose yes is why this one is blank."""
    earlier = names_in(feature.question.when)
    return [f for f in dataset.features if f.indicates == feature.name or f.name in earlier]


def _filled(dataset: Dataset) -> Dataset:
    """With each blank that means something at its column's median, or for an indicator at no.

    The total is then known, and the blank's own item says how it differs.
    """
    features = []
    for feature in dataset.features:
        if indicators := _indicators(feature, dataset):
            sizes = level_counts(feature, dataset.weights).cumsum()
            median = np.searchsorted(sizes, sizes[-1] / 2, side="right").clip(max=feature.size - 1)
            level = median if feature.indicates is None else 1
            blank = np.any([indicator.codes == 0 for indicator in indicators], axis=0)
            feature = replace(feature, codes=np.where(blank, level, feature.codes))
        features.append(feature)
    return replace(dataset, features=tuple(features))


def _scorecard(model: Model, dataset: Dataset, settings: LearnerSettings) -> Learned:
    fitted, outcome = model.training.dataset, dataset.outcome
    # Points count towards yes, or towards the rarer of two other labels.
    risky = int(outcome.exclusive and dataset.priors[1] < dataset.priors[0])
    weights = {
        rule.terms[0]: weight * (1 - 2 * risky)
        for rule, values in model.coefficients.items()
        if (weight := values.item())
    }
    # The strongest come first, but the cuts of one column stay together and in order.
    strongest = [term[0].column for term in sorted(weights, key=lambda term: -abs(weights[term]))]
    terms = sorted(weights, key=lambda term: (strongest.index(term[0].column), term))
    notices = [*size_notices(len(terms), settings, "item")]
    if not terms:
        return Learned(knowledge_base(dataset, (), settings), tuple(notices))
    codes = np.array([model.training.layout((term,)).codes for term in terms])
    holds = codes == np.array([weights[term] < 0 for term in terms])[:, None]
    known = (codes != UNKNOWN).all(axis=0)
    cases = fitted.weights * known
    points = _whole_points(np.abs([weights[term] for term in terms]), holds, model.curvatures[0])
    items = tuple(
        (_item(term, weights[term] > 0, fitted), float(worth))
        for term, worth in zip(terms, points, strict=True)
    )
    name = free_name("score", {outcome.name, *(feature.name for feature in dataset.features)})
    question = Question(name, "Total points", "number", points=items)
    totals = np.where(known, points @ holds, UNKNOWN).astype(np.intp)
    total = Feature(question, totals, np.arange(points.sum() + 1))
    total, risks = _risk_bands(total, np.exp(model.log_beliefs), cases, risky)
    rule = weighted_rule(total, risks / dataset.priors, dataset)
    used = {name for item, _ in items for name in names_in(item)}
    evidence = {f.name: f.question for f in dataset.features if f.name in used}
    kb = replace(knowledge_base(dataset, [rule], settings), evidence={**evidence, name: question})
    if (unknown := 1 - cases.sum() / fitted.weights.sum()) > _MANY_UNKNOWN:
        message = f"{percent(unknown)} of the cases lack an item, which may leave them at the prior"
        notices.append(Diagnostic(message, "--rules alone uses whatever is known", "warning"))
    for blank in (f for f in dataset.features if f.name in used and f.indicates in used):
        message = f"in a total, an answer to {blank.indicates} does not answer {blank.name}"
        notices.append(Diagnostic(message, f"to infer one case, give {blank.name}=no beside it"))
    return Learned(kb, tuple(notices), tuple(_lines(total, risks, fitted, risky)))


def _item(term: Term, raises: bool, dataset: Dataset) -> Condition:
    """The term if it raises the risk, and otherwise its opposite, so that all points are added."""
    turned = [test if raises else test.negated(dataset) for test in term]
    # `and not x_is_blank`, like `or x_is_blank`, already settles the item where x is blank.
    settling = {dataset.features[test.column] for test in turned if test.levels == (int(raises),)}
    tests = tuple(_guarded(test, settling, dataset) for test in turned)
    return tests[0] if len(tests) == 1 else And(tests) if raises else Or(tests)


def _guarded(test: Test, settling: set[Feature], dataset: Dataset) -> Condition:
    """The test, with the truth that it had in the fit wherever `_filled` filled a blank."""
    feature, condition = dataset.features[test.column], test.condition(dataset)
    needed = (f for f in _indicators(feature, dataset) if f not in settling)
    if not (indicators := [f for f in needed if (f.codes == 0).any()]):
        return condition
    names = [Name(indicator.name) for indicator in indicators]
    if feature.codes[np.argmax(indicators[0].codes == 0)] in test.levels:
        return Or((condition, *names))
    return And((condition, *map(Not, names)))


def _whole_points(weights: Floats, holds: Floats, curvatures: Floats) -> Floats:
    """The rounding of `weights`, at any scale, whose total follows the fitted log odds best."""
    covariance = np.atleast_2d(np.cov(holds, aweights=curvatures + 1e-300, ddof=0))
    tops = np.arange(1, MOST_POINTS + 2, 0.05)
    tried = np.outer(tops, weights / weights.max()).round().clip(1, MOST_POINTS)
    explained = (tried @ covariance @ weights) ** 2 / (tried @ covariance * tried).sum(axis=1)
    return np.asarray(tried[(explained * (1 - _PRICE_OF_A_POINT * tried.max(axis=1))).argmax()])


def _risk_bands(
    total: Feature, beliefs: Floats, cases: Floats, risky: int
) -> tuple[Feature, Floats]:
    """The total in bands, and the mean of the fitted `beliefs` in each, shaped (bands, classes)."""
    assert total.points is not None
    expected = np.column_stack([level_counts(total, cases * belief) for belief in beliefs])
    edges = telling_edges(total.points, _STEADINESS * expected, _MOST_BANDS)
    while True:
        risks = shares(np.add.reduceat(expected, [0, *map(int, edges)]), axis=1)
        # Rounded points can put two totals out of order, and those are joined.
        if not (falls := np.flatnonzero(np.diff(risks[:, risky]) <= 0)).size:
            return cut(total, edges, cases), risks
        del edges[falls[0]]


def _lines(total: Feature, risks: Floats, dataset: Dataset, risky: int) -> Iterator[str]:
    """The card as it would be printed."""
    outcome, items = dataset.outcome, total.question.points
    yield "Points  Item"
    yield from (f"{points:6g}  {one_line(str(item))}" for item, points in items)
    label = one_line(outcome.labels[risky]) if outcome.exclusive else outcome.name
    yield f"\n{'Total':>8}  {'Risk':>6}  Cases with {label}"
    starts = [0, *(int(band.edge) for band in total.bands), int(sum(p for _, p in items)) + 1]
    for place, counts in enumerate(count(total, dataset)):
        low, high = starts[place], starts[place + 1] - 1
        span = f"{low} to {high}" if high > low else str(low)
        seen = f"{counts[risky]:,.0f} of {counts.sum():,.0f}"
        yield f"{span:>8}  {percent(risks[place, risky]):>6}  {seen}"
    prior = percent(dataset.priors[risky])
    yield f"\nIf an unknown item leaves the total across two bands, the risk is the prior, {prior}."
