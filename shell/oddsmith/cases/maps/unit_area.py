"""The area that counts as one case. A learned hypothesis states it in its description."""

import math
import re
from collections.abc import Iterable
from dataclasses import replace

from oddsmith.cases.options import ReadingOptions
from oddsmith.errors import OddsmithError
from oddsmith.model.hypotheses import Hypothesis
from oddsmith.text import figure

_STATED = re.compile(r"A case is (\d[\d,]*(?:\.\d+)?(?:e[+-]\d+)?) km² of a map")


def unit_area_text(area: float, of_points: bool) -> str:
    if of_points:
        return f"A case is {figure(area, 6)} km² of a map, so a belief is for that much ground."
    return f"A belief is for one cell of a map, and {figure(area, 6)} km² is one case."


def with_stated_unit_area(options: ReadingOptions, goals: Iterable[Hypothesis]) -> ReadingOptions:
    """A prior that was learned from points holds for one unit area, so no other may be used."""
    area = options.unit_area
    for goal in goals:
        found = _STATED.search(goal.description or "")
        if not (stated := found and float(found[1].replace(",", ""))):
            continue
        area = area or stated
        if not math.isclose(area, stated, rel_tol=1e-3):
            raise OddsmithError(
                f"the beliefs in {goal.name} are for {stated:g} km², and not for {area:g} km²",
                "leave out --unit-area, or " * bool(options.unit_area)
                + f"learn it afresh with --unit-area {area:g}",
            )
    return replace(options, unit_area=area)
