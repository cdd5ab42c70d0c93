"""The intervals of a number's range within which no rule or context tells answers apart."""

import math
from itertools import pairwise

from oddsmith.model.bands import Band
from oddsmith.model.conditions import Name, Within, leaves
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.model.questions import Question

_UNBOUNDED = (-math.inf, math.inf)


def edges_by_use(kb: KnowledgeBase) -> dict[str, list[tuple[Band, ...]]]:
    """For each number, the edges of each test of it and of each table of its bands."""
    uses: dict[str, list[tuple[Band, ...]]] = {
        name: [] for name, q in kb.evidence.items() if q.kind == "number"
    }
    for leaf in (leaf for condition in kb.conditions for leaf in leaves(condition)):
        if isinstance(leaf, Within):
            ends = Band(leaf.low, not leaf.low_included), Band(leaf.high, leaf.high_included)
            uses[leaf.name].append(tuple(end for end in ends if math.isfinite(end.edge)))
    for rule in kb.rules:
        if isinstance(rule.condition, Name) and rule.weights.bands:
            bands = tuple(band for band in rule.weights.bands if math.isfinite(band.edge))
            uses[rule.condition.name].append(bands)
    return uses


def breakpoints(question: Question, bands: list[Band]) -> list[float]:
    """Where each interval but the first starts, in rising order."""
    low, high = question.span or question.range or _UNBOUNDED
    return sorted({band.next_start for band in bands if low < band.next_start <= high})


def round_numbers(question: Question, points: list[float]) -> list[float]:
    """A number of few digits from each interval."""
    low, high = question.span or question.range or _UNBOUNDED
    ends = [low, *points, math.nextafter(high, math.inf)]
    return [_round_number_in(start, end) for start, end in pairwise(ends)]


def _round_number_in(start: float, end: float) -> float:
    """A number of few digits with start <= number < end."""
    if start == -math.inf:
        middle = 0.0 if end == math.inf else end - max(1.0, abs(end) / 4)
    else:
        middle = start + max(1.0, abs(start) / 4) if end == math.inf else start / 2 + end / 2
    roundings = (float(f"{middle:.{digits}g}") for digits in range(1, 18))
    fallback = start if math.isfinite(start) else math.nextafter(end, -math.inf)
    return next((n for n in roundings if start <= n < end and math.isfinite(n)), fallback)
