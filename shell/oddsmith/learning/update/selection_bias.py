"""Warnings that the cases which an update can count are unlike those which it cannot."""

from collections.abc import Iterator

import numpy as np

from oddsmith.diagnostics import Diagnostic
from oddsmith.inference.rule_tables import UNKNOWN_ROW
from oddsmith.learning.update.labelled_cases import LabelledCases
from oddsmith.model.conditions import names_in
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.numeric.arrays import Floats
from oddsmith.numeric.confidence_intervals import wilson_interval
from oddsmith.text import listed, percent

_UNEVEN = 1.25
_MOST_PARTLY_ANSWERED = 0.1


def uneven_shares(known: Floats, cases: Floats) -> tuple[int, int] | None:
    """The groups in which most and fewest outcomes are known, if chance cannot explain the gap."""
    low, high = wilson_interval(known, cases)
    most, least = int(low.argmax()), int(high.argmin())
    return (most, least) if low[most] > _UNEVEN * high[least] else None


def uneven_outcomes(kb: KnowledgeBase, observed: LabelledCases) -> Iterator[Diagnostic]:
    """Warns if one decision's cases get an outcome far more often than another's, beyond chance."""
    goal = kb.hypotheses[observed.target]
    decisions = observed.beliefs(kb).decision(goal.name)
    known, cases = (
        np.bincount(decisions, weights, len(goal.decisions)).astype(np.float64)
        for weights in (observed.weights * ~observed.lack_outcome, observed.weights)
    )
    if ends := uneven_shares(known, cases):
        often, seldom = (
            f"{percent(known[n] / cases[n])} of the cases decided as {goal.decisions[n]}"
            for n in ends
        )
        yield Diagnostic(
            f"the outcome is known in {often}, but in {seldom}, so the new numbers are biased",
            "find the outcomes of a fair sample of all the cases, and update from those",
            "warning",
        )


def partly_answered(kb: KnowledgeBase, observed: LabelledCases) -> Iterator[Diagnostic]:
    """Warns of a rule on several questions, or on a total, that many cases begin and leave open.

    An interview breaks off once other findings have decided. So a score that takes every item to
    reach is seen only where those findings pointed the other way, and looks weaker than it is.
    """
    beliefs, rules = observed.beliefs(kb), []
    for table in beliefs.network.nodes[observed.target].tables:
        names = names_in(table.rule.condition)
        items = {item for n in names for item in (kb.inputs[n] if n in kb.totals else [n])}
        if table.rule.fixed or len(items) < 2 or not items <= kb.evidence.keys():
            continue
        begun = observed.weights * ~observed.lack_outcome
        answered = (~np.isnan(beliefs.readings[n].dense()) for n in items & beliefs.readings.keys())
        begun *= sum(answered, np.zeros(beliefs.size)) > 0
        if table.rows_of:
            is_open = table.rows(beliefs.row_readings(table).dense()) == UNKNOWN_ROW
        else:
            is_open = beliefs.strength(table.rule.condition).dense() == 0
        if (begun * is_open).sum() > _MOST_PARTLY_ANSWERED * begun.sum():
            rules.append(f"rule {table.label}")
    if rules:
        yield Diagnostic(
            f"many cases answer only some of the questions in {listed(rules)}, "
            "so the new weights there may be far out",
            "give such a rule `fixed: true`, or update from cases that answer all its questions",
            "warning",
        )
