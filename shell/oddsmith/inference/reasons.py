"""Why one case has the beliefs that it has, read from the kernel's own weights."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from oddsmith.errors import ContradictionError
from oddsmith.inference.kernel import Beliefs
from oddsmith.inference.rule_tables import RuleTable
from oddsmith.model.answers import Answer
from oddsmith.model.conditions import has_belief_test, names_in
from oddsmith.model.hypotheses import Hypothesis
from oddsmith.model.rules import Rule
from oddsmith.numeric.arrays import Floats
from oddsmith.numeric.log_odds import certainty_of_strength, log, log_odds_among
from oddsmith.numeric.rounding import rounded
from oddsmith.text import listed

ByValue = float | dict[str, float]
"""One number for a yes/no hypothesis, and one for each value of an exclusive one."""


@dataclass(frozen=True)
class Reason:
    """What one rule did in one case. The answer to a hypothesis is a reason with no `rule`."""

    rule: str | int | None
    condition: str
    ratio: ByValue
    certainty: float = field(repr=False)
    """Of the condition, from -1 to 1. A row of a choice or a number has 1."""
    entry: Rule | None = field(default=None, repr=False)
    outweighed: bool = field(default=False, repr=False)
    """It does not count, because its group has a stronger rule on the same side."""

    def __getattr__(self, name: str) -> str:
        # The JSON calls the condition `if`, which only getattr can spell in Python.
        if name == "if":
            return self.condition
        raise AttributeError(name)

    def to_dict(self) -> dict[str, Any]:
        return {"rule": self.rule, "if": self.condition, "ratio": self.ratio}


def by_value(hypothesis: Hypothesis, numbers: Floats) -> ByValue:
    flat: list[float] = numbers.ravel().tolist()
    return dict(zip(hypothesis.values, flat, strict=True)) if hypothesis.exclusive else flat[0]


def of_value(numbers: ByValue, value: str) -> float:
    """The number for `value`, or the only one."""
    return numbers[value] if isinstance(numbers, dict) else numbers


def reasons(beliefs: Beliefs, name: str) -> list[Reason]:
    """In a batch of one, each rule for `name` whose condition is known, in the file's order."""
    node = beliefs.network.nodes[name]
    if beliefs.answered(name)[0]:
        ratio = _ratio(node.hypothesis, beliefs.beliefs[name] - node.prior)
        certainty = certainty_of_strength(beliefs.readings[name].dense())[0]
        return [Reason(None, name, ratio, float(certainty))]
    found: dict[int, Reason] = {}
    for group in node.groups:
        fired = [(table, c) for table in group if (c := _certainty(beliefs, table))]
        weights = [beliefs.weights(table).dense() for table, _ in fired]
        for (table, certainty), weight, counts in zip(
            fired, weights, _counting(weights), strict=True
        ):
            ratio = _ratio(node.hypothesis, weight)
            found[table.number] = Reason(
                table.label, table.rule.wording, ratio, certainty, table.rule, not counts
            )
    return [found[number] for number in sorted(found)]


def odds_ratio(hypothesis: Hypothesis, found: Sequence[Reason], value: str) -> float:
    """What `found` alone does to the prior odds of yes, or of `value` if there are several."""
    ratios = [
        list(r.ratio.values()) if isinstance(r.ratio, dict) else [r.ratio, 1.0] for r in found
    ]
    priors = log(hypothesis.priors)
    moved = priors + log(np.reshape(ratios, (-1, len(priors)))).sum(axis=0)
    target = np.array(hypothesis.values) == (value if hypothesis.exclusive else "yes")
    before, after = (log_odds_among(logs, target) for logs in (priors, moved))
    with np.errstate(over="ignore"):
        return rounded(float(np.exp(after - before)), 12)


def _certainty(beliefs: Beliefs, table: RuleTable) -> float:
    if table.rows_of:
        return float(not np.isnan(beliefs.row_readings(table).dense()[0]))
    return float(certainty_of_strength(beliefs.strength(table.rule.condition).dense()[0]))


def _counting(weights: list[Floats]) -> list[bool]:
    """Which members of one group count."""
    if len(weights) < 2:
        return [True] * len(weights)
    logs = np.ravel(weights)
    strongest = {logs.argmax() if logs.max() > 0 else -1, logs.argmin() if logs.min() < 0 else -1}
    return [index in strongest or logs[index] == 0 for index in range(len(logs))]


def _ratio(hypothesis: Hypothesis, log_weights: Floats) -> ByValue:
    # Fourteen digits give back the 5.3 that the author wrote, which exp(log(5.3)) is not.
    with np.errstate(over="ignore"):
        ratios: list[float] = np.exp(log_weights).ravel().tolist()
    written = {ratio: rounded(ratio, 14) for ratio in set(ratios)}
    return by_value(hypothesis, np.array([written[ratio] for ratio in ratios]))


def contradiction(
    beliefs: Beliefs, answers: Mapping[str, Answer], name: str | None = None
) -> ContradictionError:
    """The error for a batch of one that is contradicted: in `name`, or where it first is."""
    name = name or next(iter(beliefs.contradictions))
    tables = _clashing(beliefs, name)
    behind = [n for table in tables for n in _answers_behind(beliefs, table) if n in answers]
    questions = tuple(dict.fromkeys(behind))
    rules = [
        f"rule {table.label} (if {table.rule.wording}"
        + (f", line {table.rule.place.line})" if table.rule.place else ")")
        for table in tables
    ]
    given = [f"{question}={answers[question]}" for question in questions]
    return ContradictionError(
        f"contradiction: {listed(rules)} together rule out every value of {name}",
        f"take back {listed(given, 'or')}, or soften a weight of 0 or inf",
        questions,
    )


def _ruling_out(beliefs: Beliefs, name: str) -> dict[RuleTable, set[int]]:
    """The rules for `name` that rule out some of its values, with those values."""
    found = {}
    for table in beliefs.network.nodes[name].tables:
        weights = beliefs.weights(table).dense()[:, 0]
        logs = weights if len(weights) > 1 else np.array([weights[0], -weights[0]])
        if values := set(np.flatnonzero(np.isneginf(logs)).tolist()):
            found[table] = values
    return found


def _clashing(beliefs: Beliefs, name: str) -> list[RuleTable]:
    """Rules that leave no value standing, none of which could be left out."""
    ruling_out = _ruling_out(beliefs, name)
    votes = Counter(value for values in ruling_out.values() for value in values)
    needed = []
    for table, values in reversed(ruling_out.items()):
        if all(votes[value] > 1 for value in values):
            votes.subtract(values)
        else:
            needed.append(table)
    return needed[::-1]


def _answers_behind(beliefs: Beliefs, table: RuleTable) -> list[str]:
    """The questions whose answers made a rule's condition certain."""
    questions: list[str] = []
    names = names_in(table.rule.condition)
    seen = set(names)
    # A test of a belief is certain whatever the weights, so every answer below it has a part.
    tested = set(names if has_belief_test(table.rule.condition) else ())
    for name in names:
        used: list[str] = []
        if name in beliefs.network.nodes and not beliefs.answered(name)[0]:
            used = [n for t in _ruling_out(beliefs, name) for n in names_in(t.rule.condition)]
            if name in tested:
                used = beliefs.network.kb.inputs[name]
        elif name in beliefs.readings and not np.isnan(beliefs.readings[name].dense()[0]):
            questions.append(name)
        elif name in beliefs.totals:
            used = beliefs.network.kb.inputs[name]
        if name in tested:
            tested.update(used)
        names += [n for n in dict.fromkeys(used) if n not in seen]
        seen.update(used)
    return questions
