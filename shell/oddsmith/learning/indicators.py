"""The yes/no columns that `--special` adds, such as `lactate is blank`, in a knowledge base.

A column's own weights are those among the cases that have an answer, and its indicator carries the
rest. So a person who gives `lactate=high` must also be taken to say that it is not blank. For that,
an indicator is written as a hypothesis that can be answered, and that any answer makes false.
"""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from oddsmith.learning.data.dataset import UNKNOWN, Dataset, Feature, level_counts
from oddsmith.model.bands import Band
from oddsmith.model.conditions import And, BeliefTest, Name, Not, Within
from oddsmith.model.hypotheses import Hypothesis
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.model.rules import Rule
from oddsmith.model.weights.lr_table import RatioRows
from oddsmith.numeric.counts import shares
from oddsmith.numeric.rounding import rounded_probability

_BY_DESIGN = ("same-side", "certain-weight", "two-paths")


def with_contexts(
    features: Mapping[str, Feature], indicators: Mapping[str, str]
) -> dict[str, Feature]:
    """By column. Of a column's indicators, each is known only where the earlier ones are no.

    At most one is yes, so a no that follows a yes would otherwise count the same fact twice.
    """
    result = dict(features)
    earlier: dict[str, list[Feature]] = {}
    for heading, column in indicators.items():
        if not (feature := features.get(heading)):
            continue
        before = earlier.setdefault(column, [])
        for other in before:
            feature = replace(feature, codes=np.where(other.codes == 0, UNKNOWN, feature.codes))
        if denials := tuple(Not(Name(other.name)) for other in before):
            when = And(denials) if len(denials) > 1 else denials[0]
            feature = replace(feature, question=replace(feature.question, when=when))
        source = features.get(column)
        result[heading] = replace(feature, indicates=source.name if source else "")
        before.append(feature)
    return result


def with_indicators(kb: KnowledgeBase, dataset: Dataset) -> KnowledgeBase:
    """A column's indicators are all declared if any is used, since each may wait for the others."""
    features = {feature.name: feature for feature in dataset.features}
    used = {features[name].indicates for name in kb.evidence if name in features} - {None}
    if not used:
        return kb
    evidence, hypotheses, rules = dict(kb.evidence), dict(kb.hypotheses), list(kb.rules)
    for feature in (feature for feature in dataset.features if feature.indicates in used):
        evidence[feature.name] = feature.question
        # The items of a total must be evidence.
        if kb.totals or not (source := features.get(feature.indicates or "")):
            continue
        evidence[source.name] = source.question
        possible = BeliefTest(Within(feature.name, low=0.0))
        question = replace(evidence.pop(feature.name), ask_when=possible)
        prior = rounded_probability(shares(level_counts(feature, dataset.weights) + 0.5)[0])
        hypotheses[feature.name] = Hypothesis(
            feature.name, prior, aliases=question.aliases, goal=False, question=question
        )
        bands = () if source.points is None else (Band(0),)
        never = RatioRows((0.0,) * (2 if bands else source.size), bands)
        why = f"Any answer to {source.name} rules this out."
        rules.append(
            Rule(Name(source.name), feature.name, never, why=why, fixed=True, ignore=_BY_DESIGN)
        )
    return replace(kb, evidence=evidence, hypotheses=hypotheses, rules=tuple(rules))
