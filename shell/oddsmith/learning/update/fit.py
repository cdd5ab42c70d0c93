"""How well a knowledge base explains the outcomes that it was updated from."""

from collections.abc import Iterator

import numpy as np

from oddsmith.cases.row_errors import RowCount
from oddsmith.diagnostics import Diagnostic
from oddsmith.learning.update.labelled_cases import LabelledCases
from oddsmith.metrics.predictions import predictions_of
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.model.weights.fixes import Fixes
from oddsmith.text import figure, shortened


def ruled_out(kb: KnowledgeBase, observed: LabelledCases) -> Iterator[Diagnostic]:
    """For each rule that makes some case's outcome impossible, the commonest such outcome."""
    beliefs, truth = observed.beliefs(kb), observed.truths[observed.target]
    node, counts = beliefs.network.nodes[observed.target], ~observed.lack_outcome * observed.weights
    for table in node.tables:
        weights = beliefs.weights(table).dense()
        weights = weights if node.hypothesis.exclusive else np.vstack([weights, -weights])
        own = np.take_along_axis(weights, truth[None], axis=0)[0]
        if not (impossible := np.isneginf(own) & (counts > 0)).any():
            continue
        place, rows = np.bincount(truth[impossible]).argmax(), RowCount()
        rows.add(observed.rows[impossible & (truth == place)])
        value, help = node.hypothesis.values[place], "soften its weight of 0, `inf` or 100%"
        if isinstance(table.rule.weights, Fixes) and not table.rule.weights.given[place]:
            help = f"add `{value}: 10%` or a better guess to its `fixes` in the base"
        yield Diagnostic(
            f"{rows}: {observed.target} is {value}, "
            f"which rule {table.label} ({shortened(table.rule.wording, 40)}) rules out",
            f"correct the outcome, or else {help}, and update again",
            "warning",
        )


def change_of_fit(
    old: KnowledgeBase, new: KnowledgeBase, observed: LabelledCases, method: str
) -> Iterator[Diagnostic]:
    if observed.target == old.fault and observed.lack_outcome.any():
        # The cases with an outcome may be of a few causes, which a fair update need not favour.
        return
    before, after = (_log_loss(kb, observed) for kb in (old, new))
    change = f"the log loss on these cases goes from {figure(before)} to {figure(after)}"
    if after > 1.02 * before:
        worse = f"{change}, which is worse"
        help = "findings that overlap may count twice; --method joint fits them together"
        yield Diagnostic(worse, help if method == "counts" else None, "warning")
    else:
        yield Diagnostic(change)


def _log_loss(kb: KnowledgeBase, observed: LabelledCases) -> float:
    goal, truth = kb.hypotheses[observed.target], observed.truths[observed.target]
    belief = observed.beliefs(kb).beliefs[goal.name]
    predictions = predictions_of(goal, belief, truth, observed.weights)
    return predictions.mean(predictions.surprise)
