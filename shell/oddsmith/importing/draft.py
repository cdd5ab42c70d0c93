"""A knowledge base while its tables are being read."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from oddsmith.cases.columns.naming import aliases_for, free_name, is_name, name_for, wording_for
from oddsmith.cases.row_errors import RowCount
from oddsmith.diagnostics import Diagnostic
from oddsmith.errors import OddsmithError, SpellingError
from oddsmith.importing.sheet import Sheet
from oddsmith.model.conditions import Condition
from oddsmith.model.estimates import read_uncertain_prior
from oddsmith.model.hypotheses import Hypothesis
from oddsmith.model.numbers import read_amount
from oddsmith.model.questions import Question
from oddsmith.model.rules import Rule
from oddsmith.model.weights.form import Weights
from oddsmith.text import fold, quoted


@dataclass
class Draft:
    goal: Hypothesis
    evidence: dict[str, Question] = field(default_factory=dict)
    rules: list[Rule] = field(default_factory=list)
    notes: list[Diagnostic] = field(default_factory=list)
    total: str = ""
    """The name of the sum of a score's items, if there are any."""
    possible_totals: Sequence[float] = ()
    _rows: dict[str, int] = field(default_factory=dict)

    def ask(self, sheet: Sheet, place: int, wording: str, **keys: Any) -> str:
        """Add a question with these keys of `Question`, and give its name."""
        if (first := self._rows.get(fold(wording))) is not None:
            message = f"{quoted(wording)} is in row {first} too, and would count twice"
            sheet.fault(place, None, message, "keep one row, or word them differently")
        self._rows[fold(wording)] = sheet.rows[place]
        name = self.name_for(wording)
        if column := sheet.use("cost", "cost"):
            cost = sheet.read(column, place, read_amount)
            keys |= {} if cost is None else {"cost": cost}
        aliases = aliases_for(name, wording)
        self.evidence[name] = Question(name, wording_for(wording), aliases=aliases, **keys)
        return name

    def is_the_total(self, subject: str) -> bool:
        """Not every score is: `Calcium score` may be a test that follows it."""
        own = {"score", "total", "sum", "points", "total score", "total points"}
        return bool(self.total) and fold(subject) in {*own, fold(self.evidence[self.total].ask)}

    def name_for(self, wording: str) -> str:
        return free_name(name_for(wording, "finding"), {fold(self.goal.name), *self.evidence})

    def add_rule(self, sheet: Sheet, place: int, condition: Condition, weights: Weights) -> None:
        sheet.use("source", "source")
        grouped = "groups of overlapping findings, of which only the strongest each way counts"
        has_groups = not self.goal.exclusive and sheet.use("group", grouped)
        group, source = (
            sheet.text("group", place) if has_groups else None,
            sheet.text("source", place),
        )
        self.rules.append(Rule(condition, self.goal.name, weights, group=group, source=source))

    def warn(self, sheet: Sheet, places: Sequence[int], what: str, help: str | None = None) -> None:
        if places:
            count = RowCount()
            count.add(np.array(sheet.rows)[list(places)])
            self.notes.append(Diagnostic(f"{count}: {what}", help, "warning"))


def goal_of(prior: str | None) -> Hypothesis:
    """The hypothesis that `--prior H=P` names."""
    typed, _, probability = (part.strip() for part in (prior or "").rpartition("="))
    if not typed:
        help = "name it and say how likely it is before any finding, as in --prior disease=10%"
        raise OddsmithError("the table does not say which hypothesis its weights are for", help)
    try:
        number = read_uncertain_prior(probability)
    except SpellingError as error:
        raise OddsmithError(f"--prior: {error.message}", error.help) from None
    if is_name(typed):
        return Hypothesis(typed, number)
    return Hypothesis(name_for(typed, "is"), number, title=typed)
