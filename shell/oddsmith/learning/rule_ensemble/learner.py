"""`--rules N`: the few single tests, tables and pairs that say most, fitted together."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from oddsmith.diagnostics import Diagnostic
from oddsmith.learning.data.dataset import Dataset, Feature
from oddsmith.learning.rule_building import Learned, LearnerSettings, knowledge_base, weighted_rule
from oddsmith.learning.rule_ensemble.model import Model
from oddsmith.learning.rule_ensemble.model_selection import Selection
from oddsmith.learning.rule_ensemble.terms import ShortRule
from oddsmith.model.conditions import And, Condition
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.model.rules import Rule
from oddsmith.text import counted

_MANY_CLASSES = 5


def learn_rules(dataset: Dataset, settings: LearnerSettings) -> Learned:
    assert settings.rules
    selection = Selection(dataset, settings, settings.rules, for_total=False)

    def written(most: int) -> KnowledgeBase:
        model = selection.model(most).without_intercept()
        strengths = {rule: _strength(rule, model) for rule in model.rules}
        ranked = sorted(filter(strengths.get, strengths), key=lambda rule: -strengths[rule])
        kb = knowledge_base(dataset, (_written(rule, model) for rule in ranked), settings)
        # Rules that share a question were fitted together, so it does not count twice.
        uses = [column for rule in ranked for column in rule.columns]
        return replace(kb, ignore=("two-paths",)) if len(set(uses)) < len(uses) else kb

    kb = written(settings.rules)
    notices = [*size_notices(len(kb.rules), settings, "rule")]
    if kb.rules and (classes := len(dataset.priors)) >= _MANY_CLASSES:
        message = f"each of {classes} classes rests on few answers, so a blank can cost much"
        help = "for cases with many unknowns, use --method joint without --rules"
        notices.append(Diagnostic(message, help))
    return Learned(kb, tuple(notices), shorter=map(written, range(1, selection.longest + 1)))


def size_notices(size: int, settings: LearnerSettings, noun: str) -> Iterator[Diagnostic]:
    if 0 < size < (settings.rules or 0):
        yield Diagnostic(f"kept {counted(size, noun)}, since more did not help on held-out cases")


def _strength(rule: ShortRule, model: Model) -> float:
    """The variance of its log weights over the cases, with each class counted by its doubt."""
    counts, priors = model.training.layout(rule.terms).counts, model.training.dataset.priors
    logs = model.log_weights(rule)
    variances = counts @ (logs - np.average(logs, axis=0, weights=counts)) ** 2
    return float(variances @ (priors * (1 - priors)))


def _written(rule: ShortRule, model: Model) -> Rule:
    dataset, ratios = model.training.dataset, np.exp(model.log_weights(rule))
    subject: Feature | Condition = dataset.features[rule.terms[0][0].column]
    assert isinstance(subject, Feature)
    if len(rule.terms) == 1:
        first, *rest = rule.terms[0]
        if not rest and subject.question.kind == "yes/no":
            ratios = ratios[[*first.levels, *first.negated(dataset).levels]]
        elif rest:
            subject = And(tuple(test.condition(dataset) for test in rule.terms[0]))
        else:
            subject = first.condition(dataset)
    elif subject.bands:
        edges = np.flatnonzero(~np.isclose(ratios[:-1], ratios[1:], 1e-9, 0).all(axis=1))
        subject = replace(subject, bands=tuple(subject.bands[edge] for edge in edges))
        ratios = ratios[[*edges, -1]]
    return weighted_rule(subject, ratios, dataset, np.ones(len(ratios)))
