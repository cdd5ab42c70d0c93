"""A table with a finding in each row, and its ratios, rates or counts."""

import re
from dataclasses import replace

from oddsmith.errors import OddsmithError, SpellingError
from oddsmith.importing.draft import Draft
from oddsmith.importing.headings import FORMS
from oddsmith.importing.ranges import read_range
from oddsmith.importing.sheet import Sheet
from oddsmith.model.conditions import Name
from oddsmith.model.estimates import read_ratio
from oddsmith.model.questions import Question
from oddsmith.model.weights.counts import CELLS, Counts, read_count
from oddsmith.model.weights.form import Weights
from oddsmith.model.weights.ls_ln import Ratios
from oddsmith.model.weights.sensitivity_specificity import Rates
from oddsmith.text import fold, listed, quoted

_MEANINGS = {"ls": "LS", "ln": "LN"}
_TESTS = re.compile(r"(?:diagnostic |index )?(?:test|investigation)s?")
_STATES_A_RESULT = re.compile(
    r"\b(?:positive|negative|(?:ab)?normal|raised|elevated|increased|reduced|decreased|present"
    r"|absent|detected|shows?)\b|^(?:no|low|high) (?!\w*(?:sensitivity|dose|resolution))"
    r"|\b(?:low|high)$|[<>≤≥=?]"
)


def add_findings(draft: Draft, sheet: Sheet) -> None:
    column = sheet.wording_column()
    # For each measurement, the first row in each unit. A row with no unit may be in any of them.
    cut_offs: dict[str, dict[str, int]] = {}
    for place, weights in _weights_by_place(draft, sheet).items():
        if sheet.is_blank(column, place):
            sheet.fault(place, column, "these figures have no finding", "name it")
            continue
        wording = sheet.texts[column][place]
        cut_off = read_range(wording)
        # `Type 1 diabetes` measures nothing.
        if not cut_off or cut_off.within.low == cut_off.within.high:
            name = draft.ask(sheet, place, wording)
            if _TESTS.fullmatch(fold(sheet.typed[column])):
                draft.evidence[name] = _about_the_result(draft.evidence[name], wording)
            draft.add_rule(sheet, place, Name(name), weights)
            continue
        subject, unit = cut_off.within.name or sheet.typed[column], fold(cut_off.unit)
        units = cut_offs.setdefault(fold(subject), {})
        units.setdefault(unit, place)
        first = min(row for other, row in units.items() if other == unit or "" in (other, unit))
        if first != place and not sheet.text("group", place):
            message = f"row {sheet.rows[first]} has another cut-off of {quoted(subject)}"
            help = "each would count: keep one, or give one column, LR, with a row for each band"
            sheet.fault(place, column, message, help)
        elif draft.is_the_total(subject):
            draft.add_rule(sheet, place, replace(cut_off.within, name=draft.total), weights)
        else:
            wording = wording if cut_off.within.name else f"{subject} {wording}"
            draft.add_rule(sheet, place, Name(draft.ask(sheet, place, wording)), weights)


def _about_the_result(test: Question, wording: str) -> Question:
    """To `Stress echo?`, someone who has done none says no, which counts as a negative result."""
    ask = test.ask if _STATES_A_RESULT.search(fold(wording)) else f"{test.ask[:-1]} positive?"
    return replace(test, ask=ask, help="If it was not done, say that you do not know.")


def _weights_by_place(draft: Draft, sheet: Sheet) -> dict[int, Weights]:
    columns = sheet.columns.of_key
    forms = [form for form in FORMS if columns.keys() & {*form}]
    if not (usable := [form for form in forms if columns.keys() >= {*form} or "ls" in form]):
        has, lacks = ([k for k in forms[0] if (k in columns) == there] for there in (True, False))
        raise OddsmithError(f"there is a column for {listed(has)}, but none for {listed(lacks)}")
    sheet.find_percentages(columns[key] for key in FORMS[2] if key in columns)
    found, half_given = {}, []
    for place in range(len(sheet.rows)):
        filled = {key for key, column in columns.items() if not sheet.is_blank(column, place)}
        if not (begun := [form for form in usable if filled & {*form}]):
            sheet.empty.add(place)
            continue
        form = next((form for form in begun if filled >= {*form}), begun[0])
        for key in form:
            sheet.use(key, _MEANINGS.get(key, key.replace("_", " ")))
        try:
            if weights := _weights(sheet, place, form, filled):
                found[place] = weights
        except SpellingError as error:
            sheet.fault(place, None, error.message, error.help)
        if "ls" in form and not filled >= {*form}:
            half_given.append(place)
    draft.warn(sheet, half_given, "only one of LS and LN is given, so the other is 1")
    return found


def _weights(sheet: Sheet, place: int, form: tuple[str, ...], filled: set[str]) -> Weights | None:
    columns = sheet.columns.of_key
    if "ls" in form:
        ratios = {key: sheet.read(columns[key], place, read_ratio) for key in form if key in filled}
        return Ratios(**{key: ratio for key, ratio in ratios.items() if ratio is not None})
    for key in (key for key in form if key not in filled):
        help = f"give {listed(form)}, or none of them"
        sheet.fault(place, columns[key], "the cell is empty", help)
    if form == CELLS:
        cells = [n for key in form if (n := sheet.read(columns[key], place, _count)) is not None]
        return Counts.of(cells) if len(cells) == len(form) else None
    ill, well = (sheet.cases(columns[key], place) for key in form)
    if ill and well:
        return Counts.of([ill[0], ill[1] - ill[0], well[1] - well[0], well[0]])
    rates = [rate for key in form if (rate := sheet.chance(columns[key], place)) is not None]
    return Rates(*rates) if len(rates) == len(form) else None


def _count(text: str) -> float:
    # Where thousands are parted by points, 1.719 would otherwise pass for a count.
    if not (count := read_count(text)).is_integer() and re.fullmatch(r"\d+\.\d{3}", text):
        raise SpellingError(f"{quoted(text)} is not a whole count", "leave the separator out")
    return count
