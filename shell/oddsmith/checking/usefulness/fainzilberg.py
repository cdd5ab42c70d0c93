"""Fainzilberg's measures of one finding: expected loss, and information against his threshold."""

import math
from collections import Counter

import numpy as np

from oddsmith.checking.usefulness.verdicts import Weight, Worth
from oddsmith.inference.decisions import policy_of
from oddsmith.inference.losses import loss_of_best_decisions
from oddsmith.inference.network import HypothesisNode
from oddsmith.inference.rule_tables import RuleTable
from oddsmith.model.conditions import Name, Not, names_in
from oddsmith.model.hypotheses import Hypothesis
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.model.weights.form import TRUE
from oddsmith.numeric.arrays import Floats
from oddsmith.numeric.information import entropy, information_gain
from oddsmith.numeric.log_odds import logit, quotient

_HUGE = 1e300
"""Stands for an infinite ratio, and gives 0 when multiplied by 0."""


def single_rules(kb: KnowledgeBase, node: HypothesisNode) -> dict[str, tuple[float, ...]]:
    """P(yes|value) for each yes/no finding that reaches the goal by one plain rule alone."""
    uses = Counter(name for table in node.tables for name in names_in(table.rule.condition))
    behind = kb.upstream(*(used for name in uses for used in kb.inputs[name]))
    found = {}
    for table in node.tables:
        condition = table.rule.condition
        leaf = condition.part if isinstance(condition, Not) else condition
        if not isinstance(leaf, Name) or leaf.name not in kb.evidence or table.rows_of:
            continue
        if uses[leaf.name] == 1 and leaf.name not in behind and (given := _given(table)):
            found[leaf.name] = given if leaf is condition else tuple(1 - p for p in given)
    return found


def _given(table: RuleTable) -> tuple[float, ...] | None:
    weights, link = table.rule.weights, table.link
    stated = weights.likelihoods(link)
    if stated is not None and (weights.weighs_every_value(link) or len(table.weights) == 1):
        given = tuple(stated[TRUE].tolist())
        return given[::-1] if link.value == "no" else given
    if len(table.weights) > 1:
        return None
    true, false = table.weights[0, :2].tolist()
    if not (true > 0 > false or true < 0 < false):
        return None
    # Of the side that speaks for the goal. Dividing through by its ratio keeps inf harmless.
    rise, fall = max(true, false), min(true, false)
    hit = math.expm1(fall) / math.expm1(fall - rise)
    false_alarm = hit * math.exp(-rise)
    return (hit, false_alarm) if true > 0 else (1 - hit, 1 - false_alarm)


def worth(goal: Hypothesis, likelihoods: tuple[float, ...], is_decisive: bool) -> Worth:
    priors, given = np.array(goal.priors), np.array(likelihoods)
    joint = np.array([given, 1 - given]) * priors
    gain, before, after = information_gain(joint), None, None
    if not goal.decide:
        before = loss_of_best_decisions(goal, priors[None])
        after = loss_of_best_decisions(goal, joint) if is_decisive else before
    bar = entropy(priors) - 2 * priors.min()
    threshold = float(bar) if goal.thresholds == (0.5,) else None
    if goal.exclusive or is_decisive:
        return Worth(likelihoods, before, after, gain, threshold, None, None, None)
    hit, false_alarm = likelihoods
    ls, ln = quotient(hit, false_alarm), quotient(1 - hit, 1 - false_alarm)
    pair: dict[Weight, float] = {"ls": ls, "ln": ln}
    towards: tuple[Weight, Weight] = ("ln", "ls") if ls >= ln else ("ls", "ln")
    ways = []
    for needed in _ratios_to_thresholds(goal):
        weight = towards[needed >= 1]
        shortfall = quotient(max(needed, pair[weight]), min(needed, pair[weight]))
        ways.append((shortfall, weight, needed))
    _, weight, needed = min(ways)
    return Worth(likelihoods, before, after, gain, threshold, weight, needed, pair[weight])


def useless_region(goal: Hypothesis, false_alarms: Floats) -> tuple[Floats, Floats]:
    """For each P(E|not H), the least and greatest P(E|H) that leave the prior's decision alone.

    Both LS and LN must lie between the ratios that reach the thresholds on either side.
    """
    ratios = _ratios_to_thresholds(goal)
    decision = int(policy_of(goal).decide(logit(goal.priors[:1])[:, None])[0])
    least, most = [0.0, *ratios, _HUGE][decision : decision + 2]
    lows = np.maximum(least * false_alarms, 1 - most * (1 - false_alarms))
    highs = np.minimum(most * false_alarms, 1 - least * (1 - false_alarms))
    return lows, highs


def _ratios_to_thresholds(goal: Hypothesis) -> list[float]:
    against = goal.priors[1] / goal.priors[0]
    return [min(edge / (1 - edge) * against, _HUGE) for edge in goal.thresholds]
