"""`--method tree`: a decision tree, as text and as rules.

A blank on the path leaves every leaf below it unknown, so leaves alone would give the prior. A
fork therefore has a rule too, where its cases stand apart, and the rules below it carry only what
they add. The belief is then the smoothed frequency at the last of them that the case reaches.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from oddsmith.learning.data.dataset import Dataset
from oddsmith.learning.id3.tree import TreeNode, best_tree, bits
from oddsmith.learning.rule_building import (
    Learned,
    LearnerSettings,
    counts_by_row,
    knowledge_base,
    weighted_rule,
)
from oddsmith.learning.smoothing import frequencies
from oddsmith.model.conditions import And, Condition, Not, OneOf, Within, names_in
from oddsmith.model.rules import Rule
from oddsmith.numeric.arrays import Floats
from oddsmith.numeric.rounding import count_text
from oddsmith.text import one_line, percent

_FORK_BITS = 3
"""What a fork's own frequencies must save to earn it a rule: about a chance of 1 in 25."""


def learn_tree(dataset: Dataset, settings: LearnerSettings) -> Learned:
    root = best_tree(dataset.by_name())
    rules = _rules(root, {}, root, dataset.priors, dataset, settings)
    # A question is in several rules by design, and their weights already allow for each other.
    kb = replace(knowledge_base(dataset, rules, settings), ignore=("two-paths",))
    if not root.children:
        return Learned(kb)
    top = f"{dataset.outcome.name}: {_tally(root, dataset)}"
    return Learned(kb, (), (top, *_lines(root, "", dataset)))


def _rules(
    fork: TreeNode,
    path: Mapping[str, Condition],
    weighed: TreeNode,
    belief: Floats,
    dataset: Dataset,
    settings: LearnerSettings,
) -> Iterator[Rule]:
    """`weighed` is the last node on the `path` that has a rule, and `belief` what that gives."""
    for node in fork.children:
        assert node.test
        (name,) = names_in(node.test)
        onward = {**path, name: _both(path.get(name), node.test)}
        saving = bits(weighed.counts, node.counts) - bits(node.counts)
        if node.children and saving < _FORK_BITS:
            yield from _rules(node, onward, weighed, belief, dataset, settings)
            continue
        reached = frequencies(node.counts, dataset.priors, settings.smoothing)
        ratios = reached / np.where(belief > 0, belief, 1)
        tests = tuple(onward.values())
        condition = And(tests) if len(tests) > 1 else tests[0]
        yield replace(
            weighted_rule(condition, np.vstack([ratios, np.ones_like(ratios)]), dataset),
            why=f"{'A fork' if node.children else 'A leaf'}: {_tally(node, dataset)}.",
            meta={"counts": counts_by_row(["yes"], node.counts[None], dataset)},
        )
        yield from _rules(node, onward, node, reached, dataset, settings)


def _both(earlier: Condition | None, later: Condition) -> Condition:
    """One test of a column in place of two, the second of which narrows the first."""
    match earlier, later:
        case Within() as wide, Within() as narrow:
            low, high = max(wide.low, narrow.low), min(wide.high, narrow.high)
            return Within(
                wide.name, low, high, low_included=wide.low_included | narrow.low_included
            )
        case Not(OneOf(name, first)), Not(OneOf(_, second)):
            return Not(OneOf(name, first + second))
    return later


def _lines(fork: TreeNode, margin: str, dataset: Dataset) -> Iterator[str]:
    for node in fork.children:
        stem, below = ("└─ ", "   ") if node is fork.children[-1] else ("├─ ", "│  ")
        tally = "" if node.children else f" → {_tally(node, dataset)}"
        yield f"{margin}{stem}{one_line(str(node.test))}{tally}"
        yield from _lines(node, margin + below, dataset)


def _tally(node: TreeNode, dataset: Dataset) -> str:
    """Such as `yes in 18 of 20 (90%)`, for the commonest class."""
    best = int(node.counts.argmax())
    most, cases = node.counts[best], node.counts.sum()
    label = one_line(dataset.outcome.labels[best])
    return f"{label} in {count_text(most)} of {count_text(cases)} ({percent(most / cases)})"
