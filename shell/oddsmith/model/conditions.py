"""Conditions, as under `if`, `when`, `ask_when` and `points`. `str` gives their spelling."""

import json
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import TypeAlias

from oddsmith.model.numbers import as_number, written, written_percent

KEYWORDS = ("and", "or", "not", "in")


@dataclass(frozen=True)
class Name:
    """A yes/no name, or the choice or number whose rows an `lr` table lists."""

    name: str

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class OneOf:
    """A choice or an exclusive hypothesis has one of `values`, each spelt as declared."""

    name: str
    values: tuple[str, ...]

    def spelt(self, negated: bool) -> str:
        if len(self.values) == 1:
            return f"{self.name} {'!=' if negated else '='} {spelt_value(self.values[0])}"
        values = ", ".join(map(spelt_value, self.values))
        return f"{self.name} {'not in' if negated else 'in'} [{values}]"

    def __str__(self) -> str:
        return self.spelt(negated=False)


@dataclass(frozen=True)
class Within:
    """A number lies between `low` and `high`."""

    name: str
    low: float = -math.inf
    high: float = math.inf
    low_included: bool = False
    high_included: bool = False

    def spelt(self, number: Callable[[float], str]) -> str:
        if self.low == self.high:
            return f"{self.name} = {number(self.low)}"
        if self.high == math.inf:
            return f"{self.name} {'>=' if self.low_included else '>'} {number(self.low)}"
        upper = f"{self.name} {'<=' if self.high_included else '<'} {number(self.high)}"
        if self.low == -math.inf:
            return upper
        return f"{number(self.low)} {'<=' if self.low_included else '<'} {upper}"

    def __str__(self) -> str:
        return self.spelt(written)


@dataclass(frozen=True)
class BeliefTest:
    """The present probability that a hypothesis has one of `values` lies in a range."""

    within: Within
    """The hypothesis's name, and the range."""
    values: tuple[str, ...] = ("yes",)
    exclusive: bool = False

    @property
    def name(self) -> str:
        return self.within.name

    def __str__(self) -> str:
        is_bare = self.values == ("yes",) and not self.exclusive
        subject = self.name if is_bare else OneOf(self.name, self.values)
        return replace(self.within, name=f"belief({subject})").spelt(written_percent)


@dataclass(frozen=True)
class DecisionTest:
    """The present decision on a hypothesis is one of `decisions`."""

    name: str
    decisions: tuple[str, ...]

    def spelt(self, negated: bool) -> str:
        return OneOf(f"decision({self.name})", self.decisions).spelt(negated)

    def __str__(self) -> str:
        return self.spelt(negated=False)


@dataclass(frozen=True)
class Not:
    part: "Condition"

    def __str__(self) -> str:
        if isinstance(self.part, OneOf | DecisionTest):
            return self.part.spelt(negated=True)
        return f"not {self.part}" if isinstance(self.part, Name) else f"not ({self.part})"


@dataclass(frozen=True)
class And:
    parts: tuple["Condition", ...]

    def __str__(self) -> str:
        return " and ".join(
            f"({part})" if isinstance(part, Or) else str(part) for part in self.parts
        )


@dataclass(frozen=True)
class Or:
    parts: tuple["Condition", ...]

    def __str__(self) -> str:
        # The brackets are not needed, but few readers know that `and` binds first.
        return " or ".join(
            f"({part})" if isinstance(part, And) else str(part) for part in self.parts
        )


Leaf: TypeAlias = Name | OneOf | Within | BeliefTest | DecisionTest
Condition: TypeAlias = Leaf | Not | And | Or


def spelt_value(value: str) -> str:
    bare = (value.isidentifier() and value.lower() not in KEYWORDS) or as_number(value) is not None
    return value if bare else json.dumps(value, ensure_ascii=False)


def signed_leaves(condition: Condition, holds: bool = True) -> Iterator[tuple[Leaf, bool]]:
    """Each test in a condition, with the truth of it that helps to make the condition true."""
    if isinstance(condition, Not):
        yield from signed_leaves(condition.part, not holds)
    elif isinstance(condition, And | Or):
        for part in condition.parts:
            yield from signed_leaves(part, holds)
    else:
        yield condition, holds


def leaves(condition: Condition) -> Iterator[Leaf]:
    return (leaf for leaf, _ in signed_leaves(condition))


def names_in(condition: Condition | None) -> list[str]:
    """The names that a condition uses, each once, in the order written."""
    return list(dict.fromkeys(leaf.name for leaf in leaves(condition))) if condition else []


def has_belief_test(condition: Condition | None) -> bool:
    """Whether it has a `belief(...)` or a `decision(...)`, which is never unknown."""
    tests = leaves(condition) if condition else ()
    return any(isinstance(leaf, BeliefTest | DecisionTest) for leaf in tests)


def telling_answers(conditions: list[Condition]) -> list[bool | str | float]:
    """An answer of each kind that these conditions on one piece of evidence tell apart."""
    answers: list[bool | str | float] = []
    for leaf in (leaf for condition in conditions for leaf in leaves(condition)):
        if isinstance(leaf, Within):
            edges = filter(math.isfinite, (leaf.low, leaf.high))
            answers += [math.nextafter(e, to) for e in edges for to in (-math.inf, e, math.inf)]
        else:
            # False stands for no, and for any value that is not named.
            answers += [*leaf.values, False] if isinstance(leaf, OneOf) else [True, False]
    return answers or [0.0]


def is_true_of(condition: Condition, answer: bool | str | float) -> bool:
    """For a condition on one piece of evidence, and one of its `telling_answers`."""
    match condition:
        case Not(part):
            return not is_true_of(part, answer)
        case And(parts) | Or(parts):
            return (all if isinstance(condition, And) else any)(
                is_true_of(p, answer) for p in parts
            )
        case Within(_, low, high, low_included, high_included):
            at_an_end = (answer == low and low_included) or (answer == high and high_included)
            return at_an_end or low < float(answer) < high
        case OneOf(_, values):
            return answer in values
    return answer is True
