"""`--method counts`: each column's own weights, as if the others were not there."""

from dataclasses import replace

from oddsmith.diagnostics import Diagnostic
from oddsmith.learning.data.dataset import Dataset, count
from oddsmith.learning.data.discretisation import banded
from oddsmith.learning.data_quality.dependence import dependent_pairs
from oddsmith.learning.monotone import in_order
from oddsmith.learning.rule_building import (
    Learned,
    LearnerSettings,
    counted_rule,
    knowledge_base,
    refuse_too_many_weights,
)
from oddsmith.numeric.information import information_gain
from oddsmith.text import counted

_MOST_PAIRS_NAMED = 10


def learn_counts(dataset: Dataset, settings: LearnerSettings) -> Learned:
    dataset = banded(dataset)
    ordered = (in_order(feature, dataset, settings.smoothing) for feature in dataset.features)
    dataset = replace(dataset, features=tuple(ordered))
    refuse_too_many_weights(dataset)
    tables = {feature: count(feature, dataset) for feature in dataset.features}
    rules = [counted_rule(f, table, dataset, settings) for f, table in tables.items() if f.size > 1]
    by_gain = sorted(tables, key=lambda feature: -information_gain(tables[feature]))
    notices = _double_counting(replace(dataset, features=tuple(by_gain)))
    return Learned(knowledge_base(dataset, rules, settings), notices)


def _double_counting(dataset: Dataset) -> tuple[Diagnostic, ...]:
    if not (found := dependent_pairs(dataset)):
        return ()
    shown = found[:_MOST_PAIRS_NAMED]
    lines = [f"  {one} and {other} (Cramér's V {v:.2f})" for one, other, v in shown]
    lines += [f"  and {counted(len(found) - len(shown), 'weaker pair')}"] * (found != shown)
    lead = "these columns depend on each other given the outcome, so their evidence counts twice:"
    help = "--method joint fits the weights together"
    return (Diagnostic("\n".join([lead, *lines]), help, "warning"),)
