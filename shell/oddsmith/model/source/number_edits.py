"""New numbers for those that an author wrote, each spelt as the old one was."""

import math
from collections.abc import Sequence

from oddsmith.model.bands import OTHERWISE
from oddsmith.model.estimates import central_text, read_ratio
from oddsmith.model.labels import Labels
from oddsmith.model.numbers import read_prior, read_probability, written
from oddsmith.model.source.nodes import Pairs, Scalar, SourceNode
from oddsmith.numeric.rounding import rounded, rounded_probability
from oddsmith.text import fold


def spelt_weight(weight: float) -> str:
    return written(rounded(weight))


def spelt_probability(probability: float, like: Scalar) -> str:
    """As a percentage, odds or a decimal, as the author wrote `like`."""
    central = central_text(like.text).strip()
    if ":" in central:
        odds = probability / (1 - probability)
        return f"{spelt_weight(odds)}:1" if odds > 1 else f"1:{spelt_weight(1 / odds)}"
    if central.endswith("%"):
        return f"{written(rounded(100 * rounded_probability(probability), 15))}%"
    return written(rounded_probability(probability))


def is_same(old: float, new: float) -> bool:
    """Whether the author's own spelling, such as 9/7, is as near as a new one would be."""
    return math.isclose(old, new, rel_tol=1e-5)


Edit = tuple[Scalar, str]
"""A scalar and its new text."""


def keyed_entries(
    node: SourceNode | None, labels: Labels | None
) -> Sequence[tuple[str, SourceNode | None, list[int]]]:
    """Each key of a mapping, its value, and the places that it covers. Bands have no `labels`."""
    assert isinstance(node, Pairs)
    pairs = node.by_key.items()
    if labels is None:
        return [(key, value, [place]) for place, (key, value) in enumerate(pairs)]
    named = {key: labels.index(key, "") for key, _ in pairs if fold(key) != OTHERWISE}
    rest = sorted(set(range(len(labels.labels))) - set(named.values()))
    entries = [(key, value, [named[key]] if key in named else rest) for key, value in pairs]
    return [entry for entry in entries if entry[2]]


def as_scalar(node: SourceNode | None) -> Scalar:
    assert isinstance(node, Scalar)
    return node


def scalar_at(node: Pairs | None, key: str) -> Scalar:
    return as_scalar(node and node.get(key))


def weight_edit(node: SourceNode | None, weight: float) -> Edit:
    scalar = as_scalar(node)
    same = is_same(read_ratio(scalar.text), weight)
    return scalar, scalar.text if same else spelt_weight(weight)


def probability_edit(node: SourceNode | None, probability: float) -> Edit:
    scalar = as_scalar(node)
    old, new = probability_in(scalar.text), min(float(probability), 1.0)
    same = is_same(old, new) and is_same(1 - old, 1 - new)
    return scalar, scalar.text if same else spelt_probability(new, scalar)


def probability_in(text: str) -> float:
    text = central_text(text)
    return read_prior(text) if ":" in text else read_probability(text)
