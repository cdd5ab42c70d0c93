"""Checks for evidence that counts more than once."""

from collections.abc import Hashable, Iterator
from itertools import combinations, islice

import numpy as np

from oddsmith.checking.graph import breadth_first, with_items
from oddsmith.checking.lints.rule_per_answer import rules_per_answer
from oddsmith.checking.warning_codes import diagnostic, entry_of
from oddsmith.diagnostics import Diagnostic
from oddsmith.inference.kernel import evidence_strength
from oddsmith.inference.network import HypothesisNode, Network
from oddsmith.inference.rule_tables import RuleTable
from oddsmith.model.answer_words import BLANK_WORDS
from oddsmith.model.conditions import Condition, Name, Not, OneOf, Within, names_in
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.numeric.arrays import Flags
from oddsmith.text import fold, listed, quoted

_MOST_PAIRS = 500
_NO_GROUP = BLANK_WORDS | {"~", "-", "none", "nil", "no", "false", "off", ".nan", "undefined"}


def double_counting(network: Network) -> Iterator[Diagnostic]:
    reported: set[RuleTable] = set()
    for node in network.nodes.values():
        for warning, tables in rules_per_answer(network, node):
            reported.update(tables[1:])
            yield warning
        alike: dict[Hashable, list[RuleTable]] = {}
        for table in (table for table in node.tables if table not in reported):
            alike.setdefault(_subject(network, table), []).append(table)
        for tables in (tables for tables in alike.values() if len(tables) > 1):
            if found := _rule_per_value(network.kb, tables) or _counted_twice(network, tables):
                reported.update(tables[1:])
                yield found
        yield from _blank_groups(node)
    yield from _two_paths(network, reported)


def _blank_groups(node: HypothesisNode) -> Iterator[Diagnostic]:
    """The opposite fault: rules that were meant to have no group, and so count too little."""
    for first, *others in node.groups:
        if others and fold(name := first.rule.group or "") in _NO_GROUP:
            rules = [table.rule for table in (first, *others)]
            yield diagnostic(
                "blank-group",
                f"rules {listed((str(t.label) for t in (first, *others)), most=5)} form one group "
                f"called {quoted(name)}, so only the strongest for and against count",
                first.rule.place_of("group"),
                "for no group, remove the key; or give the group a real name",
                tuple(rules),
                (node.hypothesis.name,),
            )


def _bare(condition: Condition) -> tuple[Condition, bool]:
    """The condition without its leading `not`s, and whether they reverse it."""
    negated = False
    while isinstance(condition, Not):
        condition, negated = condition.part, not negated
    return condition, negated


def _subject(network: Network, table: RuleTable) -> Hashable:
    """The same for a condition and its mirror, however each is spelt."""
    bare, _ = _bare(table.rule.condition)
    if isinstance(bare, OneOf | Within) and bare.name in network.kb.evidence:
        holds = evidence_strength(network, bare, network.sure_readings[bare.name][:-1]) > 0
        return bare.name, (holds == holds[0]).tobytes()
    return bare


def _has_weight(network: Network, table: RuleTable) -> Flags:
    """Whether each answer to the rule's one question, or side of its condition, has weight."""
    bare, negated = _bare(table.rule.condition)
    if table.rows_of:
        weights = table.at_readings(network.sure_readings[table.rows_of.name][:-1])
    else:
        strengths = np.array([np.inf, -np.inf])
        if isinstance(bare, OneOf | Within) and bare.name in network.kb.evidence:
            strengths = evidence_strength(network, bare, network.sure_readings[bare.name][:-1])
        weights = table.at_strengths(-strengths if negated else strengths)
    return np.asarray(weights.any(axis=0))


def _both_count(network: Network, one: RuleTable, other: RuleTable) -> bool:
    """Whether two rules on one name can both have weight in one case."""
    first, second = one.rule, other.rule
    if first.hypothesis != second.hypothesis:
        return True
    if first.group and fold(first.group) == fold(second.group or ""):
        return False
    if len(one.weights) > 1 and first.value and second.value and first.value != second.value:
        return False
    a, b = _bare(first.condition)[0], _bare(second.condition)[0]
    on_one_question = names_in(a) == names_in(b) and all(
        isinstance(c, Name | OneOf | Within) and c.name in network.kb.evidence for c in (a, b)
    )
    if a == b or on_one_question:
        return bool((_has_weight(network, one) & _has_weight(network, other)).any())
    return True


