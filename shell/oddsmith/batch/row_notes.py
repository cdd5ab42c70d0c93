"""Notices about rows that were evaluated, but with an answer or a total that did not count."""

import numpy as np

from oddsmith.batch.chunk_evaluator import Evaluated
from oddsmith.cases.table import Table
from oddsmith.inference.columns import Column
from oddsmith.inference.kernel import Beliefs
from oddsmith.numeric.arrays import Indices


def note_rows(table: Table, done: Evaluated) -> None:
    rows = done.chunk.rows
    table.note("an answer is set aside, since its context is false", rows[done.set_aside])
    table.note("no answers at all, so the beliefs are the priors", rows[_unanswered(done)])
    for total in done.beliefs.totals:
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
