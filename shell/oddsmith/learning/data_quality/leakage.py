"""Columns that give the outcome away, and blanks that say something of it."""

import math
from collections.abc import Iterator

import numpy as np

from oddsmith.diagnostics import Diagnostic
from oddsmith.learning.data.dataset import Dataset, Feature, count
from oddsmith.learning.data.discretisation import banded
from oddsmith.learning.options import flag
from oddsmith.numeric.arrays import Floats
from oddsmith.numeric.information import entropy, information_gain
from oddsmith.text import listed

_LEAST_SHARE_EXPLAINED = 0.92
# In a handful of cases, some column may fit the outcome by luck.
_LEAST_BITS_A_LEVEL = 4
_BITS_BY_LUCK = 5
_MOST_NAMED = 4


def leaks(dataset: Dataset) -> Iterator[Diagnostic]:
    dataset = banded(dataset, max(5, len(dataset.outcome.labels)))
    telling: dict[Feature, float] = {}
    for feature in dataset.features:
        counts = count(feature, dataset)
        filled = counts.sum(axis=0)
        explained = (count(f, dataset)[0] for f in dataset.features if f.indicates == feature.name)
        blanks = (dataset.class_counts - filled - sum(explained)) * (feature.indicates is None)
        by_presence = np.stack([filled, blanks.clip(min=0)])
        if _blanks_tell(by_presence, counts, len(dataset.features)):
            telling[feature] = information_gain(by_presence)
        if 2 * filled.sum() >= dataset.weights.sum() and _tells_all(counts):
            how = "by itself it all but fixes it"
        elif _tells_all(by_presence):
            how = "whether it is blank all but fixes it"
        else:
            continue
        yield Diagnostic(
            f"{feature.name} gives the outcome away: {how}",
            "if it is known only after the outcome, leave it out with --drop",
            "warning",
        )
    if telling:
        features = sorted(telling, key=lambda feature: -telling[feature])
        names = listed((feature.name for feature in features), most=_MOST_NAMED)
        flags = " ".join(flag("special", f"{f.heading}=") for f in features[: _MOST_NAMED + 1])
        yield Diagnostic(
            f"a blank in {names} says much about {dataset.outcome.name}, but is taken as unknown",
            f"if such blanks will mean the same in new cases, give them a weight with {flags}",
            "warning",
        )


def _blanks_tell(by_presence: Floats, answers: Floats, columns: int) -> bool:
    """Whether they say more than chance would, and either much or more than the answers do."""
    bits = information_gain(by_presence) * by_presence.sum()
    doubt = float(entropy(by_presence.sum(axis=0))) * by_presence.sum()
    by_chance = _BITS_BY_LUCK + math.log2(columns) + by_presence.shape[1]
    rival = np.clip(information_gain(answers) * answers.sum(), 0.01 * doubt, 0.1 * doubt)
    return bool(bits > max(by_chance, rival))


def _tells_all(counts: Floats) -> bool:
    gain, doubt = information_gain(counts), float(entropy(counts.sum(axis=0)))
    by_luck = gain * counts.sum() < _LEAST_BITS_A_LEVEL * len(counts)
    return gain >= _LEAST_SHARE_EXPLAINED * doubt and not by_luck
