"""The cases of `--cases`, as samples, with what went wrong in reading them."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from oddsmith.cases.columns.kernel_input import read_chunk
from oddsmith.cases.columns.matching import match_questions, question_headings
from oddsmith.cases.options import Cases, ReadingOptions
from oddsmith.cases.row_errors import RowCount, RowErrorTally
from oddsmith.cases.sources import open_cases
from oddsmith.checking.importance.sample import Sample, most_cases
from oddsmith.checking.warning_codes import diagnostic
from oddsmith.diagnostics import Diagnostic
from oddsmith.errors import OddsmithError
from oddsmith.inference.kernel import Beliefs
from oddsmith.inference.network import Network


def sound_cases(
    network: Network, cases: Cases, options: ReadingOptions, diagnostics: list[Diagnostic]
) -> Iterator[Sample]:
    """Adds to `diagnostics` once all the cases have been read."""
    faults, contradictions, count = RowErrorTally(), RowCount(), 0
    with open_cases(cases, question_headings(network.kb), options) as table:
        matching = match_questions(network.kb, table)
        for chunk in table.chunks(2 * most_cases(network)):
            readings = read_chunk(network, table, matching, chunk)
            faults.add(readings.faults, chunk.rows)
            contradicted = Beliefs(network, readings.columns, readings.size).contradicted
            contradictions.add(chunk.rows[contradicted & ~readings.faulty])
            if len(sound := np.flatnonzero(~contradicted & ~readings.faulty)):
                count += len(sound)
                yield Sample(readings.columns, chunk.counts.astype(np.float64)).take(sound)
        for code, notices in (("case-file", table.notices), ("no-column", matching.notices)):
            diagnostics += [replace(notice, code=code) for notice in notices]
    left_out = faults.summary()
    if contradictions.count:
        left_out.append(Diagnostic(f"{contradictions}: the answers contradict each other"))
    if not count:
        raise OddsmithError(
            "\n".join(["there is no case that can be evaluated", *(d.text for d in left_out)])
        )
    diagnostics += [
        diagnostic("faulty-case", f"not counted: {d.message}", None, d.help) for d in left_out
    ]
