"""A points score, and any table with one ratio or one risk for each band or value."""

import math
import re
from collections.abc import Iterator, Sequence

from oddsmith.diagnostics import Diagnostic
from oddsmith.errors import OddsmithError
from oddsmith.importing.draft import Draft
from oddsmith.importing.levels import (
    Figures,
    Group,
    Level,
    ask_choice,
    ask_number,
    groups_in,
    is_a_sum,
    numbers_among,
)
from oddsmith.importing.ranges import read_range
from oddsmith.importing.sheet import Sheet
from oddsmith.model.bands import Band
from oddsmith.model.conditions import Name, Within, is_true_of, names_in
from oddsmith.model.estimates import Estimate, read_ratio
from oddsmith.model.numbers import read_number, written
from oddsmith.model.questions import TOTAL_DECIMALS, Question
from oddsmith.model.weights.lr_table import RatioRows
from oddsmith.numeric.rounding import rounded
from oddsmith.text import counted, fold, listed, percent, quoted

_MOST_TOTALS = 100_000
_AS_A_CHOICE = "if only one of them can hold, use three columns: Item, Answer and Points"


def add_items(draft: Draft, sheets: Sequence[Sheet], title: str) -> None:
    """Add a question for each item, and their total, which is called `title`."""
    items: list[Figures] = []
    for sheet in sheets:
        column = sheet.columns.of_key["points"]
        sheet.used[column] = "points"
        found = {p: sheet.read(column, p, _read_points) for p in range(len(sheet.rows))}
        sheet.raise_any()
        points = {place: n for place, n in found.items() if n is not None}
        for group in groups_in(sheet, column, points):
            items += _items(draft, sheet, group)
        sheet.raise_any()
    if not (scoring := tuple(level for item in items for level in item if level[1])):
        raise OddsmithError("no item has any points")
    draft.total, draft.possible_totals = draft.name_for(title), _possible_totals(items)
    draft.evidence[draft.total] = Question(draft.total, title, "number", points=scoring)
    span = " to ".join(written(end(draft.possible_totals)) for end in (min, max))
    draft.notes.append(Diagnostic(f"the total of {counted(len(items), 'item')} runs from {span}"))


def add_levels(draft: Draft, sheet: Sheet) -> dict[int, float]:
    """Add a rule with an `lr` table for the total, or for each question that the table has.

    It gives the ratio of each row.
    """
    keys = sheet.columns.of_key
    column = next(keys[key] for key in ("lr", "ls", "risk") if key in keys)
    ratios = _ratios(draft, sheet, column)
    if draft.total and "points" in keys:
        _add_bands_of_total(draft, draft.total, sheet, ratios)
        return ratios
    for whole in groups_in(sheet, column, ratios):
        numbers, rest = ([whole], []) if whole.title and whole.ranges else numbers_among(whole)
        for group in numbers if not rest else [whole]:
            _add_question(draft, sheet, group)
    return ratios


def _read_points(text: str) -> float:
    bare = re.sub(r" ?(?:points?|pts?)$", "", text.replace("–", "-"), flags=re.IGNORECASE)
    return read_number(bare, "write it like 1.5 or -1, with a row for each level of an item")


def _items(draft: Draft, sheet: Sheet, group: Group) -> Iterator[Figures]:
    numbers, rest = numbers_among(group)
    points = [level.figure for level in group.levels]
    # Under a subheading, rows may be separate items. But no item is worth 0, so that is a level.
    are_distinct = len(set(points)) == len(points) > 1
    has_a_zero = any(not level.figure for level in rest)
    if (
        rest
        and group.title
        and len(points) > 1
        and (group.is_stated or (has_a_zero and are_distinct))
    ):
        yield ask_choice(draft, sheet, group)
        return
    if are_distinct and group.title and not numbers and group.title not in sheet.typed.values():
        what = f"taken as separate items under {quoted(group.title)}, whose points add up"
        draft.warn(sheet, [level.place for level in rest], what, _AS_A_CHOICE)
    starts: dict[int, Group | Level] = {number.levels[0].place: number for number in numbers}
    for place, item in sorted((starts | {level.place: level for level in rest}).items()):
        if isinstance(item, Group):
            is_whole = any(not level.figure for level in item.levels)
            yield ask_number(draft, sheet, item, is_whole)
        elif not item.figure:
            message = f"{quoted(item.text)} has 0 points, so it seems to be a level of some item"
            sheet.fault(place, None, message, "use three columns: Item, Answer and Points")
        else:
            yield [(Name(draft.ask(sheet, place, _wording(group, item))), item.figure)]


def _wording(group: Group, item: Level) -> str:
    """A lone row or a bare range needs its title, as in `Urea` and `>7 mmol/L`."""
    is_bare = item.range and not item.range.within.name
    if fold(item.text) in ("", "yes"):
        return group.title
    if group.title and (is_bare or len(group.levels) == 1):
        return f"{group.title}{' ' if is_bare else ': '}{item.text}"
    return item.text


