"""Rules that can never fire."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from oddsmith.checking.graph import Graph
from oddsmith.checking.lints.weights import on_rule
from oddsmith.checking.search.case_codes import CaseCodes
from oddsmith.checking.search.work_limit import CALL, WorkLimit
from oddsmith.checking.warning_codes import diagnostic
from oddsmith.diagnostics import Diagnostic
from oddsmith.inference.bounds import Bounds
from oddsmith.inference.kernel import Beliefs
from oddsmith.inference.rule_tables import RuleTable
from oddsmith.model.bands import band_labels
from oddsmith.model.conditions import (
    And,
    BeliefTest,
    Condition,
    DecisionTest,
    Name,
    Not,
    OneOf,
    leaves,
    names_in,
)
from oddsmith.model.weights.form import FALSE, TRUE
from oddsmith.text import listed, quoted

_MOST_CASES = 3**8
_WORK = 200_000_000


def never_firing(bounds: Bounds) -> Iterator[Diagnostic]:
    network, work = bounds.network, WorkLimit(_WORK)
    graph = Graph(network)
    # Hypotheses with no rule that can fire. Their warning is not repeated for what rests on them.
    stuck: set[str] = set()
    for node in (network.nodes[name] for name in network.order if name in network.nodes):
        silent = 0
        for table in node.tables:
            names = names_in(table.rule.condition)
            if table.rows_of:
                yield from _empty_bands(bounds, table)
            elif side := _missing_side(graph, bounds, table, work):
                silent += 1
                if stuck.isdisjoint(names):
                    wording = quoted(table.rule.wording)
                    message = f"rule {table.label} can never fire: {wording} is never {side}"
                    help = "look at its logic, and the ranges, contexts and rules of what it names"
                    yield on_rule(table, "never-fires", message, help, "if")
        if silent == len(node.tables) and not node.hypothesis.question:
            stuck.add(node.hypothesis.name)
    for name, total in network.kb.totals.items():
        for item, _ in total.points:
            if not possible_sides(graph, bounds, item, work)[TRUE]:
                message = f"an item of {name} can never score: {quoted(str(item))} is never true"
                help = "look at its logic, and the ranges and contexts of what it names"
                place = total.place_of("points")
                yield diagnostic("never-fires", message, place, help, (total,), (name,))


def _missing_side(graph: Graph, bounds: Bounds, table: RuleTable, work: WorkLimit) -> str | None:
    """`true` or `false`, if the rule waits for its condition to be what it cannot be."""
    weighted = [side for side in (TRUE, FALSE) if table.weights[:, side].any()]
    # A rule may use only the false side of a hypothesis. But a test of evidence that no answer
    # passes is a mistake, even if its false side has weight.
    tests = leaves(table.rule.condition)
    if not any(isinstance(t, Name | OneOf) and t.name in graph.kb.hypotheses for t in tests):
        weighted = weighted[:1]
    can_be = possible_sides(graph, bounds, table.rule.condition, work)
    if not weighted or any(can_be[side] for side in weighted):
        return None
    return "true" if TRUE in weighted else "false"


def possible_sides(
    graph: Graph, bounds: Bounds, condition: Condition, work: WorkLimit
) -> tuple[bool, bool]:
    """Whether the condition may be true, and may be false. Neither is denied without proof."""
    kb = graph.kb
    low, high = bounds.strength(condition)
    sides = bool(high[0] > 0), bool(low[0] < 0)
    uses = [leaf.name for leaf in leaves(condition)]
    independent = len(set(uses)) == len(uses) and not any(kb.inputs[name] for name in uses)
    is_plain_hypothesis = len(uses) == 1 and uses[0] in kb.hypotheses
    if independent or is_plain_hypothesis or not work:
        return sides
    if isinstance(condition, And) and any(Not(p) in condition.parts for p in condition.parts):
        return False, sides[FALSE]
    upstream = kb.upstream(*uses)
    work.spend(100 * len(kb.inputs))
    # Unsure answers can meet a condition on hypotheses that sure ones cannot.
    if not kb.hypotheses.keys().isdisjoint(upstream):
        return _beliefs_apart(condition, sides)
    case_codes = CaseCodes.of(graph.network, sorted(upstream))
    rows = range(len(case_codes.names))
    if (cases := case_codes.count(rows)) > _MOST_CASES or not case_codes.is_exhaustive(rows):
        return sides
    work.spend((10 * CALL + cases) * len(uses))
    beliefs = Beliefs(
        graph.cut_down(upstream), case_codes.columns(case_codes.listing(rows).codes), cases
    )
    strengths = beliefs.strength(condition).dense()
    return sides[TRUE] and bool((strengths > 0).any()), sides[FALSE] and bool((strengths < 0).any())


def _beliefs_apart(condition: Condition, sides: tuple[bool, bool]) -> tuple[bool, bool]:
    """Denies an `and` that wants one belief in two ranges, or two decisions, that do not meet."""
    for a, b in combinations(condition.parts[:50] if isinstance(condition, And) else (), 2):
        are_apart = False
        if isinstance(a, BeliefTest) and isinstance(b, BeliefTest):
            low, high = max(a.within.low, b.within.low), min(a.within.high, b.within.high)
            are_apart = (a.name, a.values) == (b.name, b.values) and low > high
        elif isinstance(a, DecisionTest) and isinstance(b, DecisionTest):
            are_apart = a.name == b.name and set(a.decisions).isdisjoint(b.decisions)
        if are_apart:
            return False, sides[FALSE]
    return sides


def _empty_bands(bounds: Bounds, table: RuleTable) -> Iterator[Diagnostic]:
    if not (table.rows_of and table.bands):
        return
    reached = table.rows(bounds.network.sure_readings[table.rows_of.name])
    bands = np.arange(len(table.bands) + 1)
    empty = bands[~np.isin(bands, reached) & table.weights[:, :-1].any(axis=0)]
    if len(empty):
        labels = listed(quoted(band_labels(table.bands)[band]) for band in empty)
        message = f"in rule {table.label}, {labels} can never fire"
        help = f"no number in the range of {table.rows_of.name} falls there"
        yield on_rule(table, "never-fires", message, help, "lr")
