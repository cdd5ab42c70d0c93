"""The numbers that an update moved the most, and the decisions that it changed."""

import math
from collections.abc import Iterator

import numpy as np

from oddsmith.learning.update.labelled_cases import LabelledCases
from oddsmith.learning.update.pooled_counts import HypothesisLabels
from oddsmith.model.estimates import read_ratio
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.model.rules import Rule
from oddsmith.model.source.entry import Entry
from oddsmith.model.source.nodes import Pairs, Scalar, SourceNode
from oddsmith.model.source.number_edits import probability_in
from oddsmith.model.weights.registry import FORM_OF_KEY
from oddsmith.numeric.counts import cross_count
from oddsmith.numeric.log_odds import log, logit
from oddsmith.numeric.rounding import count_text, rounded_count
from oddsmith.text import counted, listed, one_line, shortened

Keys = tuple[str, ...]
_MOST_SHOWN = 10


def cases_pooled(cases: HypothesisLabels) -> str:
    old, new = _cases(cases.trust), _cases(cases.weights.sum())
    return f"The old numbers count as {old}, and this adds {new} as new."


def changes_between(old: KnowledgeBase, new: KnowledgeBase) -> tuple[str, ...]:
    """Lines to print. A change is as large as the factor by which it moves a ratio or the odds."""
    changes: list[tuple[float, str]] = []
    for name, hypothesis in old.hypotheses.items():
        changes += _changes(name, hypothesis, new.hypotheses[name])
    for number, (rule, changed) in enumerate(zip(old.rules, new.rules, strict=True), start=1):
        subject = f"rule {rule.id or number} ({shortened(rule.wording, 40)})"
        changes += _changes(subject, rule, changed)
    if not changes:
        return ("No weight changed.",)
    largest = sorted(changes, key=lambda change: -change[0])[:_MOST_SHOWN]
    heading = f"{counted(len(changes), 'number')} changed. The largest changes:"
    return (heading, *(f"  {one_line(line)}" for _, line in largest))


def changed_decisions(old: KnowledgeBase, new: KnowledgeBase, observed: LabelledCases) -> str:
    """A line on the cases in which the target is now decided otherwise."""
    goal = new.hypotheses[observed.target]
    before, after = (observed.beliefs(kb).decision(goal.name) for kb in (old, new))
    size = len(goal.decisions)
    moves = cross_count(before, size, after, size, observed.weights) * (1 - np.eye(size))
    changed, cases = count_text(moves.sum()), _cases(observed.weights.sum())
    ways = [
        f"{count_text(moves[a, b])} from {goal.decisions[a]} to {goal.decisions[b]}"
        for a, b in sorted(np.argwhere(moves).tolist(), key=lambda move: -moves[tuple(move)])
    ]
    line = f"The decision on {goal.name} changed in {changed} of {cases}"
    return one_line(f"{line}: {listed(ways, most=3)}." if ways else f"{line}.")


def _cases(count: float) -> str:
    return f"{count_text(count)} case{'s' * (rounded_count(count) != 1)}"


def _changes(subject: str, old: Entry, new: Entry) -> Iterator[tuple[float, str]]:
    for (keys, before), (_, after) in zip(numbers_of(old), numbers_of(new), strict=True):
        if before.text != after.text and keys[0] != "cases":
            size = abs(_position(keys[0], after.text) - _position(keys[0], before.text))
            line = f"{subject}, {' '.join(keys)}: {before.text} -> {after.text}"
            yield 0.0 if math.isnan(size) else size, line


def _position(key: str, text: str) -> float:
    is_probability = key == "prior" or FORM_OF_KEY[key].ARE_PROBABILITIES
    return float(logit(probability_in(text)) if is_probability else log(read_ratio(text)))


def numbers_of(entry: Entry) -> Iterator[tuple[Keys, Scalar]]:
    """Every number of the entry that learning might change, after the keys that lead to it."""

    def walk(node: SourceNode | None, keys: Keys) -> Iterator[tuple[Keys, Scalar]]:
        if isinstance(node, Scalar):
            yield keys, node
        elif isinstance(node, Pairs):
            for key, value in node.by_key.items():
                yield from walk(value, (*keys, key))

    assert entry.node
    for key in FORM_OF_KEY if isinstance(entry, Rule) else ("prior", "cases"):
        yield from walk(entry.node.get(key), (key,))
