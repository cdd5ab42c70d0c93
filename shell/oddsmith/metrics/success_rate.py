"""The success-rate curve: how many of the known events lie on the most favoured ground."""

from dataclasses import dataclass

import numpy as np

from oddsmith.numeric.arrays import Floats

AREA_SHARES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5)

_MOST_POINTS = 200


@dataclass(frozen=True)
class SuccessRate:
    area: float
    """The km² that were scored."""
    events: float
    expected_events: float
    """The sum of the beliefs, which should be near `events` unless the layers overlap."""
    area_under_curve: float
    share_of_area: list[float]
    share_of_events: list[float]
    """The curve, from the highest belief down."""

    def found_on(self, share_of_area: float) -> float:
        """Ground of equal belief comes in no particular order, so the curve is straight there."""
        return float(np.interp(share_of_area, self.share_of_area, self.share_of_events))


def success_rate(
    beliefs: Floats, units: Floats, events: Floats, unit_area: float
) -> SuccessRate | None:
    """Each kind of ground has a belief, an area in units, and events. None if there are none."""
    if not (events.any() and units.any()):
        return None
    _, ranks = np.unique(-beliefs, return_inverse=True)
    totals = [np.bincount(ranks, weights).cumsum() for weights in (units, events)]
    ground, found = (np.append(0, total / total[-1]) for total in totals)
    kept = np.arange(len(ground))
    if len(kept) > _MOST_POINTS:
        along = np.searchsorted(ground + found, np.linspace(0, 2, _MOST_POINTS))
        ends = np.append(along, np.searchsorted(ground, AREA_SHARES))
        kept = np.unique(np.append(ends, ends - 1).clip(0, len(ground) - 1))
    return SuccessRate(
        float(units.sum() * unit_area),
        float(events.sum()),
        float(beliefs @ units),
        float(np.trapezoid(found, ground)),
        ground[kept].tolist(),
        found[kept].tolist(),
    )
