"""`discover`: categories in cases that have no outcome, as an exclusive hypothesis."""

from dataclasses import dataclass, replace
from typing import Any, Unpack

import numpy as np

from oddsmith.cases.options import Cases
from oddsmith.diagnostics import Diagnostic, warn
from oddsmith.errors import OddsmithError
from oddsmith.learning.cobweb.levels import Category, Level, beats_chance, levels_of
from oddsmith.learning.data.dataset import count
from oddsmith.learning.data.discretisation import banded
from oddsmith.learning.indicators import with_indicators
from oddsmith.learning.loading.features import read_dataset
from oddsmith.learning.options import ColumnKeywords, require_cases, require_whole
from oddsmith.learning.rule_building import (
    LearnerSettings,
    counted_rule,
    for_python,
    knowledge_base,
)
from oddsmith.model.conditions import Condition
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.numeric.counts import shares
from oddsmith.numeric.rounding import count_text
from oddsmith.text import counted, listed, percent

# COBWEB ignores the order of bands, so with more it would cut one bell curve into many categories.
_MOST_BANDS = 4
_MOST_TELLING = 3
_TELLING_LEAD = 0.1


@dataclass(frozen=True)
class Telling:
    """A value that is commoner in a category than in the cases that it is told from."""

    condition: Condition
    inside: float
    outside: float


@dataclass(frozen=True)
class Discovery:
    kb: KnowledgeBase
    levels: list[Level]
    basic: int
    """The number, from 1, of the level of greatest utility."""
    written: int
    notices: tuple[Diagnostic, ...]


def discover(
    cases: Cases,
    *,
    level: int | None = None,
    smoothing: float | None = None,
    seed: int = 0,
    **columns: Unpack[ColumnKeywords],
) -> KnowledgeBase:
    """Find categories in cases that have no outcome, as the exclusive hypothesis `category`.

    The keywords are the flags of `oddsmith discover`, and its warnings come as Python warnings.
    """
    found = discovery(cases, level, smoothing, seed, **columns)
    warn(for_python(found.notices))
    return found.kb


def discovery(
    cases: Cases, level: int | None, smoothing: float | None, seed: int, **columns: Any
) -> Discovery:
    require_whole("seed", seed, 0)
    require_whole("level", 1 if level is None else level, 1)
    require_cases("smoothing", smoothing)
    dataset, notices = read_dataset(cases, **columns)
    if not (levels := levels_of(banded(dataset, _MOST_BANDS, evenly=True), seed)):
        raise OddsmithError(
            "these cases do not fall into categories",
            "categories need several columns that vary together, and dozens of cases",
        )
    basic = 1 + int(np.argmax([found.utility for found in levels]))
    written = level or basic
    if written > len(levels):
        help = f"these cases divide into {counted(len(levels), 'level')}"
        raise OddsmithError(f"there is no level {written}", help)
    if may_be_chance(levels, written):
        doubt = Diagnostic(
            "these categories may be chance: columns that are unrelated would divide about as well",
            "categories need several columns that vary together, and enough cases",
            "warning",
        )
        notices = (*notices, doubt)
    kb = _knowledge_base(levels[written - 1], LearnerSettings(smoothing))
    return Discovery(kb, levels, basic, written, notices)


def may_be_chance(levels: list[Level], number: int) -> bool:
    """Whether the level of that number, from 1, tells no more than the one above it."""
    if number == 1:
        return not beats_chance(list(levels[0].categories.values()))
    return not any(category.is_mixture for category in levels[number - 2].categories.values())


def telling_values(category: Category, among: Level) -> list[Telling]:
    """What best tells it from the other categories, with one value at most of each column."""
    others = [other for other in among.categories.values() if other is not category]
    found = []
    for column, feature in enumerate(category.members.features):
        outside = np.sum([other.counts[column] for other in others], axis=0)
        here, elsewhere = shares(category.counts[column]), shares(outside)
        best = int((here - elsewhere).argmax())
        if outside.any() and here[best] - elsewhere[best] >= _TELLING_LEAD:
            found.append(Telling(feature.condition([best]), here[best], elsewhere[best]))
    return sorted(found, key=lambda telling: telling.outside - telling.inside)[:_MOST_TELLING]


def _knowledge_base(level: Level, settings: LearnerSettings) -> KnowledgeBase:
    dataset = level.labelled()
    rules = [counted_rule(f, count(f, dataset), dataset, settings) for f in dataset.features]
    kb = with_indicators(knowledge_base(dataset, rules, settings), dataset)
    advice = {
        name: f"Marked by {listed(f'{t.condition} ({percent(t.inside)})' for t in telling)}."
        for name, category in level.categories.items()
        if (telling := telling_values(category, level))
    }
    return replace(
        kb,
        hypotheses={**kb.hypotheses, "category": replace(kb.hypotheses["category"], advice=advice)},
        description=f"Discovered in {count_text(dataset.weights.sum())} cases by COBWEB.",
    )
