"""Short bases beside boosting, the explainable boosting machine and FasterRisk, and their speed."""

import warnings
from importlib.util import find_spec
from statistics import geometric_mean

import numpy as np
import polars as pl
from sklearn.metrics import log_loss
from sklearn.model_selection import StratifiedKFold

from oddsmith import learn
from oddsmith.learning.classifier import Classifier
from tests.benchmarks.measuring import Figure, time_ratio
from tests.benchmarks.short_peers import boosting, explainable_boosting, faster_risk
from tests.learning.rule_ensemble.simulated import mixed_effects
from tests.support import data_file

NOISY = ("german_credit", "haberman", "spectf", "vehicle", "yeast")
# Rows, columns, and the numbers of thresholds, smooth effects and interactions.
SIMULATED = ((1500, 10, 3, 3, 2), (3000, 20, 2, 5, 1), (6000, 12, 2, 2, 4), (10_000, 15, 4, 4, 3))
# FasterRisk and the explainable boosting machine add many minutes, and run only if installed.
PACKAGES = {explainable_boosting: "interpret", faster_risk: "fasterrisk"}


def ours(**keywords):
    def learner(answers, outcomes, train, test):
        fitted = Classifier(**keywords).fit(answers[train], outcomes[train])
        return fitted.predict_proba(answers[test])[:, 1]

    return learner


EIGHT, THIRTY, POINTS = ours(rules=8), ours(rules=30), ours(method="points", rules=8)
# What is compared with what, and the targets on the noisy and on the simulated tables.
COMPARISONS = (
    ("--rules 8 over boosting", EIGHT, boosting, (1.0, 1.15)),
    ("--rules 30 over boosting", THIRTY, boosting, (0.98, 1.05)),
    ("8 items of points over boosting", POINTS, boosting, (None, None)),
    ("8 items of points over FasterRisk's 8", POINTS, faster_risk, (1.0, 1.0)),
    (
        "--rules 30 over the explainable boosting machine",
        THIRTY,
        explainable_boosting,
        (None, None),
    ),
)


def figures():
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        yield speed()
        yield from compared("simulated tables", simulated_sets(), 1)
        yield from compared("the noisy sets", noisy_sets(), 0)


def speed():
    cases = mixed_effects(100_000, 50, seed=0, thresholds=5, smooth=5, interactions=4)
    return time_ratio(
        "--rules 10 on 100,000 rows of 50 columns, over the joint fit",
        lambda: learn(cases, "outcome", rules=10),
        lambda: learn(cases, "outcome", method="joint"),
        rounds=1,
        at_most=3,
    )


def simulated_sets():
    """Each is tested on 10,000 further rows."""
    for seed, (rows, columns, *effects) in enumerate(SIMULATED):
        cases = mixed_effects(rows + 10_000, columns, seed, *effects)
        yield f"{rows:,} rows", cases, [np.split(np.arange(len(cases)), [rows])]


def noisy_sets():
    for name in NOISY:
        cases = pl.read_csv(data_file(f"noisy/{name}.csv"), infer_schema_length=None)
        folds = StratifiedKFold(5, shuffle=True, random_state=0).split(cases, cases["outcome"])
        yield name, cases.with_columns(pl.col("outcome") == "yes"), list(folds)


def compared(title, sets, place):
    sets, losses = list(sets), {}
    for what, learner, peer, targets in COMPARISONS:
        if peer in PACKAGES and not find_spec(PACKAGES[peer]):
            print(f"  skipped, since {PACKAGES[peer]} is not installed: {what}")
            continue
        for each in {learner, peer} - set(losses):
            losses[each] = np.array([loss(each, cases, folds) for _, cases, folds in sets])
        ratios = losses[learner] / losses[peer]
        detail = ", ".join(f"{name} {r:.2f}" for (name, *_), r in zip(sets, ratios, strict=True))
        yield Figure(
            f"log loss on {title}, {what}", geometric_mean(ratios), targets[place], detail=detail
        )


def loss(learner, cases, folds):
    answers, outcomes = cases.drop("outcome"), cases["outcome"].to_numpy()
    found = (
        log_loss(outcomes[test], learner(answers, outcomes, train, test)) for train, test in folds
    )
    return np.mean(list(found))
