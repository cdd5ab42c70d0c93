"""What `inference/kernel.py` does with sure answers, as columns of a query.

A condition that is always true, false or unknown is a Boolean, since SQL's logic of nulls is the
kernel's. One that uses a bare hypothesis can be unsure, and is a strength (see `numeric.log_odds`).
"""

import math
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from oddsmith.exporting.sql import expressions as sql
from oddsmith.exporting.sql.expressions import CERTAIN, NEAR_CERTAIN, by_truth, case, number
from oddsmith.exporting.sql.steps import Steps
from oddsmith.inference.decisions import Cuts
from oddsmith.inference.kernel import log_odds_of, subscores
from oddsmith.inference.network import HypothesisNode, Network
from oddsmith.inference.range_tests import in_log_odds
from oddsmith.inference.rule_tables import RuleTable
from oddsmith.model.conditions import (
    And,
    BeliefTest,
    Condition,
    DecisionTest,
    Leaf,
    Name,
    Not,
    OneOf,
    Or,
    Within,
    leaves,
)
from oddsmith.model.questions import TOTAL_DECIMALS, Question
from oddsmith.model.weights.form import FALSE, TRUE
from oddsmith.numeric.log_odds import TIE


class SqlBeliefs:
    """`answers` names the column of each question's answer."""

    def __init__(self, network: Network, steps: Steps, answers: Mapping[str, str]) -> None:
        self.network = network
        self._steps, self._define = steps, steps.define
        self._answers = dict(answers)
        self._totals: dict[str, tuple[str, str]] = {}
        self._beliefs: dict[str, list[str]] = {}
        """Log odds, or for an exclusive hypothesis each value's log probability plus a constant."""
        self.contradictions: dict[str, str] = {}
        """For each hypothesis that can have one, the test of a contradiction."""
        for name in network.order:
            question = network.kb.questions.get(name)
            if question and question.points:
                self._totals[name] = self._total(question)
            elif question:
                self._answers[name] = self._in_context(question, answers[name])
            if node := network.nodes.get(name):
                exclusive = node.hypothesis.exclusive
                self._beliefs[name] = self._scores(node) if exclusive else [self._log_odds(node)]

    def probabilities(self, name: str) -> list[str]:
        """Of yes, or of each value of an exclusive hypothesis."""
        belief = self._beliefs[name]
        if len(belief) == 1:
            return [sql.probability(belief[0])]
        whole = self._log_sum(name, belief)
        return [sql.exp(f"{score} - {whole}") for score in belief]

    def decision(self, name: str) -> str:
        node, belief = self.network.nodes[name], self._beliefs[name]
        labels, policy = list(map(sql.text, node.hypothesis.decisions)), node.policy
        if isinstance(policy, Cuts):
            below = (f"{belief[0]} <= {number(cut)}" for cut in policy.cuts)
            return self._define(
                f"decision_{name}", case(zip(below, labels, strict=False), labels[-1])
            )
        stakes = [
            f"{score} + {number(loss)}" if loss else score
            for score, loss in zip(belief, policy.log_losses, strict=True)
        ]
        top = self._steps.extreme(f"top_{name}", stakes)
        tied = ((f"{stakes[v]} >= {top} - {TIE}", labels[v]) for v in np.argsort(policy.precedence))
        return self._define(f"decision_{name}", case(tied))

    def _in_context(self, question: Question, value: str) -> str:
        if context := question.when:
            false = (
                f"NOT {self._truth(context)}"
                if self._is_sure(context)
                else f"{self._strength(context)} < 0"
            )
            value = case([(false, "NULL")], value)
        return self._define(f"counted_{question.name}", value)

    def _total(self, total: Question) -> tuple[str, str]:
        # The items of a subscore are all unknown together, so the first stands for their range.
        items = [
            (self._truth(item), points, (0, 0) if place else (part.least, part.most))
            for part in subscores(self.network)[total.name]
            for place, (item, points) in enumerate(part.items)
        ]
        scale, edges = f"1e{TOTAL_DECIMALS}", {b.edge for b in self.network.edges[total.name]}
        ends = []
        for end in (min, max):
            terms = [by_truth(test, number(p), "0", number(end(span))) for test, p, span in items]
            raw = self._define(f"sum_{total.name}", sql.total(terms))
            on_edges = [
                (f"abs({raw} - {number(edge)}) < 1e-{TOTAL_DECIMALS}", number(edge))
                for edge in sorted(edges)
                if round(edge, TOTAL_DECIMALS) != edge
            ]
            given = self._answers[total.name]
            rounded = f"round({raw} * {scale}) / {scale}"
            ends.append(
                self._in_context(total, case([(f"{given} IS NOT NULL", given), *on_edges], rounded))
            )
        return ends[0], ends[1]

    def _range(self, name: str) -> tuple[str, str]:
        return self._totals.get(name) or (self._answers[name], self._answers[name])

    def _is_sure(self, condition: Condition) -> bool:
        return not any(
            isinstance(leaf, Name | OneOf) and leaf.name in self.network.nodes
            for leaf in leaves(condition)
        )

    def _truth(self, condition: Condition) -> str:
        if isinstance(condition, Not):
            return f"(NOT {self._truth(condition.part)})"
        if isinstance(condition, And | Or):
            parts = list(map(self._truth, condition.parts))
            return self._define("test", sql.chain(type(condition).__name__.upper(), parts))
        if isinstance(condition, Name):
            return self._answers[condition.name]
        if isinstance(condition, OneOf):
            return f"({sql.one_of(self._answers[condition.name], condition.values)})"
        if isinstance(condition, DecisionTest):
            return f"({sql.one_of(self.decision(condition.name), condition.decisions)})"
        if isinstance(condition, BeliefTest):
            now = self._log_odds_of(condition)
            return f"({' AND '.join(_clears(in_log_odds(condition.within), now, now))})"
        low, high = self._range(condition.name)
        inside, partly = (_overlap(condition, *ends) for ends in ((low, high), (high, low)))
        return inside if low == high else case([(inside, "TRUE"), (f"NOT {partly}", "FALSE")])

    def _strength(self, condition: Condition) -> str:
        if self._is_sure(condition):
            sure = by_truth(self._truth(condition), CERTAIN, f"-{CERTAIN}", "0")
            return self._define("strength", sql.double(sure))
        if isinstance(condition, Not):
            return self._define("strength", f"-{self._strength(condition.part)}")
        if isinstance(condition, And | Or):
            parts = list(map(self._strength, condition.parts))
            return self._steps.extreme(
                "strength", parts, "<=" if isinstance(condition, And) else ">="
            )
        now, prior = self._log_odds_of(condition), self.network.nodes[condition.name].prior
        before = float(log_odds_of(self.network, condition, prior)[0])
        risen = f"{sql.softplus(now)} - {number(np.logaddexp(0, before))}"
        fallen = f"{number(np.logaddexp(0, -before))} - {sql.softplus(f'(-{now})')}"
        sides = [
            (f"{now} > {number(before + TIE)}", risen),
            (f"{now} < {number(before - TIE)}", fallen),
        ]
        return self._define(f"strength_{condition.name}", case(sides, "0"))

    def _log_odds_of(self, leaf: Leaf) -> str:
        name, belief = leaf.name, self._beliefs[leaf.name]
        inside = self.network.value_indices(leaf) if isinstance(leaf, OneOf | BeliefTest) else [0]
        if len(belief) == 1:
            return belief[0] if inside == [0] else f"(-{belief[0]})"
        ours, theirs = (
            self._log_sum(name, [s for v, s in enumerate(belief) if (v in inside) == side])
            for side in (True, False)
        )
        return self._define(f"log_odds_{name}", _clamped(f"{ours} - {theirs}"))

    def _log_sum(self, name: str, scores: Sequence[str]) -> str:
        top = self._steps.extreme(f"top_{name}", scores)
        if len(scores) == 1:
            return top
        shares = sql.total([sql.exp(f"{score} - {top}") for score in scores])
        return self._define(f"log_sum_{name}", f"{top} + ln({shares})")

    def _weights(self, table: RuleTable) -> Iterator[str]:
        """A rule's effective log weights, one for each part of a belief."""
        if table.rows_of:
            yield from (self._row(table, list(map(number, row))) for row in table.weights)
        elif self._is_sure(table.rule.condition):
            test = self._truth(table.rule.condition)
            yield from (
                by_truth(test, number(w[TRUE]), number(w[FALSE]), "0") for w in table.weights
            )
        else:
            strength, label = self._strength(table.rule.condition), f"rule_{table.number}"
            log_doubt = self._define("log_doubt", f"-abs({strength})")
            log_certainty = self._define("log_certainty", sql.log_complement(log_doubt))
            sure = (
                case([(f"{strength} > 0", number(w[TRUE]))], number(w[FALSE]))
                for w in table.by_value
            )
            mixed = [
                sql.log_add(log_doubt, self._define(label, f"{log_certainty} + {s}")) for s in sure
            ]
            yield from mixed if len(table.weights) > 1 else [" - ".join(mixed)]

    def _row(self, table: RuleTable, weights: Sequence[str]) -> str:
        assert table.rows_of
        low, high = self._range(table.rows_of.name)
        branches = [
            (f"{low} = {sql.text(v)}", w)
            for v, w in zip(table.rows_of.values, weights, strict=False)
        ]
        if table.rows_of.kind == "number":
            for band, weight in zip(table.bands, weights, strict=False):
                below = f"{'<=' if band.inclusive else '<'} {number(band.edge)}"
                # A range that starts in this band and ends in a later one is unknown.
                branches += [(f"{high} {below}", weight)] + [(f"{low} {below}", "0")] * (
                    low != high
                )
            branches.append((f"{low} IS NOT NULL", weights[len(table.bands)]))
        return case(branches, "0")

    def _scores(self, node: HypothesisNode) -> list[str]:
        name = node.hypothesis.name
        terms = zip(map(number, node.prior[:, 0]), *map(self._weights, node.tables), strict=True)
        scores = [self._define(f"score_{name}", sql.total(of_value)) for of_value in terms]
        if any(np.isinf(table.weights).any() for table in node.tables):
            self.contradictions[name] = (
                f"{self._steps.extreme(f'top_{name}', scores)} < -{NEAR_CERTAIN}"
            )
        return scores

    def _log_odds(self, node: HypothesisNode) -> str:
        name, terms, may_be_certain = node.hypothesis.name, [number(node.prior[0, 0])], []
        for group in node.groups:
            weights = [weight for table in group for weight in self._weights(table)]
            is_finite = all(np.isfinite(table.weights).all() for table in group)
            if len(group) > 1 or not is_finite:
                labels = (f"rule_{table.number}" for table in group)
                weights = list(map(self._define, labels, map(sql.double, weights)))
            if len(group) > 1:
                weights = [self._steps.extreme("group", [*weights, "0"], s) for s in (">=", "<=")]
            terms += weights
            may_be_certain += [] if is_finite else weights
        log_odds = self._define(f"log_odds_{name}", sql.total(terms))
        answer = self._answers.get(name)
        if may_be_certain:
            log_odds = _clamped(log_odds)
            sides = (f"{sign}{CERTAIN} IN ({', '.join(may_be_certain)})" for sign in ("", "-"))
            self.contradictions[name] = " AND ".join(sides) + f" AND {answer} IS NULL" * bool(
                answer
            )
        if answer:
            log_odds = by_truth(answer, CERTAIN, f"-{CERTAIN}", log_odds)
        return self._define(f"log_odds_{name}", log_odds)


def _clamped(log_odds: str) -> str:
    """With several certainties that agree counting as one."""
    beyond = [
        (f"{log_odds} > {NEAR_CERTAIN}", CERTAIN),
        (f"{log_odds} < -{NEAR_CERTAIN}", f"-{CERTAIN}"),
    ]
    return case(beyond, log_odds)


def _clears(test: Within, low: str, high: str) -> list[str]:
    """That `low` clears the lower end of the test, and that `high` clears its upper end."""
    return [
        f"{low} {'>=' if test.low_included else '>'} {number(test.low)}",
        f"{high} {'<=' if test.high_included else '<'} {number(test.high)}",
    ]


def _overlap(test: Within, low: str, high: str) -> str:
    """`_clears` for a measurement, which may well be beyond what stands in for infinity."""
    ends = zip(_clears(test, low, high), (test.low > -math.inf, test.high < math.inf), strict=True)
    return f"({' AND '.join(clears for clears, is_real in ends if is_real) or f'{low} = {low}'})"
