"""What a table says to do in each of its bands, as the `decide` of the hypothesis."""

import re
from dataclasses import replace
from itertools import groupby, pairwise

from oddsmith.diagnostics import Diagnostic
from oddsmith.importing.draft import Draft
from oddsmith.importing.levels import is_a_sum
from oddsmith.importing.sheet import Sheet
from oddsmith.model.bands import Band
from oddsmith.model.hypotheses import ActionBands
from oddsmith.numeric.log_odds import log, logistic, logit
from oddsmith.numeric.rounding import rounded_probability
from oddsmith.text import fold

_HEADING = re.compile(
    r"(?:recommended |suggested )?(?:action|recommendation|management|disposition|decision)s?"
)


def add_actions(draft: Draft, sheet: Sheet, ratios: dict[int, float]) -> None:
    """The table must be the only rule, so that each belief tells which row holds."""
    unused = (column for column in sheet.columns.others if column not in sheet.used)
    if not (column := next((c for c in unused if _HEADING.fullmatch(fold(sheet.typed[c]))), None)):
        return
    places = sorted(
        (place for place in ratios if not is_a_sum(sheet, place)), key=ratios.__getitem__
    )
    texts, start = sheet.texts[column], logit(draft.goal.priors[0])
    risks = {place: float(logistic(start + log(ratios[place]))) for place in places}
    runs = [list(run) for _, run in groupby(places, lambda place: fold(texts[place]))]
    labels = tuple(texts[run[0]] for run in runs)
    gaps = [(risks[lower[-1]], risks[upper[0]]) for lower, upper in pairwise(runs)]
    edges = [edge for gap in gaps if (edge := _between(*gap))]
    if (
        not edges
        or len(set(map(fold, labels))) != len(edges) + 1
        or len(edges) < len(gaps)
        or any(sheet.is_blank(column, place) for place in places)
    ):
        message = f"cannot make decisions of {sheet.title(column)}"
        help = "give every row an action, and give each action one stretch of the risks"
        draft.notes.append(Diagnostic(message, help, "warning"))
        return
    sheet.used[column] = "the decisions"
    draft.goal = replace(draft.goal, decide=ActionBands(tuple(map(Band, edges)), labels))
    note = "each threshold lies about midway between two risks; set your own before you add a test"
    draft.notes.append(Diagnostic(note))


def _between(low: float, high: float) -> float | None:
    """A round probability in the middle half of the gap, if there is a gap."""
    middle = (low + high) / 2
    rounder_first = (rounded_probability(middle, digits) for digits in range(1, 7))
    return next((edge for edge in rounder_first if abs(edge - middle) < (high - low) / 4), None)