def _rule_per_value(kb: KnowledgeBase, tables: list[RuleTable]) -> Diagnostic | None:
    rule = tables[0].rule
    hypothesis = kb.hypotheses[rule.hypothesis]
    values = {table.rule.value for table in tables if table.rule.condition == rule.condition}
    if not (hypothesis.exclusive and values.issuperset(hypothesis.values)):
        return None
    return diagnostic(
        "rule-per-value",
        f"{rule.wording} has a rule for each value of {hypothesis.name}; "
        "each also moves the other values, so the finding counts more than once",
        rule.place_of("then"),
        f"write one rule, with likelihood: {{{hypothesis.values[0]}: P(finding | value), ...}}",
        (hypothesis, *(table.rule for table in tables)),
        (hypothesis.name,),
    )


def _counted_twice(network: Network, tables: list[RuleTable]) -> Diagnostic | None:
    for one, other in islice(combinations(tables, 2), _MOST_PAIRS):
        if _both_count(network, one, other):
            rule = other.rule
            return diagnostic(
                "counted-twice",
                f"{listed(names_in(rule.condition))} counts twice for {rule.hypothesis}: "
                f"rule {one.label} (if {one.rule.wording}) and "
                f"rule {other.label} (if {rule.wording}) weigh the same answer",
                rule.place_of("if"),
                "keep one rule: its ls is for when the condition is true, and its ln for when not",
                (one.rule, rule),
                (rule.hypothesis,),
            )
    return None


def _two_paths(network: Network, reported: set[RuleTable]) -> Iterator[Diagnostic]:
    """One note for each name at which two paths to a goal part."""
    kb = network.kb
    rules_on: dict[str, list[RuleTable]] = {name: [] for name in kb.inputs}
    for table in network.tables:
        if table not in reported and table.weights.any():
            for name in with_items(kb, names_in(table.rule.condition)):
                rules_on[name].append(table)
    # The goals that each name reaches, as the bits of a number.
    goals = list(kb.goals)
    reaches = dict.fromkeys(kb.inputs, 0) | {goal: 1 << bit for bit, goal in enumerate(goals)}
    for name in reversed(network.order):
        for table in rules_on[name]:
            reaches[name] |= reaches[table.rule.hypothesis]
    for name, tables in rules_on.items():
        for one, other in _converging(tables, reaches):
            # Where both paths lead through one total, they part there and not at its items.
            via = [with_items(kb, names_in(table.rule.condition))[name] for table in (one, other)]
            if (via[0] != via[1] or via[0] == name) and _both_count(network, one, other):
                shared = reaches[one.rule.hypothesis] & reaches[other.rule.hypothesis]
                goal = goals[(shared & -shared).bit_length() - 1]
                paths = _paths(rules_on, name, (one, other), via, goal)
                yield diagnostic(
                    "two-paths",
                    f"{name} reaches {goal} by two paths, {listed(paths)}",
                    other.rule.place_of("if"),
                    "it counts on both, so the second's weights should be only what it adds",
                    (entry_of(kb, name), one.rule, other.rule),
                    (goal,),
                )
                break


def _converging(
    tables: list[RuleTable], reaches: dict[str, int]
) -> Iterator[tuple[RuleTable, RuleTable]]:
    seen, pairs = 0, 0
    for index, other in enumerate(tables):
        goals = reaches[other.rule.hypothesis]
        for one in tables[:index] if goals & seen and pairs < _MOST_PAIRS else ():
            if goals & reaches[one.rule.hypothesis]:
                pairs += 1
                yield one, other
        seen |= goals


def _paths(
    rules_on: dict[str, list[RuleTable]],
    name: str,
    firsts: tuple[RuleTable, RuleTable],
    via: list[str],
    goal: str,
) -> Iterator[str]:
    """The path that starts with each rule, as far as the hypothesis at which the two meet."""
    paths = []
    for start in (table.rule.hypothesis for table in firsts):
        came_from = breadth_first(
            [start], lambda n: (table.rule.hypothesis for table in rules_on[n])
        )
        path = [goal]
        while path[-1] != start:
            path.append(came_from[path[-1]])
        paths.append(path[::-1])
    meeting = next(filter(set(paths[1]).__contains__, paths[0]))
    for table, total, path in zip(firsts, via, paths, strict=True):
        steps = [*dict.fromkeys([name, total]), *path[: path.index(meeting) + 1]]
        shown = steps if len(steps) <= 8 else [*steps[:4], "…", *steps[-3:]]
        yield f"{' -> '.join(shown)} (rule {table.label})"
