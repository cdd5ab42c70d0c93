"""What can be asked."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from oddsmith.model.conditions import Condition, is_true_of, names_in, telling_answers
from oddsmith.model.labels import Labels
from oddsmith.model.source.entry import Entry

Kind = Literal["yes/no", "choice", "number"]

TOTAL_DECIMALS = 9
"""A total is rounded to this many, so that 0.1 and 0.2 make 0.3."""


@dataclass(frozen=True, eq=False)
class Question(Entry):
    """A piece of evidence, or the question that an answerable hypothesis asks."""

    name: str
    ask: str
    kind: Kind = "yes/no"
    values: tuple[str, ...] = ()
    unit: str | None = None
    range: tuple[float, float] | None = None
    help: str | None = None
    aliases: tuple[str, ...] = ()
    cost: float = 1.0
    when: Condition | None = None
    prior: float | None = None
    ask_when: Condition | None = None
    """A gate: it steers the interview, and has no say in whether an answer counts."""
    titles: Mapping[str, str] = field(default_factory=dict)
    points: tuple[tuple[Condition, float], ...] = ()
    """The items of a total, which is a number that is never put as a question."""

    def title_of(self, value: str) -> str:
        return self.titles.get(value, value)

    @cached_property
    def span(self) -> tuple[float, float] | None:
        """The least and the greatest that a total's items can add up to.

        The items that test one question alone, as the bands of an age do, cannot all score at once.
        """
        if not self.points:
            return None
        parts: dict[str | int, list[tuple[Condition, float]]] = {}
        for place, (item, points) in enumerate(self.points):
            name, *others = names_in(item)
            parts.setdefault(place if others else name, []).append((item, points))
        sums = [_possible_sums(items) for items in parts.values()]
        low, high = (math.fsum(map(end, sums)) for end in (min, max))
        return round(low, TOTAL_DECIMALS), round(high, TOTAL_DECIMALS)

    @cached_property
    def labels(self) -> Labels:
        return Labels(self.values)


def _possible_sums(items: list[tuple[Condition, float]]) -> list[float]:
    if len(items) == 1:
        return [0, items[0][1]]
    answers = telling_answers([item for item, _ in items])
    return [math.fsum(p for item, p in items if is_true_of(item, answer)) for answer in answers]
