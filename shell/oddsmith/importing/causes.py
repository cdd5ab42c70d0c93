"""A table of findings by causes, in which each cell is the chance of one under the other."""

import re

from oddsmith.diagnostics import Diagnostic
from oddsmith.errors import OddsmithError
from oddsmith.importing.draft import Draft
from oddsmith.importing.headings import is_a_statistic
from oddsmith.importing.sheet import Sheet
from oddsmith.model.bands import OTHERWISE
from oddsmith.model.conditions import Name
from oddsmith.model.hypotheses import Hypothesis
from oddsmith.model.numbers import sums_to_one
from oddsmith.model.weights.likelihood import Likelihoods
from oddsmith.numeric.rounding import PRIOR_DIGITS, rounded
from oddsmith.text import figure, fold, one_line

_PRIOR_ROW = re.compile(
    r"(?:(?:priors?|pre-? ?test)(?: probability| probabilities)?|prevalence|base[ -]rates?)"
    r"(?: ?\(%\)|,? ?%|:)?"
)


def causes_in(sheet: Sheet) -> dict[str, str]:
    """The columns that could be causes, each with its cause."""
    unclaimed = {*sheet.columns.others, sheet.columns.of_key.get("risk")}
    return {
        column: one_line(re.sub(r"[(\[]%[)\]]|,? ?%$", "", heading))
        for place, (column, heading) in enumerate(sheet.typed.items())
        if column in unclaimed and sheet.has_numbers(column) and not is_a_statistic(heading)
        if place or not sheet.numbers_the_rows(column)
    }


def draft_of_causes(sheet: Sheet) -> Draft:
    causes, wordings = causes_in(sheet), sheet.wording_column()
    values = list(map(fold, causes.values()))
    for column, value in zip(causes, values, strict=True):
        if value in ("", OTHERWISE) or values.count(value) > 1:
            raise OddsmithError(
                f"{sheet.title(column)} cannot be a cause", "give each cause a heading of its own"
            )
    sheet.used |= dict.fromkeys(causes, "causes")
    sheet.find_percentages(causes)
    even = Hypothesis("cause", {v: rounded(1 / len(causes), PRIOR_DIGITS) for v in causes.values()})
    draft = Draft(even)
    for place, wording in enumerate(sheet.texts[wordings]):
        if len(blank := [c for c in causes if sheet.is_blank(c, place)]) == len(causes):
            sheet.empty.add(place)
            continue
        for column in blank:
            help = "give the chance, which may be 0; an empty cell could also mean not known"
            sheet.fault(place, column, "the cell is empty", help)
        chances = [p for column in causes if (p := sheet.chance(column, place)) is not None]
        if len(chances) < len(causes):
            continue
        if _PRIOR_ROW.fullmatch(fold(wording)):
            _check_priors(sheet, place, chances, is_second=draft.goal is not even)
            priors = zip(causes.values(), map(float, chances), strict=True)
            draft.goal = Hypothesis("cause", dict(priors))
        elif set(chances) in ({0}, {1}):
            help = "it tells no causes apart, so remove the row"
            sheet.fault(place, None, f"the chance is {chances[0]:.0%} under every cause", help)
        elif sheet.is_blank(wordings, place):
            sheet.fault(place, wordings, "these figures have no finding", "name it")
        else:
            name = draft.ask(sheet, place, wording)
            draft.add_rule(sheet, place, Name(name), Likelihoods(tuple(chances)))
    if draft.goal is even:
        note = "no row is named prior, so the causes are taken as equally likely"
        draft.notes.append(Diagnostic(note))
    return draft


def _check_priors(sheet: Sheet, place: int, priors: list[float], is_second: bool) -> None:
    if is_second:
        sheet.fault(place, None, "this is a second row of priors", "keep one")
    elif not all(priors):
        sheet.fault(place, None, "a prior is 0", "give a small one, or remove that cause")
    elif not sums_to_one(sum(priors)) or max(priors) == 1:
        help = "exactly one cause is true, so they must sum to 1; add a column for any other cause"
        sheet.fault(place, None, f"the priors sum to {figure(sum(priors), 4)}", help)
