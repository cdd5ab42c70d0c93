"""Notices about rows that were evaluated, but may not count as the user meant them to."""

import shlex

import numpy as np

from oddsmith.batch.chunk_evaluator import Evaluated, Evaluator
from oddsmith.cases.columns.distinct import as_text
from oddsmith.cases.numbers.codes import stray_code
from oddsmith.cases.table import Table
from oddsmith.inference.columns import Column
from oddsmith.inference.kernel import Beliefs
from oddsmith.model.numbers import written
from oddsmith.numeric.arrays import Indices

_FEW_VALUES = 10
"""Among so few, a 99 may be far from the rest by chance."""


def note_rows(evaluator: Evaluator, done: Evaluated) -> None:
    table, rows = evaluator.table, done.chunk.rows
    table.note("an answer is set aside, since its context is false", rows[done.set_aside])
    table.note("no answers at all, so the beliefs are the priors", rows[_unanswered(done)])
    _note_totals(table, done)
    # A map's layers say for themselves which value is no data.
    if not table.unit_area:
        for name, column in evaluator.matching.columns.items():
            _note_code(table, done, name, column)
            _note_fractions(table, done, name, column)


def _note_code(table: Table, done: Evaluated, name: str, column: str) -> None:
    """A -999 is a code, unless the knowledge base has it within a range or gives it a band."""
    question = done.given.network.kb.questions[name]
    if question.kind != "number" or question.range:
        return
    numbers = done.given.columns[name].levels
    code = stray_code(numbers)
    if code is None or (code == 99 and len(np.unique(numbers)) <= _FEW_VALUES):
        return
    if all(band.edge != code for band in done.given.network.edges.get(name, ())):
        word = shlex.quote(f"{column.strip()}={written(code)}")
        table.note(
            f"{written(code)} in {name} looks like a code, but is taken as a measurement",
            done.chunk.rows[numbers == code],
            f"if it means unknown, give --missing {word}",
            "warning",
        )


def _note_fractions(table: Table, done: Evaluated, name: str, column: str) -> None:
    """A spreadsheet shows 4%, but a database, or pandas, takes 0.04 from it."""
    network = done.given.network
    if network.kb.questions[name].unit != "%":
        return
    numbers = done.given.columns[name].levels
    fractions = (numbers > 0) & (numbers < 1)
    if (
        fractions.any()
        and not (np.abs(numbers) > 1).any()
        and any(band.edge > 1 for band in network.edges.get(name, ()))
        and not as_text(done.chunk.cells[column]).str.contains("[%％]").any()
    ):
        table.note(
            f"{name} is in %, but has no number above 1, so a 0.04 is taken as 0.04% and not 4%",
            done.chunk.rows[fractions],
            "if these are fractions, multiply them by 100; if they are right, write % after them",
            "warning",
        )


def _note_totals(table: Table, done: Evaluated) -> None:
    rows, kb = done.chunk.rows, done.beliefs.network.kb
    for total in sorted(kb.upstream(*kb.goals).intersection(done.beliefs.totals)):
        # An interview may leave out items that the row has, once they no longer matter.
        unknown = done.beliefs.straddles(total) & done.given.straddles(total)
        places = np.flatnonzero(unknown & done.sound)
        decisive = _decisive(done.beliefs, total, places)
        lead = f"{total} is taken as unknown, since some of its items are not known"
        table.note(
            f"{lead}, and the decision could change if they were",
            rows[decisive],
            "fill in those items or the total; `oddsmith infer` gives the decisions for one case",
            "warning",
        )
        table.note(lead, rows[np.setdiff1d(places, decisive, assume_unique=True)])


def _unanswered(done: Evaluated) -> Indices:
    places = np.flatnonzero(done.sound)
    for column in done.given.columns.values():
        levels = places if column.codes is None else column.codes[places]
        places = places[np.isnan(column.levels)[levels]]
    return places


def _decisive(beliefs: Beliefs, total: str, places: Indices) -> Indices:
    """Those of these cases in which some total within its range would change a decision."""
    if not places.size:
        return places
    network, cases = beliefs.network, beliefs.take(places)
    changes = np.zeros(len(places), dtype=bool)
    for value in network.sure_readings[total][:-1]:
        given = Column(np.clip(value, *cases.totals[total]))
        known = Beliefs(network, {**cases.columns, total: given}, len(places))
        for goal in network.kb.goals:
            changes |= (known.decision(goal) != cases.decision(goal)) & ~known.contradicted
    return places[changes]
