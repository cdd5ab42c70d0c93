"""One thing that differs between two versions."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from oddsmith.comparing.shared_entries import paired
from oddsmith.inference.rule_tables import RuleTable
from oddsmith.model.estimates import Estimate
from oddsmith.model.source.entry import Entry

Kind = Literal[
    "question", "hypothesis", "prior", "threshold", "weights", "condition", "advice", "interview"
]
Action = Literal["added", "removed", "changed"]

SAME = 1e-10
"""Numbers this close, for their size, are the same number in another form."""


@dataclass(frozen=True)
class Detail:
    """`old` or `new` is None where that version has no such thing."""

    what: str
    old: str | None
    new: str | None


@dataclass(frozen=True)
class Change:
    kind: Kind
    subject: str
    action: Action
    details: tuple[Detail, ...]
    line: int | None
    """In the new version, or in the old one for what was removed."""
    moves: str | None = field(default=None, repr=False)
    """The folded name whose belief, decision or answer it can alter, if there is one."""
    rules: tuple[tuple[RuleTable, ...], ...] = field(default=(), repr=False)
    """The old rules and the new ones, if it is a change to rules."""

    @property
    def is_wording(self) -> bool:
        """It alters only what people read."""
        words = ("ask", "help", "name", "aliases")
        return self.kind == "advice" or (
            self.action == "changed"
            and self.kind in ("question", "hypothesis")
            and all(d.what in words or d.what.startswith("title of ") for d in self.details)
        )

    def to_dict(self) -> dict[str, Any]:
        keys = {key: getattr(self, key) for key in ("kind", "subject", "action", "line")}
        return keys | {"details": [vars(detail) for detail in self.details]}


def line_of(entry: Entry | None, *keys: str) -> int | None:
    place = entry.place_of(*keys) if entry else None
    return place.line if place else None


def interval_of(number: float | None) -> tuple[float, ...]:
    return (number.low, number.high) if isinstance(number, Estimate) else ()


def same_number(old: float | None, new: float | None) -> bool:
    if old is None or new is None:
        return old is new
    return math.isclose(old, new, rel_tol=SAME)


def number_details(
    old: Mapping[str, float], new: Mapping[str, float], *, in_percent: bool = False
) -> tuple[Detail, ...]:
    """The numbers that differ, each with as many digits as it takes to show that."""
    details = []
    for what, pair in paired(old, new).items():
        before, after = ([number, *interval_of(number)] for number in pair)
        if len(before) != len(after) or not all(map(same_number, before, after)):
            texts = ([_spelt(n, digits, in_percent) for n in pair] for digits in range(4, 18))
            details.append(Detail(what, *next(own for own in texts if own[0] != own[1])))
    return tuple(details)


def _spelt(number: float | None, digits: int, in_percent: bool) -> str | None:
    if number is None:
        return None
    scale, sign = (100, "%") if in_percent else (1, "")
    centre, *ends = (f"{scale * n:.{digits}g}{sign}" for n in (number, *interval_of(number)))
    return f"{centre} ({' to '.join(ends)})" if ends else centre