def _ratios(draft: Draft, sheet: Sheet, column: str) -> dict[int, float]:
    """A risk gives the ratio that takes the prior to that risk."""
    if column != sheet.columns.of_key.get("risk"):
        sheet.used[column] = "likelihood ratios"
        found = {p: sheet.read(column, p, read_ratio) for p in range(len(sheet.rows))}
        sheet.raise_any()
        return {place: ratio for place, ratio in found.items() if ratio is not None}
    prior = draft.goal.priors[0]
    sheet.used[column] = "risks"
    sheet.find_percentages([column])
    risks = {}
    for place, text in enumerate(sheet.texts[column]):
        if re.fullmatch(r"[<>≤≥].*|[0-9.,]+ ?%? ?(?:to|[-–]) ?[0-9.,]+ ?%?", text):
            help = "give one risk, which its 95% interval may follow, as in 14% (11 to 17)"
            sheet.fault(place, column, f"{quoted(text)} is a range", help)
        elif (risk := sheet.chance(column, place)) in (0, 1):
            help = "join the row to its neighbour, or give a risk near that"
            sheet.fault(place, column, f"no test could ever move a risk of {risk:.0%}", help)
        elif risk is not None:
            risks[place] = risk
    sheet.raise_any()

    def ratio(risk: float) -> float:
        return rounded(risk / (1 - risk) * (1 - prior) / prior, 6) if risk < 1 else math.inf

    if risks and not min(risks.values()) <= prior <= max(risks.values()):
        message = f"the prior of {percent(prior)} lies outside the risks of {sheet.title(column)}"
        raise OddsmithError(message, "give the study's risk over all its patients")
    return {
        place: Estimate(ratio(r), ratio(r.low), ratio(r.high))
        if isinstance(r, Estimate)
        else ratio(r)
        for place, r in risks.items()
    }


def _add_question(draft: Draft, sheet: Sheet, group: Group) -> None:
    ratios, first = [level.figure for level in group.levels], group.levels[0].place
    # If one of the rows always holds, some must speak for the hypothesis and some against.
    if not (group.title and len(ratios) > 1 and min(ratios) <= 1 <= max(ratios)):
        raise OddsmithError(
            f"row {sheet.rows[first]}: cannot tell the weights from one column of ratios",
            "for yes/no findings, head the columns LR+ and LR-; for one question, put its name "
            "above a row for each of its bands or values",
        )
    is_a_number = bool(group.ranges)
    rows = ask_number(draft, sheet, group, True) if is_a_number else ask_choice(draft, sheet, group)
    bands = tuple(Band(c.high, c.high_included) for c, _ in rows[:-1] if isinstance(c, Within))
    weights = RatioRows(tuple(ratio for _, ratio in rows), bands)
    draft.add_rule(sheet, first, Name(names_in(rows[0][0])[0]), weights)


def _add_bands_of_total(draft: Draft, total: str, sheet: Sheet, ratios: dict[int, float]) -> None:
    """Papers leave gaps between these bands, so each total that can occur is looked up."""
    column, ranges = sheet.columns.of_key["points"], {}
    sheet.used[column] = "the bands of the total"
    sheet.empty |= set(range(len(sheet.rows))) - ratios.keys()
    for place in (place for place in ratios if not is_a_sum(sheet, place)):
        text = sheet.pointed(column, place)
        # As in `Low (0-3)` and `0-3 (low)`.
        parts = (text, *re.split(r" ?[(:)] ?", text))
        if found := next(filter(None, map(read_range, parts)), None):
            ranges[place] = found
        else:
            help = "write it like 2 to 6 or >6; a spreadsheet may have turned 2-6 into a date"
            sheet.fault(place, column, f"{quoted(text)} is not a band of points", help)
    sheet.raise_any()
    highest: dict[int, float] = {}
    for number in draft.possible_totals:
        places = [place for place, found in ranges.items() if is_true_of(found.within, number)]
        if len(places) != 1:
            where = listed(quoted(ranges[p].text) for p in places) or "no band"
            raise OddsmithError(
                f"the items can add up to {written(number)}, which is in {where}",
                f"put each total in one band of {sheet.title(column)}, with <= or >= at the ends",
            )
        highest[places[0]] = number
    for place in ranges.keys() - highest:
        message = f"the items never add up to {quoted(ranges[place].text)}"
        sheet.fault(place, column, message, "an item may be missing, or have the wrong points")
    if len(highest) == 1:
        sheet.fault(next(iter(highest)), column, "every total is in this band", "give two or more")
    # Each band ends where the paper ends it, which matters to a total that is typed in.
    ends = [ranges[place].within for place in list(highest)[:-1]]
    bands = tuple(Band(end.high, end.high_included) for end in ends)
    weights = RatioRows(tuple(ratios[place] for place in highest), bands)
    draft.add_rule(sheet, min(ratios), Name(total), weights)


def _possible_totals(items: Sequence[Figures]) -> list[float]:
    totals = {0.0}
    for item in items:
        spans = [level for level, _ in item if isinstance(level, Within)]
        starts, ends = [-math.inf, *(s.high for s in spans)], [*(s.low for s in spans), math.inf]
        can_miss = len(item) == 1 or (spans and starts != ends)
        options = [points for _, points in item] + [0] * bool(can_miss)
        totals = {round(t + points, TOTAL_DECIMALS) for t in totals for points in options}
        if len(totals) > _MOST_TOTALS:
            raise OddsmithError(f"these points give over {_MOST_TOTALS:,} totals", "round them")
    return sorted(totals)
